// Input as real models and agents send it.
import {loadCases, runCases} from '../support/cases.js';

const cases = await loadCases('reports');
const options = [
  {label: {literal: 'Ankara'}, value: 'a'},
  {label: {literalString: 'Bursa'}, value: 'b'},
];

describe('input with one possible meaning', () => runCases(cases));

describe('v0.8 as the official renderers take it', () =>
  runCases([
    {
      name: 'v08-numbered-map',
      about: 'A numbered valueMap gives the selections of a picker.',
      steps: [
        {
          push: [
            {dataModelUpdate: {contents: [{key: 'towns', valueMap: [{key: '0', valueString: 'b'}]}]}},
            {
              surfaceUpdate: {
                components: [{id: 'root', component: {MultipleChoice: {selections: {path: '/towns'}, options}}}],
              },
            },
            {beginRendering: {root: 'root'}},
          ],
        },
        {checked: {name: 'Bursa', is: true}},
        {checked: {name: 'Ankara', is: false}},
        {errors: 'none'},
      ],
    },
  ]));
