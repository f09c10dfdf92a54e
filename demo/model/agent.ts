// The chat demo's agent when a model is configured. The model writes Express, and the page gets valid A2UI in the AI
// SDK's stream. The route keeps nothing: the page sends the history, and asks for a repair when one is needed.
import {readFile} from 'node:fs/promises';
import {
  APICallError,
  convertToModelMessages,
  pipeUIMessageStreamToResponse,
  safeValidateUIMessages,
  streamText,
  toUIMessageStream,
} from 'ai';
import {
  buildPrompt,
  compileUIMessageStream,
  fromUIMessages,
  ReplyParser,
  type AgentOptions,
  type Macro,
} from '../../src/agent/index.ts';
import {readJson, Refusal, type Handler} from '../http.ts';
import type {Model} from './model.ts';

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

/** The body of a refusal may quote the key, and these words go to the page. */
function describe(error: unknown): string {
  if (!APICallError.isInstance(error)) return 'The model broke off its answer.';
  return error.statusCode ? `The model answered ${error.statusCode}.` : 'The model could not be reached.';
}

function answer(model: Model): Handler {
  const instructions = `${ROLE}\n\n${buildPrompt(options)}`;
  return async (request, response) => {
    const sent = await safeValidateUIMessages({messages: (await readJson<{messages: unknown}>(request)).messages});
    if (!sent.success) throw new Refusal(400, 'The body needs "messages", a list of UI messages.');
    const {messages, history} = fromUIMessages(sent.data);
    // The page closes the request when the visitor stops the turn, and when the model has been silent for too long.
    const closed = new AbortController();
    response.on('close', () => closed.abort());
    const {stream} = streamText({
      model,
      instructions,
      messages: await convertToModelMessages(messages),
      abortSignal: closed.signal,
      maxRetries: 0,
      onError: ({error}) => console.error(describe(error)),
    });
    const parser = new ReplyParser({...options, history});
    const compiled = compileUIMessageStream(toUIMessageStream({stream, onError: describe}), parser);
    await pipeUIMessageStreamToResponse({response, stream: compiled});
  };
}

const sendPage: Handler = async (_, response) => {
  const page = await readFile(new URL('../chat/index.html', import.meta.url), 'utf8');
  response.writeHead(200, {'content-type': 'text/html; charset=utf-8'});
  response.end(page.replace('protocol="ag-ui"', 'protocol="ai-sdk"'));
};

/** They take the place of the scripted chat's. */
export const modelRoutes = (model: Model): Record<string, Handler> => ({
  'GET /chat/': sendPage,
  'POST /chat/agent': answer(model),
});
