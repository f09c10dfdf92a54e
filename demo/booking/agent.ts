// A scripted agent: no model is involved. It keeps no state, as each action carries all that its answer needs.
import {setTimeout as pause} from 'node:timers/promises';
import {readJson, sendEvents, type Handler} from '../http.ts';
import {
  blankBooking,
  confirmation,
  create,
  draw,
  formPieces,
  objection,
  progressLine,
  refusal,
  write,
  type Booking,
} from './surfaces.ts';

/** Stands in for the time that a model takes, in milliseconds. */
const BEAT = 200;

const progress = (icon: string, step: string) => write('progress', {icon, step});

async function* form() {
  for (const piece of formPieces) {
    yield draw('booking', piece);
    await pause(BEAT);
  }
  yield progress('edit', 'Waiting for your details');
}

async function* greet() {
  yield* [create('booking'), write('booking', blankBooking())];
  yield* [create('progress'), progress('refresh', 'Preparing the form…'), draw('progress', progressLine)];
  yield* form();
}

async function* book(booking: Booking) {
  const problem = objection(booking);
  if (problem) return yield* [draw('booking', refusal(booking, problem)), progress('warning', 'Not booked yet')];
  yield progress('search', 'Looking for a free table…');
  await pause(3 * BEAT);
  yield progress('event', 'Holding your table…');
  await pause(2 * BEAT);
  yield* [draw('booking', confirmation(booking)), progress('check', 'Confirmed')];
}

export const streamBooking: Handler = (_, response) => sendEvents(response, greet(), 'a2ui');

export const answerAction: Handler = async (request, response) => {
  const {action, error} = await readJson<{action?: {name: string; context?: Booking}; error?: object}>(request);
  if (action?.name === 'book') return sendEvents(response, book({...action.context!}), 'a2ui');
  if (action?.name === 'change') return sendEvents(response, form(), 'a2ui');
  if (error) console.warn('The page reported:', error);
  response.writeHead(204).end();
};
