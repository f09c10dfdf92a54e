import {expect} from 'chai';
import {column, update, write} from '../../support/messages.js';
import {mount} from '../../support/mount.js';
import {click, find, press, violations} from '../../support/visitor.js';
import {brief, surfaceOf} from '../custom/support.js';
import {until} from '../../support/until.js';
import {EXTRAS, frame, one} from './support.js';

const table = (...details) => one('Table', ...details);
const firsts = (view) => view.cells().map(([first]) => first);
const sortBy = async (view, label) => click(await find(view, 'button', label));
const many = (length) => Array.from({length}, (_, n) => ({name: `Item ${n}`, size: (n * 7919) % length}));
const rowAction = {event: {name: 'open', context: {name: {path: 'name'}}}};
const focused = (view) => view.element.shadowRoot.activeElement;

describe('Table', () => {
  it('has a column for each field unless told otherwise, and shows markup as text', async () => {
    const view = await table({}, [{unitPrice: 0.1 + 0.2, in_stock: true}, null, {tags: ['a', '<b>'], url: 'x:y'}]);
    expect(view.texts('th')).to.eql(['Unit price', 'In stock', 'Tags', 'Url']);
    expect(view.cells()).to.eql([
      ['0.3', 'Yes', '', ''],
      ['', '', 'a, <b>', 'x:y'],
    ]);
    expect(view.errors).to.eql([]);
  });

  it("formats in the page's language, and shows what does not fit as it is", async () => {
    const columns = [
      {field: 'n', format: 'number', decimals: 1},
      {field: 'n', format: 'currency', currency: 'EUR'},
      {field: 'more/share', format: 'percent'},
      {field: 'at', format: 'date'},
      {field: 'at', format: 'dateTime'},
    ];
    const rows = [
      {n: '1234.5', more: {share: 0.125}, at: '2026-03-01T23:30:00-08:00'},
      {n: 'n/a', at: '2026-02-30'},
    ];
    const view = await table({columns}, rows, {lang: 'de'});
    expect(view.cells().map((row) => row.join('|').replace(/\s/g, ' '))).to.eql([
      '1.234,5|1.234,50 €|12,5 %|01.03.2026|01.03.2026, 23:30',
      'n/a|n/a||2026-02-30|2026-02-30',
    ]);
  });

  it('takes literal rows, lists of lists, plain values and maps', async () => {
    expect((await table({rows: [['a', 1]], columns: [{field: '1', label: 'N'}]})).cells()).to.eql([['1']]);
    expect(firsts(await table({}, ['a', 'b']))).to.eql(['a', 'b']);
    const view = await table({rowAction}, {x: {name: 'Mapped'}});
    await click(view.$('td button'));
    expect(view.actions[0].context).to.eql({name: 'Mapped'});
  });

  it('says when it is empty', async () => {
    const view = await table({rows: {path: '/later'}, emptyText: 'No orders'});
    expect([view.text(), await violations(view.element)]).to.eql(['No orders', []]);
  });

  it('sorts up, down and back, with empty cells last, and leaves the data as it is', async () => {
    const rows = [{name: 'a10'}, {name: ''}, {name: 'B'}, {name: 'a9'}];
    const view = await table({}, rows);
    const seen = [];
    for (let times = 0; times < 3; times++) {
      await sortBy(view, 'Name');
      seen.push(`${view.$('th').ariaSort} ${firsts(view)}`);
    }
    expect(seen).to.eql(['ascending a9,a10,B,', 'descending B,a10,a9,', 'null a10,,B,a9']);
    expect(view.element.getData('main')).to.eql({rows});
  });

  it("sorts by value, not by text, and keeps the visitor's order through updates", async () => {
    const columns = [
      {field: 'n', format: 'currency', decimals: 0},
      {field: 'x', sortable: false},
    ];
    const view = await table({columns, sortBy: 'n', sortOrder: 'descending'}, [{n: -5}, {n: '1000'}, {n: 20}]);
    expect([firsts(view), view.$$('th button').length]).to.eql([['$1,000', '$20', '-$5'], 1]);
    await sortBy(view, 'N');
    await view.push(write('/rows/3', {n: 3}));
    expect(firsts(view)).to.eql(['-$5', '$3', '$20', '$1,000']);
  });

  it('sorts amounts as people write them, and months and days by the calendar', async () => {
    for (const [sorted, lang = 'en'] of [
      [['(50)', '$900', '1,200', '$1,200.50', 'n/a']],
      [['INV-9', 'INV-10', 'INV-1042']],
      [['Jan', 'Feb', 'April', 'Sept']],
      [['Dec 2026', 'Jan 2027', 'Apr 2027']],
      [['Mon', 'Tue', 'Fri']],
      [['Januar', 'März', 'Mai', 'Dezember'], 'de'],
      [['April', 'Bo', 'June', 'May']],
    ]) {
      expect(firsts(await table({sortBy: ''}, sorted.toReversed(), {lang}))).to.eql(sorted);
    }
  });

  it('never gives an amount another unit, and takes any lang', async () => {
    const columns = [
      {field: '', format: 'currency', currency: 'EUR'},
      {field: '', format: 'percent'},
    ];
    const view = await table({columns}, ['$900', '25%', '1,200'], {lang: 'en_US'});
    expect([view.cells().flat(), view.errors]).to.eql([['$900', '$900', '25%', '25%', '€1,200.00', '120,000%'], []]);
  });

  it('keeps streaming rows in order, as they come, change and go', async () => {
    const view = await table({sortBy: 'size', sortOrder: 'descending'}, []);
    const rows = [];
    for (let step = 0; step < 150; step++) {
      const index = (step * 37) % Math.min(step + 1, 90);
      const place = step < 90 ? step : index;
      rows[place] = step % 11 === 10 ? null : {size: (step * 7919) % 40, name: `n${step}`};
      await view.push(write(`/rows/${place}`, rows[place]));
      const sorted = rows.filter(Boolean).toSorted((a, b) => b.size - a.size);
      expect(view.cells().map(([, name]) => name)).to.eql(sorted.map(({name}) => name));
    }
  });

  it('reads only the rows that are new while they stream in', async () => {
    const view = await table({sortBy: 'size'}, []);
    const element = view.$('[part=table]');
    let reads = 0;
    const counted = (size) => ({
      get size() {
        reads++;
        return size;
      },
    });
    const readsForOneMore = (length) => {
      element.rows = many(length).map(({size}) => counted(size));
      element.a2uiUpdate();
      reads = 0;
      element.rows = [...element.rows, counted(-1)];
      element.a2uiUpdate();
      return reads;
    };
    expect(readsForOneMore(3000)).to.be.at.most(readsForOneMore(300));
  });

  it('goes back to the top when it is sorted', async () => {
    const view = await table({}, many(1000));
    view.$('.scroller').scrollTop = 9000;
    await frame();
    await sortBy(view, 'Size');
    await frame();
    expect([view.$('.scroller').scrollTop, view.cells()[0][1]]).to.eql([0, '0']);
  });

  it('keeps the focus and a pending action with their record when the list moves', async () => {
    const [a, b, c] = ['A', 'B', 'C'].map((name) => ({name}));
    const fetch = () => new Promise(() => {});
    const view = await table({rowAction}, [a, b], {action: '/action'}, {fetch});
    await click(view.$('td button'));
    await view.push(write('/rows', [c, a, b]));
    expect([focused(view).textContent, view.texts('[aria-busy]')]).to.eql(['A', ['A']]);
    await press('Enter', 'ArrowUp', 'Enter');
    expect(view.actions.map(({context}) => context)).to.eql([a, c]);
    await view.push(write('/rows', [b]));
    await press('Enter');
    expect(view.actions).to.have.length(2);
  });

  it('can be sorted, but not pressed, when read-only', async () => {
    const view = await table({rowAction}, many(2).reverse(), {readonly: ''});
    await sortBy(view, 'Name');
    await click(view.$('td'));
    expect([firsts(view), view.actions, view.$('td button')]).to.eql([['Item 0', 'Item 1'], [], null]);
  });

  it('fires the action for the row that was pressed, whatever the order', async () => {
    const view = await table({rowAction, sortBy: 'size'}, [{name: 'Big', size: 2}, null, {name: 'Small', size: 1}]);
    await click(view.$$('[part=table-cell]')[1]);
    expect(view.actions.map(({context}) => context)).to.eql([{name: 'Small'}]);
  });

  it('fires the action for the record that was pressed among those of a filter', async () => {
    const rows = {call: 'filter', args: {list: {path: '/rows'}, field: 'kind', value: 'b'}};
    const records = ['a', 'b', 'b'].map((kind, n) => ({name: `Item ${n}`, kind}));
    const view = await table({rowAction, rows, sortBy: 'name', sortOrder: 'descending'}, records);
    await click(view.$('td button'));
    expect([view.actions.map(({context}) => context), view.errors]).to.eql([[{name: 'Item 2'}], []]);
  });

  it('refuses a row action on rows that have no path', async () => {
    const view = await table({rowAction, rows: [{name: 'a'}]});
    expect(brief(view.errors)).to.eql(['VALIDATION_FAILED /components/0/rows']);
  });

  it('says when an action could not be sent', async () => {
    const fetch = async () => new Response('', {status: 500});
    const view = await table({rowAction}, many(1), {action: '/action'}, {fetch});
    await click(view.$('td button'));
    await until(() => view.$('a2ui-extras-table [role=alert]'));
    expect(view.$('[part=table-row]').ariaBusy).to.equal(null);
  });

  it('touches one cell for one change', async () => {
    const view = await table({}, many(10_000));
    // The table measures its viewport in one frame and fills it in the next.
    for (let frames = 0; frames < 3; frames++) await frame();
    const touched = new Set();
    new MutationObserver((records) => records.forEach(({target}) => touched.add(target))).observe(view.$('tbody'), {
      subtree: true,
      childList: true,
      attributes: true,
    });
    await view.push(write('/rows/2/name', 'Changed'));
    await frame();
    expect([...touched].map((node) => node.textContent)).to.eql(['Changed']);
  });

  it('draws only what is near the viewport of 10,000 rows, in columns that hold still', async () => {
    const view = await table({}, many(10_000));
    const scroller = view.$('.scroller');
    const width = view.$('th').offsetWidth;
    for (const [share, expected] of [
      [0.5, /^Item (499|500)\d$/],
      [1, /^Item 9999$/],
    ]) {
      await frame();
      scroller.scrollTop = (scroller.scrollHeight - scroller.clientHeight) * share;
      await frame();
      await frame();
      const {left, bottom} = scroller.getBoundingClientRect();
      expect(view.element.shadowRoot.elementFromPoint(left + 20, bottom - 10).textContent).to.match(expected);
      expect(view.cells().length).to.be.below(40);
      expect(view.$('th').offsetWidth).to.equal(width);
    }
    expect([view.$('table').ariaRowCount, view.$$('[part=table-row]').at(-1).ariaRowIndex]).to.eql(['10001', '10001']);
  });

  it('is one tab stop, walked with the arrow keys, and keeps the focus when a row moves', async () => {
    const view = await table({rowAction, sortBy: 'size'}, many(1000));
    view.$$('th button').at(-1).focus();
    await press('Tab', 'End', 'ArrowUp', 'Enter');
    const {name} = many(1000).find(({size}) => size === 998);
    expect([view.actions[0].context, view.$$('td [tabindex="0"]').length]).to.eql([{name}, 1]);
    await view.push(write(`/rows/${name.slice(5)}/size`, 995.5));
    expect([focused(view).textContent, firsts(view).at(-4)]).to.eql([name, name]);
  });

  it('passes axe in light and dark, and scrolls within a narrow page', async () => {
    for (const style of ['color-scheme: light', 'color-scheme: dark; background: #111; color: #eee']) {
      const view = await table({title: 'Items', rowAction, sortBy: 'name'}, many(200), {
        style: `width: 120px; ${style}`,
      });
      expect([await violations(view.element), view.element.scrollWidth]).to.eql([[], 120]);
      view.element.remove();
    }
  });

  it('counts against the limits: rows, copies of itself and repeated text', async () => {
    const refused = (view) => [view.$('[part=notice]') !== null, view.errors[0].code];
    expect(refused(await table({}, many(3000), {}, {limits: {instances: 1000}}))).to.eql([true, 'LIMIT_EXCEEDED']);
    const columns = Array(100).fill({field: ''});
    expect(refused(await table({columns}, Array(100).fill('x '.repeat(2000))))).to.eql([true, 'LIMIT_EXCEEDED']);
    const components = [
      column('root', {componentId: 't', path: '/copies'}),
      {id: 't', component: 'Table', rows: {path: '/rows'}},
    ];
    const view = await mount(surfaceOf(EXTRAS, components, {rows: many(20_000), copies: Array(2000).fill(1)}));
    expect(view.$$('table').length).to.be.within(1, 10);
    await view.push(update([column('root', ['t'])]));
    expect(view.$$('table').length).to.equal(1);
  });
});
