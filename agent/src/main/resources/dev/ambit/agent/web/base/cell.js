/**
 * One piece of the page's state. Its value is replaced and never changed in place.
 * @template T
 */
export class Cell {
  #value;
  #changes = new EventTarget();

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get() {
    return this.#value;
  }

  /** @param {T} value */
  set(value) {
    if (value === this.#value) return;
    this.#value = value;
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** @param {Partial<T>} part */
  merge(part) {
    this.set({ ...this.#value, ...part });
  }

  /**
   * Calls `use` now and after each change, until the signal ends. The signal that `use` gets ends with that one value.
   * @param {AbortSignal} signal
   * @param {(value: T, signal: AbortSignal) => void} use
   */
  watch(signal, use) {
    let current = new AbortController();
    const run = () => {
      current.abort();
      current = new AbortController();
      use(this.#value, current.signal);
    };
    this.#changes.addEventListener('change', run, { signal });
    signal.addEventListener('abort', () => current.abort());
    run();
  }
}
