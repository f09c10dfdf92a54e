import assert from 'node:assert/strict';
import {copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {open} from './support/pages.js';

test("the README's page works from a folder that holds only it and the script", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'a2ui-'));
  t.after(() => rmSync(folder, {recursive: true}));
  writeFileSync(join(folder, 'index.html'), /<!doctype html>[^]*?(?=```)/.exec(readFileSync('README.md', 'utf8'))[0]);
  copyFileSync('dist/a2ui-surface.js', join(folder, 'a2ui-surface.js'));
  const page = await open(t, pathToFileURL(join(folder, 'index.html')).href);
  await page.getByLabel('Your name').fill('Ada');
  await page.keyboard.press('Enter');
  assert.equal(await page.locator('strong').textContent(), 'Ada');
  assert.deepEqual(page.faults, []);
});

test('every link in the manual leads to a file and a heading', () => {
  const anchors = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  for (const page of pages) {
    for (const [, path, anchor] of readFileSync(page, 'utf8').matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target) && (!anchor || anchors(target).includes(anchor)), `${page}: ${path}#${anchor}`);
    }
  }
});
