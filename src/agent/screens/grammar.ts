import MarkdownIt from 'markdown-it';
import {quote} from '../../protocol/errors.ts';
import {grammarError} from './error.ts';

/** Express text, and the line of the grammar on which it starts. */
export interface Fragment {
  code: string;
  line: number;
}

export interface Option extends Fragment {
  /** A choice's own name; `true` or `false`; or the level of a score. */
  name: string;
  criterion: string;
}

export interface Question {
  name: string;
  line: number;
  type: 'noul' | 'choice' | 'score';
  instructions: string;
  options: Option[];
  /** Whether it waits for the text. */
  late?: boolean;
  /** Set when it is asked of each item of a written list. */
  each?: {item: string; list: string};
}

/** Something for the writer to write. One with fields of its own is a list of objects. */
export interface Field {
  name: string;
  type: 'text' | 'url' | 'number' | 'boolean' | 'list';
  description: string;
  fields: Field[];
}

export interface Part extends Fragment {
  name: string;
  fields: Field[];
  /** Whether the screen has this part. */
  question?: Question;
}

/** A kind of screen: its parts in order, each with the probability that it needs, 0 if it is always there. */
export type Kind = {part: Part; threshold: number}[];

export interface Grammar {
  context: string;
  /** The question that picks the kind. Its last option means that none fits. */
  choice: Question;
  kinds: Kind[];
  parts: Part[];
  questions: Question[];
}

const LIKELY = 0.4;
const CONFIDENT = 0.75;

interface Item {
  marker: string;
  text: string;
  line: number;
  fence?: Fragment;
  items: Item[];
}

interface Section extends Item {
  quote: string;
}

/** Each heading with its blockquote, fence and list. Other text is commentary. */
function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  const owners: Item[] = [];
  let inQuote = false;
  const tokens = new MarkdownIt().disable('inline').parse(markdown.replace(/^\ufeff/, ''), {});
  for (const [i, {type, markup, content, info, map}] of tokens.entries()) {
    const line = (map?.[0] ?? 0) + 1;
    const section = sections.at(-1);
    const owner = owners.at(-1) ?? section;
    const text = content.replace(/\s*\n\s*/g, ' ');
    if (type === 'inline' && tokens[i - 1].type === 'heading_open') {
      sections.push({marker: tokens[i - 1].tag, text, line, quote: '', items: []});
    } else if (!section || !owner) continue;
    else if (type.startsWith('blockquote')) inQuote = type.endsWith('open');
    else if (type === 'list_item_open') {
      const item = {marker: markup, text: '', line, items: []};
      owners.push(item);
      owner.items.push(item);
    } else if (type === 'list_item_close') owners.pop();
    else if (type === 'inline' && inQuote) section.quote = `${section.quote} ${text}`.trim();
    else if (type === 'inline' && owner !== section) owner.text = `${owner.text} ${text}`.trim();
    else if (type === 'fence' && /^(express)?$/i.test(info.trim())) {
      if (owner.fence) throw grammarError(line, 'this is a second layout; join it to the first.');
      owner.fence = {code: content, line: line + 1};
    }
  }
  return sections;
}

function distinct<T extends {name: string}>(entries: T[], lines: {line: number}[]): T[] {
  const repeat = entries.findIndex(({name}, i) => entries.findIndex((other) => other.name === name) < i);
  if (repeat >= 0) throw grammarError(lines[repeat].line, `${quote(entries[repeat].name)} is defined twice.`);
  return entries;
}

function fieldsOf(items: Item[]): Field[] {
  const fields = items.map(({text, line, items}): Field => {
    const [, name, type = 'text', description] =
      /^`([a-z]\w*)`\s*(?:\((text|url|number|boolean|list)\))?\s*[—–:-]+\s*(.+)$/i.exec(text) ?? [];
    if (!name) throw grammarError(line, 'write a field as `name` (type) — what to write. The type is optional.');
    return {name, type: items.length ? 'list' : (type as Field['type']), description, fields: fieldsOf(items)};
  });
  return distinct(fields, items);
}

function questionOf({line, quote: instructions, items}: Section, name: string, note?: string): Question {
  if (!instructions) throw grammarError(line, `${quote(name)} needs a question in a blockquote, or a layout.`);
  if (items.length < 2) throw grammarError(line, `${quote(name)} needs a list of two or more options, or a layout.`);
  const markers = items.map((item) => item.marker).join('');
  const type = /^[.)]+$/.test(markers) ? 'score' : /^(\+-|-\+)$/.test(markers) ? 'noul' : 'choice';
  const options = items.map(({marker, text, line, fence}, i): Option => {
    const [, words = text, code = ''] = /^(.*?)\s*(?:→|->)\s*`([^`]*)`\.?$/.exec(text) ?? [];
    const [, label, criterion] = /^\*\*([\w-]+)\*\*\s*[—–:-]+\s*(.+)$/.exec(words) ?? [];
    if (type === 'choice' && !label) throw grammarError(line, 'write an option as **name** — when it applies.');
    const name = type === 'choice' ? label : String(type === 'noul' ? marker === '+' : i);
    return {name, criterion: type === 'choice' ? criterion : words, code, line, ...fence};
  });
  const [, item, list] = /^of each ([a-z]\w*) in ([a-z]\w*)$/i.exec(note ?? '') ?? [];
  if (note && !item && note !== 'once written') {
    throw grammarError(line, `(${note}) is neither (once written) nor (of each item in list).`);
  }
  const each = item ? {item, list} : undefined;
  return {name, line, type, instructions, options: distinct(options, items), late: Boolean(note), each};
}

function kindOf({code, line}: Option, parts: Part[]): Kind {
  const words = code.split(/[\s,]+/).filter(Boolean);
  const kind = words.map((word) => {
    const name = word.replace(/\?$/, '');
    const part = parts.find((part) => part.name === name.toLowerCase());
    if (!part) throw grammarError(line, `there is no part ${quote(name)}: a heading with a layout under it.`);
    const threshold = word !== name ? CONFIDENT : name === part.name ? LIKELY : 0;
    if (threshold && !part.question)
      throw grammarError(part.line, `the optional part ${quote(name)} needs a question.`);
    return {name: part.name, part, threshold};
  });
  if (kind.every(({threshold}) => threshold)) {
    throw grammarError(line, 'list the parts as → `HEADER body extra?`, at least one in capitals.');
  }
  return distinct(kind, Array(kind.length).fill({line}));
}

/** Reads the structure of a grammar. Its Express fragments are checked when they are compiled. */
export function parseGrammar(markdown: string): Grammar {
  const sections = sectionsOf(markdown);
  const title = sections[0]?.marker === 'h1' ? sections.shift() : undefined;
  const parts: Part[] = [];
  const questions: Question[] = [];
  const named = sections.map((section): {name: string} => {
    const {text, line, fence, quote: instructions} = section;
    const [, name, note] = /^([a-z][a-z\d_]*)(?:\s+\((.*)\))?$/.exec(text) ?? [];
    if (!name || /^(root|true|false|null|has_.*)$/.test(name)) {
      throw grammarError(line, `${quote(text)} is not a name: use lower-case letters, digits and _, and no keyword.`);
    }
    if (!fence) questions.push(questionOf(section, name, note));
    else if (note) throw grammarError(line, 'a part is settled before the text, so it takes no note.');
    else {
      const question: Question = {name: `has_${name}`, line, type: 'noul', instructions, options: []};
      parts.push({name, ...fence, fields: fieldsOf(section.items), question: instructions ? question : undefined});
    }
    return {name};
  });
  distinct(named, sections);

  const choice = questions.shift();
  if (choice?.type !== 'choice' || choice.late) {
    throw grammarError(choice?.line ?? 1, 'the first question must be a choice among the kinds of screen.');
  }
  const none = choice.options.at(-1);
  if (none?.code) throw grammarError(none.line, 'the last kind means that none fits, so it lists no parts.');
  for (const {options, each, line} of questions) {
    const bare = options.find((option) => !option.code.trim());
    if (bare) throw grammarError(bare.line, 'this option needs a value: → `an Express expression`.');
    if (each && !parts.some(({fields}) => fields.some(({name, type}) => name === each.list && type === 'list'))) {
      throw grammarError(line, `no part has a list field ${quote(each.list)}.`);
    }
  }
  const kinds = choice.options.slice(0, -1).map((option) => kindOf(option, parts));
  return {context: title?.quote ?? '', choice, kinds, parts, questions};
}
