import {styles} from '../../catalog/basic/elements/index.ts';
import {toError} from '../protocol/errors.ts';
import type {Json} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {AgentMessage, Capabilities} from '../protocol/messages.ts';
import type {Source, Status} from '../transport/connection.ts';
import {unwrapToolResult} from '../transport/index.ts';
import {BaseElement} from '../view/component.ts';
import {defaultStrings, type Strings} from '../view/strings.ts';
import {surfaceStyles} from '../view/theme.ts';
import {Controller} from './controller.ts';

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
const propertyOf = (attribute: string): string =>
  attribute.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());

let sheet: CSSStyleSheet | undefined;

/**
 * Shows the interface that an agent describes in A2UI, and sends the visitor's actions back.
 *
 * @tag a2ui-surface
 * @attr {string} src - URL of the stream: SSE, JSON Lines or one JSON document.
 * @attr {string} action - URL to which actions and errors are POSTed.
 * @attr {'ag-ui' | 'a2a' | 'mcp-app'} protocol - The agent's protocol. Absent means plain A2UI.
 * @attr {string} format - The format of incoming text: `json`, `express` or `express-0.9`.
 * @attr {string} events - Event names to hear on a supplied `EventSource`.
 * @attr {string} surface-id - Show only this surface.
 * @attr {string} catalog-id - Further ids that name the basic catalog.
 * @attr {string} media-hosts - When set, the only other hosts from which media loads.
 * @attr {'off'} markdown - `off` shows every string literally.
 * @fires {CustomEvent<Action>} a2ui-action - The visitor has acted. Cancel it and nothing is sent.
 * @fires {CustomEvent<A2uiError>} a2ui-error - Something was refused or has failed.
 * @fires {CustomEvent<Change>} a2ui-change - The visitor has edited a bound value.
 * @fires {CustomEvent<{text: string}>} a2ui-prose - The next piece of what the agent says outside its UI.
 * @fires {CustomEvent<{status: Status}>} a2ui-status - The connection's status has changed.
 * @slot loading - Shown while the element waits for the agent.
 * @slot error - Shown when the connection has failed.
 */
export class A2uiSurfaceElement extends BaseElement {
  static readonly observedAttributes = [...ATTRIBUTES, 'lang'];

  // Each reflects its attribute, so that frameworks may set either.
  declare src: string | null;
  declare action: string | null;
  declare protocol: 'ag-ui' | 'a2a' | 'mcp-app' | null;
  declare format: string | null;
  declare events: string | null;
  declare surfaceId: string | null;
  declare catalogId: string | null;
  declare mediaHosts: string | null;
  declare markdown: 'off' | null;

  static {
    for (const name of ATTRIBUTES) {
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

  constructor() {
    super();
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync([surfaceStyles, ...styles].join(''));
    this.attachShadow({mode: 'open'}).adoptedStyleSheets = [sheet];
    this.#controller = new Controller(this);
    // Properties that the page set before the script loaded hide the accessors.
    for (const name of [...ATTRIBUTES.map(propertyOf), 'source', 'fetch', 'limits', 'strings']) {
      if (!Object.hasOwn(this, name)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** Where messages come from, in place of `src`. Another `<a2ui-surface>` shares its connection and its store. */
  get source(): Source | A2uiSurfaceElement | null {
    const {leader, source} = this.#controller;
    return (leader?.element as A2uiSurfaceElement) ?? source ?? null;
  }

  set source(source: Source | A2uiSurfaceElement | null | undefined) {
    if (source instanceof Element) customElements.upgrade(source);
    const leader = source instanceof A2uiSurfaceElement ? source.#controller : undefined;
    this.#set({leader, source: (!leader && (source as Source)) || undefined});
  }

  /** Replaces `window.fetch` for this element, to add headers or credentials. */
  get fetch(): typeof fetch | undefined {
    return this.#controller.fetch;
  }

  set fetch(replacement: typeof fetch | undefined) {
    this.#set({fetch: replacement});
  }

  /** The limits in force. Set it to an object of overrides. */
  get limits(): Limits {
    return {...this.#controller.conversation.session.limits};
  }

  set limits(overrides: Partial<Limits> | undefined) {
    this.#set({limits: overrides});
  }

  /** The built-in words. Set it to an object of replacements. */
  get strings(): Strings {
    return {...this.#controller.strings};
  }

  set strings(replacements: Partial<Strings & Record<string, string>> | undefined) {
    const given = Object.entries(replacements ?? {}).filter(([, text]) => typeof text === 'string');
    this.#set({strings: {...defaultStrings, ...Object.fromEntries(given)}});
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
    const controller = this.#controller;
    // A change of an ancestor's `lang` is heard only in a microtask.
    return Promise.resolve().then(() => controller.conversation && controller.stage.scheduler.idle);
  }

  /** Takes a message, an array of them, an MCP tool result, or text cut anywhere. Bad input is reported, never thrown. */
  push(input: AgentMessage | AgentMessage[] | string | object): void {
    const {session} = this.#controller.conversation;
    for (const part of unwrapToolResult(input) ?? [input]) session.push(part);
  }

  /** The turn is over: reports what is unfinished. */
  end(): void {
    this.#controller.conversation.session.end();
  }

  /** Sends a visitor's message to the agent. Resolves to whether it was delivered; a failure is also reported. */
  async send(text: string): Promise<boolean> {
    const controller = this.#controller;
    try {
      await controller.conversation.send(controller, String(text));
      return true;
    } catch (thrown) {
      controller.undelivered(toError(thrown, 'CONNECTION_FAILED'));
      return false;
    }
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
    this.#controller.changed();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#controller.disconnected();
  }

  /** @internal */
  attributeChangedCallback(name: string): void {
    this.#controller.retry ||= name === 'src';
    this.#controller.changed();
  }

  #set(properties: Partial<Controller>): void {
    Object.assign(this.#controller, properties);
    this.#controller.changed();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-surface': A2uiSurfaceElement;
  }
}
