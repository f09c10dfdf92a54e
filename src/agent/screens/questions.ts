import {quote} from '../../protocol/errors.ts';
import {type JsonObject, member} from '../../protocol/json.ts';
import {ScreenError} from './error.ts';
import type {Question} from './grammar.ts';

/** A question as the decision API takes it. `noul` is its word for yes or no. */
export type DecisionQuestion = {instructions: string} & (
  | {type: 'noul'; criteria?: {true: string; false: string}}
  | {type: 'choice'; criteria: Record<string, string>}
  | {type: 'score'; criteria: string[]}
);

/** `noul` is the probability of yes; `score` counts from 0 and may be fractional. */
export type DecisionAnswer = {type?: string} & ({noul: number} | {choice: string} | {score: number});

export interface DecisionRequest {
  state: JsonObject;
  questions: Record<string, DecisionQuestion>;
}

export type Decide = (
  request: DecisionRequest,
  options: {signal: AbortSignal},
) => Promise<{answers: Record<string, DecisionAnswer>}>;

export function toDecision({type, instructions, options}: Question): DecisionQuestion {
  if (type === 'score') return {type, instructions, criteria: options.map((option) => option.criterion)};
  if (!options.length) return {type: 'noul', instructions};
  const byName = Object.fromEntries(options.map(({name, criterion}) => [name, criterion]));
  return {type, instructions, criteria: byName} as DecisionQuestion;
}

/** The answer as a number: the probability of yes, the score, or the place of the choice among the options. */
export function readAnswer(reply: unknown, name: string, {type, options}: Question): number {
  const answer = member(member(reply, 'answers'), name);
  const given = member(answer, type);
  const value = type === 'choice' ? options.findIndex((option) => option.name === given) : given;
  const highest = type === 'noul' ? 1 : options.length - 1;
  if (typeof value === 'number' && value >= 0 && value <= highest) return value;
  const wanted = type === 'choice' ? `one of ${options.map((o) => o.name).join(', ')}` : `from 0 to ${highest}`;
  const found = answer === undefined ? 'there is none' : `it is ${JSON.stringify(answer).slice(0, 200)}`;
  throw new ScreenError('DECIDER_FAILED', `The answer to ${quote(name)} needs a "${type}" ${wanted}, but ${found}.`);
}

/** The place among the options of the one that was answered. */
export function readOption(reply: unknown, name: string, question: Question): number {
  const nearest = Math.round(readAnswer(reply, name, question));
  return question.type === 'noul' ? question.options.findIndex((o) => o.name === String(nearest === 1)) : nearest;
}
