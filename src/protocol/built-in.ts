const HARMLESS =
  /^(?:title|lang|dir|hidden|translate|spellcheck|draggable|inputMode|enterKeyHint|autocapitalize|when)$/;
const OURS = /^(?:a2ui.*|submitAttempts)$/;

/** Whether setting a property of this name would let the agent reach a member that every element has. */
export const isBuiltIn = (name: string): boolean =>
  OURS.test(name) || (name in (globalThis.HTMLElement ?? Object).prototype && !HARMLESS.test(name));
