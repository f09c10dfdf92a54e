// Turns results into Markdown tables. A result is a list of samples, or the error that ended a run.
import {existsSync, readFileSync} from 'node:fs';
import {SourceMap} from 'node:module';
import {OUR_FILE, PEERS} from './scripts.js';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const figure = (value) => value.toLocaleString('en-US', {maximumFractionDigits: value < 20 ? 1 : 0});

export function table(head, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const rule = head.map((_, column) => (column ? '--:' : '---'));
  const shown = rows.map((cells) => cells.map((cell) => (typeof cell === 'number' ? figure(cell) : (cell ?? '–'))));
  return `${[head, rule, ...shown].map(line).join('\n')}\n`;
}

function middle(result, key) {
  if (!Array.isArray(result)) return result && (result.cell ?? 'failed');
  return key in result[0] ? median(result.map((each) => each[key])) : undefined;
}

/** How many times less than the best peer ours takes, if both were measured. */
function lead(results, key) {
  const peers = PEERS.map((name) => middle(results[name], key)).filter(Number.isFinite);
  const ours = middle(results.ours, key);
  return peers.length && Number.isFinite(ours) ? Math.min(...peers) / ours : undefined;
}

/** Rounded down, so that a miss never shows as the goal. */
export const ratio = (value) => value && `${(Math.floor(value * 10) / 10).toFixed(1)}x`;

/** `measured` pairs each workload with its results by contestant. */
export function comparison(measured, names, withMean) {
  const row = (title, results, key) => [
    title,
    ...names.map((name) => middle(results[name], key)),
    ratio(lead(results, key)),
  ];
  const rows = measured.map(([{title}, results]) => [
    ...row(title, results, 'cpu'),
    middle(results.ours, 'style'),
    middle(results.ours, 'layout'),
  ]);
  const leads = measured.map(([, results]) => lead(results, 'cpu'));
  if (withMean && leads.every(Boolean)) {
    const mean = Math.exp(leads.reduce((sum, each) => sum + Math.log(each), 0) / leads.length);
    rows.push([`Geometric mean of ${leads.length}`, ...names.map(() => ''), ratio(mean), '', '']);
  }
  for (const [{title, heap}, results] of measured) {
    if (heap) rows.push([...row(`Heap in MB: ${title}`, results, 'heap'), '', '']);
  }
  return table(['Workload', ...names, 'Best peer ÷ ours', 'Our style', 'Our layout'], rows);
}

/** The functions with the most samples of their own, placed in the source when the build has a map. */
export function profileSummary({nodes, samples, timeDeltas}) {
  const mapFile = `${OUR_FILE}.map`;
  const map = existsSync(mapFile) && new SourceMap(JSON.parse(readFileSync(mapFile, 'utf8')));
  const labels = new Map(
    nodes.map(({id, callFrame: {functionName, url, lineNumber, columnNumber}}) => {
      const name = functionName || '(anonymous)';
      if (!url.endsWith('/script')) return [id, name];
      const {originalSource = url, originalLine = lineNumber} = map ? map.findEntry(lineNumber, columnNumber) : {};
      return [id, `${name} ${originalSource.replace(/^(.*node_modules\/|\.\.\/)/, '')}:${originalLine + 1}`];
    }),
  );
  const own = new Map();
  samples.forEach((id, i) => own.set(labels.get(id), (own.get(labels.get(id)) ?? 0) + timeDeltas[i] / 1000));
  own.delete('(idle)');
  return table(['Function', 'Own ms'], [...own].sort((a, b) => b[1] - a[1]).slice(0, 20));
}
