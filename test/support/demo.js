import {spawn} from 'node:child_process';
import {createInterface} from 'node:readline';

/** Starts the demo server as `npm start` does, on a free port. It gives the origin, and stops after the test `t`. */
export async function startDemo(t, env = {}) {
  const server = spawn(process.execPath, ['--import=tsx', 'demo/server.ts'], {
    env: {...process.env, PORT: '0', ...env},
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\S+/.exec(line);
    if (url) return new URL(url[0]).origin;
  }
  throw new Error('The demo server ended without printing its URL.');
}
