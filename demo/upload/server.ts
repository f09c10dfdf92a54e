// An upload route for FileUpload. It keeps the latest files in memory.
import {randomUUID} from 'node:crypto';
import {Refusal, type Handler} from '../http.ts';

const LARGEST_FILE = 5 * 2 ** 20;
const FILES_KEPT = 20;
/** What a browser shows without running anything in it. Any other file is sent back as a download. */
const SHOWN_TYPES = new Set(['image/png', 'image/jpeg', 'image/gif', 'image/webp']);

const files = new Map<string, {type: string; bytes: Buffer}>();

/** Stores the body of the request, and answers with its address in `Location`. */
export const storeFile: Handler = async (request, response) => {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // The rest of a large file is read and dropped, since a browser that is still sending would miss the answer.
    for await (const chunk of request) {
      size += chunk.length;
      if (size <= LARGEST_FILE) chunks.push(chunk);
    }
  } catch {
    throw new Refusal(400, 'The upload was cancelled.');
  }
  if (size > LARGEST_FILE) throw new Refusal(413, 'The file is over 5 MB.');
  const id = randomUUID();
  files.set(id, {type: request.headers['content-type'] ?? '', bytes: Buffer.concat(chunks)});
  for (const old of [...files.keys()].slice(0, -FILES_KEPT)) files.delete(old);
  response.writeHead(201, {location: `/upload/files?id=${id}`}).end();
};

export const sendStoredFile: Handler = (request, response) => {
  const file = files.get(new URLSearchParams(request.url?.split('?')[1]).get('id') ?? '');
  if (!file) throw new Refusal(404, 'There is no such file.');
  const type = SHOWN_TYPES.has(file.type) ? file.type : 'application/octet-stream';
  response.writeHead(200, {'content-type': type}).end(file.bytes);
};
