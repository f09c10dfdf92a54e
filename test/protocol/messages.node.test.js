import assert from 'node:assert/strict';
import {test} from 'node:test';
import {BASIC, button, column, create, field, surface, text, update, write} from '../support/messages.js';
import {start} from '../support/session.js';

const drawn = (session) =>
  session
    .snapshot()
    .flatMap((m) => (m.updateComponents ?? m.surfaceUpdate)?.components ?? [])
    .map(({id}) => id);
const begin = {beginRendering: {surfaceId: 'main', root: 'root'}};
const old = (component) => ({surfaceUpdate: {surfaceId: 'main', components: [{id: 'root', component}]}});

test('a version with one possible meaning is accepted, and the surface keeps its proper spelling', () => {
  for (const [given, kept] of [
    ['0.9', 'v0.9'],
    [0.9, 'v0.9'],
    ['v0.9.1', 'v0.9.1'],
    ['v1.0', 'v1.0'],
    ['1.0', '1.0'],
    [undefined, 'v0.9'],
  ]) {
    const {session, errors} = start({
      messages: [{...create(), version: given}, {updateDataModel: {surfaceId: 'main', value: {a: 1}}}],
    });
    assert.deepEqual([errors, session.snapshot()[0].version, session.getData('main')], [[], kept, {a: 1}]);
  }
});

test('what is not a message is reported with its cause', () => {
  const cases = [
    [null, /no object/],
    [{hello: 1}, /found "hello"/],
    [{...create(), ...write('/a', 1)}, /exactly one/],
    [{...create(), version: '2.0'}, /version "2.0"/],
    [{version: 'v0.9', deleteSurface: 'main'}, /must be an object/],
    [{updateComponents: {surfaceId: 'other', components: [{}]}}, /needs a "version"/],
  ];
  for (const [message, cause] of cases) assert.match(start([message]).errors[0].message, cause);
});

test('every official catalog id is known', () => {
  const ids = [
    'a2ui.org:standard_catalog_0_8_0',
    'https://raw.githubusercontent.com/google/A2UI/refs/heads/main/specification/0.8/json/standard_catalog_definition.json',
    ...[
      'v0_8/json/standard_catalog_definition',
      'v0_9/basic_catalog',
      'v0_9/standard_catalog',
      'v0_9_1/catalogs/basic/catalog',
      'v0_10/basic_catalog',
      'v0_8/catalogs/minimal/minimal_catalog',
      'v1_0/catalogs/minimal/catalog',
    ].map((path) => `https://a2ui.org/specification/${path}.json`),
    ...['v0_9/catalogs/basic/catalog', '0.9/standard_catalog_definition'].map(
      (path) => `https://a2ui.dev/specification/${path}.json`,
    ),
  ];
  for (const catalogId of ids)
    assert.deepEqual(start([create({catalogId}), update([text('root', 'Hi')])]).errors, [], catalogId);
  assert.deepEqual(start(create({catalogId: 'house'})).codes(), ['CATALOG_NOT_FOUND']);
  assert.deepEqual(start(create({catalogId: 'house'}), {catalogIds: ['house']}).codes(), []);
});

test('a bad component is refused alone, with a pointer into its message', () => {
  const cases = [
    [{id: 'x', component: 'Txet'}, '/component', /"Txet"/],
    [text('x', 'Hi', {variant: 'huge'}), '/variant', /one of h1, h2/],
    [{id: 'x', component: 'Text'}, '/text', /required/],
    [text('x', {call: 'shout'}), '/text/call', /"shout"/],
    [
      text('x', {call: 'formatNumber', args: {value: {call: 'not', args: {value: 3}}}}),
      '/text/args/value/args/value',
      /boolean/,
    ],
    [{id: 'x', component: 'Tabs', tabs: [{title: 'A', child: 'a'}, {title: 'B'}]}, '/tabs/1/child', /required/],
    [field('x', 'PIN', '/pin', {varient: 'obscured'}), '/varient', /not a known property/],
    [button('x', 'Go', {}, {colour: 'red'})[0], '/colour', /not a known property/],
    [7, '', /must be an object/],
  ];
  for (const [component, path, cause] of cases) {
    const {session, errors} = start([create(), update([text('a', 'A'), component, text('b', 'B')])]);
    assert.deepEqual(drawn(session), ['a', 'b']);
    assert.deepEqual(
      errors.map(({code, path, surfaceId}) => [code, path, surfaceId]),
      [['VALIDATION_FAILED', `/components/1${path}`, 'main']],
    );
    assert.match(errors[0].message, cause);
  }
});

test('a component that takes no input is kept without its unknown property', () => {
  const {session, errors} = start([create(), update([text('a', 'A', {innerHTML: '<b>'})])]);
  assert.deepEqual([drawn(session), errors[0].path], [['a'], '/components/0/innerHTML']);
});

test('a misspelt required property is named as unknown as well as missing', () => {
  const {errors} = start([create(), update([{id: 'a', component: 'Text', txet: 'A'}])]);
  assert.deepEqual(
    errors.map(({path}) => path),
    ['/components/0/txet', '/components/0/text'],
  );
});

test('an earlier valid definition outlives a bad one', () => {
  const {session} = start([create(), update([text('a', 'First')]), update([text('a', 5)])]);
  assert.equal(session.snapshot().at(-1).updateComponents.components[0].text, 'First');
});

test('errors in v0.8 point at the names that v0.8 used', () => {
  const label = {literalString: 'A'};
  const cases = [
    [{Text: {text: label, usageHint: 'huge'}}, 'Text/usageHint'],
    [{Text: {text: label, variant: 'h1'}}, 'Text/variant'],
    [{Slider: {value: {path: '/a'}, maxValue: 'ten'}}, 'Slider/maxValue'],
    [{Modal: {entryPointChild: 'a'}}, 'Modal/contentChild'],
    [{Row: {children: {template: {componentId: 'a', dataBinding: 1}}}}, 'Row/children/template/dataBinding'],
    [{Row: {children: {explicitList: ['a', 2]}}}, 'Row/children/explicitList/1'],
    [{Button: {child: 'a', action: {name: 'go', extra: 1}}}, 'Button/action/extra'],
    [{MultipleChoice: {selections: {path: '/a'}, options: [{label}]}}, 'MultipleChoice/options/0/value'],
  ];
  for (const [component, path] of cases)
    assert.equal(start([old(component), begin]).errors[0].path, `/components/0/component/${path}`);
});

test('the v0.8 extras in circulation are valid', () => {
  const label = {literalString: 'A'};
  const extras = [
    {DateTimeInput: {value: {path: '/a'}, label}},
    {TextField: {label, value: {path: '/a'}, placeholder: 'B'}},
    {Card: {child: 'a', elevation: 2}},
    {Button: {child: 'a', action: {name: 'go'}}},
    {Text: label},
  ];
  assert.deepEqual(start([begin, ...extras.map(old)]).errors, []);
});

test('an update before its createSurface is reported and kept, but not one after a delete', () => {
  const early = start([write('/a', 1), update([text('root', 'Hi')]), create()]);
  assert.deepEqual([early.codes(), early.data(), drawn(early.session)], [['INTEGRITY_ERROR'], {a: 1}, ['root']]);
  const late = start([create(), {version: 'v0.9', deleteSurface: {surfaceId: 'main'}}, write('/a', 1), create()]);
  assert.deepEqual([late.codes(), late.data()], [['INTEGRITY_ERROR'], {}]);
});

test('a message in another edition than its surface is refused', () => {
  const {codes, data} = start([create(), write('/a', 1, '1.0')]);
  assert.deepEqual([codes(), data()], [['INTEGRITY_ERROR'], {}]);
});

test('a misspelt key in a data update changes nothing', () => {
  const {errors, data} = start([
    ...surface([text('root', '')], {a: 1}),
    {version: 'v0.9', updateDataModel: {surfaceId: 'main', data: {b: 2}}},
  ]);
  assert.deepEqual([errors[0].path, data()], ['/data', {a: 1}]);
});

test('1.0 takes the common keys with or without the @, but not both', () => {
  const withKeys = (keys) =>
    start(create({catalogId: BASIC['1.0'], components: [text('root', 'Hi', keys)]}, '1.0')).codes();
  assert.deepEqual([withKeys({accessibility: {label: 'A'}}), withKeys({'@accessibility': {label: 'A'}})], [[], []]);
  assert.deepEqual(withKeys({accessibility: {}, '@accessibility': {}}), ['VALIDATION_FAILED']);
});

test('the end of a turn reports missing children, cycles and a missing root, once', () => {
  const ended = (components) => {
    const {session, codes} = start([create(), update(components)]);
    assert.deepEqual(codes(), []);
    session.end();
    session.push(update([text('other', 'Hi'), text('another', 'Hi')]));
    session.end();
    return codes();
  };
  assert.deepEqual(ended([column('root', ['late'])]), ['INTEGRITY_ERROR']);
  assert.deepEqual(ended([column('root', ['a']), column('a', ['root'])]), ['CYCLIC_REFERENCE']);
  assert.deepEqual(ended([text('only', 'Hi')]), ['INTEGRITY_ERROR']);
});

test('an invalid theme value is reported and the surface is kept', () => {
  const {errors, data} = start(create({theme: {primaryColor: 'red; background: url(x)'}}));
  assert.deepEqual([errors.map(({path}) => path), data()], [['/theme/primaryColor'], {}]);
});
