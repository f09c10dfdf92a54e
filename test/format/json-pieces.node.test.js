import assert from 'node:assert/strict';
import {describe, it} from 'node:test';
import * as fc from 'fast-check';
import {parseReply} from '../../src/agent/index.ts';
import {column, create, jsonl, text, update} from '../support/messages.js';
import {start} from '../support/session.js';

const components = [column('root', ['a', 'b']), text('a', 'One'), text('b', 'Two')];
const faulty = [...components, text('a', 'Again'), text('c', 'Bad', {variant: 'huge'}), text('d', 'Odd', {size: 1})];
const inline = create({components: faulty, dataModel: {n: 1}, sendDataModel: true, stray: 1}, '1.0');
const old = (id) => ({id, component: {Text: {text: {literalString: id}}}});

const streams = [
  [create(), {...update(faulty), stray: 1}],
  [inline],
  [create({}, '1.0'), inline],
  [create({catalogId: 'unknown', components}, '1.0')],
  [update(components), create()],
  [create(), {version: 'v0.9', deleteSurface: {surfaceId: 'main'}}, update(components)],
  [create(), update(components, '1.0'), update(components, 'v7')],
  [
    {surfaceUpdate: {surfaceId: 'main', components: [old('a'), {id: 'x'}, old('b')]}},
    {beginRendering: {surfaceId: 'main', root: 'b'}},
  ],
];

/** `placed` keeps the lines and columns of errors, which only text has. */
function outcome(chunks, placed) {
  const {session, errors} = start();
  for (const chunk of chunks) session.push(chunk);
  session.end();
  return [
    session.snapshot(),
    session.dataEcho(),
    errors.map(({line, column, ...rest}) => JSON.stringify(placed ? [rest, line, column] : rest)).sort(),
  ];
}

describe('JSON that is drawn while it streams', () => {
  it('draws the components of an open createSurface, and takes the members that follow them', () => {
    const json = JSON.stringify(create({components, dataModel: {n: 1}, sendDataModel: true}, '1.0'));
    const cut = json.indexOf('Two');
    const {session, errors} = start(json.slice(0, cut));
    assert.match(JSON.stringify(session.snapshot()), /"One"/);
    session.push(json.slice(cut));
    assert.deepEqual([session.dataEcho().a2uiRendererDataModel.surfaces, errors], [{main: {n: 1}}, []]);
  });

  it('ends as the same messages given as objects do, for any chunking and key order', async () => {
    const numbers = fc.noBias(fc.iterator(fc.nat(99), {minLength: Infinity}));
    const property = fc.property(fc.constantFrom(...streams), numbers, fc.boolean(), (stream, numbers, reorder) => {
      const next = () => numbers.next().value;
      const shuffle = (value, depth) =>
        depth && typeof value === 'object' && !Array.isArray(value)
          ? Object.fromEntries(
              Object.entries(value)
                .map(([key, item]) => [key, shuffle(item, depth - 1), next()])
                .sort((a, b) => a[2] - b[2]),
            )
          : value;
      const messages = stream.map((message) => shuffle(message, reorder ? 2 : 0));
      const json = jsonl(messages);
      const chunks = [];
      for (let at = 0; at < json.length;) chunks.push(json.slice(at, (at += 1 + next())));
      assert.deepEqual(outcome(chunks), outcome(messages));
      assert.deepEqual(outcome(chunks, true), outcome([json], true));
    });
    await fc.assert(property, {seed: 3, numRuns: 600});
  });

  it('takes the words in a reply as prose, even with no block', async () => {
    const alone = await parseReply('Which day suits you?', {format: 'json'});
    assert.deepEqual(alone, {prose: 'Which day suits you?', messages: [], errors: []});
    const around = await parseReply(`Here:\n${jsonl([create({components}, '1.0')])}Enjoy`, {format: 'json'});
    assert.deepEqual([around.prose, around.messages.length, around.errors], ['Here:\nEnjoy', 1, []]);
  });

  it('gives a server only whole, valid messages', async () => {
    const json = jsonl([create({components}, '1.0'), update([text('a', 'Uno'), text('b', 'Dos')], '1.0')]);
    const reply = await parseReply([...json], {format: 'json'});
    assert.deepEqual([reply.errors, outcome(reply.messages)], [[], outcome([json])]);
  });
});
