// Leaves out of a script the parts of a library that our use of it never reaches.
import MagicString from 'magic-string';
import {nodesOf, withMap} from './syntax.js';

/**
 * A Rollup plugin that edits one library. An edit that no longer applies to a later release fails the build.
 *
 * @param standIns Source to use in place of each of these dependencies.
 * @param edits Rows of a kind of syntax node, a pattern for its opening, and what replaces the whole node (by default,
 *   nothing). `$1` and so on stand for the pattern's groups. Patterns see each run of white space as one space.
 */
export function trim(library, {standIns = {}, edits}) {
  const prefix = `\0${library}:`;
  const isLibrary = (id) => id?.replaceAll('\\', '/').includes(`/node_modules/${library}/`);
  return {
    name: `trim-${library}`,
    resolveId: (id, importer) => (isLibrary(importer) && Object.hasOwn(standIns, id) ? prefix + id : null),
    load: (id) => (id.startsWith(prefix) ? standIns[id.slice(prefix.length)] : null),
    transform(code, id) {
      if (!isLibrary(id)) return null;
      const result = new MagicString(code);
      const unused = new Set(edits);
      let done = 0;
      for (const {type, start, end} of nodesOf(this.parse(code))) {
        const candidates = start < done ? [] : edits.filter(([kind]) => type.endsWith(kind));
        const text = candidates.length && code.slice(start, end).replace(/\s+/g, ' ');
        const edit = candidates.find(([, opening]) => text.search(opening) === 0);
        if (!edit) continue;
        const [, opening, replacement = ';'] = edit;
        result.overwrite(start, end, opening.exec(text)[0].replace(opening, replacement));
        unused.delete(edit);
        done = end;
      }
      for (const [, opening] of unused) this.error(`${library} no longer has ${opening}: bring its edits up to date.`);
      return withMap(result);
    },
  };
}
