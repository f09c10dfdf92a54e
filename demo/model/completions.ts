// A client for the streaming chat completions of any OpenAI-compatible API.
import {EventSourceParserStream} from 'eventsource-parser/stream';

export interface Model {
  /** The API's base, such as `http://127.0.0.1:11434/v1`, or its whole `/chat/completions` URL. */
  url: string;
  key?: string;
  name: string;
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** The model that the environment names, if it names one. Local servers often need no key. */
export function modelFromEnvironment(): Model | undefined {
  const {A2UI_MODEL_URL: url, A2UI_MODEL_KEY: key, A2UI_MODEL_NAME: name} = process.env;
  if (!url && !key && !name) return undefined;
  if (!url || !name) throw new Error('To use a model, set both A2UI_MODEL_URL and A2UI_MODEL_NAME.');
  return {url, key, name};
}

/** The text of the model's answer, as it is written. */
export async function* complete(model: Model, messages: ChatMessage[], signal: AbortSignal): AsyncGenerator<string> {
  const url = new URL(model.url);
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/?$/, '/chat/completions');
  const response = await fetch(url, {
    method: 'POST',
    headers: {'content-type': 'application/json', ...(model.key && {authorization: `Bearer ${model.key}`})},
    body: JSON.stringify({model: model.name, messages, stream: true}),
    signal,
  }).catch((cause: unknown) => {
    throw new Error('The model could not be reached.', {cause});
  });
  // The body of a refusal may quote the key, and this message goes to the page.
  if (!response.ok || !response.headers.get('content-type')?.includes('text/event-stream')) {
    await response.body?.cancel();
    throw new Error(response.ok ? 'The model did not stream its answer.' : `The model answered ${response.status}.`);
  }
  const events = response.body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const {data} of events) {
    if (data === '[DONE]') return;
    const {choices, error} = JSON.parse(data);
    if (error) throw new Error('The model broke off its answer with an error.');
    const text: unknown = choices?.[0]?.delta?.content;
    if (text && typeof text === 'string') yield text;
  }
}
