import type {CompiledCatalog} from '../../src/protocol/catalog.ts';

declare const compiled: CompiledCatalog;
export default compiled;
