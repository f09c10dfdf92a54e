// What a visitor does and perceives, for tests that run inside the browser. Clicks and keys are real ones.
import {sendKeys, sendMouse} from '@web/test-runner-commands';

let loading;

async function loadAxe() {
  await (loading ??= import('/node_modules/axe-core/axe.min.js'));
  return window.axe;
}

/** Axe's complaints about an element, one line each. The agent picks heading levels, so their order is not judged. */
export async function violations(element) {
  const rules = {'heading-order': {enabled: false}, region: {enabled: false}};
  const results = await (await loadAxe()).run(element, {rules, resultTypes: ['violations'], preload: false});
  return results.violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}

/** The elements in a root and in the shadow roots inside it. */
const allIn = (root) =>
  [...root.querySelectorAll('*')].flatMap((element) => [
    element,
    ...(element.shadowRoot ? allIn(element.shadowRoot) : []),
  ]);

export function focusedElement() {
  let element = document.activeElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** The role and name that assistive technology gets for each visible element of a view. */
export async function accessible(view) {
  const axe = await loadAxe();
  axe.setup();
  try {
    return allIn(view.element.shadowRoot)
      .filter((element) => element.checkVisibility() && axe.utils.getNodeFromTree(element))
      .map((element) => ({
        element,
        role: axe.commons.aria.getRole(element),
        name: axe.commons.text.accessibleText(element).trim(),
      }));
  } finally {
    axe.teardown();
  }
}

/** The one visible element with this role and name. Without a role, the input. `loose` settles for a part of the name. */
export async function find(view, role, name, {loose = false} = {}) {
  const all = await accessible(view);
  const candidates = all.filter((item) => (role ? item.role === role : item.element.matches('input, textarea')));
  const exact = candidates.filter((item) => item.name === name);
  const found = exact.length || !loose ? exact : candidates.filter((item) => item.name.includes(name));
  if (found.length === 1) return found[0].element;
  throw new Error(
    `${found.length} of ${role ?? 'input'} "${name}" among ${JSON.stringify(candidates.map((item) => item.name))}`,
  );
}

export async function click(element) {
  element.scrollIntoView({block: 'nearest'});
  const {left, top, width, height} = element.getBoundingClientRect();
  await sendMouse({type: 'click', position: [Math.round(left + width / 2), Math.round(top + height / 2)]});
}

/** One key at a time: WebDriver holds down all the keys that it is given, so a repeated one would be lost. */
export async function type(text) {
  for (const character of text) await sendKeys({type: character});
}

/** WebKit is driven by WebDriver, which has no separate key-down, but holds down all the keys that it is given. */
export const onWebKit = navigator.vendor.startsWith('Apple');
const WEBDRIVER_KEYS = {Tab: '\uE004', Enter: '\uE007', Shift: '\uE008'};

/** Each key may have modifiers before it, as in `Shift+Tab`. */
export async function press(...keys) {
  for (const chord of keys) {
    const modifiers = chord.split(/\+(?=.)/);
    const key = modifiers.pop();
    if (onWebKit && modifiers.length) {
      await sendKeys({type: [...modifiers, key].map((name) => WEBDRIVER_KEYS[name] ?? name).join('')});
      continue;
    }
    for (const down of modifiers) await sendKeys({down});
    await sendKeys({press: key});
    for (const up of modifiers) await sendKeys({up});
  }
}
