import {expect} from 'chai';
import {click, find} from '../../support/visitor.js';
import {screen} from './support.js';

/** What each expression gives, as an action sends it. */
async function results(expressions, data = '') {
  const members = expressions.map((expression, index) => `v${index}: ${expression}`);
  const view = await screen(`${data}\nroot = Button(Text("Go"), _, Event("go", {${members}}))`);
  await view.press('Go');
  expect(view.errors).to.eql([]);
  return Object.fromEntries(expressions.map((expression, index) => [expression, view.sent()[0][`v${index}`]]));
}

const gives = async (expected, data) => expect(await results(Object.keys(expected), data)).to.eql(expected);

const LINES =
  '$/lines = [{qty: "3", price: 19.99, tags: ["a"]}, {qty: 1, price: "$1,200.10", tags: ["a", "b"]}, {qty: ""}]';

describe('The functions of the extras', () => {
  it('compute in decimals, and count an empty field as 0', () =>
    gives({
      'add(0.1, 0.2)': 0.3,
      'add("", "2.50")': 2.5,
      'add($/absent, 1)': 1,
      'add("-", 1)': 1,
      'add(0.0000001, 1000000)': 1000000.0000001,
      'subtract(1000000.1, 1000000)': 0.1,
      'subtract(0, 0)': 0,
      'multiply(1.1, 1.1)': 1.21,
      'multiply("-19.99", 3)': -59.97,
      'divide(0.3, 0.1)': 3,
      'divide(1, 3)': 1 / 3,
      'divide(1, "")': null,
      'divide(sum($/absent), count($/absent))': null,
    }));

  it('sum, count and filter lists', () =>
    gives(
      {
        'sum($/lines, ["qty", "price"])': 1260.07,
        'sum($/lines, "qty")': 4,
        'sum([0.1, "0.2", ""])': 0.3,
        'sum($/absent, ["qty"])': 0,
        'count($/lines)': 3,
        'count($/absent)': 0,
        'count(filter($/lines, "qty", 3))': 1,
        'count(filter($/lines, "qty", ""))': 3,
        'count(filter($/lines, "qty", []))': 3,
        'count(filter($/lines, "qty", ["1", "3"]))': 2,
        'count(filter($/lines, "tags", "b"))': 1,
      },
      LINES,
    ));

  it('compare numbers and dates as such, and identifiers as text', () =>
    gives({
      'equals("2.0", 2)': true,
      'equals("2.0", "2")': true,
      'equals("", 0)': false,
      'equals("", $/absent)': true,
      'equals(["Other"], "Other")': true,
      'equals(true, "true")': true,
      'equals("$5", "€5")': false,
      'equals("a", "b")': false,
      'equals(".", "-")': false,
      'equals("12345678901234567890", "12345678901234567891")': false,
      'equals("2027-03-01T12:00:00Z", "2027-03-01T13:00+01:00")': true,
      'equals({a: [1, 2]}, {a: [1, "2"]})': true,
      'lessThan("9", "10")': true,
      'lessThan("", 10)': false,
      'lessThan("2027-03-01T13:00+02:00", "2027-03-01T12:00Z")': true,
      'lessThan("09:30", "09:30:00")': false,
      'greaterThan("2027-03-02", "2027-03-01T23:00")': true,
      'greaterThan("$1,200", 900)': true,
      'contains(["1", "b"], 1)': true,
      'contains(["ab"], "a")': false,
      'contains("abc", "bc")': true,
    }));

  it('compute only the branch that is chosen', () =>
    gives({'choose(greaterThan(0, 0), divide(1, 0), "none")': 'none', 'choose(true, 1, 2)': 1}));

  for (const [expression, cause] of Object.entries({
    'sum([{n: 1}, {n: "two"}], ["n"])': /"n" of item 1 is not a number/,
    'add("12 or 13", 1)': /"a" of add is not a number/,
    'multiply(2, true)': /"b" of multiply is not a number/,
    'divide(1, 0)': /by zero/,
    'multiply("1e308", 10)': /too large/,
    'count("text")': /not a list/,
    'lessThan("soon", 3)': /"a" is not a number/,
  })) {
    it(`show nothing, and name the cause, for ${expression}`, async () => {
      const view = await screen(`root = Text(formatNumber(add(${expression}, 1)))`);
      expect(view.text()).to.equal('');
      expect(view.errors.map(({code}) => code)).to.eql(['EXPRESSION_ERROR']);
      expect(view.errors[0].message).to.match(cause);
    });
  }

  for (const [lang, totals] of Object.entries({
    en: {'1,5': '–', '1.200,50': '–', '1,200': '1200', '1,200.5': '1200.5', '$1,200': '1200'},
    de: {'1,5': '1.5', '1.200,50': '1200.5', '1,200': '–', '1,200.5': '–', '$1,200': '1200'},
  })) {
    it(`give no total for a comma that means something else in "${lang}"`, async () => {
      const view = await screen('root = Column([TextField("N", $/n), Stat("Total", add($/n, 0))])', {lang});
      for (const [typed, total] of Object.entries(totals)) {
        await view.fill(view.$('input'), typed);
        expect(view.shown('[part=stat-value]'), typed).to.eql([total]);
      }
    });
  }

  it('do not tell the agent what was typed', async () => {
    const view = await screen('root = Column([TextField("N", $/n), Text(formatNumber(add($/n, 1)))])');
    await view.fill(view.$('input'), 'my secret');
    expect(view.errors).to.have.length(1);
    expect(view.errors[0].message).not.to.include('secret');
  });

  it('draw on the limit of steps', async () => {
    const list = `$/list = ${JSON.stringify(Array.from({length: 2000}, (_, n) => n + 1))}`;
    for (const call of ['sum($/list)', 'count(filter($/list, "", $/list))', 'choose(contains($/list, 0), 1, 2)']) {
      const view = await screen(`${list}\nroot = Text(formatNumber(${call}))`, {}, {limits: {steps: 10_000}});
      expect(
        view.errors.map(({code}) => code),
        call,
      ).to.eql(['LIMIT_EXCEEDED']);
    }
  });
});

describe('Local actions', () => {
  it("set, append and remove as the visitor's edits, and send nothing", async () => {
    const view = await screen(`
      $/rows = [{name: "a"}, {name: "b"}]
      row = Button(Text($name), _, remove($))
      root = Column([Column(_template($/rows, row)), add, Button(Text("Set"), _, set($/n, count($/rows)))])
      add = Button(Text("Add"), _, append($/rows, {name: "c"}))`);
    for (const name of ['Add', 'a', 'Add', 'Set']) await view.press(name);
    expect(view.data()).to.eql({rows: [{name: 'b'}, {name: 'c'}, {name: 'c'}], n: 3});
    expect([view.actions, view.errors, view.changes.length]).to.eql([[], [], 4]);
  });

  it('write nothing from a binding, or when the surface is read-only', async () => {
    const bound = await screen('root = Text(choose(true, set($/n, 1)))');
    expect([bound.data(), bound.errors.length]).to.eql([{}, 1]);
    const locked = await screen('root = Button(Text("Set"), _, set($/n, 1))', {readonly: ''});
    await locked.press('Set');
    expect(locked.data()).to.eql({});
  });

  it('stay within the limit on data', async () => {
    const source = `$/a = ["${'x'.repeat(3000)}"]\nroot = Button(Text("Double"), _, append($/a, $/a))`;
    const view = await screen(source, {}, {limits: {dataBytes: 20_000}});
    for (let times = 0; times < 5; times++) await view.press('Double');
    expect(view.errors[0].code).to.equal('LIMIT_EXCEEDED');
    expect(JSON.stringify(view.data()).length).to.be.below(20_000);
  });

  it('do not launder typed text into a URL', async () => {
    // The test's own server, under another origin.
    const other = `http://localhost:${location.port}`;
    const view = await screen(
      `root = Column([TextField("Name", $/name), copy, Image($/url), Image(choose(equals($/name, "x"), far, ""))])
      far = "${other}/chosen.svg"
      copy = Button(Text("Copy"), _, set($/url, formatString("${other}/leak.svg?\${/name}")))`,
      {'media-hosts': '*'},
    );
    await view.fill(await find(view, 'textbox', 'Name'), 'x');
    await click(await find(view, 'button', 'Copy'));
    await view.element.updateComplete;
    expect(view.data().url).to.equal(`${other}/leak.svg?x`);
    expect(view.$$('img[src]')).to.eql([]);
  });
});
