import {expect} from 'chai';
import {update, write} from '../../support/messages.js';
import {click, find, violations} from '../../support/visitor.js';
import {until} from '../../support/until.js';
import {frame, one, screen} from './support.js';

const THEME = {style: 'width: 400px; --a2ui-chart-1: #f00; --a2ui-chart-2: #00f'};
const [RED, BLUE, GREEN] = [0xff0000ff, 0xffff0000, 0xff00ff00];
const rows = [
  {month: 'Jan', sold: 30, returned: 10},
  {month: 'Feb', sold: '60', returned: 20},
];
const chart = (properties, data = rows) => one('Chart', properties, data, THEME);

/** How many pixels of the canvas have a colour. */
function area(view, color) {
  const canvas = view.$('canvas');
  const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).filter((pixel) => pixel === color).length;
}

describe('Chart', () => {
  it('draws bars in proportion, and follows the data', async () => {
    const view = await chart({});
    expect(area(view, RED) / area(view, BLUE)).to.be.closeTo(3, 0.2);
    await view.push([write('/rows/0/returned', 30), write('/rows/1/returned', 60)]);
    await frame();
    expect(area(view, RED) / area(view, BLUE)).to.be.closeTo(1, 0.1);
  });

  it('draws slices in proportion, and can become a line chart', async () => {
    const view = await chart({variant: 'pie', format: 'currency', decimals: 0});
    expect(area(view, BLUE) / area(view, RED)).to.be.closeTo(2, 0.1);
    expect(view.texts('li')).to.eql(['Jan$30', 'Feb$60']);
    await view.push(update([{id: 'root', component: 'Chart', variant: 'line', rows: {path: '/rows'}}]));
    await frame();
    expect(area(view, RED)).to.be.within(50, 1500);
    expect([view.texts('li'), view.errors]).to.eql([['Sold', 'Returned'], []]);
  });

  it('reads amounts as people write them, and reports one that it cannot', async () => {
    const amounts = ['1,200', '$900', 'n/a', '1 or 2'].map((amount, index) => ({name: 'ABCD'[index], amount}));
    const view = await chart({variant: 'pie'}, amounts);
    expect(view.texts('li')).to.eql(['A1,200', 'B900']);
    expect(view.errors.map(({message}) => message).join()).to.match(/"amount" of row 3 is not a number/);
    expect((await chart({variant: 'pie', format: 'percent'}, ['25%', 0.75])).texts('b')).to.eql(['25%', '75%']);
  });

  it('keeps the words of its legend whole in a narrow row', async () => {
    const view = await screen(`$/rows = [{name: "Subscriptions", n: 125000}, {name: "Consulting", n: 84000}]
      root = Row([Chart($/rows, "pie", format="currency", weight=2), Chart($/rows, "pie", weight=1)])`);
    expect(view.$$('li > span').map(({offsetHeight}) => offsetHeight < 30)).to.eql([true, true, true, true]);
    expect(view.element.scrollWidth).to.equal(400);
  });

  it('joins the smallest of many slices', async () => {
    const view = await chart(
      {variant: 'pie'},
      Array.from({length: 11}, (_, n) => ({name: `n${n}`, n})),
    );
    expect(view.texts('li').slice(-2)).to.eql(['n44', 'Other6']);
  });

  it('takes the first of all-numeric fields for the labels, and plain numbers for one series', async () => {
    expect((await chart({}, [{year: 2026, sold: 1}])).texts('li')).to.eql(['Sold']);
    expect(area(await chart({}, [1, 2]), RED)).to.be.above(1000);
  });

  it('follows a change of theme, and is drawn again after a move', async () => {
    const view = await chart({});
    view.element.style.setProperty('--a2ui-chart-1', '#0f0');
    await until(() => area(view, GREEN) && !area(view, RED));
    document.body.prepend(view.element);
    await frame();
    expect(area(view, GREEN)).to.be.above(1000);
  });

  it('has a name, and its figures in a table', async () => {
    const view = await chart({title: 'Sales', series: [{field: 'sold', label: 'Units'}]});
    await find(view, 'img', 'Sales: Units');
    await click(view.$('summary'));
    await until(() => view.$('table'));
    expect([view.texts('th'), ...view.cells()]).to.eql([
      ['Month', 'Units'],
      ['Jan', '30'],
      ['Feb', '60'],
    ]);
    expect(await violations(view.element)).to.eql([]);
  });

  it('says when there is nothing to draw, and refuses too much', async () => {
    for (const data of [[], [{name: 'a'}], 'text']) expect((await chart({}, data)).text()).to.equal('No data');
    const view = await chart({}, Array(100_000).fill(1));
    expect([view.$('canvas'), view.errors[0].code]).to.eql([null, 'LIMIT_EXCEEDED']);
  });
});

describe('Progress', () => {
  const state = (view) => [view.$('[role=progressbar]').ariaValueNow, view.$('[part=progress-value]').textContent];

  it('shows a share of its maximum', async () => {
    const view = await one('Progress', {label: 'Upload', value: 1, max: 4});
    const track = await find(view, 'progressbar', 'Upload');
    expect([...state(view), track.firstElementChild.offsetWidth]).to.eql(['1', '25%', 150]);
    expect(await violations(view.element)).to.eql([]);
  });

  it('stays in range, reads 100% only when done, and has no value until there is one', async () => {
    const view = await one('Progress', {value: {path: '/done'}}, undefined, {lang: 'en_US'});
    const seen = [state(view)];
    for (const value of [-1, 99.9, '250']) {
      await view.push(write('/done', value));
      seen.push(state(view));
    }
    expect(seen).to.eql([
      [null, ''],
      ['0', '0%'],
      ['99.9', '99%'],
      ['100', '100%'],
    ]);
  });
});
