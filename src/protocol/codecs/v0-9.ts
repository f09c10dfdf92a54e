import type {Codec} from '../codec.ts';
import {functionsByName} from '../catalog-schema.ts';
import {clone, type Json} from '../json.ts';
import type {AgentMessage, Version} from '../messages.ts';
import {parsePointer, toPointer} from '../pointer.ts';
import {invalid, locate} from '../validation.ts';
import {errorBody, markOf} from './common.ts';
import {inlineComponents, inlineFunction} from './inline-catalog.ts';

export const v09Codec = (version: Version): Codec => ({
  edition: '0.9',
  version,
  createsLast: false,
  mapsAreLists: false,
  faultStopsAction: false,
  hasCalls: true,
  hasRemoteCalls: false,
  sigils: [''],
  themeKey: 'theme',
  echoKey: 'a2uiClientDataModel',

  rootId: () => 'root',

  readPath: (pointer) => ({
    path: parsePointer(pointer[0] === '.' ? pointer.replace(/^\.(?:\/|$)/, '') : pointer),
    from: pointer[0] === '/' ? 'root' : 'item',
  }),

  readWrite(body) {
    const pointer = (body.path ?? '') as string;
    if (pointer && pointer[0] !== '/') throw locate(invalid(['path'], 'must start with "/"'), 'updateDataModel');
    return {path: parsePointer(pointer), value: body.value as Json | undefined, mark: markOf(pointer)};
  },

  readType({component}) {
    if (typeof component !== 'string') throw invalid(['component'], 'must be the name of a component');
    return component;
  },

  readProperties: (source) => source,

  placeInSource: (_, place) => [...place],

  canName: (key) => key !== '' && key !== '__proto__',

  writeMessage: (surfaceId, {path, value, mark = ''}) =>
    ({version, updateDataModel: {surfaceId, path: (toPointer(path) || '/') + mark, value}}) as AgentMessage,

  componentsMessage: (surfaceId, components) => ({version, updateComponents: {surfaceId, components}}) as AgentMessage,

  surfaceMessages(settings, root, content) {
    if (!settings) return content;
    const messages = [{version, createSurface: settings} as unknown as AgentMessage, ...content];
    // A root that was found at the end of a turn is named as such, so that the restored surface draws at once.
    if (root && root.id !== 'root') {
      messages.push(this.componentsMessage(settings.surfaceId as string, [{...root, id: 'root'}]));
    }
    return messages;
  },

  actionMessage: (action) => ({version, action}),

  errorMessage: (error) => ({version, error: errorBody(error)}),

  inlineCatalog(schema) {
    const functions = Object.entries(functionsByName(schema)).map(([name, entry]) => {
      const {args, description, returnType} = inlineFunction(schema, entry);
      return {
        name,
        parameters: args,
        description,
        returnType: returnType === 'validationResult' ? 'boolean' : returnType,
      };
    });
    return clone({catalogId: schema.catalogId, components: inlineComponents(schema), functions});
  },
});
