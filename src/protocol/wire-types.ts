// The protocol's own objects as an agent writes them. The types that are generated from a catalog build on these.

/** The versions whose components have types. */
export type TypedVersion = 'v0.9' | '1.0';

export type MessageVersion = 'v0.8' | TypedVersion;

/** One member of a table of components or calls. */
export type Entry<Table extends Record<TypedVersion, unknown>, V extends TypedVersion> = V extends unknown
  ? Table[V][keyof Table[V]]
  : never;

export type Binding<V extends TypedVersion> = V extends '1.0' ? {'@path': string} : {path: string};

export type CallOf<V extends TypedVersion, Name extends string> = V extends '1.0'
  ? {'@call': Name; catalogId?: string}
  : {call: Name; returnType?: string};

/** 1.0's calls that are in no table: `@index`, and a function of another catalog, which the call names. */
export type OtherCall<V extends TypedVersion> = V extends '1.0'
  ? {'@call': '@index'; args?: {offset?: unknown}} | {'@call': string; catalogId: string; args?: object}
  : never;

export type ChildList = readonly string[] | {componentId: string; path: string};

type Dynamic<Literal, V extends TypedVersion, Call> = Literal | Binding<V> | Call;

export type Action<V extends TypedVersion, Call> =
  | {event: {name: string; context?: object} & (V extends '1.0' ? {userMessage?: Dynamic<string, V, Call>} : unknown)}
  | {functionCall: Call};

/** 1.0 takes the members that every component has with an `@` or without. */
type Keys<V extends TypedVersion, Members> = V extends '1.0'
  ? Members & {[Key in keyof Members as `@${Key & string}`]: Members[Key]}
  : Members;

export type Check<V extends TypedVersion, Call> = V extends '1.0'
  ? {condition: Binding<V> | Call; message?: string}
  : {condition: Dynamic<boolean, V, Call>; message: string};

export type Checkable<V extends TypedVersion, Call> = Keys<V, {checks?: readonly Check<V, Call>[]}>;

interface Accessibility<V extends TypedVersion, Call> {
  label?: Dynamic<string, V, Call>;
  description?: Dynamic<string, V, Call>;
  live?: 'off' | 'polite' | 'assertive';
  hidden?: Dynamic<boolean, V, Call>;
}

export type Common<V extends TypedVersion, Call> = {id: string; weight?: number} & Keys<
  V,
  {accessibility?: Accessibility<V, Call>} & (V extends '1.0' ? {metadata?: object; catalogId?: string} : unknown)
>;

interface Theme {
  primaryColor?: string;
  iconUrl?: string;
  agentDisplayName?: string;
  font?: string;
}

interface Creation {
  surfaceId: string;
  catalogId?: string;
  sendDataModel?: boolean;
}

type Update<Component> = {updateComponents: {surfaceId: string; components: readonly Component[]}};

type DataOperation =
  {updateDataModel: {surfaceId: string; path?: string; value?: unknown}} | {deleteSurface: {surfaceId: string}};

type V08Operation =
  | {beginRendering: {surfaceId?: string; root: string; catalogId?: string; styles?: Theme}}
  | {surfaceUpdate: {surfaceId?: string; components: readonly {id: string; weight?: number; component: object}[]}}
  | {dataModelUpdate: {surfaceId?: string; path?: string; contents: readonly object[]}}
  | {deleteSurface: {surfaceId: string}};

type V09Operation<Component> = {createSurface: Creation & {theme?: Theme}} | Update<Component>;

type V10Operation<Component> =
  | {createSurface: Creation & {components?: readonly Component[]; dataModel?: object; metadata?: object}}
  | Update<Component>
  | {callRendererFunction: {surfaceId?: string; functionCallId: string; callFunction: object}}
  | {agentFunctionResponse: {functionCallId: string; value?: unknown; error?: {code: string; message: string}}};

/** What a message holds beside its version, in any version. */
export type Operation<Component> = V08Operation | V09Operation<Component> | V10Operation<Component> | DataOperation;

type Spelling<V> = V extends 'v0.9' ? 'v0.9' | 'v0.9.1' : V extends '1.0' ? '1.0' | 'v1.0' : never;

type OwnMessage<V, Components extends Record<TypedVersion, unknown>> = V extends 'v0.9'
  ? {version?: Spelling<V>} & V09Operation<Entry<Components, V>>
  : V extends '1.0'
    ? {version?: Spelling<V>} & V10Operation<Entry<Components, V>>
    : {version?: 'v0.8'} & V08Operation;

/** A message from the agent, with the components of one table. */
export type Message<V extends MessageVersion, Components extends Record<TypedVersion, unknown>> =
  OwnMessage<V, Components> | ([Spelling<V>] extends [never] ? never : {version?: Spelling<V>} & DataOperation);
