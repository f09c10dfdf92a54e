// For tests of the chat that run inside the browser.
import {until} from '../support/until.js';
import {agentRuns} from '../element/support.js';

await new Promise((onload, onerror) => {
  document.head.append(Object.assign(document.createElement('script'), {src: '/dist/a2ui-chat.js', onload, onerror}));
});

afterEach(async () => {
  for (const element of document.querySelectorAll('a2ui-chat')) {
    element.remove();
    await element.updateComplete;
  }
  localStorage.clear();
  sessionStorage.clear();
});

function wordsOf(node) {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const pieces = [];
  while (walker.nextNode()) pieces.push(walker.currentNode.data);
  return pieces.join(' ').replace(/\s+/g, ' ').trim();
}

/** A chat in the page. It is removed after the test. */
export async function mountChat(attributes, properties) {
  const element = document.createElement('a2ui-chat');
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  Object.assign(element, properties);
  const root = element.shadowRoot;
  const chat = {
    element,
    errors: [],
    $: (selector) => root.querySelector(selector),
    $$: (selector) => [...root.querySelectorAll(selector)],
    /** Each entry of the transcript, as its kind and its words. */
    lines: () => chat.$$('.chat-entry').map((node) => `${node.dataset.kind}: ${wordsOf(node)}`),
    shows: (words) => until(() => wordsOf(chat.$('[role=log]')).includes(words)),
    get composer() {
      return chat.$('[part=composer-input]');
    },
    button: (name) => chat.$$('button').findLast((node) => (node.ariaLabel ?? wordsOf(node)) === name),
    /** Sets the text of an input, as one edit. */
    fill(input, value) {
      input.focus();
      input.value = value;
      input.dispatchEvent(new InputEvent('input', {bubbles: true, composed: true}));
    },
    write(words) {
      chat.fill(chat.composer, words);
      chat.button('Send').click();
    },
    /** Waits until no turn runs and all is drawn. */
    async idle() {
      await until(() => !chat.$('[part=stop]'));
      await element.updateComplete;
    },
  };
  element.addEventListener('a2ui-error', ({detail}) => chat.errors.push(detail));
  document.body.append(element);
  await element.updateComplete;
  return chat;
}

/** A chat with the test as its AG-UI agent. */
export async function scriptedChat(attributes, properties) {
  const agent = agentRuns();
  const chat = await mountChat({src: '/agent', protocol: 'ag-ui', ...attributes}, {fetch: agent.fetch, ...properties});
  /** Lets `reply` write to the next run, and then finishes that. */
  async function answer(reply) {
    const run = await agent.next();
    reply(run);
    run.finish();
    await chat.idle();
    return run.input;
  }
  function turn(words, reply) {
    chat.write(words);
    return answer(reply);
  }
  return Object.assign(chat, {agent, answer, turn});
}
