// A scripted AG-UI agent: it looks for a few words, and no model is involved.
import {randomUUID} from 'node:crypto';
import {setTimeout as pause} from 'node:timers/promises';
import {
  blankBooking,
  confirmation,
  create,
  draw,
  formPieces,
  objection,
  write,
  type Booking,
} from '../booking/surfaces.ts';
import {readJson, Refusal, sendEvents, type Handler} from '../http.ts';

export interface Run {
  threadId: string;
  runId: string;
  messages: {role: string; content?: unknown}[];
  forwardedProps?: {a2uiAction?: {userAction?: {name: string; context?: Booking}}};
}

/** Stands in for the time that a model takes over a word, in milliseconds. */
const BEAT = 25;

async function* say(text: string) {
  const messageId = randomUUID();
  yield {type: 'TEXT_MESSAGE_START', messageId, role: 'assistant'};
  for (const delta of text.split(/(?<= )/)) {
    yield {type: 'TEXT_MESSAGE_CONTENT', messageId, delta};
    await pause(BEAT);
  }
  yield {type: 'TEXT_MESSAGE_END', messageId};
}

/** As in AG-UI's middleware, each snapshot repeats the operations before it. */
async function* show(operations: object[]) {
  const activity = {type: 'ACTIVITY_SNAPSHOT', messageId: randomUUID(), activityType: 'a2ui-surface', replace: true};
  for (let count = 1; count <= operations.length; count++) {
    yield {...activity, content: {a2ui_operations: operations.slice(0, count)}};
    await pause(4 * BEAT);
  }
}

async function* answer({messages, forwardedProps}: Run) {
  const action = forwardedProps?.a2uiAction?.userAction;
  const words = String(messages.findLast((message) => message?.role === 'user')?.content);
  const form = formPieces.map((piece) => draw('booking', piece));
  if (action?.name === 'book') {
    const booking = {...action.context!};
    const refusal = objection(booking);
    if (!refusal) yield* show([draw('booking', confirmation(booking))]);
    yield* say(refusal ?? `All set, ${booking.name.trim()}. See you then!`);
  } else if (action) {
    yield* say('Of course. Change whatever you like.');
    yield* show(form);
  } else if (/book|table|reserv|dinner/i.test(words)) {
    const guests = Number(/\bfor ([1-8])\b/.exec(words)?.[1] ?? 2);
    yield* say(`A table for ${guests}, gladly. Fill in the rest and I will hold it for you.`);
    yield* show([create('booking'), write('booking', {...blankBooking(), guests}), ...form]);
  } else if (/open|hour|when/i.test(words)) yield* say('We are open every day from noon to 11 pm.');
  else yield* say('I am only a script. Ask me to book a table, or when we are open.');
}

async function* events(run: Run) {
  const {threadId, runId} = run;
  yield {type: 'RUN_STARTED', threadId, runId};
  yield* answer(run);
  yield {type: 'RUN_FINISHED', threadId, runId};
}

export const runChat: Handler = async (request, response) => {
  const run = await readJson<Run>(request);
  if (!Array.isArray(run.messages)) throw new Refusal(400, 'A run needs "messages".');
  return sendEvents(response, events(run));
};
