import type {CatalogSchema} from './catalog-schema.ts';
import type {A2uiError} from './errors.ts';
import type {Intake, Json, JsonObject} from './json.ts';
import type {Action, AgentMessage, DataEcho, Edition, RendererMessage, Version} from './messages.ts';
import type {Path} from './pointer.ts';
import type {Spec} from './shape.ts';
import type {Trail} from './validation.ts';

/** What may stand before `path` and `call`. */
export type Sigil = '' | '@';

/** One write to a data model. */
export interface DataWrite {
  path: Path;
  /** Undefined deletes. */
  value: Json | undefined;
  /**
   * Three or more slashes that end the path in a snapshot, to say whose the value is. Empty segments drop out of a
   * path, so other renderers take it for an ordinary write. Stored snapshots depend on it.
   */
  mark?: string;
}

/** How v0.8 wrote a component that later versions write otherwise. */
export interface OldSpelling {
  /** Its later name. */
  type?: string;
  /** The later names of its properties. */
  renamed?: Record<string, string>;
  /** The property that a body stands for when it is a bare `{literalString}`. */
  content?: string;
  /** Properties that are accepted and have no effect. */
  ignored?: string[];
  /** Puts right what differs by more than a name. `properties` have their later names already. */
  convert?(properties: JsonObject, sent: JsonObject): void;
}

/** By the name that v0.8 has for each component. */
export type OldSpellings = Record<string, OldSpelling>;

/** Reads and writes one edition's spelling, so that nothing behind it asks for the version. */
export interface Codec {
  readonly edition: Edition;
  /** As replies repeat it. */
  readonly version: Version;

  /** Updates may come before the message that creates their surface, and that message may come again. */
  readonly createsLast: boolean;
  /** A template walks a map as it walks a list, in the order of insertion. */
  readonly mapsAreLists: boolean;
  /** A fault in an action's context stops the action. Otherwise the rest is sent. */
  readonly faultStopsAction: boolean;
  readonly hasCalls: boolean;
  /** Components and calls may name their own catalog, the agent runs unknown functions, and `@index` exists. */
  readonly hasRemoteCalls: boolean;
  /** The spellings of bindings and calls. The first is the one that counts inside free-form values. */
  readonly sigils: readonly Sigil[];
  /** The member of a surface's settings that holds its theme. */
  readonly themeKey: string;
  /** The metadata key under which surfaces' data goes to the agent. */
  readonly echoKey?: keyof DataEcho;

  /** The id of a surface's root, from the settings that created it. */
  rootId(settings: JsonObject): string;
  /** Where the path of a binding leads. `either` is the template's item if it has that field, else the root. */
  readPath(pointer: string): {path: Path; from: 'root' | 'item' | 'either'};
  /** Takes the private copy of the body of a data message. */
  readWrite(body: JsonObject, intake: Intake): DataWrite;
  /** The name of a component's type, as sent. */
  readType(source: JsonObject): string;
  /** Present where the edition has other names for the standard components and their properties. */
  spellingOf?(type: string, spellings: OldSpellings): OldSpelling | undefined;
  /** A component's properties in their later forms: the source itself, or else a copy less what goes to `unknown`. */
  readProperties(source: JsonObject, spec: Spec, spelling: OldSpelling | undefined, unknown: Trail[]): JsonObject;
  /** Where a place among those properties stood in the component as it was sent. */
  placeInSource(source: JsonObject, place: Path, spelling: OldSpelling | undefined): Trail;

  /** Whether a path can lead through this key. */
  canName(key: string): boolean;
  writeMessage(surfaceId: string, write: DataWrite): AgentMessage;
  componentsMessage(surfaceId: string, components: Json[]): AgentMessage;
  /** Puts the message that creates a surface beside those that fill it. `root` is the component that is drawn. */
  surfaceMessages(
    settings: JsonObject | undefined,
    root: JsonObject | undefined,
    content: AgentMessage[],
  ): AgentMessage[];
  actionMessage(action: Action): RendererMessage;
  errorMessage(error: A2uiError): RendererMessage;
  /** A catalog document as capabilities hold it. `standard` is the protocol's own catalog in this edition. */
  inlineCatalog(schema: CatalogSchema, standard: CatalogSchema | undefined, spellings: OldSpellings): JsonObject;
}
