import {Position} from '../format/position.ts';
import type {A2uiError} from '../protocol/errors.ts';
import {defaultLimits} from '../protocol/limits.ts';
import type {Place} from '../protocol/origin.ts';
import {eventParser, SignalFilter} from '../transport/events.ts';
import {DONE, opensMessage} from '../transport/framing.ts';

/** What an agent sent, as a file holds it. */
export interface Recording {
  content: string;
  /** Where a place in the content is in the file. */
  inFile(place: Partial<Place>): Partial<Place>;
}

const EVENT_STREAM = /^\s*(?::|(?:data|event|id|retry):)/;

/** Takes server-sent events out of their frames. Any other text is its own content. */
export function readRecording(text: string, report: (error: A2uiError) => void): Recording {
  if (!EVENT_STREAM.test(text)) return {content: text, inFile: (place) => place};
  let content = '';
  const position = new Position();
  /** Where each line of data starts in the content, and in the file. */
  const starts: [Place, Place][] = [];
  const dataLines: Place[] = [];
  const append = (piece: string): void => {
    content += position.pass(piece, 0, piece.length);
  };
  const signals = new SignalFilter();
  const parser = eventParser(defaultLimits, {
    error: (error) => report({...error, ...dataLines[0]}),
    event(event) {
      const places = dataLines.splice(0);
      if (!signals.passes(event) || event.data === DONE) return;
      // As in the page, a message starts a line of its own.
      if (content && opensMessage(event.data)) append('\n');
      event.data.split('\n').forEach((line, index) => {
        if (index) append('\n');
        starts.push([position.place, places[index]]);
        append(line);
      });
    },
  });
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const field = /^data(?:: ?|$)/.exec(line);
    if (field) dataLines.push({line: index + 1, column: field[0].length + 1});
    parser.feed(`${line}\n`);
  });
  parser.end();

  const byLine = Map.groupBy(starts, ([start]) => start.line);
  function inFile({line = 0, column = 1}: Partial<Place>): Partial<Place> {
    const [start, place] = byLine.get(line)?.findLast(([start]) => start.column <= column) ?? [];
    return start && place ? {line: place.line, column: place.column + column - start.column} : {};
  }
  return {content, inFile};
}
