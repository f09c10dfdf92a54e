// Scripted stand-ins for the two models: keyword rules and prepared text, with pauses like a model's.
import {setTimeout as pause} from 'node:timers/promises';
import type {Decide, DecisionAnswer, DecisionQuestion, Write} from '../../src/agent/index.ts';
import {mapValues, type JsonObject} from '../../src/protocol/json.ts';

const DECISION_MS = 200;
const FIRST_WORD_MS = 400;
const CHUNK_MS = 20;

/** The words that make an option, or a yes, the answer. */
const CUES: Record<string, RegExp> = {
  settings: /setting|preference|notification/i,
  checkout: /pay|checkout|buy|order/i,
  confirmation: /cancel|delete|confirm/i,
  list: /list|show|browse|podcast/i,
  has_intro: /setting|preference|notification/i,
  has_reset: /default|reset/i,
  has_delivery: /deliver|ship/i,
  has_coupon: /discount|voucher|code/i,
  has_effects: /cancel|delete/i,
  has_search: /search|all/i,
  emphasis: /cancel|delete/i,
  severity: /cancel|delete/i,
  switch: /"on":true|summary/i,
  slider: /volume/i,
  field: /@/,
  play: /podcast/i,
};

const TEXTS: Record<string, JsonObject> = {
  settings: {
    title: 'Notifications',
    intro: 'Choose how and when we get in touch.',
    rows: [
      {label: 'Alert me about new messages', on: true, amount: 0, text: ''},
      {label: 'Send a weekly summary', on: false, amount: 0, text: ''},
      {label: 'Alert volume', on: false, amount: 60, text: ''},
      {label: 'Send email to', on: false, amount: 0, text: 'me@example.com'},
    ],
  },
  checkout: {
    title: 'Your order',
    lines: [
      {name: 'Espresso beans, 2 bags', price: '€24.00'},
      {name: 'Paper filters', price: '€4.50'},
      {name: 'Delivery', price: '€3.90'},
    ],
    total: '€32.40',
    pay: 'Pay €32.40',
  },
  confirmation: {
    title: 'Cancel your plan?',
    intro: 'Your plan stays active until the end of this billing period.',
    effects: ['Shared folders become read-only.', 'Files over the free 5 GB are deleted after 30 days.'],
    decline: 'Keep my plan',
    accept: 'Cancel the plan',
  },
  list: {
    title: 'Your podcasts',
    items: [
      {name: 'How bridges stand', detail: 'Engineering, 42 minutes'},
      {name: 'A history of salt', detail: 'Food, 55 minutes'},
      {name: 'The night sky in winter', detail: 'Science, 28 minutes'},
    ],
  },
};

function answer(question: DecisionQuestion, name: string, request: string): DecisionAnswer {
  const cued = CUES[name]?.test(request);
  if (question.type === 'noul') return {type: 'noul', noul: cued ? 0.9 : 0.1};
  if (question.type === 'score') return {type: 'score', score: cued ? question.criteria.length - 1 : 0};
  const options = Object.keys(question.criteria);
  const about = name.startsWith('control') ? question.instructions : request;
  const otherwise = name === 'screen' ? options.at(-1)! : options[0];
  return {type: 'choice', choice: options.find((option) => CUES[option]?.test(about)) ?? otherwise};
}

export const decide: Decide = async ({state, questions}, {signal}) => {
  await pause(DECISION_MS, undefined, {signal});
  return {answers: mapValues(questions, (question, name) => answer(question, name, String(state.request)))};
};

export const write: Write = async function* ({screen, signal}) {
  await pause(FIRST_WORD_MS, undefined, {signal});
  for (const chunk of JSON.stringify(TEXTS[screen]).match(/.{1,6}/g)!) yield pause(CHUNK_MS, chunk, {signal});
};
