import {upload} from '../upload/upload.js';

const form = document.querySelector('form');
const gallery = document.querySelector('.gallery');
const load = async (file) => (await fetch(file)).json();
const [examples, screens] = await Promise.all([load('examples.json'), load('screens.json')]);

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A section that shows the input in this element, and under it the last action or error. */
function exhibit(name, surface, input) {
  const output = create('output', {className: 'note'});
  surface.addEventListener('a2ui-action', ({detail}) => {
    output.value = `Action ${detail.name}: ${JSON.stringify(detail.context)}`;
  });
  surface.addEventListener('a2ui-error', ({detail}) => (output.value = `Error: ${detail.message}`));
  surface.push(input);
  surface.end();
  const section = create('section', {id: name});
  section.append(create('h2', {textContent: name}), surface, output);
  return section;
}

const exhibitExample = ({name, messages}) => exhibit(name, create('a2ui-surface'), messages);

function exhibitScreen({name, source}, version) {
  const surface = create('a2ui-surface', {format: version === '1.0' ? 'express' : 'express-0.9', upload});
  const section = exhibit(name, surface, `<a2ui>\n${source}</a2ui>`);
  const details = create('details', {className: 'source'});
  details.append(
    create('summary', {textContent: 'Model-written source'}),
    create('pre', {textContent: source, tabIndex: 0, dir: 'ltr'}),
  );
  section.append(details);
  return section;
}

function showExamples() {
  const {set, version} = Object.fromEntries(new FormData(form));
  const sections =
    set === 'business'
      ? screens.map((screen) => exhibitScreen(screen, version))
      : examples.filter((example) => example.version === version).map(exhibitExample);
  gallery.replaceChildren(...sections);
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
  if (target.name === 'set' || target.name === 'version') showExamples();
  else applySwitches();
});
applySwitches();
showExamples();
