const form = document.querySelector('form');
const stage = document.querySelector('.stage');
const timeline = document.querySelector('.timeline');
const status = document.querySelector('[role=status]');

let running;

async function* entriesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read; !(read = await reader.read()).done;) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Starts a bar, and gives the function that extends it. */
function addStep(label, from) {
  const row = timeline.appendChild(document.createElement('li'));
  const time = document.createElement('span');
  row.append(label, time);
  row.style.setProperty('--from', from);
  return (to) => {
    time.textContent = `${Math.round(from)}–${Math.round(to)} ms`;
    row.style.setProperty('--to', to);
    timeline.style.setProperty('--total', Math.max(to, 2000));
  };
}

async function generate(prompt) {
  running?.abort();
  const {signal} = (running = new AbortController());
  const surface = document.createElement('a2ui-surface');
  stage.replaceChildren(surface);
  timeline.replaceChildren();
  status.textContent = '';
  try {
    const response = await fetch('/screens/generate', {method: 'POST', body: JSON.stringify({prompt}), signal});
    if (!response.ok) throw new Error(await response.text());
    let extend;
    for await (const {at, step, message, outcome} of entriesOf(response)) {
      extend?.(at);
      if (step) (extend = addStep(step, at))(at);
      if (message) surface.push(message);
      if (outcome) status.textContent = outcome;
    }
    surface.end();
  } catch (error) {
    if (!signal.aborted) status.textContent = error.message;
  }
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  generate(form.elements.prompt.value);
});
document.querySelector('.examples').addEventListener('click', ({target}) => {
  if (target.matches('button')) generate((form.elements.prompt.value = target.textContent));
});
stage.addEventListener('a2ui-action', ({detail}) => {
  status.textContent = `The screen sent “${detail.name}” with ${JSON.stringify(detail.context)}.`;
});
generate(form.elements.prompt.value);
