// Where the work is kept: in the browser's storage, a draft for each example, and in the page's address.

const KEY = 'a2ui-playground';

export const lastOpened = () => localStorage.getItem(KEY);

/** A draft is `{example, format, text}`. */
export const storedDraft = (example) => JSON.parse(localStorage.getItem(`${KEY}/${example}`));

export function store(draft) {
  localStorage.setItem(KEY, draft.example);
  localStorage.setItem(`${KEY}/${draft.example}`, JSON.stringify(draft));
}

const through = (data, transform) => new Response(new Blob([data]).stream().pipeThrough(transform));

/** The draft goes in the fragment, which reaches no server. */
export async function toFragment(draft) {
  const bytes = await through(JSON.stringify(draft), new CompressionStream('deflate')).bytes();
  return `#${bytes.toBase64({alphabet: 'base64url', omitPadding: true})}`;
}

/** Rejects if the fragment is damaged, as one is that a mail program has cut short. */
export async function fromFragment(fragment) {
  const bytes = Uint8Array.fromBase64(fragment.slice(1), {alphabet: 'base64url'});
  const {example, format, text} = await through(bytes, new DecompressionStream('deflate')).json();
  if (typeof text !== 'string') throw new TypeError('The address holds no text.');
  return {example, format, text};
}
