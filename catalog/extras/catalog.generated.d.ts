import type {CompiledCatalog} from '../../src/protocol/catalog.js';

declare const compiled: CompiledCatalog;
export default compiled;
