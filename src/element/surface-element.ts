import {ConversationElement} from './conversation-element.ts';
import {StatusLine} from './status.ts';

/**
 * Shows the interface that an agent describes in A2UI, and sends the visitor's actions back.
 *
 * @tag a2ui-surface
 * @slot loading - Shown while the element waits for the agent.
 * @slot error - Shown when the connection or a turn has failed.
 */
export class A2uiSurfaceElement extends ConversationElement {
  constructor() {
    super((controller) => new StatusLine(controller));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'a2ui-surface': A2uiSurfaceElement;
  }
}
