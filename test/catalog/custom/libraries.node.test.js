// Catalogs written with zod, Valibot and ArkType.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {toStandardJsonSchema} from '@valibot/to-json-schema';
import {type} from 'arktype';
import * as v from 'valibot';
import {z} from 'zod';
import {defineCatalog} from '../../../src/catalog.ts';
import {start} from '../../support/session.js';
import {brief, common, surfaceOf} from './support.js';

const libraries = {
  zod: {
    Badge: z.object({label: z.string().max(5), tone: z.enum(['calm', 'loud']).optional(), count: z.int().optional()}),
    scale: z.object({n: z.number(), by: z.number().default(2)}),
  },
  valibot: {
    Badge: toStandardJsonSchema(
      v.object({
        label: v.pipe(v.string(), v.maxLength(5)),
        tone: v.optional(v.picklist(['calm', 'loud'])),
        count: v.optional(v.pipe(v.number(), v.integer())),
      }),
    ),
    scale: toStandardJsonSchema(v.object({n: v.number(), by: v.optional(v.number(), 2)})),
  },
  arktype: {
    Badge: type({label: 'string <= 5', 'tone?': "'calm' | 'loud'", 'count?': 'number.integer'}),
    scale: type({n: 'number', by: 'number = 2'}),
  },
};

const faults = (catalogId, root) => brief(start(surfaceOf(catalogId, [{id: 'root', ...root}])).errors);

/** The response to a call by the agent. */
function call(catalogId, name, args) {
  const {promise, resolve} = Promise.withResolvers();
  const callFunction = {'@call': name, catalogId, args};
  start({version: '1.0', callRendererFunction: {functionCallId: 'c', callFunction}}, {send: resolve});
  return promise.then((message) => message.rendererFunctionResponse);
}

for (const [catalogId, {Badge, scale}] of Object.entries(libraries)) {
  test(`${catalogId} describes components and functions`, async () => {
    await defineCatalog({
      schema: {
        catalogId,
        components: {Badge},
        functions: {scale: {parameters: scale, allowedCallers: 'rendererOrAgent'}},
      },
      functions: {scale: ({n, by}) => n * by},
    });
    const badge = (values) => faults(catalogId, {component: 'Badge', ...values});
    assert.deepEqual(badge({label: 'New', tone: 'calm', count: 3}), []);
    assert.deepEqual(badge({label: {path: '/a'}, count: {call: 'scale', args: {n: {path: '/n'}}}}), []);
    assert.deepEqual(
      [{}, {label: 'Too long'}, {label: 4}, {label: 'A', tone: 'red'}, {label: 'A', count: 0.5}].flatMap(badge),
      ['label', 'label', 'label', 'tone', 'count'].map((name) => `VALIDATION_FAILED /components/0/${name}`),
    );
    assert.equal((await call(catalogId, 'scale', {n: 4})).value, 8);
    assert.equal((await call(catalogId, 'scale', {n: {'@path': '/absent'}})).value, null);
  });
}

test("a function's arguments pass the library's own refinements and transforms", async () => {
  const parameters = z.object({
    code: z
      .string()
      .refine((code) => code !== 'no', 'not that')
      .transform((code) => [...code]),
  });
  await defineCatalog({
    schema: {catalogId: 'spell', functions: [{name: 'spell', parameters, allowedCallers: 'agentOnly'}]},
    functions: {spell: ({code}) => code.join('-')},
  });
  assert.equal((await call('spell', 'spell', {code: 'ab'})).value, 'a-b');
  assert.match((await call('spell', 'spell', {code: 'no'})).error.message, /"code" is not valid: not that/);
});

test('a library schema may be recursive, and may name a common type', async () => {
  const Node = z.object({
    name: z.string(),
    get nodes() {
      return z.array(Node).optional();
    },
  });
  const Tree = z.object({top: Node, action: z.any().meta(common('Action')).optional()});
  await defineCatalog({schema: {catalogId: 'tree', components: {Tree, Node}, functions: {walk: Node}}});
  const top = {name: 'a', nodes: [{name: 'b', nodes: [{name: 3}]}]};
  assert.deepEqual(faults('tree', {component: 'Tree', top}), [
    'VALIDATION_FAILED /components/0/top/nodes/0/nodes/0/name',
  ]);
  assert.deepEqual(faults('tree', {component: 'Node', ...top}), [
    'VALIDATION_FAILED /components/0/nodes/0/nodes/0/name',
  ]);
  assert.deepEqual(faults('tree', {component: 'Tree', top: {name: 'a'}, action: {}}), [
    'VALIDATION_FAILED /components/0/action',
  ]);
});

test('what is no Standard JSON Schema is refused with the cause', async () => {
  const refusals = [
    [v.object({}), /at \/components\/Own: it is a valibot schema .* toStandardJsonSchema/],
    [z.object({day: z.date()}), /at \/components\/Own: it cannot be written as JSON Schema/],
    [z.string(), /at \/components\/Own\/type: it must be "object"/],
    [() => {}, /neither JSON Schema nor/],
    [{label: z.string()}, /at \/components\/Own\/label: /],
  ];
  for (const [Own, cause] of refusals) {
    await assert.rejects(defineCatalog({schema: {catalogId: 'bad', components: {Own}}}), cause);
  }
});

test("the manual's example with zod defines its catalog", async () => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync('docs/catalogs.md', 'utf8'));
  const sources = {'a2ui-surface/catalog': '../../../src/catalog.ts'};
  const resolved = code.replace(/from '(.*)'/g, (_, name) => `from '${import.meta.resolve(sources[name] ?? name)}'`);
  await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
  assert.deepEqual(faults('shop', {component: 'Badge', label: {call: 'double', args: {n: {path: '/n'}}}}), []);
});

test('a schema of the whole call is refused, as it would hide the arguments', async () => {
  const functions = {double: z.object({args: z.object({n: z.number()})})};
  await assert.rejects(defineCatalog({schema: {catalogId: 'bad', functions}}), /at \/functions\/double: .* no "args"/);
});
