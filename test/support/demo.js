import {spawn} from 'node:child_process';
import {createInterface} from 'node:readline';

/** Starts the demo server as `npm start` does, on a free port. It gives the origin, and stops after the test `t`. */
export async function startDemo(t, env = {}) {
  const server = spawn(process.execPath, ['demo/server.ts'], {
    // A model named in the developer's own environment must not be called by a test.
    env: {...process.env, A2UI_MODEL_URL: '', A2UI_MODEL_KEY: '', A2UI_MODEL_NAME: '', PORT: '0', ...env},
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\S+/.exec(line);
    if (url) return new URL(url[0]).origin;
  }
  throw new Error('The demo server ended without printing its URL.');
}
