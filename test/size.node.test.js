import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {SourceMap} from 'node:module';
import {test} from 'node:test';
import {gzipSync} from 'node:zlib';
import {browserSize, bundledSize} from './support/sizes.js';

const script = readFileSync('dist/a2ui-surface.js', 'utf8');

function within(t, bytes, budget) {
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= budget, `It is ${bytes} bytes, and the budget ${Math.floor(budget)}.`);
}

test('the classic script is at most 105 kB gzipped, and imports nothing', (t) => {
  within(t, gzipSync(script).length, 105_000);
  assert.doesNotMatch(script, /\bimport\(/);
});

test('dist/browser/index.js and its static imports are at most 75 kB gzipped', async (t) =>
  within(t, await browserSize('index'), 75_000));

test("import 'a2ui-surface' through a stock bundler is within 5% of that budget", async (t) =>
  within(t, await bundledSize('a2ui-surface'), 75_000 * 1.05));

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
