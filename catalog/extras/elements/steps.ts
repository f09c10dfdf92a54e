import {html, nothing, type PropertyDeclarations} from 'lit';
import type {ComponentElement, ElementOptions} from '../../../src/index.ts';
import {wording} from '../strings.ts';
import {NamedElement, type Content} from './element.ts';
import {symbol} from './symbols.ts';

interface Step {
  title?: string;
  child?: ComponentElement;
}

/** The other steps stay in the DOM, hidden, so that their uploads go on and their errors hold the final submit. */
export class ExtrasSteps extends NamedElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};
  static override properties: PropertyDeclarations = {steps: {attribute: false}, value: {type: Number}};

  declare steps?: Step[];
  declare value?: number | null;
  /** Whether Next waits for work in the step, such as an upload. */
  #waiting = false;

  get #last(): number {
    return (this.steps?.length ?? 1) - 1;
  }

  get #index(): number {
    return Math.max(0, Math.min(Math.trunc(this.value ?? 0), this.#last));
  }

  a2uiReveal(child: HTMLElement): void {
    const index = this.steps?.findIndex((step) => step.child === child) ?? -1;
    if (index >= 0) this.#show(index);
  }

  a2uiEnter(): boolean {
    if (this.#index >= this.#last) return false;
    void this.#next();
    return true;
  }

  protected override render(): Content {
    const {a2ui, accessibility, steps = []} = this;
    const index = this.#index;
    const waiting = this.#waiting ? 'true' : nothing;
    this.setClasses('a2ui-steps', 'a2ui-block');
    return html`
      <ol part="step-list" aria-label=${accessibility?.label || nothing}
        aria-description=${accessibility?.description || nothing}>
        ${steps.map((step, position) => this.#renderTitle(step, position))}
      </ol>
      ${steps.map((step, position) => this.#renderPanel(step, position))}
      <div class="moves">
        <button class="a2ui-control" part="step-back" type="button" ?hidden=${index === 0}
          @click=${() => this.#go(index - 1)}>${wording(a2ui, 'back')}</button>
        <button class="a2ui-control primary" part="step-next" type="button" ?hidden=${index >= this.#last}
          aria-busy=${waiting} aria-disabled=${waiting}
          @click=${this.#next}><span part="step-next-label">${wording(a2ui, 'next')}</span></button>
      </div>`;
  }

  #renderTitle({title}: Step, position: number): Content {
    const isDone = position < this.#index;
    const isCurrent = position === this.#index;
    const marker = isDone
      ? html`<span class="marker" role="img" aria-label=${wording(this.a2ui, 'done')}>${symbol('check')}</span>`
      : html`<span class="marker">${position + 1}</span>`;
    return html`
      <li part="step ${isDone ? 'done' : ''} ${isCurrent ? 'current' : ''}"
        aria-current=${isCurrent ? 'step' : nothing}>
        ${marker}<span>${title}</span>
      </li>`;
  }

  #renderPanel({title, child}: Step, position: number): Content {
    const place = wording(this.a2ui, 'step', {value: position + 1, max: this.#last + 1});
    return html`
      <div class="extras-panel" part="step-panel" role="group" tabindex="-1" ?hidden=${position !== this.#index}
        aria-label=${title ? `${place}: ${title}` : place}>${child}</div>`;
  }

  async #next(): Promise<void> {
    const index = this.#index;
    const child = this.steps?.[index].child;
    if (this.#waiting) return;
    const inside: ComponentElement[] = child ? [child, ...child.querySelectorAll<HTMLElement>('[part]')] : [];
    const work = inside.flatMap((element) => element.a2uiPending?.() ?? []);
    if (work.length) {
      this.#setWaiting(true);
      const results = await Promise.allSettled(work);
      this.#setWaiting(false);
      if (results.some(({status}) => status === 'rejected')) return;
    }
    if (index === this.#index && (!child || this.a2ui.validate(child))) this.#go(index + 1);
  }

  #setWaiting(waiting: boolean): void {
    this.#waiting = waiting;
    this.a2uiUpdate();
  }

  /** The focus goes along, since the button that had it may be gone. */
  #go(index: number): void {
    this.#show(index);
    this.querySelector<HTMLElement>(':scope > [part=step-panel]:not([hidden])')?.focus({preventScroll: true});
    this.querySelector('ol')?.scrollIntoView({block: 'nearest'});
  }

  #show(value: number): void {
    if (value === this.#index) return;
    this.value = value;
    this.a2ui.write(value);
    this.a2uiUpdate();
  }
}
