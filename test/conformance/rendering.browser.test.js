// The behaviour that the protocol's conformance suite asks of bindings, expressions, actions and identity.
import {expect} from 'chai';
import {button, column, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';

const V = '1.0';
const at = (path) => ({'@path': path});
const format = (value) => ({'@call': 'formatString', args: {value}});
const repeat = (componentId) => column('root', {componentId, path: '/items'});
const show = (components, data, version = V) => mount(surface(components, data, version), {markdown: 'off'});
const data = {top: 'T', items: [null, {name: 'N', home: {town: 'H'}, 'a-b.c': 'P', nullable: 'K', price: 5}]};

describe('a format string', () => {
  const filled = {
    '${name}${/top} ${ home/town } ${a-b.c} ${nullable}': 'NT H P K',
    "${'it\\'s'} ${\"two\"} ${${'inner'}}": "it's two inner",
    '${012} ${2.} ${-.5} ${1e2} ${true} [${null}${absent}]': '12 2 -0.5 100 true []',
    '\\${name} ${home}': '${name} {"town":"H"}',
    "${formatCurrency(value: price, currency: 'EUR')} ${not(value: not(value: ${true}))}": '€5.00 true',
    '${@index()} ${@index} ${@index(offset: 1)}': '1 1 2',
  };
  for (const [template, expected] of Object.entries(filled)) {
    it(`fills in ${template}`, async () => {
      const view = await show([repeat('t'), text('t', format(template))], data);
      expect([view.text(), view.errors]).to.eql([expected, []]);
    });
  }

  for (const template of ['${name', '${not(value: true}', '${not(value true)}', '${1 2}', '${@index()}', '${nope()}']) {
    it(`reports ${template} and shows nothing`, async () => {
      const view = await show([text('root', format(template))]);
      expect([view.text(), view.errors.map(({code}) => code)]).to.eql(['', ['EXPRESSION_ERROR']]);
    });
  }
});

describe('an action', () => {
  it('resolves its context at the click, in its own item', async () => {
    const context = {item: at(''), same: at('./name'), deep: [{town: at('home/town')}], top: at('/top')};
    const view = await show([repeat('go'), ...button('go', 'Go', context)], {items: [{name: 'N'}]});
    await view.push(write('/items/0/home/town', 'H', V));
    view.$('button').click();
    const [{sourceComponentId, context: sent}] = view.actions;
    expect([sourceComponentId, sent]).to.eql([
      'go',
      {item: {name: 'N', home: {town: 'H'}}, same: 'N', deep: [{town: 'H'}]},
    ]);
  });

  it('carries its userMessage, and an empty context', async () => {
    const view = await show(button('root', 'Go', {}, {action: {event: {name: 'go', userMessage: at('/top')}}}), data);
    view.$('button').click();
    expect(view.actions[0]).to.deep.include({userMessage: 'T', context: {}});
  });
});

describe('identity', () => {
  it("follows the item in a template, and a write stays in its item's scope", async () => {
    const view = await show([repeat('f'), field('f', 'Name', 'name')], {items: [{name: 'a'}, {name: 'b'}]}, 'v0.9');
    const inputs = view.$$('input');
    await view.push(write('/items', [{name: 'a'}, {name: 'new'}, {name: 'b'}]));
    await view.fill(inputs[1], 'typed');
    expect(view.$$('input').toSpliced(1, 1)).to.have.ordered.members(inputs);
    expect(view.element.getData('main').items.map(({name}) => name)).to.eql(['a', 'new', 'typed']);
  });

  it('lasts while a child arrives, and ends with a change of type', async () => {
    const view = await show([column('root', ['a'])]);
    const parent = view.$('[part=column]');
    await view.push(update([text('a', 'A')], V));
    const child = parent.firstElementChild;
    await view.push(update([text('a', 'B')], V));
    expect(child.textContent).to.equal('B');
    await view.push(update([{id: 'a', component: 'Divider'}], V));
    expect([parent.isConnected, child.isConnected]).to.eql([true, false]);
  });

  it('is separate for one id under two parents, and a removed instance no longer follows the data', async () => {
    const view = await show(
      [column('root', ['a', 'b']), column('a', ['t']), column('b', ['t']), text('t', at('/top'))],
      data,
    );
    const texts = view.$$('[part=text]');
    await view.push(update([column('root', ['b'])], V));
    await view.push(write('/top', 'U', V));
    expect(texts.map((node) => node.textContent)).to.eql(['T', 'U']);
  });
});
