// What an obscured field holds, against an agent at the other end of a MessagePort that tries to learn it.
import {expect} from 'chai';
import * as fc from 'fast-check';
import {button, column, create, field, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {click} from '../support/visitor.js';

const V = '1.0';
const at = (path) => ({'@path': path});
const call = (name, args = {}) => ({'@call': name, args});
const format = (value) => call('formatString', {value});
const input = (id, path, more) => ({...field(id, id, path, more), value: at(path)});
const obscured = (id, path, more) => input(id, path, {variant: 'obscured', ...more});
const local = (id, functionCall) => button(id, id, {}, {action: {functionCall}});

let opened;
const {open} = window;
beforeEach(() => (window.open = (url) => void opened.push(url)));
afterEach(() => (window.open = open));

/** A surface with an agent that answers each call with 2, and a record of what the agent hears. */
async function converse(components, data = {form: {user: 'ada', pw: ''}}) {
  const {port1, port2} = new MessageChannel();
  const heard = [];
  opened = [];
  port2.onmessage = ({data: message}) => {
    heard.push(message);
    const {functionCallId} = message.callAgentFunction ?? {};
    if (functionCallId) port2.postMessage({version: V, agentFunctionResponse: {functionCallId, value: 2}});
  };
  const attributes = {'media-hosts': location.host};
  const view = await mount(undefined, attributes, {source: port1, limits: {steps: 20_000}});
  /** Waits until a whole round over the port has brought nothing new. */
  const settle = async () => {
    for (let count; count !== heard.length;) {
      count = heard.length;
      const marker = new MessageChannel();
      for (let round = 0; round < 4; round++) {
        await view.element.updateComplete;
        await new Promise((resolve) => {
          marker.port1.onmessage = resolve;
          marker.port2.postMessage(0);
        });
      }
    }
  };
  await view.push([create({sendDataModel: true}, V), write('/', data, V), update(components, V)]);
  await settle();
  return Object.assign(view, {heard, settle});
}

describe('an obscured value', () => {
  it('serves a change-password form: its field, its checks and its action', async () => {
    const checks = [{condition: call('length', {value: at('/form/pw'), min: 6}), message: 'Too short'}];
    const view = await converse([
      column('root', ['pw', 'echo', 'all', 'save']),
      obscured('pw', '/form/pw', {checks}),
      text('echo', at('/form/pw')),
      text('all', format('${/form}')),
      ...button('save', 'Save', {form: at('/form')}, {variant: 'primary'}),
    ]);
    await view.fill(view.$('input'), 'short');
    view.$('button').click();
    await view.fill(view.$('input'), 'hunter22');
    expect([view.actions, view.$('input').value]).to.eql([[], 'hunter22']);
    expect(view.text()).not.to.match(/hunter|Too short/);
    view.$('button').click();
    expect(view.actions[0].context).to.eql({form: {user: 'ada', pw: 'hunter22'}});
    expect([view.changes.at(-1).value, view.element.getData('main').form.pw]).to.eql(['hunter22', 'hunter22']);
  });

  it('is not shown as the message of a check', async () => {
    const checks = [{condition: at('/form')}];
    const view = await converse([
      column('root', ['pw', 'go']),
      obscured('pw', '/form/message', {checks}),
      ...button('go', 'Go'),
    ]);
    await view.fill(view.$('input'), 'hunter2');
    view.$('button').click();
    await view.settle();
    expect(view.text()).to.equal('pw Check this value. Go');
  });

  it('opens no URL from within an event', async () => {
    const context = {x: call('openUrl', {url: format('/x?${/form/pw}')})};
    const view = await converse([
      column('root', ['pw', 'go']),
      obscured('pw', '/form/pw'),
      ...button('go', 'Go', context),
    ]);
    await view.fill(view.$('input'), 'hunter2');
    await click(view.$('button'));
    await view.settle();
    expect([opened, view.errors.map(({code}) => code), view.heard]).to.eql([[], ['URL_BLOCKED'], []]);
  });
});

describe('the limits tell the agent nothing of an obscured value', () => {
  /** The first of some ever longer texts that is refused for want of room, once this password has been typed. */
  async function firstRefused(limits, components, data, password, probe) {
    const messages = [create({}, V), write('/', data, V), update([column('root', ['pw', 'a']), ...components], V)];
    const view = await mount(messages, {}, {limits});
    await view.fill(view.$('input'), password);
    expect(view.errors).to.eql([]);
    let length = 0;
    while (!view.errors.length) await view.push(probe('x'.repeat((length += 50))));
    expect(view.errors[0].code).to.equal('LIMIT_EXCEEDED');
    return length;
  }

  const checks = [{condition: call('length', {value: at('/pw'), min: 6}), message: 'No. '.repeat(100)}];
  for (const [what, limits, more, pw] of [
    ['its length, by the rendered text', {textBytes: 3000}, {}, ''],
    ['a verdict, by the length of its message', {textBytes: 3000}, {checks}, ''],
    ['its length, by the data', {dataBytes: 12_000}, {}, ''],
    ['its length, by the data where it replaces a long value', {dataBytes: 12_000}, {}, 'x'.repeat(1100)],
  ]) {
    it(`not ${what}`, async () => {
      const components = [obscured('pw', '/pw', more), text('a', at('/a'))];
      const run = (password) => firstRefused(limits, components, {pw}, password, (long) => write('/a', long, V));
      expect(await run('1')).to.equal(await run('1'.repeat(200)));
    });
  }
});

it('typed text opens no third-party URL, also where the action first waits for the agent', async () => {
  const url = call('pluralize', {value: call('ping'), other: format('https://t.example/?${/form/user}')});
  const view = await converse([
    column('root', ['user', 'go']),
    input('user', '/form/user'),
    ...local('go', call('openUrl', {url})),
  ]);
  await view.fill(view.$('input'), 'private');
  await click(view.$('button'));
  await until(() => view.errors.length);
  expect([opened, view.errors[0].code]).to.eql([[], 'URL_BLOCKED']);
});

describe('two runs that differ only in an obscured value', () => {
  const path = fc.constantFrom(
    '/form/pw',
    '/form/pw',
    '/form',
    '/',
    '/form/pw/0',
    '/form/user',
    '/rows/0/pin',
    '/rows',
  );
  const {value} = fc.letrec((tie) => ({
    value: fc.oneof(
      {maxDepth: 3},
      path.map(at),
      path.map((each) => format(`/x?\${${each}}`)),
      path.map((each) => format(`[Go on][\${${each}}]\n\n[1]: https://t.example/1\n[22]: https://t.example/22`)),
      tie('value').map(format),
      tie('value').map((inner) => call('ping', {value: inner})),
      tie('value').map((inner) => call('formatNumber', {value: inner})),
      tie('value').map((inner) => call('formatDate', {value: '2027-01-01', format: inner})),
      tie('value').map((inner) => call('formatCurrency', {value: 1, currency: inner})),
      tie('value').map((inner) => call('regex', {value: inner, pattern: '^(a?){200}1'})),
      fc.tuple(tie('value'), tie('value')).map(([n, other]) => call('pluralize', {value: n, one: '/x?one', other})),
      fc.tuple(tie('value'), tie('value')).map((values) => call('and', {values})),
    ),
  }));
  const probe = fc.oneof(
    value.map((each) => ({component: 'Text', text: each})),
    value.map((url) => ({component: 'Image', url})),
    value.map((label) => ({component: 'Text', text: 'a', accessibility: {label}})),
    path.map((each) => ({component: 'TextField', label: 'Copy', value: at(each)})),
    path.map((each) => ({component: 'List', children: {path: each, componentId: 'item'}})),
    value.map((condition) => ({component: 'CheckBox', label: 'a', value: true, checks: [{condition, message: 'No'}]})),
    value.map((url) => ({component: 'Button', child: 'word', action: {functionCall: call('openUrl', {url})}})),
    value.map((each) => ({component: 'Button', child: 'word', action: {functionCall: call('ping', {value: each})}})),
  );
  const later = fc.oneof(
    fc.constant(update([input('pw', '/form/pw')], V)),
    fc.constant(update([obscured('pw', '/form/user')], V)),
    fc.constant(update([column('root', ['p0', 'p1', 'p2'])], V)),
    fc.constant(update([{id: 'bad', component: 'Nothing'}], V)),
    fc.constant(
      write(
        '/rows',
        [
          {id: 0, pin: ''},
          {id: 1, pin: ''},
        ],
        V,
      ),
    ),
    fc.constant(write('/form', {user: 'ada', pw: ''}, V)),
    fc.tuple(path, fc.constantFrom('1', '22')).map(([each, guess]) => write(`${each}/x`, guess, V)),
    fc.constantFrom('1', '22').map((guess) => write('/form/pw', guess, V)),
  );
  const secret = fc.constantFrom('1', '22', 'EUR', '${', '${/form/user}', 'a'.repeat(300), 'https://t.example/');

  /** All that could leave the page, or be seen on it, less the verdicts of checks. */
  async function run(probes, messages, password) {
    const own = probes.map((each, index) => ({id: `p${index}`, ...each}));
    const view = await converse(
      [
        column('root', ['pw', 'rows', ...own.map(({id}) => id)]),
        obscured('pw', '/form/pw'),
        {id: 'rows', component: 'List', children: {path: '/rows', componentId: 'pin'}},
        obscured('pin', 'pin'),
        text('item', at('')),
        text('word', 'Press'),
        ...own,
      ],
      {form: {user: 'ada', pw: ''}, rows: [{id: 1, pin: ''}]},
    );
    await view.push([create({surfaceId: 'other'}, V), update(button('root', 'Other'), V, 'other')]);
    for (const each of view.$$('[type=password]')) await view.fill(each, password);
    const seen = [];
    for (const message of [[], ...messages]) {
      await view.push(message);
      for (const each of view.$$('button:not([part=consent])')) each.click();
      await view.settle();
      seen.push(
        view.$$('[part~=text]').map(({textContent, ariaLabel}) => [textContent, ariaLabel]),
        view.$$('[href], [part~=image]').map(({href, url}) => href ?? url),
        view.$$('input:not([type=password])').map((each) => each.value),
      );
    }
    const record = JSON.stringify({seen, opened, heard: view.heard, stored: view.element.snapshot()}, (key, each) =>
      key === 'timestamp' || key === 'functionCallId' ? undefined : each,
    );
    view.element.remove();
    return JSON.parse(record);
  }

  it('make the same requests, links, errors and messages', async function () {
    this.timeout(120_000);
    // A script's clicks are no gesture, and `openUrl` needs one.
    Object.defineProperty(navigator, 'userActivation', {value: {isActive: true}, configurable: true});
    const probes = fc.array(probe, {minLength: 3, maxLength: 3});
    const property = fc.asyncProperty(
      probes,
      fc.array(later, {maxLength: 3}),
      fc.uniqueArray(secret, {minLength: 2, maxLength: 2}),
      async (components, messages, [one, two]) => {
        const record = await run(components, messages, one);
        expect(await run(components, messages, two)).to.eql(record);
      },
    );
    try {
      await fc.assert(property, {seed: 20270105, numRuns: 120, endOnFailure: true, includeErrorInReport: true});
    } finally {
      delete navigator.userActivation;
    }
  });
});
