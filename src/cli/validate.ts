import {createParser} from 'eventsource-parser';
import {registry} from '../catalogs.ts';
import '../express.ts';
import {formatNamed} from '../format/registry.ts';
import type {A2uiError} from '../protocol/errors.ts';
import {Session} from '../session.ts';
import {DONE, isSignal, isWholeMessage} from '../transport/framing.ts';
import {loadCatalog, readText} from './inputs.ts';

export interface ValidateOptions {
  catalogs?: string[];
  extendBasic?: boolean;
  catalogIds?: string[];
  format?: string;
}

const EVENT_STREAM = /^\s*(?::|(?:data|event|id|retry):)/;
const EXPRESS = /<a2ui[\s>]|^[ \t]*(?:(?:surface|deleteSurface)\(|(?:[\p{L}_][\p{L}\d_]*|\$\/\S*)[ \t]*=)/imu;
const JSON_REPLY = /^[ \t]*(?:\[\s*)?\{\s*["“]|<a2ui-json/im;
/** How a format names the line in the text of an error. */
const OWN_LINE = /(?<=^Invalid JSON at line |^The text from line |\(line )\d+(?=: | is over|, column \d+\)\.$)/;

/** The text that each line adds to the stream. An event's data counts as that of its last `data` line. */
function piecesOf(lines: string[], isEventStream: boolean): string[] {
  if (!isEventStream) return lines;
  const pieces = lines.map(() => '');
  let lastData = 0;
  let betweenMessages = true;
  const parser = createParser({
    onEvent({data, event = ''}) {
      if (!data || isSignal(event, data, betweenMessages)) return;
      betweenMessages = isWholeMessage(data);
      if (data !== DONE) pieces[lastData] = data;
    },
  });
  for (const [i, line] of lines.entries()) {
    if (line.startsWith('data')) lastData = i;
    parser.feed(line.replace(/\r\n?$/, '\n'));
  }
  parser.feed('\n\n');
  return pieces;
}

/** The format whose mark comes first: either may quote the other in a string. */
function formatOf(content: string): string {
  const [express, json] = [EXPRESS, JSON_REPLY].map((mark) => mark.exec(content)?.index ?? Infinity);
  if (express >= json) return 'json';
  return /surface\([^)]{0,400}\/v0_9/.test(content) ? 'express-0.9' : 'express';
}

/** Text from the stream must not move the cursor or start a line of its own. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints the errors of one stream, and gives their number. */
function check(name: string, text: string, {catalogIds, format}: ValidateOptions): number {
  const isEventStream = EVENT_STREAM.test(text);
  const pieces = piecesOf(text.split(/(?<=\n|\r(?!\n))/), isEventStream);
  const content = pieces.join('');
  let line = 0;
  let count = 0;
  const print = ({code, message, surfaceId, path}: A2uiError): void => {
    count++;
    const at = (!isEventStream && OWN_LINE.exec(message)?.[0]) || line;
    const place = [surfaceId !== undefined && `surface ${JSON.stringify(surfaceId)}`, path].filter(Boolean).join(' ');
    console.log(printable(`${name}:${at}: ${code}${place && ` ${place}`}: ${message}`));
  };
  const session = new Session({
    format: format ?? formatOf(content),
    catalogIds,
    limits: {errors: Infinity},
    onError: print,
    send() {},
  });
  for (const piece of pieces) {
    line++;
    session.push(piece);
  }
  session.end();
  if (!count && !/[{(=]/.test(content)) print({code: 'VALIDATION_FAILED', message: 'There is no message.'});
  if (!count) console.log(`${name}: valid, ${session.store.surfaces.size} surface(s) at the end`);
  return count;
}

/** Checks each file as a stream of its own, and says whether all are valid. */
export async function validate(files: string[], options: ValidateOptions): Promise<boolean> {
  if (options.format && !formatNamed(options.format)) throw new Error('--format must be json, express or express-0.9.');
  for (const file of options.catalogs ?? []) registry.add(await loadCatalog(file, options.extendBasic));
  let errors = 0;
  for (const file of files) errors += check(file === '-' ? 'stdin' : file, await readText(file), options);
  return !errors;
}
