// What can be told about a piece of text without parsing it.

const KIND =
  '(create|delete)Surface|update(Components|DataModel)|beginRendering|(surface|dataModel)Update|callRendererFunction|agentFunctionResponse';
const OPENING = new RegExp(`^[[{][\\s{]*"(version|messages|${KIND})"`);
const MENTION = new RegExp(`"(${KIND})"\\s*:|<a2ui`);

export const opensMessage = (text: string): boolean => OPENING.test(text);

export const mentionsMessage = (text: string): boolean => MENTION.test(text);
