import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import type {Edition} from '../../protocol/messages.ts';
import {LEGEND, listCatalogs} from './signatures.ts';

/** The language itself. It names no component or function, so that it holds for any catalog. */
export function expressRules(edition: Edition): string {
  const modern = edition === '1.0';
  const rules = [
    'Write one statement a line. `surface("id")` comes first and names the surface.',
    '`name = Component(arguments)` defines a component, and `root` is the top one. Write `root` first and the rest from top to bottom, because each line is drawn as it arrives. Define every name that you use.',
    'Arguments follow the order of the signature, or take keywords: `name=value`. `_` skips an optional one.',
    'A child is a name or a component written in place; children are a list of those. A string is never a child.',
    'Values are "strings", numbers, true, false, [lists] and {key: value} maps. `r"…"` keeps backslashes and `"""…"""` spans lines. There are no operators and no single quotes.',
    '`$/a/b = value` sets data, and `$/a/b` as an argument binds to it. Bind the value of every input to a path, and set that path.',
    `\`_template($/list, item)\` in place of children repeats the component \`item\` for each entry. Inside it, \`$field\` is a field of the entry and \`$\` is the entry itself${modern ? '; `@index()` is its position' : ''}.`,
    'An action is `Event("name", {key: $/path})`, which sends those values to you, or a function call.',
    'A check is `?function(arguments, "message")`, among the arguments of a component that takes checks. It tests that component\'s own value, unless you write a path first.',
    'A name can also hold any other value, to use it more than once.',
    'To change a surface later, write `surface("id", update=true)` and only the components and data that change. `deleteSurface("id")` removes one.',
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

export const expressPrompt = (edition: Edition, catalogs: CatalogSchema[]): string =>
  `${expressRules(edition)}\n\n${listCatalogs(catalogs)}`;
