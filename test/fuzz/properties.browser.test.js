import * as fc from 'fast-check';
import {properties} from './properties.js';

describe('for any stream', () => {
  for (const [name, property] of Object.entries(properties)) {
    it(name, () => fc.assert(property, {seed: 1, numRuns: 150, includeErrorInReport: true}));
  }
});
