import {html, nothing, type PropertyDeclarations} from 'lit';
import {wording} from '../strings.ts';
import {NamedElement, notice, type Content} from './element.ts';

type LineKind = 'added' | 'removed' | 'meta' | 'context';

/** Milliseconds for which the button tells how the copying went. */
const FEEDBACK = 2000;
/** What a line counts for against the `instances` limit, since all are laid out in one go. */
const LINE_COST = 8;

function kindOf(line: string, index: number, lines: string[]): LineKind {
  // "--- " alone may be a removed line that began with "-- ". A file's header has both of its lines.
  const namesFile = (at: number) => lines[at]?.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ');
  if (namesFile(index) || namesFile(index - 1) || /^(?:@@|diff |index |\\)/.test(line)) return 'meta';
  if (line.startsWith('+')) return 'added';
  return line.startsWith('-') ? 'removed' : 'context';
}

/** A diff as runs of lines of one kind. */
function runsOf(diff: string): {kind: LineKind; text: string}[] {
  const runs: {kind: LineKind; text: string}[] = [];
  diff.split(/(?<=\n)/).forEach((text, index, lines) => {
    const kind = kindOf(text, index, lines);
    const last = runs.at(-1);
    if (last?.kind === kind) last.text += text;
    else runs.push({kind, text});
  });
  return runs;
}

export class ExtrasCode extends NamedElement {
  static override properties: PropertyDeclarations = {text: {}, language: {}};

  declare text?: string;
  declare language?: string;
  #buttonWord: 'copy' | 'copied' | 'copyFailed' = 'copy';
  #timer?: ReturnType<typeof setTimeout>;

  protected override render(): Content {
    const {a2ui, accessibility, language} = this;
    this.setClasses('a2ui-code', 'a2ui-block');
    if (!a2ui.claim((this.text ?? '').split('\n').length * LINE_COST)) return notice(a2ui);
    return html`
      <div part="code-header">
        <span>${language}</span>
        <button part="code-copy" type="button" aria-live="polite"
          @click=${this.#copy}>${wording(a2ui, this.#buttonWord)}</button>
      </div>
      <pre part="code-text" dir="ltr" translate="no" tabindex="0" role="group"
        aria-label=${accessibility?.label || wording(a2ui, 'code')}
        aria-description=${accessibility?.description || nothing}><code>${this.#renderText()}</code></pre>`;
  }

  #renderText(): string | Content[] {
    const text = this.text ?? '';
    if (!/^(?:diff|patch)$/i.test(this.language ?? '')) return text;
    return runsOf(text).map((run) => html`<span part="code-${run.kind}">${run.text}</span>`);
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.text ?? '');
      this.#say('copied');
    } catch {
      // A page that is not secure, or a frame without the permission, has no clipboard.
      const code = this.querySelector('code');
      if (code) getSelection()?.selectAllChildren(code);
      this.#say('copyFailed');
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#say('copy'), FEEDBACK);
  }

  #say(word: 'copy' | 'copied' | 'copyFailed'): void {
    this.#buttonWord = word;
    if (this.isConnected) this.requestUpdate();
  }
}
