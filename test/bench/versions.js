// The messages for a surface of surfaces.js, in each version of the protocol.
import {surface} from '../support/messages.js';

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** In 1.0 a binding, unlike a template, spells its path with `@`. */
function marked(value) {
  if (Array.isArray(value)) return value.map(marked);
  if (typeof value !== 'object' || value.componentId) return value;
  return value.path ? {'@path': value.path} : mapValues(value, marked);
}

function v08Component({id, component, variant, value, action, children, ...rest}) {
  const properties = mapValues(rest, (each, key) => (key !== 'child' && !each.path ? {literalString: each} : each));
  Object.assign(properties, {
    usageHint: variant,
    [component === 'TextField' ? 'text' : 'value']: value,
    action: action && {name: action.event.name},
    children: children && {explicitList: children},
  });
  return {id, component: {[component]: properties}};
}

const v08Contents = (data) =>
  Object.entries(data).map(([key, value]) => {
    if (typeof value === 'object') return {key, valueMap: v08Contents(value)};
    return {key, [typeof value === 'string' ? 'valueString' : 'valueBoolean']: value};
  });

export function messagesFor({components, data}, version = 'v0.9', surfaceId = 'main') {
  if (version !== 'v0.8') return surface(version === '1.0' ? marked(components) : components, data, version, surfaceId);
  return [
    {beginRendering: {surfaceId, root: 'root'}},
    {dataModelUpdate: {surfaceId, contents: v08Contents(data)}},
    {surfaceUpdate: {surfaceId, components: components.map(v08Component)}},
  ];
}
