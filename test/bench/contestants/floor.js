// Plain DOM code that draws the workloads and nothing else: no validation, no Markdown, no theme, no safety.
import {PLAIN_STYLE, plumbing} from './plumbing.js';

const SKIP_STYLE = '.List > *, main > * > .Column > * { content-visibility: auto; contain-intrinsic-size: auto 40px }';
const STYLE = PLAIN_STYLE + (SKIP_UNSEEN ? SKIP_STYLE : '');

const TAGS = {Button: 'button', Divider: 'hr', TextField: 'label', CheckBox: 'label'};

function createSurface(box) {
  const definitions = new Map();
  const awaited = new Map();
  const watchers = new Map();
  const model = {};
  const keysOf = (path) => `data${path === '/' ? '' : path}`.split('/');
  const read = (keys) => keys.reduce((value, key) => value?.[key], model);
  const locate = (path, scope) => (path[0] === '/' ? path : `${scope}/${path}`);

  function bind(value, scope, show) {
    if (!value?.path) return show(value);
    const path = locate(value.path, scope);
    const keys = keysOf(path);
    const refresh = () => show(read(keys));
    if (!watchers.get(path)?.push(refresh)) watchers.set(path, [refresh]);
    refresh();
  }

  function write(path, value) {
    const keys = keysOf(path);
    read(keys.slice(0, -1))[keys.at(-1)] = value;
    const parent = path.slice(0, path.lastIndexOf('/'));
    const touched = typeof value !== 'object' ? [path] : watchers.has(parent) ? [parent] : [...watchers.keys()];
    for (const each of touched) watchers.get(each)?.forEach((refresh) => refresh());
  }

  function addText(parent, value, scope) {
    const node = parent.appendChild(new Text());
    bind(value, scope, (text = '') => node.data !== text && (node.data = text));
  }

  function addInput(parent, type) {
    return parent.appendChild(Object.assign(document.createElement('input'), {type}));
  }

  function draw(id, scope) {
    const definition = definitions.get(id);
    if (!definition) return awaited.set(id, new Text()).get(id);
    const {component, text, label, value, child, children, options, checks} = definition;
    const element = document.createElement(TAGS[component] ?? 'div');
    element.className = component;
    if (text ?? label) addText(element, text ?? label, scope);
    if (component === 'CheckBox') {
      const input = addInput(element, 'checkbox');
      bind(value, scope, (checked) => (input.checked = checked));
    } else if (component === 'TextField') {
      const input = addInput(element, 'text');
      bind(value, scope, (now = '') => input.value !== now && (input.value = now));
      input.oninput = () => {
        write(locate(value.path, scope), input.value);
        if (checks) input.ariaInvalid = !input.value;
      };
    }
    for (const option of options ?? []) {
      const choice = element.appendChild(document.createElement('label'));
      addInput(choice, 'checkbox').after(option.label);
    }
    if (children?.path) {
      const path = locate(children.path, scope);
      let count = 0;
      bind(children, scope, (items = []) => {
        while (count < items.length) element.append(draw(children.componentId, `${path}/${count++}`));
      });
    } else for (const each of children ?? (child ? [child] : [])) element.append(draw(each, scope));
    return element;
  }

  box.append(draw('root', ''));
  return {
    updateDataModel: ({path, value}) => write(path, value),
    updateComponents({components}) {
      for (const definition of components) definitions.set(definition.id, definition);
      for (const {id} of components) awaited.get(id)?.replaceWith(draw(id, ''));
    },
    deleteSurface: () => box.remove(),
  };
}

globalThis.contestant = (host) => {
  document.head.append(Object.assign(document.createElement('style'), {textContent: STYLE}));
  const surfaces = new Map();
  return plumbing((messages) => {
    for (const message of messages) {
      const kind = Object.keys(message).find((key) => key !== 'version');
      const {surfaceId} = message[kind];
      if (kind !== 'createSurface') surfaces.get(surfaceId)[kind](message[kind]);
      else surfaces.set(surfaceId, createSurface(host.appendChild(document.createElement('div'))));
      if (kind === 'deleteSurface') surfaces.delete(surfaceId);
    }
  });
};
