import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {describe, test} from 'node:test';
import {toStandardJsonSchema} from '@valibot/to-json-schema';
import {type} from 'arktype';
import * as v from 'valibot';
import {z} from 'zod';
import {
  basicCatalog,
  buildPrompt,
  defineMacro,
  extrasCatalog,
  parseReply,
  repairPrompt,
  ReplyParser,
} from '../../src/agent/index.ts';
import {Session} from '../../src/core.ts';
import {cases, cut} from '../format/express/support.js';
import {column, create, text, update, write} from '../support/messages.js';

const block = (source) => `<a2ui>\n${source}\n</a2ui>`;
const json = (messages) => `<a2ui-json>${JSON.stringify(messages)}</a2ui-json>`;

/** The components that a renderer holds after these messages, which it must take without an error. */
function drawn(messages) {
  const session = new Session({onError: (error) => assert.fail(error.message)});
  session.push(messages);
  const components = session.snapshot().flatMap((m) => (m.createSurface ?? m.updateComponents)?.components ?? []);
  return Object.fromEntries(components.map(({id, ...rest}) => [id, rest]));
}

describe('replies', () => {
  test('whole or in pieces, each shared case gives the same valid messages and errors', async () => {
    for (const {name, text, errors} of cases) {
      const options = {format: name.startsWith('v09') ? 'express-0.9' : 'express'};
      const [whole, pieces] = [await parseReply(text, options), await parseReply(cut(text, 3), options)];
      assert.equal(whole.errors.length > 0, errors === 'some', name);
      assert.deepEqual([pieces.errors, pieces.prose], [whole.errors, whole.prose], name);
      const [expected, actual] = [drawn(whole.messages), drawn(pieces.messages)];
      for (const id in expected) assert.deepEqual(actual[id], expected[id], name);
    }
  });

  test('the official catalog documents serve as they are', async () => {
    const source = 'root = DateTimeInput($/d, min="2027-01-01", label=formatString("On ${/d}"), ?required)';
    for (const [folder, format] of Object.entries({v0_9: 'express-0.9', v1_0: 'express'})) {
      const path = `node_modules/@a2ui/web_core/src/${folder}/schemas/catalogs/basic/catalog.json`;
      const {messages, errors} = await parseReply(source, {format, catalogs: [JSON.parse(readFileSync(path, 'utf8'))]});
      assert.deepEqual([errors, drawn(messages).root.min], [[], '2027-01-01']);
    }
  });

  test('of direct JSON, only what is valid passes', async () => {
    const components = [column('root', ['a', 'b']), text('a', 'Kept', {colour: 'red'}), text('b', 5)];
    const messages = [
      create({mood: 1}),
      update(components),
      write('/a', 1),
      write('/a/b', 2),
      write('/x', 1, 'v0.9', 'none'),
    ];
    const reply = await parseReply(`Here. ${json(messages)}`, {format: 'json'});
    assert.equal(reply.prose.trim(), 'Here.');
    assert.deepEqual(reply.messages, [create(), update([components[0], text('a', 'Kept')]), write('/a', 1)]);
    assert.equal(reply.errors.length, 5);
  });

  test('a surface in an unknown catalog does not pass', async () => {
    const {messages, errors} = await parseReply(block('surface("s", "nowhere")\nroot = Text("a")'));
    assert.deepEqual([messages, errors.map(({code}) => code)], [[], ['CATALOG_NOT_FOUND']]);
  });

  test('a later reply fixes an earlier one', async () => {
    const parser = new ReplyParser();
    const first = await parser.parse(block('root = Column([a, b])\na = Text("One")\nb = Txt("Two")'));
    assert.match(repairPrompt(first.errors), /- Unknown component "Txt" \(line 4, column 5\)/);
    const second = await parser.parse(block('b = Text("Two")'));
    assert.deepEqual(second.errors, []);
    assert.equal(drawn([...first.messages, ...second.messages]).b.text, 'Two');
    assert.deepEqual(await parseReply(block('b = Text("Two")'), {history: first.messages}), second);
  });

  test('a variable may share its name with a function, and the extras need no catalog id', async () => {
    const source = `root = Column([add, List(_template($/l, remove))])
      add = Button(Text("More"), "danger", set($/n, add($/n, sum)))
      remove = Button(Text("Out"), _, remove($))
      sum = sum($/l, ["qty"])`;
    for (const format of ['express', 'express-0.9']) {
      const {messages, errors} = await parseReply(cut(source, 2), {format, catalogs: [basicCatalog, extrasCatalog]});
      assert.deepEqual([errors, messages[0].createSurface.catalogId], [[], extrasCatalog.id]);
      assert.match(JSON.stringify(messages), /call":"add".*call":"sum"/);
      assert.match(JSON.stringify(messages), /call":"remove","args":\{"target":\{"@?path":""/);
    }
  });

  test('a reply can be rolled back, here and in the renderer', async () => {
    const parser = new ReplyParser();
    const session = new Session({onError: (error) => assert.fail(error.message)});
    const turn = async (source) => session.push((await parser.parse(block(source))).messages);
    await turn('surface("a")\n$/f = {x: 1, y: [2]}\nroot = Text("A")\nsurface("b")\n$/n = 1\nroot = Text("B")');
    const before = session.snapshot();
    await turn(
      'surface("a")\n$/f/y/1 = 3\n$/z = 1\nroot = Text("A2")\ndeleteSurface("b")\nsurface("c")\nroot = Divider()',
    );
    const undo = parser.rollback();
    session.push(undo);
    assert.deepEqual(session.snapshot(), before);
    assert.deepEqual(
      undo.slice(0, 2).map(({updateDataModel}) => updateDataModel.path),
      ['/f/y', '/z'],
    );
    assert.deepEqual(parser.rollback(), []);
    await turn('surface("c")\nroot = Text("C")');
    assert.equal(session.store.known('c').component('root').text, 'C');
  });

  test('text that breaks off is ended before its error is thrown', async () => {
    async function* broken() {
      yield '<a2ui>root = Card(a)\na = Text("Half of';
      throw new Error('gone');
    }
    const messages = [];
    await assert.rejects(async () => {
      for await (const {message} of new ReplyParser().stream(broken())) if (message) messages.push(message);
    }, /gone/);
    assert.match(JSON.stringify(messages), /Half of/);
    assert.equal(drawn(messages).a.text, '');
  });
});

describe('macros', () => {
  const child = {$ref: 'common_types.json#/$defs/Child'};
  const panel = (calls = []) => ({
    name: 'Panel',
    description: 'A titled panel.',
    schema: {properties: {text: {type: 'string', pattern: '^[A-Z]'}, body: child}, required: ['text']},
    async expand(args) {
      calls.push(args.text);
      return [text('title', args.text), column('root', args.body ? ['title', args.body] : ['title'])];
    },
  });
  const macro = (name, expand) => ({name, schema: {}, expand});

  test('the model is taught a macro like a component', () => {
    assert.match(
      buildPrompt({macros: [panel()]}),
      /- Panel\(text: string, body\?: child, weight\?: number\) A titled panel/,
    );
    assert.throws(() => buildPrompt({macros: [macro('Text')]}), /name of a component/);
  });

  test('the top takes over the id, inner ids are prefixed, and passed children keep theirs', async () => {
    const calls = [];
    const source = block('root = Row([p])\np = Panel("Stock today", title, 2)\ntitle = Text("Mine")');
    const {messages, errors} = await parseReply(cut(source, 1), {macros: [panel(calls)]});
    const components = drawn(messages);
    assert.deepEqual([errors, calls], [[], ['Stock today']]);
    assert.deepEqual(components.p, {component: 'Column', children: ['p__title', 'title'], weight: 2});
    assert.deepEqual([components.p__title.text, components.title.text], ['Stock today', 'Mine']);
  });

  test('a macro can be the root, be used in JSON, and use another', async () => {
    const macros = [panel(), macro('Outer', () => [{id: 'x', component: 'Panel', text: 'Inner'}])];
    const reply = await parseReply(json([create(), update([{id: 'root', component: 'Outer'}])]), {
      format: 'json',
      version: 'v0.9',
      macros,
    });
    assert.deepEqual(reply.errors, []);
    assert.equal(drawn(reply.messages).root__title.text, 'Inner');
  });

  test('a macro that fails, loops or gets a bad argument costs only its own place', async () => {
    const macros = [
      panel(),
      macro('Down', () => Promise.reject(new Error('no database'))),
      macro('Loop', () => [{id: 'root', component: 'Loop'}]),
    ];
    const {messages, errors} = await parseReply(block('root = Row([Down(), Loop(), Panel("lower"), Text("Kept")])'), {
      macros,
    });
    assert.match(
      errors
        .map(({message}) => message)
        .sort()
        .join('\n'),
      /^.*no database\n.*nested.*\n.*"text" breaks the rule "pattern".*$/,
    );
    assert.deepEqual(
      Object.values(drawn(messages)).flatMap(({text}) => text || []),
      ['Kept'],
    );
  });

  test('a slow macro holds up nothing, and loses to a later definition of its id', async () => {
    let release;
    const macros = [macro('Slow', () => new Promise((resolve) => (release = () => resolve([text('root', 'Late')]))))];
    const messages = [];
    const chunks = ['<a2ui>root = Row([a, b])\na = Slow()\nb = Slow()\n', 'b = Text("Instead")</a2ui>'];
    for await (const {message} of new ReplyParser({macros}).stream(chunks)) {
      messages.push(message);
      if (JSON.stringify(message).includes('Instead')) release();
    }
    const {a, b} = drawn(messages);
    assert.deepEqual([a.text, b.text], ['Late', 'Instead']);
  });

  const schemas = {
    zod: z.object({number: z.int().describe('On the receipt.'), tone: z.enum(['calm', 'loud']).default('calm')}),
    Valibot: toStandardJsonSchema(
      v.object({number: v.pipe(v.number(), v.integer()), tone: v.optional(v.picklist(['calm', 'loud']), 'calm')}),
    ),
    ArkType: type({number: 'number.integer', tone: "'calm' | 'loud' = 'calm'"}),
  };
  for (const [library, schema] of Object.entries(schemas)) {
    test(`a macro takes a schema of ${library}`, async () => {
      const expand = ({number, tone}) => [text('root', `${number} ${tone}`)];
      const macros = [defineMacro({name: 'Order', schema, expand})];
      assert.match(buildPrompt({macros}), /- Order\(number: integer, tone\?: "calm"\|"loud", weight/);
      const {messages, errors} = await parseReply(block('root = Row([a, b])\na = Order(7)\nb = Order("x")'), {macros});
      assert.equal(drawn(messages).a.text, '7 calm');
      assert.deepEqual(
        errors.map(({code, line, column}) => [code, line, column]),
        [['MACRO_FAILED', 4, 11]],
      );
    });
  }

  test("a library's transforms, refinements, recursion and children hold", async () => {
    const node = z.object({
      name: z.string(),
      get nodes() {
        return z.array(node).optional();
      },
    });
    const day = z
      .string()
      .refine((value) => value > '2000', 'Too early')
      .transform((value) => new Date(value));
    const expand = ({day, tree, child}) => [
      column('root', ['t', child]),
      text('t', `${day.getUTCFullYear()} ${tree.nodes[0].name}`),
    ];
    const macros = [{name: 'Plan', schema: z.object({day, tree: node, child: z.string()}), expand}];
    const reply = (day) => parseReply(`root = Plan("${day}", {name: "a", nodes: [{name: "b"}]}, Text("c"))`, {macros});
    const {root, root__t, root_child} = drawn((await reply('2027-03-04')).messages);
    assert.deepEqual([root.children, root__t.text, root_child.text], [['root__t', 'root_child'], '2027 b', 'c']);
    assert.match((await reply('1999-03-04')).errors[0].message, /"day" is not valid: Too early/);
  });

  test('a schema that is none throws', () => {
    for (const schema of [
      undefined,
      'string',
      {number: z.int()},
      {number: 'integer'},
      v.object({}),
      {properties: {a: z.int()}},
    ]) {
      const bad = {name: 'Bad', schema, expand: () => []};
      for (const use of [
        () => defineMacro(bad),
        () => buildPrompt({macros: [bad]}),
        () => new ReplyParser({macros: [bad]}),
      ]) {
        assert.throws(use, /The schema of the macro "Bad" is/);
      }
    }
  });

  test('leaving a reply aborts its macros', async () => {
    let aborted;
    const macros = [macro('Slow', (_, {signal}) => new Promise(() => (aborted = signal)))];
    const parts = new ReplyParser({macros}).stream(block('root = Card(Slow())'));
    await parts.next();
    await parts.return();
    assert.equal(aborted.aborted, true);
  });
});

test('a reply may come as bytes or have chunks with no text, but not as objects', async () => {
  const bytes = Buffer.from('<a2ui>\nroot = Text("é")</a2ui>');
  const cut = bytes.indexOf('é') + 1;
  const {messages, errors, prose} = await parseReply([bytes.subarray(0, cut), undefined, bytes.subarray(cut), null]);
  assert.match(JSON.stringify(messages.at(-1)), /"text":"é"/);
  assert.deepEqual([errors, prose], [[], '']);
  await assert.rejects(parseReply([{content: 'Hi'}]), /strings or bytes/);
});
