import {expect} from 'chai';
import {write} from '../../support/messages.js';
import {mount} from '../../support/mount.js';
import {until} from '../../support/until.js';
import {click, find, press, type, violations} from '../../support/visitor.js';
import {frame, screen} from './support.js';

const SEND = 'Button(Text("Send"), "primary", Event("send", {v: $/v}))';
const agentWrites = (view, path, value) => view.push([write(path, value, 'v1.0')]);

describe('Show', () => {
  it('keeps the data of what it hides, whose checks then hold no button', async () => {
    const view = await screen(`$/on = true
      root = Column([Show($/on, TextField("Why", $/v, ?length(5, 9, "Longer.")), Text("Off")), ${SEND}])`);
    await view.fill(view.$('input'), 'abc');
    await view.press('Send');
    expect([view.actions, view.messages()]).to.eql([[], ['Longer.']]);
    await agentWrites(view, '/on', false);
    await view.press('Send');
    expect([view.text(), view.sent()]).to.eql(['Off Send', [{v: 'abc'}]]);
    await agentWrites(view, '/on', true);
    expect(view.$('input').value).to.equal('abc');
  });

  it('leaves no gap when it shows nothing', async () => {
    const heightWith = async (middle) =>
      (await screen(`root = Column([Divider(), ${middle} Divider()])`)).element.offsetHeight;
    expect(await heightWith('Show(false, Text("No")),')).to.equal(await heightWith(''));
  });
});

describe('Steps', () => {
  const WIZARD = `root = Steps([
    {title: "Who", child: TextField("Name", $/v/name, ?required("Give a name."))},
    {title: "Check", child: Column([TextField("Note", $/v/note), ${SEND}])}], $/step)`;

  it('checks a step before the next, and takes the focus along', async () => {
    const view = await screen(WIZARD);
    await view.press('Next');
    expect([view.messages(), view.shown('button')]).to.eql([['Give a name.'], ['Next']]);
    await type('Ada');
    await press('Enter');
    expect([view.focused().ariaLabel, view.shown('button')]).to.eql(['Step 2 of 2: Check', ['Send', 'Back']]);
    expect([view.actions, view.data().step, await violations(view.element)]).to.eql([[], 1, []]);
    await press('Tab', 'Enter');
    expect(view.sent()[0].v.name).to.equal('Ada');
    await view.press('Back');
    expect((await find(view, 'textbox', 'Name')).value).to.equal('Ada');
  });

  it('opens the step whose error holds the submit', async () => {
    const view = await screen(`$/step = 9\n${WIZARD}`);
    await view.press('Send');
    expect([view.actions, view.focused()]).to.eql([[], await find(view, 'textbox', 'Name')]);
  });

  it('can be read through when read-only', async () => {
    const view = await screen(WIZARD, {readonly: ''});
    await view.press('Next');
    expect([view.focused().ariaLabel, view.changes]).to.eql(['Step 2 of 2: Check', []]);
  });
});

describe('Accordion', () => {
  it('opens by keyboard, by its data, and for an error inside', async () => {
    const view = await screen(`root = Column([Accordion([{title: "A", child: Text("a")},
      {title: "B", child: Text("b"), open: $/b}, {title: "C", child: TextField("C", $/v, ?required("Fill."))}]), ${SEND}])`);
    const opened = () => view.shown('[open] > summary');
    view.$('summary').focus();
    await press('Enter');
    await agentWrites(view, '/b', true);
    expect(opened()).to.eql(['A', 'B']);
    await view.press('Send');
    expect([opened(), view.focused(), await violations(view.element)]).to.eql([['A', 'B', 'C'], view.$('input'), []]);
  });
});

describe('Grid', () => {
  it('has equal columns that wrap, and follows its template', async () => {
    const view = await screen(
      '$/all = ["a", "b b b", "c"]\nroot = Grid(_template($/all, item), 150)\nitem = Card(Text($))',
    );
    await agentWrites(view, '/all/3', 'd');
    const boxes = view.$$('[part=card]').map((card) => card.getBoundingClientRect());
    expect(boxes.map(({width}) => width)).to.eql([194, 194, 194, 194]);
    expect(new Set(boxes.map(({top}) => top)).size).to.equal(2);
  });
});

describe('The additions to Button, Tabs and Modal', () => {
  it('keep a disabled button from a press and from Enter', async () => {
    const view = await screen(`$/off = true
      root = Column([TextField("A", $/v), Button(Text("Delete"), "danger", Event("delete"), $/off)])`);
    await view.press('Delete');
    view.$('input').focus();
    await press('Enter');
    expect([view.actions, view.$$('[part~=danger-control]').length]).to.eql([[], 1]);
    await agentWrites(view, '/off', false);
    await view.press('Delete');
    expect([view.actions.length, await violations(view.element)]).to.eql([1, []]);
  });

  it('bind the open tab both ways', async () => {
    const view = await screen(
      '$/tab = 1\nroot = Tabs([{title: "A", child: Text("a")}, {title: "B", child: Text("b")}], $/tab)',
    );
    expect(view.shown('[role=tabpanel]')).to.eql(['b']);
    await click(await find(view, 'tab', 'A'));
    expect([view.shown('[role=tabpanel]'), view.data()]).to.eql([['a'], {tab: 0}]);
  });

  it('bind an open dialog both ways', async () => {
    const view = await screen(`root = Column([Button(Text("Ask"), _, set($/open, true)),
      Modal(_, Button(Text("No"), _, set($/open, false)), $/open)])`);
    await view.press('Ask');
    await view.press('No');
    expect(view.$('dialog').open).to.equal(false);
    await frame();
    await view.press('Ask');
    await press('Escape');
    await until(() => view.data().open === false);
  });
});

describe('The elements of the extras', () => {
  it('work by themselves, and under another tag', async () => {
    customElements.define('shop-badge', class extends A2UI.ExtrasBadge {});
    const {element} = await mount();
    const holder = document.createElement('div').attachShadow({mode: 'open'});
    const badge = holder.appendChild(document.createElement('shop-badge'));
    element.replaceWith(holder.host);
    badge.text = 'Paid';
    await badge.updateComplete;
    expect([badge.textContent.trim(), getComputedStyle(badge).display]).to.eql(['Paid', 'block']);
    holder.host.remove();
  });

  it("leave a page's own parts of the same names unstyled", async () => {
    const view = await screen('root = Column([Badge("a"), Text("b")])');
    const text = view.$('[part=text]');
    const box = () => JSON.stringify(text.getBoundingClientRect());
    const before = box();
    text.part = 'star';
    expect(box()).to.equal(before);
  });

  it("give way to the page's own, where it has replaced basic ones", async () => {
    const names = ['Text', 'Button', 'Tabs', 'Modal'];
    const elements = Object.fromEntries(names.map((name) => [name, `own-${name.toLowerCase()}`]));
    for (const name of names) customElements.define(elements[name], class extends A2UI[`Basic${name}`] {});
    const schema = {catalogId: A2UI.basicCatalog.id};
    await A2UI.defineCatalog({schema, extends: A2UI.basicCatalog, elements});
    const view = await screen(`root = Tabs([{title: "A", child: Modal(${SEND}, Badge("b"))}])`);
    expect([view.$$('own-tabs own-modal own-button own-text').length, view.errors]).to.eql([1, []]);
  });
});
