// Every screen of the gallery, at the widths of phones and side panels, in a wide font.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../../support/demo.js';
import {open} from '../../support/pages.js';

/** Runs in the page. */
function faultsOfScreens() {
  const NUMBER = /[$€£¥]?\d(?:[\d.,:]*\d)?%?/g;
  const faults = [];

  function splitNumbers(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const split = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const isTime = /^\d\d?:\d\d\s[AP]M$/.test(node.data);
      for (const {0: number, index} of node.data.matchAll(isTime ? /.+/g : NUMBER)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + number.length);
        const tops = [...range.getClientRects()].filter(({width}) => width).map(({top}) => Math.round(top));
        if (new Set(tops).size > 1) split.push(number);
      }
    }
    return split;
  }

  /** A date input tells of no overflow, so it is compared with a copy that may be as wide as it likes. */
  function neededWidth(control) {
    if (!control.matches('[type*=date], [type=time]')) return control.scrollWidth;
    const copy = control.cloneNode();
    Object.assign(copy.style, {position: 'absolute', width: 'auto', minWidth: 0, maxWidth: 'none'});
    control.after(copy);
    const {clientWidth} = copy;
    copy.remove();
    return clientWidth;
  }

  for (const surface of document.querySelectorAll('a2ui-surface')) {
    const root = surface.shadowRoot;
    const screen = surface.closest('section').id;
    const edges = surface.getBoundingClientRect();
    faults.push(...splitNumbers(root).map((number) => `${screen}: ${number} is split`));
    for (const control of root.querySelectorAll('button, input:not([type=range]), label, [role=tablist], .figure')) {
      const {left, right, width} = control.getBoundingClientRect();
      // What is hidden from sight has no text to cut, and a table may scroll.
      if (width <= 1 || control.matches('[type=radio], [type=checkbox], [type=file]')) continue;
      const outside =
        (left < edges.left - 1 || right > edges.right + 1) && !control.closest('.scrolls, .horizontal, table');
      if (outside || (control.clientWidth && neededWidth(control) > control.clientWidth + 1)) {
        faults.push(`${screen}: ${control.value || control.textContent || control.type} is cut off`);
      }
    }
  }
  return faults;
}

test('no number is split, and no control is cut off', async (t) => {
  const origin = await startDemo(t);
  const faults = [];
  const seen = new Set();
  for (const query of ['version=v0.9', 'version=1.0', 'set=business']) {
    const page = await open(t, `${origin}/gallery/?${query}`, {viewport: {width: 700, height: 800}});
    await page.locator('a2ui-surface [part=surface]').first().waitFor();
    for (const id of await page.locator('section:has(a2ui-surface)').evaluateAll((all) => all.map(({id}) => id)))
      seen.add(id);
    // The narrowest is 320 px less a page's usual margins.
    for (const width of [288, 320, 360, 560]) {
      await page.evaluate(async (pixels) => {
        const surfaces = [...document.querySelectorAll('a2ui-surface')];
        for (const {style} of surfaces)
          Object.assign(style, {width: `${pixels}px`, maxWidth: 'none', font: '16px "DejaVu Sans", Verdana'});
        await Promise.all(surfaces.map((surface) => surface.updateComplete));
        for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
      }, width);
      faults.push(...(await page.evaluate(faultsOfScreens)).map((fault) => `${query} at ${width} px, ${fault}`));
    }
  }
  assert.ok(seen.has('financial-data-grid') && seen.has('invoice'));
  assert.deepEqual(faults, []);
});
