// Builders for test messages.

export const BASIC = {
  'v0.9': 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json',
  '1.0': 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json',
};

export const create = (body, version = 'v0.9') => ({
  version,
  createSurface: {surfaceId: 'main', catalogId: BASIC[version] ?? BASIC['1.0'], ...body},
});

export const update = (components, version = 'v0.9', surfaceId = 'main') => ({
  version,
  updateComponents: {surfaceId, components},
});

export const write = (path, value, version = 'v0.9', surfaceId = 'main') => ({
  version,
  updateDataModel: {surfaceId, path, value},
});

/** The messages for a whole surface. */
export const surface = (components, data = {}, version = 'v0.9', surfaceId = 'main') => [
  create({surfaceId}, version),
  write('/', data, version, surfaceId),
  update(components, version, surfaceId),
];

export const text = (id, value, more) => ({id, component: 'Text', text: value, ...more});
export const column = (id, children, more) => ({id, component: 'Column', children, ...more});
export const field = (id, label, path, more) => ({id, component: 'TextField', label, value: {path}, ...more});

/** A button and its label. Its action is named after its id. */
export const button = (id, label, context, more) => [
  {id, component: 'Button', child: `${id}_label`, action: {event: {name: id, context}}, ...more},
  text(`${id}_label`, label),
];

export const jsonl = (messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');
