import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import type {Edition} from '../../protocol/messages.ts';
import {advice, USER_MESSAGE} from '../advice.ts';
import {LEGEND, listCatalogs} from './signatures.ts';
import {homeOf, spellingOf} from './vocabulary.ts';

/** The language itself. What it says of components comes from the catalogs, so it holds for any. */
export function expressRules(edition: Edition, catalogs: CatalogSchema[]): string {
  const modern = edition === '1.0';
  const rules = [
    'Write one statement a line. `surface("id")` comes first and names the surface.',
    '`name = Component(arguments)` defines a component, and `root` is the top one. Write `root` first and the rest from top to bottom, because each line is drawn as it arrives. Define every name that you use.',
    'Arguments follow the order of the signature, or take keywords: `name=value`. `_` skips an optional one.',
    'A child is a name or a component written in place; children are a list of those. A string is never a child.',
    'Values are "strings", numbers, true, false, [lists] and {key: value} maps. `r"…"` keeps backslashes and `"""…"""` spans lines. There are no operators and no single quotes.',
    '`$/a/b = value` sets data, and `$/a/b` as an argument binds to it. Bind the value of every input to a path, and set that path.',
    `\`_template($/list, item)\` in place of children repeats the component \`item\` for each entry. Inside it, \`$field\` is a field of the entry and \`$\` is the entry itself${modern ? '; `@index()` is its position' : ''}.`,
    `An action is \`Event("name", {key: $/path}${modern ? ', userMessage="…"' : ''})\`, which sends those values to you, or a function call.`,
    ...(modern ? [USER_MESSAGE] : []),
    'A check is `?function(arguments, "message")`, among the arguments of a component that takes checks. It tests that component\'s own value, unless you write a path or a call first: to compare two inputs, write both paths.',
    'A name can also hold any other value, to use it more than once.',
    'To change a surface later, start with `surface("id", update=true)`. `deleteSurface("id")` removes one.',
    ...advice(catalogs),
    modern
      ? 'Use only the components and functions below. Names are looked up in the first catalog, then in the others; `catalogId="…"` in a call picks one.'
      : 'Use only the components and functions below. A surface has one catalog, which `surface("id", "catalog id")` picks if there are several.',
  ];
  return [
    '# A2UI Express',
    'To show the user an interface, write A2UI Express between <a2ui> and </a2ui>. Text outside the tags is shown as your reply.',
    rules.map((rule) => `- ${rule}`).join('\n'),
    LEGEND,
  ].join('\n\n');
}

/** A catalog that includes the default one, and that surfaces get in its place, is also taught in its place. */
export function expressPrompt(edition: Edition, catalogs: CatalogSchema[]): string {
  const home = homeOf(catalogs, spellingOf(edition));
  const taught = [home, ...catalogs.slice(1).filter((catalog) => catalog !== home)];
  return `${expressRules(edition, taught)}\n\n${listCatalogs(taught)}`;
}
