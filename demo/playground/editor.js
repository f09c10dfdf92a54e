// The text editor, on CodeMirror.
import {autocompletion} from '@codemirror/autocomplete';
import {isolateHistory, undo} from '@codemirror/commands';
import {json} from '@codemirror/lang-json';
import {HighlightStyle, StreamLanguage, syntaxHighlighting} from '@codemirror/language';
import {lintGutter, setDiagnostics} from '@codemirror/lint';
import {Compartment, EditorState} from '@codemirror/state';
import {EditorView} from '@codemirror/view';
import {tags} from '@lezer/highlight';
import {basicSetup} from 'codemirror';
import {completeExpress, completeJson} from './completion.js';

const EXPRESS_TOKENS = [
  [/^(?:#|\/\/).*/, 'comment'],
  [/^"(?:[^"\\]|\\.)*"?/, 'string'],
  [/^<\/?a2ui>/, 'meta'],
  [/^\$[\w/-]*/, 'propertyName'],
  [/^\??[\w@]+(?=\()/, 'typeName'],
  [/^(?:-?\d[\d.]*|true|false|null)\b/, 'number'],
  [/^\w+|^./, null],
];

const express = StreamLanguage.define({
  token: (stream) => EXPRESS_TOKENS.find(([pattern]) => stream.match(pattern))[1],
});

const colours = HighlightStyle.define([
  {tag: tags.string, color: 'light-dark(#0b6b3a, #8fdcae)'},
  {tag: tags.propertyName, color: 'light-dark(#7a2fb5, #d5b0ff)'},
  {tag: tags.typeName, color: 'var(--accent)'},
  {tag: [tags.number, tags.bool, tags.null], color: 'light-dark(#9a4500, #ffbe85)'},
  {tag: [tags.comment, tags.meta], color: 'var(--muted)'},
]);

const theme = EditorView.theme({
  '&': {height: '100%', fontSize: '0.8125rem'},
  '&.cm-focused': {outline: 'none'},
  '.cm-scroller': {fontFamily: 'ui-monospace, monospace', lineHeight: '1.7'},
  '.cm-cursor': {borderLeftColor: 'var(--ink)'},
  '.cm-gutters, .cm-panels, .cm-tooltip': {background: 'var(--panel)', borderColor: 'var(--line)', color: 'var(--ink)'},
  '.cm-gutters': {color: 'var(--muted)'},
  '.cm-activeLine, .cm-activeLineGutter': {background: 'color-mix(in srgb, var(--accent) 8%, transparent)'},
  // CodeMirror draws these with `data:` pictures, which the strict CSP refuses.
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    textDecoration: 'underline wavy #e5372b',
    textUnderlineOffset: '3px',
  },
  '.cm-lint-marker-error': {content: 'normal', borderRadius: '50%', background: '#e5372b', scale: '0.6'},
  '.cm-selectionBackground': {background: 'color-mix(in srgb, var(--accent) 25%, transparent) !important'},
});

const languageFor = (format) =>
  format === 'json'
    ? [json(), autocompletion({override: [completeJson]})]
    : [express, autocompletion({override: [(context) => completeExpress(context, format)]})];

export class Editor {
  #view;
  #extensions;
  #language = new Compartment();

  /** `onEdit` is told whether the change was a paste. */
  constructor(host, onEdit) {
    this.#extensions = [
      basicSetup,
      theme,
      syntaxHighlighting(colours),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({'aria-label': 'What the agent writes', tabindex: '0'}),
      EditorView.updateListener.of(({docChanged, transactions}) => {
        if (docChanged) onEdit(transactions.some((transaction) => transaction.isUserEvent('input.paste')));
      }),
    ];
    // In a shadow root CodeMirror adopts its stylesheet, which the strict CSP allows.
    this.#view = new EditorView({parent: host.attachShadow({mode: 'open'})});
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Shows another document, with a history of its own. */
  open(text, format) {
    const extensions = [this.#extensions, this.#language.of(languageFor(format))];
    this.#view.setState(EditorState.create({doc: text, extensions}));
  }

  setFormat(format) {
    this.#view.dispatch({effects: this.#language.reconfigure(languageFor(format))});
  }

  /** Replaces the text, as one step that can be undone. */
  replace(text) {
    const changes = {from: 0, to: this.#view.state.doc.length, insert: text};
    this.#view.dispatch({changes, annotations: isolateHistory.of('full')});
  }

  undo() {
    undo(this.#view);
  }

  /** Underlines the value at which each error points. */
  mark(errors) {
    const diagnostics = errors
      .filter(({line}) => line)
      .map((error) => ({...this.#rangeOf(error), severity: 'error', message: error.message}));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  jumpTo(error) {
    this.#view.dispatch({selection: {anchor: this.#rangeOf(error).from}, scrollIntoView: true});
    this.#view.focus();
  }

  #rangeOf({line, column = 1}) {
    const {doc} = this.#view.state;
    const {from, text} = doc.line(Math.min(line, doc.lines));
    const offset = Math.min(column - 1, text.length);
    const [token] = /^(?:"(?:[^"\\]|\\.)*"|[\w$/.?@-]+|.?)/.exec(text.slice(offset));
    return {from: from + offset, to: from + offset + token.length};
  }
}
