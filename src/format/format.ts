import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import type {A2uiError} from '../protocol/errors.ts';
import type {Json, JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Edition} from '../protocol/messages.ts';
import type {Origin} from '../protocol/origin.ts';
import type {Spec} from '../protocol/shape.ts';
import type {TraitRules} from '../protocol/traits.ts';

export type Section = 'components' | 'functions';

export interface Compiled {
  spec?: Spec;
  traits?: TraitRules;
  /** It runs code when it is used, so it must not be drawn from half of its arguments. */
  isMacro?: boolean;
}

/** A surface as the renderer holds it now. */
export interface KnownSurface {
  catalogId?: string;
  /** A valid component, as it was sent. */
  component(id: string): JsonObject | undefined;
  /** The data model, only to be read. */
  data: Json;
}

/** What a format may know of the renderer. */
export interface FormatContext {
  readonly limits: Limits;
  /** The text is known to be a model's reply, so words with no UI beside them are prose and not garbage. */
  readonly isReply?: boolean;
  /** The catalogs on offer, the default one first. Each is whole: it includes what it extends. */
  catalogs(edition: Edition): CatalogSchema[];
  /** The catalog for any id that the renderer knows, such as another spelling or one that is not taught. */
  catalog?(catalogId: string, edition: Edition): CatalogSchema | undefined;
  /** What the renderer has compiled of a component or function, to drop a bad statement before any of it is sent. */
  compiled?(catalogId: string, edition: Edition, section: Section, name: string): Compiled | undefined;
  /** Lets a later turn build on an earlier one. Absent where there is no renderer to ask. */
  surface?(surfaceId: string): KnownSurface | undefined;
}

export interface FormatOutput {
  /**
   * An ordinary message, or a list of them, to be validated like any other. For a piece of a longer message,
   * `firstComponent` is the index at which its components stood, so that errors point into what was sent.
   * `origin` gives those errors their line and column.
   */
  message(message: unknown, firstComponent?: number, origin?: Origin): void;
  /** Whether a `createSurface` may come in pieces too. Its later ones add to the first and create nothing. */
  readonly createsInPieces?: boolean;
  /** The next piece of what the model says outside its UI. */
  prose(text: string): void;
  /** Give it a `line` and a `column`. If its message names the place too, `cause` is the message without that. */
  error(error: A2uiError, cause?: string): void;
  /**
   * Puts a notice in place of a component whose fault the format has reported itself. Only with this can a format
   * take back what it drew of a component that then turned out to be bad.
   */
  refuse?(surfaceId: string, componentId: string): void;
}

/** Compiles the text of one turn. It reports bad input and never throws. */
export interface FormatReader {
  /** Takes text that may be cut anywhere. */
  push(text: string): void;
  /** Reports what is unfinished. The reader is not used again. */
  end(): void;
}

/** A language that a model writes. */
export interface Format {
  /** The instructions that teach a model this format for these catalogs. */
  prompt?(context: FormatContext): string;
  read(context: FormatContext, output: FormatOutput): FormatReader;
}
