// A workload's `make` gives `before`, messages that are drawn untimed; `steps`, each a batch of messages or a key to
// type; and `shows`, the text that must then be in the page, in order. Empty `shows` means an empty page.
import {update, write} from '../support/messages.js';
import {
  checkedRows,
  essay,
  form,
  item,
  lines,
  mixed,
  longList,
  longTable,
  nested,
  picker,
  rows,
  times,
} from './surfaces.js';
import {messagesFor} from './versions.js';

const remove = (surfaceId) => ({version: 'v0.9', deleteSurface: {surfaceId}});
const draw = (surface, version) => ({steps: [messagesFor(surface, version)], shows: surface.shows});
const list = (count) => rows(times(count, item));

/** Draws a card and takes it away again, so that no contestant is timed on its first run. */
export const warmUp = (version) =>
  version === 'v0.8'
    ? [messagesFor(mixed(30), version, 'warm'), [{deleteSurface: {surfaceId: 'warm'}}]]
    : [messagesFor(mixed(30), version, 'warm'), [{...remove('warm'), version}]];

function cards(count, keep) {
  const card = mixed(30);
  const step = (n) => [...(n && !keep ? [remove(`s${n - 1}`)] : []), ...messagesFor(card, 'v0.9', `s${n}`)];
  return {steps: times(count, step), shows: times(keep ? count : 1, () => card.shows).flat()};
}

function changes(size, count) {
  const items = times(size, item);
  const steps = times(count, (n) => {
    const index = (n * 37) % size;
    items[index].price = `${n}.99 USD`;
    return [write(`/items/${index}/price`, items[index].price)];
  });
  return {before: messagesFor(list(size)), steps, shows: rows(items).shows};
}

function replacement(size) {
  const after = rows(times(size, (n) => (n % 10 ? item(n) : {...item(n), price: `${n}.99 USD`})));
  return {before: messagesFor(list(size)), steps: [[write('/items', after.data.items)]], shows: after.shows};
}

const appends = (size, count) => ({
  before: messagesFor(list(size)),
  steps: times(count, (n) => [write(`/items/${size + n}`, item(size + n))]),
  shows: list(size + count).shows,
});

function removals(size, count) {
  const gone = new Set(times(count, (n) => (n * 37) % size));
  const steps = [...gone].map((index) => [write(`/items/${index}`)]);
  return {before: messagesFor(list(size)), steps, shows: rows(times(size, item).filter((_, n) => !gone.has(n))).shows};
}

/** The root names all its children at the start; the last `count` of them come one by one. */
function arrivals(size, count) {
  const {components, data, shows} = lines(size);
  const steps = components.slice(-count).map((component) => [update([component])]);
  return {before: messagesFor({components: components.slice(0, -count), data}), steps, shows};
}

/** The last 8 kB of a text come in `count` pieces, each message holding the whole text so far. */
function growth({components, data, shows, bold}, count) {
  const upTo = (n) => data.essay.slice(0, data.essay.length - Math.round(8000 * (1 - n / count)));
  const steps = times(count, (n) => [write('/essay', upTo(n + 1))]);
  return {before: messagesFor({components, data: {essay: upTo(0)}}), steps, shows, bold};
}

const record = (n) => ({id: `r${n}`, ...item(n)});

/** The list is written whole ten times, each time as `change` makes it from the last. */
function rewrites(size, change) {
  let items = times(size, record);
  const before = messagesFor(rows(items));
  const steps = times(10, (n) => {
    items = change(items, n);
    return [write('/items', items)];
  });
  return {before, steps, shows: rows(items).shows};
}

const insertAtTop = (items) => [record(items.length), ...items];

/** Moves every fiftieth row to the end. */
function reorder(items, step) {
  const {stays, moves} = Object.groupBy(items, (_, n) => (n % 50 === step ? 'moves' : 'stays'));
  return [...stays, ...moves];
}

function typing(surface) {
  const keys = times(100, (n) => 'abcdefghij'[n % 10]);
  return {before: messagesFor(surface), steps: keys, shows: [keys.join(''), ...surface.shows]};
}

/** A whole surface as a transport would bring it: a component a message, twenty messages at a time. */
function streamed(size) {
  const {before, steps, shows} = arrivals(size, size);
  return {steps: [before, ...times(size / 20, (n) => steps.slice(n * 20, n * 20 + 20).flat())], shows};
}

/** These make up the geometric mean. */
export const main = {
  cold: {title: 'Cold: load the script by `src`, draw a 30-component card', cold: 'src', make: () => draw(mixed(30))},
  warm: {title: 'That card, warm, 50 times', make: () => cards(50)},
  mixed: {title: '2,000 mixed components', make: () => draw(mixed(2000))},
  list: {title: '1,000 templated rows of 5 components', heap: true, make: () => draw(list(1000))},
  updates: {title: '500 single-value updates to that list', make: () => changes(1000, 500)},
  replace: {title: 'Replace the array, 10% changed', make: () => replacement(1000)},
  delete: {
    title: 'Delete that surface',
    make: () => ({before: messagesFor(list(1000)), steps: [[remove('main')]], shows: []}),
  },
  append: {title: 'Append 300 rows, a message each', make: () => appends(0, 300)},
  stream: {title: '1,000 components, a message each', make: () => arrivals(1000, 1000)},
  markdown: {title: 'Markdown growing to 8 kB in 500 updates', markdown: true, make: () => growth(essay(8000), 500)},
  typing: {title: '100 keystrokes in a 200-field form with checks', make: () => typing(form(200))},
};

/** A small and a large form of one workload, named with their sizes. */
const sized = (name, sizes, title, make, options) =>
  Object.fromEntries(
    sizes.map((size) => [
      `${name}-${size}`,
      {title: title.replace('#', size.toLocaleString('en-US')), make: () => make(size), ...options},
    ]),
  );

export const further = {
  modules: {title: 'Cold, from `dist/browser`', cold: 'module', make: main.cold.make},
  inline: {title: 'Cold, with the script inline', cold: 'inline', make: main.cold.make},
  ...sized('v0.8', [200, 2000], 'v0.8: # mixed components', (n) => draw(mixed(n), 'v0.8'), {version: 'v0.8'}),
  ...sized('1.0', [100, 1000], '1.0: # templated rows', (n) => draw(list(n), '1.0'), {version: '1.0'}),
  ...sized('sse', [100, 1000], 'SSE: # components', streamed, {via: 'sse'}),
  ...sized('port', [100, 1000], 'MessagePort: # components', streamed, {via: 'port'}),
  ...sized('surfaces', [20, 200], '# surfaces in one page', (n) => cards(n, true)),
  ...sized('nested', [5, 15], 'Three nested templates of # items', (n) => draw(nested(n))),
  ...sized('picker', [500, 5000], 'A picker of # options', (n) => draw(picker(n))),
};

const withMarkdown = {markdown: true, only: ['ours', 'web_core']};
const keyed = {only: ['ours', 'react', 'web_core', 'json-render']};
const official = {only: ['ours', 'react', 'web_core']};

/** Changes to a list as a whole, each small and ten times larger. */
export const lists = {
  ...sized('insert', [100, 1000], '10 rows inserted at the top of #', (n) => rewrites(n, insertAtTop), keyed),
  ...sized('reorder', [100, 1000], '10 reorders of # rows', (n) => rewrites(n, reorder), keyed),
  ...sized('check', [100, 1000], '100 keystrokes under a check of all # rows', (n) => typing(checkedRows(n)), official),
  ...sized(
    'bullets',
    [8000, 80_000],
    'The last 8 kB of one Markdown list of #',
    (n) => growth(longList(n), 50),
    withMarkdown,
  ),
  ...sized(
    'table',
    [8000, 80_000],
    'The last 8 kB of one Markdown table of #',
    (n) => growth(longTable(n), 50),
    withMarkdown,
  ),
};

const unseen = {hidden: true, only: ['ours', 'floor']};

/** The same changes to a small and a large surface, hidden so that only script is timed. */
export const scaling = {
  ...sized('scale-value', [100, 10_000], '2,000 changed values in # rows', (n) => changes(n, 2000), unseen),
  ...sized('scale-append', [100, 10_000], '500 rows appended to #', (n) => appends(n, 500), unseen),
  ...sized('scale-remove', [1000, 10_000], '500 rows removed from #', (n) => removals(n, 500), {
    ...unseen,
    only: ['ours'],
  }),
  ...sized('scale-stream', [1000, 10_000], 'The last 500 of # components', (n) => arrivals(n, 500), unseen),
  ...sized(
    'scale-markdown',
    [8000, 80_000],
    'The last 8 kB of # characters of Markdown',
    (n) => growth(essay(n), 200),
    {
      ...unseen,
      markdown: true,
    },
  ),
};

const inNode = {node: true, only: ['ours', 'web_core']};

export const core = {
  ...sized('core-mixed', [2000, 20_000], 'Node: # mixed components', (n) => draw(mixed(n)), inNode),
  ...sized('core-stream', [1000, 10_000], 'Node: # components, a message each', (n) => arrivals(n, n), inNode),
  ...sized('core-updates', [100, 10_000], 'Node: 5,000 changed values in # rows', (n) => changes(n, 5000), inNode),
};
