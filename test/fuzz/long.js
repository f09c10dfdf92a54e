// `npm run fuzz`: the properties for ten minutes, on fresh seeds. A failure prints its seed and smallest input.
import * as fc from 'fast-check';
import {properties} from './properties.js';

// The test runner keeps every line that is logged, and bad input logs millions.
console.warn = () => {};

const SHARE = (10 * 60_000) / Object.keys(properties).length;

for (const [name, property] of Object.entries(properties)) {
  it(name, async () => {
    let runs = 0;
    for (const end = Date.now() + SHARE; Date.now() < end; runs += 200) {
      // The timeout makes a hang a failure.
      await fc.assert(property, {numRuns: 200, timeout: 20_000, includeErrorInReport: true});
      // The cases run in microtasks, and the browser frees nothing that it holds for the present task.
      await new Promise((resolve) => setTimeout(resolve));
    }
    console.log(`${runs} runs: ${name}`);
  }).timeout(0);
}
