import assert from 'node:assert/strict';
import {test} from 'node:test';
import {codecFor} from '../../src/protocol/codecs/index.ts';
import {column, create, field, surface, text, update, write} from '../support/messages.js';
import {start} from '../support/session.js';

const accepted = (messages, ...more) =>
  start()
    .session.store.apply(messages, ...more)
    .map((outcome) => outcome.accepted());

test('a message comes back as it was if all of it was taken, and not at all if none was', () => {
  const messages = surface([text('root', 'Hi')], {a: 1});
  assert.deepEqual(accepted(messages), messages);
  const refused = [{}, write('/a', 1), create({surfaceId: 'b', catalogId: 'far'}), update([text('a', 5)], 'v0.9', 'b')];
  assert.deepEqual(accepted(refused), [undefined, undefined, undefined, undefined]);
});

test('a message is cut down to what was taken', () => {
  const components = [text('a', 'Old'), text('b', 5), text('c', 'C', {color: 'red'}), text('a', 'New')];
  const sent = [{...create({theme: {primaryColor: 'red'}, extra: 1}), note: 1}, update(components)];
  assert.deepEqual(accepted(sent), [create({theme: {}}), update([text('a', 'New'), text('c', 'C')])]);
  assert.equal(components[2].color, 'red');
});

test('errors get their place in the text, also those at the end of the turn', () => {
  const {session, errors} = start(create());
  const origin = (path) => ({line: 3, column: path.length});
  const [outcome] = session.store.apply(update([column('root', ['a', 'late']), text('a', 5)]), 10, origin);
  session.end();
  assert.deepEqual(outcome.errors, errors.slice(0, 1));
  assert.deepEqual(
    errors.map(({path, componentId, line, column}) => [path, componentId, line, column]),
    [
      ['/components/11/text', 'a', 3, 19],
      ['/components/10/children/1', 'root', 3, 25],
    ],
  );
});

test('a surface that a limit keeps out has that as the one cause of its errors', () => {
  const {errors} = start([create(), create({surfaceId: 'more'}), write('/a', 1, 'v0.9', 'more')], {
    limits: {surfaces: 1},
  });
  assert.deepEqual(
    errors.map(({limit}) => limit),
    ['surfaces', 'surfaces'],
  );
});

test('the agent hears an error with only the members that its schema allows', () => {
  const error = {code: 'VALIDATION_FAILED', message: 'No.', line: 1, column: 2, componentId: 'a', harmless: true};
  const body = {code: 'VALIDATION_FAILED', message: 'No.', surfaceId: '', path: ''};
  assert.deepEqual(codecFor('v0.9.1').errorMessage(error), {version: 'v0.9.1', error: body});
  assert.deepEqual(codecFor(undefined).errorMessage(error), {error: body});
});

test("an obscured value is echoed only with its own surface's action", () => {
  const secret = field('root', 'PIN', '/pin', {variant: 'obscured'});
  const {session} = start([create({sendDataModel: true}), update([secret]), write('/', {pin: '1234', name: 'Ann'})]);
  const echoed = (acting) => JSON.stringify(session.dataEcho(acting).a2uiClientDataModel.surfaces.main);
  assert.match(echoed('main'), /1234/);
  for (const acting of [undefined, 'other']) assert.equal(echoed(acting), '{"pin":"","name":"Ann"}');
});

test('a component that waited for its surface keeps the place of its own message', () => {
  const {session, errors} = start();
  const components = [{id: 'root', component: {Text: {}}}];
  session.store.apply({surfaceUpdate: {surfaceId: 'main', components}}, undefined, () => ({line: 1, column: 1}));
  session.store.apply({beginRendering: {surfaceId: 'main', root: 'root'}}, undefined, () => ({line: 2, column: 1}));
  assert.deepEqual(
    errors.map(({line}) => line),
    [1],
  );
});
