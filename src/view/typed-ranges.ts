import {toPointer, type Path} from '../protocol/pointer.ts';
import type {Surface} from '../store/surface.ts';
import {TypedText, type TextRange} from '../store/typed-text.ts';
import type {RenderedComponent} from './rendered.ts';
import {takesInput} from './roles.ts';

const knownInputs = new WeakMap<Surface, {revision: number; pointers: Set<string>}>();

/** The paths, whole or relative, of the inputs whose text may be markup. */
function markupInputs(surface: Surface): Set<string> {
  const known = knownInputs.get(surface);
  if (known?.revision === surface.revision) return known.pointers;
  const pointers = new Set<string>();
  for (const definition of surface.definitions.values()) {
    const {value} = definition.properties;
    if (value?.kind === 'binding' && takesInput(definition) && !definition.traits.singleLine)
      pointers.add(value.from + toPointer(value.path));
  }
  knownInputs.set(surface, {revision: surface.revision, pointers});
  return pointers;
}

function takesMarkup(surface: Surface, path: Path): boolean {
  const pointers = markupInputs(surface);
  return (
    pointers.has(`root${toPointer(path)}`) ||
    path.some((_, depth) => ['item', 'either'].some((from) => pointers.has(from + toPointer(path.slice(depth)))))
  );
}

/** The parts of a string property that the visitor entered, other than in an input of several lines. */
export function typedRanges(component: RenderedComponent, property: string): TextRange[] {
  const {view, scope, definition} = component;
  const expression = definition?.properties[property];
  if (!expression || expression.kind === 'literal') return [];
  const evaluation = view.evaluation(scope, component);
  const typedText = new TypedText((path) => !takesMarkup(view.surface, path));
  evaluation.typedText = typedText;
  const value = evaluation.value(expression);
  view.spent(evaluation);
  return typedText.rangesIn(value);
}
