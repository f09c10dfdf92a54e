// Defines `<a2ui-chat>`. It is all of the classic script.
import {A2uiChatElement} from './chat-element.ts';

export {A2uiChatElement};
export type {ChatStrings} from './strings.ts';

if ('document' in globalThis && !customElements.get('a2ui-chat')) customElements.define('a2ui-chat', A2uiChatElement);
