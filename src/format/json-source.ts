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
  #read = 0;

  constructor(start: Place) {
    this.#position = new Position(start);
    this.#parser.lenient = true;
  }

  read(text: string): void {
    const parser = this.#parser;
    let passed = this.#read;
    parser.onStart = (at) => {
      const depth = parser.open.length;
      if (depth > DEEPEST) return;
      this.#position.pass(text, passed, at);
      passed = at;
      const outline = this.#position.place;
      if (depth) {
        const members = (this.trail[depth - 1].members ??= new Map());
        members.set(Array.isArray(parser.open[depth - 1]) ? String(members.size) : parser.keys[depth - 1], outline);
      }
      this.trail[depth] = outline;
      this.latest = outline;
    };
    while (this.#read < text.length && !parser.fault) this.#read = parser.read(text, this.#read);
    this.#position.pass(text, passed, this.#read);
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
  text: string;
  readonly start: Place;
  #outliner?: Outliner;

  constructor(start: Place, text = '') {
    this.start = start;
    this.text = text;
  }

  /** The origin of the message that the value is, or of the one at `index` in its list. */
  origin(index?: number): Origin {
    return (path) => {
      if (!this.text) return this.start;
      const [root] = this.#outlined().trail;
      const list = root.members?.get('messages') ?? root;
      const {line, column} = placeIn(index === undefined ? root : (list.members?.get(String(index)) ?? root), path);
      return {line, column};
    };
  }

  /** Where the last value so far starts. */
  latestValue(): Place {
    return this.#outlined().latest ?? this.start;
  }

  #outlined(): Outliner {
    this.#outliner ??= new Outliner(this.start);
    this.#outliner.read(this.text);
    return this.#outliner;
  }

  release(): void {
    this.text = '';
    this.#outliner = undefined;
  }
}
