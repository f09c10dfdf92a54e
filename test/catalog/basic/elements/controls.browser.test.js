import {sendMouse} from '@web/test-runner-commands';
import {expect} from 'chai';
import {button, column, field, surface, text, update, write} from '../../../support/messages.js';
import {mount} from '../../../support/mount.js';
import {click, find, press, violations} from '../../../support/visitor.js';
import {until} from '../../../support/until.js';
import {focused, messages, required, show} from './support.js';

describe('Button', () => {
  it('looks different in each variant', async () => {
    const variants = ['default', 'primary', 'borderless'];
    const view = await show([
      column('root', variants),
      ...variants.flatMap((variant) => button(variant, variant, {}, {variant})),
    ]);
    expect(new Set(view.$$('button').map((control) => getComputedStyle(control).backgroundColor)).size).to.equal(3);
  });

  it('is named after its icon, also when that changes', async () => {
    const icon = {id: 'root_label', component: 'Icon', name: {path: '/icon'}};
    const view = await show([button('root')[0], icon], {icon: 'skipNext'});
    await find(view, 'button', 'skip next');
    await view.push(write('/icon', 'pause'));
    await find(view, 'button', 'pause');
  });

  it('is named by its text once that comes', async () => {
    const view = await show(button('root', {path: '/label'}));
    await find(view, 'button', 'Button');
    await view.push(write('/label', 'Save'));
    await find(view, 'button', 'Save');
    await view.push(write('/label', ''));
    await find(view, 'button', 'Button');
  });

  it("prefers the agent's label", async () => {
    const view = await show(button('root', '×', {}, {accessibility: {label: 'Remove row'}}));
    await click(await find(view, 'button', 'Remove row'));
    expect(view.actions).to.have.length(1);
  });

  it('with a failed check stays focusable, sends nothing and says why', async () => {
    const view = await show([
      column('root', ['name', 'go']),
      field('name', 'Name', '/name', {checks: [required('/name', 'Enter a name')]}),
      ...button('go', 'Go', {}, {checks: [required('/name', 'The form is incomplete')]}),
    ]);
    expect(messages(view)).to.eql([]);
    expect(view.$('button').getAttribute('aria-disabled')).to.equal('true');
    view.$('button').focus();
    await press('Enter');
    expect(view.actions).to.eql([]);
    expect(messages(view)).to.eql(['Enter a name', 'The form is incomplete']);
    await view.fill(view.$('input'), 'Ada');
    expect(messages(view)).to.eql([]);
    await click(view.$('button'));
    expect(view.actions).to.have.length(1);
  });

  it('shows that its action is under way, sends it once, and offers a retry if it fails', async () => {
    const answers = [];
    const fetch = () => new Promise((resolve) => answers.push((status) => resolve(new Response(null, {status}))));
    const view = await mount(surface(button('root', 'Pay')), {action: '/action'}, {fetch});
    const control = view.$('button');
    await click(control);
    await click(control);
    expect(control.getAttribute('aria-busy')).to.equal('true');
    expect(answers).to.have.length(1);
    answers[0](500);
    await until(() => messages(view).length);
    expect(messages(view)).to.eql(['That was not accepted.']);
    await click(control);
    answers.at(-1)(204);
    await until(() => !control.hasAttribute('aria-busy'));
    expect(view.actions).to.have.length(2);
    expect(messages(view)).to.eql([]);
  });
});

describe('Tabs', () => {
  const tabs = (...ids) => ({id: 'root', component: 'Tabs', tabs: ids.map((id) => ({title: id, child: id}))});
  const panels = ['a', 'b', 'c'].map((id) => text(id, `Panel ${id}`));
  const open = (view) => view.$('[role=tabpanel]').textContent;

  it('moves by arrow keys, Home and End, with only the open panel in the page', async () => {
    const view = await show([tabs('a', 'b', 'c'), ...panels]);
    view.$('[role=tab]').focus();
    for (const [key, id] of [
      ['ArrowRight', 'b'],
      ['End', 'c'],
      ['ArrowRight', 'a'],
      ['ArrowLeft', 'c'],
      ['Home', 'a'],
    ]) {
      await press(key);
      expect(view.text()).to.equal(`a b c Panel ${id}`);
      expect(focused(view).textContent).to.equal(id);
    }
    await press('Tab');
    expect(focused(view)).to.equal(await find(view, 'tabpanel', 'a'));
  });

  it('swaps the arrows on a right-to-left page', async () => {
    const view = await mount(surface([tabs('a', 'b', 'c'), ...panels]), {dir: 'rtl'});
    view.$('[role=tab]').focus();
    await press('ArrowLeft');
    expect(open(view)).to.equal('Panel b');
  });

  it('keeps the open panel when tabs are added before it, and finds another when it goes', async () => {
    const view = await show([tabs('b', 'c'), ...panels]);
    await click(await find(view, 'tab', 'c'));
    await view.push(update([tabs('a', 'b', 'c')]));
    expect(open(view)).to.equal('Panel c');
    await view.push(update([tabs('a')]));
    expect(open(view)).to.equal('Panel a');
  });

  it('fills a panel that comes late', async () => {
    const view = await show([tabs('a', 'b')]);
    await click(await find(view, 'tab', 'b'));
    await view.push(update(panels));
    expect(open(view)).to.equal('Panel b');
  });
});

describe('Modal', () => {
  const modal = {id: 'modal', component: 'Modal', trigger: 'open', content: 'note'};
  const parts = [column('root', ['modal']), modal, field('note', 'Note', '/note')];
  const isOpen = (view) => view.$('dialog').matches(':modal');

  it("opens, fires its trigger's action, closes on Escape and returns focus", async () => {
    const view = await show([...parts, ...button('open', 'Details')]);
    expect(view.$('input')).to.equal(null);
    await click(view.$('button'));
    await find(view, 'dialog', 'Details');
    expect(view.actions.map(({name}) => name)).to.eql(['open']);
    expect(focused(view)).to.equal(view.$('input'));
    expect(await violations(view.element)).to.eql([]);
    await press('Escape');
    await until(() => !view.$('input'));
    expect(focused(view)).to.equal(view.$('button'));
  });

  it('closes by its button and by its backdrop, but not by a click inside', async () => {
    const view = await show([...parts, ...button('open', 'Details')]);
    await click(view.$('button'));
    await click(view.$('input'));
    expect(isOpen(view)).to.equal(true);
    await click(await find(view, 'button', 'Close'));
    expect(isOpen(view)).to.equal(false);
    await click(view.$('button'));
    await sendMouse({type: 'click', position: [2, 2]});
    expect(isOpen(view)).to.equal(false);
  });

  for (const [trigger, name] of [
    [text('open', 'More'), 'More'],
    [{id: 'open', component: 'Icon', name: 'info'}, 'info'],
  ]) {
    it(`opens from the keyboard when its trigger is a bare ${trigger.component}`, async () => {
      const view = await show([...parts, trigger]);
      (await find(view, 'button', name)).focus();
      await press('Enter');
      expect(isOpen(view)).to.equal(true);
    });
  }

  it('does not nest buttons when its trigger comes late', async () => {
    const view = await show(parts);
    await view.push(update(button('open', 'Details')));
    await find(view, 'button', 'Details');
    expect(await violations(view.element)).to.eql([]);
  });

  it("stays shut while its trigger's check fails", async () => {
    const view = await show([...parts, ...button('open', 'Details', {}, {checks: [required('/name', 'No')]})]);
    await click(view.$('button'));
    expect(isOpen(view)).to.equal(false);
  });

  it('stays open through updates and a move of the element', async () => {
    const view = await show([...parts, ...button('open', 'Details')]);
    await click(view.$('button'));
    await view.push(update([column('root', ['banner', 'modal']), text('banner', 'News'), modal]));
    expect(focused(view)).to.equal(view.$('input'));
    document.body.prepend(view.element);
    await until(() => isOpen(view));
    expect(view.$('dialog input')).not.to.equal(null);
  });
});
