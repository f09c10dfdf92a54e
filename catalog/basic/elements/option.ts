import {build} from './component.ts';

const moulds = new Map<string, HTMLElement>();

/** A new box or radio button, in a label that ends in a span for its words. Copying one is quicker than building it. */
export function newOption(kind: 'option' | 'chip', type: 'checkbox' | 'radio'): HTMLInputElement {
  let mould = moulds.get(kind + type);
  if (!mould) {
    moulds.set(kind + type, (mould = build('label', kind)));
    mould.append(Object.assign(build('input', '', type), {type}), build('span', ''));
  }
  return mould.cloneNode(true).firstChild as HTMLInputElement;
}
