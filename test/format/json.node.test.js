import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import * as fc from 'fast-check';
import {jsonFormat} from '../../src/format/json.ts';
import {defineFormat, formatNamed} from '../../src/format/registry.ts';
import {defaultLimits} from '../../src/protocol/limits.ts';
import {column, create, jsonl, text, update, write} from '../support/messages.js';

const messages = [
  create(),
  update([column('root', ['a', 'b']), text('a', 'Tea {for} "two" \\ „here“ </a2ui-json>'), text('b', '😀\n')]),
  write('/n', {list: [1, -2.5e3, true, null, {}], version: '1.0'}),
];
const [one, two, three] = messages.map((message) => JSON.stringify(message));
const pretty = (value) => JSON.stringify(value, null, 2);

/** A reader and what it has given so far, with the pieces of a message joined again. */
function listen(limits) {
  const heard = {messages: [], errors: [], prose: ''};
  const places = [];
  const componentsOf = (message) => Object.values(message).find((body) => body?.components).components;
  const reader = jsonFormat.read(
    {limits: {...defaultLimits, ...limits}, catalogs: () => []},
    {
      message(message, first) {
        if (!first) return heard.messages.push(message);
        const earlier = heard.messages.at(-1);
        assert.equal(componentsOf(earlier).length, first);
        componentsOf(earlier).push(...componentsOf(message));
      },
      prose: (piece) => (heard.prose += piece),
      error({code, message, line, column}) {
        heard.errors.push(`${code} ${message}`);
        places.push([line, column]);
      },
    },
  );
  return {reader, heard, places};
}

function readChunks(chunks, limits, placed) {
  const {reader, heard, places} = listen(limits);
  for (const chunk of chunks) reader.push(chunk);
  reader.end();
  return placed ? {...heard, places} : heard;
}

/** Reads the text whole and one character at a time, which must agree. */
function read(input, limits) {
  const whole = readChunks([input], limits);
  assert.deepEqual(readChunks(input.split(''), limits), whole);
  return whole;
}

const layouts = {
  'JSON Lines': jsonl(messages),
  'CRLF, a BOM and blank lines': `\ufeff${one}\r\n\r\n${two}\r\n \r\n${three}`,
  'CR alone': [one, two, three].join('\r'),
  'values with nothing between them': one + two + three,
  'values with commas between them': `${one},\n${two},\n${three},\n`,
  'an array': JSON.stringify(messages),
  'an indented array': pretty(messages),
  'an array with a message on each line': `[\n${one},\n${two},\n${three}\n]`,
  'a messages object': pretty({messages, note: 1}),
  'indented values': messages.map(pretty).join('\n'),
  'lines that are not indented': pretty(messages).replace(/^ +/gm, ''),
  'a code fence': `\`\`\`json\n${pretty(messages)}\n\`\`\`\n`,
  'backticks at the edges': `\`${JSON.stringify(messages)}\``,
  'trailing commas': pretty(messages).replace(/(?<![[{,])\n/g, ',\n'),
  'a block': `<a2ui-json>${JSON.stringify(messages)}</a2ui-json>\n`,
  'a fence in a block': `<A2UI-JSON v="1">\n\`\`\`json\n${jsonl(messages)}\`\`\`\n</a2ui-json>`,
  'a block in a fence': `\`\`\`xml\n<a2ui-json>${JSON.stringify(messages)}</a2ui-json>\n\`\`\``,
};

describe('the JSON format', () => {
  for (const [name, input] of Object.entries(layouts)) {
    it(`reads ${name}`, () => assert.deepEqual(read(input), {messages, errors: [], prose: ''}));
  }

  it('gives a message as soon as its last brace arrives', () => {
    const {reader, heard} = listen();
    reader.push(one);
    assert.equal(heard.messages.length, 1);
    reader.push(`[${three}`);
    assert.equal(heard.messages.length, 2);
  });

  it('gives each component as soon as it is complete', () => {
    const {reader, heard} = listen();
    reader.push(two.slice(0, two.indexOf('Tea')));
    assert.deepEqual(heard.messages, [update([column('root', ['a', 'b'])])]);
  });

  it('holds components back until their version and surface are known', () => {
    const {reader, heard} = listen();
    reader.push('{"updateComponents":{"surfaceId":"main","components":[{"id":"a"},{"id":"b"}]}');
    assert.deepEqual(heard.messages, []);
    reader.push(',"version":"v0.9"}');
    assert.deepEqual(heard.messages, [update([{id: 'a'}, {id: 'b'}])]);
  });

  it('reads curly quotes as delimiters', () => {
    assert.deepEqual(read(one.replace(/"(.*?)"/g, '“$1”')).messages, [messages[0]]);
  });

  it('removes raw line breaks from keys and ids, and keeps them in prose and data', () => {
    const sent = [update([column('ro~ot', ['a~b']), text('ab', 'x~\\y')]), write('/', {id: 'p~q'})];
    const input = JSON.stringify(sent).replaceAll('~', '\n').replace('surfaceId', 'surface\n  Id');
    assert.deepEqual(read(input).messages, [
      update([column('root', ['ab']), text('ab', 'x\n\\y')]),
      write('/', {id: 'p\nq'}),
    ]);
  });

  it('keeps __proto__ as a plain key', () => {
    const [message] = read('{"__proto__":{"a":1},}').messages;
    assert.deepEqual(Object.keys(message), ['__proto__']);
  });

  it('passes on the prose around blocks, braces and code included', () => {
    const before = '[Note] Use {name} or {"a": 1} if a < b:\n```js\nf({})\n```\n';
    const after = `\nDone: \`x\`. I sent ${one} [1]`;
    const heard = read(`${before}<a2ui-json>${one}</a2ui-json>${after}`);
    assert.deepEqual(heard, {messages: [messages[0]], errors: [], prose: before + after});
  });

  it('takes text around a fence as prose', () => {
    const heard = read(`Here:\n\`\`\`json\n${pretty(messages)}\n\`\`\`\nEnjoy`);
    assert.deepEqual(heard, {messages, errors: [], prose: 'Here:\n\nEnjoy'});
  });

  it('lets prose flow at once, but for a tail that could begin a tag', () => {
    const {reader, heard} = listen();
    reader.push('If a < b then <a2');
    assert.equal(heard.prose, 'If a < b then ');
  });

  for (const ending of ['\n', '\r\n', '\r']) {
    it(`reports a line that is cut anywhere once, and reads on after ${JSON.stringify(ending)}`, () => {
      for (const line of [two, three]) {
        for (let length = 1; length < line.length; length++) {
          const heard = read([one, line.slice(0, length), three, 'oops', one].join(ending));
          assert.equal(heard.errors.length, 2, line.slice(0, length));
          assert.match(heard.errors[0], /^INVALID_JSON .* line 2: /);
          assert.match(heard.errors[1], /^INVALID_JSON .* line 4: /);
          assert.deepEqual(heard.messages.slice(-2), [messages[2], messages[0]]);
        }
      }
    });
  }

  const broken = three.replace('true', 'True');
  for (const [name, input, error] of [
    ['a bad word', `${one}\n${broken}\n${three}`, /line 2: "True" is not a value/],
    ['single quotes', `${one}\n{'a':1}\n${three}`, /line 2: expected a key but found "'"/],
    ['a line of text', `${one}\nnot json\n${three}`, /line 2: expected a message/],
    ['a first line of text', `Starting up\n${one}\n${three}`, /line 1: expected a message/],
    ['a bad message in an array', `[${one},${broken},${three}]`, /line 1: "True"/],
    ['a bad message in a messages object', `{"messages":[${one},${broken},${three}]}`, /line 1: "True"/],
    [
      'a bad message in an indented array',
      pretty([messages[0], {a: {b: true}, c: [{}]}, messages[2]]).replace('true', 'True'),
      /line 9: "True" is not a value on line 11/,
    ],
    ['a cut string with no line break after it', `${one}{"a":"cut${three}`, /line 1: expected a comma/],
    ['a cut block', `<a2ui-json>[${one},{"a":</a2ui-json><a2ui-json>${three}</a2ui-json>`, /line 1: expected a value/],
    ['an array that is never closed', `[${one},${three}`, /cut off/],
    ['a block that is never closed', `<a2ui-json>${one}${three}`, /never closed/],
  ]) {
    it(`reports ${name} and loses nothing else`, () => {
      const heard = read(input);
      assert.deepEqual(heard.messages, [messages[0], messages[2]]);
      assert.equal(heard.errors.length, 1);
      assert.match(heard.errors[0], error);
    });
  }

  it('reports an HTML page once, and not as prose', () => {
    const heard = read('<!DOCTYPE html>\n<html>\n<style>p {color: red}</style>\n<p>502</p>\n</html>\n');
    assert.deepEqual(heard, {
      messages: [],
      prose: '',
      errors: ['INVALID_JSON Invalid JSON at line 1: it is an HTML page.'],
    });
  });

  it('reports a turn that is only text', () => {
    assert.match(read('Internal Server Error').errors.join(), /^INVALID_JSON .* line 1/);
  });

  it('refuses a line that never ends before it ends, and reads the next', () => {
    for (const start of ['{"a":"', '{"a":1', '{"a":[', '']) {
      const {reader, heard} = listen({messageBytes: 1000});
      reader.push(start);
      for (let i = 0; i < 50; i++) reader.push((start.endsWith('[') ? '[' : '1').repeat(100));
      assert.match(heard.errors.join(), /^LIMIT_EXCEEDED .*"messageBytes" limit of 1000\.$/);
      reader.push(`\n${one}`);
      reader.end();
      assert.deepEqual([heard.messages, heard.errors.length], [[messages[0]], 1]);
    }
  });

  it('applies the size limit to each message of an array', () => {
    const many = Array(20).fill(messages[0]);
    assert.deepEqual(read(JSON.stringify(many), {messageBytes: one.length}).messages, many);
    assert.equal(read(one, {messageBytes: one.length - 1}).errors.length, 1);
  });

  it('reads very deep nesting without overflowing the stack', () => {
    const deep = `{"a":${'['.repeat(200_000)}${']'.repeat(200_000)},}`;
    const heard = readChunks([deep, one]);
    assert.deepEqual([heard.messages.length, heard.errors], [2, []]);
  });

  it('agrees with JSON.parse on any value', async () => {
    await fc.assert(
      fc.property(fc.jsonValue({stringUnit: 'binary'}), (value) => {
        const input = pretty({value});
        assert.deepEqual(read(input).messages, [JSON.parse(input)]);
      }),
      {seed: 1, numRuns: 300},
    );
  });

  it('gives the same result for any chunking of any damaged text', async () => {
    const noise = ['', '\n', '\r\n', '"', '\\', '{', '}', '[', ']', ',', '`', '```', '<', 'x ', '<a2ui-json>', one];
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(30), fc.constantFrom(...noise)), {maxLength: 4});
    const sizes = fc.array(fc.integer({min: 1, max: 200}), {minLength: 1});
    const inputs = fc.constantFrom(
      ...Object.values(layouts),
      `Hi {x}\n${layouts['a block']}Bye\n${one}`,
      `[1] In \`<a2ui-json>\` tags:\n${layouts['a code fence'].replace('json', 'a2ui-json')}`,
      `Hi\n${layouts['a code fence'].replaceAll('"', "'")}`,
    );
    await fc.assert(
      fc.property(inputs, edits, sizes, fc.constantFrom(150, 1e6), (input, edits, sizes, messageBytes) => {
        for (const [place, removed, added] of edits) {
          const at = place % (input.length + 1);
          input = input.slice(0, at) + added + input.slice(at + (removed % 2 ? removed : 0));
        }
        const chunks = [];
        for (let at = 0; at < input.length;) chunks.push(input.slice(at, (at += sizes[chunks.length % sizes.length])));
        assert.deepEqual(readChunks(chunks, {messageBytes}), read(input, {messageBytes}), JSON.stringify(input));
        assert.deepEqual(readChunks(chunks, {messageBytes}, true), readChunks([input], {messageBytes}, true));
      }),
      {seed: 2, numRuns: Number(process.env.RUNS ?? 500)},
    );
  });
});

describe('the registry of formats', () => {
  it('knows JSON and what a page defines, and nothing inherited', () => {
    const format = {read() {}};
    defineFormat('mine', format);
    assert.deepEqual(['json', 'mine', 'constructor'].map(formatNamed), [jsonFormat, format, undefined]);
    assert.throws(() => defineFormat('bad', {}), /needs a read function/);
  });
});
