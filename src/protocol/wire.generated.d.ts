import type {CompiledCatalog} from './catalog.ts';

declare const specs: CompiledCatalog['specs'];
export default specs;
