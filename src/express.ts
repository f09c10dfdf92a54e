// The entry `a2ui-surface/express`, and the add-on script. It reaches the registry directly, and so needs no DOM.
import {express09Format, expressFormat} from './format/express/index.ts';
import {defineFormat} from './format/registry.ts';

export {decompile} from './format/express/decompile.ts';
export {signatures, type SignatureInfo} from './format/express/signatures.ts';
export {detectFormat} from './format/detect.ts';
export {express09Format, expressFormat};

// In the script, this import is a member of the main script's global.
if (!defineFormat) throw new Error('Load a2ui-surface.js before a2ui-express.js.');
defineFormat('express', expressFormat);
defineFormat('express-0.9', express09Format);
