import * as inspector from './inspector.js';

const [example, format, reset, source, replay, speed, progress, prose] = document.querySelectorAll(
  '#example, #format, #reset, #source, #replay, #speed, #progress, #prose',
);
/** Milliseconds without typing after which the text is drawn. */
const PAUSE = 150;

let surface = document.querySelector('a2ui-surface');
/** The ids that the messages so far have named. */
const surfaceIds = new Set();
let said = '';
let typing, frame;

function noteMessage(message) {
  const [operation = 'message', body] = Object.entries(Object(message)).find(([key]) => key !== 'version') ?? [];
  const ids = Array.isArray(body?.components) ? body.components.map((component) => component?.id) : [body?.path];
  surfaceIds.add(body?.surfaceId);
  inspector.add('messages', `${operation} ${ids.filter((id) => typeof id === 'string').join(', ')}`, message);
}

// Each format is wrapped, to see the messages that it compiles on their way to the element.
const formats = {json: A2UI.jsonFormat, express: A2UI.expressFormat, 'express-0.9': A2UI.express09Format};
for (const [name, inner] of Object.entries(formats)) {
  A2UI.defineFormat(name, {
    read: (context, output) =>
      inner.read(context, {
        ...output,
        message(message, firstComponent) {
          [message].flat().forEach(noteMessage);
          output.message(message, firstComponent);
        },
      }),
  });
}

function showData() {
  inspector.clear(['data']);
  for (const id of surfaceIds) {
    const data = surface.getData(id);
    if (data !== undefined) inspector.add('data', id, data);
  }
}

function setReplaying(on) {
  replay.textContent = on ? 'Stop' : 'Replay';
  progress.hidden = !on;
  cancelAnimationFrame(frame);
}

/** Starts again with an empty element. */
function restart() {
  clearTimeout(typing);
  setReplaying(false);
  inspector.clear();
  surfaceIds.clear();
  prose.textContent = said = '';
  const fresh = Object.assign(document.createElement('a2ui-surface'), {format: format.value});
  surface.replaceWith(fresh);
  surface = fresh;
  surface.addEventListener('a2ui-action', ({detail}) => inspector.add('actions', detail.name, detail));
  surface.addEventListener('a2ui-error', ({detail}) => inspector.add('errors', detail.message, detail));
  surface.addEventListener('a2ui-prose', ({detail}) => (prose.textContent = (said += detail.text).trim()));
  surface.addEventListener('a2ui-change', showData);
}

function show() {
  restart();
  surface.push(source.value);
  surface.end();
  showData();
}

function stream() {
  restart();
  setReplaying(true);
  const text = source.value;
  let [position, then] = [0, undefined];
  frame = requestAnimationFrame(function step(now) {
    const from = position;
    position += ((now - (then ?? now)) / 1000) * speed.value;
    then = now;
    surface.push(text.slice(Math.floor(from), Math.floor(position)));
    if (position < text.length) {
      progress.value = position / text.length;
      frame = requestAnimationFrame(step);
    } else {
      surface.end();
      setReplaying(false);
    }
    showData();
  });
}

// Edits are kept for each example, so that neither a reload nor a look at another example loses them.
function keepDraft() {
  sessionStorage.setItem(example.value, JSON.stringify({text: source.value, format: format.value}));
}

async function load() {
  const name = example.value;
  sessionStorage.setItem('example', name);
  const draft = JSON.parse(sessionStorage.getItem(name)) ?? {
    format: example.selectedOptions[0].dataset.format,
    text: await (await fetch(`examples/${name}`)).text(),
  };
  if (name !== example.value) return;
  [source.value, format.value] = [draft.text, draft.format];
  show();
}

source.addEventListener('input', () => {
  clearTimeout(typing);
  typing = setTimeout(show, PAUSE);
  keepDraft();
});
format.addEventListener('change', () => {
  show();
  keepDraft();
});
reset.addEventListener('click', () => {
  sessionStorage.removeItem(example.value);
  load();
});
example.addEventListener('change', load);
replay.addEventListener('click', () => (progress.hidden ? stream() : setReplaying(false)));

example.value = sessionStorage.getItem('example') ?? example.value;
load();
