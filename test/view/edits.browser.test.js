import {expect} from 'chai';
import {button, column, create, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';

const form = [
  column('root', ['name', 'town', 'go']),
  field('name', 'Name', '/form/name'),
  field('town', 'Town', '/form/town'),
  ...button('go', 'Go', {name: {path: '/form/name'}}),
];
const values = (view) => view.$$('input').map(({value}) => value);
const card = (id, child) => ({id, component: 'Card', child});

async function filled(data = {form: {name: '', town: ''}}, ...options) {
  const view = await mount(surface(form, data), ...options);
  await view.fill(view.$$('input')[0], 'Ada');
  await view.fill(view.$$('input')[1], 'Ely');
  return view;
}

describe('an edit', () => {
  it('survives a write that repeats the earlier value, and gives way to a new one', async () => {
    const view = await filled();
    await view.push(write('/', {form: {name: '', town: 'York'}}));
    expect(values(view)).to.eql(['Ada', 'York']);
    await view.push(write('/form/name', ''));
    expect(view.element.getData('main').form).to.eql({name: 'Ada', town: 'York'});
  });

  it('survives writes that still say nothing of its path', async () => {
    const view = await filled({});
    await view.push([write('/', {other: 1}), write('/', {other: 2})]);
    expect(view.element.getData('main')).to.eql({other: 2, form: {name: 'Ada', town: 'Ely'}});
  });

  it('made before the data came survives an empty first value', async () => {
    const view = await filled({});
    await view.push(write('/', {form: {name: '', town: 'York'}}));
    expect(values(view)).to.eql(['Ada', 'York']);
  });

  it('is in no error, though it is filled in as a format string', async () => {
    const echo = text('town', {call: 'formatString', args: {value: {path: '/form/name'}}});
    const view = await mount([...surface(form), update([echo])]);
    await view.fill(view.$('input'), "${regex(value: 'a', pattern: '(private')}");
    expect(view.errors).to.have.length(1);
    expect(view.errors[0].message).not.to.contain('private');
  });

  it("leaves the agent's own link in the same text, brackets and all", async () => {
    const value = '${/form/name}: [Ely](https://example.com/Ely_(town))';
    const view = await filled();
    await view.push(update([text('town', {call: 'formatString', args: {value}})]));
    expect(view.$('a').href).to.equal('https://example.com/Ely_(town)');
  });

  it('never replaces the whole model', async () => {
    const view = await mount(surface([field('root', 'PIN', '/', {variant: 'obscured'})], {a: 1}));
    await view.fill(view.$('input'), 'hunter2');
    expect(view.element.getData('main')).to.eql({a: 1});
  });

  it('of an unbound field is not shown as data once the field is bound', async () => {
    const view = await mount(surface([{id: 'root', component: 'TextField', label: 'Name'}]));
    await view.fill(view.$('input'), 'Ada');
    await view.push(update([field('root', 'Name', '/name')]));
    expect(values(view)).to.eql(['']);
  });

  it('can be cleared by the agent once an action has handed it over', async () => {
    const view = await filled();
    view.$('button').click();
    await view.push(write('/form', {name: '', town: ''}));
    expect(values(view)).to.eql(['', '']);
  });

  it('stays unsent if its action was not delivered', async () => {
    const view = await filled(undefined, {action: '/action'}, {fetch: async () => new Response('', {status: 500})});
    view.$('button').click();
    await until(() => view.errors.length);
    await view.push(write('/form', {name: '', town: ''}));
    expect(values(view)).to.eql(['Ada', 'Ely']);
  });

  it('moves with a row that has an id, and goes with a row that is removed', async () => {
    const list = (...ids) => ({rows: ids.map((id) => ({id, note: ''}))});
    const view = await mount(
      surface([column('root', {componentId: 'row', path: '/rows'}), field('row', 'Note', 'note')], list(1, 2, 3)),
    );
    await view.fill(view.$$('input')[1], 'two');
    await view.fill(view.$$('input')[2], 'three');
    await view.push(write('/', list(2, 4)));
    expect(values(view)).to.eql(['two', '']);
  });
});

describe('when the agent rearranges a surface', () => {
  const rearrangements = {
    'in a new order': [[column('root', ['go', 'town', 'name'])]],
    'under a new parent': [[column('root', ['card', 'town']), card('card', 'name')]],
    'under a parent that comes later': [[column('root', ['card'])], [card('card', 'name')]],
    'under a parent of another type': [[{id: 'root', component: 'Row', children: ['name']}]],
  };
  for (const [name, steps] of Object.entries(rearrangements)) {
    it(`a field ${name} keeps its focus and caret`, async () => {
      const view = await filled();
      const input = view.$('input');
      input.focus();
      input.setSelectionRange(1, 2);
      for (const components of steps) await view.push(update(components));
      expect(view.element.shadowRoot.activeElement === input).to.equal(true);
      expect([input.value, input.selectionStart, input.selectionEnd, view.errors]).to.eql(['Ada', 1, 2, []]);
    });
  }

  it('the focus and the caret go with a row that has an id', async () => {
    const rows = (...ids) => ids.map((id) => ({id, note: ''}));
    const list = [column('root', {componentId: 'note', path: '/rows'}), field('note', 'Note', 'note')];
    const view = await mount(surface(list, {rows: rows('a', 'b')}));
    await view.fill(view.$$('input')[1], 'mine');
    view.$$('input')[1].setSelectionRange(1, 2);
    await view.push(write('/rows', rows('new', 'a', 'b')));
    const {value, selectionStart, selectionEnd} = view.element.shadowRoot.activeElement;
    expect([value, selectionStart, selectionEnd]).to.eql(['mine', 1, 2]);
  });

  it('a field that becomes a long text keeps its focus and caret', async () => {
    const view = await filled();
    view.$$('input')[1].setSelectionRange(1, 2);
    await view.push(update([field('town', 'Town', '/form/town', {variant: 'longText'})]));
    const {localName, value, selectionStart, selectionEnd} = view.element.shadowRoot.activeElement;
    expect([localName, value, selectionStart, selectionEnd]).to.eql(['textarea', 'Ely', 1, 2]);
  });

  it('an option keeps the focus when others come before it', async () => {
    const picker = (...names) => [
      {id: 'root', component: 'ChoicePicker', value: [], options: names.map((value) => ({label: value, value}))},
    ];
    const view = await mount(surface(picker('a', 'b')));
    view.$$('input')[1].focus();
    await view.push(update(picker('new', 'a', 'b')));
    expect(view.element.shadowRoot.activeElement.value).to.equal('b');
  });

  it('a move of a field waits for its IME composition to end', async () => {
    const view = await filled();
    const input = view.$$('input')[1];
    input.dispatchEvent(new CompositionEvent('compositionstart', {bubbles: true}));
    await view.push(update([column('root', ['card']), card('card', 'town')]));
    expect(view.$$('[part=card]')).to.have.length(0);
    input.dispatchEvent(new CompositionEvent('compositionend', {bubbles: true}));
    await view.element.updateComplete;
    expect(view.$('[part=card]').contains(input)).to.equal(true);
  });

  it('the open tab, the open dialog and the scroll position survive a new parent', async () => {
    const components = [
      column('root', ['list', 'tabs', 'modal']),
      {id: 'list', component: 'List', direction: 'horizontal', children: {componentId: 'one', path: '/rows'}},
      {id: 'tabs', component: 'Tabs', tabs: ['one', 'two'].map((child) => ({title: child, child}))},
      {id: 'modal', component: 'Modal', trigger: 'go', content: 'two'},
      ...[text('one', 'Panel one'), text('two', 'Panel two'), ...button('go', 'Open')],
    ];
    const view = await mount(surface(components, {rows: Array(60).fill(1)}));
    const scrolled = new Promise((resolve) => view.$('[part=list]').addEventListener('scroll', resolve));
    view.$('[part=list]').scrollLeft = 200;
    await scrolled;
    view.$$('[role=tab]')[1].click();
    view.$('[part=modal] button').click();
    await view.push(update([card('root', 'inner'), column('inner', ['modal', 'tabs', 'list'])]));
    expect(view.$('[part=card] [role=tabpanel]').textContent).to.equal('Panel two');
    expect(view.$('dialog').matches(':modal')).to.equal(true);
    expect(view.$('[part=list]').scrollLeft).to.equal(200);
  });

  it("the page's scroll position in a long list survives a new parent", async function () {
    if (!CSS.supports('overflow-clip-margin', '16px')) this.skip();
    const list = [column('list', {componentId: 'row', path: '/rows'}), card('row', 'word'), text('word', 'Word')];
    const view = await mount(surface([column('root', ['list']), ...list], {rows: Array(400).fill(1)}));
    await until(() => view.element.offsetHeight > 25_000);
    scrollTo(0, 22_000);
    await new Promise((resolve) =>
      view.$('[part=column]').addEventListener('contentvisibilityautostatechange', resolve, true),
    );
    await view.push(update([column('root', ['inner']), column('inner', ['list'])]));
    expect(scrollY).to.be.closeTo(22_000, 200);
  });
});

describe('a snapshot', () => {
  const inputs = [
    column('root', ['name', 'pin', 'agree', 'pick', 'odd']),
    field('name', 'Name', '/form/name'),
    field('pin', 'PIN', '/form/pin', {variant: 'obscured'}),
    {id: 'agree', component: 'CheckBox', label: 'Agree', value: {path: '/agree'}},
    {id: 'pick', component: 'ChoicePicker', options: [{label: 'A', value: 'a'}], value: {path: '/pick'}},
    text('odd', {path: '/odd'}),
  ];
  const data = {form: {name: '', pin: ''}, odd: {'a.b': [1, null, {c: '[x]'}]}};
  const label = (literalString) => ({literalString});
  const oldInputs = Object.entries({
    root: {Column: {children: {explicitList: inputs[0].children}}},
    name: {TextField: {label: label('Name'), text: {path: '/form/name'}}},
    pin: {TextField: {label: label('PIN'), text: {path: '/form/pin'}, textFieldType: 'obscured'}},
    agree: {CheckBox: {label: label('Agree'), value: {path: '/agree'}}},
    pick: {MultipleChoice: {options: [{label: label('A'), value: 'a'}], selections: {path: '/pick'}}},
    odd: {Text: {text: {path: '/odd'}}},
  }).map(([id, component]) => ({id, component}));
  const streams = {
    'v0.8': [
      {surfaceUpdate: {surfaceId: 'main', components: oldInputs}},
      {dataModelUpdate: {surfaceId: 'main', contents: [{key: '.', valueString: JSON.stringify(data)}]}},
      {beginRendering: {surfaceId: 'main', root: 'root'}},
    ],
    'v0.9': surface(inputs, data),
    'v1.0': surface(inputs, data, 'v1.0'),
    '1.0': surface(JSON.parse(JSON.stringify(inputs).replaceAll('"path"', '"@path"')), data, '1.0'),
  };
  for (const [version, messages] of Object.entries(streams)) {
    it(`restores ${version} with its edits and without its secrets`, async () => {
      const view = await mount(messages);
      const [name, pin, ...boxes] = view.$$('input');
      await view.fill(name, '{"typed": 1}');
      await view.fill(pin, 'hunter2');
      boxes.forEach((box) => box.click());
      const stored = JSON.stringify(view.element.snapshot());
      expect(stored).not.to.contain('hunter2');

      const restored = await mount(stored);
      const expected = {...data, form: {name: '{"typed": 1}', pin: ''}, agree: true, pick: ['a']};
      expect([restored.element.getData('main'), restored.text(), restored.errors]).to.eql([expected, view.text(), []]);
      expect(restored.element.snapshot()).to.eql(JSON.parse(stored));
      // The edits are still the visitor's.
      await restored.push(messages[1]);
      expect(restored.element.getData('main')).to.eql(expected);
    });
  }

  it('in the form that pages have stored opens whole', async () => {
    const view = await mount(await (await fetch('/test/cases/snapshot.json')).text());
    const expected = {name: '{"typed": 1}', pick: ['a']};
    expect([view.element.getData('old'), view.element.getData('new'), view.errors]).to.eql([expected, expected, []]);
    await view.push(write('/name', '', 'v0.9', 'new'));
    expect(values(view)).to.eql([expected.name, expected.name]);
  });

  it('leaves out what the agent put in an obscured field', async () => {
    const secret = {variant: 'obscured'};
    const components = [
      column('root', ['a', 'list']),
      field('a', 'A', '', {...secret, value: 'hunter2'}),
      column('list', {componentId: 'b', path: '/rows'}),
      field('b', 'B', 'key', secret),
    ];
    const view = await mount(surface(components, {rows: [{key: 'hunter2', name: 'kept'}]}));
    expect(JSON.stringify(view.element.snapshot())).to.contain('kept').and.not.contain('hunter2');
  });

  it('comes in messages that are within the limit', async () => {
    const limits = {messageBytes: 2000};
    const ids = Array.from({length: 50}, (_, index) => `n${index}`);
    const pieces = ids.flatMap((id, index) => [
      write(`/rows/${index}`, id.repeat(50)),
      update([text(id, {path: `/rows/${index}`})]),
    ]);
    const view = await mount([create(), update([column('root', ids)]), ...pieces], {}, {limits});
    const restored = await mount(view.element.snapshot(), {}, {limits});
    expect([restored.text(), restored.errors]).to.eql([view.text(), []]);
  });
});
