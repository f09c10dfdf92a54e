// A visitor and an agent work on one list at once, beside a model of what each row must show.
import {expect} from 'chai';
import * as fc from 'fast-check';
import {button, column, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';

const components = [
  column('root', ['list', 'go']),
  column('list', {componentId: 'row', path: '/order/rows'}),
  column('row', ['name', 'note']),
  text('name', {path: 'name'}),
  field('note', 'Note', 'note'),
  ...button('go', 'Go'),
];

/** What a record has besides its name, price and note. */
const KEYS = {id: (n) => ({id: n}), sku: (n) => ({sku: `s${n}`}), none: () => ({unit: 'kg'})};

const pick = fc.nat(50);
const style = fc.constantFrom('list', 'root', 'forwards', 'backwards');
const step = fc.oneof(
  {weight: 4, arbitrary: fc.record({op: fc.constant('type'), pick})},
  fc.record({op: fc.constant('act'), delivered: fc.boolean()}),
  {weight: 4, arbitrary: fc.record({op: fc.constantFrom('insert', 'remove', 'move'), pick, to: pick, style})},
  fc.record({op: fc.constantFrom('price', 'note'), pick, style: fc.constantFrom('value', 'list', 'forwards')}),
  fc.record({op: fc.constantFrom('replay', 'restore', 'end')}),
);

class Scenario {
  /** `note` is the agent's value, and `typed` the visitor's. */
  records = [];
  count = 0;
  length = 0;

  constructor(key, drawsBetween) {
    this.key = KEYS[key];
    this.drawsBetween = drawsBetween;
  }

  newRecord() {
    const n = ++this.count;
    return {data: {...this.key(n), name: `Name${n}`, price: 1, note: ''}};
  }

  async start() {
    this.records = [this.newRecord(), this.newRecord(), this.newRecord()];
    this.length = 3;
    this.view = await mount(surface(components, {order: {rows: this.rows()}}));
  }

  rows() {
    return this.records.map(({data}) => data);
  }

  async send(messages) {
    for (const batch of this.drawsBetween ? messages : [messages]) await this.view.push(batch);
  }

  /** Writes every record, so the agent's values now win over all that was handed over. */
  async writeAll(how, before = []) {
    const rows = this.rows();
    const items = Array.from({length: Math.max(rows.length, this.length)}, (_, i) =>
      write(`/order/rows/${i}`, rows[i]),
    );
    const messages = {
      list: [write('/order/rows', rows)],
      root: [write('/', {order: {rows}})],
      forwards: items,
      backwards: items.toReversed(),
    };
    this.length = rows.length;
    for (const record of this.records) if (record.handedOver) record.typed = undefined;
    await this.send([...before, ...messages[how]]);
  }

  async change(index, name, value, how) {
    const record = this.records[index];
    record.data = {...record.data, [name]: value};
    if (name === 'note') record.typed = undefined;
    await (how === 'value' ? this.send([write(`/order/rows/${index}/${name}`, value)]) : this.writeAll(how));
  }

  async run({op, pick, to, style, delivered}) {
    const {records, view} = this;
    const index = pick % records.length;
    if (op === 'type') {
      Object.assign(records[index], {typed: `typed${++this.count}`, handedOver: false});
      await view.fill(view.$$('input')[index], records[index].typed);
    } else if (op === 'act') {
      view.element.addEventListener('a2ui-action', (event) => delivered || event.preventDefault(), {once: true});
      view.$('button').click();
      await new Promise((resolve) => setTimeout(resolve));
      if (delivered) for (const record of records) record.handedOver = true;
    } else if (op === 'price') await this.change(index, 'price', ++this.count, style);
    else if (op === 'note') await this.change(index, 'note', `agent${++this.count}`, style);
    else if (op === 'replay') {
      const opening = [write('/', {now: ++this.count}), write('/order', {rows: []}), update(components)];
      await this.writeAll('forwards', opening);
    } else if (op === 'restore') {
      this.view = await mount(JSON.stringify(view.element.snapshot()));
      expect(view.errors).to.eql([]);
      view.element.remove();
    } else if (op === 'end') await view.end();
    else {
      const record = op === 'insert' ? this.newRecord() : records.splice(index, 1)[0];
      if (op !== 'remove') records.splice(to % (records.length + 1), 0, record);
      else if (!records.length) records.push(this.newRecord());
      await this.writeAll(style);
    }
  }

  check() {
    const {view} = this;
    const expected = this.records.map(({data, typed}) => [data.name, typed ?? data.note]);
    const shown = view.$$('input').map((input) => [input.closest('[part=column]').firstChild.textContent, input.value]);
    const stored = view.element.getData('main').order.rows.filter(Boolean);
    expect(shown).to.eql(expected);
    expect(stored.map(({name, note}) => [name, note])).to.eql(expected);
    expect(view.errors).to.eql([]);
  }
}

export const editsStayWithTheirRecords = fc.asyncProperty(
  fc.constantFrom(...Object.keys(KEYS)),
  fc.boolean(),
  fc.array(step, {maxLength: 25, size: 'max'}),
  async (key, drawsBetween, steps) => {
    const scenario = new Scenario(key, drawsBetween);
    await scenario.start();
    for (const each of steps) {
      await scenario.run(each);
      scenario.check();
    }
    scenario.view.element.remove();
  },
);
