import {executeServerCommand} from '@web/test-runner-commands';
import {expect} from 'chai';
import {until} from '../support/until.js';
import {click, press, type} from '../support/visitor.js';
import {card} from './long-conversation.js';
import {mountChat} from './support.js';

const ATTRIBUTES = {
  'ag-ui': (src) => ({src, protocol: 'ag-ui'}),
  'ai-sdk': (src) => ({src, protocol: 'ai-sdk', format: 'json'}),
  a2a: (src) => ({src, protocol: 'a2a'}),
  plain: (action) => ({action, format: 'json'}),
};

async function start(stack, turns) {
  const url = await executeServerCommand('agent', {stack, turns});
  const mount = () => mountChat({...ATTRIBUTES[stack](url), persist: 'session'});
  return {chat: await mount(), mount, state: async () => (await fetch(new URL('/state', url))).json()};
}

for (const stack of Object.keys(ATTRIBUTES)) {
  describe(`a chat over ${stack}`, () => {
    it('shows prose and a card in order, sends its action and locks it, and goes on after a reload', async () => {
      const turns = [['Here is **your** form.', card('table'), 'Take your time.'], ['Booked.'], ['Any time.']];
      const {chat, mount, state} = await start(stack, turns);
      await click(chat.composer);
      await type('Hi');
      await press('Enter');
      await chat.shows('Take your time.');
      await chat.idle();
      await click(chat.$('input'));
      await type('Ada');
      await press('Enter');
      await chat.shows('Booked.');
      await chat.idle();
      const lines = [
        'message: Hi',
        'prose: Here is your form.',
        'card: table Name Book',
        'prose: Take your time.',
        'action: Book',
        'prose: Booked.',
      ];
      expect(chat.lines()).to.eql(lines);
      expect([chat.$('strong').textContent, chat.$('input').readOnly, chat.errors]).to.eql(['your', true, []]);

      chat.element.remove();
      await chat.element.updateComplete;
      const again = await mount();
      expect([again.lines(), again.$('input').value, again.$('input').readOnly]).to.eql([lines, 'Ada', true]);
      expect((await state()).heard).to.have.length(2);
      expect(await again.element.send('Thanks')).to.equal(true);
      await again.shows('Any time.');
      const {heard} = await state();
      expect(JSON.stringify(heard[1])).to.contain('Ada');
      if (stack === 'a2a') expect(heard[2].contextId).to.equal(heard[0].contextId);
      else if (stack !== 'plain') expect(JSON.stringify(heard[2])).to.contain('Booked.');
      expect(again.errors).to.eql([]);
    });

    it('stops a stalled turn on the server too, and retries it in place', async () => {
      const {chat, state} = await start(stack, [['Let me see.', card('first'), {stall: true}], ['Done.']]);
      chat.write('Hi');
      await chat.shows('first');
      await click(chat.button('Stop'));
      await chat.shows('Stopped.');
      await until(async () => (await state()).stopped === 1);
      expect(chat.lines()).to.eql([
        'message: Hi',
        'prose: Let me see.',
        'card: first Name Book',
        'ending: Stopped. Retry',
      ]);
      await click(chat.button('Retry'));
      await chat.shows('Done.');
      expect([chat.lines(), chat.errors]).to.eql([['message: Hi', 'prose: Done.'], []]);
    });

    if (stack !== 'ag-ui' && stack !== 'ai-sdk') return;
    for (const [choice, verdict] of [
      ['Approve', 'Approved'],
      ['Decline', 'Declined'],
    ]) {
      it(`asks before a tool runs, and takes ${choice}`, async () => {
        const {chat, state} = await start(stack, [[{approve: {amount: '$40'}}], ['As you wish.']]);
        chat.write('Pay');
        await chat.shows('Allow pay? amount $40');
        await click(chat.button(choice));
        await chat.shows('As you wish.');
        expect(chat.lines().slice(-2)).to.eql([`answer: Allow pay? ${verdict}`, 'prose: As you wish.']);
        const told = JSON.stringify((await state()).heard[1]);
        const approved = told.includes(stack === 'ag-ui' ? '"approved":true' : 'Payment made');
        expect([approved, chat.$('[part=question]'), chat.errors]).to.eql([choice === 'Approve', null, []]);
      });
    }

    it('still asks after a reload, and then shows the call once', async () => {
      const {chat, mount} = await start(stack, [[{approve: {amount: '$40'}}], ['Paid.']]);
      chat.write('Pay');
      await chat.shows('Allow pay?');
      chat.element.remove();
      await chat.element.updateComplete;
      const again = await mount();
      await again.shows('Allow pay? amount $40');
      await click(again.button('Approve'));
      await again.shows('Paid.');
      await again.idle();
      expect(again.lines()).to.eql(['message: Pay', 'tool: Used pay', 'answer: Allow pay? Approved', 'prose: Paid.']);
    });
  });
}
