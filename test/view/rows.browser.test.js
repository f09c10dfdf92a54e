import {expect} from 'chai';
import {button, column, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';

const over = (path, componentId) => ({componentId, path});
const values = (view) => view.$$('input').map(({value}) => value);
const notes = [column('root', over('/rows', 'note')), field('note', 'Note', 'note')];
const withIds = (...ids) => ids.map((id) => ({id, note: ''}));
const itemByItem = (rows) => rows.map((row, index) => write(`/rows/${index}`, row));

/** The values of the inputs once the visitor has typed into one of them and the agent has written these lists. */
async function after(components, rows, index, ...writes) {
  const view = await mount(surface(components, {rows}));
  await view.fill(view.$$('input')[index], 'mine');
  for (const each of writes) await view.push(each.version ? each : write('/rows', each));
  expect(view.errors).to.eql([]);
  return values(view);
}

describe('a record without an id', () => {
  const [rye, spelt] = ['Rye', 'Spelt'].map((name, price) => ({name, price, unit: 'kg', note: ''}));

  it('keeps its edit through a move and one changed value', async () => {
    expect(await after(notes, [rye, spelt], 0, [spelt, {...rye, price: 9}])).to.eql(['', 'mine']);
    expect(await after(notes, [rye], 0, [spelt, {id: 7, ...rye}])).to.eql(['', 'mine']);
  });

  it('is another one when its name, its key or two values change', async () => {
    expect(await after(notes, [rye, spelt], 0, [{...rye, name: 'Barley'}, spelt])).to.eql(['', '']);
    expect(await after(notes, [{...rye, sku: 'a'}], 0, [{...rye, sku: 'b'}])).to.eql(['']);
    expect(await after(notes, [rye], 0, [{...rye, price: 9, unit: 'lb'}])).to.eql(['']);
  });

  it('is another one when what is left would fit its neighbour too', async () => {
    const slot = (time) => ({name: 'Monday', time, note: ''});
    expect(await after(notes, [slot('9'), slot('10')], 0, [slot('11'), slot('10')])).to.eql(['', '']);
    expect(await after(notes, [slot('9'), slot('10')], 0, write('/rows/0', slot('11')))).to.eql(['', '']);
  });

  it('stays the same through any writes inside it', async () => {
    const inside = [write('/rows/0/name', 'Oats'), write('/rows/0/price', 4)];
    expect(await after(notes, [rye, spelt], 0, ...inside)).to.eql(['mine', '']);
  });

  it('among equal ones keeps its edit unless there are fewer of them', async () => {
    const blanks = (count) => Array(count).fill({note: ''});
    expect(await after(notes, blanks(2), 1, blanks(2))).to.eql(['', 'mine']);
    expect(await after(notes, blanks(2), 0, blanks(3))).to.eql(['mine', '', '']);
    expect(await after(notes, blanks(2), 0, blanks(1))).to.eql(['']);
    expect(await after(notes, blanks(2), 1, [], ...itemByItem(blanks(2)))).to.eql(['', 'mine']);
  });

  it('does not pass its edit to an equal that was there before it was edited', async () => {
    const view = await mount(surface(notes, {rows: [rye, spelt]}));
    await view.fill(view.$$('input')[1], 'other');
    await view.push(write('/rows/2', rye));
    await view.fill(view.$('input'), 'mine');
    await view.push(write('/rows/0', {...rye, name: 'Barley'}));
    expect(values(view)).to.eql(['', 'other', '']);
  });

  it('may be a plain string', async () => {
    const tags = [column('root', over('/rows', 'tag')), field('tag', 'Tag', '.')];
    expect(await after(tags, ['a', 'b'], 0, ['z', 'a', 'b'])).to.eql(['z', 'mine', 'b']);
    expect(await after(tags, ['a', 'b'], 0, ...itemByItem(['z', 'a', 'b']))).to.eql(['z', 'mine', 'b']);
    expect(await after(tags, ['a', 'b'], 0, ['b'])).to.eql(['b']);
  });

  it('may stand in a list inside another', async () => {
    const nested = [column('root', over('/rows', 'order')), column('order', over('lines', 'note')), notes[1]];
    const order = (name, ...lines) => ({name, lines});
    const rows = [order('A', rye, spelt), order('B', rye)];
    expect(await after(nested, rows, 0, [order('B', rye), order('A', spelt, rye)])).to.eql(['', '', 'mine']);
    expect(await after(nested, rows, 0, [order('C', rye, spelt), order('B', rye)])).to.eql(['', '', '']);
  });

  it('may be written again value by value in a replay', async () => {
    const steps = Object.entries(rye).map(([key, value]) => write(`/rows/0/${key}`, value));
    expect(await after(notes, [rye], 0, write('/', {}), ...steps)).to.eql(['mine']);
  });

  it('moves in a numbered map of v0.8', async () => {
    const entry = (key, value) => (value.name ? {key, valueMap: entries(value)} : {key, valueString: `${value}`});
    const entries = (object) => Object.entries(object).map(([key, value]) => entry(key, value));
    const data = (rows) => ({dataModelUpdate: {surfaceId: 'main', path: '/rows', contents: entries(rows)}});
    const components = [
      {id: 'root', component: {Column: {children: {template: {componentId: 'note', dataBinding: '/rows'}}}}},
      {id: 'note', component: {TextField: {label: {path: 'name'}, text: {path: 'note'}}}},
    ];
    const view = await mount([
      {surfaceUpdate: {surfaceId: 'main', components}},
      data({item1: rye}),
      {beginRendering: {surfaceId: 'main', root: 'root'}},
    ]);
    await view.fill(view.$('input'), 'mine');
    await view.push(data({item1: spelt, item2: rye}));
    expect([values(view), view.errors]).to.eql([['', 'mine'], []]);
  });
});

describe('a record with an id', () => {
  it('is another one once its id is written over', async () => {
    expect(await after(notes, withIds(1, 2), 0, write('/rows/0/id', 3))).to.eql(['', '']);
    const bill = [field('root', 'Note', '/rows/note')];
    expect(await after(bill, withIds(1)[0], 0, write('/rows/id', 2))).to.eql(['']);
    expect(await after(bill, withIds(1)[0], 0, write('/', {}), write('/rows', withIds(2)[0]))).to.eql(['']);
  });

  it('gets its edit back when a replay passes through other records', async () => {
    const steps = [1, 2].map((id) => write('/rows', withIds(id)[0]));
    expect(await after([field('root', 'Note', '/rows/note')], withIds(2)[0], 0, ...steps)).to.eql(['mine']);
  });

  it('has lost its edit if it comes back in a later turn', async () => {
    const view = await mount(surface(notes, {rows: withIds(1)}));
    await view.fill(view.$('input'), 'mine');
    await view.push(write('/rows', []));
    await view.end();
    await view.push(write('/rows', withIds(1)));
    expect(values(view)).to.eql(['']);
  });
});

describe('a row', () => {
  const names = (...list) => list.map((name) => ({id: name, name}));

  it('that is inserted, removed or moved touches no other', async () => {
    const ids = [...'abcdefgh'];
    const view = await mount(
      surface([column('root', over('/rows', 'row')), text('row', {path: 'name'})], {rows: names(...ids)}),
    );
    const updated = [];
    for (const node of view.$$('[part=text]')) node.a2uiUpdate = () => updated.push(node);
    const touchedBy = async (list, messages = write('/rows', names(...list))) => {
      const touched = new Set();
      const observer = new MutationObserver((records) => {
        for (const {addedNodes, removedNodes} of records) {
          for (const node of [...addedNodes, ...removedNodes]) touched.add(node.textContent);
        }
      });
      observer.observe(view.element.shadowRoot, {childList: true, subtree: true, characterData: true});
      await view.push(messages);
      observer.disconnect();
      expect(view.text()).to.equal([...list].join(' '));
      return [...touched];
    };
    expect(await touchedBy('zabcdefgh')).to.eql(['z']);
    expect(await touchedBy('hzabcdefg')).to.eql(['h']);
    expect(await touchedBy('hzabdefg')).to.eql(['c']);
    expect(await touchedBy('yhzabdefg', itemByItem(names(...'yhzabdefg')))).to.eql(['y']);
    expect(await touchedBy('yzabdefg', itemByItem([...names(...'yzabdefg'), undefined]))).to.eql(['h']);
    expect(updated).to.eql([]);
  });

  it('is in its place after any reordering of a long list', async () => {
    const ids = Array.from({length: 300}, (_, n) => `r${n}`);
    const list = [column('root', over('/rows', 'row')), text('row', {path: 'name'})];
    const view = await mount(surface(list, {rows: names(...ids)}));
    const fresh = ids.map((id) => `new${id}`);
    for (const order of [ids.toReversed(), ids.toSorted(), ids.toSpliced(100, 50, ...fresh), [...fresh, ...ids]]) {
      await view.push(write('/rows', names(...order)));
      expect(view.text()).to.equal(order.join(' '));
      expect(view.$$('.group').filter(({children}) => !children.length || children.length > 100)).to.eql([]);
    }
  });

  it('that moves shows its new index, and a binding to a position shows the new record', async () => {
    const components = [
      column('root', ['first', 'list']),
      text('first', {'@path': '/rows/0/name'}),
      column('list', over('/rows', 'row')),
      column('row', ['index', 'name', 'first']),
      text('index', {'@call': 'formatString', args: {value: 'n${@index()}'}}),
      text('name', {'@path': 'name'}),
    ];
    const view = await mount(surface(components, {rows: names('a', 'b')}, '1.0'));
    await view.push(write('/rows', names('b', 'a'), '1.0'));
    expect([view.text(), view.errors]).to.eql(['b n0 b b n1 a b', []]);
  });

  it('keeps its focus and caret while the list is written item by item', async () => {
    const view = await mount(surface(notes, {rows: withIds(1, 2)}));
    const [input] = view.$$('input');
    await view.fill(input, 'mine');
    input.setSelectionRange(1, 2);
    for (const message of itemByItem(withIds(3, 1, 2))) await view.push(message);
    expect(view.$$('input').indexOf(view.element.shadowRoot.activeElement)).to.equal(1);
    expect([view.$$('input')[1] === input, input.value, input.selectionStart]).to.eql([true, 'mine', 1]);
  });

  it('keeps its open dialog while the list is written item by item, and takes it along when it goes', async () => {
    const components = [
      column('root', over('/rows', 'modal')),
      {id: 'modal', component: 'Modal', trigger: 'open', content: 'yes'},
      ...button('open', 'Open'),
      ...button('yes', 'Yes', {name: {path: 'name'}}),
    ];
    const view = await mount(surface(components, {rows: [{name: 'a'}, {name: 'b'}]}));
    view.$('button').click();
    await view.element.updateComplete;
    for (const message of itemByItem([{name: 'z'}, {name: 'a'}, {name: 'b'}])) await view.push(message);
    view.$('dialog[open] [part~=button] button').click();
    expect(view.actions.at(-1).context).to.eql({name: 'a'});
    await view.push(write('/rows', [{name: 'z'}, {name: 'y'}, {name: 'b'}]));
    expect(view.$$('dialog[open]')).to.have.length(0);
  });

  it('takes its pending action along', async () => {
    const components = [column('root', over('/rows', 'go')), ...button('go', 'Go', {name: {path: 'name'}})];
    const fetch = () => new Promise(() => {});
    const view = await mount(surface(components, {rows: names('a')}), {action: '/action'}, {fetch});
    view.$('button').click();
    await view.push(write('/rows', names('z', 'a')));
    view.$$('button').forEach((each) => each.click());
    expect(view.actions.map(({context}) => context.name)).to.eql(['a', 'z']);
  });
});

describe('an obscured value', () => {
  const secret = {variant: 'obscured'};

  it('is not in its row, its list or a position, though those are drawn first', async () => {
    const components = [
      column('root', ['all', 'one', 'list']),
      text('all', {path: '/rows'}),
      text('one', {path: '/rows/0/pin'}),
      column('list', over('/rows', 'row')),
      column('row', ['own', 'pin']),
      text('own', {path: 'pin'}),
      field('pin', 'PIN', 'pin', secret),
    ];
    const view = await mount(surface(components, {rows: [{id: 1, pin: 'given'}]}));
    expect([view.text().includes('given'), values(view)]).to.eql([false, ['given']]);
    await view.fill(view.$('input'), 'typed');
    const rows = [2, 1].map((id) => ({id, pin: 'given'}));
    await view.push(write('/rows', rows));
    expect(view.text()).not.to.match(/given|typed/);
    expect(view.element.getData('main').rows.map(({pin}) => pin)).to.eql(['given', 'typed']);
    expect(view.changes.map(({value}) => value)).to.eql(['typed']);
  });

  it('is taken out when its field comes after the data', async () => {
    const view = await mount(surface([column('root', ['all', 'pin']), text('all', {path: '/f'})], {f: {pin: 'given'}}));
    await view.push(update([field('pin', 'PIN', '/f/pin', secret)]));
    expect([view.text().includes('given'), values(view)]).to.eql([false, ['given']]);
  });

  it('is emptied when its field stops being obscured, or is bound elsewhere', async () => {
    for (const next of [field('pin', 'PIN', '/pin'), field('pin', 'PIN', '/other', secret), text('pin', 'Gone')]) {
      const components = [column('root', ['echo', 'pin']), text('echo', {path: '/pin'})];
      const view = await mount(surface([...components, field('pin', 'PIN', '/pin', secret)]));
      await view.fill(view.$('input'), 'typed');
      await view.push(update([next]));
      expect(JSON.stringify([view.text(), values(view), view.element.getData('main')])).not.to.contain('typed');
    }
  });
});
