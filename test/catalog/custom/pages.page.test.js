import assert from 'node:assert/strict';
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {catalogFile} from '../../../src/compile/source.ts';
import {button, jsonl, surface} from '../../support/messages.js';
import {open, serve, STRICT_CSP} from '../../support/pages.js';
import {common, object, surfaceOf} from './support.js';

const strict = {'content-security-policy': STRICT_CSP};
const scripts = (...paths) => paths.map((path) => `<script src="${path}"></script>`).join('');
const pageWith = (...paths) =>
  `${scripts('/dist/a2ui-surface.js', ...paths)}<a2ui-surface src="/a2ui/stream"></a2ui-surface>`;
const streamOf = (messages) => (_, response) =>
  response.writeHead(200, {'content-type': 'application/jsonl'}).end(jsonl(messages));

const badge = {catalogId: 'shop', components: {Badge: object({label: common('DynamicString')})}};
const badgeStream = streamOf(
  surfaceOf('shop', [{id: 'root', component: 'Badge', label: {path: '/state'}}], {state: 'In stock'}),
);
const BADGE =
  "customElements.define('my-badge', class extends HTMLElement { set label(text) { this.textContent = text; } });";

test("the manual's example runs as pasted", async (t) => {
  const [, example] = /```html\n([^]*?)```/.exec(readFileSync('docs/catalogs.md', 'utf8'));
  assert.ok(example.trim().split('\n').length <= 10);
  const origin = await serve(t, {'/': `<base href="/dist/">${example}`, '/a2ui/stream': badgeStream});
  const page = await open(t, origin);
  await page.locator('my-badge', {hasText: 'In stock'}).waitFor();
  assert.deepEqual(page.faults, []);
});

test('a compiled catalog works under the strict CSP, as a script or a module', async (t) => {
  const origin = await serve(
    t,
    {
      '/script': pageWith('/shop.js', '/script.js'),
      '/shop.js': catalogFile(badge, 'script'),
      '/script.js': `${BADGE} A2UI.defineCatalog({schema: {catalogId: 'shop'}, elements: {Badge: 'my-badge'}});`,
      '/module': `${pageWith()}<script type="module" src="/module.js"></script>`,
      '/shop-module.js': catalogFile(badge, 'module'),
      '/module.js': `import schema from './shop-module.js'; ${BADGE} A2UI.defineCatalog({schema, elements: {Badge: 'my-badge'}});`,
      '/a2ui/stream': badgeStream,
    },
    strict,
  );
  for (const path of ['/script', '/module']) {
    const page = await open(t, origin + path);
    await page.locator('my-badge', {hasText: 'In stock'}).waitFor();
    assert.deepEqual(page.faults, []);
  }
});

test('a schema that cannot be compiled in the page says what to do', async (t) => {
  const define = `A2UI.defineCatalog({schema: ${JSON.stringify(badge)}}).catch(({message}) => document.body.append(message));`;
  const routes = {
    '/main': pageWith('/define.js'),
    '/both': pageWith('/dist/a2ui-catalog.js', '/define.js'),
    '/define.js': define,
  };
  for (const route of ['/main', '/both']) routes[route] = `<body>${routes[route]}`;
  const origin = await serve(t, routes, strict);
  for (const [path, cause] of [
    ['/main', /Load a2ui-catalog\.js/],
    ['/both', /Content Security Policy.*a2ui-surface compile/],
  ]) {
    assert.match(await (await open(t, origin + path)).locator('body').innerText(), cause);
  }
});

test("a design system's element replaces a basic one, with no compiler and under the strict CSP", async (t) => {
  const setUp = `
    customElements.define('ds-button', class extends HTMLElement { connectedCallback() { this.onclick = () => this.action(); } });
    A2UI.defineCatalog({schema: {catalogId: A2UI.basicCatalog.id}, extends: A2UI.basicCatalog, elements: {Button: 'ds-button'}});
    addEventListener('a2ui-action', ({detail}) => (document.title = detail.name));`;
  const routes = {
    '/': pageWith('/set-up.js'),
    '/set-up.js': setUp,
    '/a2ui/stream': streamOf(surface(button('root', 'Buy'))),
  };
  const page = await open(t, await serve(t, routes, strict));
  await page.locator('ds-button', {hasText: 'Buy'}).click();
  assert.deepEqual([await page.title(), page.faults], ['root', []]);
});

test("the official native-grid example renders with a page's own elements", async (t) => {
  const folder = 'node_modules/@a2ui/web_core/src/v0_9';
  const file = readdirSync(folder, {recursive: true}).find((name) => name.endsWith('native-grid.json'));
  const {messages} = JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const [string, number] = [common('DynamicString'), common('DynamicNumber')];
  const components = {
    CustomGrid: object({title: string, description: string, children: common('ChildList')}),
    CustomSlider: object({label: string, value: number, min: number, max: number}),
  };
  function setUp(schema) {
    class Slider extends HTMLElement {
      input = Object.assign(document.createElement('input'), {type: 'range'});
      a2uiUpdate() {
        const {label: ariaLabel, min, max, value, input} = this;
        input.oninput = () => this.dispatchEvent(new CustomEvent('a2ui-write', {detail: {value: input.valueAsNumber}}));
        Object.assign(input, {ariaLabel, min, max, value});
        if (!input.parentNode) this.append(input);
      }
    }
    customElements.define('my-slider', Slider);
    customElements.define('my-grid', class extends HTMLElement {});
    const {A2UI} = window;
    A2UI.defineCatalog({
      schema,
      elements: {CustomGrid: 'my-grid', CustomSlider: 'my-slider'},
      extends: A2UI.basicCatalog,
    });
    window.heard = [];
    for (const type of ['a2ui-action', 'a2ui-error'])
      addEventListener(type, ({detail}) => window.heard.push(detail.context ?? detail));
  }
  const schema = {catalogId: messages[0].createSurface.catalogId, components};
  const origin = await serve(t, {
    '/': pageWith('/dist/a2ui-catalog.js', '/set-up.js'),
    '/set-up.js': `(${setUp})(${JSON.stringify(schema)})`,
    '/a2ui/stream': streamOf(messages),
  });
  const page = await open(t, origin);
  await page.getByRole('slider', {name: /Master Volume/}).press('ArrowRight');
  await page.getByText('Vol: 66% | Bright: 30% | Contrast: 50%').waitFor();
  await page.getByRole('button').click();
  assert.deepEqual([await page.locator('my-grid > *').count(), await page.getByRole('slider').count()], [4, 3]);
  assert.deepEqual([await page.evaluate(() => window.heard), page.faults], [[{vol: 66, bright: 30}], []]);
});

test('a published document draws with the basic elements, and never sets a built-in member', async (t) => {
  const Badge = object({label: common('DynamicString'), style: {type: 'string'}, innerHTML: {type: 'string'}});
  const schema = {$id: 'shop', components: {$ref: 'basic_catalog.json#/components', Badge}};
  const origin = await serve(t, {
    '/': pageWith('/dist/a2ui-catalog.js', '/shop.js'),
    '/shop.js': `${BADGE} A2UI.defineCatalog({schema: ${JSON.stringify(schema)}, elements: {Badge: 'my-badge'}});`,
    '/a2ui/stream': streamOf(
      surfaceOf('shop', [
        {id: 'root', component: 'Card', child: 'badge'},
        {id: 'badge', component: 'Badge', label: 'In stock', style: 'color: red', innerHTML: '<b>Sold</b>'},
      ]),
    ),
  });
  const page = await open(t, origin);
  const drawn = page.locator('a2ui-basic-card my-badge');
  assert.deepEqual([await drawn.innerHTML(), await drawn.getAttribute('style'), page.faults], ['In stock', null, []]);
});

test("the extras use a page's own elements, whichever script comes first", async (t) => {
  const replace = `customElements.define('my-text', class extends HTMLElement { set text(text) { this.textContent = text; } });
    A2UI.defineCatalog({schema: {catalogId: A2UI.basicCatalog.id}, extends: A2UI.basicCatalog, elements: {Text: 'my-text'}});`;
  const origin = await serve(t, {
    '/before': pageWith('/replace.js', '/dist/a2ui-extras.js'),
    '/after': pageWith('/dist/a2ui-extras.js', '/replace.js'),
    '/replace.js': replace,
    '/a2ui/stream': streamOf(surfaceOf('a2ui-surface/extras', button('root', 'Go'))),
  });
  for (const path of ['/before', '/after']) {
    const page = await open(t, origin + path);
    assert.equal(await page.locator('my-text').textContent(), 'Go');
  }
});
