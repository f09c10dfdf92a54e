import type {A2uiError} from './errors.ts';
import type {Json, JsonObject} from './json.ts';
import type {Operation} from './wire-types.ts';

/** The three generations of the protocol. v0.9.1 belongs to `0.9`. */
export type Edition = '0.8' | '0.9' | '1.0';

/** The `version` that a surface was created with, and that replies repeat. v0.8 has none. */
export type Version = undefined | 'v0.9' | 'v0.9.1' | '1.0' | 'v1.0';

/** A component of v0.9 or 1.0; its other properties depend on the catalog. */
export interface ComponentMessage {
  id: string;
  component: string;
  [property: string]: unknown;
}

export interface FunctionResponse {
  functionCallId: string;
  value?: Json;
  error?: {code: string; message: string};
}

/** A message from the agent in any version and for any catalog. It passes for one of a given version or catalog. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `unknown` would not pass
export type AgentMessage = {version?: any} & Operation<any>;

/** What a visitor did. */
export interface Action {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  timestamp: string;
  context: JsonObject;
  /** 1.0: what the action says, as the visitor's turn in the conversation. */
  userMessage?: string;
  /** On a transport with no metadata of its own: the data of surfaces with `sendDataModel`. */
  metadata?: {extensions: DataEcho};
}

/** A message to the agent. It has exactly one member beside `version`. */
export interface RendererMessage {
  version?: Version;
  action?: Action;
  /** v0.8's name for `action`. */
  userAction?: Action;
  error?: A2uiError & {functionCallId?: string};
  callAgentFunction?: {surfaceId: string; functionCallId: string; callFunction: JsonObject};
  rendererFunctionResponse?: FunctionResponse;
}

export interface Support {
  supportedCatalogIds: string[];
  inlineCatalogs?: JsonObject[];
}

/** What to tell the agent, under the protocol's own metadata keys. v0.8 reads the flat members of the first. */
export interface Capabilities {
  a2uiClientCapabilities: Support & {'v0.9': Support; 'v0.9.1': Support};
  a2uiRendererCapabilities: {'1.0': Support; 'v1.0': Support};
}

/** The data of the surfaces that were created with `sendDataModel`, under the protocol's own metadata keys. */
export type DataEcho = {
  [key in 'a2uiClientDataModel' | 'a2uiRendererDataModel']?: {version: Version; surfaces: JsonObject};
};
