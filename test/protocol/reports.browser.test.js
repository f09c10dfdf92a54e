// Input as real models and agents send it.
import {loadCases, runCases} from '../support/cases.js';

const cases = await loadCases('reports');

describe('input with one possible meaning', () => runCases(cases));
