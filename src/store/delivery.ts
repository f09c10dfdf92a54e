import {inComponent} from '../protocol/definition.ts';
import {Fault, toError, type A2uiError} from '../protocol/errors.ts';
import {member, put, type Intake, type Json, type JsonObject} from '../protocol/json.ts';
import type {Origin} from '../protocol/origin.ts';
import {invalid} from '../protocol/validation.ts';
import {Outcome} from './outcome.ts';
import type {Surface} from './surface.ts';

/** What the pieces of one message share, so that it is judged as if it had come whole. */
export interface Progress {
  /** The index of the component after the last piece. Absent for a message that came whole. */
  next?: number;
  ids?: Set<string>;
  refused?: boolean;
}

/** One component: the sender's object, our copy or the reason why there is none, and its size. */
interface Copy {
  sent: Json;
  copy: Json | Fault;
  size: number;
}

/** One message, or one piece of it, on its way into a surface. */
export class Delivery {
  readonly outcome: Outcome;
  readonly surfaceId: string | undefined;
  readonly origin: Origin | undefined;
  readonly #progress: Progress;
  readonly #report: (error: A2uiError) => void;
  readonly #components: Copy[] = [];
  #data: Json | undefined;

  constructor(
    surfaceId: string | undefined,
    firstComponent: number,
    origin: Origin | undefined,
    progress: Progress,
    report: (error: A2uiError) => void,
  ) {
    this.outcome = new Outcome(firstComponent);
    this.surfaceId = surfaceId;
    this.origin = origin;
    this.#progress = progress;
    this.#report = report;
  }

  report(thrown: unknown): void {
    const error = toError(thrown, 'VALIDATION_FAILED');
    if (this.surfaceId !== undefined) error.surfaceId = this.surfaceId;
    this.#report(error);
  }

  /**
   * Takes private copies of the body, and gives back its members other than components and data. Throws if the
   * message is too large; a component that is no JSON fails alone.
   */
  copy(body: JsonObject, intake: Intake): JsonObject {
    const settings: JsonObject = {};
    for (const key in body) {
      if (key === 'components' || key === 'dataModel' || body[key] === undefined) continue;
      intake.size += key.length;
      put(settings, key, intake.copy(body[key]));
    }
    this.#data = body.dataModel && intake.copy(body.dataModel);
    for (const sent of Array.isArray(body.components) ? body.components : []) {
      const start = intake.size;
      let copy;
      try {
        copy = intake.copy(sent);
      } catch (fault) {
        if (intake.full) throw fault;
        copy = fault as Fault;
      }
      this.#components.push({sent, copy, size: intake.size - start});
    }
    return settings;
  }

  /** Gives the surface the data and the components that were copied. */
  fill(surface: Surface): void {
    try {
      if (this.#data) surface.data.write([], this.#data);
    } catch (fault) {
      this.outcome.refused.push('/dataModel');
      this.report(fault);
    }
    if (this.#components.length > 1 || this.#progress.next) this.#progress.ids ??= new Set();
    let index = this.outcome.firstComponent;
    for (const component of this.#components) this.#define(surface, component, index++);
  }

  #define(surface: Surface, {sent, copy, size}: Copy, index: number): void {
    const {errors, refused} = this.outcome;
    const {ids} = this.#progress;
    const id = member(sent, 'id');
    if (ids && typeof id === 'string') {
      const problem = 'is used twice in one message, and the last one counts';
      if (ids.has(id)) this.report(inComponent(invalid(['id'], problem), sent, index));
      ids.add(id);
    }
    const errorCount = errors.length;
    try {
      if (copy instanceof Fault) throw copy;
      surface.define(copy, index, size, this.origin);
    } catch (fault) {
      surface.refuse(id);
      this.report(inComponent(fault as Fault, sent, index));
    }
    if (errors.length > errorCount && !errors.at(-1)?.harmless) refused.push(`/components/${index}`);
  }
}
