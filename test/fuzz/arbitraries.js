// Random streams: valid ones over a few ids and paths, so that they collide often, and mutations of them.
import * as fc from 'fast-check';
import {BASIC, create, update, write} from '../support/messages.js';

const id = fc.constantFrom('root', 'a', 'b', 'c', 'd', 'e');
const key = fc.constantFrom('x', 'y', 'rows', '0', '1', '2');
const absolute = fc.array(key, {maxLength: 3}).map((keys) => `/${keys.join('/')}`);
const path = fc.oneof(absolute, key, fc.constantFrom('/rows', '.'));
const words = fc.constantFrom(
  '',
  'plain',
  '**bold** é😀',
  '# Title\n\n- a\n- b',
  '`{"a": [1,]}`',
  'say "hi" \\ }',
  '[l](https://example.com/)',
  '3',
);
// A link is judged when it is drawn, and later fields can make its data a secret. So links stay out of the data.
const dataWords = words.filter((word) => !word.includes('](http'));
const {data} = fc.letrec((tie) => ({
  data: fc.oneof(
    {maxDepth: 3},
    dataWords,
    fc.integer({min: -2, max: 5}),
    fc.boolean(),
    fc.constant(null),
    fc.array(tie('data'), {maxLength: 3}),
    fc.dictionary(key, tie('data'), {maxKeys: 3, noNullPrototype: true}),
  ),
}));

const object = (required, optional = {}) =>
  fc.record({...required, ...optional}, {requiredKeys: Object.keys(required), noNullPrototype: true});
const one = fc.constantFrom;

function component(mark) {
  const binding = path.map((pointer) => ({[`${mark}path`]: pointer}));
  const call = (name, args) => object({[`${mark}call`]: one(name), args: object(args)});
  const string = fc.oneof(
    words,
    binding,
    call('formatString', {value: absolute.map((pointer) => `<\${${pointer}}>`)}),
    call('formatNumber', {value: binding}),
  );
  const children = fc.oneof(fc.array(id, {maxLength: 4}), object({componentId: id, path}));
  const checks = {
    [`${mark}checks`]: fc.array(object({condition: call('required', {value: binding}), message: words}), {
      maxLength: 1,
    }),
  };
  const common = {weight: one(1, 2), [`${mark}accessibility`]: object({}, {label: string})};
  const type = (name, required, optional) => object({id, component: one(name), ...required}, {...optional, ...common});
  return fc.oneof(
    {weight: 4, arbitrary: type('Text', {text: string}, {variant: one('caption', 'body', mark ? 'body' : 'h2')})},
    {weight: 3, arbitrary: type('Column', {children}, {align: one('center', 'end')})},
    type('Row', {children}, {justify: one('center', 'spaceBetween')}),
    type('List', {children}, {direction: one('horizontal', 'vertical')}),
    type('Card', {child: id}),
    type('Tabs', {tabs: fc.array(object({title: string, child: id}), {minLength: 1, maxLength: 2})}),
    type('Modal', {trigger: id, content: id}),
    type(
      'Button',
      {child: id, action: object({event: object({name: one('go'), context: object({value: binding})})})},
      checks,
    ),
    type('TextField', {label: string, value: binding}, {variant: one('longText', 'obscured'), ...checks}),
    type('CheckBox', {label: string, value: binding}),
    type('ChoicePicker', {options: fc.array(object({label: string, value: words}), {maxLength: 2}), value: binding}),
    type('Slider', {value: binding, max: one(5, 10)}),
    type('Icon', {name: fc.oneof(one('add', 'star'), binding)}),
    type('Divider', {}, {axis: one('vertical')}),
  );
}

/** The messages for one surface, each of them valid alone. */
export const stream = one('v0.9', '1.0').chain((version) => {
  const components = fc.uniqueArray(component(version === '1.0' ? '@' : ''), {
    minLength: 1,
    maxLength: 6,
    selector: ({id}) => id,
  });
  const message = fc.oneof(
    components.map((list) => update(list, version)),
    fc.tuple(absolute, data).map(([pointer, value]) => write(pointer, value, version)),
  );
  return fc
    .array(message, {minLength: 3, maxLength: 14, size: 'max'})
    .map((messages) => [create({}, version), ...messages]);
});

const literalString = 'old';
const OLD = [
  {
    surfaceUpdate: {
      surfaceId: 'main',
      components: Object.entries({
        root: {List: {children: {template: {componentId: 'a', dataBinding: '/rows'}}}},
        a: {Row: {children: {explicitList: ['b', 'c', 'd']}, distribution: 'center'}},
        b: {Button: {child: 'e', primary: true, action: {name: 'go', context: [{key: 'x', value: {path: '/x'}}]}}},
        c: {
          MultipleChoice: {
            selections: {path: 'y', literalArray: []},
            options: [{label: {literalString}, value: 'v'}],
            maxAllowedSelections: 1,
          },
        },
        d: {TextField: {label: {literalString}, text: {path: 'x', literalString}, validationRegexp: '^a'}},
        e: {Image: {url: {path: '/x'}, usageHint: 'icon'}},
      }).map(([id, component]) => ({id, component})),
    },
  },
  {
    dataModelUpdate: {
      surfaceId: 'main',
      path: '/rows',
      contents: [{key: '0', valueMap: [{key: 'x', valueString: '[1]'}]}],
    },
  },
  {beginRendering: {surfaceId: 'main', root: 'root', styles: {font: 'serif', primaryColor: '#336699'}}},
];
const CALLS = [
  {
    version: '1.0',
    callRendererFunction: {
      functionCallId: 'f',
      callFunction: {'@call': 'not', catalogId: BASIC['1.0'], args: {value: true}},
    },
  },
  {version: '1.0', agentFunctionResponse: {functionCallId: 'f', value: 1}},
  {version: 'v0.9', deleteSurface: {surfaceId: 'other'}},
];

const name = one(
  '__proto__',
  'constructor',
  'toString',
  'innerHTML',
  'length',
  'script',
  'path',
  '@path',
  'call',
  '@call',
  'args',
  'children',
  'component',
  'id',
  'value',
  'Text',
  'Video',
  'openUrl',
  '@index',
  'v1.0',
  '',
  '/',
  '${',
  'javascript:x',
  '<img src=x>',
);
const junk = fc.oneof(
  name,
  fc.jsonValue({maxDepth: 2}),
  one(1e308, -1, [], {}, [[]], null),
  fc.dictionary(name, name, {maxKeys: 2}),
);

function placesIn(value, found = []) {
  if (typeof value === 'object' && value) {
    for (const key of Object.keys(value)) placesIn(value[key], (found.push([value, key]), found));
  }
  return found;
}

/** A stream in which a few members have been replaced, removed, renamed or copied from elsewhere. */
export const mutatedStream = fc
  .tuple(
    fc.oneof({weight: 3, arbitrary: stream}, one(OLD)),
    fc.array(fc.tuple(fc.nat(), one('set', 'drop', 'rename', 'copy'), junk, name, fc.nat()), {
      minLength: 1,
      maxLength: 6,
    }),
  )
  .map(([original, mutations]) => {
    const messages = structuredClone([...original, ...CALLS]);
    for (const [pick, kind, value, newKey, from] of mutations) {
      const places = placesIn(messages);
      const [holder, key] = places[pick % places.length];
      const [otherHolder, otherKey] = places[from % places.length];
      const put = (name, value) =>
        Object.defineProperty(holder, name, {
          value: structuredClone(value),
          enumerable: true,
          writable: true,
          configurable: true,
        });
      if (kind === 'rename' && !Array.isArray(holder)) put(newKey, holder[key]);
      if (kind === 'rename' || kind === 'drop') delete holder[key];
      else put(key, kind === 'set' ? value : otherHolder[otherKey]);
    }
    return JSON.parse(JSON.stringify(messages));
  });
