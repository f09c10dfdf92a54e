import {MockLanguageModelV4} from 'ai/test';

export const finish = (unified) => ({
  type: 'finish',
  finishReason: {unified},
  usage: {inputTokens: {total: 1}, outputTokens: {total: 1}},
});

/** The chunks of a reply with these words. */
export const says = (words, reason = 'stop') => [
  {type: 'text-start', id: 't'},
  ...words.match(/[^]{1,4}/g).map((delta) => ({type: 'text-delta', id: 't', delta})),
  {type: 'text-end', id: 't'},
  finish(reason),
];

/** A model that gives these replies in turn. */
export const modelOf = (replies) =>
  new MockLanguageModelV4({doStream: async () => ({stream: ReadableStream.from(replies.shift())})});
