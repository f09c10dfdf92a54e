import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {SourceMap} from 'node:module';
import {test} from 'node:test';
import {gzipSync} from 'node:zlib';
import {browserSize, bundledSize} from './support/sizes.js';

const script = readFileSync('dist/a2ui-surface.js', 'utf8');

// The ceilings keep the sizes from growing. They are above the goals, which docs/performance.md gives.
const CLASSIC_CEILING = 178_000;
const BROWSER_CEILING = 111_000;

function within(t, bytes, ceiling) {
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= ceiling, `It is ${bytes} bytes, and the ceiling ${Math.floor(ceiling)}.`);
}

test('the classic script is under its ceiling, and imports nothing', (t) => {
  within(t, gzipSync(script).length, CLASSIC_CEILING);
  assert.doesNotMatch(script, /\bimport\(/);
});

test('dist/browser/index.js and its static imports are under their ceiling', async (t) =>
  within(t, await browserSize('index'), BROWSER_CEILING));

test("import 'a2ui-surface' through a stock bundler is within 5% of their size", async (t) =>
  within(t, await bundledSize('a2ui-surface'), (await browserSize('index')) * 1.05));

test('the chat adds at most 15 kB gzipped', (t) =>
  within(t, gzipSync(readFileSync('dist/a2ui-chat.js')).length, 15_000));

test('the scripts are ASCII, and so read the same in a page of any encoding', () => {
  for (const name of ['surface', 'catalog', 'extras', 'express', 'chat']) {
    assert.ok(
      readFileSync(`dist/a2ui-${name}.js`).every((byte) => byte < 128),
      name,
    );
  }
});

test("the main script's source map leads from an error to the line that throws it", () => {
  const map = new SourceMap(JSON.parse(readFileSync('dist/a2ui-surface.js.map', 'utf8')));
  const message = 'The schema is not compiled';
  const before = script.slice(0, script.indexOf(message)).split('\n');
  const {originalSource, originalLine} = map.findEntry(before.length - 1, before.at(-1).length);
  assert.equal(originalSource, '../src/catalogs.ts');
  assert.ok(readFileSync('src/catalogs.ts', 'utf8').split('\n')[originalLine].includes(message));
});
