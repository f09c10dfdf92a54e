import {createRequire} from 'node:module';

const lucide = createRequire(import.meta.url)('lucide-static/icon-nodes.json');

/** What each number of a path command is: a coordinate, a radius or angle, or a flag. */
const ARGUMENTS = {m: 'xy', l: 'xy', h: 'x', v: 'y', c: 'xyxyxy', s: 'xyxy', q: 'xyxy', t: 'xy', a: 'rrrffxy', z: ''};

/**
 * Redraws a path on a grid of tenths, finer than a screen shows at an icon's size. All but moves become relative, so
 * that like shapes are like text. Points are rounded rather than steps, so that errors do not add up.
 */
function shorten(path) {
  const tenths = (value) => Math.round(value * 10);
  let [at, origin, result] = [{x: 0, y: 0}, undefined, ''];
  for (let [, letter, rest] of path.matchAll(/([a-z])([^a-z]*)/gi)) {
    const relative = letter > 'Z';
    let command = letter.toLowerCase();
    do {
      const from = {...at};
      const numbers = [...ARGUMENTS[command]].map((kind) => {
        const [read, text] = (kind === 'f' ? /^[ ,]*(\d)/ : /^[ ,]*(-?\d*\.?\d+)/).exec(rest);
        rest = rest.slice(read.length);
        if (!(kind in at)) return tenths(text) / 10;
        at[kind] = Number(text) + (relative ? from[kind] : 0);
        return (tenths(at[kind]) - (command === 'm' ? 0 : tenths(from[kind]))) / 10;
      });
      result += (command === 'm' ? 'M' : command) + numbers.join(' ');
      if (command === 'z') at = {...origin};
      // Further points after a move are lines.
      if (command === 'm') [origin, command] = [{...at}, 'l'];
    } while (command !== 'z' && rest.trim());
  }
  return result.replace(/(?<!\d)0\./g, '.').replace(/ (?=-)|(?<=\.\d) (?=\.)/g, '');
}

/** Path data for each kind of SVG shape, so that an icon is a single path. */
const outlines = {
  path: ({d}) => d,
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

/** Makes a `.lucide.json` table into its keys and the path data of its Lucide icons, which compress better apart. */
export const icons = () => ({
  name: 'icons',
  transform(source, id) {
    if (!id.endsWith('.lucide.json')) return null;
    const table = JSON.parse(source);
    const paths = Object.values(table).map((icon) => {
      if (!lucide[icon]) this.error(`Lucide has no icon "${icon}".`);
      return lucide[icon].map(([tag, attributes]) => shorten(outlines[tag](attributes))).join('');
    });
    return {code: JSON.stringify([Object.keys(table), paths.join()]), map: {mappings: ''}};
  },
});
