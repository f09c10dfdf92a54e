// Errors lead the author to the value at fault, and no reply that looks like UI is silent.
import assert from 'node:assert/strict';
import {describe, test} from 'node:test';
import {parseReply} from '../../src/agent/index.ts';
import {Session} from '../../src/core.ts';
import '../../src/express.ts';
import {BASIC, create, jsonl, text, update} from '../support/messages.js';
import {cut} from './express/support.js';

function read(chunks, format) {
  const heard = {errors: [], prose: ''};
  const session = new Session({
    format,
    limits: {errors: Infinity},
    onError: (error) => heard.errors.push(error),
    onProse: (piece) => (heard.prose += piece),
  });
  for (const chunk of chunks) session.push(chunk);
  session.end();
  return {...heard, session};
}

/** Reads text in which `▶` marks the place of the first error, in every way that it can arrive. */
async function expectPlace(marked, format, cause = /./) {
  for (const ending of ['\n', '\r\n']) {
    const lines = marked.slice(0, marked.indexOf('▶')).split('\n');
    const place = [lines.length, lines.at(-1).length + 1];
    const source = marked.replace('▶', '').replaceAll('\n', ending);
    for (const chunks of [[source], cut(source, 1), cut(source, 7)]) {
      for (const {errors} of [read(chunks, format), await parseReply(chunks, {format})]) {
        assert.deepEqual([errors[0]?.line, errors[0]?.column], place, errors[0]?.message);
        assert.match(errors[0].message, cause);
        for (const {line, column, message} of errors) assert.ok(line && column, message);
      }
    }
  }
}

const DOCUMENT = `Here it is.
<a2ui-json>
[
  {"version": "1.0", "createSurface": {"surfaceId": "s", "catalogId": "${BASIC['1.0']}"}},
  {
    "version": "1.0",
    "updateComponents": {
      "surfaceId": "s",
      "components": [
        {"id": "root", "component": "Column", "children": ["title", "name", "go"]},
        {"id": "title", "component": "Text", "text": "Hello", "variant": "body"},
        {
          "id": "name",
          "component": "TextField",
          "label": "Name",
          "value": {"@path": "/name"},
          "@checks": [{"condition": {"@call": "required", "args": {"value": {"@path": "/name"}}}, "message": "Say"}]
        },
        {"id": "go", "component": "Button", "child": "label", "action": {"event": {"name": "go"}}},
        {"id": "label", "component": "Text", "text": "Go"}
      ]
    }
  },
  {"version": "1.0", "updateDataModel": {"surfaceId": "s", "path": "/name", "value": "Ada"}}
]
</a2ui-json>`;

const PROGRAM = `Here it is.
<a2ui>
surface("s")
$/name = "Ada"
kind = "body"
root = Column([title, name, tabs, go])
title = Text("Hello", kind)
name = TextField("Name", $/name,
  ?length(2, 9, "Say"))
tabs = Tabs([{title: "One", child: Text(formatString("\${/name}"))}])
go = Button(Text("Go"), "primary", Event("go", {name: $/name}))
</a2ui>`;

const MISTAKES = {
  json: [
    ['an unknown component', '"TextField"', '▶"Input"'],
    ['a value outside an enum', '"body"', '▶"huge"'],
    ['a wrong type', '"Hello"', '▶true'],
    ['an unknown property', '"label": "Name"', '"label": "Name", "hint": ▶"x"'],
    [
      'a missing property',
      '{"id": "label", "component": "Text", "text": "Go"}',
      '▶{"id": "label", "component": "Text"}',
    ],
    ['a missing id', '{"id": "title", ', '▶{'],
    ['an id used twice', '"id": "label"', '"id": ▶"title"'],
    ['a child that never comes', '"name", "go"]', '"name", "go", ▶"more"]'],
    ['a child written in place', '"child": "label"', '"child": ▶{"text": "Go"}'],
    ['a call with no argument', '{"value": {"@path": "/name"}}', '▶{}'],
    ['an event with no name', '{"name": "go"}', '▶{}'],
    ['an unknown catalog', `"${BASIC['1.0']}"`, '▶"house"'],
    ['an unknown version', '    "version": "1.0",\n', '    "version": ▶"v7",\n'],
    ['an unknown operation', '{"version": "1.0", "updateDataModel"', '▶{"version": "1.0", "updateData"'],
    [
      'an unknown surface',
      '{"version": "1.0", "updateDataModel": {"surfaceId": "s"',
      '▶{"version": "1.0", "updateDataModel": {"surfaceId": "t"',
    ],
    ['a path with no slash', '"path": "/name", "value"', '"path": ▶"name", "value"'],
    ['a key beside the operation', '"value": "Ada"}', '"value": "Ada"}, "id": ▶1'],
    ['a missing comma', '"label": "Name",\n          "value"', '"label": "Name"\n          ▶"value"'],
    ['a missing colon', '"text": "Go"', '"text" ▶"Go"'],
    ['a missing quote', '"Name",', '▶"Name,'],
    ['a word of Python', '"Ada"', '▶None'],
    ['a comment', '"label": "Name",', '"label": "Name", ▶// The name'],
    ['a wrong bracket', '"name", "go"]', '"name", "go"▶}'],
  ],
  express: [
    ['an unknown component', 'TextField', '▶Input'],
    ['a value outside an enum', '"primary"', '▶"main"'],
    ['the same in a variable', '"body"', '▶"huge"'],
    ['a wrong type', '"Hello"', '▶5'],
    ['a wrong type in a list', 'title: "One"', 'title: ▶1'],
    ['a missing key', '{title: "One", child', '▶{child'],
    ['an unknown keyword', '"Name", ', '"Name", hint=▶"x", '],
    ['a missing argument', 'Button(Text("Go"), "primary", Event("go", {name: $/name}))', '▶Button(Text("Go"))'],
    ['a bad argument of a check', '2, 9', '2, ▶9.5'],
    ['an unknown function', 'formatString', '▶format'],
    ['a wrong type in an event', '{name: $/name}', '{}, userMessage=▶5'],
    ['a name that is not defined', 'tabs, go]', 'tabs, go, ▶more]'],
    ['an unknown catalog', 'surface("s")', 'surface("s", ▶"house")'],
    ['a write through a string', '</a2ui>', '▶$/name/first = "A"\n</a2ui>'],
    ['a component inside itself', 'Column([title', 'Column([▶root, title'],
    ['a missing comma', '"Hello", kind', '"Hello" ▶kind'],
    ['single quotes', '"Hello"', "▶'Hello'"],
    ['a missing quote', '"Ada"', '▶"Ada'],
  ],
};

for (const [format, sample] of Object.entries({json: DOCUMENT, express: PROGRAM})) {
  describe(`in ${format}, the error has the place of`, () => {
    test('nothing in a sound text', () => assert.deepEqual(read([sample], format).errors, []));
    for (const [name, from, to] of MISTAKES[format]) {
      test(name, () =>
        expectPlace(
          sample.replace(from, () => to),
          format,
        ),
      );
    }
  });
}

describe('JSON Lines', () => {
  const lines = jsonl([create(), update([text('root', 'a', {variant: 'huge'})])]).replace('"huge"', '▶"huge"');
  test('have places', () => expectPlace(lines, 'json'));
  test('have them as a list on one line', () => expectPlace(`[${lines.trim().replace('\n', ',')}]`, 'json'));
  test('have them in a messages object', () => expectPlace(`{"messages": [${lines.replace('\n', ',\n')}]}`, 'json'));

  test('long past point to their message, since their text is not kept', () => {
    const filler = jsonl(Array.from({length: 12}, () => update([text('a', 'x'.repeat(100_000))])));
    const first = jsonl([create(), update([{id: 'root', component: 'Card', child: 'lost'}])]);
    const placeAfter = (rest) => read([first, rest], 'json').errors.map(({line, column}) => [line, column]);
    assert.deepEqual(placeAfter(''), [[2, first.split('\n')[1].indexOf('"lost"') + 1]]);
    assert.deepEqual(placeAfter(filler), [[2, 1]]);
  });
});

describe('a reply that looks like UI and gives none is an error', () => {
  const messages = jsonl([create(), update([text('root', 'a')])]);
  const atOperation = (json) => json.replace('createSurface', '▶createSurface');
  for (const [name, format, marked, cause] of [
    ['JSON Lines as Express', 'express', atOperation(messages), /in JSON, but the format is Express/],
    ['a JSON block as Express', 'express', `Hi\n▶<a2ui-json>[${messages}]</a2ui-json>`, /in JSON, but/],
    ['JSON in the tags of Express', 'express', `<a2ui>\n▶${messages}</a2ui>`, /is JSON, but the format is Express/],
    ['Express as JSON', 'json', 'Hi\n▶<a2ui>\nroot = Text("a")\n</a2ui>', /in Express, but the format is JSON/],
    ['fenced Express as JSON', 'json', 'Hi\n```\n▶root = Text("a")\n```', /in Express, but/],
    ['Express in the midst of prose', 'express', 'Here:\n▶root = Text("a")\nEnjoy', /between <a2ui> and/],
    ['a block of variables', 'express', '▶<a2ui>\nword = "a"\n</a2ui>', /nothing to show/],
    ['an empty list', 'json', '▶<a2ui-json>[]</a2ui-json>', /nothing to show/],
    ['single quotes with no fence', 'json', `Here: ${atOperation(messages).replaceAll('"', "'")}`, /double quotes/],
    [
      'components with no message',
      'json',
      'Here:\n```json\n[{"id": "root", ▶"component": "Text"}]\n```',
      /list of messages/,
    ],
    ['YAML', 'json', 'Here:\n```yaml\n- ▶createSurface:\n    surfaceId: s\n```', /list of messages/],
  ]) {
    test(name, () => expectPlace(marked, format, cause));
  }

  test('but prose and other code are none', async () => {
    for (const format of ['json', 'express']) {
      for (const prose of ['I answer in <a2ui> tags, with createSurface.', 'So:\n```py\nroot = Tk()\n```', 'x = 5']) {
        assert.deepEqual(await parseReply(cut(prose, 3), {format}), {prose, messages: [], errors: []});
      }
    }
  });
});

describe('JSON as models write it', () => {
  const shown = (source) => {
    const [whole, pieces] = [[source], cut(source, 1)].map((chunks) => {
      const {errors, prose, session} = read(chunks, 'json');
      return [errors, prose.replace(/\s/g, ''), session.store.known('main')?.component('root').text];
    });
    assert.deepEqual(pieces, whole);
    return whole;
  };
  const json = JSON.stringify([create(), update([text('root', 'WORDS')])], null, 2);

  test('a backslash that JSON does not allow is itself', () => {
    const words = String.raw`\(\frac{\pi}{2}\) in C:\users`;
    assert.deepEqual(shown(json.replace('WORDS', `${words}\\n\\u00e9`)), [[], '', `${words}\né`]);
  });

  test('single quotes and bare keys pass in a fence or a block', () => {
    const single = json.replaceAll('"', "'").replace('WORDS', String.raw`It\'s "on"`);
    for (const source of [single, single.replace(/'(\w+)':/g, '$1:')]) {
      assert.deepEqual(shown(`Here:\n\`\`\`json\n${source}\n\`\`\`\nEnjoy`), [[], 'Here:Enjoy', 'It\'s "on"']);
      assert.deepEqual(shown(`<a2ui-json>${source}</a2ui-json>`), [[], '', 'It\'s "on"']);
    }
  });
});
