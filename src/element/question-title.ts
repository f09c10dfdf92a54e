import type {Interrupt} from '../transport/turn.ts';
import type {Strings} from '../view/strings.ts';

const LONGEST = 4000;

/** What the visitor is asked. */
export function questionTitle({message, toolName, reason}: Interrupt, strings: Strings): string {
  const title = message || (toolName ? strings.approval.replace('{tool}', () => toolName) : reason);
  return String(title).slice(0, LONGEST);
}
