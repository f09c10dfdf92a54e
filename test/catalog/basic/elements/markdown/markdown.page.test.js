// The renderer by itself, with a host that the tests control.
import assert from 'node:assert/strict';
import {resolve} from 'node:path';
import {test} from 'node:test';
import alias from '@rollup/plugin-alias';
import {nodeResolve} from '@rollup/plugin-node-resolve';
import * as fc from 'fast-check';
import {rollup} from 'rollup';
import {typescript} from '../../../../../.config/rollup/languages.js';
import {open, serve, STRICT_CSP} from '../../../../support/pages.js';

async function bundle(name) {
  const input = 'catalog/basic/elements/markdown/index.ts';
  const entries = [{find: 'entities', replacement: resolve('.config/rollup/unused.js')}];
  const built = await rollup({input, plugins: [alias({entries}), typescript(), nodeResolve()]});
  return (await built.generate({format: 'iife', name, inlineDynamicImports: true})).output[0].code;
}

/** A target in a shadow root, with a host that records what it is told. */
function createView() {
  const root = document.body.appendChild(document.createElement('div')).attachShadow({mode: 'open'});
  const target = root.appendChild(document.createElement('div'));
  const host = {
    markdown: true,
    claimed: 0,
    reports: [],
    streaming: false,
    link: (url) => url,
    typedRanges: () => [],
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
  await page.evaluate(() => view().show('*Loaded*'));
  await page.locator('em').waitFor();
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
    ['One\n===\nTwo\n---', '<h1>One</h1><h2>Two</h2>'],
    [
      '**集合时间：**周六 これは**「強調」**です',
      '<strong>集合时间：</strong>周六 これは<strong>「強調」</strong>です',
    ],
    ['a<br>b<BR/>c<br />\nd `<br>`', 'a<br>b<br>c<br>d <code>&lt;br&gt;</code>'],
    [
      'caf&eacute; &ldquo;&frac12;&rdquo; &le; &Uuml; &constructor; &qacute;',
      'café “½” ≤ Ü &amp;constructor; &amp;qacute;',
    ],
    ['**To:** m***a@e***e.org, a*b*c', '<strong>To:</strong> m***a@e***e.org, a*b*c'],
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
    ['R&amp;D&nbsp;&#65;&#x1F600; &nope; \\&amp; &#9999999;', 'R&amp;D&nbsp;A😀 &amp;nope; &amp;amp; \ufffd'],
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
    ['[a]\n\n[A]:\n  <https://example.org/>\n  "Title"', link('https://example.org/', 'a')],
    ['[a](javascript:x) [b](&#106;avascript:x) [c](data:text/html,x) [d](//example.org)', 'a b c d'],
  ]));

test('a link uses the address that the policy gives, also in blocks that were settled', async (t) => {
  const drawn = await inPage(t, () => {
    const {host, show} = view();
    let text = '[a](https://example.org)\n\nb\n\nc';
    return [(url) => `${url}/ok`, () => undefined].map((policy) => ((host.link = policy), show((text += '\n'))));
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

test('a growing list or table leaves its earlier items alone, and reads no more for being long', async (t) => {
  const results = await inPage(t, () =>
    [
      ['', (n) => `- Item ${n}\n`],
      ['1. Results\n', (n) => `   - Item ${n}\n`],
      ['Steps:\n', (n) => `${n + 1}. Item ${n}\n\n`],
      ['# Stock\n\n| Name | Note |\n|---|--:|\n', (n) => `| Item ${n} | x |\n`],
    ].map(([start, line]) => {
      const {target, host, show} = view();
      let links = 0;
      host.link = (url) => (links++, url);
      host.streaming = true;
      let text = start;
      // Each link that is parsed is put to the policy.
      const linksRead = Array.from({length: 300}, (_, n) => {
        links = 0;
        text += line(n).replace('Item', `[Item](https://example.org/${n})`);
        Markdown.renderMarkdown(target, text.slice(0, -2), host, false);
        Markdown.renderMarkdown(target, text, host, false);
        return links;
      });
      return [
        Math.max(...linksRead.slice(200)) <= Math.max(...linksRead.slice(0, 20)),
        show(text) === view().show(text),
      ];
    }),
  );
  assert.deepEqual(results, Array(4).fill([true, true]));
});

test('streaming text shows no half-written mark, and ends whole', async (t) => {
  const text =
    'Read **the [terms](https://example.org/a_(b)) now**, *then* `run it` ~~twice~~ &amp; go<br>on\n\n## Next\n\n' +
    'Items\n- one\n- _two_\n\n| A | B |\n|---|:-:|\n| **x** | y |\n| z | w |\n\n```\ncode\n```\n\nEnd';
  const [flashes, same] = await inPage(
    t,
    (whole) => {
      const {target, host, show} = view();
      host.streaming = true;
      const seen = Array.from(whole, (_, index) => (show(whole.slice(0, index + 1)), target.textContent));
      host.streaming = false;
      return [seen.filter((shown) => /[*_`~[\]()|#<-]|http|&\w/.test(shown)), show(whole) === view().show(whole)];
    },
    text,
  );
  assert.deepEqual(flashes, []);
  assert.ok(same);
});

test('a whole text in a stream that stays open loses no character', async (t) => {
  const texts = ['Name *', '*required', 'price**', 'see [1', '5 ** 2', 'a `', 'R&', '| a', '~5 min'];
  const shown = await inPage(
    t,
    async (all) => {
      const streamed = () => Object.assign(view().host, {streaming: true});
      const draw = (...steps) => {
        const [{target}, host] = [view(), streamed()];
        for (const step of steps) Markdown.renderMarkdown(target, step, host, false);
        return target;
      };
      const grown = draw('Name', 'Name *');
      while (grown.textContent !== 'Name *') await new Promise((resolve) => setTimeout(resolve, 100));
      return [
        ...all.map((text) => draw(text).textContent),
        draw('**Tot').textContent,
        draw('[terms](https://exa').textContent,
      ];
    },
    texts,
  );
  assert.deepEqual(shown, [...texts, 'Tot', 'terms']);
});

test('typed text is no markup, and picks no link', async (t) => {
  const drawn = await inPage(t, () =>
    [
      ['**', '*a* [b](https://example.org/) &amp;', '**'],
      ['`', '<br>`', '`'],
      ['[Go][', '1234', ']\n\n[1234]: https://example.org/'],
      ['[Go](https://example.org/?q=', 'a)b', ')'],
    ].map(([before, typed, after]) => {
      const {host, show} = view();
      host.typedRanges = () => [[before.length, before.length + typed.length]];
      return show(before + typed + after);
    }),
  );
  assert.deepEqual(drawn, [
    '<strong>*a* [b](https://example.org/) &amp;amp;</strong>',
    '<code>&lt;br&gt;`</code>',
    '[Go][1234]',
    link('https://example.org/?q=a)b', 'Go'),
  ]);
});

const PIECES = [
  ...['\n', '\n', '\n\n', '\n\n', '\n\n', '\r\n', ' ', '  ', '    ', '\t', 'word', 'é😀', '“', '€', '\\', '\0'],
  ...['*', '**', '_', '~~', '`', '```', '# ', '- ', '1. ', '2) ', '> ', '---', '===', '|', 'a|b\n', '-|-:\n', ':-|-'],
  ...['[', ']', '![', '[r]', '[r]: http://r.example\n', '](http://l.example/&eacute;&amp;é "t")', '<http://a.example>'],
  ...['<b>', '<div>', '&amp;', '&eacute;', '&#x41;', '(c)', '"', 'www.example.org'],
];
const source = fc.array(fc.constantFrom(...PIECES), {maxLength: 40, size: 'max'}).map((pieces) => pieces.join(''));
const LINES = [
  '- a',
  '- a',
  '- b',
  '* c',
  '1. d',
  '2. e',
  '  - f',
  ' - g',
  '-',
  '- # h',
  '  i',
  'j',
  '',
  '',
  '---',
  '  ```',
];
const NESTED = ['- a\n  - b\n  - c', '  - d', '  - d', '  - d', '  1. e', '    - f', '  g', '- h', '\t- i', 'j', ''];
const ROWS = ['a|b\n-|-', '|c|d|', '|c|d|', 'e', '- a', ''];
const listsAndTables = fc
  .oneof(...[LINES, NESTED, ROWS].map((lines) => fc.array(fc.constantFrom(...lines), {maxLength: 14, size: 'max'})))
  .map((lines) => lines.join('\n'));

test('text that grows or changes ends as it would if drawn afresh', async (t) => {
  const either = fc.oneof(source, listsAndTables);
  const samples = await fc.sample(fc.tuple(either, either, fc.integer({min: 1, max: 7})), {seed: 1, numRuns: 900});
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
