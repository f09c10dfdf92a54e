import assert from 'node:assert/strict';
import {test} from 'node:test';
import {drawCard} from './support/first-draw.js';
import {open} from './support/pages.js';

test('most of the code that a first draw runs is compiled as the script loads', async (t) => {
  const page = await open(t, 'about:blank');
  await page.coverage.startJSCoverage();
  await drawCard(page);
  const {source, functions} = (await page.coverage.stopJSCoverage()).find(({url}) => url.endsWith('a2ui-surface.js'));
  const called = functions.map(({ranges: [whole]}) => whole).filter(({count}) => count);
  // These parentheses are the function's own, not those of a call.
  const eager = called.filter(({startOffset}) =>
    /(?:[=:,(]|return)\($/.test(source.slice(startOffset - 7, startOffset)),
  );
  t.diagnostic(`${eager.length} of ${called.length} functions`);
  assert.ok(
    eager.length > called.length * 0.7,
    `Only ${eager.length} of ${called.length} are: run "npm run first-draw".`,
  );
});
