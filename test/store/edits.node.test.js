import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import * as fc from 'fast-check';
import {column, create, field, surface, update, write} from '../support/messages.js';
import {start} from '../support/session.js';

const form = [field('root', 'Name', '/form/name')];
const NAME = ['form', 'name'];

/** A session with one surface, and that surface's data as the view uses it. */
function open(input) {
  const started = start(input);
  return {...started, visitor: started.session.store.surfaces.get('main').data};
}

function typed(name = '') {
  const opened = open(surface(form, {form: {name}}));
  opened.visitor.edit(NAME, 'Ada');
  return {...opened, name: () => opened.data().form?.name};
}

test('a replay that passes through older values costs no edit, and ends at what it says', () => {
  const stream = [...surface(form, {form: {name: 'Loading'}}), write('/form/name', ''), write('/stock', 'Sold out')];
  const {session, visitor, data} = open(stream);
  visitor.edit(NAME, 'Ada');
  session.store.resume();
  session.push([...stream.slice(0, -1), write('/stock', 'In stock')]);
  assert.deepEqual(data(), {form: {name: 'Ada'}, stock: 'In stock'});
  session.push([write('/form/name', 'York'), write('/form/name', '')]);
  assert.equal(data().form.name, '');
});

test('an edit that a new value has replaced does not come back with the old one', async () => {
  const {session, name} = typed();
  session.push(write('/', {form: {name: 'York'}}));
  await Promise.resolve();
  session.push(write('/', {form: {name: ''}}));
  assert.equal(name(), '');
});

test('an action that is not delivered hands nothing over, though the agent wrote meanwhile', () => {
  const {session, visitor, name} = typed();
  const undo = visitor.handOver();
  session.push(write('/form', {name: ''}));
  assert.equal(name(), '');
  undo();
  assert.equal(name(), 'Ada');
});

test('an edit stays handed over if one of two actions is delivered', () => {
  const {session, visitor, name} = typed();
  const undo = visitor.handOver();
  visitor.handOver();
  undo();
  session.push(write('/form/name', ''));
  assert.equal(name(), '');
});

test('a value is still a typed one after its echo, and not after another value', () => {
  const {session, visitor} = typed();
  visitor.handOver();
  session.push(write('/form', {name: 'Ada'}));
  assert.equal(visitor.isTyped([NAME]), true);
  session.push(write('/form/name', 'Eve'));
  assert.equal(visitor.isTyped([['form']]), false);
});

test('a draft that is given its first id stays as it was handed over', () => {
  const {session, visitor, data} = typed();
  visitor.handOver();
  session.push(write('/form/id', 42));
  assert.deepEqual(data(), {form: {name: 'Ada', id: 42}});
});

test('a snapshot tells what was handed over from what was not', () => {
  const restoredAfter = (more, agents) => {
    const {session, visitor} = typed();
    more(visitor);
    const restored = start(JSON.stringify(session.snapshot()));
    assert.deepEqual([restored.data(), restored.session.snapshot()], [session.getData('main'), session.snapshot()]);
    restored.session.push(write('/form/name', agents));
    return restored.data().form.name;
  };
  const typeOn = (visitor) => {
    visitor.handOver();
    visitor.edit(NAME, 'Ada L');
  };
  assert.deepEqual(
    [restoredAfter(() => {}, ''), restoredAfter((visitor) => visitor.handOver(), ''), restoredAfter(typeOn, 'Ada')],
    ['Ada', '', 'Ada L'],
  );
});

test("items that the visitor adds or removes outlive the agent's changes to the others", () => {
  const rows = ['a', 'b', 'c'].map((name) => ({name, price: 1}));
  const {session, visitor, data} = open(surface([], {rows}));
  visitor.remove(['rows', '0']);
  visitor.append(['rows'], {name: 'mine'});
  visitor.edit(['rows', '2', 'name'], 'mine too');
  const restored = start(session.snapshot());
  for (const each of [session, restored.session]) each.push([write('/rows', rows), write('/rows/1/price', 5)]);
  const expected = {rows: [{name: 'b', price: 5}, rows[2], {name: 'mine too'}]};
  assert.deepEqual([data(), restored.data()], [expected, expected]);
  visitor.handOver();
  visitor.remove(['rows', '0']);
  session.push(write('/rows/2/price', 7));
  assert.deepEqual(data(), {rows: [rows[2], {name: 'mine too', price: 7}]});
  visitor.handOver();
  session.push(write('/rows', rows));
  assert.deepEqual(data(), {rows});
});

test("a checkpoint puts the agent's part back, and keeps what was typed", () => {
  const {session, visitor, data} = typed();
  const main = session.store.surfaces.get('main');
  visitor.handOver();
  const revert = main.checkpoint();
  session.push([write('/', {form: {name: 'Done'}, more: 1}), update([column('root', ['new']), column('new', [])])]);
  revert();
  assert.deepEqual(
    [data(), main.definitions.size, main.definitions.get('root').type],
    [{form: {name: 'Ada'}}, 1, 'TextField'],
  );
});

test('the revision rises for news only', () => {
  const {session, visitor} = typed();
  const main = session.store.surfaces.get('main');
  const {revision} = main;
  visitor.edit(NAME, 'Eve');
  session.push([write('/', {form: {name: ''}}), update(form)]);
  assert.equal(main.revision, revision);
  session.push(write('/a', 1));
  assert.ok(main.revision > revision);
});

test("the agent's values under edits count towards the limit", () => {
  const megabyte = 'x'.repeat(2 ** 20);
  const {session, errors} = start(create());
  for (let n = 0; n < 100; n++) session.push([write(`/k${n}`, megabyte), write(`/k${n}///`, 0)]);
  assert.match(errors[0].message, /"dataBytes"/);
});

test('whatever is written and edited, the snapshot restores it and deleting frees the budget', async () => {
  const keys = fc.array(fc.constantFrom('a', 'id', '0', '1', 'pin'), {maxLength: 3});
  const {value} = fc.letrec((tie) => ({
    value: fc.oneof(
      {maxDepth: 3},
      fc.constantFrom('', 'x', 1, 2, null),
      fc.array(tie('value'), {maxLength: 3}),
      fc.dictionary(fc.constantFrom('a', 'id', 'pin'), tie('value'), {noNullPrototype: true}),
    ),
  }));
  const ops = fc.constantFrom('write', 'write', 'write', 'edit', 'edit', 'append', 'remove', 'handOver', 'end');
  await fc.assert(
    fc.property(fc.boolean(), fc.array(fc.tuple(ops, keys, value), {maxLength: 20, size: 'max'}), (obscured, steps) => {
      const pin = field('pin', 'PIN', 'pin', obscured && {variant: 'obscured'});
      const {session, visitor, data, errors} = open(surface([column('root', {componentId: 'pin', path: '/a'}), pin]));
      for (const [op, path, json] of steps) {
        try {
          if (op === 'write') session.push(write(`/${path.join('/')}`, json));
          else if (op === 'end') session.end();
          else visitor[op](path, structuredClone(json));
        } catch (fault) {
          assert.equal(fault.code, 'DATA_ERROR', fault.stack);
        }
      }
      for (const {code, message} of errors) assert.equal(code, 'DATA_ERROR', message);
      const restored = start(JSON.stringify(session.snapshot()));
      assert.deepEqual(restored.errors, []);
      if (!obscured) assert.deepEqual(restored.data(), data());
      session.push([write('/', {}), {version: 'v0.9', deleteSurface: {surfaceId: 'main'}}]);
      assert.equal(session.store.budget.room('dataBytes'), session.limits.dataBytes);
    }),
    {seed: 1, numRuns: Number(process.env.RUNS ?? 500)},
  );
});

test('snapshots of the first release restore whole, and their edits are still edits', () => {
  const stored = JSON.parse(readFileSync('test/cases/snapshots-1.json', 'utf8'));
  for (const [version, {snapshot, data, agentsData}] of Object.entries(stored)) {
    const restored = start(snapshot);
    assert.deepEqual([restored.data(), restored.errors], [data, []], version);
    restored.session.push(agentsData);
    assert.deepEqual(restored.data(), data, version);
  }
});
