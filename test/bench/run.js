// The benchmark. docs/performance.md has the method and the flags.
import {globSync, readFileSync} from 'node:fs';
import {cpus} from 'node:os';
import {parseArgs} from 'node:util';
import {gzipSync} from 'node:zlib';
import {launchChromium} from '../support/chromium.js';
import {browserSize, bundledSize} from '../support/sizes.js';
import {measureCore} from './core.js';
import {measure} from './measure.js';
import {comparison, profileSummary, table} from './report.js';
import {CONTESTANTS, PEERS, scriptFor, enters} from './scripts.js';
import {core, further, lists, main, scaling} from './workloads.js';

const GROUPS = {main, further, lists, scaling, core};

const {values: flags} = parseArgs({
  options: {
    workloads: {type: 'string', short: 'w', default: [...Object.keys(GROUPS), 'size'].join()},
    contestants: {type: 'string', short: 'c', default: CONTESTANTS.join()},
    repeats: {type: 'string', short: 'r', default: '3'},
    pace: {type: 'string', default: 'layout'},
    timeout: {type: 'string', default: '30'},
    profile: {type: 'boolean', default: false},
  },
});

function refuse(flag, choices) {
  console.error(`--${flag} takes ${choices}, not "${flags[flag]}".`);
  process.exit(2);
}

const wanted = flags.workloads.split(',');
const names = flags.contestants.split(',');
const repeats = Number(flags.repeats);
const timeout = Number(flags.timeout);
const known = [...Object.entries(GROUPS).flatMap(([group, all]) => [group, ...Object.keys(all)]), 'size'];
const covers = (choice, id) => id === choice || id.startsWith(`${choice}-`);
if (!wanted.every((choice) => known.some((id) => covers(choice, id)))) refuse('workloads', known.join(', '));
if (!names.every((name) => CONTESTANTS.includes(name))) refuse('contestants', CONTESTANTS.join(', '));
if (!Number.isInteger(repeats) || repeats < 1) refuse('repeats', 'a count');
if (!(timeout > 0)) refuse('timeout', 'seconds');
if (!['frame', 'layout'].includes(flags.pace)) refuse('pace', 'frame or layout');

/** Frames come as fast as they can be made: waiting for the display adds nothing to CPU time. */
const browser = await launchChromium('--disable-frame-rate-limit', '--disable-gpu-vsync');

const run = (name, workload, profile) =>
  workload.node ? measureCore(name, workload) : measure(browser, name, workload, {pace: flags.pace, timeout, profile});

/** A peer that takes three times as long as another will not be the best, and one sample of it is enough. */
const isOutrun = (name, results) =>
  PEERS.includes(name) && PEERS.some((other) => results[other]?.[0]?.cpu * 3 < results[name][0].cpu);

/** Takes turns, with a different contestant first each round, so that a drift in the machine's speed falls on all. */
async function compete(id, workload) {
  const entrants = names.filter((name) => enters(name, workload));
  const results = Object.fromEntries(entrants.map((name) => [name, []]));
  for (let round = 0; round < repeats; round++) {
    for (const name of entrants.map((_, i) => entrants[(i + round) % entrants.length])) {
      if (results[name] instanceof Error || (round && isOutrun(name, results))) continue;
      try {
        results[name].push(await run(name, workload));
      } catch (error) {
        results[name] = error;
        console.error(`${name} failed ${id}: ${error.message}`);
        if (name === 'ours') process.exitCode = 1;
      }
    }
  }
  return results;
}

async function sizes() {
  const rows = [];
  for (const file of globSync('dist/a2ui-*.js').toSorted()) rows.push([file, gzipSync(readFileSync(file)).length]);
  rows.push(['dist/browser/index.js and its static imports', await browserSize('index')]);
  rows.push(["import 'a2ui-surface' through esbuild", await bundledSize('a2ui-surface')]);
  for (const name of names.filter((each) => PEERS.includes(each))) {
    rows.push([`${name}, v0.9 with Markdown`, gzipSync(await scriptFor(name, {markdown: true})).length]);
  }
  return table(
    ['Script', 'kB gzipped'],
    rows.map(([title, bytes]) => [title, bytes / 1000]),
  );
}

try {
  console.log(`Chromium ${browser.version()}, Node ${process.version}, ${cpus().length} × ${cpus()[0].model}.`);
  console.log(`CPU time in ms, median of ${repeats}, with a ${flags.pace} after each step.\n`);
  for (const [group, all] of Object.entries(GROUPS)) {
    const chosen = Object.entries(all).filter(([id]) => wanted.some((each) => each === group || covers(each, id)));
    if (!chosen.length) continue;
    const measured = [];
    for (const [id, workload] of chosen) measured.push([workload, await compete(id, workload)]);
    const present = names.filter((name) => measured.some(([, results]) => results[name]));
    console.log(`### ${group}\n\n${comparison(measured, present, group === 'main')}`);
    for (const [workload, results] of flags.profile ? measured : []) {
      if (workload.node || !Array.isArray(results.ours)) continue;
      const {profile} = await run('ours', workload, true);
      console.log(`#### Profile: ${workload.title}\n\n${profileSummary(profile)}`);
    }
  }
  if (wanted.includes('size')) console.log(`### size\n\n${await sizes()}`);
} finally {
  await browser.close();
}
