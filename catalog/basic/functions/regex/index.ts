import {OnDemand} from '../../../../src/protocol/on-demand.ts';

export const matcher = new OnDemand('The pattern matcher', () => import('./match.ts'));
