import {expect} from 'chai';
import {create, jsonl, text, update} from '../support/messages.js';
import {mount} from '../support/mount.js';
import {until} from '../support/until.js';
import {agentFetch, agentPort, form, note} from './support.js';

const settled = (...views) => Promise.all(views.map(({element}) => element.updateComplete));
const texts = (...views) => views.map((view) => view.text());

describe('elements', () => {
  it('share nothing by default, even with the same src', async () => {
    const {fetch, requests} = agentFetch();
    const [one, two] = [await mount(note('one'), {src: '/s'}, {fetch}), await mount(note('two'), {src: '/s'}, {fetch})];
    expect([...texts(one, two), requests.length]).to.eql(['one', 'two', 2]);
  });
});

describe('an element whose source is another', () => {
  it('shares its connection, data, status and action URL', async () => {
    const {fetch, requests} = agentFetch();
    const leader = await mount(undefined, {src: '/stream', action: '/action'}, {fetch});
    await until(() => leader.element.status === 'open');
    const follower = await mount(undefined, {'surface-id': 'main'}, {source: leader.element});
    requests[0].say([...note('side'), ...form()]);
    await until(() => follower.text());
    await follower.fill(follower.$('input'), 'typed');
    await settled(leader);
    expect([...texts(leader, follower), leader.$('input').value]).to.eql(['side Name Save', 'Name Save', 'typed']);
    follower.$('button').click();
    await until(() => requests.length > 1);
    expect(requests.map(({path}) => path)).to.eql(['/stream', '/action']);
    expect([leader.actions.length, follower.actions.length]).to.eql([0, 1]);
    expect(follower.statuses).to.eql([{status: 'open'}]);
    expect(follower.element.source).to.equal(leader.element);
  });

  it('hears the errors of its own surface, and those that nobody shows', async () => {
    const leader = await mount([...note('a'), ...note('b')], {'surface-id': 'a'});
    const follower = await mount(undefined, {'surface-id': 'b'}, {source: leader.element});
    await leader.push([...['a', 'b'].map((id) => update([{id: 'x'}], 'v0.9', id)), {}]);
    const ids = ({errors}) => errors.map(({surfaceId}) => surfaceId);
    expect([ids(leader), ids(follower)]).to.eql([
      ['a', undefined],
      ['b', undefined],
    ]);
  });

  it('keeps the connection and its settings when the other is removed', async () => {
    const [{fetch, requests}, {source, say}] = [agentFetch(), agentPort()];
    const leader = await mount(undefined, {action: '/action', 'catalog-id': 'house'}, {source, fetch});
    const follower = await mount(undefined, {}, {source: leader.element});
    leader.element.remove();
    await settled(leader);
    follower.element.markdown = 'off';
    say([create({catalogId: 'house'}), ...form().slice(1)]);
    await until(() => follower.text());
    follower.$('button').click();
    await until(() => requests.length);
    expect(requests[0].body.action.name).to.equal('save');
  });

  it('goes where the other goes, down a chain, and starts empty when it leaves', async () => {
    const [first, second] = [await mount(note('first')), await mount(note('second'))];
    const middle = await mount(undefined, {}, {source: first.element});
    const last = await mount(undefined, {}, {source: middle.element});
    await until(() => last.text() === 'first');
    middle.element.source = second.element;
    await until(() => last.text() === 'second');
    middle.element.source = null;
    await middle.push(note('own'));
    await until(() => last.text() === 'own');
    expect(texts(first, second)).to.eql(['first', 'second']);
  });

  it('may be part of a circle, or its own source', async () => {
    const views = [await mount(), await mount(), await mount()];
    views.forEach(({element}, index) => (element.source = views[(index + 1) % 3].element));
    views[1].element.push(note('circle'));
    await settled(...views);
    expect(texts(...views)).to.eql(['circle', 'circle', 'circle']);
    expect(await views[0].element.send('Nobody hears this')).to.equal(false);

    const alone = await mount(note('alone'));
    alone.element.source = alone.element;
    await alone.push(note('still'));
    expect(alone.text()).to.equal('alone still');
  });
});

describe('elements with the same source', () => {
  async function pair(source) {
    return [
      await mount(undefined, {'surface-id': 'a'}, {source}),
      await mount(undefined, {'surface-id': 'b'}, {source}),
    ];
  }

  it('read it once, and a latecomer sees all of it', async () => {
    const source = new Response(jsonl([...note('a'), ...note('b')]));
    const views = await pair(source);
    await until(() => views[0].element.status === 'closed');
    views.push(await mount(undefined, {}, {source}));
    await settled(...views);
    expect([texts(...views), views.flatMap(({errors}) => errors)]).to.eql([['a', 'b', 'a b'], []]);
  });

  it('keep their surfaces when both get the next one, in either order', async () => {
    const views = await pair(new Response(jsonl([...note('a'), ...note('b')])));
    await until(() => views[1].text());
    for (const [order, words] of [
      [views, 'second'],
      [views.toReversed(), 'third'],
    ]) {
      const source = new Response(jsonl([update([text('root', words)], 'v0.9', 'b')]));
      for (const {element} of order) element.source = source;
      await until(() => views[1].element.status === 'closed');
      await settled(...views);
      expect(texts(...views)).to.eql(['a', words]);
    }
  });

  it('part when only one gets another', async () => {
    const [shared, other] = [agentPort(), agentPort()];
    const [a, b] = await pair(shared.source);
    a.element.source = other.source;
    other.say(note('a', 'other'));
    shared.say([...note('a'), ...form('b')]);
    await until(() => a.text() && b.text());
    a.element.action = '/not-for-b';
    b.$('button').click();
    await until(() => shared.heard.length);
    expect([a.text(), other.heard]).to.eql(['other', []]);
  });

  it('send an error to the agent once', async () => {
    const {source, say, heard} = agentPort();
    const views = [await mount(undefined, {}, {source}), await mount(undefined, {}, {source})];
    say([...note('main'), update([{id: 'x'}])]);
    await until(() => views[1].errors.length);
    await views[0].element.send('Done');
    await until(() => heard.at(-1)?.action);
    expect(heard.map(({error}) => error?.code)).to.eql(['VALIDATION_FAILED', undefined]);
  });

  it('a replacement takes over from a removed one', async () => {
    const {source, say} = agentPort();
    const old = await mount(form(), {}, {source});
    await old.fill(old.$('input'), 'typed');
    old.element.remove();
    await settled(old);
    const fresh = await mount(undefined, {}, {source});
    say(note('more'));
    await until(() => fresh.text().includes('more'));
    expect(fresh.$('input').value).to.equal('typed');
  });
});
