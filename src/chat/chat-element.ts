import {ConversationElement, type Strings} from '../index.ts';
import css from './chat.css';
import {Chat} from './chat.ts';
import {chatStrings, type ChatStrings} from './strings.ts';

let sheet: CSSStyleSheet | undefined;

/**
 * A whole assistant: a transcript of messages, prose and live cards, and a composer.
 *
 * @tag a2ui-chat
 * @attr {'local' | 'session'} persist - Keeps the conversation across reloads, by `src` and the element's `id`.
 * @attr {'never'} lock - `never` keeps a card open to use after its primary action has been answered.
 * @slot header - Above the transcript.
 * @slot empty - Shown until the first message.
 * @slot loading - Shown while a turn runs.
 * @slot error - Shown when the stream has failed.
 * @csspart transcript - The box that scrolls.
 * @csspart user-message - A message of the visitor's.
 * @csspart agent-message - The agent's prose.
 * @csspart composer - The field and its button.
 */
export class A2uiChatElement extends ConversationElement {
  static override readonly observedAttributes = [...ConversationElement.observedAttributes, 'persist', 'lock', 'id'];

  declare persist: 'local' | 'session' | null;
  declare lock: 'never' | null;

  static {
    this.reflect(['persist', 'lock']);
  }

  readonly #chat: Chat;

  constructor() {
    let chat!: Chat;
    super((controller) => (chat = new Chat(controller)), ['persist', 'lock']);
    this.#chat = chat;
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
    }
    this.shadowRoot?.adoptedStyleSheets.push(sheet);
  }

  /** The built-in words. Set it to an object of replacements. */
  override get strings(): Strings & ChatStrings {
    return {...chatStrings, ...super.strings};
  }

  override set strings(replacements: Partial<Strings & ChatStrings> | undefined) {
    super.strings = replacements;
  }

  /** Starts a new thread, and deletes what `persist` has stored of the old one. */
  clear(): void {
    this.#chat.clear();
  }

  /** Focuses the composer. */
  override focus(options?: FocusOptions): void {
    this.#chat.focus(options);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-chat': A2uiChatElement;
  }
}
