// The behaviour that the protocol's conformance suite asks of a message processor, and where docs/protocol.md differs.
import assert from 'node:assert/strict';
import {before, test} from 'node:test';
import {defineCatalog} from '../../src/catalog.ts';
import {basicCatalog, Session} from '../../src/core.ts';
import {checkUrl} from '../../src/protocol/url-policy.ts';
import {brief, common, object, surfaceOf} from '../catalog/custom/support.js';
import {BASIC, button, column, create, surface, text, update, write} from '../support/messages.js';

function run(...messages) {
  const errors = [];
  const session = new Session({onError: (error) => errors.push(error)});
  session.push(messages.flat());
  session.end();
  return {session, errors: brief(errors)};
}

before(() =>
  defineCatalog({
    schema: {
      catalogId: 'menus',
      components: {
        Menu: object({children: common('ChildList')}, {allowedChildren: ['Item'], allowedParents: ['Surface']}),
        Item: object({}, {allowedParents: ['Menu']}),
      },
    },
    extends: basicCatalog,
  }),
);

const V = '1.0';
const remove = {version: 'v0.9', deleteSurface: {surfaceId: 'main'}};
const hi = text('root', 'Hi');
const menu = (children) => ({id: 'root', component: 'Menu', children});
const item = (id) => ({id, component: 'Item'});
const menus = (...components) => surfaceOf('menus', components, {}, V);
const withContext = (context) => surface(button('root', 'Go', context), {}, V);

/** Messages, and the code and path of each error that they cause. */
const outcomes = {
  'two operations in one message': [[{...create(), ...remove}], 'VALIDATION_FAILED'],
  'an unknown version': [[{...create(), version: 'v2.0'}], 'VALIDATION_FAILED'],
  'createSurface as v0.8': [[create({}, 'v0.8')], 'VALIDATION_FAILED'],
  'a surface id that is a number': [[create({surfaceId: 4})], 'VALIDATION_FAILED /surfaceId'],
  'a delete with no id': [[{version: V, deleteSurface: {}}], 'VALIDATION_FAILED /surfaceId'],
  'no catalog id in 1.0': [[create({catalogId: undefined, components: [{...hi, '@catalogId': BASIC[V]}]}, V)]],
  'no catalog id in v0.9': [[create({catalogId: undefined}), update([hi])]],
  'no catalog for a component': [[create({catalogId: undefined, components: [hi]}, V)]],
  'an unknown catalog': [[create({catalogId: 'other'})], 'CATALOG_NOT_FOUND /catalogId'],
  'a colour that is a number': [[create({theme: {primaryColor: 7}})], 'VALIDATION_FAILED /theme/primaryColor'],
  'metadata on a surface': [[create({metadata: {extensions: {trace: {on: true}}}}, V)]],
  'v0.8 with no root': [[{beginRendering: {surfaceId: 'main'}}], 'VALIDATION_FAILED /root'],
  'a second create': [[create(), create()], 'INTEGRITY_ERROR'],
  'a delete of nothing': [[remove]],
  'an update after a delete': [[create(), remove, update([hi])], 'INTEGRITY_ERROR'],
  'a component with no id': [surface([hi, {component: 'Divider'}]), 'VALIDATION_FAILED /components/1/id'],
  'an unknown type': [surface([{id: 'root', component: 'Dial'}]), 'VALIDATION_FAILED /components/0/component'],
  'a wrong type of value': [surface([text('root', 5)]), 'VALIDATION_FAILED /components/0/text'],
  'an unknown property': [surface([{...hi, shade: 1}]), 'VALIDATION_FAILED /components/0/shade'],
  'a cycle': [surface([column('root', ['a']), column('a', ['root'])]), 'CYCLIC_REFERENCE /components/1/children/0'],
  'a child that never comes': [surface([column('root', ['a'])]), 'INTEGRITY_ERROR /components/0/children/0'],
  'an allowed nesting': [menus(menu(['a']), item('a'))],
  'a wrong parent': [menus(column('root', ['a']), item('a')), 'UNALLOWED_PARENT /components/1'],
  'a wrong root': [menus(item('root')), 'UNALLOWED_PARENT /components/0'],
  'a wrong child': [menus(menu(['a', 'b']), item('a'), text('b', 'B')), 'UNALLOWED_CHILD /components/0/children/1'],
  'a wrong template': [
    menus(menu({componentId: 'b', path: '/x'}), text('b', 'B')),
    'UNALLOWED_CHILD /components/0/children/componentId',
  ],
  'a doubled @ key': [withContext({value: {'@@kind': 1, path: '/a'}})],
  'an unknown @ key': [
    withContext({value: {'@when': 1}}),
    'VALIDATION_FAILED /components/0/action/event/context/value/@when',
  ],
  'a path with no slash': [[create(), write('name', 1)], 'VALIDATION_FAILED /path'],
  'a write to __proto__': [[create(), write('/__proto__/x', 1)], 'DATA_ERROR /path'],
  'a write through text': [[create(), write('/a', 'text'), write('/a/b', 1)], 'DATA_ERROR /path'],
  'a name in a list': [[create(), write('/a', []), write('/a/b/c', 1)], 'DATA_ERROR /path'],

  'difference: no version beside an official catalog id': [[{createSurface: create().createSurface}]],
  'difference: v0.8 messages with a later version': [[{version: V, beginRendering: {surfaceId: 'main', root: 'root'}}]],
  "difference: another version's catalog id": [[create({catalogId: BASIC['v0.9']}, V)]],
  'difference: any string as an id': [surface([column('root', ['1st-id']), text('1st-id', 'A')], {}, V)],
  'difference: an orphan': [surface([hi, text('spare', 'B')])],
  'difference: a repeated id': [surface([hi, text('root', 'B')]), 'VALIDATION_FAILED /components/1/id'],
  'difference: an unknown function in v0.9': [
    surface([text('root', {call: 'nope', args: {}})]),
    'VALIDATION_FAILED /components/0/text/call',
  ],
  'difference: an action with no event': [
    surface(button('root', 'Go', {}, {action: {name: 'go'}})),
    'VALIDATION_FAILED /components/0/action',
  ],
};
for (const [name, [messages, ...errors]] of Object.entries(outcomes)) {
  test(`${name} gives ${errors.join() || 'no error'}`, () => assert.deepEqual(run(messages).errors, errors));
}

test('only surfaces that ask for it have their data sent back', () => {
  assert.deepEqual(run(surface([hi], {a: 1})).session.dataEcho(), {});
  const {session} = run(surface([hi], {a: 1}), create({surfaceId: 'open', sendDataModel: true, dataModel: {b: 2}}, V));
  assert.deepEqual(session.dataEcho(), {a2uiRendererDataModel: {version: V, surfaces: {open: {b: 2}}}});
});

test('the URL policy takes and refuses what the draft policy does', () => {
  const page = {baseUrl: 'https://page.example/a/', origin: 'https://page.example'};
  const hosts = ['cdn.example', '*.pics.example', 'tls.example:443', 'dev.example:81'];
  const cases = [
    ['media', undefined, true, 'HTTP://far.example/a ../b?c DATA:audio/wav;base64,AA'],
    ['media', undefined, false, 'data:image/svg+xml,a data:,a data:text/html,a blob:https://page.example/1 tel:1'],
    ['link', undefined, true, 'https://far.example MailTo:a@far.example tel:+1 /b'],
    [
      'link',
      undefined,
      false,
      'JavaScript:a java\tscript:a ftp://far.example data:image/png,a //far.example /\\far.example',
    ],
    ['link', undefined, false, 'https:far.example https:/far.example https:///far.example http:far.example'],
    [
      'media',
      hosts,
      true,
      'https://CDN.example:9/a https://a.b.pics.example https://tls.example http://dev.example:81 /a',
    ],
    ['media', hosts, false, 'https://a.cdn.example https://pics.example https://apics.example http://tls.example'],
    ['media', hosts, false, 'http://dev.example https://cdn.example@far.example https://far.example#@cdn.example'],
  ];
  for (const [use, mediaHosts, allowed, urls] of cases) {
    for (const url of urls.split(' ')) {
      const check = () => checkUrl(url, use, false, {...page, mediaHosts});
      if (allowed) assert.equal(check(), url);
      else assert.throws(check, {code: 'URL_BLOCKED'}, url);
    }
  }
});
