import {expect} from 'chai';
import {create, jsonl, surface, text, update} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {agentFetch, form, note} from './support.js';

describe('attributes', () => {
  it('each has a property that reflects it', async () => {
    const element = document.createElement('a2ui-surface');
    const names = {'surface-id': 'surfaceId', 'catalog-id': 'catalogId', 'media-hosts': 'mediaHosts'};
    for (const name of ['src', 'action', 'protocol', 'format', 'events', 'markdown', ...Object.keys(names)]) {
      const property = names[name] ?? name;
      expect(element[property]).to.equal(null);
      element[property] = 'one';
      expect(element.getAttribute(name)).to.equal('one');
      element.setAttribute(name, 'two');
      expect(element[property]).to.equal('two');
      element[property] = undefined;
      expect(element.hasAttribute(name)).to.equal(false);
    }
  });

  it('empty ones count as absent', async () => {
    const empty = {src: '', action: '', protocol: '', format: '', 'surface-id': '', 'catalog-id': '', markdown: ''};
    const view = await mount(jsonl(note('a', '**Bold**')), empty);
    expect([view.text(), view.element.status, view.errors]).to.eql(['Bold', 'idle', []]);
  });

  it('another src aborts the stream and starts with nothing', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(undefined, {src: '/one'}, {fetch});
    await until(() => requests.length);
    requests[0].say(note('first'));
    await until(() => view.text() === 'first');
    view.element.src = '/skipped';
    view.element.src = '/two';
    await until(() => view.$('[part=loading]') && !view.text());
    expect(requests.map(({path, signal}) => [path, signal.aborted])).to.eql([
      ['/one', true],
      ['/two', false],
    ]);
    requests[1].say(note('second'));
    await until(() => view.text() === 'second');
  });

  it('the same src again retries a failed connection, and leaves a good one alone', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(undefined, {src: '/one'}, {fetch: async () => new Response('', {status: 403})});
    await until(() => view.element.status === 'failed');
    Object.assign(view.element, {fetch, src: '/one'});
    await until(() => view.element.status === 'open');
    view.element.src = '/one';
    requests[0].say(note('main'));
    await until(() => view.text() === 'main');
    expect(requests).to.have.length(1);
  });

  it('action is read when an action is sent', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(form(), {action: '/old'}, {fetch});
    view.element.action = '/new';
    view.$('button').click();
    await until(() => requests.length);
    expect(requests[0]).to.deep.include({path: '/new', body: {version: 'v0.9', action: view.actions[0]}});
  });

  it('protocol chooses how to talk, and an unknown one is named', async () => {
    const {fetch, requests} = agentFetch();
    const view = await mount(undefined, {src: '/agent', protocol: 'grpc'}, {fetch});
    await until(() => view.element.status === 'failed');
    expect(view.errors[0].message).to.contain('"grpc"');
    view.element.protocol = 'ag-ui';
    view.element.send('Hello');
    await until(() => requests.some(({body}) => body?.messages?.at(-1)?.content === 'Hello'));
  });

  it('format chooses the reader of text, and an unknown one is named', async () => {
    const view = await mount('Hello', {format: 'shout'});
    expect(view.errors[0]).to.include({code: 'FORMAT_ERROR'});
    expect(view.errors[0].message).to.contain('"shout"');
    A2UI.defineFormat('shout', {
      read: (_, output) => ({push: (words) => output.message(note('main', words.toUpperCase())), end() {}}),
    });
    await view.push('Hello');
    expect(view.text()).to.equal('HELLO');
  });

  it('events chooses what to hear on an EventSource', async () => {
    for (const [attributes, expected] of [
      [{}, 'message a2ui'],
      [{events: ''}, 'message a2ui'],
      [{events: 'ui, message'}, 'message ui'],
    ]) {
      const source = Object.assign(new EventTarget(), {readyState: EventSource.OPEN});
      const view = await mount(undefined, attributes, {source});
      for (const name of ['message', 'a2ui', 'ui'])
        source.dispatchEvent(new MessageEvent(name, {data: JSON.stringify(note(name))}));
      await view.element.updateComplete;
      expect(view.text()).to.equal(expected);
    }
  });

  it('surface-id picks one surface, and can change without losing an edit', async () => {
    const view = await mount([...note('first'), ...form(), ...note('last')], {'surface-id': 'main'});
    expect(view.text()).to.equal('Name Save');
    await view.fill(view.$('input'), 'typed');
    for (const [id, shown] of [
      ['last', 'last'],
      ['none', ''],
      [null, 'first Name Save last'],
    ]) {
      view.element.surfaceId = id;
      await view.element.updateComplete;
      expect(view.text()).to.equal(shown);
    }
    expect(view.$('input').value).to.equal('typed');
  });

  it('catalog-id names the basic catalog, even after the surface came', async () => {
    const view = await mount([create({catalogId: 'house'}), update([text('root', 'Drawn')])]);
    expect(view.errors.map(({code}) => code)).to.eql(['CATALOG_NOT_FOUND']);
    expect(view.text()).to.contain('house').and.contain('catalog-id');
    view.element.catalogId = 'other house';
    await view.element.updateComplete;
    expect(view.text()).to.equal('Drawn');
    expect(view.element.capabilities.a2uiClientCapabilities['v0.9'].supportedCatalogIds).to.include('house');
  });

  it('media-hosts allows only its hosts, and none if it is empty', async () => {
    const url = `http://localhost:${location.port}/demo/icon.svg`;
    const view = await mount(surface([{id: 'root', component: 'Image', url}]), {'media-hosts': ''});
    for (const [hosts, loads] of [
      ['', false],
      ['a.example LOCALHOST', true],
      ['a.example', false],
      [null, false],
      ['*', true],
    ]) {
      view.element.mediaHosts = hosts;
      await view.element.updateComplete;
      expect(view.$('img')?.src === url, String(hosts)).to.equal(loads);
    }
  });

  it('the origins of src and action may serve media', async () => {
    const origin = `http://localhost:${location.port}`;
    for (const name of ['src', 'action']) {
      const picture = surface([{id: 'root', component: 'Image', url: `${origin}/demo/icon.svg`}]);
      const view = await mount(picture, {[name]: `${origin}/agent`}, {fetch: agentFetch().fetch});
      expect(view.$('img').src).to.contain(origin);
    }
  });

  it('markdown="off" shows strings literally, and can change', async () => {
    const view = await mount(note('main', '**Bold**'), {markdown: 'off'});
    expect(view.text()).to.equal('**Bold**');
    view.element.markdown = null;
    await view.element.updateComplete;
    expect(view.$('strong').textContent).to.equal('Bold');
  });
});

describe('the language', () => {
  const number = surface([text('root', {call: 'formatNumber', args: {value: 1234.5}, returnType: 'string'})]);
  const shows = async (view, expected) => {
    await view.element.updateComplete;
    expect(view.text()).to.equal(expected);
  };
  afterEach(() => (document.documentElement.lang = 'en-US'));

  it("follows the page's lang and the element's own", async () => {
    const view = await mount(number);
    await shows(view, '1,234.5');
    document.documentElement.lang = 'de';
    await shows(view, '1.234,5');
    view.element.lang = 'en-GB';
    await shows(view, '1,234.5');
  });

  it('is inherited through a shadow root, and followed inside one', async () => {
    const view = await mount(number);
    const host = document.body.appendChild(Object.assign(document.createElement('div'), {lang: 'de'}));
    const inner = host.attachShadow({mode: 'closed'}).appendChild(document.createElement('div'));
    inner.append(view.element);
    await shows(view, '1.234,5');
    inner.lang = 'en';
    await shows(view, '1,234.5');
    host.remove();
  });

  it('may be written as servers write it', async () => {
    for (const lang of ['de_DE', 'de_DE.UTF-8', ' DE ']) await shows(await mount(number, {lang}), '1.234,5');
  });

  it('can be malformed without loss', async () => {
    const view = await mount(number, {lang: 'not a language'});
    expect([view.text(), view.errors]).to.eql(['1,234.5', []]);
  });
});
