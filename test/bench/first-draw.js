// Writes the list of functions that the main script compiles as it loads. It needs the build that records calls.
import {writeFileSync} from 'node:fs';
import {FIRST_DRAW} from '../../.config/rollup/eager.js';
import {launchChromium} from '../support/chromium.js';
import {drawCard} from '../support/first-draw.js';

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await drawCard(page);
  const called = await page.evaluate(() => Object.entries(globalThis.called).map(([id, names]) => [id, [...names]]));
  const lines = called
    .sort()
    .map(([id, names]) => `  ${JSON.stringify(id)}: ${JSON.stringify(names.sort().join(' '))}`);
  writeFileSync(FIRST_DRAW, `{\n${lines.join(',\n')}\n}\n`);
} finally {
  await browser.close();
}
