import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {SourceMap} from 'node:module';
import {test} from 'node:test';
import {gzipSync} from 'node:zlib';

const script = readFileSync('dist/a2ui-surface.js', 'utf8');

test('the main script is at most 105,000 bytes gzipped', (t) => {
  const {length} = gzipSync(script);
  t.diagnostic(`${length} bytes`);
  assert.ok(length <= 105_000, `It is ${length} bytes.`);
});

test('the scripts are ASCII, and so read the same in a page of any encoding', () => {
  for (const name of ['surface', 'catalog', 'extras', 'express']) {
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
