import type {Store} from '../store/store.ts';
import type {Surface} from '../store/surface.ts';
import type {ConversationEvent} from './participant.ts';

/** Tells when a surface is created, changed by the agent or deleted. Call the result after each message about one. */
export function watchSurfaces(store: Store, tell: (event: ConversationEvent) => void): (surfaceId: string) => void {
  const told = new Map<string, {surface: Surface; revision: number}>();
  const compare = (surfaceId: string): void => {
    const surface = store.surfaces.get(surfaceId);
    const known = told.get(surfaceId);
    const same = known !== undefined && known.surface === surface;
    if (known && !same) {
      told.delete(surfaceId);
      tell({type: 'delete', surfaceId});
    }
    if (!surface?.creation || (same && known.revision === surface.revision)) return;
    told.set(surfaceId, {surface, revision: surface.revision});
    tell({type: same ? 'update' : 'create', surfaceId});
  };
  // A surface can also go without a message.
  store.listeners.add((surfaceId) => {
    if (!store.surfaces.has(surfaceId)) compare(surfaceId);
  });
  return compare;
}
