import {expect} from 'chai';
import {BASIC, column, create, field, jsonl, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {agentFetch, agentPort, form, note} from './support.js';

const codes = (view) => view.errors.map(({code}) => code);

describe('properties', () => {
  it('source gives back what was set, and wins over src', async () => {
    const [{fetch, requests}, {source, say}] = [agentFetch(), agentPort()];
    const view = await mount(undefined, {src: '/unused'}, {source, fetch});
    say(note('port'));
    await until(() => view.text() === 'port');
    expect(view.element.source).to.equal(source);
    expect(view.element.fetch).to.equal(fetch);
    expect(requests).to.eql([]);
  });

  it('another source carries on with the same surfaces, and the old one is no longer heard', async () => {
    const [old, next] = [new BroadcastChannel('old'), agentPort()];
    const view = await mount(form(), {}, {source: old});
    await view.fill(view.$('input'), 'typed');
    view.element.source = next.source;
    await view.element.updateComplete;
    old.dispatchEvent(new MessageEvent('message', {data: note('stale')}));
    next.say(note('next'));
    await until(() => view.text().includes('next'));
    expect([view.text(), view.$('input').value]).to.eql(['Name Save next', 'typed']);
    view.element.source = null;
    expect([view.element.source, view.element.status]).to.eql([null, 'idle']);
    old.close();
  });

  it('the state is private, so a logger can serialise the element', async () => {
    const {element} = await mount();
    expect(JSON.stringify(element)).to.equal('{}');
  });

  it('a source of no known kind is reported', async () => {
    for (const source of ['/stream', {}, 7, document.body]) {
      const view = await mount(undefined, {}, {source});
      await until(() => view.element.status === 'failed');
      expect(view.errors[0].message).to.contain('source');
    }
  });

  it('limits override the defaults, at once, until they are taken back', async () => {
    const view = await mount();
    view.element.limits = {surfaces: 1, depth: 'deep'};
    await view.push([...note('one'), note('two')[0]]);
    expect(view.element.limits).to.eql({...A2UI.defaultLimits, surfaces: 1});
    expect([view.text(), codes(view)]).to.eql(['one', ['LIMIT_EXCEEDED']]);
    view.element.limits = null;
    await view.push(note('two'));
    expect(view.text()).to.equal('one two');
  });

  it('raising a limit draws what it held back', async () => {
    const view = await mount(note('main', 'Eleven long'), {}, {limits: {stringBytes: 10}});
    expect(view.text()).not.to.contain('Eleven long');
    view.element.limits = {};
    await view.element.updateComplete;
    expect(view.text()).to.equal('Eleven long');
  });

  it('strings replace the built-in words, in what is drawn already too', async () => {
    const view = await mount(surface([{id: 'root', component: 'Carousel'}]));
    view.element.strings = {unavailable: 'Nicht verfügbar', close: undefined};
    await view.element.updateComplete;
    expect(view.text()).to.equal('Nicht verfügbar');
    expect(view.element.strings).to.include({unavailable: 'Nicht verfügbar', close: 'Close'});
  });

  it('capabilities offer the basic catalog of each version', async () => {
    const {a2uiClientCapabilities, a2uiRendererCapabilities} = (await mount()).element.capabilities;
    expect(a2uiClientCapabilities['v0.9'].supportedCatalogIds).to.include(BASIC['v0.9']);
    expect(a2uiRendererCapabilities['1.0'].supportedCatalogIds).to.include(BASIC['1.0']);
  });

  it('updateComplete waits for a surface that is drawn in slices', async () => {
    const rows = Array.from({length: 10_000}, (_, index) => `Row ${index}`);
    const list = [column('root', {path: '/rows', componentId: 'row'}), text('row', {path: ''})];
    const view = await mount(surface(list, {rows}));
    expect(view.$$('a2ui-basic-text')).to.have.length(rows.length);
  });
});

describe('updateComplete', () => {
  it("waits for the update of a page's own Lit element", async () => {
    class Slow extends A2UI.lit.LitElement {
      static properties = {text: {}};
      async scheduleUpdate() {
        await new Promise((resolve) => setTimeout(resolve, 20));
        super.scheduleUpdate();
      }
      render() {
        return this.text;
      }
    }
    customElements.define('slow-text', Slow);
    await A2UI.defineCatalog({schema: {catalogId: 'slow'}, extends: A2UI.basicCatalog, elements: {Text: 'slow-text'}});
    const view = await mount([create({catalogId: 'slow'}), update([text('root', 'Drawn')])]);
    expect(view.$('slow-text').shadowRoot.textContent).to.equal('Drawn');
  });
});

describe('methods', () => {
  it('push takes a message, a list and text cut anywhere, even before the element is in the page', async () => {
    const element = document.createElement('a2ui-surface');
    element.push(note('list'));
    note('single').forEach((message) => element.push(message));
    [...jsonl(note('text'))].forEach((character) => element.push(character));
    await element.updateComplete;
    expect(element.shadowRoot.textContent).to.equal('listsingletext');
  });

  it('push reports bad input and goes on', async () => {
    const circular = write('/', {});
    circular.updateDataModel.value.self = circular;
    const view = await mount(note('main'));
    for (const input of [undefined, null, 7, Symbol(), {}, [[[]]], () => {}, circular, '{"version": ]\n']) {
      view.errors.length = 0;
      view.element.push(input);
      await view.end();
      expect(view.errors.length, typeof input).to.be.above(0);
    }
    await view.push(update([text('root', 'Still here')]));
    expect(view.text()).to.equal('Still here');
  });

  it('end reports half a message and a child that never came', async () => {
    const view = await mount(`${jsonl(surface([column('root', ['late'])]))}{"version": "v0`);
    expect(view.errors).to.eql([]);
    await view.end();
    expect(codes(view)).to.eql(['INVALID_JSON', 'INTEGRITY_ERROR']);
  });

  it('send says whether the message was delivered', async () => {
    const view = await mount();
    expect(await view.element.send('Lost')).to.equal(false);
    expect(codes(view)).to.eql(['CONNECTION_FAILED']);
    const {source, heard} = agentPort();
    view.element.source = source;
    expect(await view.element.send('Hello')).to.equal(true);
    await until(() => heard.length);
    expect(heard[0].action).to.deep.include({name: 'message', context: {text: 'Hello'}});
  });

  it('getData gives a copy', async () => {
    const {element} = await mount(surface([text('root', 'A')], {list: [1]}));
    element.getData('main').list.push(2);
    expect([element.getData('main'), element.getData('other')]).to.eql([{list: [1]}, undefined]);
  });

  it('snapshot rebuilds the state, less what obscured fields hold', async () => {
    const fields = [field('name', 'Name', '/name'), field('pin', 'PIN', '/pin', {variant: 'obscured'})];
    const view = await mount(surface([column('root', ['name', 'pin']), ...fields]));
    for (const input of view.$$('input')) await view.fill(input, input.type);
    const copy = await mount(JSON.stringify(view.element.snapshot()));
    expect([copy.$$('input').map(({value}) => value), copy.errors]).to.eql([['text', ''], []]);
  });
});

describe('events', () => {
  it('each reaches the document from inside a shadow root, and only an action can be cancelled', async () => {
    const view = await mount(form());
    const host = document.body.appendChild(document.createElement('div'));
    host.attachShadow({mode: 'open'}).append(view.element);
    const heard = {};
    for (const type of ['action', 'error', 'change', 'prose', 'status'])
      document.addEventListener(`a2ui-${type}`, (event) => (heard[type] = event), {once: true});
    view.element.source = agentPort().source;
    await view.fill(view.$('input'), 'typed');
    view.$('button').click();
    await view.push(update([text('extra', 7, {variant: 'huge'})]));
    await view.push('Some words.\n');
    await view.end();
    host.remove();

    const {timestamp, ...action} = heard.action.detail;
    expect(action).to.eql({name: 'save', surfaceId: 'main', sourceComponentId: 'save', context: {name: 'typed'}});
    expect(new Date(timestamp).toISOString()).to.equal(timestamp);
    expect(heard.error.detail).to.include({code: 'VALIDATION_FAILED', surfaceId: 'main'});
    expect(heard.error.detail.path).to.match(/^\/components\/0\//);
    expect(heard.change.detail).to.eql({surfaceId: 'main', path: '/name', value: 'typed'});
    expect(view.prose.map((piece) => piece.text).join('')).to.contain('Some words.');
    expect(heard.status.detail).to.eql({status: 'open'});
    expect(Object.keys(heard).filter((type) => heard[type].cancelable)).to.eql(['action']);
  });

  it('a cancelled action is not sent, and a listener cannot alter one that is', async () => {
    const {source, heard} = agentPort();
    const view = await mount(form(), {}, {source});
    for (const [name, listener] of [
      ['first', (event) => event.preventDefault()],
      ['second', (event) => (event.detail.context.name = 'altered')],
    ]) {
      view.element.addEventListener('a2ui-action', listener, {once: true});
      await view.fill(view.$('input'), name);
      view.$('button').click();
    }
    await until(() => heard.length);
    expect(heard.map(({action}) => action.context.name)).to.eql(['second']);
  });

  it("a2ui-change is not fired for the agent's writes", async () => {
    const view = await mount([...form(), write('/name', 'agent')]);
    expect([view.$('input').value, view.changes]).to.eql(['agent', []]);
  });

  it('a listener may give the next source as soon as one has closed', async () => {
    const turns = ['one', 'two', 'three'].map((id) => new Response(jsonl(note(id))));
    const view = await mount(undefined, {}, {source: turns.shift()});
    view.element.addEventListener('a2ui-status', ({detail, target}) => {
      if (detail.status === 'closed' && turns.length) target.source = turns.shift();
      expect(target.status).to.be.a('string');
    });
    await until(() => view.text() === 'one two three' && view.element.status === 'closed');
    expect(view.errors).to.eql([]);
  });
});

describe('status and slots', () => {
  const slotted = (name) => Object.assign(document.createElement('p'), {slot: name, textContent: name});

  it('loading shows until the first surface, and status follows the stream', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(undefined, {src: '/stream'}, {fetch, strings: {loading: 'Lädt'}});
    await until(() => view.element.status === 'open');
    expect(view.$('[role=status]').textContent).to.equal('Lädt');
    const [loading, error] = ['loading', 'error'].map((name) => view.element.appendChild(slotted(name)));
    expect([loading, error, view.$('[role=status]')].map((node) => node.checkVisibility())).to.eql([
      true,
      false,
      false,
    ]);
    requests[0].say(note('main'));
    await until(() => view.text());
    expect(loading.checkVisibility()).to.equal(false);
    requests[0].close();
    await until(() => view.element.status === 'closed');
    expect(view.statuses.map(({status}) => status)).to.eql(['connecting', 'open', 'closed']);
  });

  it('error shows the cause of a failure, beside what was drawn', async () => {
    const view = await mount(note('main'), {src: '/stream'}, {fetch: async () => new Response('', {status: 404})});
    await until(() => view.element.status === 'failed');
    expect(view.$('[role=alert]').textContent).to.contain('404');
    const error = view.element.appendChild(slotted('error'));
    expect([error.checkVisibility(), view.text()]).to.eql([true, 'main']);
    view.element.source = agentPort().source;
    await view.element.updateComplete;
    expect(error.checkVisibility()).to.equal(false);
  });
});
