// Runs the scripts in test/cases, each in an element of its own, as a visitor would.
import {sendMouse} from '@web/test-runner-commands';
import {expect} from 'chai';
import {mount} from './mount.js';
import {click, find, focusedElement, press, type} from './visitor.js';

/** Inputs whose text is typed in parts, in an order that depends on the browser's language. */
const SEGMENTED = /^(?:date|time|datetime-local)$/;

async function defineCatalog(schema) {
  if (!customElements.get('case-tag')) {
    class Tag extends HTMLElement {
      set label(text) {
        this.textContent = text;
      }
    }
    customElements.define('case-tag', Tag);
    await new Promise((onload, onerror) => {
      const script = Object.assign(document.createElement('script'), {src: '/dist/a2ui-catalog.js', onload, onerror});
      document.head.append(script);
    });
  }
  await A2UI.defineCatalog({schema, elements: {Tag: 'case-tag'}, extends: A2UI.basicCatalog});
}

const input = (view, name) => find(view, undefined, name, {loose: true});

/** The text with a space between its nodes, as blocks read, and with none, as the parts of one line do. */
const words = (view) => [view.text(), ...view.$$('[part~=surface]').map(({textContent}) => textContent)].join('\n');

const steps = {
  lang(view, language) {
    document.documentElement.lang = language;
    // The element hears of it through an observer.
    return new Promise((resolve) => setTimeout(resolve));
  },
  catalog: (view, schema) => defineCatalog(schema),
  push: (view, message) => view.push(message),
  async fill(view, {label, value}) {
    const field = await input(view, label);
    if (SEGMENTED.test(field.type)) return view.fill(field, value);
    await click(field);
    field.select();
    await (value ? type(value) : press('Backspace'));
  },
  focus: async (view, name) => (await input(view, name)).focus(),
  type: (view, text) => type(text),
  click: async (view, {role, name}) => click(await find(view, role, name)),
  async dblclick(view, {role, name}) {
    await click(await find(view, role, name));
    await sendMouse({type: 'down'});
    await sendMouse({type: 'up'});
  },
  press: (view, key) => press(key),
  see: (view, text) => expect(words(view)).to.include(text),
  notSee: (view, text) => expect(words(view)).not.to.include(text),
  value: async (view, {label, is}) => expect((await input(view, label)).value).to.equal(is),
  checked: async (view, {name, is}) => expect((await input(view, name)).checked).to.equal(is),
  focused: async (view, name) => expect(focusedElement() === (await input(view, name)), name).to.equal(true),
  role: (view, {role, name}) => find(view, role, name),
  action: (view, action) => expect(view.actions.at(-1)).to.deep.include(action),
  actions: (view, count) => expect(view.actions).to.have.length(count),
  noAction: (view) => expect(view.actions).to.eql([]),
  errors: (view, amount) => (amount === 'none' ? expect(view.errors).to.eql([]) : expect(view.errors).not.to.eql([])),
};

export const loadCases = async (file) => (await fetch(`/test/cases/${file}.json`)).json();

/** Makes a test of each case. `settle` waits for elements that draw in their own time. */
export function runCases(cases, settle) {
  afterEach(() => (document.documentElement.lang = 'en-US'));
  for (const {name, about, steps: script} of cases) {
    it(`${name}: ${about}`, async () => {
      const view = await mount();
      for (const [step, argument] of script.flatMap(Object.entries)) {
        await steps[step](view, argument);
        await view.element.updateComplete;
        await settle?.(view);
      }
    });
  }
}
