import {elements} from '../../catalog/basic/elements/index.ts';
import {basicTag} from '../../catalog/basic/index.ts';
import {A2uiSurfaceElement} from './surface-element.ts';

/** Registers the element and the basic catalog's. A second copy of the library leaves the first in place. */
export function defineElements(): void {
  if (!('document' in globalThis)) return;
  const owner = customElements.get('a2ui-surface');
  if (owner && !customElements.get(basicTag('Text'))) {
    console.error(
      '[a2ui-surface] Another library has defined <a2ui-surface> already, so this one is not in use. Load only one of them.',
    );
  }
  if (owner) return;
  for (const [name, element] of Object.entries(elements)) customElements.define(basicTag(name), element);
  customElements.define('a2ui-surface', A2uiSurfaceElement);
}
