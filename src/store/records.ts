// Tells which items of a list that is written again are the records that it had before.
import {isContainer} from '../protocol/data-write.ts';
import {isObject, member, type Json} from '../protocol/json.ts';

export interface Item {
  key: string;
  value: Json;
}

export interface KnownRecord extends Item {
  /** For a record that the visitor has touched: the forms in which the agent may write it, the likeliest first. */
  versions?: Json[];
  /** It left the list in an earlier write. */
  absent?: boolean;
  /** It had an equal when it left, so only its position can tell it from that. */
  hadEqual?: boolean;
  /** Another item had its name when it left, so it cannot be followed through a change. */
  hadNamesake?: boolean;
  /** The list has fewer items than when it last held this record, so its position proves nothing. */
  shifted?: boolean;
}

/** Pointers, from an item, to the values that inputs edit. */
export type Inputs = ReadonlySet<string> | undefined;

type Facts = Map<string, string>;

export function idOf(value: Json | undefined): string | undefined {
  const id = member(value, 'id');
  return typeof id === 'number' || (typeof id === 'string' && id) ? String(id) : undefined;
}

/** An item's values by pointer, as JSON text. A list inside it is one value. */
function factsOf(value: Json, inputs: Inputs, pointer = '', facts: Facts = new Map()): Facts {
  if (inputs?.has(pointer)) return facts;
  if (isObject(value) || (isContainer(value) && !pointer)) {
    for (const [key, inner] of Object.entries(value)) factsOf(inner, inputs, `${pointer}/${key}`, facts);
  } else if (value !== null && value !== undefined) facts.set(pointer, JSON.stringify(value));
  return facts;
}

const textOf = (facts: Facts): string =>
  Array.from(facts, ([pointer, text]) => `${pointer}=${text}`)
    .sort()
    .join();

/** What an item is known by: its `id`, or else the values that no input edits. Empty if it has neither. */
function identityOf(value: Json, inputs: Inputs): string {
  const id = inputs?.has('/id') ? undefined : idOf(value);
  return id === undefined ? textOf(factsOf(value, inputs)) : `#${id}`;
}

const contentOf = (value: Json): string => textOf(factsOf(value, undefined));

/** The same for any two items that `matchRecords` may pair without a changed value. */
export const fingerprint = (value: Json, inputs: Inputs): string => identityOf(value, inputs) || contentOf(value);

const KEY_NAME = /(?:[/_-](?:id|key|sku|code|uuid|slug|ref|no|number)|[a-z](?:Id|ID|Key|Code|No|Number))$/;
const OWN_KEY_NAME = /^\/(?:id|key|sku|code|uuid|slug|ref)$/;
const TITLE_NAME = /(?:name|title|\/(?:label|text|email))$/i;
/** Words that say how a record is, and not which one it is. */
const STATE_NAME = /(?:status|availability|error|warning|hint|badge)[^/]*$/i;
/** An amount, a date or a time. */
const FIGURE = /^"\P{L}*\d/u;

/** How well a value tells records apart. A number or a flag does not. */
function rank(pointer: string, text: string | undefined): number {
  if (text === undefined) return 0;
  if (OWN_KEY_NAME.test(pointer)) return 4;
  // `accountId` may be the key of another record, which many share.
  if (KEY_NAME.test(pointer)) return 2;
  if (!text.startsWith('"') || text === '""' || STATE_NAME.test(pointer)) return 0;
  if (TITLE_NAME.test(pointer)) return 3;
  return FIGURE.test(text) ? 1 : 2;
}

/** The pointer of the value that best names a record. */
function namePointer(facts: Facts): string | undefined {
  let best: string | undefined;
  let bestRank = 0;
  for (const [pointer, text] of facts) {
    const itsRank = rank(pointer, text);
    if (itsRank > bestRank) [best, bestRank] = [pointer, itsRank];
  }
  return best;
}

function differences(a: Facts, b: Facts): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((pointer) => a.get(pointer) !== b.get(pointer));
}

/** A name that more items than this share tells too little to follow one of them through a change. */
const MOST_NAMESAKES = 16;

/** Items by each of their values. */
class FactIndex<Entry extends Item> {
  readonly #byFact = new Map<string, [Entry, Facts][]>();

  constructor(entries: Entry[], inputs: Inputs) {
    for (const entry of entries) {
      const facts = factsOf(entry.value, inputs);
      for (const fact of facts) {
        const key = fact.join('=');
        const found = this.#byFact.get(key) ?? [];
        if (found.length <= MOST_NAMESAKES) found.push([entry, facts]);
        this.#byFact.set(key, found);
      }
    }
  }

  /** The items that share a record's name, each with the pointers at which it differs. Undefined if too many do. */
  namesakes(facts: Facts, name: string): [Entry, string[]][] | undefined {
    const found = this.#byFact.get(`${name}=${facts.get(name)}`) ?? [];
    if (found.length > MOST_NAMESAKES) return undefined;
    return found
      .filter(([, other]) => Math.abs(other.size - facts.size) <= 1)
      .map(([entry, other]) => [entry, differences(facts, other)]);
  }
}

export function sharesName(record: Json, item: Json, inputs: Inputs): boolean {
  const facts = factsOf(record, inputs);
  const name = namePointer(facts);
  return name !== undefined && facts.get(name) === factsOf(item, inputs).get(name);
}

/** Gives a test of whether one of these items shares its name with another. */
export function namesakeTest(items: Item[], inputs: Inputs): (item: Item) => boolean {
  let index: FactIndex<Item> | undefined;
  return ({value}) => {
    if (idOf(value) !== undefined) return false;
    const facts = factsOf(value, inputs);
    const name = namePointer(facts);
    index ??= new FactIndex(items, inputs);
    return name !== undefined && index.namesakes(facts, name)?.length !== 1;
  };
}

/** Gives the way to mark one of these records, as it leaves, with whether another could be taken for it. */
export function rivalsAmong(records: KnownRecord[], inputs: Inputs): (record: KnownRecord) => void {
  const printOf = ({value, versions}: KnownRecord): string => fingerprint(versions?.[0] ?? value, inputs);
  const equals = Map.groupBy(records, printOf);
  const hasNamesake = namesakeTest(records, inputs);
  return (record) => {
    record.hadEqual = equals.get(printOf(record))?.length !== 1;
    record.hadNamesake = hasNamesake(record);
  };
}

class Matching<Known extends KnownRecord> {
  readonly pairs = new Map<Item, Known>();
  known: Known[];
  items: Item[];
  readonly #paired = new Set<Known>();

  constructor(known: Known[], items: Item[]) {
    this.known = known;
    this.items = items;
  }

  get open(): boolean {
    return this.known.length > 0 && this.items.length > 0;
  }

  pairByIdentity(inputs: Inputs): void {
    // Where the visitor has no part in any record, a miss costs only a redraw, and the quicker test will do.
    const isPlain = !inputs && !this.known.some(({versions}) => versions);
    const describe = ({value}: Item): string =>
      isPlain ? (idOf(value) ?? JSON.stringify(value)) : identityOf(value, inputs);
    this.#eachGroup(describe, describe, (group, items, identity) => {
      // A record that the visitor has used since its like went away comes before that one.
      const isPresent = group.some(({absent, versions}) => versions && !absent);
      const records = isPresent ? group.filter(({absent}) => !absent) : group;
      const isOnly = records.length === 1 && items.length === 1 && !records[0].hadEqual;
      if (identity && isOnly) this.#pair(records[0], items[0]);
    });
  }

  /** For records that nothing else tells apart. Equal ones keep their order, unless there are more or fewer of them. */
  pairByContent(version: number, ordered: boolean): void {
    const describe = ({value, versions}: Known): string => contentOf(versions?.[version] ?? value);
    this.#eachGroup(
      describe,
      ({value}) => contentOf(value),
      (records, items) => {
        const inOrder = ordered && !records.some(({absent, hadEqual}) => hadEqual || (absent && records.length > 1));
        if (inOrder && records.length === items.length) {
          records.forEach((record, index) => this.#pair(record, items[index]));
          return;
        }
        const byKey = new Map<string, Known>();
        for (const record of records) {
          if (!record.shifted && !byKey.get(record.key)?.versions) byKey.set(record.key, record);
        }
        for (const item of items) {
          const record = byKey.get(item.key);
          if (record) this.#pair(record, item);
        }
      },
    );
  }

  /** Follows touched records through one changed value, where the others belong to no other item, old or new. */
  pairChanged(records: Known[], inputs: Inputs, before: Item[], after: Item[]): void {
    if (!records.length || !this.open) return;
    const [old, fresh] = [new FactIndex(before, inputs), new FactIndex(after, inputs)];
    const free = new Set(this.items);
    const claims = new Map<Item, Known | undefined>();
    const follow = (record: Known, version: Json): Item | undefined => {
      const facts = factsOf(version, inputs);
      const name = namePointer(facts);
      if (name === undefined) return undefined;
      const [olds, news] = [old.namesakes(facts, name), fresh.namesakes(facts, name)];
      const near = news?.filter(([item, changes]) => free.has(item) && changes.length === 1);
      if (!olds || !news || near?.length !== 1) return undefined;
      const [[item, [changed]]] = near;
      const isRival = ([other, changes]: [Item, string[]]): boolean =>
        other !== item && other !== record && changes.every((pointer) => pointer === changed);
      const isRekeyed = KEY_NAME.test(changed) && facts.has(changed);
      const isRenamed = rank(changed, facts.get(changed)) >= rank(name, facts.get(name));
      return isRekeyed || isRenamed || [...olds, ...news].some(isRival) ? undefined : item;
    };
    for (const record of records) {
      if (record.hadNamesake) continue;
      const item = record.versions?.reduce<Item | undefined>((found, one) => found ?? follow(record, one), undefined);
      if (item) claims.set(item, claims.has(item) ? undefined : record);
    }
    for (const [item, record] of claims) if (record) this.#pair(record, item);
    this.#removePaired();
  }

  #pair(record: Known, item: Item): void {
    this.pairs.set(item, record);
    this.#paired.add(record);
  }

  #removePaired(): void {
    this.known = this.known.filter((record) => !this.#paired.has(record));
    this.items = this.items.filter((item) => !this.pairs.has(item));
  }

  #eachGroup(
    describeRecord: (record: Known) => string,
    describeItem: (item: Item) => string,
    visit: (records: Known[], items: Item[], description: string) => void,
  ): void {
    if (!this.open) return;
    const records = Map.groupBy(this.known, describeRecord);
    for (const [description, items] of Map.groupBy(this.items, describeItem)) {
      const group = records.get(description);
      if (group) visit(group, items, description);
    }
    this.#removePaired();
  }
}

export interface MatchOptions {
  inputs: Inputs;
  /** False for a map, whose keys say more than its order. */
  ordered: boolean;
  /** Further items of the list, which stay as they are. */
  neighbours?: () => Item[];
}

/** Finds the record that each item is, if it is one of those known. In doubt it is none. */
export function matchRecords<Known extends KnownRecord>(
  known: Known[],
  items: Item[],
  {inputs, ordered, neighbours}: MatchOptions,
): Map<Item, Known> {
  const matching = new Matching(known, items);
  matching.pairByIdentity(inputs);
  // Trying further only pays for what the visitor has touched, or where inputs leave a record no other identity.
  const touched = (): Known[] => matching.known.filter(({versions}) => versions);
  const versions = touched().reduce((most, record) => Math.max(most, record.versions?.length ?? 0), inputs ? 1 : 0);
  for (let version = 0; version < versions; version++) matching.pairByContent(version, ordered);
  if (!matching.open || !touched().length) return matching.pairs;

  const around = neighbours?.() ?? [];
  const [before, after] = [known.concat(around as Known[]), items.concat(around)];
  const {named = [], nameless = []} = Object.groupBy(touched(), ({value}) => {
    const identity = identityOf(value, inputs);
    if (identity.startsWith('#')) return 'withId';
    return identity ? 'named' : 'nameless';
  });
  matching.pairChanged(named, inputs, before, after);
  matching.pairChanged(nameless, undefined, before, after);
  return matching.pairs;
}
