import {expect} from 'chai';
import {button, column, field, surface, text} from '../../../support/messages.js';
import {mount} from '../../../support/mount.js';
import {until} from '../../../support/until.js';
import {accessible, violations} from '../../../support/visitor.js';
import {box, legacy, show} from './support.js';

const row = (id, children, more) => ({id, component: 'Row', children, ...more});
const list = (children, more) => ({id: 'root', component: 'List', children, ...more});
const square = (id, variant) => ({id, component: 'Image', url: {path: '/none'}, variant});
const template = {componentId: 'item', path: '/items'};
const items = (length) => ({items: Array.from({length}, (_, index) => `Item ${index}`)});
const item = text('item', {path: '.'});

/** The offsets of the elements from one edge of the surface. */
const offsets = (view, selector, edge) =>
  view.$$(selector).map((element) => Math.round(box(element)[edge] - box(view.element)[edge]));

describe('Row', () => {
  const squares = [square('a', 'avatar'), square('b', 'smallFeature')];

  it('justifies its children', async () => {
    const lefts = [];
    for (const justify of ['start', 'spaceAround', 'spaceEvenly', 'center', 'end']) {
      lefts.push(offsets(await show([row('root', ['a', 'b'], {justify}), ...squares]), '[part=image]', 'left')[0]);
    }
    expect(lefts).to.eql([...new Set(lefts)].sort((a, b) => a - b));
    for (const justify of ['spaceBetween', 'stretch']) {
      const view = await show([row('root', ['a', 'b'], {justify}), text('a', 'A'), text('b', 'B')]);
      expect([offsets(view, '[part=text]', 'left')[0], offsets(view, '[part=text]', 'right')[1]]).to.eql([0, 0]);
    }
  });

  it('aligns its children', async () => {
    for (const [align, top] of Object.entries({start: 0, center: 30, end: 60})) {
      expect(offsets(await show([row('root', ['a', 'b'], {align}), ...squares]), '[part=image]', 'top')).to.eql([
        top,
        0,
      ]);
    }
  });

  it('lines weighted cells up as columns, whatever they hold', async () => {
    const view = await show(
      [
        column('root', template),
        row('item', ['a', 'b']),
        text('a', {path: 'a'}, {weight: 3}),
        text('b', {path: 'b'}, {weight: 1}),
      ],
      {
        items: [
          {a: 'x', b: 'y'.repeat(60)},
          {a: 'A much longer cell that has to wrap onto a second line', b: ''},
        ],
      },
    );
    expect(offsets(view, '[part=text]', 'left')).to.eql([0, 302, 0, 302]);
  });

  it('keeps weighted rows a table when a number needs more than its share, and scrolls it when narrow', async () => {
    const ids = ['a', 'b', 'c', 'd'];
    const cells = ids.map((id) => text(id, {path: id}, {weight: 1}));
    const lines = [
      {a: 'Oak', b: '1', c: '2%', d: '$850,000,000,000.00'},
      {a: 'Ash', b: '$43,500,000.25', c: '3%', d: '4'},
    ];
    const view = await show([column('root', template), row('item', ids), ...cells], {items: lines});
    const frame = view.$('[part=column]');
    const isTable = () => {
      const [lefts, tops] = ['left', 'top'].map((edge) => offsets(view, '[part=text]', edge));
      return new Set(lefts).size === 4 && new Set(tops).size === 2;
    };
    await until(isTable);
    expect(frame.scrollWidth).to.equal(400);
    view.element.style.width = '240px';
    await until(() => isTable() && frame.scrollWidth > 240);
    expect(view.element.scrollWidth).to.equal(240);
    expect(await violations(view.element)).to.eql([]);
    view.element.style.width = '500px';
    await until(() => isTable() && !frame.hasAttribute('tabindex'));
  });

  it('keeps the other rows beside a table that scrolls in sight', async () => {
    const cells = ['a', 'b', 'c'].map((id) => text(id, '$850,000,000,000.00', {weight: 1}));
    const view = await show([
      column('root', ['first', 'second', 'actions']),
      ...['first', 'second'].map((id) => row(id, ['a', 'b', 'c'])),
      ...cells,
      row('actions', ['pay'], {justify: 'end'}),
      ...button('pay', 'Pay'),
    ]);
    const frame = view.$('[part=column]');
    view.element.style.width = '240px';
    await until(() => frame.scrollWidth > 240);
    for (const left of [0, 1000]) {
      frame.scrollLeft = left;
      expect(box(view.$('button')).right).to.be.closeTo(box(frame).right, 1);
    }
  });

  it('keeps the meaning of texts that a sign joins on a right-to-left page', async () => {
    const trip = (from, to) =>
      mount(surface([row('root', ['a', 'b', 'c']), text('a', from), text('b', '→'), text('c', to)]), {dir: 'rtl'});
    const english = offsets(await trip('Vienna', 'New York'), '[part=text]', 'right');
    expect(english[0]).to.be.below(english[2]);
    expect(english[2]).to.equal(0);
    const arabic = await trip('فيينا', 'روما');
    expect(offsets(arabic, '[part=text]', 'right')[0]).to.equal(0);
    expect(getComputedStyle(arabic.$$('[part=text]')[1]).scale).to.equal('-1 1');
  });

  it('puts the buttons of stretched cards in line, by spaceBetween or by weight', async () => {
    const plan = (id, words, more, weight) => [
      {id, component: 'Card', child: `${id}_body`},
      column(`${id}_body`, [`${id}_words`, `${id}_buy`], more),
      text(`${id}_words`, words, weight),
      ...button(`${id}_buy`, 'Buy'),
    ];
    for (const way of [[{justify: 'spaceBetween'}], [{}, {weight: 1}]]) {
      const view = await show([
        row('root', ['a', 'b']),
        ...plan('a', 'Few', ...way),
        ...plan('b', 'Many '.repeat(20), ...way),
      ]);
      expect(new Set(offsets(view, 'button', 'top')).size).to.equal(1);
    }
  });

  it('leaves a child with a weight of 0 its own width', async () => {
    const view = await show([row('root', ['a', 'b']), text('a', 'Label', {weight: 0}), text('b', 'B', {weight: 1})]);
    expect(box(view.$('[part=text]')).width).to.be.above(25);
  });

  it('sets a button level with the input beside it, not with its label', async () => {
    const view = await show([row('root', ['name', 'go']), field('name', 'Name', '/name'), ...button('go', 'Go')]);
    expect(box(view.$('button')).top).to.be.closeTo(box(view.$('input')).top, 1);
  });

  it('wraps long text beside an icon, and moves buttons that do not fit to a new line', async () => {
    const ids = ['a', 'b', 'c', 'd'];
    const view = await show([
      column('root', ['line', 'buttons']),
      row('line', ['icon', 'words']),
      {id: 'icon', component: 'Icon', name: 'info'},
      text('words', 'Some words '.repeat(20)),
      row('buttons', ids),
      ...ids.flatMap((id) => button(id, 'A rather long label')),
    ]);
    expect(box(view.$('[part=text]')).top).to.equal(box(view.$('[part=icon]')).top);
    expect(new Set(offsets(view, 'button', 'top')).size).to.equal(2);
    expect(view.element.scrollWidth).to.equal(400);
  });

  it('starts at the right on a right-to-left page', async () => {
    const view = await mount(surface([row('root', ['a', 'b']), ...squares]), {dir: 'rtl'});
    expect(offsets(view, '[part=image]', 'right')[0]).to.equal(0);
  });
});

describe('Column and List', () => {
  for (const component of ['Column', 'List']) {
    it(`${component} aligns and spaces 100 children alike`, async () => {
      for (const [align, left] of Object.entries({start: 0, center: 180, end: 360})) {
        const view = await show(
          [{id: 'root', component, children: template, align}, square('item', 'avatar')],
          items(100),
        );
        expect([...new Set(offsets(view, '[part=image]', 'left'))]).to.eql([left]);
      }
      const view = await show([{id: 'root', component, children: template}, item], items(40));
      view.$$('.group').forEach((group) => (group.style.contentVisibility = 'visible'));
      const tops = view.$$('[part=text]').map((line) => box(line).top);
      expect(new Set(tops.slice(1).map((top, index) => Math.round(top - tops[index]))).size).to.equal(1);
    });
  }

  it('List is a list to assistive technology, also when it is long or inside another', async () => {
    const view = await show([list(['inner']), {...list(template), id: 'inner'}, item], items(40));
    expect(await violations(view.element)).to.eql([]);
    const flat = await show([list(template, {accessibility: {label: 'Stock'}}), item], items(3));
    const roles = (await accessible(flat)).filter(({role}) => role?.startsWith('list'));
    expect(roles.map(({role}) => role)).to.eql(['list', 'listitem', 'listitem', 'listitem']);
    expect(roles[0].name).to.equal('Stock');
  });

  it('a horizontal List scrolls on one line, and the keyboard can reach it', async () => {
    const view = await show([list(template, {direction: 'horizontal'}), item], items(70));
    expect(new Set(offsets(view, '[part=text]', 'top')).size).to.equal(1);
    expect(view.$('[part=list]').scrollWidth).to.be.above(2000);
    expect(view.element.scrollWidth).to.equal(400);
    expect(await violations(view.element)).to.eql([]);
  });

  it('List marks its items by listStyle', async () => {
    for (const [listStyle, marker] of Object.entries({ordered: /counter/, unordered: /•/, none: /none/})) {
      const view = await show([list(template, {listStyle}), item], items(40));
      for (const each of view.$$('[part=text]')) expect(getComputedStyle(each, '::before').content).to.match(marker);
    }
  });
});

describe('Card and Divider', () => {
  it('Card frames its child, and takes an elevation in v0.8', async () => {
    const view = await show([{id: 'root', component: 'Card', child: 'a'}, text('a', 'A')]);
    expect(offsets(view, '[part=text]', 'left')).to.eql([21]);
    expect(getComputedStyle(view.$('[part=card]')).boxShadow).not.to.equal('none');
    const flat = await legacy('Card', {child: 'a', elevation: 0});
    expect(getComputedStyle(flat.$('[part=card]')).boxShadow).to.equal('none');
  });

  it('Divider spans a centred column, or the height of a row', async () => {
    const divider = {id: 'line', component: 'Divider'};
    const across = await show([column('root', ['line'], {align: 'center'}), divider]);
    expect(box(across.$('hr'))).to.include({width: 400, height: 1});
    const down = await show([
      row('root', ['a', 'line'], {align: 'center'}),
      square('a', 'smallFeature'),
      {...divider, axis: 'vertical'},
    ]);
    expect(box(down.$('hr'))).to.include({width: 1, height: 100});
    expect(down.$('hr').getAttribute('aria-orientation')).to.equal('vertical');
  });
});
