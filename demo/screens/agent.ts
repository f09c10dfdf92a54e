import {readFileSync} from 'node:fs';
import {generateScreen, loadGrammar, ScreenError, type Decide, type Write} from '../../src/agent/index.ts';
import {readJson, Refusal, type Handler} from '../http.ts';
import * as standIns from './stand-ins.ts';

const grammar = loadGrammar(readFileSync(new URL('../screens.md', import.meta.url), 'utf8'));

/** Answers with JSON Lines: A2UI messages and, for the page's timeline, when each step began and ended. */
export const streamScreen: Handler = async (request, response) => {
  const {prompt} = await readJson<{prompt?: unknown}>(request);
  if (typeof prompt !== 'string') throw new Refusal(400, 'The body needs a "prompt".');
  const left = new AbortController();
  response.on('close', () => left.abort()).writeHead(200, {'content-type': 'application/jsonl'});
  const start = performance.now();
  const send = (entry: object) => response.write(`${JSON.stringify({...entry, at: performance.now() - start})}\n`);

  const decide: Decide = (asked, options) => {
    const count = Object.keys(asked.questions).length;
    send({step: `${asked.state.text ? 'Details' : 'Layout'}: ${count} ${count > 1 ? 'questions' : 'question'}`});
    return standIns.decide(asked, options);
  };
  const write: Write = (asked) => {
    send({step: `Text of a ${asked.screen} screen`});
    return standIns.write(asked);
  };

  try {
    for await (const message of generateScreen({grammar, prompt, decide, write, signal: left.signal})) send({message});
    send({outcome: 'Done.'});
  } catch (error) {
    if (!(error instanceof ScreenError)) throw error;
    const fallback = error.code === 'NO_SCREEN_FITS' ? ' An agent would now fall back to Express.' : '';
    send({outcome: error.message + fallback});
  }
  response.end();
};
