// Express in a real browser, with the built scripts, under a strict CSP.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {decompile} from '../../../dist/esm/express.js';
import {open, serve, STRICT_CSP} from '../../support/pages.js';
import {cases, customComponents, cut, examples} from './support.js';

const scripts = (...names) => names.map((name) => `<script src="${name}.js"></script>`).join('');
const BOTH = scripts('/dist/a2ui-surface', '/dist/a2ui-express');

async function pageWith(t, html = BOTH, routes = {}) {
  const origin = await serve(t, {'/': `<!doctype html>${html}`, ...routes}, {'content-security-policy': STRICT_CSP});
  return open(t, origin);
}

/** Pushes one turn into a new element, and gives what it then shows and has said. */
const draw = (page, format, inputs) =>
  page.evaluate(
    async ([format, inputs]) => {
      const {document, NodeFilter} = globalThis;
      const element = document.createElement('a2ui-surface');
      const result = {errors: [], prose: '', text: '', dom: []};
      element.setAttribute('format', format);
      element.addEventListener('a2ui-error', ({detail}) => result.errors.push(detail.message));
      element.addEventListener('a2ui-prose', ({detail}) => (result.prose += detail.text));
      document.body.append(element);
      for (const input of inputs) {
        element.push(input);
        await element.updateComplete;
      }
      element.end();
      await element.updateComplete;
      // Generated ids count up across the page, so they are numbered afresh here.
      const ids = new Map();
      const renumber = (id) => ids.get(id) ?? ids.set(id, `#${ids.size}`).get(id);
      const attribute = ({name, value}) =>
        `${name}=${/^(id|for|name|aria-(labelledby|describedby|controls))$/.test(name) ? value.split(' ').map(renumber) : value}`;
      const walker = document.createTreeWalker(element.shadowRoot, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.data) result.text += node.data;
        if (node.data) result.dom.push(node.data);
        else if (node.localName) {
          const state = [node.childElementCount, node.value, node.checked];
          result.dom.push([node.localName, ...[...node.attributes].map(attribute).sort(), ...state].join(' '));
        }
      }
      element.remove();
      return result;
    },
    [format, inputs],
  );

test('the shared cases', async (t) => {
  const page = await pageWith(t);
  for (const {name, text, see, errors} of cases) {
    for (const format of name.startsWith('v09') ? ['express-0.9'] : ['express', 'express-0.9']) {
      await t.test(`${name} as ${format}`, async () => {
        const whole = await draw(page, format, [text]);
        for (const words of see) assert.ok(whole.text.includes(words), `${words} is not in ${whole.text}`);
        assert.equal(whole.errors.length > 0, errors === 'some', whole.errors.join());
        assert.deepEqual(await draw(page, format, cut(text, 3)), whole);
      });
    }
  }
  assert.deepEqual(page.faults, []);
});

test('every official example has the same DOM after decompiling and compiling', async (t) => {
  // One example has components of its own, and compiling their schema in the page takes `unsafe-eval`.
  const page = await open(t, await serve(t, {'/': `<!doctype html>${BOTH}${scripts('/dist/a2ui-catalog')}`}));
  await page.evaluate(async (components) => {
    const {A2UI} = globalThis;
    const elements = {CustomGrid: 'a2ui-basic-column', CustomSlider: 'a2ui-basic-slider'};
    await A2UI.defineCatalog({schema: {catalogId: 'custom', components}, elements, extends: A2UI.basicCatalog});
  }, customComponents);
  assert.ok(examples.length > 90);
  for (const {name, edition, catalogs, messages} of examples) {
    const direct = await draw(page, 'json', [messages]);
    const compiled = await draw(page, edition === '1.0' ? 'express' : 'express-0.9', [decompile(messages, catalogs)]);
    assert.ok(direct.text || /video|audio|image/i.test(name), name);
    assert.deepEqual(compiled.dom, direct.dom, name);
    assert.equal(compiled.errors.length, direct.errors.length, `${name}: ${compiled.errors}`);
  }
});

test('from a stream, text grows in place and a password stays masked', async (t) => {
  let stream;
  const page = await pageWith(t, `${BOTH}<a2ui-surface format="express" src="/stream"></a2ui-surface>`, {
    '/stream'(request, response) {
      stream = response.writeHead(200, {'content-type': 'text/plain'});
      stream.write(
        'Hello.\n<a2ui>\nroot = Column([pin, note])\npin = TextField("PIN", $/pin, "obscured")\nnote = Text("Keep it',
      );
    },
  });
  await page.getByText('Keep it').waitFor();
  await page.getByLabel('PIN', {exact: true}).pressSequentially('12');
  stream.end(' to yourself")\n</a2ui>');
  await page.getByText('Keep it to yourself').waitFor();
  await page.keyboard.type('34');
  assert.equal(await page.locator('input[type=password]').inputValue(), '1234');
});

test('a later turn that writes the whole form again keeps what was typed, and the focus', async (t) => {
  const page = await pageWith(t, `${BOTH}<a2ui-surface format="express"></a2ui-surface>`);
  const turn = (title) =>
    page.locator('a2ui-surface').evaluate((element, title) => {
      const text = `$/form = {name: ""}\nroot = Tabs([{title: "${title}", child: TextField("Name", $/form/name)}])`;
      for (const char of text) element.push(char);
      element.end();
    }, title);
  await turn('First');
  await page.getByLabel('Name').pressSequentially('Ad');
  await turn('Second');
  await page.getByText('Second').waitFor();
  await page.keyboard.type('a');
  assert.equal(await page.getByLabel('Name').inputValue(), 'Ada');
});

test('the add-on says so when the main script is missing', async (t) => {
  const page = await pageWith(t, scripts('/dist/a2ui-express'));
  assert.deepEqual(page.faults, ['Load a2ui-surface.js before a2ui-express.js.']);
});

test('the format in the docs runs as it is written', async (t) => {
  const [, source] = /## A format of your own[^]*?```js\n([^]*?)```/.exec(readFileSync('docs/formats.md', 'utf8'));
  const page = await pageWith(t, scripts('/dist/a2ui-surface', '/lines'), {'/lines.js': source});
  const {text, errors} = await draw(page, 'lines', ['One\nT', 'wo\n\nThree']);
  assert.deepEqual([text.replace(/\s/g, ''), errors], ['OneTwoThree', []]);
});
