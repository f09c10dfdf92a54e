import assert from 'node:assert/strict';
import {test} from 'node:test';
import {mixed} from './bench/surfaces.js';
import {messagesFor} from './bench/versions.js';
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

test("the script's short names do not meet those of a page's subclass of Session", async (t) => {
  const page = await open(t, 'about:blank');
  await page.addScriptTag({path: 'dist/a2ui-surface.js'});
  const data = await page.evaluate(
    (messages) => {
      const session = new (class extends A2UI.Session {})();
      for (const letter of 'abcdefghijklmnopqrstuvwxyz') session[letter] = letter;
      session.push(messages);
      return session.getData('main');
    },
    messagesFor(mixed(10)),
  );
  assert.deepEqual(data, mixed(10).data);
});
