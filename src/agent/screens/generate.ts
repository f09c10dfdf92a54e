import {type Json, type JsonObject, sameJson} from '../../protocol/json.ts';
import type {AgentMessage} from '../../protocol/messages.ts';
import {chunksOf, type ModelText} from '../chunks.ts';
import {ScreenError} from './error.ts';
import type {Grammar, Part, Question} from './grammar.ts';
import {type Choices, fieldsFor, questionsFor} from './layout.ts';
import {Placeholders} from './placeholders.ts';
import {type Decide, readAnswer, readOption, toDecision} from './questions.ts';
import {cachedGrammar, type ScreenGrammar} from './screen-grammar.ts';
import {GrowingText, schemaOf} from './text.ts';
import {Waiting} from './waiting.ts';

export interface WriteRequest {
  /** A whole prompt for a text model: the context, the request and the schema. */
  prompt: string;
  /** The JSON Schema of the object to write, for models with structured output. */
  schema: JsonObject;
  /** The kind of screen that was chosen. */
  screen: string;
  signal: AbortSignal;
}

/** Writes one JSON object, as text that may be cut anywhere. */
export type Write = (request: WriteRequest) => ModelText | PromiseLike<ModelText>;

export interface ScreenOptions {
  /** Markdown, or what `loadGrammar` made of it. */
  grammar: string | ScreenGrammar;
  /** What the visitor wants to see or do. */
  prompt: string;
  decide: Decide;
  write: Write;
  signal?: AbortSignal;
  /** Default `screen`. */
  surfaceId?: string;
  /** The longest wait for an answer or for the next piece of text, in milliseconds. Default 10,000. */
  timeout?: number;
}

type Asked = [name: string, question: Question][];
type Ask = (asked: Asked, text?: JsonObject) => Promise<unknown>;

/** One batch holds the questions of every kind, since the kind is not known yet. Only the chosen one's are read. */
async function chooseLayout(grammar: Grammar, ask: Ask): Promise<{screen: string; parts: Part[]; choices: Choices}> {
  const {choice, kinds, questions} = grammar;
  const optional = kinds.flat().flatMap(({part, threshold}) => (threshold && part.question ? [part.question] : []));
  const batch = new Set([choice, ...optional, ...questions.filter((question) => !question.late)]);
  const reply = await ask([...batch].map((question) => [question.name, question]));

  const chosen = readOption(reply, choice.name, choice);
  if (!kinds[chosen]) throw new ScreenError('NO_SCREEN_FITS', 'No kind of screen in the grammar fits the request.');
  const isWanted = ({question}: Part, threshold: number) =>
    !threshold || !question || readAnswer(reply, question.name, question) >= threshold;
  const parts = kinds[chosen].flatMap(({part, threshold}) => (isWanted(part, threshold) ? [part] : []));
  const choices: Choices = new Map();
  for (const question of questionsFor(grammar, parts)) {
    if (!question.late) choices.set(question, readOption(reply, question.name, question));
  }
  return {screen: choice.options[chosen].name, parts, choices};
}

/** Asks, in one batch, the questions that needed the text. */
async function followUp(questions: Question[], text: JsonObject, ask: Ask): Promise<Choices> {
  const askedOf = (question: Question): Asked => {
    const {name, each, instructions} = question;
    if (!each) return [[name, question]];
    return ((text[each.list] ?? []) as Json[]).map((item, i) => [
      `${name}_${i}`,
      {...question, instructions: `${instructions}\nThe ${each.item}: ${JSON.stringify(item)}`},
    ]);
  };
  const batch = questions.map(askedOf);
  const reply = batch.flat().length ? await ask(batch.flat(), text) : undefined;
  return new Map(
    questions.map((question, i) => {
      const answers = batch[i].map(([name]) => readOption(reply, name, question));
      return [question, question.each ? answers : answers[0]];
    }),
  );
}

/**
 * Draws a screen in three steps: a layout that `decide` picks from the grammar, the text as `write` streams it, and
 * the details that depend on the text. It throws a `ScreenError`; what it yielded before that stays usable.
 */
export async function* generateScreen(options: ScreenOptions): AsyncGenerator<AgentMessage, void> {
  const {prompt, decide, write, surfaceId = 'screen', timeout = 10_000} = options;
  const screens = typeof options.grammar === 'string' ? cachedGrammar(options.grammar) : options.grammar;
  if (!screens?.grammar)
    throw new ScreenError('INVALID_GRAMMAR', 'The grammar must be a string or come from loadGrammar.');
  const {grammar, version} = screens;
  const {context} = grammar;
  const waiting = new Waiting(timeout, options.signal);
  const {signal} = waiting;
  const ask: Ask = (asked, text) => {
    const questions = Object.fromEntries(asked.map(([name, question]) => [name, toDecision(question)]));
    const state = {context, request: prompt, ...(text && {text})};
    return waiting.for('decider', () => decide({state, questions}, {signal}));
  };
  const update = (components: JsonObject[]): AgentMessage[] =>
    components.length ? [{version, updateComponents: {surfaceId, components}} as AgentMessage] : [];
  let chunks: AsyncIterator<string> | undefined;
  let placeholders: Placeholders | undefined;

  try {
    const {screen, parts, choices} = await chooseLayout(grammar, ask);
    const layout = screens.compile(surfaceId, parts, choices);
    placeholders = new Placeholders(layout.waits);
    for (const message of layout.messages) yield placeholders.cover(message);

    const fields = fieldsFor(parts);
    const text = new GrowingText(fields);
    if (fields.length) {
      const schema = schemaOf(fields);
      const task = `Write the text of a "${screen}" screen for this request, in its language: ${JSON.stringify(prompt)}`;
      const form = `Reply with one JSON object and nothing else, with its keys in the order of this schema:`;
      const request = {prompt: `${context}\n\n${task}\n\n${form}\n${JSON.stringify(schema)}`.trim(), schema, screen};
      const written = await waiting.for('writer', async () => chunksOf(await write({...request, signal})));
      chunks = written;
      while (!text.done) {
        const next = await waiting.for('writer', () => written.next());
        if (next.done) break;
        for (const [path, value] of text.push(next.value)) yield {version, updateDataModel: {surfaceId, path, value}};
        yield* update(placeholders.release(text.started, text.finished));
      }
    }

    const late = questionsFor(grammar, parts).filter((question) => question.late);
    const whole = fields.length ? text.end() : {};
    const names = new Set(Object.keys(whole));
    yield* update(placeholders.release(names, names));
    const details = await followUp(late, whole, ask);
    if (!details.size) return;
    const final = screens.compile(surfaceId, parts, new Map([...choices, ...details]));
    const drawn = new Map(layout.components.map((component) => [component.id, component]));
    yield* update(final.components.filter((component) => !sameJson(component, drawn.get(component.id))));
  } catch (thrown) {
    yield* update(placeholders?.giveUp() ?? []);
    throw thrown;
  } finally {
    waiting.stop();
    // Not awaited: a writer that hangs would hang here too.
    Promise.resolve(chunks?.return?.()).catch(() => {});
  }
}
