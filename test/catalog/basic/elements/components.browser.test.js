// The basic elements as Web Components in their own right.
import {expect} from 'chai';
import {button, column, surface, text} from '../../../support/messages.js';
import {mount} from '../../../support/mount.js';
import {click, press} from '../../../support/visitor.js';
import {until} from '../../../support/until.js';
import {load} from '../../custom/support.js';
import {box} from './support.js';

const {A2UI} = window;
before(() => load('a2ui-catalog'));

const NAMES = 'Text Icon Row Column Card Divider Button TextField CheckBox Slider Tabs'.split(' ');
for (const name of NAMES) customElements.define(`own-${name.toLowerCase()}`, class extends A2UI[`Basic${name}`] {});

const components = [
  {id: 'root', component: 'Card', child: 'body'},
  column('body', ['title', 'line', 'rule', 'name', 'level', 'tabs', 'go']),
  text('title', 'Guest', {variant: 'h3'}),
  {id: 'line', component: 'Row', children: ['icon', 'agree'], justify: 'spaceBetween'},
  {id: 'icon', component: 'Icon', name: 'info'},
  {id: 'agree', component: 'CheckBox', label: 'Agree', value: {path: '/agree'}},
  {id: 'rule', component: 'Divider'},
  {id: 'name', component: 'TextField', label: 'Name', value: {path: '/name'}},
  {id: 'level', component: 'Slider', max: 5, value: 2},
  {id: 'tabs', component: 'Tabs', tabs: [{title: 'Notes', child: 'notes'}]},
  text('notes', 'Some *notes*'),
  ...button('go', 'Go', {name: {path: '/name'}}, {variant: 'primary'}),
];

/** Where each part is, from the corner of the first. */
function layoutOf(root) {
  const parts = [...root.querySelectorAll('[part=card], [part=card] [part]')];
  const corner = box(parts[0]);
  return parts.map((part) => {
    const {left, top, width, height} = box(part);
    return [part.getAttribute('part'), ...[left - corner.left, top - corner.top, width, height].map(Math.round)].join(
      ' ',
    );
  });
}

function inCatalog(catalogId, list) {
  const messages = surface(list, {name: ''});
  messages[0].createSurface.catalogId = catalogId;
  return mount(messages, {style: 'width: 400px'});
}

async function expectWorkingForm(view, root) {
  const plain = await mount(surface(components), {style: 'width: 400px'});
  expect(layoutOf(root)).to.eql(layoutOf(plain.element.shadowRoot));
  await view.fill(root.querySelector('[part=input]'), 'Ada');
  await press('Enter');
  expect([view.actions.map(({context}) => context), view.errors]).to.eql([[{name: 'Ada'}], []]);
}

describe('a basic element', () => {
  it('looks and works the same as a subclass under another tag', async () => {
    const elements = Object.fromEntries(NAMES.map((name) => [name, `own-${name.toLowerCase()}`]));
    await A2UI.defineCatalog({schema: {catalogId: 'subclassed'}, extends: A2UI.basicCatalog, elements});
    const view = await inCatalog('subclassed', components);
    expect(view.$('[part=row]').localName).to.equal('own-row');
    await expectWorkingForm(view, view.element.shadowRoot);
  });

  it("looks and works the same in another element's shadow root, whose own classes it leaves alone", async () => {
    class Holder extends HTMLElement {
      static a2uiOptions = {placesChildren: true};
      constructor() {
        super();
        this.attachShadow({mode: 'open'}).innerHTML = '<i class="label button input caption"></i>';
      }
      set child(node) {
        this.shadowRoot.append(node);
      }
    }
    customElements.define('own-holder', Holder);
    const child = {$ref: 'common_types.json#/$defs/Child'};
    const schema = {catalogId: 'held', components: {Holder: {type: 'object', properties: {child}}}};
    await A2UI.defineCatalog({schema, extends: A2UI.basicCatalog, elements: {Holder: 'own-holder'}});
    const [card, ...rest] = components;
    const view = await inCatalog('held', [
      {id: 'root', component: 'Holder', child: 'card'},
      {...card, id: 'card'},
      ...rest,
    ]);
    const {shadowRoot} = view.$('own-holder');
    expect(getComputedStyle(shadowRoot.firstChild)).to.include({display: 'inline', fontSize: '16px'});
    await expectWorkingForm(view, shadowRoot);
  });

  it('follows its properties with no surface around it, and keeps the classes that the page gave it', async () => {
    const [words, row, field] = ['own-text', 'own-row', 'own-textfield'].map((tag) => document.createElement(tag));
    row.className = 'mine';
    row.append(words, field);
    document.body.append(row);
    try {
      Object.assign(words, {text: 'A **plan**', variant: 'h2'});
      Object.assign(field, {label: 'Town', value: 'Oakford'});
      row.justify = 'end';
      await Promise.all([words, field, row].map((element) => element.updateComplete));
      expect(words.innerHTML).to.equal('<h2>A <strong>plan</strong></h2>');
      expect([field.textContent, field.querySelector('input').value]).to.eql(['Town', 'Oakford']);
      expect([getComputedStyle(row).justifyContent, row.matches('.mine')]).to.eql(['end', true]);
    } finally {
      row.remove();
    }
  });

  it('brings its styles to a shadow root that it enters late and alone', async () => {
    const words = Object.assign(document.createElement('own-text'), {text: 'Late', variant: 'caption'});
    await words.updateComplete;
    await new Promise(requestAnimationFrame);
    const holder = document.createElement('div');
    document.body.prepend(holder);
    holder.attachShadow({mode: 'open'}).append(words);
    await until(() => getComputedStyle(words).fontSize === '14px');
    holder.remove();
  });

  it('opens a Modal on a read-only surface', async () => {
    const modal = {id: 'root', component: 'Modal', trigger: 'open', content: 'more'};
    const view = await mount(surface([modal, ...button('open', 'Details'), text('more', 'More')]), {readonly: ''});
    expect(view.$('button').ariaDisabled).to.equal(null);
    await click(view.$('button'));
    await until(() => view.$('dialog').open);
    expect(view.actions).to.eql([]);
  });

  it('cannot be pressed before its label has come', async () => {
    const view = await mount(surface(button('root', {path: '/label'})));
    await click(view.$('button'));
    expect([view.actions, view.$('button').ariaDisabled]).to.eql([[], 'true']);
    await view.end();
    expect(view.$('button').ariaDisabled).to.equal(null);
    await click(view.$('button'));
    expect(view.actions).to.have.length(1);
  });
});
