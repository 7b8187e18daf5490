/**
 * A map that outlasts the tab. Each entry is stored apart, so two tabs do not erase each other's.
 * Where the browser refuses storage, it lasts as long as the page.
 * @template T
 */
export class Shelf {
  /** @type {Map<string, T>} */
  entries = new Map();

  /** @param {string} name */
  constructor(name) {
    this.prefix = `stvith:${name}:`;
    this.#store((storage) => {
      for (const key of Object.keys(storage).sort()) {
        if (key.startsWith(this.prefix)) {
          this.entries.set(key.slice(this.prefix.length), JSON.parse(storage[key]));
        }
      }
    });
    // What another tab has sent or dropped must not be sent again from here.
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.prefix) && !newValue)
        this.entries.delete(key.slice(this.prefix.length));
    });
  }

  /** @param {string} key @param {T} value */
  set(key, value) {
    this.entries.set(key, value);
    this.#store((storage) => storage.setItem(this.prefix + key, JSON.stringify(value)));
  }

  /** @param {string} key */
  delete(key) {
    this.entries.delete(key);
    this.#store((storage) => storage.removeItem(this.prefix + key));
  }

  /** @param {(storage: Storage) => void} use */
  #store(use) {
    try {
      use(localStorage);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  }
}
