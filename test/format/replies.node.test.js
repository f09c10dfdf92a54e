// Whole replies as models write them: UI is drawn, prose and other code stay prose, and no UI is lost without an error.
import assert from 'node:assert/strict';
import {describe, test} from 'node:test';
import {parseReply} from '../../src/agent/index.ts';
import {Session} from '../../src/core.ts';
import {detectFormat} from '../../src/express.ts';
import {create, jsonl, text, update} from '../support/messages.js';
import {cut} from './express/support.js';

const messagesFor = (surfaceId) => [
  create({surfaceId}, '1.0'),
  {version: '1.0', updateComponents: {...update([text('root', 'Hi')]).updateComponents, surfaceId}},
];
const json = (id) => JSON.stringify(messagesFor(id), null, 2);
const express = (id) => `surface("${id}")\nroot = Column([words])\nwords = Text("Hi")`;
const fence = (label, code) => `\`\`\`${label}\n${code}\n\`\`\``;
const jsonBlock = (code) => `<a2ui-json>\n${code}\n</a2ui-json>`;
const expressBlock = (code) => `<a2ui>\n${code}\n</a2ui>`;
const words = (prose) => prose.replace(/\s+/g, ' ').trim();

function inPage(chunks, format) {
  const reply = {prose: '', errors: []};
  const session = new Session({onError: (error) => reply.errors.push(error)});
  const channel = session.channel(format, {isReply: true, onProse: (piece) => (reply.prose += piece)});
  chunks.forEach(channel.push);
  channel.end();
  session.end();
  return {...reply, messages: session.snapshot()};
}

/** The one outcome of a reply, whole and streamed, in a page and on a server. */
async function read(source, format) {
  const outcomes = [];
  for (const chunks of [[source], cut(source, 1), cut(source, 5)]) {
    for (const {prose, messages, errors} of [inPage(chunks, format), await parseReply(chunks, {format})]) {
      outcomes.push({
        prose: words(prose),
        surfaces: messages.flatMap(({createSurface}) => createSurface?.surfaceId ?? []),
        errors: errors.map(({line, column, message}) => ({line, column, message})),
      });
    }
  }
  for (const outcome of outcomes) assert.deepEqual(outcome, outcomes[0]);
  return outcomes[0];
}

const PROSE = {
  'a package file': fence('json', '{"name": "app", "version": "1.0.0"}'),
  'a route': fence('json', '{"path": "/", "component": "Home"}'),
  Tkinter: fence('python', 'root = Tk()\ngo = Button(root, text="Go")\nroot.mainloop()'),
  'a picture in Python': fence('python', 'photo = Image("a.png")\nphoto.show()'),
  SwiftUI: fence('swift', 'let title = Text("Hello")'),
  'code with no label': fence('', 'table = DataFrame(rows)\nprint(table)'),
  'a shell': fence('bash', 'PORT=3000 npm start'),
  'a formula': 'Total = SUM(A1:A9) adds them up.',
  'an equation': 'x = 5 solves it.',
  'a citation': '[1] is the source.',
  'a task list': '[ ] milk\n[x] eggs',
  'a link': '[**Docs**](https://example.com) say so.',
  'a Japanese heading': '[注意] こちらです。',
  'a placeholder': '{name} stands for the name.',
  'talk of tags': 'I write between <a2ui-json> and </a2ui-json> tags, or `<a2ui-json>` alone (or <a2ui>).',
};

for (const [format, block] of Object.entries({json: jsonBlock(json('a')), express: expressBlock(express('a'))})) {
  describe(`in ${format}, this stays prose, alone and around a block:`, () => {
    for (const [name, prose] of Object.entries(PROSE)) {
      test(name, async () => {
        assert.deepEqual(await read(prose, format), {prose: words(prose), surfaces: [], errors: []});
        const around = `${prose}\n${block}\n${prose}`;
        assert.deepEqual(await read(around, format), {prose: words(`${prose} ${prose}`), surfaces: ['a'], errors: []});
        assert.equal(detectFormat(around), format);
      });
    }

    test('a draft in thought, and a quotation', async () => {
      const source = `<think>\nroot = Column([a])\n</think>\n${block}\nI made \`root = Column([words])\` the top.`;
      assert.deepEqual((await read(source, format)).errors, []);
    });
  });
}

describe('UI is drawn from', () => {
  const between = (ui) => `Here:\n${ui}\nEnjoy!`;
  for (const [name, format, source, prose = 'Here: Enjoy!', surfaces = ['a']] of [
    ['a fence labelled a2ui-json', 'json', between(fence('a2ui-json', json('a')))],
    ['an indented fence of JSON', 'json', between(fence('json', json('a')).replace(/^/gm, '   '))],
    ['JSON with no fence', 'json', between(json('a'))],
    ['JSON that opens the reply', 'json', `${json('a')}\n\nEnjoy!`, 'Enjoy!'],
    [
      'a document and JSON Lines',
      'json',
      between(`${fence('json', json('a'))}\n${fence('jsonl', jsonl(messagesFor('b')))}`),
      undefined,
      ['a', 'b'],
    ],
    ['Express labelled as Python', 'express', between(fence('python', express('a')))],
    ['a fence of four', 'express', between(`\`${fence('', express('a'))}\``)],
    ['an indented fence of Express', 'express', between(fence('a2ui', express('a')).replace(/^/gm, '   '))],
    ['Express that opens the reply', 'express', `${express('a')}\n\nLet me know.`, 'Let me know.'],
    [
      'two fences of Express',
      'express',
      between(`${fence('', express('a'))}\n${fence('text', express('b'))}`),
      undefined,
      ['a', 'b'],
    ],
  ]) {
    test(name, async () => {
      assert.deepEqual(await read(source, format), {prose, surfaces, errors: []});
      assert.equal(detectFormat(source), format);
    });
  }
});

test('a fenced root of made-up components is an error', async () => {
  const {errors} = await read(`Here:\n${fence('', 'root = Stack([Label("a")])')}`, 'express');
  assert.match(errors[0].message, /Unknown component "Stack"/);
});

describe('beside a block that draws, this is an error at its place:', () => {
  for (const [name, format, marked, cause] of [
    ['components with no message', 'json', fence('json', '[{"id": "a", ▶"component": "Text"}]'), /list of messages/],
    ['Express', 'json', `▶${expressBlock(express('b'))}`, /in Express, but the format is JSON/],
    ['an empty list', 'json', `▶${jsonBlock('[]')}`, /nothing to show/],
    ['single quotes with no fence', 'json', "{'▶deleteSurface': {'surfaceId': 'a'}}", /double quotes/],
    ['a fence that is cut early', 'json', '```json\n[{▶"version": "1.0", "createSur', /nothing to show/],
    ['words in the tags', 'json', '<a2ui-json>▶TODO</a2ui-json>', /expected a message/],
    ['a made-up operation', 'json', fence('json', '{"show": {▶"surfaceId": "b"}}'), /list of messages/],
    ['components with no name', 'express', fence('', '▶Column([Text("a")])'), /root = /],
    ['a write with no tags', 'express', '▶$/name = "Ada"', /between <a2ui> and/],
    ['JSON', 'express', `And: ▶${jsonBlock(json('b'))}`, /in JSON, but the format is Express/],
    ['statements with no tags', 'express', `And:\n▶${express('b')}`, /between <a2ui> and/],
    ['a block of variables', 'express', `▶${expressBlock('surface("a")\ntitle = "New"')}`, /nothing to show/],
    ['a fence that is cut early', 'express', '▶```a2ui\nsurf', /nothing to show/],
  ]) {
    test(`${name}, in ${format}`, async () => {
      const source = `${format === 'json' ? jsonBlock(json('a')) : expressBlock(express('a'))}\n${marked}`;
      const lines = source.slice(0, source.indexOf('▶')).split('\n');
      const {surfaces, errors} = await read(source.replace('▶', ''), format);
      const places = errors.map(({line, column}) => [line, column]);
      assert.deepEqual([surfaces, places], [['a'], [[lines.length, lines.at(-1).length + 1]]]);
      assert.match(errors[0].message, cause);
    });
  }
});
