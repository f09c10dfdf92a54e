// The lists of messages, data, actions and errors.

/** A stream gives a message for every few characters, so a list shows only its latest entries. */
const SHOWN = 200;

const EMPTY = {
  messages: 'No messages yet.',
  data: 'No surface yet.',
  actions: 'Use the surface, and what the agent would hear shows here.',
  errors: 'No errors.',
};

const list = document.querySelector('#entries');
const tabs = [...document.querySelectorAll('[name=view]')];
const entries = {messages: [], data: [], actions: [], errors: []};
let frame;

function node(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function jumpButton({value: {line, column}, jump}) {
  const button = node('button', `Line ${line}:${column}`);
  button.addEventListener('click', jump);
  return button;
}

function draw() {
  frame = undefined;
  for (const tab of tabs) tab.nextElementSibling.textContent = entries[tab.value].length || '';
  const view = tabs.find((tab) => tab.checked).value;
  const items = entries[view].slice(-SHOWN).map((entry) => {
    if (entry.item) return entry.item;
    const details = node('details', node('summary', entry.title), node('pre', JSON.stringify(entry.value, null, 2)));
    details.open = view === 'data' || view === 'actions';
    entry.item = node('li', details);
    if (entry.jump) entry.item.prepend(jumpButton(entry));
    return entry.item;
  });
  const earlier = entries[view].length - items.length;
  if (earlier) items.unshift(node('li', `${earlier} earlier entries are not shown.`));
  list.replaceChildren(...(items.length ? items : [node('li', EMPTY[view])]));
}

const drawSoon = () => (frame ??= requestAnimationFrame(draw));
for (const tab of tabs) tab.addEventListener('change', draw);

/** `jump` leads to the place in the text, for an error that has one. */
export function add(view, title, value, jump) {
  entries[view].push({title, value, jump});
  drawSoon();
}

/** Empties the named lists, or all of them. */
export function clear(views = Object.keys(entries)) {
  for (const view of views) entries[view] = [];
  drawSoon();
}
