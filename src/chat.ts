// `a2ui-surface/chat`: a transcript and a composer over one conversation. It loads Express if `format` asks for that.
import {formatParts} from './chat/formats.ts';
import {OnDemand} from './index.ts';

export * from './chat/index.ts';

const express = new OnDemand('The Express format', () => import('./express.ts'));
formatParts.set('express', express).set('express-0.9', express);
