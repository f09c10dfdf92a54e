// Parsing, validation and the store in Node, with no DOM: `a2ui-surface/core` against web_core's processor.
import assert from 'node:assert/strict';
import {jsonl} from '../support/messages.js';
import {plumbing} from './contestants/plumbing.js';

/** Each opens a store, and can say what its surface holds. */
const OPENERS = {
  async ours() {
    const {Session} = await import('../../dist/esm/core.js');
    const session = new Session({onError: (error) => assert.fail(error.message)});
    const components = () => session.snapshot().flatMap((message) => message.updateComponents?.components ?? []);
    return {push: (text) => session.push(text), data: () => session.getData('main'), count: () => components().length};
  },
  async web_core() {
    const {MessageProcessor} = await import('@a2ui/web_core');
    const {basicCatalog} = await import('@a2ui/web_core/v0_9/basic_catalog');
    const processor = new MessageProcessor([basicCatalog]);
    const surface = () => processor.getSurface('main');
    return {
      ...plumbing((messages) => processor.processMessages(messages)),
      data: () => surface().dataModel.get('/'),
      count: () => [...surface().componentsModel.entries].length,
    };
  },
};

/** The data and the number of components that the messages leave. */
function outcome(messages) {
  const top = {};
  const ids = new Set();
  for (const {updateDataModel, updateComponents} of structuredClone(messages)) {
    for (const {id} of updateComponents?.components ?? []) ids.add(id);
    if (!updateDataModel) continue;
    const keys = ['data', ...updateDataModel.path.split('/').filter(Boolean)];
    keys.slice(0, -1).reduce((value, key) => value[key], top)[keys.at(-1)] = updateDataModel.value;
  }
  return [top.data, ids.size];
}

/** The process's CPU time in ms for the second of two runs, the first being to warm up. */
export async function measureCore(name, workload) {
  const {before, steps} = workload.make();
  const texts = steps.map(jsonl);
  let cpu;
  for (let run = 0; run < 2; run++) {
    const store = await OPENERS[name]();
    if (before) store.push(jsonl(before));
    const start = process.cpuUsage();
    for (const text of texts) store.push(text);
    const {user, system} = process.cpuUsage(start);
    cpu = (user + system) / 1000;
    assert.deepEqual(
      [store.data(), store.count()],
      outcome([...(before ?? []), ...steps.flat()]),
      'The store is wrong',
    );
  }
  return {cpu};
}
