// The recipe in docs/custom-elements.md, run as it is written against Web Awesome.
import {expect} from 'chai';
import {loadCases, runCases} from '../../support/cases.js';
import {button, column, field, surface, text, update, write} from '../../support/messages.js';
import {mount} from '../../support/mount.js';
import {until} from '../../support/until.js';
import {accessible, click, find, focusedElement, press, type, violations} from '../../support/visitor.js';
import {common, load, object, surfaceOf} from './support.js';

const PACKAGE = '/node_modules/@awesome.me/webawesome/dist-cdn';
const read = async (path) => (await fetch(path)).text();
const recipe = /```js\n(.*?)```/s.exec(await read('/docs/custom-elements.md'))[1];
const cases = await loadCases('forms');

before(async () => {
  const theme = Object.assign(document.createElement('link'), {
    rel: 'stylesheet',
    href: `${PACKAGE}/styles/themes/default.css`,
  });
  await new Promise((onload) => document.head.append(Object.assign(theme, {onload})));
  const controls = ['button', 'checkbox', 'dialog', 'input', 'slider', 'tab-group', 'textarea'];
  await Promise.all(controls.map((name) => import(`${PACKAGE}/components/${name}/${name}.js`)));
  await load('a2ui-catalog');
  await import(URL.createObjectURL(new Blob([recipe], {type: 'text/javascript'})));
});

/** Web Awesome draws in its own time, and its dialog slides in. */
async function settle(view) {
  await view.element.updateComplete;
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const animations = view.$$('wa-dialog').flatMap(({shadowRoot}) => shadowRoot.getAnimations());
  await Promise.allSettled(animations.map(({finished}) => finished));
}

async function show(components, data, attributes, properties) {
  const view = await mount(surface(components, data), attributes, properties);
  await settle(view);
  return view;
}

async function pressButton(view, name) {
  await click(await find(view, 'button', name));
  await settle(view);
}

const needed = (path) => ({checks: [{condition: {call: 'required', args: {value: {path}}}, message: 'Needed'}]});
const send = button('send', 'Send', {a: {path: '/a'}}, {variant: 'primary'});

describe('Web Awesome in place of the basic controls', () => {
  it('takes at most 30 lines, which the demo runs too', async () => {
    expect(recipe.trimEnd().split('\n').length).to.be.at.most(30);
    const code = (source) => source.replace(/[\s,]/g, '');
    expect(code(await read('/demo/design-system/mapping.js'))).to.equal(code(recipe));
  });

  runCases(cases, settle);

  it('keeps labels, errors and Enter', async () => {
    const view = await show([column('root', ['a', 'send']), field('a', 'Name', '/a', needed('/a')), ...send]);
    expect(view.$$('wa-input, wa-button[variant=brand]')).to.have.length(2);
    await pressButton(view, 'Send');
    const input = await find(view, undefined, 'Name');
    expect([focusedElement() === input, input.ariaInvalid]).to.eql([true, 'true']);
    expect(input.ariaDescribedByElements.map(({textContent}) => textContent)).to.eql(['Needed']);
    expect(await violations(view.element)).to.eql([]);
    await type('Ada');
    await press('Enter');
    await settle(view);
    expect([view.actions.map(({context}) => context), input.ariaInvalid, view.errors]).to.eql([[{a: 'Ada'}], null, []]);
  });

  it('masks an obscured field, and lets Enter break the line of a long one', async () => {
    const fields = [field('a', 'Note', '/a', {variant: 'longText'}), field('b', 'PIN', '/b', {variant: 'obscured'})];
    const view = await show([column('root', ['a', 'b', 'send']), ...fields, ...send]);
    expect((await find(view, undefined, 'PIN')).type).to.equal('password');
    await click(await find(view, undefined, 'Note'));
    await press('a', 'Enter', 'b');
    expect([view.element.getData('main').a, view.actions]).to.eql(['a\nb', []]);
  });

  it("writes a box and a slider, and shows the agent's values in them", async () => {
    const box = {id: 'a', component: 'CheckBox', label: 'Wrap', value: {path: '/a'}};
    const slider = {id: 'b', component: 'Slider', label: 'Size', value: {path: '/b'}, min: 1, max: 5};
    const view = await show([column('root', ['a', 'b']), box, slider], {b: 2});
    await click(view.$('wa-checkbox').shadowRoot.querySelector('label'));
    (await find(view, 'slider', 'Size')).focus();
    await press('ArrowRight');
    await until(() => view.changes.length === 2);
    expect(view.element.getData('main')).to.eql({a: true, b: 3});
    await view.push(write('/', {a: 'false', b: 5}));
    expect([(await find(view, 'checkbox', 'Wrap')).checked, view.$('wa-slider').value]).to.eql([false, 5]);
  });

  it('is busy until the reply ends, and then says what failed', async () => {
    const reply = Promise.withResolvers();
    const view = await show([column('root', ['send']), ...send], {}, {action: '/act'}, {fetch: () => reply.promise});
    await pressButton(view, 'Send');
    expect(view.$('wa-button').loading).to.equal(true);
    reply.resolve(new Response('', {status: 500}));
    await until(() => !view.$('wa-button').loading);
    expect(view.$('[part~=button]').textContent).to.include('That was not accepted.');
  });

  it('is read-only when the surface is', async () => {
    const box = {id: 'b', component: 'CheckBox', label: 'Wrap', value: {path: '/b'}};
    const view = await show(
      [column('root', ['a', 'b', 'send']), field('a', 'Name', '/a'), box, ...send],
      {},
      {readonly: ''},
    );
    await pressButton(view, 'Send');
    const states = [view.$('wa-input').readonly, view.$('wa-checkbox').disabled];
    expect([...states, (await find(view, 'button', 'Send')).ariaDisabled, view.actions]).to.eql([
      true,
      true,
      'true',
      [],
    ]);
  });

  it('names a button by its icon', async () => {
    const view = await show([button('root', '')[0], {id: 'root_label', component: 'Icon', name: 'delete'}]);
    const names = (await accessible(view)).filter(({role}) => role === 'button').map(({name}) => name.toLowerCase());
    expect(names).to.eql(['delete']);
  });

  it('opens the tab of an input that holds the submit, and keeps it open through updates', async () => {
    const tabs = [
      {title: 'First', child: 'intro'},
      {title: 'Second', child: 'a'},
    ];
    const inside = [text('intro', 'Hello'), field('a', 'Name', '/a', needed('/a'))];
    const view = await show([
      column('root', ['tabs', 'send']),
      {id: 'tabs', component: 'Tabs', tabs},
      ...inside,
      ...send,
    ]);
    await pressButton(view, 'Send');
    await view.push(update([text('intro', 'Hello again')]));
    await settle(view);
    expect(focusedElement() === (await find(view, undefined, 'Name'))).to.equal(true);
  });

  it('opens a dialog again after Escape, with no request that leaves this server', async () => {
    const modal = {id: 'root', component: 'Modal', trigger: 'open', content: 'body'};
    const view = await show([modal, ...button('open', 'Terms'), text('body', 'No returns')]);
    for (let round = 0; round < 2; round++) {
      await pressButton(view, 'Terms');
      expect([view.$('wa-dialog').open, view.$('wa-dialog').label]).to.eql([true, 'Terms']);
      await press('Escape');
      await until(() => !view.$('wa-dialog').open);
    }
    const requested = performance.getEntriesByType('resource').map(({name}) => new URL(name));
    expect(requested.filter(({protocol, origin}) => protocol.startsWith('http') && origin !== location.origin)).to.eql(
      [],
    );
  });
});

describe('a mapping', () => {
  let count = 0;

  async function mapped(elements, components, data, own) {
    const catalogId = `mapped-${++count}`;
    await A2UI.defineCatalog({schema: {catalogId, components: own}, elements, extends: A2UI.basicCatalog});
    const view = await mount(surfaceOf(catalogId, components, data));
    await settle(view);
    return view;
  }

  it('with no way to write or fire is reported, as is a bare tag that is not made for it', async () => {
    const components = [column('root', ['a', 'send']), field('a', 'Name', '/a'), ...send];
    for (const elements of [
      {TextField: {tag: 'wa-input'}, Button: {tag: 'wa-button'}},
      {TextField: 'wa-input', Button: 'wa-button'},
    ]) {
      const {errors} = await mapped(elements, components);
      expect(errors.map(({code, message}) => [code, /"(write|fire)"/.exec(message)[1]])).to.eql([
        ['INVALID_MAPPING', 'write'],
        ['INVALID_MAPPING', 'fire'],
      ]);
    }
  });

  /** A form whose field and button are bare tags for these classes. */
  function bare(Field, Button) {
    const elements = {TextField: `bare-field-${count}`, Button: `bare-button-${count}`};
    customElements.define(elements.TextField, Field);
    customElements.define(elements.Button, Button);
    return mapped(elements, [column('root', ['a', 'send']), field('a', 'Name', '/a'), ...send]);
  }

  async function use(view) {
    await click(view.$('[part=text-field]').shadowRoot.firstChild);
    await type('Ada');
    await click(view.$('[part=button]').shadowRoot.firstChild);
    await new Promise((resolve) => setTimeout(resolve));
    return view.errors.map(({code, message}) => [code, /"(write|fire)"/.exec(message)[1]]);
  }

  const around = (tag) =>
    class extends HTMLElement {
      constructor() {
        super();
        this.attachShadow({mode: 'open'}).innerHTML = `<${tag}>Go</${tag}>`;
      }
    };

  it('that is missing for an element that is no form control is reported once that has been used in vain', async () => {
    expect(await use(await bare(around('input'), around('button')))).to.eql([
      ['INVALID_MAPPING', 'write'],
      ['INVALID_MAPPING', 'fire'],
    ]);
  });

  it('is not asked of elements that use the contract, though they have no member of it', async () => {
    const fire = (element) => element.action();
    class Field extends around('input') {
      static formAssociated = true;
      connectedCallback() {
        const input = this.shadowRoot.firstChild;
        input.oninput = () => this.dispatchEvent(new CustomEvent('a2ui-write', {detail: {value: input.value}}));
      }
    }
    class Button extends around('button') {
      connectedCallback() {
        this.onclick = () => fire(this);
      }
    }
    const view = await bare(Field, Button);
    expect([await use(view), view.actions.length, view.changes.at(-1).value]).to.eql([[], 1, 'Ada']);
  });

  it('draws the label for an element that has none, and keeps the offset of a time', async () => {
    const when = {
      id: 'root',
      component: 'DateTimeInput',
      label: 'When',
      value: {path: '/a'},
      enableDate: true,
      enableTime: true,
    };
    const view = await mapped({DateTimeInput: {tag: 'wa-input', write: 'input', props: {label: false}}}, [when], {
      a: '2027-02-06T18:30:00+09:00',
    });
    await view.fill(await find(view, undefined, 'When'), '2027-02-06T19:30');
    expect([view.text(), view.element.getData('main').a]).to.eql(['When', '2027-02-06T19:30:00+09:00']);
  });

  it('gives a built-in name another, places children, and waits for its tag to be defined', async () => {
    const Box = object({style: common('DynamicString'), head: common('ComponentId'), children: common('ChildList')});
    const root = {id: 'root', component: 'Box', style: 'color: red', head: 'a', children: ['b']};
    const elements = {Box: {tag: 'late-box', props: {style: 'look', head: 'header'}}};
    const view = await mapped(elements, [root, text('a', 'A'), text('b', 'B')], {}, {Box});
    const looks = [];
    class Late extends HTMLElement {
      set look(value) {
        looks.push(value);
      }
    }
    customElements.define('late-box', Late);
    await until(() => looks.length);
    const box = view.$('late-box');
    expect([looks, box.getAttribute('style')]).to.eql([['color: red'], null]);
    expect([...box.children].map(({slot, textContent}) => slot + textContent).sort()).to.eql(['B', 'headerA']);
  });
});
