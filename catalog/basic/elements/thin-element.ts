import {OnDemand} from '../../../src/protocol/on-demand.ts';
import {BaseElement, type ComponentHost} from '../../../src/view/component.ts';
import {replaceClasses} from './dom.ts';
import {reportThrown} from './report.ts';
import {standaloneHost} from './standalone-host.ts';
import {adoptStyles} from './styles/index.ts';

const weightedRows = new OnDemand('The layout of weighted rows', () => import('./weighted-rows.ts'));
let layoutFailed = false;

/** The elements that have asked for an update. Most have had it from the view by the time that this is looked at. */
const requests: ThinElement[] = [];

/**
 * The base of the most numerous elements. Like a Lit element it updates in a microtask after a property is set, but
 * it has no promise or map of changes of its own.
 */
export abstract class ThinElement extends BaseElement {
  a2ui: ComponentHost = standaloneHost;
  #classes: string | undefined;
  #outdated = false;

  /** Makes these properties update the element when they are set. */
  protected static reactive(...names: string[]): void {
    for (const name of names) {
      const key = Symbol(name);
      Object.defineProperty(this.prototype, name, {
        get() {
          return this[key];
        },
        set(value) {
          this[key] = value;
          this.requestUpdate();
        },
      });
    }
  }

  static #updateAll(): void {
    for (const element of requests.splice(0)) {
      if (element.#outdated) element.a2uiUpdate();
      element.afterRequest?.();
    }
  }

  get updateComplete(): Promise<unknown> {
    return Promise.resolve(true);
  }

  protected abstract update(): void;

  requestUpdate(): void {
    if (this.#outdated) return;
    this.#outdated = true;
    if (requests.push(this) === 1) queueMicrotask(ThinElement.#updateAll);
  }

  a2uiUpdate(): void {
    this.#outdated = false;
    this.update();
  }

  /** Brings the styles to where the element stands, draws it if nothing has, and lines it up if it is a weighted cell. */
  protected placed(): void {
    adoptStyles(this);
    if (this.#classes === undefined) this.requestUpdate();
    if (this.hasAttribute('data-weight')) void this.#lineUp();
  }

  /** Runs in the microtask after properties were set, once the element has updated. */
  protected afterRequest?(): void;

  /** Styles go by these classes and never by tag, so a subclass looks the same under any. */
  protected setClasses(classes: string): void {
    if (classes !== this.#classes) replaceClasses(this, this.#classes, classes);
    this.#classes = classes;
  }

  async #lineUp(): Promise<void> {
    if (layoutFailed) return;
    try {
      (weightedRows.module ?? (await weightedRows.load())).watchCell(this);
    } catch (thrown) {
      if (!layoutFailed) reportThrown(this.a2ui, thrown);
      layoutFailed = true;
    }
  }
}
