// Streams that must be refused. Each gives the component `bad`, its data, and the limit or cause that its error names.
import {button, column, field, surface, text, update, write} from '../support/messages.js';

const range = (count, make) => Array.from({length: count}, (_, index) => make(index));
const level = (index) => (index ? `level${index}` : 'bad');
const call = (name, args) => ({call: name, args});
const format = (value) => call('formatString', {value});
const nest = (depth, wrap, inner) => range(depth, () => wrap).reduce((value, step) => step(value), inner);
const over = (path, componentId) => ({componentId, path});

export const hostile = {
  'a cycle': () => [[column('bad', ['loop']), column('loop', ['bad'])], {}, /cycle/],
  'a template that repeats itself': () => [[column('bad', over('/rows', 'bad'))], {rows: range(50, Number)}, /cycle/],
  'twenty components that all list one another': () => [
    range(20, (i) => column(level(i), range(20, level))),
    {},
    /"instances"/,
  ],
  'a chain 10,000 deep': () => [
    range(10_000, (i) => ({...column(level(i), [level(i + 1)]), component: i % 2 ? 'Row' : 'Column'})),
    {},
    /"depth"/,
  ],
  '25 levels that each list the next twice': () => [
    range(25, (i) => column(level(i), [level(i + 1), level(i + 1)])),
    {},
    /"instances"/,
  ],
  '200 levels that each list the next twice': () => [
    range(200, (i) => column(level(i), [level(i + 1), level(i + 1)])),
    {},
    /"instances"/,
  ],
  '300 by 300 by 300 templates': () => [
    [...range(3, (i) => column(level(i), over('/rows', level(i + 1)))), text('level3', 'x')],
    {rows: range(300, Number)},
    /"instances"/,
  ],
  'a thousand lists that are each too large': () => [
    [
      column(
        'bad',
        range(1000, (i) => `list${i}`),
      ),
      ...range(1000, (i) => column(`list${i}`, over('/rows', 'inner'))),
      column('inner', over('.', 'leaf')),
      text('leaf', 'x'),
    ],
    {rows: range(400, () => range(400, Number))},
    /"instances"/,
  ],
  'half a million children': () => [
    [
      column(
        'bad',
        range(500_000, () => 'a'),
      ),
    ],
    {},
    /"instances"/,
  ],
  'a huge picker in every row': () => [
    [
      column('bad', over('/rows', 'pick')),
      {id: 'pick', component: 'ChoicePicker', value: [], options: range(5000, (i) => ({label: 'a', value: `${i}`}))},
    ],
    {rows: range(1000, Number)},
    /"instances"/,
  ],
  'deeply nested calls': () => [[text('bad', nest(1000, format, 'x'))], {}, /"depth"/],
  'a deeply nested format string': () => [[text('bad', format('${'.repeat(100_000)))], {}, /"depth"/],
  'a format string that fills itself in': () => [
    [text('bad', format({path: '/self'}))],
    {self: '${formatString(value: /self)}'},
    /"depth"/,
  ],
  'format strings that multiply their input': () => [
    [text('bad', format({path: '/level0'}))],
    Object.fromEntries(range(30, (i) => [`level${i}`, `\${formatString(value: /level${i + 1})}`.repeat(10)])),
    /"steps"/,
  ],
  'a format string that repeats a long value': () => [
    [text('bad', format('${/long}'.repeat(5000)))],
    {long: 'x'.repeat(900_000)},
    /"stringBytes"/,
  ],
  'a string of two megabytes': () => [[text('bad', 'x'.repeat(2 ** 21))], {}, /"stringBytes"/],
  'a paragraph that changes direction at every letter': () => [[text('bad', 'aא'.repeat(200_000))], {}, /"textBytes"/],
  'a letter with 100,000 accents': () => [[text('bad', `a${'\u0301'.repeat(100_000)}`)], {}, /"textBytes"/],
  'a long text in every row': () => [
    [column('bad', over('/rows', 'row')), text('row', {path: '/long'})],
    {rows: range(5000, Number), long: 'word '.repeat(200_000)},
    /"textBytes"/,
  ],
  'a large object written out in every row': () => [
    [column('bad', over('/rows', 'row')), text('row', {path: '/rows'})],
    {rows: range(20_000, (i) => ({name: `row number ${i} of a long list`, more: 'x'.repeat(40)}))},
    /"stringBytes"/,
  ],
  'Markdown with too many nodes in every row': () => [
    [column('bad', over('/rows', 'row')), text('row', '*a* '.repeat(2000))],
    {rows: range(1000, Number)},
    /"instances"/,
  ],
  'a Markdown list of a megabyte': () => [
    [text('bad', '- **Guest** came and sat by the window\n'.repeat(25_000))],
    {},
    /"items"/,
  ],
  'a Markdown table of a megabyte': () => [
    [
      text(
        'bad',
        `| Who | Seat |\n|---|---|\n${'| Guest who came late and sat down | By the window on the left |\n'.repeat(15_000)}`,
      ),
    ],
    {},
    /"items"/,
  ],
  'a slow pattern in every row': () => [
    [
      column('bad', over('/rows', 'row')),
      field('row', 'A', '/long', {
        checks: [{condition: call('regex', {value: {path: '/long'}, pattern: '(.{1,400}){1,40}b'}), message: 'No'}],
      }),
    ],
    {rows: range(500, Number), long: 'a'.repeat(5000)},
    /"steps"/,
  ],
  'a flood of bad components': () => [range(50_000, (i) => ({id: level(i), component: 'Nope'})), {}, /"errors"/],
};

const rowsOf = (count) => range(count, (id) => ({id, note: ''}));
const editedRows = (count) => [
  ...surface([column('root', over('/rows', 'row')), text('row', {path: 'note'})], {rows: rowsOf(count)}),
  ...range(count, (i) => write(`/rows/${i}/note///`, 'mine')),
];

/**
 * Streams that must not hold the page up. Each gives batches of messages, each drawn before the next, or 'press' to
 * press the first button. A `cause` is what an error must name; without one, there must be no error.
 */
export const heavy = {
  'a slow validationRegexp in every row, and a press': () => ({
    batches: [
      surface(
        [
          column('root', ['go', 'list']),
          column('list', over('/rows', 'row')),
          field('row', 'A', '/long', {validationRegexp: '(a?){900}b'}),
          ...button('go', 'Go', {}, {variant: 'primary'}),
        ],
        {rows: range(200, Number), long: 'a'.repeat(5000)},
      ),
      'press',
    ],
    cause: /"steps"/,
  }),
  '1,001 surfaces': () => ({
    batches: [range(1001, (i) => surface([text('root', 'x')], {}, 'v0.9', `s${i}`)).flat()],
    cause: /"surfaces"/,
  }),
  'a megabyte under each of 600 edits': () => {
    const megabyte = 'x'.repeat(2 ** 20);
    const batches = range(600, (i) => [write(`/k${i}`, megabyte), write(`/k${i}///`, 0)]);
    return {batches: [surface([text('root', 'x')]), ...batches], cause: /"dataBytes"/};
  },
  '20,000 edited rows reversed': () => ({batches: [editedRows(20_000), [write('/rows', rowsOf(20_000).reverse())]]}),
  '20,000 edited rows shifted item by item': () => ({
    batches: [editedRows(20_000), rowsOf(20_000).map((row, i) => write(`/rows/${(i + 1) % 20_000}`, row))],
  }),
  '20,000 edited rows removed, then 20,000 short lists': () => ({
    batches: [editedRows(20_000), range(20_000, (i) => write('/rows', [{id: `new${i}`}]))],
  }),
  'a huge edited row removed, then 2,000 small lists and items': () => ({
    batches: [
      [
        ...surface([text('root', 'x')], {rows: [{note: '', parts: range(100_000, Number)}]}),
        write('/rows/0/note///', 'x'),
      ],
      range(2000, (i) => (i % 2 ? write('/rows/0', {name: `n${i}`}) : write('/rows', [{name: `n${i}`}]))),
    ],
  }),
  '2,000 changes to an edited row among large ones': () => ({
    batches: [
      surface([text('root', 'x')], {rows: range(33, (i) => ({name: `n${i}`, parts: range(i && 3000, Number)}))}),
      [write('/rows/0/note///', 'x'), ...range(2000, (i) => write('/rows/0', {name: 'n0', parts: [i]}))],
    ],
    cause: /"steps"/,
  }),
  '20,000 edits that 20,000 writes say nothing of': () => ({
    batches: [
      [...surface([text('root', 'x')]), ...range(20_000, (i) => write(`/k${i}///`, 0))],
      range(20_000, (i) => write('/', {i})),
    ],
    cause: /"steps"/,
  }),
  '20,000 writes inside an edited list': () => ({
    batches: [
      [...surface([text('root', 'x')], {rows: rowsOf(20_000)}), write('/rows/////', rowsOf(19_999))],
      range(20_000, (i) => write(`/rows/${i}/note`, 'new')),
    ],
    cause: /"steps"/,
  }),
  '20,000 writes to a value that 20,000 rows show': () => ({
    batches: [
      surface([column('root', over('/rows', 'row')), text('row', {path: '/a'})], {rows: range(20_000, Number)}),
      range(20_000, (i) => write('/a', i)),
    ],
  }),
  'a field in 2,000 rows that is obscured and shown 2,000 times': () => ({
    batches: [
      surface([column('root', over('/rows', 'row'))], {rows: rowsOf(2000)}),
      range(4000, (i) => update([field('row', 'A', 'note', i % 2 ? {} : {variant: 'obscured'})])),
    ],
  }),
};
