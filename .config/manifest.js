// Settings of the Custom Elements Manifest analyzer.

/** Points the manifest at the module that is shipped, and leaves out what a page cannot use. */
const publicOnly = {
  name: 'public-only',
  packageLinkPhase({customElementsManifest: {modules}}) {
    const [module] = modules;
    module.path = 'dist/esm/index.js';
    for (const {declaration} of module.exports) declaration.module = module.path;
    for (const element of module.declarations) {
      element.members = element.members.filter((member) => member.privacy !== 'private' && !member.static);
      element.superclass = {name: 'HTMLElement'};
    }
  },
};

export default {globs: ['src/element/surface-element.ts'], outdir: 'dist', packagejson: false, plugins: [publicOnly]};
