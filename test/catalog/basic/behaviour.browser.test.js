import {loadCases, runCases} from '../../support/cases.js';

const [behaviour, forms] = await Promise.all(['behaviour', 'forms'].map(loadCases));

describe('behaviour cases', () => runCases(behaviour));
describe('form cases', () => runCases(forms));
