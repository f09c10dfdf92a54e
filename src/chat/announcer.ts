/** Milliseconds for which words stay in the region, so that reading through the page does not meet them twice. */
const LINGER = 5000;

/** Tells a screen reader of whole messages. The transcript itself is silent, since it changes with every token. */
export class Announcer {
  readonly node = document.createElement('div');

  constructor() {
    this.node.className = 'unseen';
    this.node.ariaLive = 'polite';
  }

  say(words: string): void {
    if (!words.trim()) return;
    const line = this.node.appendChild(document.createElement('p'));
    line.textContent = words;
    setTimeout(() => line.remove(), LINGER);
  }
}

/** The text of a node with a space between its blocks. `innerText` would force a layout, and is empty off screen. */
export function spokenText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof HTMLElement) || node.hidden || node.ariaHidden === 'true' || node.matches('dialog')) return '';
  const text = Array.from(node.childNodes, spokenText).join('');
  return node.matches('a, strong, em, code, s, del') ? text : ` ${text} `;
}
