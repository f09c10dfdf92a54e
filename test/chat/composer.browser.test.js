import {expect} from 'chai';
import {click, press, type} from '../support/visitor.js';
import {mountChat, scriptedChat} from './support.js';

describe('the composer', () => {
  it('grows with Shift+Enter, and sends on Enter', async () => {
    const chat = await scriptedChat();
    const {offsetHeight} = chat.composer;
    chat.element.focus();
    await type('a');
    await press('Shift+Enter');
    await type('b');
    expect(chat.composer.offsetHeight).to.be.above(offsetHeight);
    await press('Enter');
    const {messages} = await chat.answer((run) => run.say('Yes.'));
    expect([messages[0].content, chat.composer.value, chat.composer.offsetHeight]).to.eql(['a\nb', '', offsetHeight]);
  });

  it('sends neither blank text nor the Enter that ends a composition', async () => {
    const chat = await scriptedChat();
    chat.write(' \n ');
    await press('Enter');
    chat.fill(chat.composer, 'にほん');
    for (const more of [{isComposing: true}, {keyCode: 229}]) {
      chat.composer.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', ...more}));
    }
    await chat.element.updateComplete;
    expect([chat.lines(), chat.composer.value]).to.eql([[], 'にほん']);
  });

  it('has Stop in place of Send while a turn runs, and keeps what is written meanwhile', async () => {
    const chat = await scriptedChat();
    chat.write('One');
    const run = await chat.agent.next();
    chat.fill(chat.composer, 'Two');
    await press('Enter');
    chat.button('Stop').dispatchEvent(new MouseEvent('click', {detail: 2}));
    expect([chat.button('Send'), run.signal.aborted, chat.$('[part=loading]').checkVisibility()]).to.eql([
      undefined,
      false,
      true,
    ]);
    await click(chat.button('Stop'));
    await chat.idle();
    expect([chat.lines(), chat.composer.value, chat.errors]).to.eql([
      ['message: One', 'ending: Stopped. Retry'],
      'Two',
      [],
    ]);
  });

  for (const [way, resend, sent] of [
    ['Retry', (chat) => chat.button('Retry').click(), 'Helo'],
    ['sending it anew', (chat) => chat.write('Hello'), 'Hello'],
  ]) {
    it(`keeps a message that was not sent, which ${way} then shows once`, async () => {
      const chat = await scriptedChat();
      chat.agent.down = true;
      chat.write('Helo');
      await chat.shows('That could not be sent.');
      expect(chat.composer.value).to.equal('Helo');
      chat.agent.down = false;
      resend(chat);
      const {messages} = await chat.answer((run) => run.say('Hi.'));
      expect([chat.lines(), chat.composer.value, messages.length]).to.eql([[`message: ${sent}`, 'prose: Hi.'], '', 1]);
    });
  }

  it('keeps a message that has nowhere to go', async () => {
    const chat = await mountChat({});
    chat.write('Hello');
    await chat.shows('That could not be sent.');
    expect([chat.composer.value, chat.errors.map(({code}) => code)]).to.eql(['Hello', ['CONNECTION_FAILED']]);
  });

  it('is off when the chat is read-only, and takes its words from strings', async () => {
    const chat = await scriptedChat({readonly: ''}, {strings: {message: 'Nachricht', send: 'Senden'}});
    expect([chat.composer.disabled, chat.composer.ariaLabel, chat.button('Senden').ariaDisabled]).to.eql([
      true,
      'Nachricht',
      'true',
    ]);
    expect(chat.element.strings).to.include({send: 'Senden', stop: 'Stop', retry: 'Retry'});
  });
});
