// 1.0's function calls, in both directions, against an agent at the other end of a MessagePort.
import {expect} from 'chai';
import {common, fn, load, object, surfaceOf} from '../catalog/custom/support.js';
import {button, column, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';

const {A2UI} = window;
const V = '1.0';
const call = (name, args, more) => ({'@call': name, args, ...more});
const at = (path) => ({'@path': path});
const callable = {allowedCallers: 'rendererOrAgent'};

before(async () => {
  await load('a2ui-catalog');
  await A2UI.defineCatalog({
    schema: {
      catalogId: 'calls',
      functions: {
        echo: fn({value: common('DynamicValue')}, callable),
        slow: fn({}, callable),
        broken: fn({}, callable),
        reset: fn({}, {allowedCallers: 'agentOnly'}),
        price: object({args: object({sku: {type: 'string'}, currency: {type: 'string', default: 'EUR'}})}),
      },
    },
    functions: {
      echo: ({value}) => value,
      slow: async () => 'late',
      broken() {
        throw new Error('Out of order');
      },
      reset() {},
    },
    extends: A2UI.basicCatalog,
  });
});

async function converse(components = [text('root', 'Hi')], data = {}, limits = {}) {
  const {port1, port2} = new MessageChannel();
  const heard = [];
  port2.onmessage = ({data: message}) => heard.push(message);
  const view = await mount(surfaceOf('calls', components, data, V), {}, {source: port1, limits});
  const all = (kind) => heard.filter((message) => message[kind]).map((message) => message[kind]);
  let count = 0;
  /** Calls a function of the renderer's. Its answer also shows that all that was sent before has arrived. */
  async function ask(callFunction, more) {
    const functionCallId = `ask-${++count}`;
    const answers = () => all('rendererFunctionResponse').filter((answer) => answer.functionCallId === functionCallId);
    port2.postMessage({version: V, callRendererFunction: {functionCallId, callFunction, ...more}});
    await until(() => answers().length);
    expect(answers().length).to.equal(1);
    return answers()[0];
  }
  const settle = async () => {
    await ask(call('reset', {}, {catalogId: 'calls'}));
    await view.element.updateComplete;
  };
  await settle();
  return Object.assign(view, {
    ask,
    settle,
    requests: () => all('callAgentFunction').map(({callFunction}) => callFunction),
    async answer(index, result) {
      const {functionCallId} = all('callAgentFunction')[index];
      port2.postMessage({version: V, agentFunctionResponse: {functionCallId, ...result}});
      await settle();
      await settle();
    },
  });
}

describe('callAgentFunction', () => {
  it('goes out with resolved arguments, defaults and the catalog, and shows nothing until answered', async () => {
    const components = [
      column('root', ['a', 'b']),
      text('a', call('rate', {from: at('/from')})),
      text('b', call('price', {sku: 'x'})),
    ];
    const view = await converse(components, {from: {'@id': 1}});
    expect(view.requests()).to.eql([
      call('rate', {from: {'@@id': 1}}, {catalogId: 'calls'}),
      call('price', {sku: 'x', currency: 'EUR'}, {catalogId: 'calls'}),
    ]);
    expect(view.text()).to.equal('');
    await view.answer(1, {value: 9});
    await view.answer(0, {value: 'high'});
    expect([view.text(), view.errors]).to.eql(['high 9', []]);
  });

  it('is shared by equal calls, remembered, and asked anew for new arguments', async () => {
    const rate = (more) => call('rate', {from: at('/from')}, more);
    const view = await converse(
      [column('root', ['a', 'b']), text('a', rate()), text('b', rate({catalogId: 'calls'}))],
      {from: 1},
    );
    await view.answer(0, {value: 'one'});
    await view.push(write('/from', 2, V));
    await view.settle();
    await view.push(write('/from', 1, V));
    await view.answer(1, {value: 'two'});
    expect([view.text(), view.requests().length]).to.eql(['one one', 2]);
  });

  it('carries an obscured value only from an event action', async () => {
    const check = call('strong', {value: at('/pin')});
    const pin = {id: 'pin', component: 'TextField', label: 'PIN', value: at('/pin'), variant: 'obscured'};
    const view = await converse([
      column('root', ['pin', 'a', 'go', 'send']),
      pin,
      text('a', check),
      ...button('go', 'Go', {}, {action: {functionCall: check}}),
      ...button('send', 'Send', {strong: check}),
    ]);
    await view.fill(view.$('input'), '1234');
    await view.settle();
    expect([view.requests(), view.errors.length]).to.eql([[], 1]);
    for (const each of view.$$('button')) each.click();
    await view.settle();
    expect(view.requests().map(({args}) => args)).to.eql([{value: '1234'}]);
  });

  it('makes the calls that depend on it wait', async () => {
    const view = await converse([text('root', call('outer', {n: call('formatNumber', {value: call('inner', {})})}))]);
    expect(view.requests().length).to.equal(1);
    await view.answer(0, {value: 1234});
    expect(view.requests()[1].args).to.eql({n: '1,234'});
  });

  it("reports the agent's error once, and tries again when the call is next shown", async () => {
    const view = await converse([text('root', call('rate', {}))]);
    await view.answer(0, {error: {code: 'DOWN', message: 'No rates today'}});
    expect(view.errors.map(({code}) => code)).to.eql(['EXPRESSION_ERROR']);
    expect(view.errors[0].message).to.contain('No rates today');
    for (const value of ['', call('rate', {})]) await view.push(update([text('root', value)], V));
    await view.settle();
    await view.answer(1, {value: 'back'});
    expect(view.text()).to.equal('back');
  });

  it('gives up after callTimeout, and ignores a late answer', async () => {
    const view = await converse([text('root', call('rate', {}))], {}, {callTimeout: 1});
    await until(() => view.errors.length);
    await view.answer(0, {value: 'late'});
    expect([view.text(), view.errors.length]).to.eql(['', 1]);
    expect(view.errors[0].message).to.contain('callTimeout');
  });

  it('fails by name where there is no way to the agent', async () => {
    const view = await mount(surfaceOf('calls', [text('root', call('rate', {}))], {}, V));
    await until(() => view.errors.length);
    expect(view.errors[0].message).to.match(/"rate".*no way to reach/);
  });

  it('ends quietly with its surface', async () => {
    const view = await converse([text('root', call('rate', {}))]);
    await view.push([
      {version: V, deleteSurface: {surfaceId: 'main'}},
      ...surfaceOf('calls', [text('root', 'New')], {}, V),
    ]);
    await view.answer(0, {value: 'old'});
    expect([view.text(), view.errors]).to.eql(['New', []]);
  });

  it('is never made from a format string, for a reserved name, with bad arguments or for an agentOnly function', async () => {
    const values = [
      call('formatString', {value: '${rate()}'}),
      call('@rate', {}),
      call('price', {sku: 1}),
      call('reset', {}),
      call('rate', {}, {catalogId: 'unknown'}),
    ];
    const ids = values.map((_, index) => `t${index}`);
    const view = await converse([column('root', ids), ...values.map((value, index) => text(ids[index], value))]);
    expect([view.requests(), view.errors.length]).to.eql([[], values.length]);
  });

  it('counts as passed in a check until answered, where only an error blocks', async () => {
    const checks = [{condition: call('free', {name: at('/name')})}];
    const view = await converse(button('root', 'Go', {}, {'@checks': checks}), {name: 'a'});
    const blocked = () => view.$('button').ariaDisabled === 'true';
    expect(blocked()).to.equal(false);
    await view.answer(0, {value: {valid: false, message: 'Taken'}});
    expect([blocked(), view.$('button').title]).to.eql([true, 'Taken']);
    await view.push(write('/name', 'b', V));
    await view.settle();
    await view.answer(1, {value: {valid: false, severity: 'warning'}});
    expect(blocked()).to.equal(false);
  });

  it('is sent anew by each action, which waits with the values of the click', async () => {
    const view = await converse(button('root', 'Go', {token: call('token', {}), n: at('/n')}), {n: 1});
    for (const [index, result] of [{value: 'a'}, {error: {code: 'NO', message: 'No'}}, {value: 'c'}].entries()) {
      view.$('button').click();
      await view.push(write('/n', index + 2, V));
      await view.settle();
      expect(view.$('button').ariaBusy).to.equal('true');
      await view.answer(index, result);
    }
    expect(view.actions.map(({context}) => context)).to.eql([
      {token: 'a', n: 1},
      {token: 'c', n: 3},
    ]);
  });
});

describe('callRendererFunction', () => {
  const own = (name, args) => call(name, args, {catalogId: 'calls'});

  it('answers with the value, later if need be, and with null for none', async () => {
    const {ask} = await converse(undefined, {n: 5});
    const answers = [
      await ask(own('echo', {value: at('/n')}), {surfaceId: 'main'}),
      await ask(own('echo', {value: at('/n')})),
      await ask(own('echo', {value: {'@@type': call('slow', {})}})),
      await ask(own('reset', {})),
    ];
    expect(answers.map(({value}) => value)).to.eql([5, null, {'@type': 'late'}, null]);
  });

  it('answers what it may not or cannot run with an error that names the cause', async () => {
    const {ask, requests} = await converse();
    const cases = [
      [own('openUrl', {url: '/'}), /may not call/],
      [own('echo', {value: call('not', {value: true})}), /may not call/],
      [own('echo', {value: call('rate', {})}), /"rate"/],
      [own('echo', {other: 1}), /other/],
      [own('echo', 'text'), /args/],
      [call('echo', {}), /catalogId/],
      [call('echo', {}, {catalogId: 'unknown'}), /"unknown"/],
      [undefined, /callFunction/],
      [own('echo', {}), /"gone"/, {surfaceId: 'gone'}],
    ];
    for (const [callFunction, cause, more] of cases) {
      const {error} = await ask(callFunction, more);
      expect(`${error.code} ${error.message}`)
        .to.match(/^INVALID_FUNCTION_CALL/)
        .and.match(cause);
    }
    expect((await ask(own('broken', {}))).error).to.eql({code: 'EXECUTION_ERROR', message: 'Out of order'});
    expect(requests()).to.eql([]);
  });
});
