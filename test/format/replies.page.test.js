import assert from 'node:assert/strict';
import {test} from 'node:test';
import {create, text, update} from '../support/messages.js';
import {open, serve} from '../support/pages.js';
import {cut} from './express/support.js';

const CODE = '```python\nroot = Tk()\ngo = Button(root, text="Go")\n```';
const UI = {
  json: `\`\`\`a2ui-json\n${JSON.stringify([create(), update([text('root', 'A card')])], null, 2)}\n\`\`\``,
  express: '```python\nroot = Text("A card")\n```',
};

for (const [format, ui] of Object.entries(UI)) {
  test(`a chat shows the code in a streamed reply as code, and draws its ${format}`, async (t) => {
    const routes = {
      '/': `<script src="/dist/a2ui-surface.js"></script><script src="/dist/a2ui-express.js"></script>
        <script src="/dist/a2ui-chat.js"></script><a2ui-chat src="/chat" protocol="ai-sdk" format="${format}"></a2ui-chat>`,
      '/chat'(request, response) {
        const deltas = cut(`[1] says so.\n\n${CODE}\n\n${ui}\n\nEnjoy`, 3).map((delta) => ({
          type: 'text-delta',
          delta,
        }));
        const parts = [{type: 'text-start'}, ...deltas, {type: 'text-end'}].map((part) => ({...part, id: 't'}));
        response.writeHead(200, {'content-type': 'text/event-stream'});
        for (const part of [{type: 'start'}, ...parts, {type: 'finish'}])
          response.write(`data: ${JSON.stringify(part)}\n\n`);
        response.end();
      },
    };
    const page = await open(t, await serve(t, routes));
    await page.evaluate(() => {
      window.errors = [];
      addEventListener('a2ui-error', ({detail}) => window.errors.push(detail.message));
    });
    await page.getByLabel('Message', {exact: true}).fill('How?');
    await page.getByRole('button', {name: 'Send'}).click();
    const log = page.getByRole('log');
    await log.getByText('Enjoy').waitFor();
    await log.getByText('A card', {exact: true}).waitFor();
    await log.getByText('[1] says so.').waitFor();
    assert.deepEqual(
      await log
        .locator('pre')
        .allInnerTexts()
        .then((texts) => texts.map((code) => code.trim())),
      ['root = Tk()\ngo = Button(root, text="Go")'],
    );
    assert.deepEqual(await page.evaluate(() => window.errors), []);
  });
}
