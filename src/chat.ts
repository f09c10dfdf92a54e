// `a2ui-surface/chat`: a transcript and a composer over one conversation.
import {A2uiChatElement} from './chat/chat-element.ts';

export {A2uiChatElement};
export type {ChatStrings} from './chat/strings.ts';

if ('document' in globalThis && !customElements.get('a2ui-chat')) customElements.define('a2ui-chat', A2uiChatElement);
