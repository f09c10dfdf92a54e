import {Fault, type ErrorCode} from '../protocol/errors.ts';
import {changesAnything, failureOf, isBusy} from './actions.ts';
import type {ComponentElement, ComponentHost, TextRange, Upload} from './component.ts';
import {parentOf} from './focus.ts';
import {inputsIn, submitFrom} from './form.ts';
import {linkChecker} from './links.ts';
import {boundPath, isReadonly, type RenderedComponent, type RenderedSurface} from './rendered.ts';
import {isInput} from './roles.ts';
import type {Strings} from './strings.ts';
import {typedRanges} from './typed-ranges.ts';
import {validate} from './validation.ts';
import {write} from './writes.ts';

/** The components that have been told that their surface is streaming, and so must hear when that ends. */
const toldStreaming = new WeakMap<RenderedSurface, Set<RenderedComponent>>();

const linkCheckers = new WeakMap<RenderedComponent, {revision: number; check: ComponentHost['link']}>();

/** All that an element sees of the view. */
export class Host implements ComponentHost {
  readonly #component: RenderedComponent;

  constructor(component: RenderedComponent) {
    this.#component = component;
  }

  /** The component whose element is, or is around, a node. */
  static componentAt(target: EventTarget | null): RenderedComponent | undefined {
    for (let node = target as Node | null; node; node = parentOf(node)) {
      const host = (node as ComponentElement).a2ui;
      if (host instanceof Host) return host.#component;
    }
    return undefined;
  }

  get componentId(): string {
    return this.#component.componentId;
  }

  get locale(): string {
    return this.#component.view.host.locale;
  }

  get markdown(): boolean {
    return this.#component.markdown;
  }

  get strings(): Strings {
    return this.#component.view.host.strings;
  }

  get streaming(): boolean {
    const {view} = this.#component;
    if (!view.surface.streaming) return false;
    toldStreaming.set(view, (toldStreaming.get(view) ?? new Set()).add(this.#component));
    return true;
  }

  get readonly(): boolean {
    const component = this.#component;
    return isReadonly(component.view) && (isInput(component) || changesAnything(component));
  }

  get busy(): boolean {
    return isBusy(this.#component);
  }

  get failure(): string | undefined {
    return failureOf(this.#component);
  }

  get mediaWaiting(): boolean {
    return this.#component.view.media.isWaiting(this.#component);
  }

  get upload(): Upload | undefined {
    return this.#component.view.host.upload;
  }

  get record(): string {
    const path = boundPath(this.#component, 'value') ?? [];
    const {data} = this.#component.view.surface;
    return JSON.stringify(path.map((_, depth) => data.read([...path.slice(0, depth), 'id'])));
  }

  link(url: string, byLabel?: boolean): string | undefined {
    const component = this.#component;
    let checker = linkCheckers.get(component);
    if (checker?.revision !== component.revision) {
      checker = {revision: component.revision, check: linkChecker(component)};
      linkCheckers.set(component, checker);
    }
    return checker.check(url, byLabel);
  }

  typedRanges(property: string): TextRange[] {
    return typedRanges(this.#component, property);
  }

  write(value: unknown, property?: string): void {
    write(this.#component, {value, property});
  }

  submit(): boolean {
    return submitFrom(this.#component);
  }

  validate(child: Node): boolean {
    const component = Host.componentAt(child);
    return !component || isReadonly(component.view) || validate(component.view, inputsIn(component));
  }

  claim(nodes: number): boolean {
    return this.#component.claim(nodes);
  }

  spend(steps: number): void {
    this.#component.view.spend(steps, this.#isObscured);
  }

  report(code: ErrorCode, message: string): void {
    this.#component.fault(new Fault(code, message), {toAgent: !this.#isObscured});
  }

  get #isObscured(): boolean {
    return this.#component.definition?.traits.obscured === true;
  }
}

/** Call when a batch of drawing has ended on a surface. */
export function endBatch(view: RenderedSurface): void {
  const told = toldStreaming.get(view);
  if (!told) return;
  for (const component of told) {
    if (component.definition && view.surface.streaming) continue;
    told.delete(component);
    if (component.definition) component.forget();
  }
}
