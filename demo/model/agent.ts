// The chat demo's agent when a model is configured. The model writes Express, and the page gets valid A2UI over AG-UI.
import {randomUUID} from 'node:crypto';
import {buildPrompt, repairPrompt, ReplyParser, type AgentOptions, type Macro} from '../../src/agent/index.ts';
import type {A2uiError} from '../../src/protocol/errors.ts';
import type {Run} from '../chat/agent.ts';
import {readJson, Refusal, sendEvents, type Handler} from '../http.ts';
import {complete, type ChatMessage, type Model} from './completions.ts';

interface Thread {
  parser: ReplyParser;
  /** What the model wrote, Express included, which the page's own history lacks. */
  messages: ChatMessage[];
}

const MOST_THREADS = 100;
const MENU: Record<string, [dish: string, price: number][]> = {
  starters: [
    ['Leek and potato soup', 8],
    ['Beetroot with goat cheese', 10.5],
  ],
  mains: [
    ['Mushroom risotto', 19],
    ['Trout with almonds', 24.5],
  ],
  desserts: [
    ['Pear tart', 8.5],
    ['Lemon sorbet', 6],
  ],
};

/** The model names a course and never sees a price, so it cannot get one wrong. */
const menu: Macro<{course: string}> = {
  name: 'Menu',
  description: "Today's dishes and prices for one course. Never write dishes or prices yourself.",
  schema: {properties: {course: {enum: Object.keys(MENU)}}, required: ['course']},
  expand: ({course}) => [
    {id: 'root', component: 'Column', children: MENU[course].map((_, i) => `row${i}`)},
    ...MENU[course].flatMap(([dish, price], i) => [
      {id: `row${i}`, component: 'Row', children: [`dish${i}`, `price${i}`], justify: 'spaceBetween'},
      {id: `dish${i}`, component: 'Text', text: dish},
      {id: `price${i}`, component: 'Text', text: `€${price.toFixed(2)}`},
    ]),
  ],
};

const components = [
  {id: 'root', component: 'Column', children: ['title', 'dishes', 'name', 'order']},
  {id: 'title', component: 'Text', text: '## Desserts'},
  {id: 'dishes', component: 'Menu', course: 'desserts'},
  {id: 'name', component: 'TextField', label: 'Your name', value: {'@path': '/name'}},
  {
    id: 'order',
    component: 'Button',
    child: 'label',
    action: {event: {name: 'order', context: {name: {'@path': '/name'}}}},
  },
  {id: 'label', component: 'Text', text: 'Order'},
];

const options: AgentOptions = {
  format: 'express',
  macros: [menu],
  examples: [
    {
      description: 'Asked for dessert:',
      messages: [{version: '1.0', createSurface: {surfaceId: 'desserts', components, dataModel: {name: ''}}}],
    },
  ],
};
const ROLE =
  'You are the host of a small restaurant, open every day from noon to 11 pm. Answer briefly, and show an interface whenever one helps. This is a demo, so no table is really booked.';

async function* answer(model: Model, thread: Thread, said: string, signal: AbortSignal) {
  const messageId = randomUUID();
  const activity = {type: 'ACTIVITY_DELTA', messageId: randomUUID(), activityType: 'a2ui-surface'};

  /** One call of the model. It gives the errors in the reply. */
  async function* ask(content: string, speaks: boolean) {
    const reply: ChatMessage = {role: 'assistant', content: ''};
    const question: ChatMessage = {role: 'user', content};
    async function* text() {
      for await (const piece of complete(model, [...thread.messages, question], signal)) {
        reply.content += piece;
        yield piece;
      }
    }
    const errors: A2uiError[] = [];
    for await (const {prose, message, error} of thread.parser.stream(text())) {
      if (error) errors.push(error);
      if (prose && speaks) yield {type: 'TEXT_MESSAGE_CONTENT', messageId, delta: prose};
      if (message) yield {...activity, patch: [{op: 'add', path: '/a2ui_operations/-', value: message}]};
    }
    thread.messages.push(question, reply);
    return errors;
  }

  yield {type: 'TEXT_MESSAGE_START', messageId, role: 'assistant'};
  yield {...activity, type: 'ACTIVITY_SNAPSHOT', content: {a2ui_operations: []}};
  let errors = yield* ask(said, true);
  if (errors.length) errors = yield* ask(repairPrompt(errors), false);
  for (const {message} of errors) console.error(`Not repaired: ${message}`);
  if (errors.length) yield {type: 'TEXT_MESSAGE_CONTENT', messageId, delta: ' (Part of this could not be shown.)'};
  yield {type: 'TEXT_MESSAGE_END', messageId};
}

export function modelChat(model: Model): Handler {
  const system: ChatMessage = {role: 'system', content: `${ROLE}\n\n${buildPrompt(options)}`};
  /** The one that was used last comes last. */
  const threads = new Map<string, Thread>();

  async function* events({threadId, runId, messages, forwardedProps}: Run, signal: AbortSignal) {
    const thread = threads.get(threadId) ?? {parser: new ReplyParser(options), messages: [system]};
    threads.delete(threadId);
    threads.set(threadId, thread);
    if (threads.size > MOST_THREADS) threads.delete(threads.keys().next().value!);
    const action = forwardedProps?.a2uiAction?.userAction;
    const said = action
      ? `I used the interface: ${JSON.stringify(action)}`
      : String(messages.findLast((message) => message?.role === 'user')?.content);
    yield {type: 'RUN_STARTED', threadId, runId};
    try {
      yield* answer(model, thread, said, signal);
      yield {type: 'RUN_FINISHED', threadId, runId};
    } catch (error) {
      yield {type: 'RUN_ERROR', message: (error as Error).message};
    }
  }

  return async (request, response) => {
    const run = await readJson<Run>(request);
    if (!Array.isArray(run.messages)) throw new Refusal(400, 'A run needs "messages".');
    const controller = new AbortController();
    response.on('close', () => controller.abort());
    return sendEvents(response, events(run, controller.signal));
  };
}
