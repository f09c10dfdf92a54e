import {registry} from '../catalogs.ts';
import {detectFormat} from '../express.ts';
import {formatNamed} from '../format/registry.ts';
import type {A2uiError} from '../protocol/errors.ts';
import {Session} from '../session.ts';
import {loadCatalog, readText} from './inputs.ts';
import {readRecording} from './recording.ts';

export interface ValidateOptions {
  catalogs?: string[];
  extendBasic?: boolean;
  catalogIds?: string[];
  format?: string;
}

/** Text from the stream must not move the cursor or start a line of its own. */
const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints the errors of one stream, and gives their number. */
function check(name: string, text: string, {catalogIds, format}: ValidateOptions): number {
  let count = 0;
  const print = ({code, message, surfaceId, path, line = 1, column = 1}: A2uiError): void => {
    count++;
    const place = [surfaceId !== undefined && `surface ${JSON.stringify(surfaceId)}`, path].filter(Boolean).join(' ');
    console.log(printable(`${name}:${line}:${column}: ${code}${place && ` ${place}`}: ${message}`));
  };
  const {content, inFile} = readRecording(text, print);
  const session = new Session({
    format: format ?? detectFormat(content),
    catalogIds,
    limits: {errors: Infinity},
    onError: (error) => print({...error, ...inFile(error)}),
    send() {},
  });
  const named = new Set<string>();
  session.store.observer = {before: (surfaceId) => named.add(surfaceId), after() {}};
  session.push(content);
  session.end();
  if (!count && !named.size) print({code: 'VALIDATION_FAILED', message: 'There is no message about a surface.'});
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
