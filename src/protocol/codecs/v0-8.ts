import type {Codec} from '../codec.ts';
import type {Fault} from '../errors.ts';
import {member, type Json} from '../json.ts';
import type {AgentMessage} from '../messages.ts';
import {locate} from '../validation.ts';
import {errorBody, markOf} from './common.ts';
import {inlineV08Catalog} from './v0-8-catalog.ts';
import {placeInSource, readProperties, unwrap} from './v0-8-components.ts';
import {contentsToValue, parseV08Path, TYPED_JSON, valueToEntry} from './v0-8-data.ts';

export const v08Codec: Codec = {
  edition: '0.8',
  version: undefined,
  createsLast: true,
  mapsAreLists: true,
  faultStopsAction: false,
  hasCalls: false,
  hasRemoteCalls: false,
  sigils: [''],
  themeKey: 'styles',

  rootId: (settings) => settings.root as string,

  readPath: (pointer) => ({path: parseV08Path(pointer), from: pointer[0] === '/' ? 'either' : 'item'}),

  readWrite(body, intake) {
    const pointer = (body.path ?? '') as string;
    const contents = body.contents as Json[];
    const mark = markOf(pointer);
    const text = member(contents[0], 'valueString');
    const isTyped = mark && typeof text === 'string' && !text.startsWith(TYPED_JSON);
    try {
      return {path: parseV08Path(pointer), value: isTyped ? text : contentsToValue(contents, intake), mark};
    } catch (fault) {
      throw locate(fault as Fault, 'dataModelUpdate');
    }
  },

  readType: (source) => unwrap(source).type,
  spellingOf: (type, spellings) => (Object.hasOwn(spellings, type) ? spellings[type] : undefined),
  readProperties,
  placeInSource,

  canName: (key) => !/^(?:__proto__)?$|[/.[\]]/.test(key),

  writeMessage: (surfaceId, {path, value = null, mark = ''}) =>
    ({
      dataModelUpdate: {surfaceId, path: `/${path.join('/')}${mark}`, contents: [valueToEntry(value, mark !== '')]},
    }) as AgentMessage,

  componentsMessage: (surfaceId, components) => ({surfaceUpdate: {surfaceId, components}}) as unknown as AgentMessage,

  surfaceMessages: (settings, root, content) =>
    settings ? [...content, {beginRendering: {...settings, root: root?.id ?? settings.root}} as AgentMessage] : content,

  actionMessage: (action) => ({userAction: action}),

  errorMessage: (error) => ({error: errorBody(error)}),

  inlineCatalog: inlineV08Catalog,
};
