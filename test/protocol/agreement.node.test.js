import assert from 'node:assert/strict';
import {test} from 'node:test';
import {basicCatalog} from '../../src/core.ts';
import {create, update} from '../support/messages.js';
import {officialSchema, officialValidator} from '../support/official.js';
import {start} from '../support/session.js';

const VERSIONS = {0.9: 'v0.9', '1.0': '1.0'};
const INCOMING = {0.8: 'server_to_client_with_standard_catalog', 0.9: 'server_to_client', '1.0': 'agent_to_renderer'};

const partsOf = (schema) => [schema, ...(schema.allOf ?? [])];
const propertiesOf = (schema) => Object.assign({}, ...partsOf(schema).map((part) => part.properties));
const enumsIn = (schema) =>
  [...JSON.stringify(schema).matchAll(/"enum":(\[.*?\])/g)].flatMap(([, list]) => JSON.parse(list));

/** Values of every kind that some property takes. */
function samples(edition) {
  const at = edition === '1.0' ? '@' : '';
  const plain = ['word', '2027-01-02', 2, -1, 1.5, true, null, [], ['a'], [1], {}];
  if (edition === '0.8') {
    const text = {literalString: 'add'};
    const wrapped = [text, {literalNumber: 1}, {literalBoolean: true}, {literalArray: ['a']}, {path: '/a'}, {path: 1}];
    const children = [
      {explicitList: ['a']},
      {explicitList: [1]},
      {template: {componentId: 'a', dataBinding: '/a'}},
      {template: {componentId: 'a'}},
    ];
    const actions = [
      {name: 'go'},
      {name: 1},
      {name: 'go', context: [{key: 'a', value: text}]},
      {name: 'go', context: [{key: 'a'}]},
    ];
    return [
      ...plain,
      ...wrapped,
      ...children,
      ...actions,
      [{title: text, child: 'a'}],
      [{label: text, value: 'a'}],
      [{label: text}],
    ];
  }
  const binding = {[`${at}path`]: '/a'};
  const call = {[`${at}call`]: 'formatString', args: {value: 'a'}};
  return [
    ...plain,
    ...[binding, {[`${at}path`]: 1}, {...binding, more: 1}, {[at ? 'path' : '@path']: '/a'}, call, {...call, args: {}}],
    ...[{componentId: 'a', path: '/a'}, {componentId: 'a'}, {svgPath: 'M0 0'}, {svgPath: binding}, {svgPath: 1}],
    ...[
      {event: {name: 'go'}},
      {event: {}},
      {event: {name: 'go', context: {a: binding}, userMessage: 'hi'}},
      {functionCall: call},
    ],
    ...[
      [{title: 'a', child: 'a'}],
      [{title: binding, child: 'a', more: 1}],
      [{label: call, value: 'a'}],
      [{label: 'a', value: 1}],
    ],
    ...[
      [{condition: binding, message: 'm'}],
      [{condition: binding}],
      [{condition: true, message: 'm'}],
      [{...call, message: 'm'}],
    ],
  ];
}

/** Where we knowingly differ from the schemas; docs/protocol.md gives the reasons. */
function differs(edition, type, name, value) {
  if (type === 'DateTimeInput' && /^m(in|ax)$/.test(name)) return value === 'word';
  if (type === 'Icon' && name === 'name' && ['word', '2027-01-02'].includes(value)) return true;
  if (edition !== '0.8') return false;
  // Tabs with no tabs draw nothing, and later versions forbid them.
  if (name === 'tabItems') return value?.length === 0;
  const inCirculation = /^(DateTimeInput.label|TextField.(value|placeholder)|Card.elevation)$/.test(`${type}.${name}`);
  return inCirculation || (/Row|Column/.test(type) && value === 'stretch' && name === 'distribution');
}

for (const edition of ['0.8', '0.9', '1.0']) {
  const old = edition === '0.8';
  const official = officialSchema(edition, old ? 'standard_catalog_definition' : 'catalogs/basic/catalog');
  const isValid = officialValidator(edition, INCOMING[edition]);
  const opening = old ? {beginRendering: {surfaceId: 'main', root: 'root'}} : create({}, VERSIONS[edition]);
  const messageOf = (type, properties) =>
    old
      ? {surfaceUpdate: {surfaceId: 'main', components: [{id: 'root', component: {[type]: properties}}]}}
      : update([{id: 'root', component: type, ...properties}], VERSIONS[edition]);

  /** What is wrong with our verdict, if anything. */
  function disagreement(message) {
    const {errors} = start([opening, message]);
    const accepted = !errors.length;
    return accepted === isValid(message)
      ? undefined
      : {accepted, text: `${JSON.stringify(message)} ${errors[0]?.message ?? ''}`};
  }

  test(`${edition}: every property of every component takes what the official schema takes`, () => {
    const others = ['0.9', '1.0'].map((other) => officialSchema(other, 'catalogs/basic/catalog').components);
    const wrong = [];
    assert.equal(Object.keys(official.components).length, 18);
    for (const [type, schema] of Object.entries(official.components)) {
      const properties = propertiesOf(schema);
      const required = partsOf(schema)
        .flatMap((part) => part.required ?? [])
        .filter((name) => name !== 'component');
      // The smallest valid component: each required property gets the first sample that it does not object to.
      const base = required
        .reduce(
          (all, name) =>
            all.flatMap((known) =>
              [...samples(edition), 'add'].slice(0, 30).map((value) => ({...known, [name]: value})),
            ),
          [{}],
        )
        .findLast(
          (candidate) =>
            !JSON.stringify(candidate).includes('{}') === !!required.length && isValid(messageOf(type, candidate)),
        );
      assert.ok(base, type);
      const names = [properties, ...(old ? [] : others.map((all) => propertiesOf(all[type])))].flatMap(Object.keys);
      for (const name of new Set([
        ...names,
        'bogus',
        ...(old ? [] : ['weight', edition === '1.0' ? '@checks' : 'checks']),
      ])) {
        if (name === 'component') continue;
        const enums = [properties, ...others.map((all) => propertiesOf(all[type] ?? {}))].flatMap((all) =>
          enumsIn(all[name] ?? {}),
        );
        for (const value of [undefined, ...samples(edition), ...enums]) {
          const found = disagreement(JSON.parse(JSON.stringify(messageOf(type, {...base, [name]: value}))));
          if (!found || differs(edition, type, name, value)) continue;
          // v0.8's wrappers are optional to us, since a bare value can mean only one thing; an empty one means nothing.
          const bare = typeof value !== 'object' || Array.isArray(value);
          if (old && (found.accepted ? bare || /^literal/.test(Object.keys(value)[0]) : JSON.stringify(value) === '{}'))
            continue;
          wrong.push(found.text);
        }
      }
    }
    assert.deepEqual(wrong, []);
  });

  if (old) continue;
  test(`${edition}: the functions and their arguments are the official ones`, () => {
    const ours = basicCatalog.functions(edition);
    assert.deepEqual([...ours.keys()], Object.keys(official.functions));
    for (const [name, {properties}] of Object.entries(official.functions)) {
      const {shape, required} = ours.get(name).spec;
      assert.deepEqual(Object.keys(shape.properties), Object.keys(properties.args.properties), name);
      assert.deepEqual([...required].sort(), [...properties.args.required].sort(), name);
    }
  });
}
