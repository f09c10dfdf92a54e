const form = document.querySelector('form');
const gallery = document.querySelector('.gallery');
const examples = await (await fetch('examples.json')).json();

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

function exhibit({name, messages}) {
  const surface = create('a2ui-surface');
  const output = create('output', {className: 'note'});
  surface.addEventListener('a2ui-action', ({detail}) => {
    output.value = `Action ${detail.name}: ${JSON.stringify(detail.context)}`;
  });
  surface.addEventListener('a2ui-error', ({detail}) => (output.value = `Error: ${detail.message}`));
  surface.push(messages);
  surface.end();
  const section = create('section', {id: name});
  section.append(create('h2', {textContent: name}), surface, output);
  return section;
}

function showExamples() {
  gallery.replaceChildren(...examples.filter(({version}) => version === form.elements.version.value).map(exhibit));
}

function applySwitches() {
  const {theme, width, direction} = Object.fromEntries(new FormData(form));
  document.documentElement.style.colorScheme = theme === 'system' ? '' : theme;
  gallery.style.setProperty('--width', width === 'full' ? '100%' : `${width}px`);
  gallery.dir = direction;
}

for (const [name, value] of new URLSearchParams(location.search)) {
  const select = form.querySelector(`[name="${CSS.escape(name)}"]`);
  if (select && [...select.options].some((option) => option.value === value)) select.value = value;
}

form.addEventListener('change', ({target}) => {
  history.replaceState(null, '', `?${new URLSearchParams(new FormData(form))}`);
  if (target.name === 'version') showExamples();
  else applySwitches();
});
applySwitches();
showExamples();
