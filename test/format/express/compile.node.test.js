import assert from 'node:assert/strict';
import {describe, test} from 'node:test';
import {basic, compile, cut} from './support.js';

const block = (source) => `<a2ui>\n${source}\n</a2ui>`;
const old = {edition: '0.9'};

/** Compiles a block that must have no errors. */
function clean(source, options) {
  const result = compile(block(source), options);
  assert.deepEqual(result.errors, []);
  return result;
}

const rootOf = (source, options) => clean(source, options).components.root;
const valueOf = (source) => clean(`$/v = ${source}`).messages[0].updateDataModel.value;

const ref = (name) => ({$ref: `common_types.json#/$defs/${name}`});
const tools = {
  catalogId: 'tools',
  components: {
    Gauge: {properties: {tone: {enum: ['calm', 'loud']}, level: {type: 'number'}}},
    Links: {
      properties: {items: {type: 'array', items: {properties: {label: ref('DynamicString'), go: ref('Action')}}}},
    },
  },
  functions: {
    notify: {allowedCallers: 'agentOnly', properties: {args: {properties: {message: {type: 'string'}}}}},
  },
};

describe('literals', () => {
  const table = [
    ['[+3, .5, 1., -2E-2, true, false, null,]', [3, 0.5, 1, -0.02, true, false, null]],
    [String.raw`"a\n\t\"\\ \d \u00e9 \ud83d\uDE00 \users"`, 'a\n\t"\\ \\d é 😀 \\users'],
    [String.raw`[R"\d\u00e9", R"""\n"""]`, ['\\d\\u00e9', '\\n']],
    [String.raw`r"C:\new\"`, 'C:\\new\\'],
    ['"\nkept\r\ninside\n"', 'kept\ninside'],
    ['"""\nsay "hi"\nx = 1 # </a2ui>\n"""', '\nsay "hi"\nx = 1 # </a2ui>\n'],
    [String.raw`r"""a\n"b" """`, 'a\\n"b" '],
    ['{path: "p", "odd key": "", true: {}, "@call": []}', {path: 'p', 'odd key': '', true: {}, '@call': []}],
  ];
  for (const [source, value] of table) test(source, () => assert.deepEqual(valueOf(source), value));

  test('names that objects have built in are ordinary keys and variables', () => {
    assert.deepEqual(Object.keys(valueOf('{__proto__: {a: 1}}')), ['__proto__']);
    assert.equal(rootOf('root = Text(constructor); constructor = "fine"').text, 'fine');
  });
});

describe('components', () => {
  test('1.0 gets one createSurface, and v0.9 three messages', () => {
    const source = 'surface("s", sendDataModel=true)\n$/a/0/b = 1\n$/a/1 = 2\nroot = Text($/a/0/b)';
    const dataModel = {a: [{b: 1}, 2]};
    const root = (key) => [{id: 'root', component: 'Text', text: {[key]: '/a/0/b'}}];
    const head = (edition) => ({surfaceId: 's', catalogId: basic[edition].catalogId, sendDataModel: true});
    assert.deepEqual(clean(source).messages, [
      {version: '1.0', createSurface: {...head('1.0'), components: root('@path'), dataModel}},
    ]);
    assert.deepEqual(clean(source, old).messages, [
      {version: 'v0.9', createSurface: head('0.9')},
      {version: 'v0.9', updateComponents: {surfaceId: 's', components: root('path')}},
      {version: 'v0.9', updateDataModel: {surfaceId: 's', path: '/', value: dataModel}},
    ]);
  });

  test('inline components are named after their place, and follow their parent', () => {
    const {components} = clean('root = Column([Card(Text("a")), List(_template($/l, Text($)))])');
    assert.deepEqual(Object.keys(components), [
      'root',
      'root_children_0',
      'root_children_0_child',
      'root_children_1',
      '_inline_1',
    ]);
    assert.deepEqual(components.root_children_1.children, {path: '/l', componentId: '_inline_1'});
    assert.deepEqual(components._inline_1.text, {'@path': ''});
  });

  test('a last number passes over optional enums', () => {
    assert.equal(rootOf('root = Text("a", 2)').weight, 2);
    assert.equal(rootOf('root = Gauge(7)', {catalogs: [tools]}).level, 7);
  });

  test('strings become options', () => {
    assert.deepEqual(rootOf('root = ChoicePicker(_, null, ["a"], $/v)').options, [{label: 'a', value: 'a'}]);
  });

  test('variables are pasted in any order, and root may be another name', () => {
    const {components} = clean(
      'root = main\nmain = Row(all)\nall = [b]\nb = Button(Text(t), _, go)\ngo = Event(t)\nt = "x"',
    );
    assert.deepEqual(components.root.children, ['b']);
    assert.deepEqual(components.b.action, {event: {name: 'x'}});
  });

  test('the arguments of a call may start on the next line', () => {
    const text = block(
      'root = Column\n([a, b])\na = Text\r\n  ("x")\nb = TextField("y", $/y, rule)\nrule = ?required\n("z")',
    );
    for (const input of [text, cut(text, 1)]) {
      const {errors, components} = compile(input);
      assert.deepEqual([errors, components.a.text, components.b['@checks'][0].message], [[], 'x', 'z']);
    }
  });

  test('a cosmetic keyword is reported and left out', () => {
    const {errors, components} = compile(block('root = TextField("a", $/a, placeholder="b")'), old);
    assert.deepEqual(Object.keys(components.root), ['component', 'label', 'value']);
    assert.deepEqual(
      errors.map(({harmless, line, column}) => [harmless, line, column]),
      [[true, 2, 40]],
    );
  });

  test('a parent follows an id that its child declares later', () => {
    const {components} = compile(['<a2ui>root = Card(a)\n', 'a = Text("x", id="a-1")</a2ui>'], old);
    assert.equal(components.root.child, 'a-1');
  });

  test('a name or path that a line break cut is joined', () => {
    const {components} = clean('my_\nlabel = Text($/user/\nname)\nother = $/x/\nroot = Card(my_\nlabel)');
    assert.equal(components.root.child, 'my_label');
    assert.deepEqual(components.my_label.text, {'@path': '/user/name'});
  });

  for (const edition of ['1.0', '0.9']) {
    for (const rest of ['"obscured"', '_, "obscured"', 'kind', '?required, "obscured"', '"obscured", "x"']) {
      test(`TextField("PIN", $/p, ${rest}) is obscured in ${edition}`, () => {
        assert.equal(rootOf(`root = TextField("PIN", $/p, ${rest})\nkind = "obscured"`, {edition}).variant, 'obscured');
      });
    }
  }

  test('a placeholder may be the name of a variant when that is plain', () => {
    assert.equal(rootOf('root = TextField("a", $/p, placeholder="number")').variant, undefined);
    assert.equal(rootOf('root = TextField("a", $/p, "number", "shortText")').placeholder, 'number');
  });
});

describe('calls and checks', () => {
  const checksOf = (checks) => rootOf(`root = TextField("a", $/v, ${checks})\nlater = [?email]`, old).checks;
  const rule = (call, args, message) => ({condition: {call, args: {value: {path: '/v'}, ...args}}, message});

  test('a check tests the value of its component', () => {
    assert.deepEqual(checksOf('?required, [?length(8, "Short"), ?length(_, 9)], checks=?regex("^a", "No")'), [
      rule('required', {}, 'Required check failed'),
      rule('length', {min: 8}, 'Short'),
      rule('length', {max: 9}, 'Length check failed'),
      rule('regex', {pattern: '^a'}, 'No'),
    ]);
    assert.deepEqual(checksOf('later'), [rule('email', {}, 'Email check failed')]);
  });

  test('a check may name another path, hold other checks, or be written out', () => {
    assert.deepEqual(checksOf('?required($/w, "m")'), [rule('required', {value: {path: '/w'}}, 'm')]);
    assert.deepEqual(checksOf('?or([?email, $/ok], "m")')[0].condition.args.values, [
      rule('email').condition,
      {path: '/ok'},
    ]);
    assert.deepEqual(checksOf('checks=[{condition: $/ok, message: "m"}]'), [{condition: {path: '/ok'}, message: 'm'}]);
  });

  test('a call is wrapped in an action slot at any depth, and not in a context', () => {
    const source =
      'root = Links([{go: openUrl("/a")}, {go: Event("e", {n: @index(1), o: {"@k": 1}}, userMessage=$/m)}])';
    assert.deepEqual(rootOf(source, {catalogs: [basic['1.0'], tools]}), {
      component: 'Links',
      '@catalogId': 'tools',
      items: [
        {go: {functionCall: {'@call': 'openUrl', args: {url: '/a'}}}},
        {
          go: {
            event: {
              name: 'e',
              context: {n: {'@call': '@index', args: {offset: 1}}, o: {'@@k': 1}},
              userMessage: {'@path': '/m'},
            },
          },
        },
      ],
    });
  });

  test('a call as a statement asks the renderer', () => {
    const callFunction = {catalogId: 'tools', '@call': 'notify', args: {message: 'hi'}};
    assert.deepEqual(clean('notify("hi")', {catalogs: [tools]}).messages, [
      {version: '1.0', callRendererFunction: {functionCallId: 'call_1', callFunction}},
    ]);
  });
});

describe('surfaces and catalogs', () => {
  const operations = ({messages}) => messages.map((m) => `${Object.keys(m)[1]} ${Object.values(m)[1].surfaceId}`);

  test('a block may create, update and delete several', () => {
    const source = 'surface("a") root = Text("1") surface("b") $/x = 1 t = Text("2") deleteSurface("a")';
    assert.deepEqual(operations(clean(source)), [
      'createSurface a',
      'deleteSurface a',
      'updateComponents b',
      'updateDataModel b',
    ]);
  });

  test('a surface is created once, unless it was deleted', () => {
    const text = ['root = Text("1")', 'root = Text("2")', 'deleteSurface("default_surface") root = Text("3")'].map(
      block,
    );
    assert.deepEqual(
      operations(compile(text.join(''))).map((operation) => operation.split(' ')[0]),
      ['createSurface', 'updateComponents', 'deleteSurface', 'createSurface'],
    );
  });

  test('writes keep their order while one waits for a variable', () => {
    const paths = clean('$/a = later\n$/a/b = 1\nlater = {}').messages.map((m) => m.updateDataModel.path);
    assert.deepEqual(paths, ['/a', '/a/b']);
  });

  test('an id that is not on offer is passed through', () => {
    assert.equal(clean('surface("s", "mine") root = Text("a")').messages[0].createSurface.catalogId, 'mine');
  });

  test('v0.9 takes the catalog that extends the default one', () => {
    const shop = {...basic['0.9'], catalogId: 'shop', components: {...basic['0.9'].components, ...tools.components}};
    const {messages} = clean('root = Column([Gauge(1)])', {...old, catalogs: [basic['0.9'], tools, shop]});
    assert.equal(messages[0].createSurface.catalogId, 'shop');
  });

  test('a name that two further catalogs define differently needs catalogId', () => {
    const catalogs = [basic['1.0'], tools, {catalogId: 'other', components: {Gauge: {}}}];
    assert.match(compile(block('root = Gauge()'), {catalogs}).errors[0].message, /choose one with catalogId/);
    assert.equal(rootOf('root = Gauge(catalogId="other")', {catalogs})['@catalogId'], 'other');
  });
});

describe('a bad statement is dropped alone, with one error', () => {
  const table = [
    ['bad = Chart(1)', /Unknown component "Chart" \(line 3, column 7\)/],
    ['bad = Text(shout("a"))', /Unknown function "shout" \(line 3, column 12\)/],
    ['bad = Text("a", "loud")', /variant must be one of caption, body, not "loud"/],
    ['bad = Text("a", tip="b")', /has no "tip"/],
    ['bad = Text("a", text="b")', /given "text" twice/],
    ['bad = Text("a", "body", 1, 2)', /too many arguments/],
    ['bad = Text(5)', /text must be a string/],
    ['bad = Divider("nothing")', /axis must be one of/],
    ['bad = Tabs([{title: "a"}])', /tabs\/0 needs "child"/],
    ['bad = Button(Text("a"))', /needs "action"/],
    ['bad = Slider("a", $/min, 5, $/v)', /Only a literal/],
    ['bad = Text("a", ?required($/a))', /takes no checks/],
    ['bad = TextField("a", $/a, ?length("m"))', /needs "min"/],
    ['bad = TextField("a", $/a, "obscured", "shortText")', /"variant" twice/],
    ['bad = TextField("a", $/a, "Obscured")', /variant must be one of/],
    ['bad = Text(nowhere)', /"nowhere" is not defined/],
    ['bad = Text(x); x = [y]; y = x', /by way of itself/],
    ['bad = Text("a", id="a-b")', /letters, digits/],
    ['bad = Card(Text("a", id="root"))', /Two components have the id "root"/],
    ['bad = Row([_])', /Expected a component/],
    ['bad = List(_template($/a))', /takes a path and a component/],
    ['bad = Text("a"', /may be missing \(line 3, column 12\)/],
    ['bad = Row([one, two,', /Expected/],
    ['bad = Text("a)', /closing quote \(line 3, column 12\)/],
    ['bad = Text("5" nails")', /found "nails" \(line 3, column 16\)/],
    ["bad = Text('a')", /double quotes/],
    ['bad = Text("a" + b)', /no operators/],
    ['bad = Text(1e999)', /too large/],
    ['bad = Text(,)', /Expected a value/],
    ['bad = Row([after\nroot])', /Expected ","/],
    ['bad = Button(\n  child=^,\n  action=Event("a")\n)', /Unexpected "\^" \(line 4, column 9\)/],
    ['bad =', /Expected/],
    ['go = Event(^); bad = Button(Text("a"), _, go)', /Unexpected "\^"/],
    ['bad = Text(^); $/ = 5 5', /Unexpected "\^"/, 2],
    ['bad = Row([]); Here is the form:', /Expected "=" after "Here"/],
    ['bad = Row([]); $/ = 5', /must be a map/],
    ['bad = Row([]); openUrl("/a")', /may not call openUrl/],
    ['bad = Row([]); Text("a")', /cannot stand alone/],
    ['bad = Button("Save", _, Event("a"))', /is an id, not text/],
  ];
  for (const [source, cause, count = 1] of table) {
    test(source, () => {
      const text = `${block(`root = Column([bad, after])\n${source}\nafter = Text("kept")`)} Bye`;
      for (const input of [text, cut(text, 1)]) {
        const {errors, components, prose} = compile(input);
        assert.equal(errors.length, count, JSON.stringify(errors));
        assert.match(errors[0].message, cause);
        assert.deepEqual([components.root.children, components.after.text, prose], [['bad', 'after'], 'kept', 'Bye']);
      }
    });
  }

  test('features of 1.0 are refused in v0.9', () => {
    for (const source of [
      'Text(@index())',
      'Text("a", extensions={})',
      'Button(root, _, Event("a", userMessage="b"))',
    ]) {
      assert.match(compile(block(`a = ${source}`), old).errors[0].message, /needs A2UI 1\.0/);
    }
  });

  test('an empty block and an unclosed one are reported', () => {
    assert.match(compile('<a2ui> </a2ui>').errors[0].message, /empty/);
    assert.match(compile('<a2ui>root = Text("a")').errors[0].message, /no <\/a2ui>/);
  });
});

describe('prose', () => {
  const ui = 'root = Text("ui")';
  const table = [
    [`Before.\n<A2UI v="1">${ui}</a2ui>\nAfter.\n`, 'Before.\n\nAfter.'],
    [`See:\n\`\`\`xml\n<a2ui>\n${ui}\n</a2ui>\n\`\`\`\nDone`, 'See:\n\nDone'],
    [`\`<a2ui>\`\n\`\`\`python\n${ui}\n\`\`\`\n\`</a2ui>\``, ''],
    [`\`\`\`\nls\n\`\`\`\n<a2ui>${ui} # note </a2ui>a < b, \`c\``, '```\nls\n```\na < b, `c`'],
    [`I write <a2ui> tags like so: <a2ui>/* </a2ui> */${ui}</a2ui>`, 'I write <a2ui> tags like so:'],
    [`\ufeff\n${ui}`, ''],
    [`Here:\n\`\`\`\n${ui}\n\`\`\`\nThere.`, 'Here:\n\nThere.'],
    [`Here:\n\`\`\`python\n# A card\nword = "ui"\nroot = Text(word)\n\`\`\``, 'Here:'],
    [`# Note\rsurface("s")\r${ui}\r`, ''],
    [`# A heading\nsurface("s")\n${ui}\n`, ''],
    [`\`\`\`\n$/a = 1\n${ui}\n\`\`\`\nThere.`, 'There.'],
  ];
  for (const [text, said] of table) {
    test(JSON.stringify(text), () => {
      for (const input of [text, cut(text, 1)]) {
        const {errors, components, prose} = compile(input);
        assert.deepEqual([errors, components.root?.text, prose], [[], 'ui', said]);
      }
    });
  }

  test('text that is not a program stays prose', () => {
    for (const text of [
      'Hello',
      'The root = of it',
      '# Title\nSome text',
      '$5 a day',
      '<a2u',
      '```js\nlet a\n```',
      'x = 5 solves it.',
      '```python\nroot = Tk()\n```',
      'So:\n```\napp = Flask(__name__)\n```\nRun it.',
    ]) {
      assert.deepEqual(compile(cut(text, 2)), {messages: [], errors: [], prose: text, components: {}});
    }
  });
});

describe('limits', () => {
  const lines = (count, line) => Array.from({length: count}, (_, i) => line(i)).join('\n');

  test('variables that double each other are refused, however many statements use them', () => {
    const doubling = `v40 = "x"\n${lines(40, (i) => `v${i} = [v${i + 1}, v${i + 1}]`)}`;
    const source = `${doubling}\n${lines(200, (i) => `$/a${i} = v0`)}\nword = "kept"\nroot = Text(word)`;
    const {errors, components} = compile(block(source));
    assert.match(errors[0].message, /"messageBytes" limit/);
    assert.equal(components.root.text, 'kept');
  });

  test('deep brackets, deep variables and long statements are refused by name', () => {
    const first = (source, limits) => {
      const {errors, components} = compile(block(`${source}\nroot = Text("kept")`), {limits});
      assert.equal(components.root.text, 'kept');
      return errors[0].message;
    };
    assert.match(first(`$/a = ${'['.repeat(100_000)}`), /"depth" limit/);
    assert.match(first(`${lines(500, (i) => `v${i} = [v${i + 1}]`)}\n$/a = v0`), /"depth" limit/);
    assert.match(first(`$/a = "${'x'.repeat(5000)}"`, {messageBytes: 1000}), /"messageBytes" limit/);
  });

  test('a program larger than one message is sent in several', () => {
    const source = `root = Text("a")\n${lines(100, (i) => `t${i} = Text("${i}") $/k${i} = "value"`)}`;
    const {messages, components} = clean(source, {limits: {messageBytes: 1000}});
    assert.equal(Object.keys(components).length, 101);
    assert.ok(messages.every((message) => JSON.stringify(message).length < 1000));
  });

  test('a parent is not sent again for each of thousands of children with ids', () => {
    const names = lines(3000, (i) => `c${i},`);
    const text = block(`root = Column([${names}])\n${lines(3000, (i) => `c${i} = Text("a", id="d${i}")`)}`);
    const {messages, components} = compile(cut(text, 30));
    assert.equal(components.root.children.at(-1), 'd2999');
    assert.ok(JSON.stringify(messages).length < 30 * text.length);
  });

  test('a flood of errors is cut short', () => {
    assert.equal(compile(block(lines(5000, () => 'a = ^'))).errors.length, 101);
  });
});
