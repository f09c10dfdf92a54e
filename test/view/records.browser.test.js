// Business cases for "an edit belongs to its record". Each row shows its `payee` and has a field for its `amount`.
import {expect} from 'chai';
import {button, column, field, surface, text, write} from '../support/messages.js';
import {mount} from '../support/mount.js';

const over = (path, componentId) => ({componentId, path});
const screen = (options) => [
  column('root', ['bills', 'skip']),
  column('bills', over('/bills', 'bill')),
  field('bill', {path: 'payee'}, 'amount', options),
  ...button('skip', 'Skip', {}),
];
const bill = (payee, more) => ({...more, payee, amount: ''});
const whole = (bills) => [write('/bills', bills)];

/** The ways in which an agent turns one list into another, each as its messages. */
const STYLES = {
  whole,
  'in the whole model': (bills) => [write('/', {clock: 1, bills})],
  'emptied first': (bills) => [write('/bills', []), ...bills.map((each, index) => write(`/bills/${index}`, each))],
  'from the top': (bills, count) =>
    Array.from({length: Math.max(bills.length, count)}, (_, index) => write(`/bills/${index}`, bills[index])),
  'from the bottom': (bills, count) => STYLES['from the top'](bills, count).toReversed(),
};

/** The amounts in the data by payee, once they are known to be those on show. */
function amounts(view) {
  const bills = view.element.getData('main').bills.filter(Boolean);
  expect(view.$$('input').map(({value}) => value)).to.eql(bills.map(({amount}) => amount));
  expect(view.errors).to.eql([]);
  return bills.filter(({amount}) => amount).map(({payee, amount}) => `${payee} ${amount}`);
}

async function typed(bills, options) {
  const view = await mount(surface(screen(options), {bills}));
  await view.fill(view.$('input'), '40');
  return view;
}

const [water, gas, power] = ['Water', 'Gas', 'Power'].map((payee) => bill(payee));
const withId = (each) => ({id: each.payee, ...each});
const KEPT = ['Water 40'];

/** The list, the list that follows once 40 is typed for its first bill, and the amounts that are left. */
const CASES = {
  'a queue that moves up': [[water, gas], [gas, power], []],
  'a queue that moves up, with ids': [[water, gas].map(withId), [gas, power].map(withId), []],
  'a bill that is put last': [[water, gas, power], [gas, power, water], KEPT],
  'a bill that is put last, with ids': [[water, gas, power].map(withId), [gas, power, water].map(withId), KEPT],
  'a new bill on top': [[water, gas], [power, water, gas], KEPT],
  'the next bill in the same currency': [[bill('Water', {currency: 'EUR'})], [bill('Gas', {currency: 'EUR'})], []],
  'the next bill on the same day': [[bill('Water', {due: '2027-01-05'})], [bill('Gas', {due: '2027-01-05'})], []],
  'the next bill from the same account': [[bill('Water', {accountId: 'a'})], [bill('Gas', {accountId: 'a'})], []],
  'another bill at the same bank': [
    [bill('Water', {bank: 'North'}), bill('Gas', {bank: 'South'})],
    [bill('Gas', {bank: 'South'}), bill('Power', {bank: 'North'})],
    [],
  ],
  'a new status': [[bill('Water', {status: 'open'}), gas], [bill('Water', {status: 'late'}), gas], KEPT],
  'a new balance': [[bill('Water', {owed: '$41.00'}), gas], [bill('Water', {owed: '$43.00'}), gas], KEPT],
  'a warning that is added': [[water, gas], [bill('Water', {warning: 'Overdue'}), gas], KEPT],
  'a bill from the same payee for another day': [
    [bill('Water', {due: '2027-01-05'}), bill('Water', {due: '2027-02-05'})],
    [bill('Water', {due: '2027-02-05'}), gas],
    [],
  ],
};

for (const [name, [before, after, left]] of Object.entries(CASES)) {
  describe(name, () => {
    for (const [style, messagesFor] of Object.entries(STYLES)) {
      it(`is followed when the list is written ${style}`, async () => {
        for (const options of [{}, {variant: 'obscured'}]) {
          const view = await typed(before, options);
          for (const message of messagesFor(after, before.length)) await view.push(message);
          await view.end();
          expect(amounts(view), options.variant).to.eql(left);
        }
      });
    }

    it('is followed after a restore, and after an action that was not delivered', async () => {
      const view = await typed(before);
      const restored = await mount(view.element.snapshot());
      view.element.addEventListener('a2ui-action', (event) => event.preventDefault());
      view.$('button').click();
      await new Promise(setTimeout);
      for (const each of [restored, view]) {
        await each.push(whole(after));
        expect(amounts(each)).to.eql(left);
      }
    });
  });
}

describe('two bills that nothing tells apart', () => {
  it('lose the amount when one of them goes, also an obscured one', async () => {
    for (const options of [{}, {variant: 'obscured'}]) {
      for (const bills of [[water, water], [water, gas].map((each) => ({id: 1, ...each}))]) {
        const view = await typed(bills, options);
        await view.push(whole(bills.slice(1)));
        expect(amounts(view)).to.eql([]);
      }
    }
  });
});

describe('a bill that moves up item by item while the focus is in the one that goes', () => {
  it('keeps what is typed for it next', async () => {
    const view = await typed([water, gas].map(withId));
    for (const message of STYLES['from the top']([withId(gas)], 2)) await view.push(message);
    await view.fill(view.$('input'), '7');
    await view.push(whole([power, gas].map(withId)));
    expect(amounts(view)).to.eql(['Gas 7']);
  });
});

describe('one bill at a time', () => {
  it('does not pass its amount to the next in the queue', async () => {
    const view = await mount(surface([field('root', 'Amount', '/bills/0/amount')], {bills: [water, gas]}));
    await view.fill(view.$('input'), '40');
    await view.push(whole([gas]));
    expect(view.$('input').value).to.equal('');
  });

  it('does not pass a value that the agent never sent to the next', async () => {
    const view = await typed([{payee: 'Water'}, {payee: 'Gas'}]);
    await view.push(whole([{payee: 'Gas'}]));
    expect(view.element.getData('main')).to.eql({bills: [{payee: 'Gas'}]});
  });
});

describe('bills in groups', () => {
  const grouped = [
    column('root', over('/months', 'month')),
    column('month', ['title', 'bills']),
    text('title', {path: 'title'}),
    column('bills', over('bills', 'bill')),
    field('bill', {path: 'payee'}, 'amount'),
  ];
  const month = (title, ...bills) => ({title, bills});

  it('keep to their group, though another has the same bills', async () => {
    const view = await mount(surface(grouped, {months: [month('May', water, gas), month('June', water, gas)]}));
    const values = () => view.$$('input').map(({value}) => value);
    await view.fill(view.$('input'), '40');
    await view.push(write('/months', [month('June', water, gas), month('May', power, gas, water)]));
    expect(values()).to.eql(['', '', '', '', '40']);
    await view.push(write('/months', [month('June', water, gas), month('July', power, gas, water)]));
    expect(values()).to.eql(['', '', '', '', '']);
  });
});

describe('a cart without ids', () => {
  const cart = [
    column('root', ['lines', 'send']),
    column('lines', over('/lines', 'line')),
    column('line', ['count', 'gift']),
    field('count', {path: 'name'}, 'count'),
    field('gift', 'Gift note', 'gift'),
    ...button('send', 'Update', {lines: {path: '/lines'}}),
  ];
  const line = (name, count = 1, gift = '') => ({name, count, gift, total: 3 * count});
  const lines = (...all) => write('/lines', all);
  const values = (view) => view.$$('input').map(({value}) => value);

  async function sent(delivered = true) {
    const view = await mount(surface(cart, {lines: [line('Rye'), line('Oats')]}));
    await view.fill(view.$('input'), '3');
    view.element.addEventListener('a2ui-action', (event) => delivered || event.preventDefault());
    view.$('button').click();
    await new Promise(setTimeout);
    return view;
  }

  it('keeps what was typed after a press through the answer, which echoes a number and adds a line', async () => {
    const view = await sent();
    await view.fill(view.$('input'), '35');
    await view.fill(view.$$('input')[1], 'For Ada');
    const restored = await mount(view.element.snapshot());
    for (const each of [view, restored]) {
      await each.push(lines(line('Salt'), line('Rye', 3), line('Oats')));
      expect(values(each)).to.eql(['1', '', '35', 'For Ada', '1', '']);
    }
  });

  it('takes the count that the agent answers with, unless the press was not delivered', async () => {
    for (const delivered of [true, false]) {
      const view = await sent(delivered);
      await view.push(lines(line('Oats'), line('Rye')));
      expect(values(view)).to.eql(['1', '', delivered ? '1' : '3', '']);
    }
  });

  it('keeps its edits through a replay that builds it up in steps, with a new total', async () => {
    const view = await sent(false);
    const steps = [write('/', {now: 2}), lines(), lines(line('Oats')), lines(line('Oats'), {...line('Rye'), total: 4})];
    for (const step of steps) await view.push(step);
    expect(values(view)).to.eql(['1', '', '3', '']);
  });

  it('keeps the edits of many lines that all move and all change their total', async () => {
    const all = Array.from({length: 60}, (_, index) => line(`Grain ${index}`));
    const view = await mount(surface(cart, {lines: all}));
    for (const index of [0, 30, 59]) await view.fill(view.$$('input')[2 * index + 1], all[index].name);
    await view.push(lines(...all.toReversed().map((each) => ({...each, total: 4}))));
    const gifts = view.element.getData('main').lines.filter(({gift}) => gift);
    expect(gifts.map(({name, gift}) => name === gift)).to.eql([true, true, true]);
  });
});

describe('a bill with tabs', () => {
  it('takes its open tab along', async () => {
    const tabs = ['Pay', 'History'].map((title) => ({title, child: 'payee'}));
    const components = [
      column('root', over('/bills', 'bill')),
      {id: 'bill', component: 'Tabs', tabs},
      text('payee', {path: 'payee'}),
    ];
    const view = await mount(surface(components, {bills: [water, gas]}));
    view.$$('[role=tab]')[1].click();
    await view.push(whole([power, gas, water]));
    const open = view.$$('[role=tab][aria-selected=true]').map(({textContent}) => textContent.trim());
    expect(open).to.eql(['Pay', 'Pay', 'History']);
  });
});
