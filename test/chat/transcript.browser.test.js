import {expect} from 'chai';
import {agentPort} from '../element/support.js';
import {button, column, surface, text, update, write} from '../support/messages.js';
import {until} from '../support/until.js';
import {click, violations} from '../support/visitor.js';
import {card, longConversation} from './long-conversation.js';
import {mountChat, scriptedChat} from './support.js';

const retitle = (id, title) => [update([text('title', title)], 'v0.9', id)];
const frames = async () => {
  for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
};

describe('the transcript', () => {
  it("shows the visitor's text literally, and the agent's as Markdown under the URL policy", async () => {
    const chat = await scriptedChat();
    await chat.turn('**a** <b>', (run) => run.say('[ok](https://example.com/) [bad](ftp://example.com/) <img src=x>'));
    expect(chat.lines()[0]).to.equal('message: **a** <b>');
    expect([chat.$$('a').map(({href}) => href), chat.$('img')]).to.eql([['https://example.com/'], null]);
    chat.element.markdown = 'off';
    await chat.element.updateComplete;
    expect(chat.$('a')).to.equal(null);
  });

  it('keeps messages apart, and shows reasoning and tools where they happened', async () => {
    const chat = await scriptedChat();
    chat.write('Hi');
    const run = await chat.agent.next();
    run.emit({type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'Hm.'}).say('One', 'a').say(' more', 'a');
    run.emit({type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'search'});
    await chat.shows('Using search…');
    run.emit(
      {type: 'TOOL_CALL_END', toolCallId: 'c'},
      {type: 'TOOL_CALL_RESULT', messageId: 't', toolCallId: 'c', content: '1'},
    );
    run.say('Two', 'b').say('Three', 'c').finish();
    await chat.idle();
    expect(chat.lines().slice(1)).to.eql([
      'reasoning: Reasoning Hm.',
      'prose: One more',
      'tool: Used search',
      'prose: Two',
      'prose: Three',
    ]);
  });

  it('words an action by its userMessage', async () => {
    const chat = await scriptedChat();
    const [go, label] = button('go', 'Go');
    go.action.event.userMessage = 'Take the 9:15';
    await chat.turn('Hi', (run) => run.show(surface([column('root', ['go']), go, label], {}, '1.0')));
    chat.button('Go').click();
    await chat.answer((run) => run.say('Fine.'));
    expect(chat.lines().slice(2)).to.eql(['action: Take the 9:15', 'prose: Fine.']);
  });

  it('moves a card that a later turn changes, with its state, and leaves one that is only repeated', async () => {
    const chat = await scriptedChat();
    await chat.turn('One', (run) => run.show(card('a')).show(card('b')));
    const input = chat.$('input');
    chat.fill(input, 'typed');
    chat.write('Two');
    input.focus();
    await chat.answer((run) => run.say('Changed:').show([...retitle('a', 'new'), ...retitle('b', 'b')]));
    expect(chat.lines()).to.eql([
      'message: One',
      'card: b Name Book',
      'message: Two',
      'prose: Changed:',
      'card: new Name Book',
    ]);
    expect([chat.$$('input')[1] === input, input.value, input.matches(':focus')]).to.eql([true, 'typed', true]);
  });

  it('shows only the answer that got through', async () => {
    const chat = await scriptedChat();
    chat.write('Pay');
    (await chat.agent.next()).ask({id: 'i', reason: 'confirm', message: 'Sure?'});
    await chat.shows('Sure?');
    chat.agent.down = true;
    chat.button('Approve').click();
    await chat.shows('could not be sent');
    chat.agent.down = false;
    chat.button('Decline').click();
    await chat.answer((run) => run.say('Not paid.'));
    expect(chat.lines()).to.eql(['message: Pay', 'answer: Sure? Declined', 'prose: Not paid.']);
  });

  it('locks a card again when the turn that opened it is retried', async () => {
    const chat = await scriptedChat();
    const isLocked = () => chat.$('input').readOnly;
    await chat.turn('A table', (run) => run.show(card('a')));
    chat.button('Book').click();
    await chat.answer((run) => run.say('Booked.'));
    chat.write('Change it');
    (await chat.agent.next()).show([write('/name', 'Bob', 'v0.9', 'a')]).cut();
    await chat.idle();
    expect(isLocked()).to.equal(false);
    chat.button('Retry').click();
    await chat.answer((run) => run.say('It is too late for that.'));
    expect(isLocked()).to.equal(true);
  });

  it('drops a deleted card', async () => {
    const chat = await scriptedChat();
    await chat.turn('One', (run) => run.show(card('a')));
    await chat.turn('Two', (run) => run.show([{version: 'v0.9', deleteSurface: {surfaceId: 'a'}}]).say('Gone.'));
    expect(chat.lines()).to.eql(['message: One', 'message: Two', 'prose: Gone.']);
  });

  it('says that a reply was cut off, and offers Retry only while that is the last turn', async () => {
    const chat = await scriptedChat();
    chat.write('One');
    (await chat.agent.next()).say('**Half').cut();
    await chat.shows('The answer was cut off. Retry');
    expect([chat.composer.value, chat.errors.length]).to.eql(['', 1]);
    await chat.turn('Two', (run) => run.say('Whole'));
    expect(chat.lines().slice(1)).to.eql([
      'prose: Half',
      'ending: The answer was cut off.',
      'message: Two',
      'prose: Whole',
    ]);
  });

  it('is emptied by clear(), which starts a new thread', async () => {
    const chat = await scriptedChat();
    const first = await chat.turn('One', (run) => run.show(card('a')));
    chat.write('Two');
    const running = await chat.agent.next();
    chat.element.clear();
    await chat.idle();
    expect([chat.lines(), running.signal.aborted, chat.$('[part=empty]').checkVisibility()]).to.eql([[], true, true]);
    const next = await chat.turn('Three', (run) => run.show(card('a')));
    expect([next.threadId === first.threadId, next.messages.length, chat.errors]).to.eql([false, 1, []]);
  });

  it('keeps nothing of an answer or a waiting message that clear() has cut short', async () => {
    const chat = await scriptedChat();
    chat.write('Pay');
    (await chat.agent.next()).ask({id: 'q', reason: 'confirmation', message: 'Sure?'});
    await chat.shows('Sure?');
    chat.button('Approve').click();
    await chat.agent.next();
    const waiting = chat.element.send('And then');
    chat.element.clear();
    expect(await waiting).to.equal(false);
    await chat.idle();
    expect([chat.lines(), chat.$('[part=question]'), chat.errors]).to.eql([[], null, []]);
  });

  it('lends its cards to a surface element', async () => {
    const chat = await scriptedChat();
    const side = Object.assign(document.createElement('a2ui-surface'), {source: chat.element, surfaceId: 'b'});
    document.body.append(side);
    await chat.turn('Hi', (run) => run.show(card('a')).show(card('b')));
    await side.updateComplete;
    side.shadowRoot.querySelector('button').click();
    await chat.answer((run) => run.say('Booked.'));
    side.remove();
    expect(chat.lines().slice(-2)).to.eql(['action: Book', 'prose: Booked.']);
  });
});

describe('a card', () => {
  const isLocked = (chat) => chat.$('input').readOnly;
  async function booked(reply, attributes) {
    const chat = await scriptedChat(attributes);
    await chat.turn('Hi', (run) => run.show(card('a')));
    chat.button('Book').click();
    await chat.answer(reply);
    return chat;
  }

  it('locks once answered, until the agent changes it', async () => {
    const chat = await booked((run) => run.say('Booked.'));
    chat.button('Book').click();
    expect([isLocked(chat), chat.lines().at(-1)]).to.eql([true, 'prose: Booked.']);
    await chat.turn('Change it', (run) => run.show([write('/name', 'Bo', 'v0.9', 'a')]));
    expect([isLocked(chat), chat.$('input').value]).to.eql([false, 'Bo']);
  });

  it('stays open if the answer changes it, or with lock="never"', async () => {
    expect(isLocked(await booked((run) => run.show(retitle('a', 'Which name?'))))).to.equal(false);
    const chat = await booked((run) => run.say('Booked.'), {lock: 'never'});
    expect(isLocked(chat)).to.equal(false);
    chat.element.lock = null;
    await chat.element.updateComplete;
    expect(isLocked(chat)).to.equal(true);
  });

  it('stays open after a failure, and locks when the retry is answered', async () => {
    const chat = await scriptedChat();
    await chat.turn('Hi', (run) => run.show(card('a')));
    chat.button('Book').click();
    (await chat.agent.next()).cut();
    await chat.shows('Retry');
    expect(isLocked(chat)).to.equal(false);
    chat.button('Retry').click();
    await chat.answer((run) => run.say('Booked.'));
    expect([isLocked(chat), chat.lines().slice(1)]).to.eql([
      true,
      ['card: a Name Book', 'action: Book', 'prose: Booked.'],
    ]);
  });

  it('offers no Retry of values that have been edited since', async () => {
    const chat = await scriptedChat();
    await chat.turn('Hi', (run) => run.show(card('a')));
    chat.agent.down = true;
    chat.button('Book').click();
    await chat.shows('Retry');
    chat.fill(chat.$('input'), 'Ada');
    await chat.element.updateComplete;
    expect(chat.button('Retry')).to.equal(undefined);
  });

  it('locks at the next words of an agent that has no turns', async () => {
    const {source, say, heard} = agentPort();
    const chat = await mountChat({}, {source});
    say(card('a'));
    await chat.shows('Book');
    chat.button('Book').click();
    await until(() => heard.length);
    expect(isLocked(chat)).to.equal(false);
    say(card('b'));
    await until(() => isLocked(chat));
  });
});

describe('a long conversation', () => {
  for (const limits of [{surfaces: 3}, {components: 20}, {instances: 20}]) {
    it(`has its oldest cards give up their room at ${JSON.stringify(limits)}`, async () => {
      const chat = await scriptedChat({}, {limits});
      for (const id of 'abcde') await chat.turn(id, (run) => run.show(card(id)));
      const gone = 'card: This card is no longer kept.';
      const cards = chat.lines().filter((line) => line.startsWith('card'));
      expect([cards, chat.errors]).to.eql([[gone, gone, ...[...'cde'].map((id) => `card: ${id} Name Book`)], []]);
    });
  }

  it('is restored whole, at its end, and draws its 1,001st card', async () => {
    const chat = await scriptedChat();
    expect(await chat.element.restore(longConversation(1000))).to.equal(true);
    await chat.element.updateComplete;
    await frames();
    const log = chat.$('[role=log]');
    expect([chat.$$('input').length, chat.$$('strong').length]).to.eql([1000, 1000]);
    expect(log.scrollHeight - log.scrollTop - log.clientHeight).to.be.below(2);
    await chat.turn('More', (run) => run.show(card('last')));
    expect([chat.lines().at(-1), chat.errors]).to.eql(['card: last Name Book', []]);
  });

  it('touches nothing but its own message for a token', async () => {
    const chat = await scriptedChat();
    await chat.element.restore(longConversation(30));
    chat.write('More');
    const run = (await chat.agent.next()).say('First');
    await chat.shows('First');
    await chat.element.updateComplete;
    const targets = [];
    const observer = new MutationObserver((records) => targets.push(...records.map(({target}) => target)));
    observer.observe(chat.element.shadowRoot, {subtree: true, childList: true, characterData: true, attributes: true});
    run.say(' second');
    await chat.shows('second');
    expect(targets.filter((node) => !chat.$$('.chat-entry').at(-1).contains(node))).to.eql([]);
    expect(targets).not.to.eql([]);
  });

  it('refuses prose that would take the browser minutes to lay out, and goes on', async () => {
    const chat = await scriptedChat();
    await chat.turn('One', (run) => run.say('aא'.repeat(200_000)));
    await chat.turn('Two', (run) => run.say('Fine.'));
    expect(chat.lines()).to.eql([
      'message: One',
      'prose: ',
      'ending: Some of this is too large to show.',
      'message: Two',
      'prose: Fine.',
    ]);
  });

  it('cuts a message at the limit and says so, and drops its oldest entries', async () => {
    const {source} = agentPort();
    const chat = await mountChat({}, {source, limits: {stringBytes: 100, textBytes: 2000}});
    for (let turn = 0; turn < 10; turn++) await chat.element.send(`Message ${turn}`);
    for (let line = 0; line < 100; line++) chat.element.push('word word\n');
    await chat.element.updateComplete;
    expect(chat.lines().length).to.be.below(10);
    expect(chat.lines().slice(-3)).to.eql([
      'message: Message 9',
      `prose:${' word'.repeat(20)}`,
      'ending: Some of this is too large to show.',
    ]);
    expect(chat.errors.map(({code}) => code)).to.eql(['LIMIT_EXCEEDED']);
  });
});

describe('scrolling', () => {
  it('keeps following while cards shrink, move and grow', async () => {
    const chat = await scriptedChat();
    const log = chat.$('[role=log]');
    await chat.element.restore(longConversation(40));
    const tall = 'A line.\n\n'.repeat(30);
    for (const [id, title] of [
      ['card-40', tall],
      ['card-40', 'Short'],
      ['card-1', tall],
      ['card-39', 'Moved'],
    ]) {
      await chat.turn('Go on', (run) => run.show(retitle(id, title)).say('There.'));
      await frames();
      expect(log.scrollHeight - log.scrollTop - log.clientHeight, `${id} ${title}`).to.be.below(2);
    }
  });

  it('follows the stream until the visitor scrolls up, and has a way back down', async () => {
    const chat = await scriptedChat();
    const log = chat.$('[role=log]');
    const distance = () => log.scrollHeight - log.scrollTop - log.clientHeight;
    chat.write('Hi');
    const run = await chat.agent.next();
    async function grow(mark) {
      run.say(`${'A line.\n\n'.repeat(40)}${mark}\n\n`);
      await chat.shows(mark);
      await frames();
    }
    await grow('first');
    expect([distance() < 2, chat.$('[part=latest]').checkVisibility()]).to.eql([true, false]);
    log.scrollTop = 100;
    await grow('second');
    expect(log.scrollTop).to.equal(100);
    await click(chat.button('Go to the latest message'));
    await grow('third');
    expect([distance() < 2, chat.$('[part=latest]').checkVisibility()]).to.eql([true, false]);
  });
});

describe('assistive technology', () => {
  it('hears a finished message once, and no token', async () => {
    const chat = await scriptedChat();
    const region = chat.$('[aria-live=polite]');
    chat.write('Hi');
    const run = (await chat.agent.next()).say('Good **mor');
    await chat.shows('Good');
    expect([chat.$('[role=log]').ariaLive, region.textContent]).to.eql(['off', '']);
    run.say('ning**.\n\nWelcome.').finish();
    await until(() => region.textContent);
    await chat.turn('Again', (next) => next.say('Hello.'));
    await until(() => region.children.length > 1);
    expect([...region.children].map(({textContent}) => textContent)).to.eql(['Good morning. Welcome.', 'Hello.']);
  });

  it('hears what the page pushes once it has ended', async () => {
    const chat = await mountChat({});
    for (const words of ['One.', 'Two.']) {
      chat.element.push(words);
      chat.element.end();
    }
    await until(() => chat.$('[aria-live=polite]').children.length === 2);
    expect(chat.lines()).to.eql(['prose: One.', 'prose: Two.']);
  });

  for (const scheme of ['light', 'dark']) {
    it(`meets nothing that axe objects to, in ${scheme} at 320 px`, async () => {
      const chat = await scriptedChat();
      Object.assign(chat.element.style, {colorScheme: scheme, width: '320px', height: '900px'});
      expect(await violations(chat.element)).to.eql([]);
      await chat.turn('Hi', (run) => run.say('See [this](https://example.com/).').show(card('a')));
      chat.button('Book').click();
      (await chat.agent.next()).emit({type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'book'}).cut();
      await chat.shows('Retry');
      expect(await violations(chat.element)).to.eql([]);
      chat.write('Again');
      const responseSchema = {type: 'object', properties: {note: {type: 'string'}, size: {enum: ['S', 'M']}}};
      (await chat.agent.next()).ask({id: 'q', reason: 'input_required', message: 'Which?', responseSchema});
      await chat.shows('Which?');
      expect(await violations(chat.element)).to.eql([]);
      expect(chat.$('[role=log]').scrollWidth).to.be.at.most(320);
    });
  }
});
