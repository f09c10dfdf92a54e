// `a2ui-surface/agent`: for servers that have a model write A2UI. It needs no DOM.
export {basicCatalog} from '../../catalog/basic/index.js';
export {decompile} from '../format/express/decompile.js';
export type {Macro, MacroContext} from './macros.js';
export type {AgentOptions, Example} from './options.js';
export {buildPrompt, buildSkills} from './prompt.js';
export {parseReply, repairPrompt, ReplyParser, type Reply, type ReplyOptions, type ReplyText} from './reply.js';
export type {ReplyPart} from './turn.js';
export {chatDecider, type Chat} from './screens/chat-decider.js';
export {ScreenError, type ScreenErrorCode} from './screens/error.js';
export {generateScreen, type ScreenOptions, type Write, type WriteRequest} from './screens/generate.js';
export type {Decide, DecisionAnswer, DecisionQuestion, DecisionRequest} from './screens/questions.js';
export {loadGrammar, type GrammarOptions, type ScreenGrammar} from './screens/screen-grammar.js';
