import {expect} from 'chai';
import {mount} from '../../support/mount.js';
import {click, find, press, type} from '../../support/visitor.js';

const cases = await (await fetch('/test/cases/behaviour.json')).json();

const steps = {
  push: (view, message) => view.push(message),
  async fill(view, {label, value}) {
    const input = await find(view, undefined, label);
    await click(input);
    input.select();
    await type(value);
  },
  click: async (view, {role, name}) => click(await find(view, role, name)),
  press: (view, key) => press(key),
  see: (view, text) => expect(view.text()).to.include(text),
  notSee: (view, text) => expect(view.text()).not.to.include(text),
  value: async (view, {label, is}) => expect((await find(view, undefined, label)).value).to.equal(is),
  checked: async (view, {name, is}) => expect((await find(view, undefined, name)).checked).to.equal(is),
  focused: async (view, name) => expect((await find(view, undefined, name)).matches(':focus')).to.equal(true),
  role: (view, {role, name}) => find(view, role, name),
  action: (view, action) => expect(view.actions.at(-1)).to.deep.include(action),
  noAction: (view) => expect(view.actions).to.eql([]),
  errors: (view, amount) => (amount === 'none' ? expect(view.errors).to.eql([]) : expect(view.errors).not.to.eql([])),
};

describe('behaviour cases', () => {
  for (const {name, about, steps: script} of cases) {
    it(`${name}: ${about}`, async () => {
      const view = await mount();
      for (const [step, argument] of script.flatMap(Object.entries)) {
        await steps[step](view, argument);
        await view.element.updateComplete;
      }
    });
  }
});
