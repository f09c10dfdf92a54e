import {mixed} from '../bench/surfaces.js';
import {messagesFor} from '../bench/versions.js';
import {jsonl} from './messages.js';

/** Loads the main script in an empty page, and draws a card of the commonest components. */
export async function drawCard(page) {
  await page.addScriptTag({path: 'dist/a2ui-surface.js'});
  await page.evaluate(
    (text) => {
      const element = document.body.appendChild(document.createElement('a2ui-surface'));
      element.push(text);
      return element.updateComplete;
    },
    jsonl(messagesFor(mixed(30))),
  );
}
