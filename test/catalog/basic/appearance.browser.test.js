import {executeServerCommand} from '@web/test-runner-commands';
import {expect} from 'chai';
import {mount} from '../../support/mount.js';
import {violations} from '../../support/visitor.js';

const examples = await executeServerCommand('examples');
const page = document.documentElement.style;

/** The components that stick out of the one around them. */
function overflowing(view) {
  return view
    .$$('[part~=surface] [part]')
    .filter((element) => {
      const [inner, outer] = [element, element.parentElement].map((box) => box.getBoundingClientRect());
      const scrolls = getComputedStyle(element.parentElement).overflowX === 'auto';
      return inner.width && !scrolls && (inner.right > outer.right + 1.5 || inner.left < outer.left - 1.5);
    })
    .map((element) => `${element.localName}: ${element.textContent}`);
}

describe('the official examples', () => {
  afterEach(() => (page.colorScheme = page.background = ''));

  it('are all here', () => expect(examples).to.have.length(86));

  for (const {version, name, messages} of examples) {
    it(`${version} ${name} fits 320 px and passes axe in light and dark`, async () => {
      // 320 px, less a page's usual margins.
      const view = await mount(messages, {style: 'width: 288px; font-family: sans-serif'});
      await view.end();
      expect(view.errors).to.eql([]);
      expect(view.text()).not.to.equal('');
      expect(overflowing(view)).to.eql([]);
      expect(view.element.scrollWidth).to.equal(288);
      for (const [colorScheme, background] of Object.entries({light: '#fff', dark: '#121212'})) {
        Object.assign(page, {colorScheme, background});
        expect(await violations(view.element), colorScheme).to.eql([]);
      }
    });
  }
});
