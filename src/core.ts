// `a2ui-surface/core`: parsing, validation and the store, with no DOM.
export {basicCatalog} from '../catalog/basic/index.js';
export {addCatalog as defineCatalog} from './catalogs.js';
export type {Format, FormatContext, FormatOutput, FormatReader} from './format/format.js';
export {jsonFormat} from './format/json.js';
export {defineFormat} from './format/registry.js';
export type {Catalog, CatalogDefinition, CompiledCatalog} from './protocol/catalog.js';
export type {CatalogSchema} from './protocol/catalog-schema.js';
export type {A2uiError} from './protocol/errors.js';
export type {CatalogFunction, FunctionContext} from './protocol/functions.js';
export type {Json, JsonObject} from './protocol/json.js';
export {defaultLimits, type Limits} from './protocol/limits.js';
export type {Action, AgentMessage, Capabilities, ComponentMessage, RendererMessage} from './protocol/messages.js';
export {Session, type SessionOptions} from './session.js';
