// The compiler with a real store behind it.
import assert from 'node:assert/strict';
import {describe, test} from 'node:test';
import * as fc from 'fast-check';
import {Session} from '../../../src/core.ts';
import {decompile} from '../../../src/express.ts';
import {cases, cut, examples} from './support.js';

function start(format = 'express') {
  const heard = {errors: [], prose: ''};
  const session = new Session({
    format,
    onError: (e) => heard.errors.push(e.message),
    onProse: (text) => (heard.prose += text),
  });
  // So that the store's cap on errors a second leaves no mark of timing.
  session.limits = {errors: Infinity};
  const component = (id, surfaceId = 'default_surface') => session.store.known(surfaceId)?.component(id);
  const turn = (text) => {
    for (const chunk of [text].flat()) session.push(chunk);
    session.end();
  };
  return {session, heard, component, turn};
}

function outcome(chunks, format, before = '') {
  const {session, heard, turn} = start(format);
  turn(before);
  turn(chunks);
  const surfaces = [...session.store.surfaces.values()].map(({id, creation, definitions, refused}) => {
    const components = Object.fromEntries([...definitions].map(([id, {source}]) => [id, source]));
    const named = new Set([...definitions.values()].flatMap(({children}) => children.flatMap(({ids}) => ids))).add(
      'root',
    );
    return {
      id,
      creation,
      components,
      notices: [...refused].filter((id) => named.has(id)).sort(),
      data: session.getData(id),
    };
  });
  return {surfaces, prose: heard.prose, errors: heard.errors.sort()};
}

describe('while the text arrives', () => {
  test('a surface waits for root, and then each statement is drawn at once', () => {
    const {session, component} = start();
    session.push('<a2ui>\n$/a = 1\nearly = Text("x")\n');
    assert.deepEqual(session.snapshot(), []);
    session.push('root = Column([early, late])');
    assert.equal(component('early').text, 'x');
    session.push('\nlate = Divider()');
    assert.equal(component('late').component, 'Divider');
  });

  test('open text grows, inline and in data too', () => {
    const {session, component} = start();
    session.push('<a2ui>root = Column([Text($/note), Card(Text("Hel');
    assert.equal(component('root_children_1_child').text, 'Hel');
    session.push('lo \ud83d');
    assert.equal(component('root_children_1_child').text, 'Hello ');
    session.push('\ude00"))])\n$/note = "Gro');
    assert.deepEqual(session.getData('default_surface'), {note: 'Gro'});
  });

  test('half of an address or of an input is never drawn', () => {
    for (const half of ['a = Image("/pho', 'a = Text("https://exa', 'a = TextField("PIN", $/p, ', '$/url = "/pho']) {
      const {session, component} = start();
      session.push(`<a2ui>root = Column([a, Image($/url)])\n${half}`);
      assert.deepEqual([component('a'), session.getData('default_surface')], [undefined, {}], half);
    }
  });

  test('text that was drawn early is taken back if its statement is bad, with one error', () => {
    const {session, heard, component, turn} = start();
    turn('<a2ui>root = Column([old, fresh])\nold = Text("Before")\nfresh = Nothing()</a2ui>');
    session.push('<a2ui>old = Text("After');
    assert.equal(component('old').text, 'After');
    turn(['", "loud")\nfresh = Text("Cut']);
    assert.deepEqual([component('old').text, component('fresh'), heard.errors.length], ['Before', undefined, 3]);
  });
});

describe('a later turn', () => {
  test('may define root anew, which keeps the data and is no error', () => {
    for (const format of ['express', 'express-0.9']) {
      const {session, heard, component, turn} = start(format);
      turn('$/kept = 1\nroot = Text("One")');
      turn('$/more = 2\nroot = Text("Two")');
      assert.deepEqual(
        [heard.errors, component('root').text, session.getData('default_surface')],
        [[], 'Two', {kept: 1, more: 2}],
      );
    }
  });

  test('may name components of an earlier one, and leaves its anonymous ones alone', () => {
    const {heard, component, turn} = start();
    turn('root = Column([a])\na = List(_template($/l, Text("First")))');
    turn('root = Column([a, b])\nb = List(_template($/l, Text("Second")))');
    assert.deepEqual([heard.errors, component('_inline_1').text, component('_inline_2').text], [[], 'First', 'Second']);
  });

  test('keeps the anonymous ids of what it writes again, so that their elements stay', () => {
    const {session, turn} = start();
    const source =
      'root = Card(Tabs([{title: "a", child: List(_template($/l, Text($)))}, {title: "b", child: Divider()}]))';
    turn(source);
    const before = session.snapshot();
    turn(source);
    assert.deepEqual(session.snapshot(), before);
  });

  test('hears once that the surface it updates is not there', () => {
    const {errors} = outcome('surface("gone", update=true)\n$/a = 1\n$/b = 2');
    assert.deepEqual(errors, ['There is no surface "gone" to update; a new one needs "root" (line 1, column 1).']);
  });
});

test('with no root, the one component that nothing names is drawn', () => {
  const {session, heard, turn} = start();
  turn('<a2ui>main = Card(Text("a"))</a2ui>');
  assert.deepEqual([heard.errors, session.store.surfaces.get('default_surface').drawnRootId], [[], 'main']);
});

test('chunking never changes the result, of good text or of damaged text', async () => {
  const programs = examples
    .filter(({name}) => name.startsWith('v1_0'))
    .map(({messages, catalogs}) => `Here:\n\`\`\`\n<a2ui>\n${decompile(messages, catalogs)}\n</a2ui>\n\`\`\`\nDone.`);
  const growing =
    'root = Column([Text($/a/text), b, Card(Text("𝒳 😀"))])\n$/a/text = "one\\n"\nb = Text("""two""", id="c")\n𝒳 = 1';
  const fenced = 'So:\n```py\nw = "\\u00e9"\nroot = Row\n([Text(w), Text(R"b", size=1)])\n```\nDone:\n```\nx = 1\n```';
  const texts = fc.oneof(
    fc.constantFrom(...programs),
    fc.constantFrom(
      growing,
      fenced,
      `\`${fenced.slice(4)}`,
      `${growing}\n\nThat is all (in <a2ui>).`,
      ...cases.map(({text}) => text),
    ),
  );
  const junk = fc.constantFrom(
    ...[
      '',
      '\n',
      '\r\n',
      '"',
      '"""',
      '\\',
      '(',
      ')',
      '[',
      ']',
      '{',
      ',',
      ';',
      '=',
      '_',
      '$/',
      '$',
      '#',
      '/*',
      '-',
      '.',
      '?',
      'r"',
    ],
    ...[
      '`',
      '```',
      '<',
      '<a2ui>',
      '</a2ui>',
      ' ',
      '😀',
      '𝒳',
      '1e',
      '\nsurface("b")\n',
      '\ndeleteSurface("default_surface")\n',
    ],
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 5, 9999), junk), {maxLength: 4});
  const sizes = fc.array(fc.constantFrom(1, 1, 2, 3, 5, 17, 200), {minLength: 1, maxLength: 6});
  const property = (text, changes, steps, format, again) => {
    const damaged = changes.reduce((all, [at, length, added]) => {
      const place = at % (all.length + 1);
      return all.slice(0, place) + added + all.slice(place + length);
    }, text);
    const chunks = [];
    for (let at = 0; at < damaged.length; at += chunks.at(-1).length)
      chunks.push(damaged.substr(at, steps[chunks.length % steps.length]));
    const before = again ? text : '';
    assert.deepEqual(outcome(chunks, format, before), outcome(damaged, format, before), damaged);
  };
  await fc.assert(fc.property(texts, edits, sizes, fc.constantFrom('express', 'express-0.9'), fc.boolean(), property), {
    seed: 8,
    numRuns: Number(process.env.RUNS ?? 400),
  });
});

test('what is drawn early of a long text stays in proportion to it', () => {
  const {session, turn, component} = start();
  const apply = session.store.apply.bind(session.store);
  let sent = 0;
  session.store.apply = (message) => apply(message, void (sent += JSON.stringify(message).length));
  turn(cut(`root = Text("${'word '.repeat(100_000)}")`, 4));
  assert.equal(component('root').text.length, 500_000);
  assert.ok(sent < 150 * 500_000, `${sent} characters were sent`);
});
