/** Counts events in each second. */
export class Rate {
  #count = 0;
  #since = 0;

  /** Counts one, and tells how many this second has had. */
  count(): number {
    const now = Date.now();
    if (now - this.#since >= 1000) {
      this.#count = 0;
      this.#since = now;
    }
    return ++this.#count;
  }
}
