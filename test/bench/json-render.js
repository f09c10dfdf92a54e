// Turns a workload's v0.9 messages into json-render's own patches, before anything is timed.

function bound(value, twoWay) {
  if (!value?.path) return value;
  const absolute = value.path.startsWith('/');
  if (twoWay) return {[absolute ? '$bindState' : '$bindItem']: value.path};
  return {[absolute ? '$state' : '$item']: value.path};
}

const CHECKS = {required: 'required', length: 'maxLength'};

function element({component, child, children = child ? [child] : [], text, value, checks, action, ...props}) {
  const {path, componentId} = children;
  const params = Object.entries(action?.event.context ?? {}).map(([name, each]) => [name, bound(each)]);
  return {
    type: component,
    props: {
      ...props,
      text: bound(text),
      value: bound(value, true),
      checks: checks?.map(({condition: {call, args}, message}) => ({
        type: CHECKS[call],
        args: {max: args.max},
        message,
      })),
    },
    children: componentId ? [componentId] : children,
    repeat: path && {statePath: path.startsWith('/') ? path : {$item: path}, key: 'id'},
    on: action && {press: {action: action.event.name, params: Object.fromEntries(params)}},
  };
}

/** Each patch also names its `surface`, since a page may show several specs. */
export function toPatches({createSurface, updateComponents, updateDataModel, deleteSurface}) {
  const surface = (createSurface ?? updateComponents ?? updateDataModel ?? deleteSurface).surfaceId;
  const add = (path, value) => ({surface, op: 'add', path, value});
  if (createSurface) return [add('/root', 'root')];
  if (updateComponents) return updateComponents.components.map((each) => add(`/elements/${each.id}`, element(each)));
  if (deleteSurface) return [{surface, op: 'remove', path: ''}];
  const {path, value} = updateDataModel;
  if (path !== '/') return [add(`/state${path}`, value)];
  return Object.entries(value).map(([key, each]) => add(`/state/${key}`, each));
}
