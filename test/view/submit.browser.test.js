// Which button an error holds, what Enter presses, and where the focus goes.
import {expect} from 'chai';
import {common, fn, load, object, surfaceOf} from '../catalog/custom/support.js';
import {button, column, create, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {click, find, focusedElement, press, type} from '../support/visitor.js';

const at = (path) => ({path});
const call = (name, args) => ({call: name, args});
const primary = {variant: 'primary'};
const required = (id, path) =>
  field(id, id, path, {checks: [{condition: call('required', {value: at(path)}), message: `${id} is needed`}]});
const card = (id, children) => [{id, component: 'Card', child: `${id}_body`}, column(`${id}_body`, children)];
const list = (id, path, componentId) => ({id, component: 'List', children: {path, componentId}});
const names = (view) => view.actions.map(({name}) => name);

async function pressButton(view, name) {
  await click(await find(view, 'button', name));
  await view.element.updateComplete;
}

async function enter(view, label, words = '') {
  await click(await find(view, undefined, label));
  await type(words);
  await press('Enter');
  await view.element.updateComplete;
}

const expectFocusOn = async (view, label) =>
  expect(focusedElement() === (await find(view, undefined, label)), `focus on ${label}`).to.equal(true);

describe('an error in an input', () => {
  it('holds a primary button only if the button sends it', async () => {
    const view = await mount(
      surface([
        column('root', ['Name', 'Code', 'apply', 'order']),
        required('Name', '/name'),
        field('Code', 'Code', '/code'),
        ...button('apply', 'Apply', {code: at('/code')}, primary),
        ...button('order', 'Order', {who: call('formatString', {value: 'For ${/name}'})}, primary),
      ]),
    );
    await pressButton(view, 'Apply');
    await pressButton(view, 'Order');
    expect(names(view)).to.eql(['apply']);
    expect(view.text()).to.include('Name is needed');
    await expectFocusOn(view, 'Name');
  });

  it("holds a button that names no input if it is in that button's form", async () => {
    const view = await mount(
      surface([
        column('root', ['one', 'two']),
        ...card('one', ['Name', 'save']),
        ...card('two', ['upgrade']),
        required('Name', '/name'),
        ...button('save', 'Save'),
        ...button('upgrade', 'Upgrade', {}, primary),
      ]),
    );
    await pressButton(view, 'Save');
    await pressButton(view, 'Upgrade');
    expect(names(view)).to.eql(['upgrade']);
  });

  for (const [what, context] of Object.entries({id: {id: at('id')}, item: {item: at('')}, field: {qty: at('qty')}})) {
    it(`never holds the button that removes its row by its ${what}`, async () => {
      const view = await mount(
        surface(
          [
            column('root', ['rows', 'send']),
            list('rows', '/rows', 'row'),
            column('row', ['Qty', 'remove']),
            required('Qty', 'qty'),
            ...button('remove', 'Remove', context),
            ...button('send', 'Send', {rows: at('/rows')}),
          ],
          {rows: [{id: 1, qty: ''}]},
        ),
      );
      await pressButton(view, 'Send');
      await pressButton(view, 'Remove');
      expect(names(view)).to.eql(['remove']);
      await enter(view, 'Qty', '2');
      expect(names(view)).to.eql(['remove', 'send']);
    });
  }

  it('holds the only button of a row that saves it, which Enter presses', async () => {
    const row = [column('row', ['Qty', 'save']), required('Qty', 'qty'), ...button('save', 'Save', {qty: at('qty')})];
    const view = await mount(surface([list('root', '/rows', 'row'), ...row], {rows: [{id: 1, qty: ''}]}));
    await pressButton(view, 'Save');
    await enter(view, 'Qty', '2');
    expect(view.actions.map(({context}) => context)).to.eql([{qty: '2'}]);
  });

  it('holds a primary button that sends it with the data model', async () => {
    const go = button('go', 'Go', {code: at('/code')}, primary);
    const components = [
      column('root', ['Code', 'Name', 'go']),
      field('Code', 'Code', '/code'),
      required('Name', '/name'),
    ];
    const view = await mount([create({sendDataModel: true}), update([...components, ...go])]);
    await pressButton(view, 'Go');
    expect(view.actions).to.eql([]);
    await expectFocusOn(view, 'Name');
  });

  it('opens its tab', async () => {
    const tabs = [
      {title: 'First', child: 'intro'},
      {title: 'Second', child: 'Name'},
    ];
    const view = await mount(
      surface([
        column('root', ['tabs', 'send']),
        {id: 'tabs', component: 'Tabs', tabs},
        text('intro', 'Hello'),
        required('Name', '/name'),
        ...button('send', 'Send', {}, primary),
      ]),
    );
    await pressButton(view, 'Send');
    expect(view.actions).to.eql([]);
    await expectFocusOn(view, 'Name');
  });

  it("in a dialog holds the dialog's button, and neither the page's nor the one that opens it", async () => {
    const view = await mount(
      surface([
        column('root', ['modal', 'done']),
        {id: 'modal', component: 'Modal', trigger: 'open', content: 'body'},
        ...button('open', 'Invite'),
        column('body', ['Name', 'invite']),
        required('Name', '/name'),
        ...button('invite', 'Send'),
        ...button('done', 'Done', {}, primary),
      ]),
    );
    for (const name of ['Done', 'Invite', 'Send']) await pressButton(view, name);
    await enter(view, 'Name', 'Ada');
    expect(names(view)).to.eql(['done', 'open', 'invite']);
  });

  it('that the agent stored takes the focus, and holds only until the visitor changes the value', async () => {
    const name = field('Name', 'Name', '/name', {checks: [{condition: at('/free'), message: 'That is taken'}]});
    const components = [column('root', ['Name', 'send']), name, ...button('send', 'Send', {name: at('/name')})];
    const view = await mount(surface(components, {name: 'ada', free: true}));
    await pressButton(view, 'Send');
    await view.push(write('/free', false));
    expect(view.text()).to.include('That is taken');
    await expectFocusOn(view, 'Name');
    await pressButton(view, 'Send');
    await enter(view, 'Name', '2');
    expect(view.actions.map(({context}) => context.name)).to.eql(['ada', 'ada2']);
  });

  it('does not take the focus when the agent empties the form after a success', async () => {
    const components = [column('root', ['Name', 'send']), required('Name', '/name'), ...button('send', 'Send')];
    const view = await mount(surface(components, {name: 'Ada'}));
    await pressButton(view, 'Send');
    await view.push(write('/name', ''));
    expect([focusedElement().localName, view.text()]).to.eql(['button', 'Name Send']);
  });
});

describe('Enter', () => {
  it('presses the primary button that sends the input from another card', async () => {
    const view = await mount(
      surface([
        column('root', ['one', 'two', 'three']),
        ...card('one', ['a']),
        ...card('two', ['upgrade']),
        ...card('three', ['pay']),
        field('a', 'Name', '/order/name'),
        ...button('upgrade', 'Upgrade', {}, primary),
        ...button('pay', 'Pay', {order: at('/order')}, primary),
      ]),
    );
    await enter(view, 'Name', 'Ada');
    expect(names(view)).to.eql(['pay']);
  });

  it('presses nothing where two buttons are alike', async () => {
    const buttons = [...button('yes', 'Yes'), ...button('no', 'No')];
    const view = await mount(surface([column('root', ['a', 'yes', 'no']), field('a', 'Note', '/a'), ...buttons]));
    await enter(view, 'Note');
    expect(view.actions).to.eql([]);
  });
});

describe('a primary button', () => {
  const form = [column('root', ['a', 'go']), field('a', 'Note', '/a'), ...button('go', 'Go', {}, primary)];

  it('drops a second press also when the answer to the first has drawn it anew', async () => {
    const view = await mount(surface(form));
    view.$('button').click();
    await view.push(update([{id: 'root', component: 'Card', child: 'go'}]));
    view.$('button').click();
    expect(names(view)).to.eql(['go']);
  });

  it('drops a second press also when the answer to the first has emptied an untouched box', async () => {
    const box = {id: 'a', component: 'CheckBox', label: 'News', value: at('/a')};
    const view = await mount(surface([form[0], box, ...button('go', 'Go', {a: at('/a')}, primary)]));
    view.$('button').click();
    await view.push(write('/', {}));
    view.$('button').click();
    expect(names(view)).to.eql(['go']);
  });

  it('sends again at once if the visitor has changed something', async () => {
    const view = await mount(surface(form));
    view.$('button').click();
    await view.fill(view.$('input'), 'more');
    view.$('button').click();
    expect(names(view)).to.eql(['go', 'go']);
  });
});

describe('an action under way', () => {
  it('moves with its row', async () => {
    const replies = [];
    const fetch = () => new Promise((resolve) => replies.push(() => resolve(new Response(null, {status: 204}))));
    const row = [{...button('row', '', {id: at('id')})[0], child: 'name'}, text('name', at('id'))];
    const rows = (...ids) => ids.map((id) => ({id}));
    const messages = surface([list('root', '/rows', 'row'), ...row], {rows: rows('a', 'b')});
    const view = await mount(messages, {action: '/act'}, {fetch});
    await pressButton(view, 'a');
    await view.push(write('/rows', rows('b', 'a')));
    expect(view.$$('[aria-busy=true]').map(({textContent}) => textContent)).to.eql(['a']);
    await pressButton(view, 'a');
    await pressButton(view, 'b');
    expect(view.actions.map(({context}) => context.id)).to.eql(['a', 'b']);
    await until(() => (replies.splice(0).forEach((reply) => reply()), !view.$('[aria-busy=true]')));
  });
});

describe('typed text', () => {
  const shown = async (variant, typed, value) => {
    const components = [column('root', ['a', 'out']), field('a', 'Note', '/a', {variant}), text('out', value)];
    const view = await mount(surface(components, {a: '', b: '*agent*', n: 2}));
    await view.fill(view.$('input, textarea'), typed);
    const node = view.$('[part~=text]');
    return [node.textContent, ...[...node.querySelectorAll('em, strong, a, code')].map(({textContent}) => textContent)];
  };
  const format = (value) => call('formatString', {value});

  it("stays as typed beside the agent's Markdown", async () => {
    expect(await shown('shortText', '_a_ *b*', format('**${/a}** ${/b}'))).to.eql([
      '_a_ *b* agent',
      '_a_ *b*',
      'agent',
    ]);
    expect(await shown('shortText', '[a](https://a.example)', at('/a'))).to.eql(['[a](https://a.example)']);
    expect(await shown('shortText', '*a*', format('`${/a}`'))).to.eql(['*a*', '*a*']);
    const plural = call('pluralize', {value: at('/n'), other: format('*All* of ${/a}')});
    expect(await shown('shortText', '*a*', plural)).to.eql(['All of *a*', 'All']);
  });

  it('may be Markdown if it comes from a field of several lines', async () => {
    expect(await shown('longText', '*a*', at('/a'))).to.eql(['a', 'a']);
  });
});

describe('the focus', () => {
  it('goes to the next row when its own is removed', async () => {
    const row = [{...button('row', '')[0], child: 'name'}, text('name', at('id'))];
    const view = await mount(surface([list('root', '/rows', 'row'), ...row], {rows: [{id: 'a'}, {id: 'b'}]}));
    await pressButton(view, 'a');
    await view.push(write('/rows', [{id: 'b'}]));
    expect([focusedElement().textContent, focusedElement().isConnected]).to.eql(['b', true]);
    expect(focusedElement().getRootNode()).to.equal(view.element.shadowRoot);
  });

  it('stays on the next row though a count changes with the removal', async () => {
    const row = [{...button('row', '')[0], child: 'name'}, text('name', at('id'))];
    const components = [column('root', ['rows', 'count']), list('rows', '/rows', 'row'), text('count', at('/count'))];
    const view = await mount(surface([...components, ...row], {rows: [{id: 'a'}, {id: 'b'}], count: '2 items'}));
    await pressButton(view, 'a');
    await view.push(write('/', {rows: [{id: 'b'}], count: '1 item'}));
    expect(focusedElement().textContent).to.equal('b');
  });

  it('returns to its row if that comes back', async () => {
    const components = [list('root', '/rows', 'Note'), field('Note', 'Note', 'note')];
    const rows = ['a', 'b'].map((id) => ({id, note: id}));
    const view = await mount(surface(components, {rows}));
    await view.fill(view.$('input'), 'typed');
    await view.push(write('/', {rows: rows.slice(1)}));
    expect(focusedElement()).not.to.equal(document.body);
    await view.push(write('/rows', rows));
    expect(focusedElement().value).to.equal('typed');
  });

  it('goes to a new surface that comes some time after the old one went', async () => {
    const view = await mount(surface(button('root', 'Book')));
    await pressButton(view, 'Book');
    await view.push({version: 'v0.9', deleteSurface: {surfaceId: 'main'}});
    await view.push(surface([text('root', 'Booked')], {}, 'v0.9', 'receipt'));
    expect([focusedElement().textContent, focusedElement().ariaLive]).to.eql(['Booked', 'polite']);
  });

  it('stays with a visitor who has gone on to something else', async () => {
    const view = await mount(surface(button('root', 'Book')));
    await pressButton(view, 'Book');
    const outside = view.element.insertAdjacentElement('afterend', document.createElement('input'));
    await click(outside);
    await view.push(update([text('root', 'Booked')]));
    expect(focusedElement()).to.equal(outside);
    outside.remove();
  });
});

describe('readonly', () => {
  it('turns off inputs and events, and leaves tabs working', async () => {
    const tabs = ['a', 'go'].map((child) => ({title: `Tab ${child}`, child}));
    const components = [{id: 'root', component: 'Tabs', tabs}, field('a', 'Note', '/a'), ...button('go', 'Go')];
    const view = await mount(surface(components, {a: 'kept'}), {readonly: ''});
    await enter(view, 'Note', 'x');
    expect(view.$('input').value).to.equal('kept');
    await click(await find(view, 'tab', 'Tab go'));
    await pressButton(view, 'Go');
    expect([view.actions, view.changes]).to.eql([[], []]);
    view.element.removeAttribute('readonly');
    await view.element.updateComplete;
    await pressButton(view, 'Go');
    expect(names(view)).to.eql(['go']);
  });
});

describe("a page's own elements and functions", () => {
  let upload;

  before(async () => {
    class Uploader extends HTMLElement {
      a2uiPending() {
        return upload;
      }
    }
    class Maybe extends HTMLElement {
      static a2uiOptions = {placesChildren: true};
      a2uiUpdate() {
        this.replaceChildren(...(this.shown ? [this.child] : []));
      }
    }
    customElements.define('own-uploader', Uploader);
    customElements.define('own-maybe', Maybe);
    await load('a2ui-catalog');
    const target = common('DataBinding', {'x-write': true});
    await A2UI.defineCatalog({
      schema: {
        catalogId: 'own',
        components: {
          Uploader: object({value: common('DynamicString')}),
          Rows: object({rows: common('DynamicValue', {'x-url': false}), action: common('Action')}),
          Maybe: object({shown: common('DynamicBoolean'), child: common('ComponentId')}),
        },
        functions: {
          push: fn({target, value: common('DynamicValue')}),
          rest: fn({list: common('DynamicValue')}),
          strict: fn({n: common('DynamicString')}),
        },
      },
      elements: {Uploader: 'own-uploader', Maybe: 'own-maybe', Rows: 'own-rows'},
      functions: {
        push: ({target, value}, context) => context.append(target, value),
        rest: ({list}) => list.slice(1),
        strict: ({n}) => String(BigInt(n)),
      },
      extends: A2UI.basicCatalog,
    });
  });

  it('can make a submit wait, which then sends what came meanwhile, once', async () => {
    const {promise, resolve} = Promise.withResolvers();
    upload = promise;
    const file = {id: 'file', component: 'Uploader', value: at('/url')};
    const components = [column('root', ['file', 'go']), file, ...button('go', 'Go', {url: at('/url')})];
    const view = await mount(surfaceOf('own', components));
    await pressButton(view, 'Go');
    await pressButton(view, 'Go');
    expect([view.actions, view.$('button').ariaBusy]).to.eql([[], 'true']);
    view.$('own-uploader').dispatchEvent(new CustomEvent('a2ui-write', {detail: {value: '/stored'}}));
    resolve();
    await until(() => !view.$('[aria-busy=true]'));
    expect(view.actions.map(({context}) => context)).to.eql([{url: '/stored'}]);
  });

  it('can hide an input, which then holds no button', async () => {
    const maybe = {id: 'maybe', component: 'Maybe', shown: at('/shown'), child: 'Name'};
    const components = [column('root', ['maybe', 'go']), maybe, required('Name', '/name'), ...button('go', 'Go')];
    const view = await mount(surfaceOf('own', components, {shown: true}));
    await pressButton(view, 'Go');
    await view.push(write('/shown', false));
    await pressButton(view, 'Go');
    expect(names(view)).to.eql(['go']);
  });

  it('can fire for an item that a function has picked from a list', async () => {
    const action = {event: {name: 'open', context: {id: at('id')}}};
    const root = {id: 'root', component: 'Rows', rows: call('rest', {list: at('/rows')}), action};
    const view = await mount(surfaceOf('own', [root], {rows: [{id: 'a'}, {id: 'b'}]}));
    view.$('own-rows').action({item: ['rows', 0]});
    expect(view.actions.map(({context}) => context)).to.eql([{id: 'b'}]);
  });

  it('cost the agent no turn when they throw at what is being typed', async () => {
    const components = [
      column('root', ['a', 'out']),
      field('a', 'A', '/a'),
      text('out', call('strict', {n: at('/a')})),
    ];
    const view = await mount(surfaceOf('own', components, {a: '1'}));
    await view.fill(view.$('input'), 'abc');
    expect(view.errors.map(({code, harmless}) => [code, harmless])).to.eql([['EXPRESSION_ERROR', true]]);
  });

  it('cannot write while the surface is read-only, and their button says so', async () => {
    const action = {functionCall: call('push', {target: at('/items'), value: 'new'})};
    const view = await mount(surfaceOf('own', button('root', 'Add', {}, {action}), {items: []}), {readonly: ''});
    await pressButton(view, 'Add');
    expect([view.$('button').ariaDisabled, view.changes]).to.eql(['true', []]);
  });

  it('can write as the visitor from an action, and from nowhere else', async () => {
    const push = call('push', {target: at('/items'), value: 'new'});
    const components = [column('root', ['add', 'a']), ...button('add', 'Add', {}, {action: {functionCall: push}})];
    const view = await mount(surfaceOf('own', [...components, text('a', push)], {items: ['old']}));
    expect(view.errors.map(({message}) => message).join()).to.match(/Only an action can write/);
    await pressButton(view, 'Add');
    await view.push(write('/items', ['old']));
    expect(view.element.getData('main')).to.eql({items: ['old', 'new']});
    expect([view.changes, view.actions]).to.eql([[{surfaceId: 'main', path: '/items', value: ['old', 'new']}], []]);
  });
});
