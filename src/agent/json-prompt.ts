import {advice, USER_MESSAGE} from '../format/advice.ts';
import {LEGEND} from '../format/express/signatures.ts';
import {spellingOf} from '../format/express/vocabulary.ts';
import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import type {Edition} from '../protocol/messages.ts';

/** How to write A2UI as JSON. Like the rules of Express, these hold for any catalog. */
export function jsonRules(edition: Edition, catalogs: CatalogSchema[]): string {
  const {modern, version, path, call, checks} = spellingOf(edition);
  const message = (operation: string, rest: string): string =>
    `\`{"version":"${version}","${operation}":{"surfaceId":"id"${rest}}}\``;
  const rules = [
    `${message('createSurface', ',"catalogId":"…"')} comes first, once for each surface, with the id of a catalog below.`,
    `${message('updateComponents', ',"components":[…]')} adds components, or replaces those with the same ids.`,
    `${message('updateDataModel', ',"path":"/a/b","value":…')} sets data. ${message('deleteSurface', '')} removes a surface.`,
    'A component is `{"id":"name","component":"Type",…}` with the properties of its signature. Ids are made of letters, digits and "_". The top one has the id `root`. Write it first and the rest from top to bottom, because each is drawn as it arrives.',
    'The list is flat. A child is the id of another component, never the component itself and never text; children are a list of ids. Define every id that you use.',
    `A path is \`{"${path}":"/a/b"}\`. Bind the value of every input to a path, and set that path.`,
    '`{"path":"/list","componentId":"item"}` in place of children repeats that component for each entry. Inside it, a path without the first "/" is a field of the entry.',
    `A function call is \`{"${call}":"name","args":{…}}\`.`,
    'An action is `{"event":{"name":"…","context":{"key":…}}}`, which sends those values to you, or `{"functionCall":…}`.',
    ...(modern ? [`${USER_MESSAGE} It stands beside \`name\`.`] : []),
    `A component that takes checks may have \`"${checks}":[{"condition":…,"message":"…"}]\`, where the condition is a function call.`,
    ...advice(catalogs),
    `Use only the components and functions below.${modern ? ' A component that is not in the catalog of its surface needs `"@catalogId"`, and such a call needs `"catalogId"`.' : ''}`,
  ];
  return [
    '# A2UI',
    'To show the user an interface, write a JSON array of A2UI messages between <a2ui-json> and </a2ui-json>. Text outside the tags is shown as your reply.',
    rules.map((rule) => `- ${rule}`).join('\n'),
    LEGEND,
  ].join('\n\n');
}
