import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {Ajv2020} from 'ajv/dist/2020.js';
import {defineCatalog} from '../../../src/catalog.ts';
import {basicCatalog, Session} from '../../../src/core.ts';
import {BASIC, text} from '../../support/messages.js';
import {common, fn, list, object, surfaceOf} from './support.js';

const official = (path) => JSON.parse(readFileSync(`node_modules/@a2ui/web_core/src/${path}.json`, 'utf8'));
const own = (component) => ({schema: {catalogId: 'bad', components: {Own: component}}});
const ownFunction = (more) => ({schema: {catalogId: 'bad', functions: {f: fn({}, more)}}});

const refusals = [
  [{}, 'at /:'],
  [{schema: {components: {}}}, 'at /catalogId:'],
  [{schema: {catalogId: 'bad', components: []}}, 'at /components:'],
  [{schema: {catalogId: 'bad', components: {Surface: {}}}}, 'at /components/Surface:'],
  [own('text'), 'at /components/Own:'],
  [own({type: 'array'}), 'at /components/Own/type:'],
  [own({required: 'label'}), 'at /components/Own/required:'],
  [own({allowedParents: 'Row'}), 'at /components/Own/allowedParents:'],
  [own(object({label: 'string'})), 'at /components/Own/properties/label:'],
  [own(object({label: {type: 'text'}})), 'at /components/Own/properties/label/type:'],
  [own(object({label: {pattern: '('}})), 'at /components/Own/properties/label:'],
  [own(object({label: {'x-url': true}})), 'at /components/Own/properties/label/x-url:'],
  [own(object({label: common('DynamicText')})), 'at /components/Own/properties/label/$ref:'],
  [own(object({rows: list({$ref: 'https://far.example/row.json'})})), 'at /components/Own/properties/rows/items/$ref:'],
  [own({allOf: [{$ref: '#/components/Own'}]}), 'refers to itself and says nothing else'],
  [own({'x-traits': {secret: true}}), 'at /components/Own/x-traits/secret:'],
  [own(new Map()), 'at /components/Own: it is neither JSON Schema nor a Standard JSON Schema'],
  [{schema: {catalogId: 'bad', components: {$ref: 'far.json#/components'}}}, 'at /components/$ref: "far.json'],
  [ownFunction({allowedCallers: 'agent'}), 'at /functions/f/allowedCallers:'],
  [ownFunction({allowedCallers: 'rendererOrAgent', requiresUserActivation: true}), 'at /functions/f/allowedCallers:'],
  [{...own({}), elements: {Own: 'iframe'}}, 'elements.Own must be the tag of a custom element'],
  [{...own({}), elements: {Other: 'my-other'}}, 'elements.Other is not one'],
  [{...own({}), functions: {f() {}}}, 'functions.f is not one'],
  [{...own({}), extends: basicCatalog, omit: ['Picture']}, 'does not inherit "Picture"'],
  [{...own({}), extends: Promise.resolve(basicCatalog)}, 'await it'],
];

test('a bad definition is refused with its place, and adds nothing', async () => {
  for (const [definition, place] of refusals) {
    const {message = 'accepted'} = await defineCatalog(definition).catch((thrown) => thrown);
    assert.ok(message.includes(place), `${place} is not in: ${message}`);
  }
  assert.equal(new Session().registry.get('bad'), undefined);
});

const shop = {
  catalogId: 'shop',
  components: {
    Badge: object(
      {
        label: {$ref: 'https://a2ui.org/specification/v0_9/common_types.json#/$defs/DynamicString'},
        tone: {$ref: 'catalog.json#/$defs/Tone'},
        child: common('Child'),
        children: common('ChildList'),
        action: common('Action'),
      },
      {required: ['component', 'label'], allowedParents: ['Surface']},
    ),
  },
  functions: {stock: fn({sku: common('DynamicString')}, {returnType: 'validationResult'})},
  $defs: {Tone: {enum: ['calm', 'loud']}},
};

test('the official catalogs compile as they are', async () => {
  for (const [folder, version] of [
    ['v0_9', 'v0.9'],
    ['v1_0', '1.0'],
  ]) {
    await defineCatalog({schema: {...official(`${folder}/schemas/catalogs/basic/catalog`), catalogId: folder}});
    const errors = [];
    new Session({onError: ({path}) => errors.push(path)}).push(
      surfaceOf(folder, [text('root', 'Hi'), text('b', 1)], {}, version),
    );
    assert.deepEqual(errors, ['/components/1/text']);
  }
});

test('capabilities fit the official schema of each version', async () => {
  await defineCatalog({schema: shop, extends: basicCatalog});
  const {a2uiClientCapabilities: client, a2uiRendererCapabilities: renderer} = new Session().capabilities();
  const ajv = new Ajv2020({strict: false, validateFormats: false});
  ajv.addSchema(official('v0_8/schemas/catalog_description_schema'), 'catalog_description_schema.json');
  for (const name of ['catalog_definition', 'common_types']) ajv.addSchema(official(`v1_0/schemas/${name}`));
  ajv.addSchema({
    ...official('v1_0/schemas/catalogs/basic/catalog'),
    $id: 'https://a2ui.org/specification/v1_0/catalog.json',
  });
  for (const [path, value] of [
    ['v0_8/schemas/a2ui_client_capabilities_schema', client],
    ['v0_9/schemas/client_capabilities', client],
    ['v1_0/schemas/renderer_capabilities', renderer],
  ]) {
    assert.ok(ajv.validate(official(path), value), `${path}: ${ajv.errorsText()}`);
  }
  assert.equal(client['v0.9'].supportedCatalogIds[0], BASIC['v0.9']);
  assert.equal(renderer['1.0'].supportedCatalogIds[0], BASIC['1.0']);
  assert.ok(client['v0.9.1'].supportedCatalogIds.includes(BASIC['v0.9'].replace('v0_9', 'v0_9_1')));
  for (const {supportedCatalogIds} of [client, client['v0.9'], renderer['1.0']])
    assert.ok(supportedCatalogIds.includes('shop'));
  assert.ok(!JSON.stringify(new Session().capabilities(false)).includes('inlineCatalogs'));
});

test("an inline catalog describes components in its own version's terms", async () => {
  await defineCatalog({schema: shop, extends: basicCatalog});
  const {a2uiClientCapabilities: client, a2uiRendererCapabilities: renderer} = new Session().capabilities();
  const componentsIn = ({inlineCatalogs}) => inlineCatalogs.find(({catalogId}) => catalogId === 'shop').components;
  for (const support of [client['v0.9'], renderer['1.0']]) {
    const {component, label, tone} = componentsIn(support).Badge.properties;
    assert.deepEqual([component, label, tone], [{const: 'Badge'}, common('DynamicString'), shop.$defs.Tone]);
  }

  const {Badge, Text} = componentsIn(client);
  assert.match(Text.$ref, /v0_8\/standard_catalog_definition.json#\/components\/Text$/);
  const fits = new Ajv2020({strict: false}).compile(Badge);
  const action = {name: 'go', context: [{key: 'n', value: {literalNumber: 1}}]};
  const body = {label: {literalString: 'New'}, child: 'a', children: {explicitList: ['a']}, action};
  assert.deepEqual(
    [body, {label: 'New'}, {...body, children: ['a']}].map((value) => fits(value)),
    [true, false, false],
  );
  new Session({onError: ({message}) => assert.fail(message)}).push([
    {beginRendering: {surfaceId: 's', root: 'r', catalogId: 'shop'}},
    {surfaceUpdate: {surfaceId: 's', components: [{id: 'r', component: {Badge: body}}]}},
  ]);
});

test('lengths count characters, decimals divide, and keys may follow a pattern', async () => {
  const keyed = object({a: {}}, {patternProperties: {'^x': {}}, additionalProperties: false});
  const properties = {emoji: {type: 'string', maxLength: 1}, step: {type: 'number', multipleOf: 0.1}, keyed};
  await defineCatalog({schema: {catalogId: 'exact', components: {Own: object(properties)}}});
  const faults = (values) => {
    const paths = [];
    const session = new Session({onError: ({path}) => paths.push(path)});
    session.push(surfaceOf('exact', [{id: 'root', component: 'Own', ...values}]));
    return paths.length;
  };
  assert.equal(faults({emoji: '🍜', step: 0.3, keyed: {a: 1, x1: 2}}), 0);
  assert.deepEqual([{emoji: 'ab'}, {step: 0.35}, {keyed: {y: 1}}].map(faults), [1, 1, 1]);
});
