// What a model must know of forms and turns, in any format.
import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import {described} from './express/vocabulary.ts';

/** How the first catalog that has such a thing makes a button the one that submits. */
function submitButton(catalogs: CatalogSchema[]): string {
  for (const [name, {traits}] of catalogs.flatMap((catalog) => [...described(catalog).components])) {
    if (typeof traits?.primary !== 'object') continue;
    const [[property, value] = []] = Object.entries(traits.primary);
    if (property) return `a ${name} with ${property} ${JSON.stringify([value].flat()[0])}`;
  }
  return 'the main button';
}

export const advice = (catalogs: CatalogSchema[]): string[] => [
  `Put checks on the inputs. While one fails, it holds the submit button: ${submitButton(catalogs)}, or a form's only button. Give each form one, and name every input in its event's context. Other buttons, such as Cancel, are held only by their own checks.`,
  'Each new card needs a new surface id. Use an earlier id only to change that card.',
  'When you change a card, write only the components and the data paths that change. Writing other data again replaces what the user typed.',
];

export const USER_MESSAGE =
  'Give each event a `userMessage`: a short sentence in the user\'s words, such as "Book for two", which the chat shows as theirs.';
