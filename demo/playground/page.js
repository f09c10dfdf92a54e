// The playground's controls. The demo server bundles this file with CodeMirror.
import * as drafts from './drafts.js';
import {Editor} from './editor.js';
import * as inspector from './inspector.js';
import * as preview from './preview.js';

const [example, format, reset, replay, speed, note, stage] = [
  'example',
  'format',
  'reset',
  'replay',
  'speed',
  'note',
  'stage',
].map((id) => document.getElementById(id));
/** Milliseconds without typing after which the text is drawn. */
const PAUSE = 150;
/** The entry of the list of examples that holds work from someone else's address. */
const SHARED = 'shared';

const editor = new Editor(document.getElementById('source'), edited);
let errors = [];
let typing;
/** The format before a reset, for as long as the button would undo that. */
let formatBeforeReset;
/** Counts what is opened and saved, so that a slow step does not overwrite a later one. */
let revision = 0;

const current = () => ({example: example.value, format: format.value, text: editor.text});
const optionFor = (select, value) => [...select.options].find((option) => option.value === value);

/** The two versions of Express often look alike, and then the chosen one stays. */
function formatOf(text) {
  const detected = A2UI.detectFormat(text);
  return detected === 'express' && format.value !== 'json' ? format.value : detected;
}

function setFormat(name) {
  format.value = name;
  editor.setFormat(name);
}

function setReplaying(on) {
  replay.textContent = on ? 'Stop' : 'Replay';
  if (!on) preview.stop();
}

function offerUndo(formatBefore) {
  formatBeforeReset = formatBefore;
  reset.textContent = formatBefore ? 'Undo reset' : 'Reset';
}

function forgetErrors() {
  clearTimeout(typing);
  errors = [];
  editor.mark(errors);
}

function show() {
  forgetErrors();
  setReplaying(false);
  preview.show(current());
}

async function save() {
  const [draft, mine] = [current(), ++revision];
  try {
    drafts.store(draft);
  } catch (error) {
    note.value = `The browser could not keep this draft, so only the address holds it. ${error.message}`;
  }
  const fragment = await drafts.toFragment(draft);
  if (mine === revision) history.replaceState(null, '', fragment);
}

function edited(pasted) {
  note.value = '';
  offerUndo(undefined);
  // The editor takes no changes while it reports one.
  queueMicrotask(() => {
    if (pasted) setFormat(formatOf(editor.text));
    void save();
  });
  clearTimeout(typing);
  typing = setTimeout(show, PAUSE);
}

async function original(name) {
  if (name === SHARED) return {example: name, format: format.value, text: ''};
  const text = await (await fetch(`examples/${name}`)).text();
  return {example: name, format: optionFor(example, name).dataset.format, text};
}

function open(draft) {
  optionFor(example, SHARED).hidden = draft.example !== SHARED && !drafts.storedDraft(SHARED);
  example.value = draft.example;
  format.value = (optionFor(format, draft.format) ?? format.options[0]).value;
  editor.open(draft.text, format.value);
  offerUndo(undefined);
  show();
  void save();
}

async function openExample(name) {
  const mine = ++revision;
  const draft = drafts.storedDraft(name) ?? (await original(name));
  if (mine === revision) open(draft);
}

/** Work from an address never takes the place of a draft that differs from it. */
async function openAddress() {
  if (location.hash) {
    try {
      const draft = await drafts.fromFragment(location.hash);
      const isOwn = optionFor(example, draft.example) && drafts.storedDraft(draft.example)?.text === draft.text;
      return open(isOwn ? draft : {...draft, example: SHARED});
    } catch {
      note.value = 'The work in this address is damaged or cut short, so your own draft is shown.';
    }
  }
  return openExample((optionFor(example, drafts.lastOpened()) ?? example.options[0]).value);
}

stage.addEventListener('a2ui-error', ({detail}) => {
  inspector.add('errors', detail.message, detail, detail.line && (() => editor.jumpTo(detail)));
  errors.push(detail);
  editor.mark(errors);
});
format.addEventListener('change', () => {
  setFormat(format.value);
  show();
  void save();
});
reset.addEventListener('click', async () => {
  if (formatBeforeReset) {
    setFormat(formatBeforeReset);
    return editor.undo();
  }
  const before = format.value;
  const draft = await original(example.value);
  setFormat(draft.format);
  editor.replace(draft.text);
  offerUndo(before);
});
replay.addEventListener('click', () => {
  if (replay.textContent === 'Stop') return setReplaying(false);
  forgetErrors();
  setReplaying(true);
  preview.replay(
    current(),
    () => speed.value,
    () => setReplaying(false),
  );
});
example.addEventListener('change', () => openExample(example.value));
addEventListener('hashchange', openAddress);

await openAddress();
