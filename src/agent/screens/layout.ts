import {STACK} from '../catalogs.ts';
import type {Field, Fragment, Grammar, Part, Question} from './grammar.ts';

/** The place of the chosen option for each question; for one that is asked of each item, one place an item. */
export type Choices = Map<Question, number | number[]>;

/** Strings, comments, paths and keys: where a word is not a variable being used. */
const NOT_A_USE = /"""[^]*?"""|"(?:[^"\\]|\\.)*"|#.*|\/\/.*|\$[\w/]*|\w+\s*[:=(]/g;

/** The questions whose variables these parts use, directly or through the options of another. */
export function questionsFor(grammar: Grammar, parts: Part[], choices?: Choices): Question[] {
  const used = new Set<Question>();
  const fragments: Fragment[] = [...parts];
  for (const {code} of fragments) {
    const words = new Set(code.replace(NOT_A_USE, ' ').match(/\w+/g));
    for (const question of grammar.questions) {
      if (used.has(question) || !words.has(question.name)) continue;
      used.add(question);
      const chosen = choices && [choices.get(question) ?? 0].flat();
      fragments.push(...question.options.filter((_, i) => chosen?.includes(i) ?? true));
    }
  }
  return [...used];
}

/** The fields of these parts. Two parts may show the same one. */
export const fieldsFor = (parts: Part[]): Field[] => [
  ...new Map(parts.flatMap((part) => part.fields).map((field) => [field.name, field])).values(),
];

/** Points the paths that start with the item's name, `$row/label` and `${row/label}`, at `place`. */
function withItem({code, line}: Fragment, item: string, place: string): Fragment {
  const paths = RegExp(`(\\$\\{?)${item}(?:(/)|(?![\\w]))|(\\$\\{[^}"]*:\\s*)${item}/`, 'g');
  return {
    line,
    code: code.replace(paths, (_, sign, slash, call) => {
      if (place) return `${sign ?? call}${place}${slash || call ? '/' : ''}`;
      return sign === '${' && !slash ? '${.' : (sign ?? call);
    }),
  };
}

const assign = (name: string, {code, line}: Fragment): Fragment => ({code: `${name} = ${code}`, line});

/** A question's variable. Until it is answered it has the first option's value, for a list as a template. */
function define(question: Question, choice: number | number[] = 0): Fragment[] {
  const {name, options, each, line} = question;
  if (!each) return [assign(name, options[choice as number])];
  if (!Array.isArray(choice)) {
    const template = assign(name, {code: `_template($/${each.list}, ${name}_item)`, line});
    return [template, assign(`${name}_item`, withItem(options[0], each.item, ''))];
  }
  const names = choice.map((_, i) => `${name}_${i}`);
  return [
    assign(name, {code: `[${names}]`, line}),
    ...choice.map((option, i) => assign(names[i], withItem(options[option], each.item, `/${each.list}/${i}`))),
  ];
}

/** The Express program of a screen, in fragments. */
export const programOf = (grammar: Grammar, parts: Part[], choices: Choices): Fragment[] => [
  {code: `root = ${STACK}([${parts.map((part) => part.name)}])`, line: grammar.choice.line},
  ...parts,
  ...questionsFor(grammar, parts, choices).flatMap((question) => define(question, choices.get(question))),
];
