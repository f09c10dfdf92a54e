import {toStandardJsonSchema} from '@valibot/to-json-schema';
import {defineCatalog} from 'a2ui-surface/catalog';
import {basicCatalog, type Infer} from 'a2ui-surface/core';
import {type} from 'arktype';
import * as v from 'valibot';
import {z} from 'zod';

interface Total {
  sum: number;
}

const Badge = z.object({label: z.string()});

await defineCatalog({
  schema: {
    catalogId: 'shop',
    components: {Badge, Plain: {type: 'object', properties: {label: {type: 'string'}}}},
    functions: {
      zod: z.object({n: z.number().default(1)}),
      valibot: {parameters: toStandardJsonSchema(v.object({word: v.string()})), returnType: 'string'},
      arktype: type({flag: 'boolean'}),
      plain: {type: 'object', properties: {args: {type: 'object'}}},
      wrong: z.object({n: z.number()}),
      missing: {parameters: type({n: 'number'})},
    },
  },
  extends: basicCatalog,
  elements: {Badge: 'my-badge', Button: {tag: 'ds-button', fire: 'click'}},
  functions: {
    zod: ({n}): Total => ({sum: n * 2}),
    valibot: ({word}, {locale}) => word.toLocaleUpperCase(locale),
    arktype: async ({flag}) => flag satisfies boolean,
    plain: ({anything}) => anything.at(0),
    email: ({value}) => value.includes('@'),
    // @ts-expect-error It is a number.
    wrong: ({n}) => n.toUpperCase(),
    // @ts-expect-error There is no such argument.
    missing: ({m}) => m,
  },
});

// @ts-expect-error It is a string.
export const badge: Infer<typeof Badge> = {label: 1};
