// `a2ui-surface/core`: parsing, validation and the store, with no DOM.
export {basicCatalog} from '../catalog/basic/index.ts';
export type {
  AgentMessage,
  Call as BasicCall,
  Component as BasicComponent,
  Components as BasicComponents,
} from '../catalog/basic/types.generated.ts';
export {addCatalog as defineCatalog} from './catalogs.ts';
export type {Format, FormatContext, FormatOutput, FormatReader} from './format/format.ts';
export {jsonFormat} from './format/json.ts';
export {defineFormat} from './format/registry.ts';
export type {Catalog, CompiledCatalog} from './protocol/catalog.ts';
export type {CatalogDefinition, CatalogSource} from './protocol/catalog-definition.ts';
export type {CatalogSchema} from './protocol/catalog-schema.ts';
export type {A2uiError, ErrorCode, ErrorCodes} from './protocol/errors.ts';
export type {CatalogFunction, FunctionContext} from './protocol/functions.ts';
export type {Json, JsonObject} from './protocol/json.ts';
export {defaultLimits, type Limits} from './protocol/limits.ts';
export type {
  Action,
  AgentMessage as AnyAgentMessage,
  Capabilities,
  ComponentMessage,
  RendererMessage,
} from './protocol/messages.ts';
export type {Infer, Schema, StandardJsonSchema} from './protocol/standard-schema.ts';
export type * as Wire from './protocol/wire-types.ts';
export {Session, type SessionOptions} from './session.ts';
