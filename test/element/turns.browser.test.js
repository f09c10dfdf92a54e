import {executeServerCommand} from '@web/test-runner-commands';
import {expect} from 'chai';
import {button, column, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {agentPort, agentRuns, form, note} from './support.js';

const remove = (surfaceId) => ({version: 'v0.9', deleteSurface: {surfaceId}});

async function start(input, properties) {
  const agent = agentRuns();
  const view = await mount(input, {src: '/agent', protocol: 'ag-ui'}, {fetch: agent.fetch, ...properties});
  const status = () => (view.$('.a2ui-status')?.textContent ?? '').replace(/\s+/g, ' ').trim();
  const press = (name) =>
    view
      .$$('button')
      .find(({textContent}) => textContent.trim() === name)
      .click();
  async function turn(reply) {
    const sent = view.element.send('Hello');
    const run = await agent.next();
    reply(run);
    await sent;
    await view.element.updateComplete;
    return run.input;
  }
  return Object.assign(view, {agent, status, press, turn});
}

describe('a turn', () => {
  it('shows that it runs, also after the first', async () => {
    const view = await start(note('main'));
    const sent = view.element.send('Hello');
    const run = await view.agent.next();
    expect(view.status()).to.equal('Working…');
    run.say('Hi', 'm1').finish();
    expect([await sent, view.status(), view.prose]).to.eql([true, '', [{text: 'Hi', messageId: 'm1'}]]);
  });

  it('can be stopped, which keeps what came and is no error', async () => {
    const view = await start();
    void view.element.send('Hello');
    const run = (await view.agent.next()).show(surface([column('root', ['first', 'late']), text('first', 'So far')]));
    await until(() => view.text());
    view.element.stop();
    await until(() => view.status().startsWith('Stopped.'));
    expect([view.text(), run.signal.aborted, view.errors]).to.eql(['So far', true, []]);
  });

  it("ends in a visitor's words when it fails, and tells the page the cause once", async () => {
    const view = await start();
    await view.turn((run) => run.emit({type: 'RUN_ERROR', message: 'KeyError: tables'}).cut());
    expect(view.$('[role=alert]').textContent).to.equal('Something went wrong. Please try again.');
    expect(view.errors.map(({message}) => message.includes('KeyError: tables'))).to.eql([true]);
  });

  it('is retried in place of all that it drew, and what was typed stays', async () => {
    const view = await start([...form(), ...note('old')]);
    await view.fill(view.$('input'), 'before');
    const changes = [update([text('save_label', 'Changed')]), write('/extra', 1), remove('old'), ...note('new')];
    await view.turn((run) => run.show(changes).cut());
    expect(view.text()).to.equal('Name Changed new');
    await view.fill(view.$('input'), 'after');
    view.press('Retry');
    const run = (await view.agent.next()).show(note('new', 'again'));
    run.finish();
    await until(() => view.element.status === 'closed');
    await view.element.updateComplete;
    expect([view.text(), view.element.getData('main'), view.status()]).to.eql([
      'Name Save old again',
      {name: 'after'},
      '',
    ]);
    expect([run.input.messages.length, view.errors.length, await view.element.retry()]).to.eql([1, 1, false]);
  });

  it("carries the page's context and tools", async () => {
    const tools = {add: {parameters: {type: 'object'}, run: ({a, b}) => a + b}};
    const view = await start(undefined, {context: () => ({page: 'cart'}), tools});
    const sent = view.element.send('Hello');
    const first = await view.agent.next();
    first.emit({type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'add', delta: '{"a":1,"b":2}'}).finish();
    const second = await view.agent.next();
    second.say('Three.').finish();
    expect([await sent, second.input.messages.at(-1).content]).to.eql([true, '3']);
    expect(JSON.stringify(first.input.context)).to.contain('cart');
  });
});

describe('a message', () => {
  it('counts as delivered even if its reply fails', async () => {
    const view = await start();
    const sent = view.element.send('Hello');
    (await view.agent.next()).say('Half').cut();
    expect([await sent, view.element.status, view.errors.length]).to.eql([true, 'failed', 1]);
  });

  it('hands over the edits of all surfaces, unless it is not delivered', async () => {
    const view = await start([...form('a'), ...form('b')]);
    const empty = ['a', 'b'].map((id) => write('/name', '', 'v0.9', id));
    const values = () => view.$$('input').map(({value}) => value);
    for (const input of view.$$('input')) await view.fill(input, 'typed');
    view.agent.down = true;
    expect(await view.element.send('Start over')).to.equal(false);
    await view.push(empty);
    expect(values()).to.eql(['typed', 'typed']);
    view.agent.down = false;
    await view.turn((run) => run.show(empty).finish());
    expect(values()).to.eql(['', '']);
  });
});

describe('an interrupt', () => {
  const approval = {id: 'one', reason: 'confirmation', message: 'Pay **$40**?'};
  const answers = async (view) => (await view.agent.next()).input.resume;

  it('is asked with Approve and Decline, one question after another', async () => {
    const view = await start();
    await view.turn((run) => run.ask(approval, {...approval, id: 'two', message: 'And tip?'}));
    expect(view.status()).to.equal('Pay **$40**? Approve Decline');
    view.press('Approve');
    view.$('button').dispatchEvent(new MouseEvent('click', {detail: 2, cancelable: true}));
    expect([view.status(), view.$('form').matches(':focus')]).to.eql(['And tip? Approve Decline', true]);
    view.press('Decline');
    expect(await answers(view)).to.eql([
      {interruptId: 'one', status: 'resolved', payload: {approved: true}},
      {interruptId: 'two', status: 'resolved', payload: {approved: false}},
    ]);
  });

  it('is a form if it has a flat response schema', async () => {
    const view = await start();
    const properties = {
      city: {type: 'string'},
      nights: {type: 'integer', minimum: 1},
      size: {enum: [1, 2]},
      pets: {type: 'boolean'},
      note: {type: 'string'},
    };
    await view.turn((run) => run.ask({...approval, responseSchema: {type: 'object', properties, required: ['city']}}));
    const [city, nights, size] = view.$$('input, select');
    view.press('Approve');
    expect(city.matches(':focus')).to.equal(true);
    [city.value, nights.value, size.selectedIndex] = ['Oslo', '3', 2];
    view.press('Approve');
    expect((await answers(view))[0].payload).to.eql({city: 'Oslo', nights: 3, size: 2, pets: false});
  });

  it('is left to a page that cancels the event', async () => {
    const view = await start();
    const heard = [];
    view.element.addEventListener('a2ui-interrupt', (event) => {
      event.preventDefault();
      heard.push(...event.detail.interrupts);
    });
    await view.turn((run) => run.ask(approval));
    expect([heard, view.status()]).to.eql([[approval], '']);
    void view.element.resume([{interruptId: 'one', payload: 'yes'}]);
    expect((await answers(view))[0].payload).to.equal('yes');
  });

  it('may be answered from its own event', async () => {
    const view = await start();
    view.element.addEventListener('a2ui-interrupt', (event) => {
      event.preventDefault();
      void view.element.resume([{interruptId: 'one', payload: {approved: true}}]);
    });
    await view.turn((run) => run.ask(approval));
    expect((await answers(view))[0].payload).to.eql({approved: true});
  });

  it('is answered once, and asked again if the answer is not delivered', async () => {
    const view = await start();
    await view.turn((run) => run.ask(approval));
    view.agent.down = true;
    view.press('Approve');
    await until(() => view.$('[role=alert]'));
    view.agent.down = false;
    const approve = view.$('form button');
    approve.click();
    approve.click();
    (await view.agent.next()).say('Paid.').finish();
    await until(() => view.element.status === 'closed');
    expect([view.agent.runs.length, view.status()]).to.eql([2, '']);
  });

  it('is cancelled by a new message', async () => {
    const view = await start();
    await view.turn((run) => run.ask(approval));
    const {resume} = await view.turn((run) => run.say('Fine.').finish());
    expect([resume, view.status()]).to.eql([[{interruptId: 'one', status: 'cancelled'}], '']);
  });
});

describe('save and restore', () => {
  /** The stored format, version 1. This must open in every later release. */
  const STORED = {
    version: 1,
    surfaces: [
      {
        id: 'main',
        messages: [
          {
            version: 'v0.9',
            createSurface: {
              surfaceId: 'main',
              catalogId: 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json',
            },
          },
          {version: 'v0.9', updateDataModel: {surfaceId: 'main', path: '/', value: {name: ''}}},
          {version: 'v0.9', updateDataModel: {surfaceId: 'main', path: '/name///', value: 'Ada'}},
          {version: 'v0.9', updateComponents: {surfaceId: 'main', components: [field('root', 'Name', '/name')]}},
        ],
      },
    ],
    thread: {
      protocol: 'ag-ui',
      id: 'thread-1',
      messages: [{id: 'u1', role: 'user', content: 'Hi'}],
      state: {step: 2},
      interrupts: [{id: 'one', reason: 'confirmation', message: 'Sure?'}],
    },
  };

  it('open the stored format whole, send nothing, and write it back the same', async () => {
    const view = await start(note('replaced'));
    expect(await view.element.restore(JSON.stringify(STORED))).to.equal(true);
    await view.element.updateComplete;
    expect([view.text(), view.$('input').value, view.status()]).to.eql(['Name', 'Ada', 'Sure? Approve Decline']);
    expect([view.element.save(), view.agent.runs, view.errors]).to.eql([STORED, [], []]);
    const {threadId, messages, state} = await view.turn((run) => run.say('Yes.').finish());
    expect([threadId, messages.map(({content}) => content), state]).to.eql(['thread-1', ['Hi', 'Hello'], {step: 2}]);
  });

  it('refuse damaged data whole, with the cause', async () => {
    const view = await start(note('kept'));
    const broken = {id: 'other', messages: surface([{id: 'root', component: 'Text'}], {}, 'v0.9', 'other')};
    for (const [saved, cause] of [
      [null, 'not an object'],
      ['{"version": 1', 'JSON'],
      [{...STORED, version: 2}, '"version" is 2'],
      [{...STORED, surfaces: [7]}, '"surfaces"'],
      [{...STORED, surfaces: [...STORED.surfaces, broken]}, '"other" is damaged'],
      [{...STORED, thread: {...STORED.thread, protocol: 'a2a'}}, '"a2a"'],
    ]) {
      expect(await view.element.restore(saved)).to.equal(false);
      await view.element.updateComplete;
      expect([view.text(), view.errors.length, view.errors[0].code]).to.eql(['kept', 1, 'STORAGE_FAILED']);
      expect(view.errors.pop().message).to.contain(cause);
    }
  });

  it('refuse a history that is over the limit, and keep what there is', async () => {
    const view = await start(note('kept'), {limits: {dataBytes: 5000}});
    const thread = {...STORED.thread, messages: [{id: 'u', role: 'user', content: 'x'.repeat(9000)}]};
    expect(await view.element.restore({...STORED, thread})).to.equal(false);
    await view.element.updateComplete;
    expect([view.text(), view.errors[0].message.includes('dataBytes')]).to.eql(['kept', true]);
  });

  it('keep no obscured value, not even of an action that was sent', async () => {
    const pin = field('pin', 'PIN', '/pin', {variant: 'obscured'});
    const view = await start(
      surface([column('root', ['pin', 'go']), pin, ...button('go', 'Go', {pin: {path: '/pin'}})]),
    );
    await view.fill(view.$('input'), 'zq-secret');
    view.press('Go');
    const run = await view.agent.next();
    expect(JSON.stringify(view.element.save())).not.to.contain('zq-secret');
    run.say('Welcome.').finish();
    await until(() => view.element.status === 'closed');
    expect(JSON.stringify(run.input)).to.contain('zq-secret');
    expect(JSON.stringify(view.element.save())).to.contain('Welcome.').and.not.contain('zq-secret');
  });

  it('carry every official example, and whatever is left of each faulty stream', async () => {
    // What was refused is not saved, so it leaves no notice.
    const content = (view) =>
      view
        .text()
        .replaceAll(/ ?This part could not be shown\./g, '')
        .trim();
    const reports = await (await fetch('/test/cases/reports.json')).json();
    const behaviour = await (await fetch('/test/cases/behaviour.json')).json();
    const streams = [...reports, ...behaviour].map(({name, steps}) => ({
      name,
      messages: steps.flatMap(({push}) => push ?? []),
    }));
    for (const {name, messages} of [...(await executeServerCommand('examples')), ...streams]) {
      const [view, copy] = [await mount(), await mount()];
      for (const message of messages) view.element.push(message);
      await view.end();
      const restored = await copy.element.restore(JSON.stringify(view.element.save()));
      await copy.element.updateComplete;
      expect([restored, content(copy)], `${name} ${copy.errors[0]?.message}`).to.eql([true, content(view)]);
      for (const {element} of [view, copy]) element.remove();
    }
  });

  it('leave a supplied source connected', async () => {
    const {source, say} = agentPort();
    const saved = (await mount(note('saved'))).element.save();
    const view = await mount(undefined, {}, {source});
    await view.element.restore(saved);
    say(note('next'));
    await until(() => view.text() === 'saved next');
  });
});

describe('the element', () => {
  it('tells of each surface that comes and goes', async () => {
    const view = await mount();
    const heard = [];
    for (const type of ['a2ui-create', 'a2ui-delete']) {
      view.element.addEventListener(type, ({detail}) => heard.push(`${type} ${detail.surfaceId}`));
    }
    await view.push([...note('a'), ...note('b'), remove('a'), remove('none'), ...note('a')]);
    expect(heard).to.eql(['a2ui-create a', 'a2ui-create b', 'a2ui-delete a', 'a2ui-create a']);
  });

  it('takes no input and sends no action while it is readonly', async () => {
    const view = await mount(form(), {readonly: ''});
    view.$('button').click();
    expect([view.element.readonly, view.$('input').readOnly, view.actions]).to.eql([true, true, []]);
    view.element.readonly = false;
    await view.element.updateComplete;
    view.$('button').click();
    expect([view.$('input').readOnly, view.actions.length]).to.eql([false, 1]);
  });

  it('shows the visitor that a limit has kept something out', async () => {
    const view = await start([...note('a'), ...note('b')], {limits: {surfaces: 1}});
    expect([view.text(), view.status()]).to.eql(['a', 'Some of this is too large to show.']);
  });
});
