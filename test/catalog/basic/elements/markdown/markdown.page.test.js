// The renderer by itself, with a host that the tests control.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {nodeResolve} from '@rollup/plugin-node-resolve';
import * as fc from 'fast-check';
import {rollup} from 'rollup';
import {typescript} from '../../../../../.config/rollup/languages.js';
import {open, serve, STRICT_CSP} from '../../../../support/pages.js';

async function bundle(name) {
  const input = 'catalog/basic/elements/markdown/index.ts';
  const built = await rollup({input, plugins: [typescript(), nodeResolve()]});
  return (await built.generate({format: 'iife', name})).output[0].code;
}

/** A target in a shadow root, with a host that records what it is told. */
function createView() {
  const root = document.body.appendChild(document.createElement('div')).attachShadow({mode: 'open'});
  const target = root.appendChild(document.createElement('div'));
  const host = {
    markdown: true,
    claimed: 0,
    reports: [],
    link: (url) => url,
    claim: (nodes) => nodes <= 100_000 && (host.claimed = nodes) >= 0,
    report: (code, message) => host.reports.push(`${code}: ${message}`),
  };
  function show(text, inlineOnly = false) {
    Markdown.renderMarkdown(target, text, host, inlineOnly);
    return target.innerHTML;
  }
  return {root, target, host, show};
}

const script = [await bundle('Markdown'), `var view = ${createView};`].join('\n');

async function inPage(t, action, argument) {
  const routes = {'/': '<!doctype html><body><script src="/all.js"></script>', '/all.js': script};
  const page = await open(t, await serve(t, routes, {'content-security-policy': STRICT_CSP}));
  const result = await page.evaluate(action, argument);
  assert.deepEqual(page.faults, []);
  return result;
}

/** Each case is a text and its HTML. */
async function check(t, cases, inlineOnly) {
  const draw = ([texts, inline]) => texts.map((text) => view().show(text, inline));
  const drawn = await inPage(t, draw, [cases.map(([text]) => text), inlineOnly]);
  cases.forEach(([text, html], i) => assert.equal(drawn[i], html, text));
}

const link = (href, text) => `<a target="_blank" rel="noopener noreferrer" href="${href}">${text}</a>`;

test('draws inline marks and blocks, and a lone paragraph without a wrapper', (t) =>
  check(t, [
    ['**a** *b* ~~c~~ `d`', '<strong>a</strong> <em>b</em> <s>c</s> <code>d</code>'],
    ['a\nb  \nc\n', 'a\nb<br>c'],
    ['a\r\n\r\nb', '<p>a</p><p>b</p>'],
    ['## Title', '<h2>Title</h2>'],
    ['> Said', '<blockquote dir="auto"><p>Said</p></blockquote>'],
    [
      '- a\n  - b\n\n---\n3. c',
      '<ul dir="auto"><li>a<ul dir="auto"><li>b</li></ul></li></ul><hr><ol dir="auto" start="3"><li>c</li></ol>',
    ],
    ['```js\n<b> &amp;\n```', '<pre><code>&lt;b&gt; &amp;amp;</code></pre>'],
    [
      '|a|b|\n|-:|-|\n|1|2|',
      '<div class="table" tabindex="0"><table><thead><tr><th style="text-align: right;">a</th><th>b</th></tr></thead>' +
        '<tbody><tr><td style="text-align: right;">1</td><td>2</td></tr></tbody></table></div>',
    ],
    ['R&amp;D&nbsp;&#65;&#x1F600; &nope; \\&amp; &#9999999;', 'R&amp;D&nbsp;A😀 &amp;nope; &amp;amp; &amp;#9999999;'],
  ]));

test('labels that only look like markup stay as they are', (t) => {
  const labels = '+|-| - Qty: |1.|1. Boil|*|#|# of guests|>|> $50|---|***|```|    indented|snake_case_name|2*3*4'.split(
    '|',
  );
  const more = ['**** **** 4242', '****-****-****-4242', 'Sign: ____ Date: ____', '[Status]: open\n[Owner]: none'];
  return check(
    t,
    [...labels, ...more].map((text) => [text, text.replace('>', '&gt;')]),
  );
});

test('a heading variant drops its leading hashes and has no blocks', (t) =>
  check(
    t,
    [
      ['# Big *day*', 'Big <em>day</em>'],
      ['#1 pick', '#1 pick'],
      ['a\n\n- b', 'a\n\n- b'],
    ],
    true,
  ));

test('HTML stays text, images never load, and only some schemes are links', (t) =>
  check(t, [
    ['<img src=x onerror=alert(1)> **b**', '&lt;img src=x onerror=alert(1)&gt; <strong>b</strong>'],
    ['![a cat](/cat_(2).png "Cat")', 'a cat'],
    ['[![badge](/b.png)](https://example.org/)', link('https://example.org/', 'badge')],
    ['[a](https://example.org/?x=1&amp;y=\\(2)', link('https://example.org/?x=1&amp;y=(2', 'a')],
    ['<a@example.org> [b](tel:1)', `${link('mailto:a@example.org', 'a@example.org')} ${link('tel:1', 'b')}`],
    ['[a][1]\n\n[1]: https://example.org/', link('https://example.org/', 'a')],
    ['[a](javascript:x) [b](&#106;avascript:x) [c](data:text/html,x) [d](//example.org)', 'a b c d'],
  ]));

test('a link uses the address that the policy gives, also in blocks that were settled', async (t) => {
  const drawn = await inPage(t, () => {
    const {host, show} = view();
    const text = '[a](https://example.org)\n\nb\n\nc\n';
    return [(url) => `${url}/ok`, () => undefined].map((policy) => ((host.link = policy), show(text)));
  });
  assert.deepEqual(drawn, [
    `<p>${link('https://example.org/ok', 'a')}</p><p>b</p><p>c</p>`,
    '<p>a</p><p>b</p><p>c</p>',
  ]);
});

test('plain text, and any text with Markdown off, keeps its one node', async (t) => {
  const result = await inPage(t, () => {
    const {target, host, show} = view();
    show('one');
    const node = target.firstChild;
    host.markdown = false;
    return [show('two'), show('**three**\n\n# x'), target.childNodes.length, target.firstChild === node];
  });
  assert.deepEqual(result, ['two', '**three**\n\n# x', 1, true]);
});

test('a selection survives growth, a second paragraph and a list turning loose', async (t) => {
  const selected = await inPage(t, () =>
    [
      ['Pick these words', ' and **bo', 'ld** more', '\n\nNext', ' one\n\n- a\n'],
      ['- Pick these words\n- b', '\n\n- c', '\n\nEnd'],
    ].flatMap((pieces) => {
      const {root, target, show} = view();
      let text = pieces.shift();
      show(text);
      const node = document.createTreeWalker(target, NodeFilter.SHOW_TEXT).nextNode();
      getSelection().setBaseAndExtent(node, 5, node, 10);
      return pieces.map((piece) => (show((text += piece)), String(root.getSelection())));
    }),
  );
  assert.deepEqual(selected, Array(6).fill('these'));
});

test('growing text neither parses nor touches its earlier blocks', async (t) => {
  const result = await inPage(t, () => {
    const {target, show} = view();
    const text = '# One\n\nTwo\n\n- three\n- fo';
    show(text);
    // A block that was drawn again would be put right.
    target.firstChild.textContent = 'Marked';
    const observer = new MutationObserver(() => {});
    observer.observe(target, {subtree: true, childList: true, characterData: true, attributes: true});
    show(`${text}ur`);
    return [target.firstChild.textContent, ...observer.takeRecords().map((change) => change.target.data)];
  });
  assert.deepEqual(result, ['Marked', 'four']);
});

const PIECES = [
  ...['\n', '\n', '\n\n', '\n\n', '\n\n', '\r\n', ' ', '  ', '    ', '\t', 'word', 'é😀', '“', '€', '\\', '\0'],
  ...['*', '**', '_', '~~', '`', '```', '# ', '- ', '1. ', '2) ', '> ', '---', '===', '|', 'a|b\n', '-|-:\n', ':-|-'],
  ...['[', ']', '![', '[r]', '[r]: http://r.example\n', '](http://l.example/&eacute;&amp;é "t")', '<http://a.example>'],
  ...['<b>', '<div>', '&amp;', '&eacute;', '&#x41;', '(c)', '"', 'www.example.org'],
];
const source = fc.array(fc.constantFrom(...PIECES), {maxLength: 40, size: 'max'}).map((pieces) => pieces.join(''));

test('text that grows or changes ends as it would if drawn afresh', async (t) => {
  const samples = fc.sample(fc.tuple(source, source, fc.integer({min: 1, max: 7})), {seed: 1, numRuns: 600});
  const differences = await inPage(
    t,
    (all) =>
      all.flatMap(([first, second, stride]) => {
        document.body.replaceChildren();
        const [grown, fresh] = [view(), view()];
        const texts = Array.from({length: first.length / stride}, (_, i) => first.slice(0, i * stride));
        return [...texts, first, first.slice(0, first.length / 2) + second, second].filter((text) => {
          fresh.show('');
          const same = grown.show(text) === fresh.show(text);
          return !same || grown.host.claimed !== grown.target.querySelectorAll('*').length || grown.host.reports[0];
        });
      }),
    samples,
  );
  assert.deepEqual(differences.slice(0, 3), []);
});

test('past a limit the text shows as it is, and the limit is named', async (t) => {
  const results = await inPage(t, () => {
    const texts = [
      '*a'.repeat(500_000),
      '['.repeat(1_000_000),
      '- a\n'.repeat(250_000),
      `${'>'.repeat(30)}a\n${'b\n'.repeat(500_000)}`,
      `[a]: http://${'x'.repeat(500_000)}\n\n${'[a] '.repeat(20_000)}`,
      `${'>'.repeat(10_000)} a\nb`,
      `${'*a '.repeat(10_000)}b${' a*'.repeat(10_000)}`,
    ];
    return texts.map((text) => {
      const {target, host, show} = view();
      target.hidden = true;
      show('**before**');
      show(text);
      return [target.textContent === text, host.claimed, /^LIMIT_EXCEEDED: .*"(\w+)" limit/.exec(host.reports)?.[1]];
    });
  });
  assert.deepEqual(results, [...Array(5).fill([true, 0, 'marks']), ...Array(2).fill([true, 0, 'depth'])]);
});

test('with no room for its elements the text shows as it is', async (t) => {
  const drawn = await inPage(t, () => {
    const {host, show} = view();
    show('a\n\nb\n\nc\n');
    host.claim = (nodes) => nodes < 4;
    return show('a\n\nb\n\nc\n**d**');
  });
  assert.equal(drawn, 'a\n\nb\n\nc\n**d**');
});
