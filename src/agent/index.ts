// `a2ui-surface/agent`: for servers that have a model write A2UI. It needs no DOM.
export {basicCatalog} from '../../catalog/basic/index.ts';
export {decompile} from '../format/express/decompile.ts';
export type {Macro, MacroContext} from './macros.ts';
export type {AgentOptions, Example} from './options.ts';
export {buildPrompt, buildSkills} from './prompt.ts';
export {parseReply, repairPrompt, ReplyParser, type Reply, type ReplyOptions, type ReplyText} from './reply.ts';
export type {ReplyPart} from './turn.ts';
export {chatDecider, type Chat} from './screens/chat-decider.ts';
export {ScreenError, type ScreenErrorCode} from './screens/error.ts';
export {generateScreen, type ScreenOptions, type Write, type WriteRequest} from './screens/generate.ts';
export type {Decide, DecisionAnswer, DecisionQuestion, DecisionRequest} from './screens/questions.ts';
export {loadGrammar, type GrammarOptions, type ScreenGrammar} from './screens/screen-grammar.ts';
