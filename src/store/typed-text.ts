import type {Path} from '../protocol/pointer.ts';

export type TextRange = [start: number, end: number];

/** Follows typed text through one evaluation, to tell where it stands in a result. */
export class TypedText {
  readonly #ranges = new Map<unknown, TextRange[]>();
  readonly #counts: (path: Path) => boolean;

  /** `counts` says whether what the visitor entered at a path is to be followed. */
  constructor(counts: (path: Path) => boolean) {
    this.#counts = counts;
  }

  rangesIn(value: unknown): TextRange[] {
    return this.#ranges.get(value) ?? [];
  }

  /** Notes a text that the visitor entered at a path. */
  read(text: string, path: Path): void {
    if (this.#counts(path)) this.#add(text);
  }

  /** Notes a text that was made by joining these parts. */
  joined(text: string, parts: string[]): void {
    const ranges: TextRange[] = [];
    let offset = 0;
    for (const part of parts) {
      for (const [start, end] of this.rangesIn(part)) ranges.push([offset + start, offset + end]);
      offset += part.length;
    }
    this.#ranges.set(text, ranges);
  }

  /** Notes a function's result. One that is made from typed text, and is not just one of its arguments, is typed. */
  computed(result: unknown, args: unknown[]): void {
    if (typeof result !== 'string' || this.#ranges.has(result) || args.includes(result)) return;
    if (args.some((argument) => this.rangesIn(argument).length)) this.#add(result);
  }

  #add(text: string): void {
    if (text) this.#ranges.set(text, [[0, text.length]]);
  }
}
