import {createOpenAICompatible} from '@ai-sdk/openai-compatible';

export type Model = ReturnType<ReturnType<typeof createOpenAICompatible>>;

/**
 * The model that the environment names, if it names one. Its URL is the base of an OpenAI-compatible API, such as
 * `http://127.0.0.1:11434/v1`, or the whole `/chat/completions` URL. Local servers often need no key.
 */
export function modelFromEnvironment(): Model | undefined {
  const {A2UI_MODEL_URL: address, A2UI_MODEL_KEY: key, A2UI_MODEL_NAME: name} = process.env;
  if (!address && !key && !name) return undefined;
  if (!address || !name) throw new Error('To use a model, set both A2UI_MODEL_URL and A2UI_MODEL_NAME.');
  const {origin, pathname, searchParams} = new URL(address);
  const provider = createOpenAICompatible({
    name: 'demo',
    baseURL: origin + pathname.replace(/\/chat\/completions\/?$/, ''),
    queryParams: searchParams.size ? Object.fromEntries(searchParams) : undefined,
    apiKey: key || undefined,
  });
  return provider(name);
}
