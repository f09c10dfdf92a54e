import {type Json, mapValues, member} from '../../protocol/json.ts';
import {chunksOf, type ModelText} from '../chunks.ts';
import {ScreenError} from './error.ts';
import type {Decide, DecisionAnswer, DecisionQuestion} from './questions.ts';
import {ObjectReader} from './text.ts';

/** Any chat model: one prompt in, its reply out, whole or as it streams. */
export type Chat = (prompt: string, options: {signal: AbortSignal}) => ModelText | PromiseLike<ModelText>;

const INSTRUCTIONS = `Answer each question about the state. Reply with one JSON object and nothing else.
Its keys are the names of the questions. Its values depend on the type of the question:
- noul: the probability that the answer is yes, a number from 0 to 1.
- choice: the key of the criterion that fits best, a string.
- score: the index of the criterion that fits best, a number counted from 0.`;

function plainAnswer({type, criteria}: DecisionQuestion, value: Json | undefined): Json | undefined {
  const answer = member(value, type) ?? value;
  if (type === 'choice') {
    const alike = Object.keys(criteria).filter((name) => name.toLowerCase() === String(answer).toLowerCase());
    return alike.length === 1 ? alike[0] : answer;
  }
  if (/^(true|yes)$/i.test(String(answer))) return 1;
  if (/^(false|no)$/i.test(String(answer))) return 0;
  return typeof answer === 'string' && /^[\d.]+$/.test(answer) ? Number(answer) : answer;
}

/** Makes a `decide` from a chat model, for use without a decision model. All questions go in one prompt. */
export const chatDecider =
  (chat: Chat): Decide =>
  async ({state, questions}, options) => {
    const prompt = `${INSTRUCTIONS}\n\nState: ${JSON.stringify(state)}\n\nQuestions: ${JSON.stringify(questions)}`;
    const reply = await chat(prompt, options);
    const reader = new ObjectReader();
    for await (const chunk of chunksOf(reply)) {
      reader.push(chunk);
      if (reader.value || reader.parser.fault) break;
    }
    const {value, fault} = reader;
    if (!value) throw new ScreenError('DECIDER_FAILED', `The chat model's reply is not usable: ${fault}.`);
    const answer = (question: DecisionQuestion, name: string) =>
      ({
        type: question.type,
        [question.type]: plainAnswer(question, member(value, name) ?? member(value.answers, name)),
      }) as DecisionAnswer;
    return {answers: mapValues(questions, answer)};
  };
