// Catalog documents in the layouts in which people publish them.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {defineCatalog} from '../../../src/catalog.ts';
import {basicCatalog, Session} from '../../../src/core.ts';
import {text} from '../../support/messages.js';
import {start} from '../../support/session.js';
import {brief, common, list, object, surfaceOf} from './support.js';

const STRING = {type: 'string'};
const V08 = 'https://a2ui.org/specification/v0_8/standard_catalog_definition.json';
const closed = (properties, more) => object(properties, {additionalProperties: false, ...more});

/** The errors of a surface with this root, and the root's properties as they were read. */
function read(catalogId, root, version) {
  const {session, errors} = start(surfaceOf(catalogId, [{id: 'root', ...root}], {}, version));
  return {errors: brief(errors), ...session.store.surfaces.get('main').definitions.get('root')};
}

function readV08(catalogId, component) {
  const {session, errors} = start([
    {beginRendering: {surfaceId: 'main', root: 'root', catalogId}},
    {surfaceUpdate: {surfaceId: 'main', components: [{id: 'root', component}]}},
  ]);
  return {errors: brief(errors), ...session.store.surfaces.get('main').definitions.get('root')};
}

test('a property named like a built-in member is validated as any other', async () => {
  await defineCatalog({schema: {catalogId: 'styled', components: {Tag: object({style: {enum: ['flat', 'round']}})}}});
  assert.deepEqual(read('styled', {component: 'Tag', style: 'flat'}).errors, []);
  assert.deepEqual(read('styled', {component: 'Tag', style: 'x'}).errors, ['VALIDATION_FAILED /components/0/style']);
});

test('recursive data is validated at every level, within the depth limit', async () => {
  const $defs = {Node: closed({name: STRING, photo: {...STRING, format: 'uri'}, staff: list({$ref: '#/$defs/Node'})})};
  await defineCatalog({schema: {catalogId: 'org', components: {Org: object({top: {$ref: '#/$defs/Node'}})}, $defs}});
  const chain = (depth, last) => (depth ? {name: 'A', staff: [chain(depth - 1, last)]} : last);
  const org = (depth, last) => read('org', {component: 'Org', top: chain(depth, last)});
  assert.deepEqual(org(20, {name: 'B'}).errors, []);
  assert.deepEqual(org(3, {name: 4}).errors, [`VALIDATION_FAILED /components/0/top${'/staff/0'.repeat(3)}/name`]);
  assert.deepEqual(org(100, {}).errors, ['RECURSION_LIMIT_EXCEEDED /components/0']);
  assert.deepEqual(org(1, {}).properties.top.members.staff.items[0].urls, {photo: 'media'});
  assert.ok(JSON.stringify(new Session().capabilities()).includes('"staff"'));
});

test('bindings, actions and children are found at every level of a recursive schema', async () => {
  const item = {label: common('DynamicString'), child: common('Child'), action: common('Action')};
  const $defs = {Item: closed({...item, items: {$ref: '#/$defs/Items'}}), Items: list({$ref: '#/$defs/Item'})};
  await defineCatalog({
    schema: {catalogId: 'menu', components: {Menu: object({items: {$ref: '#/$defs/Items'}})}, $defs},
  });
  const leaf = {label: {path: '/name'}, child: 'icon', action: {event: {name: 'open'}}};
  const menu = read('menu', {component: 'Menu', items: [{items: [{items: [leaf]}]}]});
  const {members} = menu.properties.items.items[0].members.items.items[0].members.items.items[0];
  assert.deepEqual([menu.errors, members.label.kind, members.action.kind], [[], 'binding', 'action']);
  assert.deepEqual(menu.children[0].ids, ['icon']);
});

test('a recursive union is judged in one pass', async () => {
  const branch = (op) => object({terms: list({$ref: '#/$defs/Term'}), op: {const: op}}, {required: ['op']});
  const $defs = {Term: {oneOf: [branch('all'), branch('any'), {type: 'number'}]}};
  await defineCatalog({schema: {catalogId: 'rule', components: {Rule: object({term: {$ref: '#/$defs/Term'}})}, $defs}});
  const nest = (depth, last) => (depth ? {op: 'any', terms: [nest(depth - 1, last)]} : last);
  assert.deepEqual(read('rule', {component: 'Rule', term: nest(50, 1)}).errors, []);
  assert.equal(read('rule', {component: 'Rule', term: nest(50, 'x')}).errors.length, 1);
});

test('common types are known under a prefix, written out, or named in a description', async () => {
  const binding = closed({path: STRING}, {required: ['path']});
  const properties = {
    prefixed: {$ref: '#/$defs/common_types_DynamicString'},
    bundled: {$ref: '#/$defs/common_types_$defs_DynamicString'},
    written: {oneOf: [STRING, binding]},
    described: {...STRING, description: 'REF:common_types.json#/$defs/DynamicString|A name.'},
    typed: {...STRING, ...common('DynamicString')},
  };
  const others = {
    press: closed({event: object({name: STRING})}),
    rows: {anyOf: [list(STRING), closed({componentId: STRING, path: STRING})]},
  };
  await defineCatalog({schema: {catalogId: 'copies', components: {Tag: object({...properties, ...others})}}});
  const bound = Object.fromEntries(Object.keys(properties).map((name) => [name, {path: '/a'}]));
  const tag = read('copies', {component: 'Tag', ...bound, press: {event: {name: 'go'}}, rows: ['a']});
  assert.deepEqual(tag.errors, []);
  assert.deepEqual(
    Object.values(tag.properties).map(({kind}) => kind),
    [...Object.keys(properties).map(() => 'binding'), 'action', 'children'],
  );
});

test('components that refer to the basic catalog come with their elements', async () => {
  const Chip = object({label: common('DynamicString')});
  const layouts = [
    {$ref: 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json#/components', Chip},
    {allOf: [{$ref: 'basic_catalog.json#/components'}, {Chip}]},
    {allOf: [{$ref: 'basic_catalog.json#/components/Text'}, {Chip}]},
    {Text: {$ref: '../basic/catalog.json#/components/Text'}, Chip},
    {Text: {$ref: 'catalog.json#/components/Text'}, Chip},
    {Text: {type: 'object', allOf: [{$ref: 'basic_catalog.json#/components/Text'}]}, Chip},
  ];
  const sizes = [];
  for (const components of layouts) {
    const catalog = await defineCatalog({schema: {$id: 'refers', components}});
    sizes.push(catalog.components('0.9').size);
    assert.equal(read('refers', text('root', 'Hi', {variant: 'h1'})).tag, 'a2ui-basic-text');
    assert.deepEqual(read('refers', {component: 'Chip', label: 'Hi'}).errors, []);
  }
  assert.deepEqual(sizes, [19, 19, 2, 2, 2, 2]);
});

test('a component may build on a basic one, and keeps its traits', async () => {
  const field = {$ref: 'basic_catalog.json#/components/TextField'};
  const components = {
    TextField: {allOf: [field, object({hint: STRING})]},
    Pin: {...field, properties: {digits: {type: 'integer'}}},
    Mark: object({size: {$ref: 'basic_catalog.json#/components/Text/allOf/2/properties/variant'}}),
  };
  const functions = {email: {$ref: 'basic_catalog.json#/functions/email'}};
  await defineCatalog({schema: {catalogId: 'builds', components, functions}});
  const checks = [{condition: {call: 'email', args: {value: 'a'}}, message: 'No'}];
  const own = read('builds', {component: 'TextField', label: 'A', hint: 'B', checks});
  assert.deepEqual([own.errors, own.tag], [[], 'a2ui-basic-text-field']);
  const pin = read('builds', {component: 'Pin', label: 'A', digits: 4, variant: 'obscured'});
  assert.deepEqual([pin.errors, pin.traits.obscured], [[], true]);
  assert.deepEqual(read('builds', {component: 'Mark', size: 'h9'}).errors, ['VALIDATION_FAILED /components/0/size']);
});

test('a variant called obscured hides its value in a catalog that declares no traits', async () => {
  const Code = object({value: common('DynamicString'), variant: {enum: ['plain', 'obscured']}});
  await defineCatalog({schema: {catalogId: 'codes', components: {Code}}});
  const obscured = (variant) => read('codes', {component: 'Code', value: {path: '/a'}, variant}).traits.obscured;
  assert.deepEqual([obscured('plain'), obscured('obscured')], [false, true]);
});

test('a document in the form of v0.8 serves every version', async () => {
  const Gauge = object(
    {
      title: object({literalString: STRING, path: STRING}),
      place: object({literalObject: object({lat: {type: 'number'}}, {required: ['lat']}), path: STRING}),
      points: object({literalArray: list(object({label: STRING})), path: STRING}),
      children: object({explicitList: list(STRING)}),
      footerChild: STRING,
      action: object({name: STRING, context: list(object({key: STRING, value: object({path: STRING})}))}),
    },
    {required: ['title']},
  );
  await defineCatalog({schema: {catalogId: 'old', components: {$ref: `${V08}#/components`, Gauge}}});
  const gauge = readV08('old', {
    Gauge: {
      title: {literalString: 'Fuel'},
      place: {literalObject: {lat: 3}},
      points: {path: '/points'},
      children: {explicitList: ['a']},
      footerChild: 'b',
      action: {name: 'go', context: [{key: 'n', value: {path: '/n'}}]},
    },
  });
  assert.deepEqual(gauge.errors, []);
  assert.deepEqual(
    Object.values(gauge.properties).map(({kind, value}) => (kind === 'literal' ? value : kind)),
    ['Fuel', {lat: 3}, 'binding', 'children', 'children', 'action'],
  );
  assert.equal(readV08('old', {Gauge: {title: {literalNumber: 4}}}).errors.length, 1);
  assert.deepEqual(readV08('old', {Text: {text: {literalString: 'Hi'}, usageHint: 'h1'}}).errors, []);
  assert.deepEqual(read('old', {component: 'Gauge', title: {'@path': '/a'}}, '1.0').errors, []);
});

test("the official v0.8 document needs an id, and then gives the basic catalog's components", async () => {
  const file = 'node_modules/@a2ui/web_core/src/v0_8/schemas/standard_catalog_definition.json';
  const schema = JSON.parse(readFileSync(file, 'utf8'));
  await assert.rejects(defineCatalog({schema}), /at \/catalogId: the document needs an id/);
  const catalog = await defineCatalog({schema: {...schema, catalogId: 'standard'}});
  assert.deepEqual([...catalog.components('0.8')], [...basicCatalog.components('0.8')]);
});

test('a catalog under the official site is announced if it is not the basic one', async () => {
  const catalogId = 'https://a2ui.org/specification/v0_9/catalogs/maps/catalog.json';
  await defineCatalog({schema: {catalogId, components: {Pin: object({})}}});
  const {a2uiClientCapabilities: client, a2uiRendererCapabilities: renderer} = new Session().capabilities();
  for (const {supportedCatalogIds, inlineCatalogs} of [client['v0.9'], renderer['1.0'], renderer['v1.0']]) {
    assert.ok(supportedCatalogIds.includes(catalogId));
    assert.ok(inlineCatalogs.some((inline) => inline.catalogId === catalogId));
  }
});

test('the basic functions may be taken by their union, and a tuple written as older drafts write it', async () => {
  const $defs = {anyFunction: {oneOf: [{$ref: 'basic_catalog.json#/$defs/anyFunction'}]}};
  const Pin = object({label: common('DynamicString'), at: {type: 'array', items: [{type: 'number'}, STRING]}});
  await defineCatalog({schema: {catalogId: 'pins', components: {Pin}, $defs}});
  const label = {call: 'formatNumber', args: {value: 1}};
  assert.deepEqual(read('pins', {component: 'Pin', label, at: [1, 'a']}).errors, []);
  assert.deepEqual(read('pins', {component: 'Pin', at: [1, 2]}).errors, ['VALIDATION_FAILED /components/0/at/1']);
});

test('a component whose one property has a name of the protocol is still a component', async () => {
  const components = {File: object({path: STRING}), Note: object({text: object({literalString: STRING})})};
  await defineCatalog({schema: {catalogId: 'files', components}});
  assert.equal(readV08('files', {File: {path: '/a'}}).properties.path.value, '/a');
});

test('definitions that all refer to each other make an inline catalog of their own size', async () => {
  const names = [...'abcdefghijkl'];
  const web = () => object(Object.fromEntries(names.map((name) => [name, {$ref: `#/$defs/${name}`}])));
  const $defs = Object.fromEntries(names.map((name) => [name, web()]));
  const schema = {catalogId: 'web', components: {Web: object({top: {$ref: '#/$defs/a'}})}, $defs};
  await defineCatalog({schema});
  const {inlineCatalogs} = new Session().capabilities().a2uiRendererCapabilities['1.0'];
  const inline = inlineCatalogs.find(({catalogId}) => catalogId === 'web');
  assert.ok(JSON.stringify(inline).length < JSON.stringify(schema).length);
});

test('a reference into $defs finds the component of that name, where there is no such definition', async () => {
  const components = {
    Score: object({component: {const: 'Score'}, points: common('DynamicNumber')}),
    Board: object({score: {$ref: '#/$defs/Score'}, parts: list({$ref: '#/$defs/anyComponent'})}),
  };
  const $defs = {anyComponent: {oneOf: [{$ref: '#/$defs/Score'}, {$ref: '#/$defs/Board'}]}};
  await defineCatalog({schema: {catalogId: 'game', components, $defs}});
  const board = (points) => read('game', {component: 'Board', score: {component: 'Score', points}});
  assert.equal(board({path: '/n'}).properties.score.members.points.kind, 'binding');
  assert.deepEqual(board('x').errors, ['VALIDATION_FAILED /components/0/score/points']);
});

test("a document's own Action or Child is not taken for the protocol's", async () => {
  const $defs = {Action: closed({label: STRING}), Child: closed({age: {type: 'number'}})};
  const Family = object({next: {$ref: '#/$defs/Action'}, eldest: {$ref: '#/$defs/Child'}, press: common('Action')});
  await defineCatalog({schema: {catalogId: 'family', components: {Family}, $defs}});
  const family = read('family', {
    component: 'Family',
    next: {label: 'A'},
    eldest: {age: 4},
    press: {event: {name: 'go'}},
  });
  assert.deepEqual(family.errors, []);
  assert.deepEqual(
    Object.values(family.properties).map(({kind}) => kind),
    ['literal', 'literal', 'action'],
  );
});

test('a common type that is written out inside another is known too', async () => {
  const bindable = (literal) => ({oneOf: [literal, closed({path: STRING}, {required: ['path']})]});
  const Map = object({pins: bindable(list(object({name: bindable(STRING)})))});
  await defineCatalog({schema: {catalogId: 'nested', components: {Map}}});
  assert.deepEqual(read('nested', {component: 'Map', pins: [{name: {'@path': '/a'}}]}, '1.0').errors, []);
});

test('references that go too deep, or multiply too far, are refused with that cause', async () => {
  const define = (count, make) => {
    const $defs = Object.fromEntries(Array.from({length: count}, (_, n) => [`d${n}`, make(n)]));
    return defineCatalog({schema: {catalogId: 'far', components: {Far: object({top: {$ref: '#/$defs/d0'}})}, $defs}});
  };
  const ring = (count) => define(count, (n) => object({next: {$ref: `#/$defs/d${(n + 1) % count}`}}));
  await ring(127);
  await assert.rejects(ring(300), /at \/\$defs\/d128: it ends a chain of more than 128 references/);
  const fork = (next) => object({left: next, right: next});
  await assert.rejects(
    define(40, (n) => (n < 39 ? fork({$ref: `#/$defs/d${n + 1}`}) : STRING)),
    /more than 50000 schemas/,
  );
});

test('components that a generator wrote one by one keep their own references', async () => {
  const text = {anyOf: [STRING, closed({path: STRING})]};
  const components = {
    Nested: object({a: {$ref: '#/$defs/Text'}, b: {$ref: '#/$defs/Text'}}, {$defs: {Text: text}}),
    Repeated: object({a: text, b: {$ref: '#/properties/a'}}),
    Older: object({a: {$ref: '#/definitions/Text%3CT%3E'}, b: text}),
    Tree: object({a: text, b: text, twigs: list({$ref: '#'})}),
  };
  await defineCatalog({schema: {catalogId: 'generated', components, definitions: {'Text<T>': text}}});
  for (const component of Object.keys(components)) {
    const {errors, properties} = read('generated', {component, a: {path: '/a'}, b: {path: '/b'}});
    assert.deepEqual([errors, properties.a.kind, properties.b.kind], [[], 'binding', 'binding'], component);
  }
  assert.deepEqual(read('generated', {component: 'Tree', twigs: [{twigs: 1}]}).errors, [
    'VALIDATION_FAILED /components/0/twigs/0/twigs',
  ]);
});

test('null for an optional child or action means none', async () => {
  const optional = (name) => ({anyOf: [common(name), {type: 'null'}]});
  const Tile = object({icon: optional('ComponentId'), rows: optional('ChildList'), press: optional('Action')});
  await defineCatalog({schema: {catalogId: 'optional', components: {Tile}}});
  const {errors, children} = read('optional', {component: 'Tile', icon: null, rows: null, press: null});
  assert.deepEqual([errors, children], [[], []]);
});

test('a component may be a union of forms', async () => {
  const form = (name, schema) => object({component: {const: 'Link'}, [name]: schema}, {required: [name]});
  const Link = {oneOf: [form('label', common('DynamicString')), form('press', common('Action'))]};
  await defineCatalog({schema: {catalogId: 'forms', components: {Link}}});
  assert.equal(read('forms', {component: 'Link', label: {path: '/a'}}).properties.label.kind, 'binding');
  assert.equal(read('forms', {component: 'Link', press: {event: {name: 'go'}}}).properties.press.kind, 'action');
  assert.equal(read('forms', {component: 'Link'}).errors.length, 1);
});

test('a copy of a basic function passes its arguments as the basic one does, or is said to have no body', async () => {
  const file = 'node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs/basic/catalog.json';
  const schema = {...JSON.parse(readFileSync(file, 'utf8')), catalogId: 'copy'};
  const action = {functionCall: {call: 'openUrl', args: {url: 'mailto:help@example.com'}}};
  const link = {id: 'root', component: 'Button', child: 'label', action};
  await defineCatalog({schema, extends: basicCatalog});
  const args = (catalogId) => read(catalogId, link).properties.action.value.args;
  assert.deepEqual(args('copy'), args(basicCatalog.id));
  await defineCatalog({schema});
  assert.match(start(surfaceOf('copy', [link])).errors[0].message, /"openUrl", which has no body/);
});
