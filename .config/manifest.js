// Settings of the Custom Elements Manifest analyzer.

/** Points the manifest at the module that is shipped, and leaves out what a page cannot use. */
const publicOnly = {
  name: 'public-only',
  packageLinkPhase({customElementsManifest: {modules}}) {
    for (const module of modules) {
      module.path = module.path.includes('chat') ? 'dist/esm/chat.js' : 'dist/esm/index.js';
      for (const {declaration} of module.exports) declaration.module = module.path;
      for (const element of module.declarations) {
        element.members = element.members?.filter((member) => member.privacy !== 'private' && !member.static);
        element.superclass = {name: 'HTMLElement'};
      }
    }
    // What the elements inherit has been copied into them by now.
    const tagged = modules.filter(({declarations}) => declarations.some(({tagName}) => tagName));
    modules.splice(0, Infinity, ...tagged);
  },
};

export default {
  globs: ['src/element/*-element.ts', 'src/chat/chat-element.ts'],
  outdir: 'dist',
  packagejson: false,
  plugins: [publicOnly],
};
