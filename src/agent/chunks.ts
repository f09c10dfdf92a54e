/** Model clients give no text with some chunks, and a response's body gives UTF-8. */
type Chunk = string | Uint8Array | null | undefined;

/** What a model writes, whole or as it streams. */
export type ModelText = string | Iterable<Chunk> | AsyncIterable<Chunk>;

export async function* chunksOf(text: ModelText): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of typeof text === 'string' ? [text] : text) {
    if (typeof chunk === 'string') yield chunk;
    else if (chunk instanceof Uint8Array) yield decoder.decode(chunk, {stream: true});
    else if (chunk) throw new TypeError("A model's text must come as strings or bytes.");
  }
}
