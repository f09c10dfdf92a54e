import {toPointer, type Path} from '../protocol/pointer.ts';
import {TypedText, type TextRange} from '../store/typed-text.ts';
import type {RenderedComponent, RenderedSurface} from './rendered.ts';
import {takesInput} from './roles.ts';

/** For each surface, during one batch: the paths, whole or relative, of the inputs whose text may be markup. */
const markupInputs = new WeakMap<RenderedSurface, Set<string>>();

export const forgetMarkupInputs = (view: RenderedSurface): void => void markupInputs.delete(view);

function takesMarkup(view: RenderedSurface, path: Path): boolean {
  let pointers = markupInputs.get(view);
  if (!pointers) {
    pointers = new Set();
    for (const definition of view.surface.definitions.values()) {
      const {value} = definition.properties;
      if (value?.kind === 'binding' && takesInput(definition) && !definition.traits.singleLine)
        pointers.add(value.from + toPointer(value.path));
    }
    markupInputs.set(view, pointers);
  }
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
  const typedText = new TypedText((path) => !takesMarkup(view, path));
  evaluation.typedText = typedText;
  const value = evaluation.value(expression);
  view.spent(evaluation);
  return typedText.rangesIn(value);
}
