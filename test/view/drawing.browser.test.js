import {expect} from 'chai';
import {button, column, create, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';

const format = (value) => ({call: 'formatString', args: {value}});
const rows = (path, componentId = 'row') => ({componentId, path});
const numbered = (count) => Array.from({length: count}, (_, index) => `n${index}`);

/** The DOM changes that a push makes. */
async function mutations(view, input) {
  const records = [];
  const observer = new MutationObserver((batch) => records.push(...batch));
  observer.observe(view.element.shadowRoot, {subtree: true, childList: true, characterData: true, attributes: true});
  await view.push(input);
  return [...records, ...observer.takeRecords()];
}

describe('drawing', () => {
  it('fills a placeholder in place when its component comes, and hides one that never does', async () => {
    const view = await mount([create(), update([column('root', ['a', 'b', 'c']), text('b', 'Middle')])]);
    expect(view.$$('[part=placeholder]')).to.have.length(2);
    await view.push(update([text('a', 'First')]));
    expect([view.text(), view.errors]).to.eql(['First Middle', []]);
    await view.end();
    expect(view.$('[part=placeholder]').checkVisibility()).to.equal(false);
    expect(view.errors[0].message).to.contain('"c"');
  });

  it('takes the only unreferenced component for the root at the end of a turn, until a root comes', async () => {
    const view = await mount([create(), update([column('top', ['a']), text('a', 'Hi')])]);
    expect(view.text()).to.equal('');
    await view.end();
    expect([view.text(), view.errors]).to.eql(['Hi', []]);
    await view.push(update([text('root', 'Real')]));
    expect(view.text()).to.equal('Real');
  });

  it('keeps the root that it took when a later turn leaves a second component unreferenced', async () => {
    const view = await mount([create(), update([column('top', ['a']), text('a', 'Hi')])]);
    await view.end();
    await view.push(update([column('top', ['b']), text('b', 'Bye')]));
    await view.end();
    expect(view.text()).to.equal('Bye');
  });

  it('ends the turn of a surface whose catalog is known only afterwards', async () => {
    const view = await mount([create({catalogId: 'house'}), update([column('top', ['a', 'lost']), text('a', 'Hi')])]);
    await view.end();
    view.element.setAttribute('catalog-id', 'house');
    await view.element.updateComplete;
    expect([view.text(), view.$('[part=placeholder]').checkVisibility()]).to.eql(['Hi', false]);
    expect(view.errors.at(-1).message).to.contain('"lost" never came');
  });

  it('counts the items of a bound list for length', async () => {
    const view = await mount(
      surface([text('root', {call: 'length', args: {value: {path: '/picks'}, min: 2}})], {picks: ['one']}),
    );
    expect(view.text()).to.equal('false');
    await view.push(write('/picks/1', 'two'));
    expect(view.text()).to.equal('true');
  });

  it('shows surfaces in order of creation, and frees the id of a deleted one', async () => {
    const named = (id) => surface([text('root', id)], {}, 'v0.9', id);
    const view = await mount([...named('a'), ...named('b'), ...named('c')]);
    await view.push([{version: 'v0.9', deleteSurface: {surfaceId: 'a'}}, ...named('a')]);
    expect([view.text(), view.errors]).to.eql(['b c a', []]);
  });

  it('names an unknown catalog, and draws the surface once catalog-id covers it', async () => {
    const view = await mount([create({catalogId: 'house'}), update([text('root', 'Hi')])]);
    expect(view.text()).to.contain('"house"').and.contain('catalog-id').and.not.contain('Hi');
    view.element.setAttribute('catalog-id', 'other house');
    await view.element.updateComplete;
    expect(view.text()).to.equal('Hi');
  });

  it('resolves nested templates, absolute paths, the item itself and @index', async () => {
    const label = {'@call': 'formatString', args: {value: '${@index(offset: 1)}:${.}${/unit}'}};
    const components = [column('root', rows('/groups', 'group')), column('group', rows('sizes')), text('row', label)];
    const view = await mount(surface(components, {unit: 'kg', groups: [{sizes: [5, 0]}, {sizes: [7]}]}, '1.0'));
    expect([view.text(), view.errors]).to.eql(['1:5kg 2:0kg 1:7kg', []]);
  });

  it('draws a tree from a template that repeats its own ancestor', async () => {
    const components = [
      column('root', ['name', 'kids']),
      text('name', {path: 'name'}),
      column('kids', rows('kids', 'root')),
    ];
    const view = await mount(surface(components, {name: 'a', kids: [{name: 'b', kids: [{name: 'c'}]}, {name: 'd'}]}));
    await view.end();
    expect([view.text(), view.errors]).to.eql(['a b c d', []]);
  });

  it('walks a v0.8 map in the order of insertion, with /name as the field of the item or else of the root', async () => {
    const entry = (key) => ({key, valueMap: [{key: 'name', valueString: `item${key}`}]});
    const components = [
      {id: 'root', component: {List: {children: {template: {componentId: 'row', dataBinding: '/items'}}}}},
      {id: 'row', component: {Row: {children: {explicitList: ['name', 'shop', 'note']}}}},
      ...['name', 'shop'].map((id) => ({id, component: {Text: {text: {path: `/${id}`}}}})),
      {id: 'note', component: {Text: {text: {path: 'note', literalString: 'new'}}}},
    ];
    const view = await mount([
      {surfaceUpdate: {surfaceId: 'main', components}},
      {
        dataModelUpdate: {
          surfaceId: 'main',
          contents: [
            {key: 'shop', valueString: 'S'},
            {key: 'items', valueMap: ['9', '2'].map(entry)},
          ],
        },
      },
      {beginRendering: {surfaceId: 'main', root: 'root'}},
    ]);
    await view.push({dataModelUpdate: {surfaceId: 'main', path: '/items/5', contents: entry('5').valueMap}});
    expect(view.text()).to.equal('item9 S new item2 S new item5 S new');
    expect(view.element.getData('main').items[5].note).to.equal('new');
    expect((await mount(view.element.snapshot())).text()).to.equal(view.text());
  });

  it('touches only the DOM of what has changed', async () => {
    const messages = surface([column('root', rows('/rows')), text('row', format('${.}!'))], {rows: numbered(200)});
    const view = await mount(messages);
    expect(await mutations(view, messages.slice(1))).to.eql([]);
    expect((await mutations(view, write('/rows/150', 'changed'))).map(({type}) => type)).to.eql(['characterData']);
    const added = (await mutations(view, write('/rows/200', 'last'))).filter(({type}) => type === 'childList');
    expect(added.map(({addedNodes}) => addedNodes[0].textContent)).to.eql(['last!']);
  });

  it('keeps a long list whole and in order through inserts, moves and removals', async () => {
    const ids = numbered(150);
    const view = await mount(surface([column('root', ids.slice(0, 100)), ...ids.map((id) => text(id, id))]));
    for (const order of [
      ids,
      ids.toReversed(),
      ids.filter((_, index) => index % 3),
      ['n0', 'n0', ...ids.slice(70)],
      [],
    ]) {
      await view.push(update([column('root', order)]));
      expect(view.text()).to.equal(order.join(' '));
      expect(view.$$('.group:empty')).to.eql([]);
    }
  });

  it('takes out deleted items, alone or among other changes, and keeps the nodes of the rest', async () => {
    const list = [column('root', {componentId: 'row', path: '/rows'}), text('row', {path: '.'})];
    const view = await mount(surface(list, {rows: [...'abcdef']}));
    const last = view.$$('[part=text]').at(-1);
    const steps = [
      [[write('/rows/1')], 'a c d e f'],
      [[write('/rows/0', null)], 'c d e f'],
      [[write('/rows/2'), write('/rows/4')], 'd f'],
      [[write('/rows/6', 'g'), write('/rows/6')], 'd f'],
      [[write('/rows/3'), write('/rows/3', 'D'), write('/rows/1', 'B')], 'B D f'],
      [[write('/rows/1'), write('/rows/7', 'h')], 'D f h'],
    ];
    for (const [messages, shown] of steps) {
      await view.push(messages);
      expect(view.text()).to.equal(shown);
    }
    expect([last.isConnected, view.errors]).to.eql([true, []]);
  });

  it('draws a large surface in slices, and updateComplete waits for the last', async () => {
    const view = await mount();
    let drawnAtFirstTurn;
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => (drawnAtFirstTurn = view.$$('[part=text]').length);
    port2.postMessage(0);
    await view.push(surface([column('root', rows('/rows')), text('row', format('${.}'))], {rows: numbered(90_000)}));
    expect(drawnAtFirstTurn).to.be.below(90_000);
    expect(view.$$('[part=text]').map((node) => node.textContent)).to.eql(numbered(90_000));
  });

  it('reports a faulty format string once for all its instances, and draws the rest', async () => {
    const components = [
      column('root', rows('/rows', 'pair')),
      column('pair', ['row', 'ok']),
      text('row', format('${open')),
      text('ok', 'ok'),
    ];
    const view = await mount(surface(components, {rows: [1, 2]}));
    expect([view.text(), view.errors.map(({code}) => code)]).to.eql(['ok ok', ['EXPRESSION_ERROR']]);
  });

  it('reads every kind of expression in a format string', async () => {
    const source =
      "\\${a} ${'it\\'s'} ${-.5} ${true}${null}${/none} ${/o} ${formatNumber(value: ${/n}, decimals: 1,)} ${/größe}";
    const view = await mount(surface([text('root', format(source))], {o: {a: [1]}, n: 1234, größe: 'L'}), {
      markdown: 'off',
    });
    expect([view.text(), view.errors]).to.eql(['${a} it\'s -0.5 true {"a":[1]} 1,234.0 L', []]);
  });

  it('treats names of built-in members as plain names', async () => {
    const names = ['__proto__', 'constructor', 'innerHTML', 'toString'];
    const messages = names.flatMap((name) =>
      surface(
        [column('root', [name, 'typed']), text(name, {path: `/${name}`}), {id: 'typed', component: name}],
        JSON.parse(`{"${name}": "ok"}`),
        'v0.9',
        name,
      ),
    );
    const view = await mount(messages, {}, {strings: {unavailable: 'no'}});
    expect(view.text()).to.equal('ok no ok no ok no ok no');
    expect(view.errors).to.have.length(4);
  });
});

describe('actions', () => {
  const click = (view, index = 0) => view.$$('button')[index].click();

  it('resolve their context at the click, at any depth, in the scope of the row', async () => {
    const context = {deep: [{name: {path: 'name'}, fixed: 1}], label: format('${name}!'), none: {path: 'none'}};
    const view = await mount(
      surface([column('root', rows('/rows', 'go')), ...button('go', 'Go', context)], {
        rows: [{name: 'a'}, {name: 'b'}],
      }),
    );
    view.element.push(write('/rows/1/name', 'c'));
    click(view, 1);
    expect(view.actions[0]).to.deep.include({
      sourceComponentId: 'go',
      context: {deep: [{name: 'c', fixed: 1}], label: 'c!'},
    });
  });

  it('tell bindings from data in each spelling of 1.0', async () => {
    const sent = async (version, context) => {
      const view = await mount(surface(button('root', 'Go', context), {a: 1}, version));
      click(view);
      return view.actions[0].context;
    };
    const marked = {bound: {'@path': '/a'}, plain: {path: '/a', size: 1}, '@@key': 2};
    for (const version of ['1.0', 'v1.0'])
      expect(await sent(version, marked)).to.eql({bound: 1, plain: {path: '/a', size: 1}, '@key': 2});
    expect(await sent('v1.0', {bound: {path: '/a'}})).to.eql({bound: 1});
  });

  it('may name members of their context path or call', async () => {
    const view = await mount(surface(button('root', 'Go', {path: '/home'})));
    click(view);
    expect(view.actions[0].context).to.eql({path: '/home'});
  });

  it('are sent despite a faulty call in v0.9, and not in 1.0', async () => {
    for (const [version, mark, count] of [
      ['v0.9', '', 1],
      ['1.0', '@', 0],
    ]) {
      const view = await mount(
        surface(button('root', 'Go', {a: {[`${mark}call`]: 'formatString', args: {value: '${'}}}), {}, version),
      );
      click(view);
      expect([view.actions.length, view.errors.length]).to.eql([count, 1]);
    }
  });

  it('have their reply drawn when it is Express with no tags', async () => {
    await new Promise((onload) =>
      document.head.append(Object.assign(document.createElement('script'), {src: '/dist/a2ui-express.js', onload})),
    );
    const fetch = async () => new Response('root = Text("Booked")\n');
    const view = await mount(
      'root = Button(Text("Go"), _, Event("go"))',
      {format: 'express', action: '/action'},
      {fetch},
    );
    await view.end();
    click(view);
    await until(() => view.text() === 'Booked');
    expect(view.errors).to.eql([]);
  });

  it('carry the data of a surface that asked for that', async () => {
    const {port1, port2} = new MessageChannel();
    const messages = [
      create({sendDataModel: true}),
      update([column('root', ['name', 'go']), field('name', 'Name', '/name'), ...button('go', 'Go')]),
    ];
    const view = await mount(messages, {}, {source: port1});
    await view.fill(view.$('input'), 'Ada');
    click(view);
    const {data} = await new Promise((resolve) => (port2.onmessage = resolve));
    expect(data.action.metadata.extensions.a2uiClientDataModel).to.eql({
      version: 'v0.9',
      surfaces: {main: {name: 'Ada'}},
    });
  });
});
