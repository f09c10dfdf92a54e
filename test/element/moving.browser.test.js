import {expect} from 'chai';
import {button, column, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {agentFetch, agentPort} from './support.js';

const busy = surface([
  column('root', ['tabs', 'bound', 'unbound', 'modal']),
  {id: 'tabs', component: 'Tabs', tabs: ['one', 'two'].map((child) => ({title: child, child}))},
  text('one', 'First'),
  text('two', {path: '/news'}),
  field('bound', 'Bound', '/name'),
  {id: 'unbound', component: 'TextField', label: 'Unbound'},
  {id: 'modal', component: 'Modal', trigger: 'more', content: 'inside'},
  ...button('more', 'More'),
  text('inside', 'Inside'),
]);

async function use(view) {
  await until(() => view.$('input'));
  view.$$('[role=tab]')[1].click();
  for (const input of view.$$('input')) await view.fill(input, 'typed');
}
const state = (view) => [
  view.$('[aria-selected=true]').textContent.trim(),
  ...view.$$('input').map(({value}) => value),
];
const USED = ['two', 'typed', 'typed'];

describe('a moved element', () => {
  it('keeps its connection, its nodes and what the visitor did', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(undefined, {src: '/stream'}, {fetch});
    await until(() => requests.length);
    requests[0].say(busy);
    await use(view);
    const input = view.$('input');
    document.body.prepend(view.element);
    requests[0].say([write('/news', 'After the move')]);
    await until(() => view.text().includes('After the move'));
    expect([state(view), view.$('input') === input, requests.length, view.errors]).to.eql([USED, true, 1, []]);
  });

  it('keeps a dialog open and modal', async () => {
    const view = await mount(busy);
    view
      .$$('button')
      .find(({textContent}) => textContent.includes('More'))
      .click();
    await until(() => view.$('dialog:modal'));
    document.body.prepend(view.element);
    await view.element.updateComplete;
    expect(view.$('dialog').matches(':modal')).to.equal(true);
  });
});

describe('a removed element', () => {
  it('aborts its stream, and carries on when it is put back', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(undefined, {src: '/stream'}, {fetch});
    await until(() => requests.length);
    requests[0].say(busy);
    await use(view);
    view.element.remove();
    await until(() => requests[0].signal.aborted);
    document.body.append(view.element);
    await until(() => requests.length > 1);
    requests[1].say(busy);
    requests[1].say([write('/news', 'Back')]);
    await until(() => view.text().includes('Back'));
    expect([state(view), view.errors]).to.eql([USED, []]);
  });

  it('comes back with its source, and with what the visitor did', async () => {
    const {source, say} = agentPort();
    const view = await mount(busy, {}, {source});
    await use(view);
    view.element.remove();
    await view.element.updateComplete;
    document.body.append(view.element);
    say(write('/news', 'Back'));
    await until(() => view.element.getData('main').news);
    await view.element.updateComplete;
    expect([state(view), view.text().includes('Back'), view.errors]).to.eql([USED, true, []]);
  });

  it('catches up with what its leader heard meanwhile, and follows it again', async () => {
    const list = [
      column('root', ['rows', 'end']),
      column('rows', {componentId: 'row', path: '/rows'}),
      text('row', {path: '.'}),
      text('end', 'Old'),
    ];
    const leader = await mount([
      ...surface(list, {rows: ['a', 'b']}),
      ...surface([text('root', 'Gone')], {}, 'v0.9', 'other'),
    ]);
    const view = await mount(undefined, {}, {source: leader.element});
    await view.element.updateComplete;
    view.element.remove();
    await view.element.updateComplete;
    await leader.push([write('/rows/0', 'A'), write('/rows/2', 'c'), update([text('end', 'New')])]);
    await leader.push({version: 'v0.9', deleteSurface: {surfaceId: 'other'}});
    document.body.append(view.element);
    await view.element.updateComplete;
    expect(view.text()).to.equal('A b c New');
    await view.push([write('/rows/1', 'B'), write('/rows/3', 'd')]);
    expect([view.text(), view.errors]).to.eql(['A B c d New', []]);
  });
});
