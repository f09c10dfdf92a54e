import {expect} from 'chai';
import {column, create, field, surface, text, update, write} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {heavy, hostile} from './hostile.js';

const messagesOf = (view) => view.errors.map(({message}) => message).join('\n');
const around = [
  {id: 'root', component: 'Card', child: 'body'},
  column('body', ['before', 'bad', 'after']),
  text('before', 'Before'),
  text('after', {path: '/after'}),
];
const list = (count, id = 'main') =>
  surface(
    [column('root', {componentId: 'row', path: '/rows'}), text('row', 'x')],
    {rows: Array(count).fill(1)},
    'v0.9',
    id,
  );

describe('hostile input is refused by name while the rest keeps working:', () => {
  for (const [name, make] of Object.entries(hostile)) {
    it(name, async () => {
      const [components, data, cause] = make();
      const view = await mount([
        ...surface([text('root', 'Other')], {}, 'v0.9', 'other'),
        ...surface([...around, ...components], data),
      ]);
      await view.push(write('/after', 'After'));
      expect(messagesOf(view)).to.match(cause);
      expect(view.errors.length).to.be.below(5000);
      const texts = view.$$('[part=text]');
      expect([texts[0], texts[1], texts.at(-1)].map(({textContent}) => textContent)).to.eql([
        'Other',
        'Before',
        'After',
      ]);
      // What is drawn before a limit on text or work is met is bounded by the rows, not by the expansion.
      if (!/every row/.test(name)) expect(view.$$('*').length).to.be.below(1200);
    });
  }
});

describe('a heavy stream is drawn, or refused by name:', () => {
  for (const [name, make] of Object.entries(heavy)) {
    it(name, async () => {
      const {batches, cause = /^$/} = make();
      const view = await mount();
      for (const batch of batches) {
        if (batch === 'press') view.$('button').click();
        await view.push(batch === 'press' ? [] : batch);
      }
      expect(messagesOf(view)).to.match(cause);
    });
  }
});

describe('limits', () => {
  it('that keep a surface out are shown to the visitor', async () => {
    const view = await mount([...list(1, 'a'), ...list(1, 'b')], {}, {limits: {surfaces: 1}});
    expect(view.$('[part=notice]').textContent).to.contain('too large');
  });

  it('refuse deep, circular and oversized data, and keep what was there', async () => {
    const view = await mount(surface([text('root', {path: '/a'})], {a: 'kept'}));
    const circular = {};
    circular.self = circular;
    let doubled = ['x'];
    for (let step = 0; step < 60; step++) doubled = [doubled, doubled];
    await view.push([
      write('/a', circular),
      write('/a', doubled),
      write('/a', 'x'.repeat(9 * 2 ** 20)),
      write('/a'.repeat(200), 1),
    ]);
    await view.push(JSON.stringify(write('/a', 0)).replace('0}', `${'['.repeat(100_000)}${']'.repeat(100_000)}}`));
    expect(view.errors.map(({message}) => /"(\w+)" limit/.exec(message)[1])).to.eql([
      'depth',
      'messageBytes',
      'messageBytes',
      'depth',
      'depth',
    ]);
    expect(view.text()).to.equal('kept');
  });

  it('count over all surfaces, and free what a deleted one held', async () => {
    const cases = {
      surfaces: [1, list(1, 'b')],
      components: [3, list(1, 'b')],
      dataBytes: [700, list(90, 'b')],
      instances: [100, list(60, 'b')],
      textBytes: [100, list(60, 'b')],
    };
    for (const [name, [value, more]] of Object.entries(cases)) {
      const view = await mount(list(60), {}, {limits: {[name]: value}});
      expect(view.errors, name).to.eql([]);
      await view.push(more);
      expect(messagesOf(view)).to.contain(`"${name}" limit of ${value}`);
      await view.push([{version: 'v0.9', deleteSurface: {surfaceId: 'main'}}, ...more]);
      expect(view.text().split(' '), name).to.eql(more[1].updateDataModel.value.rows.map(() => 'x'));
    }
  });

  it('draw a refused list once its data has shrunk', async () => {
    const view = await mount(list(200), {}, {limits: {instances: 100}});
    expect(view.$$('[part=text]')).to.have.length(0);
    await view.push(write('/rows', [1, 1]));
    expect(view.text()).to.equal('x x');
  });

  it('try refused text again when there is room, and not for each write elsewhere', async () => {
    const components = [
      column('root', ['first', 'second', 'clock']),
      ...['first', 'second', 'clock'].map((id) => text(id, {path: `/${id}`})),
    ];
    const data = {first: 'a'.repeat(60), second: 'b'.repeat(60), clock: 1};
    const view = await mount(surface(components, data), {}, {limits: {textBytes: 100}});
    const notice = view.$('[part=notice]');
    await view.push(write('/clock', 2));
    expect(notice.isConnected).to.equal(true);
    await view.push(write('/first', 'a'));
    expect(view.text()).to.equal(`a ${data.second} 2`);
  });

  it('leave a field in place when too much is pasted into it', async () => {
    const view = await mount(surface([field('root', 'Note', '/note')]), {}, {limits: {stringBytes: 10}});
    await view.fill(view.$('input'), 'far more than ten characters');
    expect([view.$('input').value, view.element.getData('main').note]).to.eql(
      Array(2).fill('far more than ten characters'),
    );
  });

  it('end an exchange of errors and bad repairs', async () => {
    const {port1, port2} = new MessageChannel();
    let heard = 0;
    port2.onmessage = () => port2.postMessage(update([text(`try${++heard}`, 5)]));
    const view = await mount([create(), update([text('root', 5)])], {}, {source: port1});
    await until(() => view.errors.length === 11);
    // One more message through the port shows that no error was behind the last.
    await new Promise((resolve) => {
      port2.onmessage = ({data}) => resolve(expect(data).to.equal('last'));
      port1.postMessage('last');
    });
    expect(heard).to.equal(10);
  });
});
