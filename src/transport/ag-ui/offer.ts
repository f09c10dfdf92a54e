// What an AG-UI agent is offered in order to draw: a catalog, and a tool.
import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {member, parseJson, type Json} from '../../protocol/json.ts';
import type {Receiver} from '../connection.ts';
import type {ToolDeclaration} from '../dialogue/page-tools.ts';
import type {Note} from '../dialogue/user-message.ts';

/** The middleware finds the catalog by this exact description. */
const CATALOG_DESCRIPTION =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

/** A middleware that offers its own tool of this name puts that in its place. */
export const RENDER_TOOL: ToolDeclaration = {
  name: 'render_a2ui',
  description:
    'Shows the user an A2UI v0.9 interface, made of the components in the A2UI Component Schema. Call it again with the same surfaceId to change it.',
  parameters: {
    type: 'object',
    properties: {
      surfaceId: {type: 'string'},
      components: {
        type: 'array',
        items: {type: 'object'},
        description:
          'A flat list of {"id", "component", …properties}. One has the id "root"; children are named by id. {"path": "/name"} binds a property to the data. A button has "action": {"event": {"name", "context"}}.',
      },
      data: {type: 'object', description: 'The values that paths refer to.'},
    },
    required: ['surfaceId', 'components'],
  },
};

const breadth = ({components = {}}: CatalogSchema): number => Object.keys(components).length;

/** The render tool and the middleware know only one catalog. One that extends the default is larger than it. */
export const offeredCatalog = (receiver: Receiver): CatalogSchema =>
  receiver.catalogs('0.9').toSorted((a, b) => breadth(b) - breadth(a))[0];

/** The offered catalog, and what the page's other catalogs add to it. */
export function catalogNotes(receiver: Receiver): Note[] {
  const {catalogId, components = {}} = offeredCatalog(receiver);
  const notes = [{description: CATALOG_DESCRIPTION, value: JSON.stringify({catalogId, components})}];
  for (const other of receiver.catalogs('0.9').slice(1)) {
    const own = Object.entries(other.components ?? {}).filter(([name]) => !Object.hasOwn(components, name));
    if (!own.length) continue;
    const value = JSON.stringify({catalogId: other.catalogId, components: Object.fromEntries(own)});
    notes.push({description: 'A further A2UI catalog, for surfaces that are created with its catalogId', value});
  }
  return notes;
}

/** Models often give a nested argument as JSON in a string. */
const decoded = (value: Json = null): Json => (typeof value === 'string' ? (parseJson(value) ?? value) : value);

/** The content of an activity that does what a call of the render tool asks. */
export function renderActivity(args: string, {catalogId}: CatalogSchema): Json {
  const input = parseJson(args);
  const surfaceId = member(input, 'surfaceId');
  const components = decoded(member(input, 'components'));
  const data = decoded(member(input, 'data'));
  if (!surfaceId) return {status: 'failed', error: `${RENDER_TOOL.name} needs JSON with a "surfaceId".`};
  const version = 'v0.9';
  const operations: Json[] = [
    {version, createSurface: {surfaceId, catalogId}},
    {version, updateComponents: {surfaceId, components}},
  ];
  if (data) operations.push({version, updateDataModel: {surfaceId, value: data}});
  return {operations};
}
