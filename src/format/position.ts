import type {Place} from '../protocol/origin.ts';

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
    const lines = passed.includes('\r') ? passed.replace(/\r\n?/g, '\n') : passed;
    // The first half of this line break has been counted.
    if (passed[0] === '\n' && text[from - 1] === '\r') this.line--;
    this.column += lines.length;
    for (let at = lines.indexOf('\n'); at >= 0; at = lines.indexOf('\n', at + 1)) {
      this.line++;
      this.column = lines.length - at;
    }
    return passed;
  }
}
