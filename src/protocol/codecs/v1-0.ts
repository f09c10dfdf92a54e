import {functionsByName} from '../catalog-schema.ts';
import type {Codec} from '../codec.ts';
import {clone, mapValues} from '../json.ts';
import type {Version} from '../messages.ts';
import {inlineComponents, inlineFunction} from './inline-catalog.ts';
import {v09Codec} from './v0-9.ts';

/** 1.0, as it differs from v0.9. */
export function v10Codec(version: Version): Codec {
  const base = v09Codec(version);
  return {
    ...base,
    edition: '1.0',
    faultStopsAction: true,
    hasRemoteCalls: true,
    // "v1.0" was released with both spellings.
    sigils: version === 'v1.0' ? ['', '@'] : ['@'],
    themeKey: 'surfaceProperties',
    echoKey: 'a2uiRendererDataModel',

    readWrite(body, intake) {
      const write = base.readWrite(body, intake);
      if (write.value === null) write.value = undefined;
      return write;
    },

    writeMessage: (surfaceId, write) => base.writeMessage(surfaceId, {...write, value: write.value ?? null}),

    inlineCatalog(schema) {
      const {catalogId, instructions} = schema;
      const functions = mapValues(functionsByName(schema), (entry, name) => {
        const {args, ...facts} = inlineFunction(schema, entry);
        return {type: 'object', properties: {'@call': {const: name}, args}, required: ['@call'], ...facts};
      });
      const components = inlineComponents(schema);
      return clone({catalogId, protocolVersion: '1.0', ...(instructions && {instructions}), components, functions});
    },
  };
}
