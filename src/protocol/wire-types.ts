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

type Updates<Component> =
  | {updateComponents: {surfaceId: string; components: readonly Component[]}}
  | {updateDataModel: {surfaceId: string; path?: string; value?: unknown}}
  | {deleteSurface: {surfaceId: string}};

type V08Message = {version?: 'v0.8'} & (
  | {beginRendering: {surfaceId?: string; root: string; catalogId?: string; styles?: Theme}}
  | {surfaceUpdate: {surfaceId?: string; components: readonly {id: string; weight?: number; component: object}[]}}
  | {dataModelUpdate: {surfaceId?: string; path?: string; contents: readonly object[]}}
  | {deleteSurface: {surfaceId: string}}
);

type V09Message<Component> = {version?: 'v0.9' | 'v0.9.1'} & (
  | {createSurface: Creation & {theme?: Theme}}
  | Updates<Component>
);

type V10Message<Component> = {version?: '1.0' | 'v1.0'} & (
  | {createSurface: Creation & {components?: readonly Component[]; dataModel?: object; metadata?: object}}
  | Updates<Component>
  | {callRendererFunction: {surfaceId?: string; functionCallId: string; callFunction: object}}
  | {agentFunctionResponse: {functionCallId: string; value?: unknown; error?: {code: string; message: string}}}
);

/** A message from the agent, with the components of one table. */
export type Message<V extends MessageVersion, Components extends Record<TypedVersion, unknown>> = V extends 'v0.9'
  ? V09Message<Entry<Components, V>>
  : V extends '1.0'
    ? V10Message<Entry<Components, V>>
    : V08Message;
