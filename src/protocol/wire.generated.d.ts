import type {CompiledCatalog} from './catalog.js';

declare const specs: CompiledCatalog['specs'];
export default specs;
