// json-render brings no components, so these are bare elements with the floor's styles.
import {createStateStore, JSONUIProvider, Renderer, useBoundProp, useFieldValidation} from '@json-render/react';
import {createElement as h, useMemo} from 'react';
import {flushSync} from 'react-dom';
import {createRoot} from 'react-dom/client';
import {PLAIN_STYLE, plumbing} from './plumbing.js';

const Box = ({element, children}) => h('div', {className: element.type}, children);

function TextField({element: {props}, bindings}) {
  const [value = '', setValue] = useBoundProp(props.value, bindings.value);
  const config = useMemo(() => props.checks && {checks: props.checks}, [props.checks]);
  const {errors, validate} = useFieldValidation(bindings.value, config);
  function onChange({target}) {
    setValue(target.value);
    if (config) validate();
  }
  return h('label', {}, props.label, h('input', {value, onChange, 'aria-invalid': errors.length > 0}), errors[0]);
}

function CheckBox({element: {props}, bindings}) {
  const [checked = false, setChecked] = useBoundProp(props.value, bindings.value);
  const onChange = ({target}) => setChecked(target.checked);
  return h('label', {}, props.label, h('input', {type: 'checkbox', checked, onChange}));
}

const registry = {
  Card: Box,
  Column: Box,
  Row: Box,
  List: Box,
  TextField,
  CheckBox,
  Divider: () => h('hr'),
  Text: ({element}) => h('div', {}, element.props.text),
  Button: ({children, emit}) => h('button', {onClick: () => emit('press')}, children),
  ChoicePicker: ({element}) =>
    element.props.options.map(({label, value}) => h('label', {key: value}, h('input', {type: 'checkbox'}), label)),
};

globalThis.contestant = (host) => {
  document.head.append(Object.assign(document.createElement('style'), {textContent: PLAIN_STYLE}));
  const surfaces = new Map();

  function open() {
    const box = host.appendChild(document.createElement('div'));
    return {box, root: createRoot(box), store: createStateStore({}), elements: {}};
  }

  function render({root, store, elements}) {
    const spec = {root: 'root', elements: {...elements}};
    root.render(h(JSONUIProvider, {registry, store}, h(Renderer, {spec, registry, loading: true})));
  }

  function apply(patches) {
    const changed = new Set();
    for (const {surface: id, op, path, value} of patches) {
      if (path === '/root') surfaces.set(id, open());
      const surface = surfaces.get(id);
      if (path.startsWith('/state/')) surface.store.set(path.slice('/state'.length), value);
      else if (path.startsWith('/elements/')) {
        surface.elements[path.slice('/elements/'.length)] = value;
        changed.add(surface);
      } else if (op === 'remove') {
        surface.root.unmount();
        surface.box.remove();
        surfaces.delete(id);
      }
    }
    changed.forEach(render);
  }

  return plumbing((patches) => flushSync(() => apply(patches)));
};
