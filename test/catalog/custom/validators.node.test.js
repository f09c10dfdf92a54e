import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Ajv2020} from 'ajv/dist/2020.js';
import {compileCatalog} from '../../../src/compile/source.ts';
import {sameJson} from '../../../src/protocol/json.ts';

const letters = [...'abcdefghijk'];
/** Their validators share code, and some of their words look like the names in that code. */
const schemas = {
  first: {enum: ['a', 'b']},
  second: {enum: ['b', 'schema31.enum', 'validate20', '\u2028']},
  scalars: {enum: [1, true, 'a']},
  structured: {enum: [{a: [2]}, null]},
  text: {type: 'string'},
  map: {type: 'object'},
  either: {type: ['array', 'null', 'number']},
  whole: {type: 'integer'},
  mixed: {anyOf: [{enum: [1, {a: [2]}]}, {type: ['boolean', 'null']}]},
  nullable: {type: ['string', 'number'], nullable: true},
  fixed: {const: {a: [2]}},
  pattern: {type: 'string', pattern: '^validate\\d+$', minLength: 2},
  inner: {
    type: 'object',
    properties: {schema31: {enum: ['a', 1]}, 'a "b"': {enum: ['b', 1]}},
    required: ['validate20'],
  },
  wide: {not: {properties: Object.fromEntries(letters.map((name) => [name, {}])), additionalProperties: false}},
};
const values = [
  ...['a', 'b', 'schema31.enum', 'validate20', 'validate', '\u2028', 1, 1.5, true, null, [], {}, {a: [2]}, {z: 1}],
  ...[{}, {schema31: 'a'}, {schema31: 'b'}, {'a "b"': 'a'}, {'a "b"': 'b'}].map((more) => ({validate20: 1, ...more})),
];

test('compiled validators judge as Ajv does', () => {
  const compiled = compileCatalog({catalogId: 'own', components: {Own: {type: 'object', properties: schemas}}});
  const {properties} = compiled.specs(sameJson)['1.0'].components.Own.shape;
  const ajv = new Ajv2020({strict: false});
  for (const [name, schema] of Object.entries(schemas)) {
    const accepted = values.filter((value) => properties[name].validate(value));
    assert.deepEqual(
      accepted,
      values.filter((value) => ajv.validate(schema, value)),
      name,
    );
    assert.ok(accepted.length, name);
  }
});
