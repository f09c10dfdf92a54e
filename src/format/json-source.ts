import {statedVersion} from '../protocol/envelope.ts';
import type {Json} from '../protocol/json.ts';
import type {Origin, Place} from '../protocol/origin.ts';
import {parsePointer} from '../protocol/pointer.ts';
import {JsonParser} from './json-parser.ts';
import {Position} from './position.ts';
import type {Retained} from './retention.ts';

/** Where a value starts, and where its members do. */
interface Outline extends Place {
  members?: Map<string, Outline>;
  value?: Json;
}

/** Places deeper than this are told as that of the value around them. */
const DEEPEST = 32;

/** Reads growing JSON text a second time, to outline it. */
class Outliner {
  /** The value being read and those around it, outermost first. */
  readonly trail: Outline[] = [];
  /** The value that started last. */
  latest?: Place;
  readonly #position: Position;
  readonly #parser = new JsonParser(DEEPEST, (value) => {
    const outline = this.trail[this.#parser.open.length];
    if (outline && typeof value !== 'object') outline.value = value;
  });
  /** The character before the next piece, which may be half of a line break. */
  #before = ' ';

  constructor(start: Place) {
    this.#position = new Position(start);
    this.#parser.lenient = true;
  }

  read(piece: string): void {
    const parser = this.#parser;
    const text = this.#before + piece;
    let passed = 1;
    parser.onStart = (at) => {
      this.#position.pass(text, passed, at);
      passed = at;
      if (parser.open.length <= DEEPEST) this.#add(this.#position.place);
    };
    for (let at = 1; at < text.length && !parser.fault;) at = parser.read(text, at);
    this.#position.pass(text, passed, text.length);
    this.#before = text.slice(-1);
  }

  #add(outline: Outline): void {
    const {open, keys} = this.#parser;
    const parent = this.trail[open.length - 1];
    if (parent) {
      parent.members ??= new Map();
      parent.members.set(Array.isArray(open.at(-1)) ? String(parent.members.size) : keys[open.length - 1], outline);
    }
    this.trail[open.length] = outline;
    this.latest = outline;
  }
}

/** The place in a message of what an error's path names, or of the nearest value around that. */
function placeIn(message: Outline, path: string): Place {
  const keys = parsePointer(path);
  const version = message.members?.get('version');
  if (!keys.length) {
    const isUnknown = version && !statedVersion({version: version.value}) && !/^v?0\.8$/.test(`${version.value}`);
    return isUnknown ? version : message;
  }
  const members = [...(message.members?.values() ?? [])];
  // A path starts inside the operation, but for a stray key beside that.
  let outline =
    [...members, message].find((value) => value.members?.has(keys[0])) ??
    members.find((value) => value.members) ??
    message;
  for (const key of keys) {
    const inner = outline.members?.get(key);
    if (!inner) break;
    outline = inner;
  }
  return outline;
}

/** The text of one JSON value. Places in it are worked out only once an error needs one. */
export class JsonSource implements Retained {
  /** What has not been outlined yet. */
  #text: string;
  /** Its latest pieces. Joined now and then, they cost far less than a long chain of additions. */
  #pieces: string[] = [];
  readonly #start: Place;
  #outliner?: Outliner;

  constructor(start: Place, text = '') {
    this.#start = start;
    this.#text = text;
  }

  add(piece: string): void {
    if (this.#pieces.push(piece) > 256) this.#text += this.#pieces.splice(0).join('');
  }

  /** The origin of the message that the value is, or of the one at `index` in its list. */
  origin(index?: number): Origin {
    return (path) => {
      const [root = this.#start]: Outline[] = this.#outlined().trail;
      const list = root.members?.get('messages') ?? root;
      const {line, column} = placeIn(index === undefined ? root : (list.members?.get(String(index)) ?? root), path);
      return {line, column};
    };
  }

  /** Where the last value so far starts. */
  latestValue(): Place {
    return this.#outlined().latest ?? this.#start;
  }

  #outlined(): Outliner {
    this.#outliner ??= new Outliner(this.#start);
    this.#outliner.read(this.#text + this.#pieces.splice(0).join(''));
    this.#text = '';
    return this.#outliner;
  }

  release(): void {
    this.#text = '';
    this.#pieces = [];
    this.#outliner = undefined;
  }
}
