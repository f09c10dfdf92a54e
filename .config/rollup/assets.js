// Rollup plugins for the files that are not code.
import {createRequire} from 'node:module';
import {transform} from 'esbuild';

const lucide = createRequire(import.meta.url)('lucide-static/icon-nodes.json');

/** Makes a stylesheet's minified text its default export. */
export const css = () => ({
  name: 'css',
  async transform(source, id) {
    if (!id.endsWith('.css')) return null;
    const {code} = await transform(source, {loader: 'css', minify: true});
    return {code: `export default ${JSON.stringify(code.trim())};`, map: {mappings: ''}};
  },
});

/** Two decimals are finer than any screen shows at an icon's size. */
const shorten = (path) => path.replace(/(\.\d\d)\d+/g, '$1');

/** Path data for each kind of SVG shape, so that an icon is a single path. */
const outlines = {
  // A path's first move is absolute even in lower case; after another path it needs the origin to move from.
  path: ({d}) => (d.startsWith('m') ? `M0 0${d}` : d),
  line: ({x1, y1, x2, y2}) => `M${x1} ${y1} ${x2} ${y2}`,
  polyline: ({points}) => `M${points}`,
  polygon: ({points}) => `M${points}z`,
  circle: ({cx, cy, r}) => `M${cx - r} ${cy}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0-${2 * r} 0`,
  rect({x, y, width, height, rx = 0}) {
    const [across, down] = [width - 2 * rx, height - 2 * rx];
    const corner = (dx, dy) => `a${rx} ${rx} 0 0 1 ${dx * rx} ${dy * rx}`;
    const sides = `h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h-${across}${corner(-1, -1)}v-${down}${corner(1, -1)}`;
    return `M${Number(x) + Number(rx)} ${y}${sides}`;
  },
};

/** In a `.lucide.json` table, replaces each Lucide icon's name with its path data. */
export const icons = () => ({
  name: 'icons',
  transform(source, id) {
    if (!id.endsWith('.lucide.json')) return null;
    const entries = Object.entries(JSON.parse(source)).map(([name, icon]) => {
      if (!lucide[icon]) this.error(`Lucide has no icon "${icon}".`);
      return [name, shorten(lucide[icon].map(([tag, attributes]) => outlines[tag](attributes)).join(''))];
    });
    return {code: JSON.stringify(Object.fromEntries(entries)), map: {mappings: ''}};
  },
});
