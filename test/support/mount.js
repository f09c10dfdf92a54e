// For tests that run inside the browser.

// Held weakly, since one long test may mount and remove a hundred thousand.
const mounted = [];
afterEach(() => mounted.splice(0).forEach((element) => element.deref()?.remove()));

/** An element in the page, with the events that it has fired. It is removed after the test. */
export async function mount(input, attributes = {}, properties = {}) {
  const element = document.createElement('a2ui-surface');
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  Object.assign(element, properties);
  const record = (type) => {
    const details = [];
    element.addEventListener(type, (event) => details.push(event.detail));
    return details;
  };
  const root = element.shadowRoot;
  const view = {
    element,
    errors: record('a2ui-error'),
    actions: record('a2ui-action'),
    changes: record('a2ui-change'),
    prose: record('a2ui-prose'),
    statuses: record('a2ui-status'),
    $: (selector) => root.querySelector(selector),
    $$: (selector) => [...root.querySelectorAll(selector)],
    /** The text of every surface, with a space between text nodes. */
    text() {
      const pieces = view.$$('[part~=surface]').flatMap((surface) => {
        const walker = document.createTreeWalker(surface, NodeFilter.SHOW_TEXT);
        const data = [];
        while (walker.nextNode()) data.push(walker.currentNode.data);
        return data;
      });
      return pieces.join(' ').replace(/\s+/g, ' ').trim();
    },
    async push(more) {
      element.push(more);
      await element.updateComplete;
    },
    async end() {
      element.end();
      await element.updateComplete;
    },
    /** Sets the text of an input, as one edit. */
    async fill(input, value) {
      input.focus();
      input.value = value;
      input.dispatchEvent(new InputEvent('input', {bubbles: true, composed: true}));
      await element.updateComplete;
    },
  };
  mounted.push(new WeakRef(element));
  document.body.append(element);
  if (input) await view.push(input);
  return view;
}
