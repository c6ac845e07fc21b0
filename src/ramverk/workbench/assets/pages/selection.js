// The selected stretch of a sentence, as a range of code points: whole words, or letters within one.

import { segments } from "../spans.js";

export class Selection {
  constructor(text, [start, end] = [0, 0]) {
    this.words = segments(text, "word").filter((word) => word.text.trim());
    this.letters = segments(text, "grapheme");
    end ? this.set(start, end) : this.#cover(0, 0);
  }

  get range() {
    return [this.start, this.end];
  }

  set(start, end) {
    Object.assign(this, { start, end, anchor: this.#wordAt(start), head: this.#wordAt(end - 1) });
  }

  /** To the next or previous word. */
  step(step, extend) {
    const from = extend ? this.head : step > 0 ? Math.max(this.anchor, this.head) : Math.min(this.anchor, this.head);
    const head = Math.max(0, Math.min(from + step, this.words.length - 1));
    this.#cover(extend ? this.anchor : head, head);
  }

  /** Move the "start" or "end" by a letter. */
  nudge(edge, step) {
    const at =
      this.letters[this.letters.findIndex((letter) => letter[edge] >= this[edge]) + step]?.[edge] ?? this[edge];
    const { start, end } = { ...this, [edge]: at };
    if (start < end) this.set(start, end);
  }

  /** A drag from one letter to another selects letters if it stays within a word, and otherwise words. */
  drag(from, to) {
    const [anchor, head] = [from, to].map(({ start }) => this.#wordAt(start));
    if (anchor === head && from.start !== to.start)
      this.set(Math.min(from.start, to.start), Math.max(from.end, to.end));
    else this.#cover(anchor, head);
  }

  extendTo({ start }) {
    this.#cover(this.anchor, this.#wordAt(start));
  }

  #wordAt(offset) {
    return Math.max(
      0,
      this.words.findLastIndex(({ start }) => start <= offset),
    );
  }

  #cover(anchor, head) {
    const [first, last] = [Math.min(anchor, head), Math.max(anchor, head)].map((at) => this.words[at]);
    Object.assign(this, { anchor, head, start: first.start, end: last.end });
  }
}
