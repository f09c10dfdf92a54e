import assert from 'node:assert/strict';
import {test} from 'node:test';
import * as fc from 'fast-check';
import {sizeOf} from '../../src/protocol/json.ts';
import {create, write} from '../support/messages.js';
import {start} from '../support/session.js';

const after = (version, ...writes) =>
  start([create({}, version), ...writes.map(([path, value]) => write(path, value, version))]);
const oldData = (contents, path) => start({dataModelUpdate: {surfaceId: 'main', path, contents}});

test('a write replaces, and makes the parents that it needs', () => {
  assert.deepEqual(after('v0.9', ['/a', {b: 1, c: 2}], ['/a', {b: 3}]).data(), {a: {b: 3}});
  assert.deepEqual(after('v0.9', ['/a/1/b', 1], ['//x~1y//z~01/', 2]).data(), {a: [null, {b: 1}], 'x/y': {'z~1': 2}});
});

test('null is stored in v0.9 and deletes in 1.0; no value deletes in v0.9 and is invalid in 1.0', () => {
  const start = ['/', {a: 1, b: 2}];
  assert.deepEqual(after('v0.9', start, ['/a', null], ['/b', undefined]).data(), {a: null});
  assert.deepEqual(after('1.0', start, ['/a', null], ['/c/d', null]).data(), {b: 2});
  assert.deepEqual(after('1.0', start, ['/a', undefined]).codes(), ['VALIDATION_FAILED']);
  assert.deepEqual(after('v0.9', start, ['/', null]).data(), {});
});

test('deleting from an array leaves a hole, and past its end does nothing', () => {
  const {data, codes} = after('1.0', ['/a', [1, 2, 3]], ['/a/1', null], ['/a/9', null]);
  assert.deepEqual([data(), codes()], [{a: [1, null, 3]}, []]);
});

test('a list that fills the hole of the one before is news', () => {
  assert.deepEqual(after('v0.9', ['/a', [1, 2]], ['/a/1', undefined], ['/a', [1, 3]]).data(), {a: [1, 3]});
});

test('a write that fails changes nothing', () => {
  const cases = {
    '/a/-': 'DATA_ERROR',
    '/a/01': 'DATA_ERROR',
    '/a/length': 'DATA_ERROR',
    '/n/x': 'DATA_ERROR',
    '/__proto__/x': 'DATA_ERROR',
    a: 'VALIDATION_FAILED',
    '/a/100001': 'LIMIT_EXCEEDED',
    '/new/x/100001': 'LIMIT_EXCEEDED',
  };
  for (const [path, code] of Object.entries(cases)) {
    const {data, codes} = after('v0.9', ['/', {a: [1], n: 5}], [path, 1]);
    assert.deepEqual([data(), codes()], [{a: [1], n: 5}, [code]], path);
  }
});

test('names of built-in members are plain keys', () => {
  const {data, codes} = after('v0.9', ['/constructor/prototype/x', 1], ['/k', JSON.parse('{"__proto__": {"x": 1}}')]);
  assert.equal(JSON.stringify(data()), '{"constructor":{"prototype":{"x":1}},"k":{"__proto__":{"x":1}}}');
  assert.deepEqual([codes(), {}.x], [[], undefined]);
});

test('the store shares no object with its caller', () => {
  const value = {list: [1]};
  const {data} = after('v0.9', ['/', value]);
  value.list.push(2);
  data().list.push(3);
  assert.deepEqual(data(), {list: [1]});
});

test('v0.8 entries become plain data', () => {
  const entries = [
    {key: 'map', valueMap: [{key: 'inner', valueMap: [{key: 'on', valueBoolean: false}]}]},
    {key: 'list', valueArray: [{valueString: 'a'}, 2, {valueMap: [{key: 'n', valueNumber: 0}]}]},
    {key: 'json', valueString: '[{"a": 1}]'},
    {key: 'notJson', valueString: '[ImageUrl]'},
    {key: 'chart.items[0].label', valueString: 'A'},
  ];
  assert.deepEqual(oldData(entries).data(), {
    map: {inner: {on: false}},
    list: ['a', 2, {n: 0}],
    json: [{a: 1}],
    notJson: '[ImageUrl]',
    chart: {items: {0: {label: 'A'}}},
  });
  assert.deepEqual(oldData([{key: '.', valueNumber: 3}], 'a.b').data(), {a: {b: 3}});
  assert.equal(
    oldData([{key: 'a', valueMap: [{key: 'b', valueNumber: '3'}]}]).errors[0].path,
    '/contents/0/valueMap/0/valueNumber',
  );
});

test('the data limit counts what is held, not what has passed through', async () => {
  const path = fc.array(fc.constantFrom('a', 'b', '0', '1', '3'), {maxLength: 3}).map((keys) => `/${keys.join('/')}`);
  const writes = fc.array(fc.tuple(path, fc.option(fc.jsonValue({maxDepth: 2}), {nil: undefined})));
  await fc.assert(
    fc.property(writes, (list) => {
      const {session, data} = after('v0.9', ['/', {}], ...list);
      const {budget, surfaces} = session.store;
      assert.equal(surfaces.get('main').data.size, sizeOf(data()));
      session.push({version: 'v0.9', deleteSurface: {surfaceId: 'main'}});
      assert.equal(budget.room('dataBytes'), session.limits.dataBytes);
    }),
    {seed: 1, numRuns: 300},
  );
});
