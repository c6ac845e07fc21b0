// Small pieces that many pages show.

import { address, h, joined } from "./dom.js";

export const ORIGINS = { swefn: "SweFN", berkeley: "Berkeley", "model-labelled": "model-labelled", user: "yours" };
export const CLASSES = { vb: "verb", nn: "noun", av: "adjective", ab: "adverb" };
const OTHER_CLASSES = { pm: "name", pp: "preposition", pn: "pronoun", in: "interjection", nl: "numeral" };

export const className = (pos) => CLASSES[pos.slice(0, 2)] ?? OTHER_CLASSES[pos.slice(0, 2)] ?? pos;

export function nameParts(id) {
  const [, word = id, number = ""] = id.match(/^(.+?)\.\.((?:N\.\.)?\d+)$/) ?? [];
  return [word.replaceAll("_", " "), number.replace(/N\.\..*/, "new")];
}

export const wordOf = (id) => nameParts(id)[0];

/** The first sense of a word goes without its number, as in SALDO's own pages. */
export function senseName(id) {
  const [word, number] = nameParts(id);
  return h("span.word", { lang: "sv", title: id }, word, number && number !== "1" && h("sup", number));
}

/** Origins differ in shape as well as colour. */
export const originMark = (origin) =>
  h(`span.origin.${origin}`, { role: "img", title: ORIGINS[origin], "aria-label": `${ORIGINS[origin]}:` });

export const legend = () =>
  h(
    "p.legend",
    ["swefn", "model-labelled", "user"].map((origin) => h("span", h(`span.origin.${origin}`), ORIGINS[origin])),
  );

export const frameLink = (name) => h("a", { href: address("frame", { name }) }, name);

export const senseLink = (id) => h("a.plain", { href: address("sense", { id }) }, senseName(id));

export const unitChip = ({ sense, origin }) =>
  h(`a.chip.${origin}`, { href: address("sense", { id: sense }) }, originMark(origin), senseName(sense));

export const placeLabel = ({ frame, origin }) => h("span.place", originMark(origin), frame);

export const placeChip = ({ frame, origin }) =>
  h(`a.chip.${origin}`, { href: address("frame", { name: frame }) }, originMark(origin), frame);

/** A sense as it is told apart from its homographs: by its class and descriptors. */
export function gloss(sense, link = senseName) {
  if (!sense.in_saldo) return h("span.muted", "not in SALDO");
  return h(
    "span.muted",
    joined([className(sense.pos), ...(sense.descriptors.length ? [joined(sense.descriptors.map(link))] : [])], " · "),
  );
}

export const percent = (score) => `${Math.round(score * 100)}%`;

export const meter = (score) => h("span.meter", h("span.track", { style: { "--share": score } }), percent(score));

export const keyed = (key, label, onclick, kind = "") =>
  h(`button${kind}`, { type: "button", onclick }, label, " ", h("kbd", key));

export const heading = (title, subtitle, ...actions) =>
  h("header.heading", h("div", h("h1", title), subtitle && h("p.muted", subtitle)), h("div.row", actions));

export const section = (title, ...content) => h("section.card", h("h2", title), content);

export const empty = (...content) => h("p.empty", content);

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small.muted", hint));

export function choice(label, options, value, onchange) {
  const option = ([key, text]) => h("option", { value: key, selected: key === value }, text);
  return h(
    "select",
    { "aria-label": label, onchange: ({ target }) => onchange(target.value) },
    Object.entries(options).map(option),
  );
}

/** The first `step` items, and a button that adds more. */
export function gradually(container, items, step, build) {
  let shown = 0;
  const button = h("button.more", { onclick: more });
  function more() {
    container.append(...items.slice(shown, (shown += step)).map(build));
    button.hidden = shown >= items.length;
    button.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  }
  more();
  return [container, button];
}

/** A sentence with its target marked. Offsets count code points, which JavaScript's strings do not. */
export function withTarget({ text, target }) {
  const letters = Array.from(text);
  let done = 0;
  const pieces = target.map(([start, end]) => [
    letters.slice(done, start).join(""),
    h("mark", letters.slice(start, (done = end)).join("")),
  ]);
  return h("span.sentence", { lang: "sv" }, pieces, letters.slice(done).join(""));
}
