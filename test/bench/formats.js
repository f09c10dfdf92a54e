// Measures the inference formats on the official examples: `node test/bench/formats.js`. It runs the build.
import {cpus} from 'node:os';
import {decodeGenerator, encode} from 'gpt-tokenizer/encoding/o200k_base';
import {buildPrompt} from '../../dist/esm/agent.js';
import {defaultLimits, Session} from '../../dist/esm/core.js';
import {decompile, expressFormat} from '../../dist/esm/express.js';
import {basic, compiledIn, cut, examples} from '../format/express/support.js';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (values) => values.reduce((a, b) => a + b, 0);
const block = (source) => `<a2ui>\n${source}\n</a2ui>`;
const jsonBlock = (messages, indent) => `<a2ui-json>\n${JSON.stringify(messages, null, indent)}\n</a2ui-json>`;

/** Whether the root leads to something that a visitor can see: a text with words in it, or any other leaf. */
function paints(session) {
  return [...session.store.surfaces.values()].some(({id: surfaceId, definitions}) => {
    const hasData = () => Object.keys(session.getData(surfaceId)).length > 0;
    const shows = (id) => {
      const {type, source, children} = definitions.get(id) ?? {};
      if (!type || type === 'Divider') return false;
      if (children.length) return children.some(({ids, template}) => (!template || hasData()) && ids.some(shows));
      const content = source.text ?? source.url ?? source.name;
      return typeof content === 'object' ? hasData() : content !== '';
    };
    return shows('root');
  });
}

function tokensBeforePaint(text, format) {
  const session = new Session({format});
  let count = 0;
  for (const piece of decodeGenerator(encode(text))) {
    session.push(piece);
    count++;
    if (paints(session)) break;
  }
  return count;
}

/** The same for a renderer that takes only whole messages. */
function tokensBeforeWholeMessage(messages, indent) {
  const session = new Session();
  const needed = messages.findIndex((message) => (session.push(message), paints(session))) + 1;
  return encode(jsonBlock(messages.slice(0, needed || undefined), indent).replace(/\s*\]\n<.*$/, '')).length;
}

const programOf = ({messages, catalogs}) => block(decompile(messages, catalogs));

for (const edition of ['0.9', '1.0']) {
  const own = examples.filter((example) => example.edition === edition && example.catalogs.length === 1);
  const express = edition === '1.0' ? 'express' : 'express-0.9';
  const version = edition === '1.0' ? '1.0' : 'v0.9';
  const row = (format, write, whole) => ({
    tokens: sum(own.map((example) => encode(write(example)).length)),
    'median before first paint': median(own.map((example) => tokensBeforePaint(write(example), format))),
    ...(whole && {'with whole messages only': median(own.map(whole))}),
    prompt: encode(buildPrompt({format, version})).length,
  });
  const jsonRow = (indent) =>
    row(
      'json',
      ({messages}) => jsonBlock(messages, indent),
      ({messages}) => tokensBeforeWholeMessage(messages, indent),
    );
  console.log(`A2UI ${version}: ${own.length} examples, o200k_base`);
  console.table({'JSON, indented': jsonRow(2), 'JSON, minified': jsonRow(0), Express: row(express, programOf)});
}

/** Megabytes for each second of CPU time, the median of five runs. */
function throughput(text, size, open) {
  const chunks = cut(text, size);
  const runs = Array.from({length: 5}, () => {
    const start = process.cpuUsage();
    const reader = open();
    for (const chunk of chunks) reader.push(chunk);
    reader.end();
    const {user, system} = process.cpuUsage(start);
    return Buffer.byteLength(text) / (user + system);
  });
  return Number(median(runs).toFixed(1));
}

const ignore = () => {};
const compiler = () =>
  expressFormat.read(
    {limits: defaultLimits, catalogs: () => [basic['1.0']], compiled: compiledIn([basic['1.0']])},
    {message: ignore, prose: ignore, error: ignore, refuse: ignore},
  );
const programs = examples
  .filter(({edition}) => edition === '1.0')
  .map(programOf)
  .join('\n');
const lines = (count, line) => Array.from({length: count}, (_, i) => line(i)).join('\n');
const inputs = {
  'the 1.0 examples': (n) => lines(n / 1000, (i) => programs.replaceAll('surface("', `surface("${i}`)),
  'one long column': (n) =>
    block(
      `root = Column([${lines(n, (i) => `t${i},`)}])\n${lines(n, (i) => `t${i} = Text("Row number ${i}", "caption")`)}`,
    ),
  'one long text': (n) => block(`root = Text("${'Some words and more. '.repeat(2 * n)}")`),
  'one list of data': (n) =>
    block(`root = Divider()\n$/rows = [${lines(n, (i) => `{id: ${i}, name: "Item ${i}", price: 4.5},`)}]`),
  'bad statements': (n) => block(lines(n, (i) => `t${i} = Text("Row number ${i}, "caption")`)),
};
// Once over the examples, so that the first row does not pay for the engine's own compiler.
throughput(inputs['the 1.0 examples'](20_000), 64, compiler);
const table = {};
for (const [name, make] of Object.entries(inputs)) {
  for (const text of [make(4000), make(40_000)]) {
    table[`${name}, ${Math.round(text.length / 1000)} kB`] = Object.fromEntries(
      [text.length, 1024, 4].map((size) => [
        size > 1024 ? 'whole' : `chunks of ${size}`,
        throughput(text, size, compiler),
      ]),
    );
  }
}
console.log(`The compiler, in MB for each second of CPU time: Node ${process.version}, ${cpus()[0].model}`);
console.table(table);
