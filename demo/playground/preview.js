// The element that draws the text, at once or as a stream, and what the inspector learns from it.
import * as inspector from './inspector.js';

const prose = document.querySelector('#prose');
const progress = document.querySelector('#progress');

let surface = document.querySelector('a2ui-surface');
/** The ids that the messages so far have named. */
const surfaceIds = new Set();
let frame;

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
        message(message, ...details) {
          [message].flat().forEach(noteMessage);
          return output.message(message, ...details);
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

export function stop() {
  cancelAnimationFrame(frame);
  progress.hidden = true;
}

/** Starts again with an empty element. */
function restart(format) {
  stop();
  inspector.clear();
  surfaceIds.clear();
  prose.textContent = '';
  const fresh = Object.assign(document.createElement('a2ui-surface'), {format});
  surface.replaceWith(fresh);
  surface = fresh;
  let said = '';
  surface.addEventListener('a2ui-prose', ({detail}) => {
    said += detail.text;
    prose.textContent = said.trim();
  });
  surface.addEventListener('a2ui-action', ({detail}) => inspector.add('actions', detail.name, detail));
  surface.addEventListener('a2ui-change', showData);
}

export function show({text, format}) {
  restart(format);
  surface.push(text);
  surface.end();
  showData();
}

/** Pushes the text at the `speed()` of the moment, in characters a second. */
export function replay({text, format}, speed, onEnd) {
  restart(format);
  progress.hidden = false;
  let position = 0;
  let then;
  frame = requestAnimationFrame(function step(now) {
    const from = position;
    position += ((now - (then ?? now)) / 1000) * speed();
    then = now;
    surface.push(text.slice(Math.floor(from), Math.floor(position)));
    if (position < text.length) {
      progress.value = position / text.length;
      frame = requestAnimationFrame(step);
    } else {
      surface.end();
      onEnd();
    }
    showData();
  });
}
