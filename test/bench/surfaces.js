// The surfaces that the workloads draw, in v0.9. Each has its components, its data and the text that it must show.
import {button, column, field, text} from '../support/messages.js';

export const times = (count, make) => Array.from({length: count}, (_, i) => make(i));

const row = (id, children) => ({id, component: 'Row', children});
const list = (id, componentId, path) => ({id, component: 'List', children: {componentId, path}});

/** Ten components of seven kinds. */
const section = (n) => [
  {id: `card${n}`, component: 'Card', child: `body${n}`},
  column(`body${n}`, [`title${n}`, `note${n}`, `name${n}`, `line${n}`]),
  text(`title${n}`, `Section ${n} title`, {variant: 'caption'}),
  text(`note${n}`, {path: `/notes/n${n}`}),
  field(`name${n}`, `Guest ${n} name`, `/names/n${n}`),
  row(`line${n}`, [`agree${n}`, `save${n}`]),
  {id: `agree${n}`, component: 'CheckBox', label: `Terms ${n} agreed`, value: {path: `/agreed/n${n}`}},
  ...button(`save${n}`, `Save ${n} now`, {}),
  {id: `rule${n}`, component: 'Divider'},
];

export function mixed(components) {
  const count = components / 10;
  const keyed = (make) => Object.fromEntries(times(count, (n) => [`n${n}`, make(n)]));
  return {
    components: [column('root', times(count, (n) => [`card${n}`, `rule${n}`]).flat()), ...times(count, section).flat()],
    data: {notes: keyed((n) => `Note ${n} for the kitchen`), names: keyed(() => ''), agreed: keyed(() => false)},
    shows: times(count, (n) => [
      `Section ${n} title`,
      `Note ${n} for the kitchen`,
      `Guest ${n} name`,
      `Terms ${n} agreed`,
      `Save ${n} now`,
    ]).flat(),
  };
}

export const item = (n) => ({name: `Item ${n} of the order`, price: `${n}.50 EUR`});

/** A templated row of five components for each item. */
export const rows = (items) => ({
  components: [
    list('root', 'row', '/items'),
    row('row', ['name', 'price', 'pick']),
    text('name', {path: 'name'}),
    text('price', {path: 'price'}),
    ...button('pick', 'Pick', {name: {path: 'name'}}),
  ],
  data: {items},
  shows: items.flatMap(({name, price}) => [name, price, 'Pick']),
});

export const lines = (count) => ({
  components: [
    column(
      'root',
      times(count, (n) => `line${n}`),
    ),
    ...times(count, (n) => text(`line${n}`, `Line ${n} arrived`)),
  ],
  data: {},
  shows: times(count, (n) => `Line ${n} arrived`),
});

/** Three levels of templates, each of `width` items. */
export function nested(width) {
  const level = (name, depth) =>
    times(width, (n) => ({name: `${name}.${n} `, ...(depth && {parts: level(`${name}.${n}`, depth - 1)})}));
  const names = (parts = []) => parts.flatMap((part) => [part.name, ...names(part.parts)]);
  const parts = level('Part', 2);
  return {
    components: [
      list('root', 'outer', '/parts'),
      column('outer', ['name', 'inners']),
      list('inners', 'inner', 'parts'),
      column('inner', ['name', 'leaves']),
      list('leaves', 'name', 'parts'),
      text('name', {path: 'name'}),
    ],
    data: {parts},
    shows: names(parts),
  };
}

export function picker(count) {
  const options = times(count, (n) => ({label: `Option ${n} of many`, value: `o${n}`}));
  return {
    components: [
      {
        id: 'root',
        component: 'ChoicePicker',
        label: 'Choose',
        variant: 'multipleSelection',
        options,
        value: {path: '/chosen'},
      },
    ],
    data: {chosen: []},
    shows: options.map(({label}) => label),
  };
}

/** Fields with two checks each, under a text that repeats the first. */
export function form(count) {
  const checks = (value) => [
    {condition: {call: 'required', args: {value}}, message: 'Needed'},
    {condition: {call: 'length', args: {value, max: 500}}, message: 'Too long'},
  ];
  const fields = times(count, (n) => field(`f${n}`, `Field ${n} label`, `/f${n}`, {checks: checks({path: `/f${n}`})}));
  return {
    components: [column('root', ['echo', ...fields.map(({id}) => id)]), text('echo', {path: '/f0'}), ...fields],
    data: Object.fromEntries(fields.map(({id}) => [id, 'x'])),
    shows: fields.map(({label}) => label),
  };
}

/** A field in each row, and a button whose check reads the whole list. */
export function checkedRows(count) {
  const checks = [{condition: {call: 'required', args: {value: {path: '/items'}}}, message: 'Add a row'}];
  return {
    components: [
      column('root', ['echo', 'rows', 'send']),
      text('echo', {path: '/items/0/name'}),
      list('rows', 'name', '/items'),
      field('name', 'Name', 'name'),
      ...button('send', 'Send all', {items: {path: '/items'}}, {checks}),
    ],
    data: {items: times(count, item)},
    shows: ['Send all'],
  };
}

const chapter = (n) => `## Step ${n} of the plan

Book the **table ${n}** early, since the room fills by seven and *the terrace* closes when it rains. Ask for \`menu-${n}\`.

- Confirm the number of guests
- Tell the kitchen about allergies
- Leave a telephone number

That ends step ${n} here.

`;

/** Markdown of about `length` characters: `head`, then pieces that each have one bold phrase. */
function markdown(length, head, piece, shows) {
  const count = Math.ceil(length / piece(10).length);
  return {
    components: [text('root', {path: '/essay'})],
    data: {essay: head + times(count, piece).join('')},
    shows: times(count, shows).flat(),
    bold: count,
  };
}

export const essay = (length) =>
  markdown(length, '', chapter, (n) => [`Step ${n} of the plan`, `table ${n}`, `That ends step ${n} here.`]);

const guest = (n) => `Guest ${n} came`;

export const longList = (length) => markdown(length, '', (n) => `- **${guest(n)}** and sat by the window\n`, guest);

export const longTable = (length) =>
  markdown(length, '| Who | Seat |\n|---|---|\n', (n) => `| **${guest(n)}** | By the window |\n`, guest);
