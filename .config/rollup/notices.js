import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';

/** The folders of the packages that the scripts built so far hold. */
const bundled = new Set();

/** The icons' outlines are copied into a table, so their package is no module of the bundle. */
const folderOf = (id) =>
  id.endsWith('.lucide.json')
    ? 'node_modules/lucide-static'
    : /^\0?(.*node_modules\/(?:@[^/]+\/)?[^/]+)/.exec(id.replaceAll('\\', '/'))?.[1];

function notice(folder) {
  const {name, version, license, author} = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  if (!files.length && !(license && author)) throw new Error(`${name} is bundled, but states no licence.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (!files.length) texts.push(`By ${author.name ?? author}. The package holds no licence file.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Writes the licences of all that the scripts bundle. Each script adds its own to the one file. */
export const notices = () => ({
  name: 'notices',
  generateBundle() {
    for (const id of this.getModuleIds()) if (folderOf(id)) bundled.add(folderOf(id));
    const parts = ['The scripts in this folder bundle these packages.', ...[...bundled].map(notice).sort()];
    this.emitFile({
      type: 'asset',
      fileName: 'THIRD-PARTY-NOTICES.txt',
      source: `${parts.join(`\n\n${'='.repeat(80)}\n`)}\n`,
    });
  },
});
