import type {Place} from '../protocol/origin.ts';

const BREAK = /[\r\n]/g;

/** Counts lines and columns through text. LF, CR and CRLF each end a line. */
export class Position {
  line: number;
  column: number;

  constructor({line, column}: Place = {line: 1, column: 1}) {
    this.line = line;
    this.column = column;
  }

  get place(): Place {
    return {line: this.line, column: this.column};
  }

  /** Moves over a part of the text, and gives that part. */
  pass(text: string, from: number, to: number): string {
    const passed = text.slice(from, to);
    let lineStart = 1 - this.column;
    while (BREAK.test(passed)) {
      lineStart = BREAK.lastIndex;
      if (passed[lineStart - 1] === '\r' || text[from + lineStart - 2] !== '\r') this.line++;
    }
    this.column = passed.length - lineStart + 1;
    return passed;
  }
}
