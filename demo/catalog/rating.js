const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host { display: flex; flex-wrap: wrap; align-items: center; gap: 0 var(--_gap); }
  button { padding: 0 0.1em; border: 0; background: none; color: var(--_muted); font-size: 1.5em; cursor: pointer; }
  .lit { color: var(--_accent); }
`);

/** A page's own component: a plain custom element, with no base class and no import. */
class StarRating extends HTMLElement {
  #label = document.createElement('span');
  #stars = [1, 2, 3, 4, 5].map((value) =>
    Object.assign(document.createElement('button'), {ariaLabel: `${value} of 5`, onclick: () => this.#rate(value)}),
  );

  constructor() {
    super();
    const group = document.createElement('span');
    group.append(...this.#stars);
    this.attachShadow({mode: 'open'}).append(this.#label, group);
    this.shadowRoot.adoptedStyleSheets = [sheet];
    this.value = 0;
  }

  set label(text) {
    this.#label.textContent = text;
  }

  set value(value) {
    this.#stars.forEach((star, index) => {
      star.textContent = star.classList.toggle('lit', index < value) ? '★' : '☆';
      star.ariaPressed = index + 1 === value;
    });
  }

  #rate(value) {
    this.dispatchEvent(new CustomEvent('a2ui-write', {detail: {value}}));
    this.dispatchEvent(new CustomEvent('a2ui-fire'));
  }
}

customElements.define('star-rating', StarRating);
