// Gzip has a code table for each stretch of a file and finds repeats only nearby, so the order of modules matters.
import {resolve} from 'node:path';
import MagicString from 'magic-string';
import {withMap} from './syntax.js';

const DATA = [
  './src/view/surface.css',
  ...['controls', 'panels', 'text', 'media', 'layout'].map((name) => `./catalog/basic/elements/styles/${name}.css`),
  './catalog/basic/elements/icons.lucide.json',
  './catalog/basic/catalog.generated.js',
  './catalog/basic/minimal.generated.js',
  './src/protocol/wire.generated.js',
];

/** Found by trial. Any order works, as each module still comes after those that it imports. */
const CODE = [
  'markdown-it',
  './catalog/basic/elements/index.ts',
  './src/view/placement.ts',
  './catalog/basic/functions/index.ts',
  './catalog/basic/index.ts',
  './src/transport/framing.ts',
  './src/view/theme.ts',
  './src/element/events.ts',
  './src/store/data-messages.ts',
  './src/protocol/url-policy.ts',
  './src/view/text-size.ts',
  './src/session.ts',
  './src/view/slot.ts',
  './catalog/basic/elements/media.ts',
  './src/format/json.ts',
  './src/transport/journal.ts',
  './src/view/surface-view.ts',
  './src/element/controller.ts',
  './src/protocol/registry.ts',
];

/** Has the entry import these modules first. One that no longer exists is passed over. */
export const order = () => ({
  name: 'order',
  async transform(source, id) {
    if (!this.getModuleInfo(id).isEntry) return null;
    const found = await Promise.all([...DATA, ...CODE].map((name) => this.resolve(name, resolve('package.json'))));
    const imports = found.filter(Boolean).map((module) => `import ${JSON.stringify(module.id)};`);
    return withMap(new MagicString(source).prepend(imports.join('')));
  },
});
