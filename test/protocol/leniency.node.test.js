// Input that the schemas refuse but that has one possible meaning, and input that only looks as if it had.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {BASIC, button, create, field, surface, text, update} from '../support/messages.js';
import {start} from '../support/session.js';

const definitionOf = (session, id, surfaceId = 'main') => session.store.surfaces.get(surfaceId).definitions.get(id);

function readV08(component) {
  const {session, errors} = start([
    {surfaceUpdate: {surfaceId: 'main', components: [{id: 'root', component}]}},
    {beginRendering: {surfaceId: 'main', root: 'root'}},
  ]);
  return {errors, ...definitionOf(session, 'root')};
}

test('a surface that names no catalog has the default one of its version', () => {
  for (const version of ['v0.9', '1.0']) {
    const {session, errors} = start([create({catalogId: undefined}, version), update([text('root', 'Hi')], version)]);
    assert.deepEqual([errors, session.store.known('main').catalogId], [[], BASIC[version]]);
  }
});

test('v0.8 messages that name no surface share one, and its snapshot restores', () => {
  const {session, errors} = start([
    {dataModelUpdate: {contents: [{key: 'a', valueNumber: 1}]}},
    {surfaceUpdate: {components: [{id: 'top', component: {Text: {text: {path: '/a'}}}}]}},
    {beginRendering: {root: 'top'}},
  ]);
  session.end();
  assert.deepEqual([errors, start(session.snapshot()).session.getData('@default')], [[], {a: 1}]);
  session.push({deleteSurface: {}});
  assert.deepEqual([errors, session.snapshot()], [[], []]);
});

test("an address in the protocol's repository names that catalog, and no other address does", () => {
  const codesFor = (catalogId) => start(create({catalogId})).codes();
  for (const address of [
    'github.com/google/A2UI/blob/main/specification/0.8/json/standard_catalog_definition.json',
    'github.com/google/A2UI/blob/main/specification/v0_9/json/basic_catalog.json',
    'github.com/a2ui-project/a2ui/blob/v0.9/specification/v0_9/catalogs/basic/catalog.json',
    'www.github.com/google/A2UI/blob/main/specification/0.9/json/standard_catalog_definition.json?raw=true',
    'github.com/a2ui-project/a2ui/tree/main/specification/v0_9/catalogs/minimal/catalog.json',
    'raw.githubusercontent.com/a2ui-project/a2ui/refs/heads/main/specification/v1_0/catalogs/basic/catalog.json',
  ]) {
    assert.deepEqual(codesFor(`https://${address}`), [], address);
  }
  for (const address of [
    'github.com/google/A2UI/blob/main/samples/charts/catalog.json',
    'github.com/shop/a2ui/blob/main/specification/v0_9/json/basic_catalog.json',
  ]) {
    assert.deepEqual(codesFor(`https://${address}`), ['CATALOG_NOT_FOUND'], address);
  }
});

test('v0.8 is read as the official renderers read it', () => {
  const card = readV08({Card: {children: {explicitList: ['a', 'b']}}});
  assert.deepEqual([card.errors, card.children[0].ids], [[], ['a', 'b']]);
  assert.match(readV08({Card: {}}).errors[0].message, /"component\/Card\/child" is required/);
  assert.deepEqual(readV08({DateTimeInput: {value: {path: '/a'}, outputFormat: 'YYYY'}}).errors, []);
  assert.equal(readV08({Text: {text: {literal: 'Hi'}}}).properties.text.value, 'Hi');
  const picker = readV08({MultipleChoice: {selections: {path: '/a'}, options: [], type: 'chips'}});
  assert.deepEqual([picker.errors, picker.properties.displayStyle.value], [[], 'chips']);
});

test('a cosmetic property is reported and left out, also on an input or a button', () => {
  const options = [{label: 'A', value: 'a', color: 'red'}];
  const components = [
    field('name', 'Name', '/name', {placeholder: 'Ann', width: 4}),
    button('go', 'Go', {}, {style: {}, size: 'large'})[0],
    {id: 'pick', component: 'ChoicePicker', options, value: {path: '/pick'}},
  ];
  const {session, errors} = start(surface(components));
  assert.deepEqual(
    errors.map(({path, componentId, harmless}) => [path, componentId, harmless]),
    [
      ['/components/0/placeholder', 'name', true],
      ['/components/0/width', 'name', true],
      ['/components/1/style', 'go', true],
      ['/components/1/size', 'go', true],
      ['/components/2/options/0/color', 'pick', true],
    ],
  );
  assert.deepEqual(Object.keys(definitionOf(session, 'name').properties), ['label', 'value']);
  assert.ok(definitionOf(session, 'go') && definitionOf(session, 'pick'));
});

test('any other unknown property still refuses an input or a button', () => {
  const components = [
    field('x', 'PIN', '/pin', {placeholder: '1234', type: 'password'}),
    button('x', 'Go', {}, {disabled: true})[0],
    {id: 'x', component: 'Button', child: 'a', action: {event: {name: 'go', size: 'large'}}},
  ];
  for (const component of components) {
    const {session, errors} = start(surface([component]));
    assert.equal(definitionOf(session, 'x'), undefined);
    assert.ok(errors.length && errors.every(({harmless}) => !harmless));
  }
});

test("a binding or a call spelt for another version is reported, and stays data in the action's context", () => {
  const cases = [
    ['1.0', {f: {path: '/f'}}, '/f', /write "@path" in place of "path"/],
    ['1.0', {f: [{g: {call: 'not', args: {value: true}}}]}, '/f/0/g', /write "@call" in place of "call"/],
    ['v0.9', {f: {'@path': '/f'}}, '/f', /write "path" in place of "@path"/],
    ['v0.9', {f: {'@call': 'not', args: {value: true}}}, '/f', /write "call" in place of "@call"/],
  ];
  for (const [version, context, place, cause] of cases) {
    const {session, errors} = start(surface([text('root', 'Hi')], {}, version));
    const message = update(button('go', 'Go', context), version);
    const [outcome] = session.store.apply(message);
    assert.deepEqual(outcome.accepted(), message);
    assert.deepEqual(definitionOf(session, 'go').properties.action.value.members.context.value, context);
    assert.deepEqual(
      errors.map(({path, harmless}) => [path, harmless]),
      [[`/components/0/action/event/context${place}`, true]],
    );
    assert.match(errors[0].message, cause);
  }
  const data = {file: {path: '/a', size: 1}, phone: {call: 'home'}};
  assert.deepEqual(start(surface(button('go', 'Go', data), {}, '1.0')).errors, []);
});

test("another version's binding in a call's arguments is reported too", () => {
  const checks = [{condition: {'@call': 'required', args: {value: {path: '/name'}}}}];
  const name = {id: 'root', component: 'TextField', label: 'Name', value: {'@path': '/name'}, checks};
  const {session, errors} = start(surface([name], {}, '1.0'));
  assert.ok(definitionOf(session, 'root'));
  assert.deepEqual(
    errors.map(({path}) => path),
    ['/components/0/checks/0/condition/args/value'],
  );
});

test('the id of the v0.9.1 catalog tells the version', () => {
  const catalogId = 'https://a2ui.org/specification/v0_9_1/catalogs/basic/catalog.json';
  const {session, errors} = start({createSurface: {surfaceId: 'main', catalogId}});
  assert.deepEqual([errors, session.snapshot()[0].version], [[], 'v0.9.1']);
});
