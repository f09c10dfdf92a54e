import assert from 'node:assert/strict';
import {spawn} from 'node:child_process';
import {copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {freePort} from './support/launchers.js';
import {surface, text} from './support/messages.js';
import {open, serve} from './support/pages.js';
import {until} from './support/until.js';

const readme = readFileSync('README.md', 'utf8');
const block = (language) => readme.split(`\`\`\`${language}\n`)[1].split('```')[0];

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'a2ui-'));
  t.after(() => rmSync(folder, {recursive: true}));
  return folder;
}

test("the README's two lines work with its agent, on another origin", async (t) => {
  const port = await freePort();
  const agentUrl = `http://127.0.0.1:${port}/`;
  const origin = await serve(t, {
    '/': block('html').replaceAll(/\/a2ui\/\w+/g, agentUrl),
    '/a2ui-surface.js': readFileSync('dist/a2ui-surface.js'),
  });
  const file = join(scratchFolder(t), 'agent.mjs');
  writeFileSync(file, block('js'));
  const agent = spawn(process.execPath, [file], {env: {PORT: port, PAGE_ORIGIN: origin}, stdio: 'inherit'});
  t.after(() => agent.kill());
  await until(() => fetch(agentUrl).catch(() => false));
  const page = await open(t, origin);
  await page.getByLabel('Your name').fill('Ada');
  await page.keyboard.press('Enter');
  await page.getByText('Hello, Ada').waitFor();
  assert.deepEqual(page.faults, []);
});

test('the classic script works from a folder, with no server', async (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'index.html'), '<script src="a2ui-surface.js"></script><a2ui-surface></a2ui-surface>');
  copyFileSync('dist/a2ui-surface.js', join(folder, 'a2ui-surface.js'));
  const page = await open(t, pathToFileURL(join(folder, 'index.html')).href);
  await page
    .locator('a2ui-surface')
    .evaluate((element, messages) => element.push(messages), surface([text('root', 'Hello, **Ada**')]));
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
    'CHANGELOG.md',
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
