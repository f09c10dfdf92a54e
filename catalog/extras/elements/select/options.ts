import {foldText} from '../../../../src/index.ts';
import {cached} from '../../caches.ts';
import {isContainer, recordsOf} from '../../records.ts';

export interface Option {
  label: string;
  value: string;
}

/** The start of a label that a filter searches. */
const SEARCHED = 200;

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value) => value != null && !isContainer(value))?.toString();

/** Data that was not made for a Select often has a name and an id or a code. */
function optionOf(record: unknown): Option {
  const fields = isContainer(record) ? record : {value: record};
  const name = firstText(fields.label, fields.name, fields.title);
  const value = firstText(fields.value, fields.id, fields.code) ?? name ?? '';
  return {label: name || value, value};
}

/** A Select's options, indexed when first needed. */
export class Options {
  readonly all: Option[];
  #byValue?: Map<string, Option>;
  #folded?: string[];

  constructor(data: unknown) {
    this.all = recordsOf(data).map(optionOf);
  }

  labelOf(value: string): string | undefined {
    this.#byValue ??= new Map(this.all.map((option) => [option.value, option]));
    return this.#byValue.get(value)?.label;
  }

  /** Does beforehand what the first keystroke would have to. */
  prepare(): string[] {
    this.#folded ??= this.all.map(({label}) => foldText(label.slice(0, SEARCHED)));
    return this.#folded;
  }

  /** The options whose label holds the text, whatever its case and accents: the same, then those that begin with it. */
  matching(text: string): {exact: Option | undefined; matches: Option[]} {
    const wanted = foldText(text.trim());
    if (!wanted) return {exact: undefined, matches: this.all};
    const same: Option[] = [];
    const beginning: Option[] = [];
    const holding: Option[] = [];
    this.prepare().forEach((label, index) => {
      const place = label.indexOf(wanted);
      if (place > 0) holding.push(this.all[index]);
      else if (place === 0) (label === wanted ? same : beginning).push(this.all[index]);
    });
    return {exact: same.length === 1 ? same[0] : undefined, matches: same.concat(beginning, holding)};
  }
}

const NONE = new Options([]);
const ofList = cached((data: object) => new Options(data));

/** Selects that are bound to the same list share one index. */
export const optionsOf = (data: unknown): Options => (isContainer(data) ? ofList(data) : NONE);
