// A scripted AG-UI agent: it looks for a few words, and no model is involved.
import {randomUUID} from 'node:crypto';
import {setTimeout as pause} from 'node:timers/promises';
import {
  blankBooking,
  confirmation,
  create,
  draw,
  formPieces,
  LARGEST_PARTY,
  literally,
  objection,
  refusal,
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

const OFFER = 'Fill in the rest and I will hold it for you.';
const WANTS_TABLE = /book|table|reserv|dinner/i;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

const form = formPieces.map((piece) => draw('booking', piece));

/** The number in "a table for 4" or "for four", if there is one. */
function partyIn(words: string): number | undefined {
  const [, count] =
    new RegExp(`\\bfor (\\d+|${NUMBER_WORDS.join('|')})\\b(?! ?[ap]m|:)`).exec(words.toLowerCase()) ?? [];
  if (!count) return undefined;
  return NUMBER_WORDS.includes(count) ? NUMBER_WORDS.indexOf(count) : Number(count);
}

async function* book(booking: Booking) {
  const problem = objection(booking);
  yield* show([draw('booking', problem ? refusal(booking, problem) : confirmation(booking))]);
  yield* say(problem ? 'I could not book that yet.' : `All set, ${literally(booking.name.trim())}. See you then!`);
}

async function* offerTable(guests: number | undefined, offeredBefore: boolean) {
  if (guests !== undefined && (guests < 1 || guests > LARGEST_PARTY)) {
    return yield* say(`Our tables seat 1 to ${LARGEST_PARTY}, so I cannot book one for ${guests}.`);
  }
  yield* say(`A table${guests ? ` for ${guests}` : ''}, gladly. ${OFFER}`);
  const opening = offeredBefore ? [] : [create('booking'), write('booking', blankBooking())];
  // Only the path that changes is written, so that what the visitor has filled in stays.
  yield* show([...opening, ...(guests ? [write('booking', guests, '/guests')] : []), ...form]);
}

async function* answer({messages, forwardedProps}: Run) {
  const action = forwardedProps?.a2uiAction?.userAction;
  const words = String(messages.findLast((message) => message?.role === 'user')?.content);
  const offeredBefore = messages.some(
    (message) => message?.role === 'assistant' && String(message.content).endsWith(OFFER),
  );
  if (action?.name === 'book') yield* book({...action.context!});
  else if (action) {
    yield* say('Of course. Change whatever you like.');
    yield* show(form);
  } else if (WANTS_TABLE.test(words)) yield* offerTable(partyIn(words), offeredBefore);
  else if (/open|hour|when/i.test(words)) yield* say('We are open every day from noon to 11 pm.');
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
