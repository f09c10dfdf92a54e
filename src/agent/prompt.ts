import {express09Format, expressFormat} from '../format/express/index.ts';
import {expressRules} from '../format/express/prompt.ts';
import {listCatalog, listCatalogs} from '../format/express/signatures.ts';
import {jsonFormat} from '../format/json.ts';
import {conventions} from './catalogs.ts';
import {lessonsOf, listLessons} from './examples.ts';
import {jsonRules} from './json-prompt.ts';
import {settle, type AgentOptions, type Setup} from './options.ts';

const paragraphs = (...texts: string[]): string => `${texts.filter(Boolean).join('\n\n')}\n`;

/** The rules of a built-in format. Another format teaches its rules and the catalogs together. */
function rulesOf({format, edition, schemas}: Setup): string | undefined {
  if (format === jsonFormat) return jsonRules(edition, schemas);
  return format === expressFormat || format === express09Format ? expressRules(edition, schemas) : undefined;
}

/** The part of a system prompt that teaches a model to write A2UI. */
export function buildPrompt(options: AgentOptions = {}): string {
  const setup = settle(options);
  const {format, edition, context} = setup;
  const rules = rulesOf(setup);
  const text = format.prompt?.(context) ?? (rules && `${rules}\n\n${listCatalogs(context.catalogs(edition))}`);
  if (text === undefined) throw new Error('The format has no prompt function.');
  if (rules) return paragraphs(text, listLessons(lessonsOf(options, setup)));
  if (options.examples?.length) throw new Error('Examples can be written only in Express and JSON.');
  return text;
}

/** A word for a catalog, from the last part of its id that says something. */
function slugOf(catalogId: string): string {
  const parts = catalogId
    .toLowerCase()
    .replace(/\.json$/, '')
    .split(/[/:#]/);
  const telling = parts.findLast((part) => /[a-z]/.test(part) && !/^(?:catalogs?|v[\d._]+)$/.test(part)) ?? 'catalog';
  if (conventions.officialIds?.has(catalogId) && !catalogId.includes('minimal')) return 'basic';
  const slug = telling.replace(/[^a-z\d]+/g, '-').slice(0, 50);
  return slug.replace(/^-|-$/g, '') || 'catalog';
}

const skillFile = (name: string, description: string, ...body: string[]): string =>
  paragraphs(`---\nname: ${name}\ndescription: ${JSON.stringify(description.slice(0, 1024))}\n---`, ...body);

/** The prompt as skills that a model loads when it needs them: the text of each file, by its path. */
export function buildSkills(options: AgentOptions = {}): Record<string, string> {
  const setup = settle(options);
  const rules = rulesOf(setup);
  if (!rules) throw new Error('Skills can be written only for Express and JSON.');
  const lessons = lessonsOf(options, setup);
  const taken = new Set(['a2ui-core']);
  const skills = setup.context.catalogs(setup.edition).map((schema) => {
    const base = `a2ui-${slugOf(schema.catalogId)}`;
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
    taken.add(name);
    const components = Object.keys(schema.components ?? {}).join(', ');
    const description = `Components for A2UI interfaces; use with a2ui-core. It has ${components || 'only functions'}.`;
    const examples = listLessons(lessons.filter(({catalogId}) => catalogId === schema.catalogId));
    return [name, skillFile(name, description, listCatalog(schema), examples)];
  });
  const core = skillFile(
    'a2ui-core',
    'How to answer with an A2UI interface, such as a form, a card or a list. Use it before writing any A2UI.',
    rules,
    `The catalogs are in these skills, the first one first: ${skills.map(([name]) => name).join(', ')}.`,
  );
  return Object.fromEntries([['a2ui-core', core], ...skills].map(([name, text]) => [`${name}/SKILL.md`, text]));
}
