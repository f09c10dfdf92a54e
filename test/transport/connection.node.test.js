import assert from 'node:assert/strict';
import {test} from 'node:test';
import * as fc from 'fast-check';
import {defaultLimits} from '../../src/protocol/limits.ts';
import {connect} from '../../src/transport/index.ts';
import {Journal} from '../../src/transport/plain/journal.ts';

/** A journal, the text in its present channel, and all text that was news. */
function journal() {
  const log = {present: '', all: ''};
  const apply = (text, repeated) => {
    log.present += text;
    if (!repeated) log.all += text;
  };
  return Object.assign(log, {journal: new Journal({apply, forget: () => (log.present = '')})});
}

function feedText({journal}, text, size) {
  for (let at = 0; at < text.length; at += size) {
    for (const piece of text.slice(at, at + size).match(/[^\n]+\n?|\n/g)) journal.text(piece);
  }
}

const linesOf = (text) => text.split('\n').filter(Boolean);
const lines = fc.string({unit: fc.constantFrom('a', 'b', '\n'), maxLength: 40});
const size = fc.integer({min: 1, max: 9});

test('text that is replayed from the start is applied once, wherever it breaks', async () => {
  const check = (text, attempts, lastSize) => {
    const log = journal();
    for (const [length, size] of [...attempts, [text.length, lastSize]]) {
      log.journal.rewind();
      feedText(log, text.slice(0, length), size);
    }
    assert.deepEqual([log.all, log.present].map(linesOf), [text, text].map(linesOf));
  };
  await fc.assert(fc.property(lines, fc.array(fc.tuple(fc.nat(40), size)), size, check), {seed: 1, numRuns: 500});
});

test('a replay that differs within a message gives a fresh reader all of that message', async () => {
  const check = (shared, oldEnd, newEnd, size) => {
    const log = journal();
    feedText(log, `${shared}x${oldEnd}`, size);
    log.journal.rewind();
    feedText(log, `${shared}y${newEnd}`, 10 - size);
    log.journal.text('', true);
    assert.deepEqual(linesOf(log.present), linesOf(`${shared}y${newEnd}`));
  };
  await fc.assert(fc.property(lines, lines, lines, size, check), {seed: 2, numRuns: 500});
});

test('wherever replays break or pause, the reader ends at what the last one says', async () => {
  const check = (entries, attempts) => {
    const log = journal();
    for (const [length, pauseAt] of attempts) {
      log.journal.rewind();
      for (const [index, entry] of entries.slice(0, length).entries()) {
        if (index === pauseAt) log.journal.catchUp();
        log.journal.event(entry);
      }
    }
    log.journal.catchUp();
    assert.equal(log.present, entries.slice(0, attempts.at(-1)[0]).join(''));
    assert.equal(log.all, entries.slice(0, Math.max(...attempts.map(([length]) => length))).join(''));
  };
  const attempts = fc.array(fc.tuple(size, fc.nat(12)), {minLength: 1});
  await fc.assert(fc.property(fc.array(fc.constantFrom('a', 'b')), attempts, check), {seed: 3, numRuns: 500});
});

test('an event that equals an old one is skipped only as part of a replay', () => {
  const after = (before, again) => {
    const log = journal();
    for (const [data, id] of before) log.journal.event(data, id);
    log.journal.rewind();
    for (const [data, id] of again) log.journal.event(data, id, true);
    return log.all;
  };
  assert.equal(after(['a', 'b', 'c'], ['b', 'a']), 'abcba');
  assert.equal(after(['a1', 'b2'], ['a3', 'b4']), 'abab');
  assert.equal(after(['a1', 'b2', 'c3'], ['b2', 'c3', 'c4']), 'abcc');
});

/** The waits that a connection asks for between attempts, and the errors that it reports. */
async function waits(t, respond, count) {
  const [asked, errors] = [[], []];
  const nothing = () => {};
  const receiver = {limits: defaultLimits, status: nothing, resumed: nothing, error: (error) => errors.push(error)};
  await new Promise((done) => {
    t.mock.method(
      globalThis,
      'setTimeout',
      (next, wait) => void (asked.push(wait) < count ? setImmediate(next) : done()),
    );
    connect({src: '/stream', fetch: async () => respond()}, receiver).start();
  });
  return {asked, errors};
}

test('the wait doubles up to its ceiling, with jitter, and a long outage is reported once', async (t) => {
  const {asked, errors} = await waits(t, () => new Response(null, {status: 503}), 9);
  const ratios = asked.map((wait, i) => wait / Math.min(500 * 2 ** i, 30_000));
  assert.ok(ratios.every((ratio) => ratio >= 1 && ratio <= 1.5));
  assert.ok(new Set(ratios).size > 1);
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /503/);
});

for (const [status, header] of [
  [429, '7'],
  [503, '7'],
  [503, new Date(Date.now() + 3_600_000).toUTCString()],
]) {
  test(`HTTP ${status} is retried, and not before its Retry-After (${header.length > 1 ? 'a date' : 'seconds'})`, async (t) => {
    const {asked} = await waits(t, () => new Response(null, {status, headers: {'retry-after': header}}), 2);
    assert.ok(asked.every((wait) => wait >= (header.length > 1 ? 3_000_000 : 7000)));
  });
}

for (const [retry, least] of [
  [0, 250],
  [4000, 4000],
  [1e15, 86_400_000],
]) {
  test(`retry: ${retry} waits ${least} ms or up to half as much again`, async (t) => {
    const {asked} = await waits(
      t,
      () => new Response(`retry: ${retry}\n\n`, {headers: {'content-type': 'text/event-stream'}}),
      3,
    );
    assert.ok(asked.every((wait) => wait >= least && wait <= least * 1.5));
  });
}
