import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {SourceMap} from 'node:module';
import {test} from 'node:test';
import {gzipSync} from 'node:zlib';
import {nodeResolve} from '@rollup/plugin-node-resolve';
import {createParser} from 'eventsource-parser';
import fc from 'fast-check';
import {rollup} from 'rollup';
import {trimEventsourceParser} from '../.config/rollup/trim-eventsource-parser.js';

const script = readFileSync('dist/a2ui-surface.js', 'utf8');

test('the main script is at most 75,000 bytes gzipped', (t) => {
  const {length} = gzipSync(script);
  t.diagnostic(`${length} bytes`);
  assert.ok(length <= 75_000, `It is ${length} bytes.`);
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

test('the trimmed SSE parser reads lines as the whole one does', async () => {
  const bundle = await rollup({input: 'eventsource-parser', plugins: [trimEventsourceParser(), nodeResolve()]});
  const {output} = await bundle.generate({format: 'es'});
  const trimmed = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);

  function read(create, text) {
    const seen = [];
    let overflow;
    const parser = create({
      maxBufferSize: 20,
      onEvent: (event) => seen.push(event),
      onRetry: (milliseconds) => seen.push(milliseconds),
      onError: ({type}) => (overflow ||= type === 'max-buffer-size-exceeded'),
    });
    for (const line of text.match(/[^\n]+\n?|\n/g) ?? []) {
      overflow = false;
      parser.feed(line);
      if (overflow) seen.push('overflow', parser.reset());
    }
    return seen;
  }

  // It never meets a CR: those are turned into LF first.
  const pieces = ['data:', 'data: ', 'data', 'id:', 'event: ', 'retry:', ':', ' ', '12', 'x', '\0', '\n', '\n\n'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), {maxLength: 40, size: 'max'}), (parts) => {
      assert.deepEqual(read(trimmed.createParser, parts.join('')), read(createParser, parts.join('')));
    }),
    {seed: 1, numRuns: 3000},
  );
});
