// An example that is being annotated. Spans are ranges of code points.

const byStart = (spans) => spans.toSorted((a, b) => a[0] - b[0]);

export class Draft {
  #earlier = [];

  /** `saved` is {id, revision} for an example that is in the log. */
  constructor({ text, target, roles = [], source, saved }) {
    Object.assign(this, { text, target, roles, source, saved, letters: Array.from(text), isDrafted: Boolean(saved) });
  }

  get isEdited() {
    return this.#earlier.length > 0;
  }

  covered(spans) {
    return spans.map((span) => this.letters.slice(...span).join("")).join(" … ");
  }

  role(name) {
    return this.roles.find((role) => role.name === name);
  }

  get spans() {
    return byStart([...this.target, ...this.roles.flatMap(({ spans }) => spans)]);
  }

  sentence(frame) {
    const roles = this.roles.map((role) => ({ ...role, text: this.covered(role.spans) }));
    return { text: this.text, frames: [{ frame, target: this.target, text: this.covered(this.target), roles }] };
  }

  /** Other roles give way. With `asPiece`, the role keeps the spans that it has. */
  label(name, range, asPiece) {
    const span = this.#trimmed(range);
    if (!span) return;
    const others = this.#cleared(span);
    const kept = (asPiece && others.find((role) => role.name === name)?.spans) || [];
    this.#change({
      roles: [...others.filter((role) => role.name !== name), { name, spans: this.#merged([...kept, span]) }],
    });
  }

  setTarget(range, asPiece) {
    const span = this.#trimmed(range);
    if (span) this.#change({ target: this.#merged([...(asPiece ? this.#without(this.target, span) : []), span]) });
  }

  clear(range) {
    this.#change({ roles: this.#cleared(range) });
  }

  toggleUnexpressed(name) {
    const others = this.roles.filter((role) => role.name !== name);
    this.#change({ roles: this.role(name)?.spans.length === 0 ? others : [...others, { name, spans: [] }] });
  }

  replaceRoles(roles) {
    this.#change({ roles });
  }

  back() {
    Object.assign(this, this.#earlier.pop());
  }

  markSaved() {
    this.#earlier = [];
  }

  #change(changes) {
    this.#earlier.push({ target: this.target, roles: this.roles });
    Object.assign(this, changes);
  }

  #trimmed([start, end]) {
    while (start < end && !this.letters[start].trim()) start++;
    while (start < end && !this.letters[end - 1].trim()) end--;
    return start < end ? [start, end] : null;
  }

  #without(spans, [from, to]) {
    const rests = spans.flatMap(([start, end]) => [
      [start, Math.min(end, from)],
      [Math.max(start, to), end],
    ]);
    return rests.map((rest) => this.#trimmed(rest)).filter(Boolean);
  }

  #cleared(range) {
    return this.roles.flatMap((role) => {
      const spans = this.#without(role.spans, range);
      if (String(spans) === String(role.spans)) return [role];
      return spans.length ? [{ name: role.name, spans }] : [];
    });
  }

  /** Pieces with only space between them are one. */
  #merged(spans) {
    return byStart(spans).reduce((merged, [start, end]) => {
      const joins = merged.length && !this.#trimmed([merged.at(-1)[1], start]);
      return joins ? [...merged.slice(0, -1), [merged.at(-1)[0], end]] : [...merged, [start, end]];
    }, []);
  }
}
