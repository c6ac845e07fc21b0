// The list under review. It is ranked anew after each decision, but never above or under the cursor,
// so that a key always acts on the word that the user was looking at.

import { get, settled } from "../api.js";

export class Queue {
  items = [];
  at = 0;
  skipped = 0;
  isLoaded = false;
  #changes = 0;

  constructor(path, parameters, onChange) {
    Object.assign(this, { path, parameters, onChange });
  }

  get current() {
    return this.items[this.at];
  }

  moveTo(at) {
    this.at = Math.max(0, Math.min(at, this.items.length - 1));
    this.onChange();
  }

  /** Start over, with the cursor on the sense of `wanted`, an item that is put first if it is not among the best. */
  async load(wanted) {
    const fresh = await this.#fetch();
    if (!fresh) return;
    const place = () => fresh.findIndex(({ sense }) => sense.id === wanted?.sense.id);
    if (wanted && place() < 0) fresh.unshift(wanted);
    this.items = fresh;
    this.moveTo(place());
  }

  /** Take items away at once, and rank the rest anew when `saving` is done. If it fails, show what is true. */
  async after(saving, decided) {
    this.#changes++;
    this.items = this.items.filter((item) => !decided.includes(item));
    this.moveTo(this.at);
    try {
      await saving;
    } catch (error) {
      this.load().catch(() => {});
      throw error;
    }
    const fresh = await this.#fetch();
    if (!fresh) return;
    const held = this.items.slice(0, this.at + 1);
    const rest = fresh.filter(({ sense }) => !held.some((item) => item.sense.id === sense.id));
    this.items = [...held, ...rest.slice(0, Math.max(fresh.length - held.length, 1))];
    this.onChange();
  }

  /** Gives nothing if the user has decided more in the meantime; a later fetch is then on its way. */
  async #fetch() {
    const change = ++this.#changes;
    await settled();
    if (change !== this.#changes) return null;
    const { items, model, skipped } = await get(this.path, this.parameters);
    if (change !== this.#changes) return null;
    Object.assign(this, { skipped, isLoaded: true });
    return items.map((item) => ({ ...item, model }));
  }
}
