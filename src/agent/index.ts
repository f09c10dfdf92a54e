// `a2ui-surface/agent`: for servers that have a model write A2UI. It needs no DOM.
export {compileUIMessageStream, fromUIMessages, type UIMessageStreamOptions} from './ai-sdk.ts';
export {basicCatalog, extrasCatalog} from './catalogs.ts';
export {decompile} from '../format/express/decompile.ts';
export {defineMacro, type Macro, type MacroContext} from './macros.ts';
export type {AgentOptions, Example} from './options.ts';
export {buildPrompt, buildSkills} from './prompt.ts';
export {
  parseReply,
  repairPrompt,
  ReplyParser,
  type Reply,
  type ReplyOptions,
  type ReplyText,
  type StreamOptions,
} from './reply.ts';
export type {ReplyPart} from './reply-compiler.ts';
export {chatDecider, type Chat} from './screens/chat-decider.ts';
export {ScreenError, type ScreenErrorCode} from './screens/error.ts';
export {generateScreen, type ScreenOptions, type Write, type WriteRequest} from './screens/generate.ts';
export type {Decide, DecisionAnswer, DecisionQuestion, DecisionRequest} from './screens/questions.ts';
export {loadGrammar, type GrammarOptions, type ScreenGrammar} from './screens/screen-grammar.ts';
