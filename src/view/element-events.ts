import {fireProperty} from './actions.ts';
import {Host} from './host.ts';
import {write} from './writes.ts';

/** Acts on the events by which elements speak. */
export function listenToElements(container: EventTarget): void {
  for (const [type, handle] of [
    ['a2ui-write', write],
    ['a2ui-fire', fireProperty],
  ] as const) {
    const listener = (event: Event): void => {
      // The element may stand in another's shadow root.
      const component = Host.componentAt(event.composedPath()[0]);
      if (component) handle(component, (event as CustomEvent).detail ?? {});
    };
    // Capturing hears events that do not bubble.
    container.addEventListener(type, listener, {capture: true});
  }
}
