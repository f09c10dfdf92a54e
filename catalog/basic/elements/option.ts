import {build} from './dom.ts';

/** A box or radio button, in a label that ends in a span for its words. */
export interface OptionNodes {
  label: HTMLElement;
  input: HTMLInputElement;
  words: HTMLElement;
}

const templates = new Map<string, HTMLElement>();

/** Copying one is quicker than building it. */
export function newOption(kind: 'option' | 'chip', type: 'checkbox' | 'radio'): OptionNodes {
  let template = templates.get(kind + type);
  if (!template) {
    template = build('label', `a2ui-${kind}`, kind);
    template.append(Object.assign(build('input', '', type), {type}), build('span'));
    templates.set(kind + type, template);
  }
  const label = template.cloneNode(true) as HTMLElement;
  return {label, input: label.firstChild as HTMLInputElement, words: label.lastChild as HTMLElement};
}
