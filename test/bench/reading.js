// Times the JSON reader against JSON.parse, and controlled generation up to its layout: node test/bench/reading.js
import {readFileSync} from 'node:fs';
import {generateScreen, loadGrammar} from '../../src/agent/index.ts';
import {jsonFormat} from '../../src/format/json.ts';
import {defaultLimits} from '../../src/protocol/limits.ts';
import {jsonl, text, update, write} from '../support/messages.js';

async function report(label, runs, work) {
  const times = [];
  while (times.length < runs) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const first = times[0];
  const median = times.sort((a, b) => a - b)[runs >> 1];
  console.log(`${label}: first ${first.toFixed(1)} ms, median ${median.toFixed(1)} ms`);
}

let grammar;
await report('loadGrammar', 5, () => (grammar = loadGrammar(readFileSync('demo/screens.md', 'utf8'))));
const decide = async ({questions}) => ({
  answers: Object.fromEntries(Object.keys(questions).map((name) => [name, {noul: 1, score: 1, choice: 'checkout'}])),
});
await report('generateScreen up to the layout', 101, async () => {
  const screen = generateScreen({grammar, prompt: 'Pay', decide});
  await screen.next();
  await screen.return();
});

const many = (make) => Array.from({length: 20_000}, (_, i) => make(i));
const inputs = {
  'one message': jsonl([update(many((i) => text(`t${i}`, `Some text, number ${i}`, {variant: 'body'})))]),
  '20,000 lines': jsonl(many((i) => write(`/items/${i}`, i))),
};
for (const [name, input] of Object.entries(inputs)) {
  const label = `${name}, ${(input.length / 1e6).toFixed(1)} MB`;
  const lines = input.trim().split('\n');
  await report(`${label}, JSON.parse`, 7, () => lines.map((line) => JSON.parse(line)));
  for (const size of [input.length, 65_536, 4]) {
    await report(`${label}, in chunks of ${size}`, 7, () => {
      const reader = jsonFormat.read({limits: defaultLimits}, {message() {}, prose() {}, error: console.error});
      for (let at = 0; at < input.length; at += size) reader.push(input.slice(at, at + size));
      reader.end();
    });
  }
}
