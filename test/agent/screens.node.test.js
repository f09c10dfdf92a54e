import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {describe, it} from 'node:test';
import * as fc from 'fast-check';
import {chatDecider, generateScreen, loadGrammar} from '../../src/agent/index.ts';
import {Session} from '../../src/core.ts';

const markdown = readFileSync('demo/screens.md', 'utf8');
const grammar = loadGrammar(markdown);
const settings = {
  title: 'Sound',
  rows: [
    {label: 'Mute', on: true, amount: 0, text: ''},
    {label: 'Volume', on: false, amount: 40, text: ''},
  ],
};

/** Gives the named answers, and otherwise no, the lowest score or the first option. */
const deciding =
  (given = {}) =>
  async ({questions}) => ({
    answers: Object.fromEntries(
      Object.entries(questions).map(([name, {type, criteria}]) => [
        name,
        {type, [type]: given[name] ?? (type === 'choice' ? Object.keys(criteria)[0] : 0)},
      ]),
    ),
  });

const writing = (text, size = 5) =>
  async function* () {
    for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
  };

const never = () => new Promise(() => {});

async function run(options) {
  const messages = [];
  let error;
  try {
    const defaults = {grammar, prompt: 'Sound', decide: deciding(), write: writing(JSON.stringify(settings))};
    for await (const message of generateScreen({...defaults, ...options})) messages.push(message);
  } catch (thrown) {
    error = thrown;
  }
  const errors = [];
  const session = new Session({onError: (fault) => errors.push(fault)});
  session.push(messages);
  session.end();
  assert.deepEqual(errors, []);
  const components = messages.flatMap((message) => Object.values(message)[1].components ?? []);
  return {messages, error, data: session.getData('screen'), byId: Object.fromEntries(components.map((c) => [c.id, c]))};
}

/** Something of the right type for each field that a schema asks for. */
function sample({type, properties, items}, length) {
  if (type === 'array') return Array.from({length}, () => sample(items, length));
  if (type !== 'object') return {string: 'Words', number: 7, boolean: true}[type];
  return Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, sample(field, length)]));
}

describe('generateScreen', () => {
  it('yields the layout after one batch of questions, before the writer is called', async () => {
    const calls = [];
    const decide = (request) => (calls.push(request), deciding()(request));
    const screen = generateScreen({grammar: markdown, prompt: 'Sound', decide, write: () => assert.fail()});
    const {value} = await screen.next();
    assert.deepEqual(value.createSurface.components[0].children, ['header', 'settings', 'save']);
    assert.equal(calls.length, 1);
    const [{state, questions}] = calls;
    assert.equal(state.request, 'Sound');
    assert.deepEqual(Object.keys(questions.screen.criteria), ['settings', 'checkout', 'confirmation', 'list', 'other']);
    assert.deepEqual(questions.emphasis, {
      type: 'noul',
      instructions: 'Is the action hard to undo?',
      criteria: {true: 'It deletes, cancels or spends something.', false: 'It is harmless or can be reversed.'},
    });
    assert.equal(questions.severity.criteria[0], 'Routine: nothing is lost.');
    await screen.return();
  });

  it('shows a plain part if likely and a marked one only if confident', async () => {
    const write = ({schema}) => writing(JSON.stringify(sample(schema, 1)))();
    const shown = async (p) => (await run({decide: deciding({has_intro: p, has_reset: p}), write})).byId.root.children;
    assert.deepEqual(await shown(0.39), ['header', 'settings', 'save']);
    assert.deepEqual(await shown(0.74), ['header', 'intro', 'settings', 'save']);
    assert.deepEqual(await shown(0.75), ['header', 'intro', 'settings', 'save', 'reset']);
  });

  it('takes values from yes-or-no and score answers', async () => {
    const answers = {screen: 'confirmation', has_effects: 1, severity: 1.6, emphasis: 0.8};
    const {byId} = await run({decide: deciding(answers), write: ({schema}) => JSON.stringify(sample(schema, 1))});
    assert.equal(byId.accept.variant, 'default');
    assert.equal(Object.values(byId).find(({component}) => component === 'Icon').name, 'warning');
  });

  it('shows that text is coming, and no button before its whole label', async () => {
    const session = new Session({onError: assert.fail});
    const shown = (id) => session.store.known('screen').component(id);
    const text = {title: 'Cancel', intro: 'Sure?', decline: 'Keep it', accept: 'Cancel \u00e9'};
    const write = writing(JSON.stringify(text).replace('é', '\\u00e9'), 1);
    const labels = new Set();
    for await (const message of generateScreen({
      grammar,
      prompt: '',
      decide: deciding({screen: 'confirmation'}),
      write,
    })) {
      session.push(message);
      const {accept = ''} = session.getData('screen');
      assert.ok(text.accept.startsWith(accept), accept);
      labels.add(shown('accept').component === 'Button' ? accept : shown('accept').text);
    }
    assert.deepEqual([...labels], ['…', text.accept]);

    const {messages} = await run({decide: deciding({screen: 'list'}), write: writing('{"title":"Songs"')});
    const first = Object.fromEntries(messages[0].createSurface.components.map(({id, text}) => [id, text]));
    assert.deepEqual([first.header, first.results], ['…', '…']);
    assert.deepEqual(messages.at(-1).updateComponents.components, [{id: 'results', component: 'Text', text: ''}]);
  });

  it('streams text as it grows, and drops what was not asked for', async () => {
    const reply = `Sure!\n\`\`\`json\n${JSON.stringify({other: {a: 1}, ...settings})}\n\`\`\``;
    const {messages, data, error} = await run({write: writing(reply, 1)});
    const titles = messages.flatMap(({updateDataModel: write}) => (write?.path === '/title' ? [write.value] : []));
    assert.deepEqual(titles.slice(0, 3), ['S', 'So', 'Sou']);
    assert.deepEqual([data, error], [settings, undefined]);
  });

  it('asks about all rows in one batch and updates only what changes', async () => {
    const calls = [];
    const decide = (request) => (calls.push(request), deciding({control_0: 'switch', control_1: 'slider'})(request));
    const {messages, byId} = await run({decide});
    assert.deepEqual([calls.length, Object.keys(calls[1].questions)], [2, ['control_0', 'control_1']]);
    assert.match(calls[1].questions.control_1.instructions, /Volume/);
    assert.equal(messages.at(-1).updateComponents.components.length, 3);
    assert.deepEqual([byId.control_0.component, byId.control_0.value], ['CheckBox', {'@path': '/rows/0/on'}]);
    assert.deepEqual([byId.control_1.component, byId.control_1.value], ['Slider', {'@path': '/rows/1/amount'}]);
  });

  it('points format strings at the row, before and after it is settled', async () => {
    const {byId} = await run();
    assert.equal(byId.control_item.text.args.value, '${label} ${text}');
    assert.equal(byId.control_1.text.args.value, '${/rows/1/label} ${/rows/1/text}');
  });

  for (const version of ['1.0', 'v0.9']) {
    it(`gives valid A2UI ${version} for any answers and any chunking`, async () => {
      const grammar = loadGrammar(markdown, {version});
      const seen = new Set();
      const shares = fc.iterator(
        fc.nat(100).map((n) => n / 100),
        {minLength: Infinity},
      );
      const property = fc.asyncProperty(fc.noBias(shares), fc.nat(4), fc.nat(40), async (shares, length, size) => {
        const answer = ({type, criteria = []}, share = shares.next().value) => {
          const options = Object.keys(criteria).filter((option) => option !== 'other');
          const place = share * (options.length - 1);
          return {noul: share, score: place, choice: options[Math.round(place)]}[type];
        };
        const decide = (request) =>
          deciding(Object.fromEntries(Object.entries(request.questions).map(([name, q]) => [name, answer(q)])))(
            request,
          );
        let written;
        const write = ({schema, screen}) => {
          seen.add(screen);
          return writing(JSON.stringify((written = sample(schema, length))), size + 1)();
        };
        const {error, data} = await run({grammar, decide, write});
        assert.deepEqual([error, data], [undefined, written]);
      });
      await fc.assert(property, {seed: 9, numRuns: 200});
      assert.equal(seen.size, 4);
    });
  }

  it('says that no screen fits before it yields anything', async () => {
    const {messages, error} = await run({decide: deciding({screen: 'other'})});
    assert.deepEqual([messages, error.code], [[], 'NO_SCREEN_FITS']);
  });

  async function* breaking() {
    yield '{"title":"Sound","rows":[';
    throw new Error('overloaded');
  }
  const stuck = () => ({[Symbol.asyncIterator]: () => ({next: never, return: never})});
  const lateDetails = (request) => (request.state.text ? never() : deciding()(request));

  for (const [name, options, code, cause, drawn] of [
    ['a reply with no answers', {decide: async () => null}, 'DECIDER_FAILED', /"screen".* there is none/, false],
    ['an unknown choice', {decide: deciding({screen: 'map'})}, 'DECIDER_FAILED', /one of settings, .*"map"/, false],
    ['a bad probability', {decide: deciding({has_intro: 7})}, 'DECIDER_FAILED', /"has_intro".* 0 to 1/, false],
    ['a decider that throws', {decide: () => assert.fail('no key')}, 'DECIDER_FAILED', /no key/, false],
    ['a late layout', {decide: never, timeout: 5}, 'TIMEOUT', /decider .* 5 ms/, false],
    ['an abort beforehand', {signal: AbortSignal.abort()}, 'ABORTED', /aborted/, false],
    ['a bad detail', {decide: deciding({control_1: 'dial'})}, 'DECIDER_FAILED', /"control_1"/, true],
    ['late details', {decide: lateDetails, timeout: 5}, 'TIMEOUT', /decider/, true],
    ['a writer that throws', {write: breaking}, 'WRITER_FAILED', /overloaded/, true],
    ['a writer that hangs', {write: stuck, timeout: 5}, 'TIMEOUT', /writer/, true],
    ['text that is cut off', {write: writing('{"title":"So')}, 'WRITER_FAILED', /cut off/, true],
    ['a refusal', {write: writing('I cannot.')}, 'WRITER_FAILED', /no JSON object/, true],
    ['a missing field', {write: writing('{"title":"a"}')}, 'WRITER_FAILED', /lacks "rows"/, true],
    ['a wrong type', {write: writing('{"rows":"none"}')}, 'WRITER_FAILED', /\/rows must be of type array/, true],
    ['endless text', {write: writing(`{"title":"${'a'.repeat(2e6)}`, 1e4)}, 'WRITER_FAILED', /longer than/, true],
  ]) {
    it(`names the cause for ${name}`, async () => {
      const {error, byId} = await run(options);
      assert.equal(error.code, code);
      assert.match(error.message, cause);
      assert.equal('root' in byId, drawn);
    });
  }

  it('stops on an abort while the writer hangs, and tells the writer', async () => {
    const controller = new AbortController();
    let told;
    const write = ({signal}) => ((told = signal), setImmediate(() => controller.abort()), stuck());
    const {error, byId} = await run({write, signal: controller.signal});
    assert.deepEqual([error.code, told.aborted, 'root' in byId], ['ABORTED', true, true]);
  });

  it('stops the writer when the caller stops reading', async () => {
    let told;
    const write = ({signal}) => ((told = signal), writing(JSON.stringify(settings))());
    for await (const message of generateScreen({grammar, prompt: '', decide: deciding(), write})) {
      if (message.updateDataModel) break;
    }
    assert.ok(told.aborted);
  });
});

describe('loadGrammar', () => {
  const lineOf = (text) => markdown.slice(0, markdown.indexOf(text)).split('\n').length;
  for (const [name, from, to, cause] of [
    ['an unknown part', 'SAVE reset?', 'SAVE undo?', /no part "undo"/],
    ['a kind with no sure part', 'HEADER intro? search? RESULTS', 'intro', /capitals/],
    ['a last kind with parts', 'an article.', 'an article. → `HEADER`', /none fits/],
    ['an option without a name', '**switch** — ', '', /\*\*name\*\*/],
    ['an option without a value', ' → `"Play"`', '', /needs a value/],
    ['a malformed field', '`total` — ', 'total ', /write a field/],
    ['a heading used twice', '## coupon', '## order', /defined twice/],
    ['an unknown note', '(once written)', '(later)', /neither/],
    ['an unknown list', 'row in rows', 'row in things', /no part has a list field "things"/],
    ['an unknown component', 'order_total = Row', 'order_total = Rows', /Rows/],
    ['bad Express', 'Text($/total)', 'Text($/total +)', /\+/],
    ['a bad option', 'Slider($row/label, 0, 100,', 'Dial($row/label, 0, 100,', /Dial/],
    ['a part that does not define its name', 'coupon = TextField', 'code = TextField', /coupon/],
  ]) {
    it(`names the line of ${name}`, () => {
      assert.throws(
        () => loadGrammar(markdown.replace(from, () => to)),
        ({code, message}) => {
          assert.match(`${code} ${message}`, RegExp(`^INVALID_GRAMMAR Line ${lineOf(from)} `));
          return assert.match(message, cause) ?? true;
        },
      );
    });
  }

  it('reads the grammar in the manual, also with a BOM and CRLF', async () => {
    const [, example] = /````md\n([^]*?)````/.exec(readFileSync('docs/screens.md', 'utf8'));
    const grammar = `\ufeff${example.replaceAll('\n', '\r\n')}`;
    const {byId, error} = await run({grammar, decide: deciding({has_dismiss: 1}), write: writing('{"words":"Hi"}')});
    assert.deepEqual([byId.root.children, error], [['body', 'dismiss'], undefined]);
  });
});

describe('chatDecider', () => {
  const request = {
    state: {request: 'Cancel my plan'},
    questions: {
      kind: {type: 'choice', instructions: 'Which?', criteria: {a: 'A', b: 'B'}},
      risky: {type: 'noul', instructions: 'Risky?'},
      level: {type: 'score', instructions: 'How much?', criteria: ['low', 'high']},
    },
  };

  it('asks in one prompt and reads answers as chat models write them', async () => {
    const reply = 'Here:\n```json\n{"kind": {"choice": "b"}, "risky": "yes", "level": "1",}\n```';
    for (const give of [async () => reply, writing(reply)]) {
      const chat = (prompt) => (assert.match(prompt, /Cancel my plan[^]*Risky\?/), give());
      assert.deepEqual((await chatDecider(chat)(request, {})).answers, {
        kind: {type: 'choice', choice: 'b'},
        risky: {type: 'noul', noul: 1},
        level: {type: 'score', score: 1},
      });
    }
  });

  it('passes over braces in prose, a wrapper, capitals and chunks with no text', async () => {
    const reply = ['Sure {', 'ok}: {"answers": {"kind": "B",', undefined, Buffer.from('"risky": 0, "level": 0}}')];
    const {answers} = await chatDecider(() => reply)(request, {});
    assert.deepEqual([answers.kind.choice, answers.risky.noul], ['b', 0]);
  });

  it('fails clearly on a reply without JSON', async () => {
    await assert.rejects(chatDecider(async () => 'No idea')(request, {}), /holds no JSON object/);
  });
});

it('takes a whole text from the writer, and names a grammar that is not text', async () => {
  const write = async () => `Here is {your} text: ${JSON.stringify(settings)}`;
  assert.equal((await run({write})).error, undefined);
  assert.equal((await run({grammar: Buffer.from(markdown)})).error.code, 'INVALID_GRAMMAR');
});
