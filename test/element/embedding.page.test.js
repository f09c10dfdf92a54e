import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {build} from 'esbuild';
import {compile} from 'svelte/compiler';
import {compileScript, parse} from 'vue/compiler-sfc';
import {jsonl} from '../support/messages.js';
import {open, serve} from '../support/pages.js';
import {form, note} from './support.js';

const SCRIPT = '<script src="/dist/a2ui-surface.js"></script>';
const manual = readFileSync('docs/frameworks.md', 'utf8');
const recipe = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];

/** Bundles an application that imports the package by its name. `app` is the module "app". */
async function bundle(contents, app) {
  const setup = (bundler) => {
    bundler.onResolve({filter: /^app$/}, ({path}) => ({path, namespace: 'app'}));
    bundler.onLoad({filter: /./, namespace: 'app'}, () => ({contents: app, loader: 'jsx', resolveDir: '.'}));
  };
  const stdin = {contents, loader: 'jsx', resolveDir: '.'};
  const result = await build({stdin, bundle: true, write: false, jsx: 'automatic', plugins: [{name: 'app', setup}]});
  return result.outputFiles[0].text;
}

const stream = (_, response) =>
  response.writeHead(200, {'content-type': 'text/event-stream'}).write(`data: ${JSON.stringify(form())}\n\n`);
const visit = async (t, html, routes) =>
  open(t, await serve(t, {'/': `<!doctype html>${html}`, '/stream': stream, ...routes}));

async function hearsAction(page) {
  await page.getByRole('button', {name: 'Save'}).click();
  await page.locator('output', {hasText: 'save'}).waitFor();
  assert.deepEqual(page.faults, []);
}

test('the recipe for a plain page passes a source and hears an action', async (t) => {
  await hearsAction(await visit(t, recipe('html').replace('a2ui-surface.js', '/dist/$&')));
});

const compilerOptions = {isCustomElement: (tag) => tag === 'a2ui-surface'};
const frameworks = {
  vue: [
    (source) =>
      compileScript(parse(source, {templateParseOptions: compilerOptions}).descriptor, {
        id: 'app',
        inlineTemplate: true,
        templateOptions: {compilerOptions},
      }).content,
    `import {createApp} from 'vue'; createApp(App, {source}).mount(target);`,
  ],
  svelte: [
    (source) => compile(source, {}).js.code,
    `import {mount} from 'svelte'; mount(App, {target, props: {source}});`,
  ],
  jsx: [
    (source) => source,
    `import {StrictMode} from 'react'; import {createRoot} from 'react-dom/client';
     createRoot(target).render(<StrictMode><App source={source} /></StrictMode>);`,
  ],
};
for (const [language, [translate, start]] of Object.entries(frameworks)) {
  test(`the ${language} recipe passes a source and hears an action`, async (t) => {
    const main = `import App from 'app'; const source = new EventSource('/stream'), target = document.querySelector('main'); ${start}`;
    const routes = {'/app.js': await bundle(main, translate(recipe(language)))};
    await hearsAction(await visit(t, '<main></main><script src="/app.js"></script>', routes));
  });
}

test('before the script loads, elements can be given each other as source', async (t) => {
  const page = await visit(
    t,
    `<a2ui-surface id="a"></a2ui-surface><a2ui-surface id="b"></a2ui-surface>
    <a2ui-surface id="c"></a2ui-surface><a2ui-surface id="d"></a2ui-surface>
    <script>a.source = b; b.src = '/stream'; c.source = d; d.source = c;</script>${SCRIPT}
    <script>c.push(${JSON.stringify(note('circle'))})</script>`,
  );
  for (const [id, words] of [
    ['a', 'Save'],
    ['b', 'Save'],
    ['c', 'circle'],
    ['d', 'circle'],
  ])
    await page.locator(`#${id}`).getByText(words).waitFor();
  assert.deepEqual(page.faults, []);
});

test('an element connects only after deferred scripts have run', async (t) => {
  const late = `document.querySelector('a2ui-surface').fetch = async () => new Response(${JSON.stringify(jsonl(note('replaced')))});`;
  const page = await visit(
    t,
    `${SCRIPT}<a2ui-surface src="/stream"></a2ui-surface><script defer src="/late.js"></script>`,
    {'/late.js': late},
  );
  await page.getByText('replaced').waitFor();
});

test('the script twice and the modules, in either order, share one element and its formats', async (t) => {
  const routes = {'/app.js': await bundle(`import 'a2ui-surface'; import 'a2ui-surface/express';`)};
  const modules = '<script src="/app.js"></script>';
  for (const scripts of [SCRIPT + SCRIPT + modules, modules + SCRIPT]) {
    const page = await visit(t, `${scripts}<a2ui-surface format="express"></a2ui-surface>`, routes);
    await page.locator('a2ui-surface').evaluate((element) => element.push('<a2ui>\nroot = Text("Shared")\n</a2ui>'));
    await page.getByText('Shared').waitFor();
    assert.deepEqual(page.faults, []);
  }
});

test('another library keeps the tag, and the console says so', async (t) => {
  const page = await visit(
    t,
    `<script>console.error = (words) => (window.said = words);
    customElements.define('a2ui-surface', class Theirs extends HTMLElement {})</script>${SCRIPT}`,
  );
  assert.match(await page.evaluate('said'), /Another library/);
  assert.deepEqual([await page.evaluate("customElements.get('a2ui-surface').name"), page.faults], ['Theirs', []]);
});

test('a removed element is collected, though its source and its fellows live on', async (t) => {
  const page = await visit(t, `${SCRIPT}<a2ui-surface id="kept" src="/stream"></a2ui-surface>`);
  await page.evaluate(async (messages) => {
    window.sources = {port: new MessageChannel().port1, channel: new BroadcastChannel('agent'), leader: window.kept};
    const cases = Object.entries(window.sources).map(([name, source]) => [name, {source}]);
    window.removed = [];
    for (const [name, properties] of [...cases, ['src', {src: '/stream'}], ['pushed', {}]]) {
      const element = document.body.appendChild(Object.assign(document.createElement('a2ui-surface'), properties));
      element.push(messages);
      await element.updateComplete;
      element.remove();
      window.removed.push([name, new WeakRef(element)]);
    }
  }, form('own'));
  let alive;
  for (let attempt = 0; attempt < 10 && alive?.length !== 0; attempt++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.requestGC();
    alive = await page.evaluate(() => window.removed.filter(([, weak]) => weak.deref()).map(([name]) => name));
  }
  assert.deepEqual(alive, []);
});
