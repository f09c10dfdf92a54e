import type {Json} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {AgentMessage, Capabilities} from '../protocol/messages.ts';
import type {Source, Status} from '../transport/connection.ts';
import {unwrapToolResult} from '../transport/index.ts';
import type {InterruptAnswer, PageTool} from '../transport/turn.ts';
import {BaseElement, type Upload} from '../view/component.ts';
import type {Strings} from '../view/strings.ts';
import {catalogDefaults, styleSheets} from './catalog-defaults.ts';
import {Controller} from './controller.ts';
import type {Presenter} from './presenter.ts';
import type {SavedConversation} from './saved.ts';

const ATTRIBUTES = [
  'src',
  'action',
  'protocol',
  'format',
  'events',
  'surface-id',
  'catalog-id',
  'media-hosts',
  'markdown',
];
const PROPERTIES = ['readonly', 'source', 'fetch', 'limits', 'strings', 'context', 'tools', 'upload'];
const propertyOf = (attribute: string): string =>
  attribute.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());

/**
 * What `<a2ui-surface>` and `<a2ui-chat>` have in common: they take part in a conversation, and draw its surfaces.
 *
 * @attr {string} src - URL of the stream: SSE, JSON Lines or one JSON document.
 * @attr {string} action - URL to which actions and errors are POSTed.
 * @attr {'ag-ui' | 'a2a' | 'ai-sdk' | 'mcp-app'} protocol - The agent's protocol. Absent means plain A2UI.
 * @attr {string} format - The format of incoming text: `json`, `express` or `express-0.9`.
 * @attr {string} events - Event names to hear on a supplied `EventSource`.
 * @attr {string} surface-id - Show only this surface.
 * @attr {string} catalog-id - Further ids that name the basic catalog.
 * @attr {string} media-hosts - The other hosts from which media loads unasked. `*` allows all.
 * @attr {'off'} markdown - `off` shows every string literally.
 * @attr {boolean} readonly - Turns inputs and event actions off.
 * @fires {CustomEvent<Action>} a2ui-action - The visitor has acted. Cancel it and nothing is sent.
 * @fires {CustomEvent<A2uiError>} a2ui-error - Something was refused or has failed.
 * @fires {CustomEvent<Change>} a2ui-change - The visitor has edited a bound value.
 * @fires {CustomEvent<{text: string, messageId?: string}>} a2ui-prose - The next piece of what the agent says outside its UI.
 * @fires {CustomEvent<{status: Status}>} a2ui-status - The connection's status has changed.
 * @fires {CustomEvent<{surfaceId: string}>} a2ui-create - A surface has been created.
 * @fires {CustomEvent<{surfaceId: string}>} a2ui-delete - A surface has been deleted.
 * @fires {CustomEvent<{interrupts: Interrupt[]}>} a2ui-interrupt - The agent asks. Cancel it to answer by `resume()`.
 */
export class ConversationElement extends BaseElement {
  static readonly observedAttributes = [...ATTRIBUTES, 'readonly', 'lang'];

  // Each reflects its attribute, so that frameworks may set either.
  declare src: string | null;
  declare action: string | null;
  declare protocol: 'ag-ui' | 'a2a' | 'ai-sdk' | 'mcp-app' | null;
  declare format: string | null;
  declare events: string | null;
  declare surfaceId: string | null;
  declare catalogId: string | null;
  declare mediaHosts: string | null;
  declare markdown: 'off' | null;

  static {
    this.reflect(ATTRIBUTES);
  }

  /** Gives each attribute a property. */
  protected static reflect(attributes: string[]): void {
    for (const name of attributes) {
      Object.defineProperty(this.prototype, propertyOf(name), {
        configurable: true,
        get(this: Element) {
          return this.getAttribute(name);
        },
        set(this: Element, value: string | null | undefined) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  readonly #controller: Controller;

  /** `ownProperties` are the further ones that a subclass lets the page set. */
  protected constructor(createPresenter: (controller: Controller) => Presenter, ownProperties: string[] = []) {
    super();
    const root = this.attachShadow({mode: 'open'});
    root.adoptedStyleSheets.push(...styleSheets());
    this.#controller = new Controller(root, createPresenter);
    // Properties that the page set before the script loaded hide the accessors.
    for (const name of [...ATTRIBUTES.map(propertyOf), ...PROPERTIES, ...ownProperties]) {
      if (!Object.hasOwn(this, name)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** Turns inputs and event actions off. */
  get readonly(): boolean {
    return this.hasAttribute('readonly');
  }

  set readonly(value: boolean | undefined) {
    // React and Vue may give an attribute's empty string.
    this.toggleAttribute('readonly', Boolean(value) || (value as unknown) === '');
  }

  /** Where messages come from, in place of `src`. With another element, both show one conversation. */
  get source(): Source | ConversationElement | null {
    const {followed, source} = this.#controller.settings;
    return (followed?.element as ConversationElement | undefined) ?? source ?? null;
  }

  set source(source: Source | ConversationElement | null | undefined) {
    if (source instanceof Element) customElements.upgrade(source);
    if (source instanceof ConversationElement) this.#controller.set({followed: source.#controller, source: undefined});
    else this.#controller.set({followed: undefined, source: source || undefined});
  }

  /** Replaces `window.fetch` for this element, to add headers or credentials. */
  get fetch(): typeof fetch | undefined {
    return this.#controller.settings.fetch;
  }

  set fetch(replacement: typeof fetch | undefined) {
    this.#controller.set({fetch: replacement});
  }

  /** The limits in force. Set it to an object of overrides. */
  get limits(): Limits {
    return {...this.#controller.conversation.session.limits};
  }

  set limits(overrides: Partial<Limits> | undefined) {
    this.#controller.set({limits: overrides});
  }

  /** The built-in words. Set it to an object of replacements. */
  get strings(): Strings {
    return {...catalogDefaults.strings, ...this.#controller.settings.strings};
  }

  set strings(replacements: Partial<Strings> | undefined) {
    const given = Object.entries(replacements ?? {}).filter(([, text]) => typeof text === 'string');
    this.#controller.set({strings: Object.fromEntries(given) as Record<string, string>});
  }

  /** What the page wants the agent to know, sent with each turn: an object, or a function that gives one. */
  get context(): object | undefined {
    return this.#controller.settings.context;
  }

  set context(context: object | undefined) {
    this.#controller.set({context});
  }

  /** The page's functions that the agent may call, by name. */
  get tools(): Record<string, PageTool> | undefined {
    return this.#controller.settings.tools;
  }

  set tools(tools: Record<string, PageTool> | undefined) {
    this.#controller.set({tools});
  }

  /** Stores a file that the visitor has picked, and gives its URL. */
  get upload(): Upload | undefined {
    return this.#controller.settings.upload;
  }

  set upload(upload: Upload | undefined) {
    this.#controller.set({upload: upload ?? undefined});
  }

  get status(): Status {
    return this.#controller.conversation.status;
  }

  /** What to tell the agent, under the protocol's metadata keys. */
  get capabilities(): Capabilities {
    return this.#controller.conversation.session.capabilities();
  }

  /** Resolves when all that was pushed is in the DOM. */
  get updateComplete(): Promise<void> {
    return this.#controller.updateComplete();
  }

  /** Takes a message, an array of them, an MCP tool result, or text cut anywhere. Bad input is reported, never thrown. */
  push(input: unknown): void {
    const {session} = this.#controller.conversation;
    for (const part of unwrapToolResult(input) ?? [input]) session.push(part);
  }

  /** The turn is over: reports what is unfinished. */
  end(): void {
    this.#controller.conversation.end();
  }

  /** Sends a visitor's message. Resolves once its reply has ended, to whether it was delivered. */
  send(text: string): Promise<boolean> {
    return this.#controller.conversation.say(this.#controller, String(text));
  }

  /** Ends the running turn, on the server too. What has come stays. */
  stop(): void {
    this.#controller.conversation.stop();
  }

  /** Runs the last turn again in place of what it drew, if it failed or was stopped. Resolves as `send` does. */
  retry(): Promise<boolean> {
    return this.#controller.conversation.retry(this.#controller);
  }

  /** Answers the agent's open questions. Those left out are cancelled. Resolves as `send` does. */
  resume(answers: InterruptAnswer[]): Promise<boolean> {
    return this.#controller.conversation.resume(this.#controller, answers);
  }

  /** The surfaces, edits and thread as JSON, less what obscured fields hold. */
  save(): SavedConversation {
    const {conversation, presenter} = this.#controller;
    return {...conversation.save(), ...presenter.save?.()};
  }

  /** Takes what `save` gave, or its JSON text, and sends nothing. Resolves to false if it is refused, and reports why. */
  async restore(saved: SavedConversation | string): Promise<boolean> {
    const {conversation, presenter} = this.#controller;
    return (await conversation.restore(saved, {check: presenter.check})) ?? false;
  }

  /** A copy of a surface's data model. */
  getData(surfaceId: string): Json | undefined {
    return this.#controller.conversation.session.getData(surfaceId);
  }

  /** Plain A2UI messages that rebuild the present state when pushed, less what obscured fields hold. */
  snapshot(): AgentMessage[] {
    return this.#controller.conversation.session.snapshot();
  }

  /** @internal */
  connectedCallback(): void {
    this.#controller.invalidate();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#controller.disconnected();
  }

  /** @internal */
  attributeChangedCallback(name: string): void {
    this.#controller.attributeChanged(name);
  }
}
