import { get } from "./api.js";
import { pick } from "./dialogs.js";
import { address, h } from "./dom.js";
import { gloss, meter, placeLabel, senseName } from "./parts.js";

const search = (q) => (q ? get("search", { q, count: 12 }) : { frames: [], senses: [], exact: 0 });
const senseLabel = (sense) => [
  h("span", senseName(sense.id), " ", gloss(sense)),
  h("span", sense.placed.map(placeLabel)),
];
const frameLabel = (name, note = h("span.muted", "frame")) => [h("span", name), note];

export async function goAnywhere() {
  const chosen = await pick("Search", "A frame, a word in any form, or a sense id", async (query) => {
    const { frames, senses, exact } = await search(query);
    const words = senses.map((sense) => ({ value: address("sense", { id: sense.id }), label: senseLabel(sense) }));
    const names = frames.slice(0, 6).map((name) => ({ value: address("frame", { name }), label: frameLabel(name) }));
    const first = /^[A-Z]/.test(query) ? 0 : exact;
    return [...words.slice(0, first), ...names, ...words.slice(first)];
  });
  if (chosen) location.hash = chosen;
}

/** Until something is typed, it offers the likeliest frames of a sense, if one is given. */
export function pickFrame(title, { sense, except } = {}) {
  return pick(title, "The name of a frame", async (query) => {
    if (query || !sense) {
      const names = (await search(query)).frames.filter((name) => name !== except);
      return names.map((name) => ({ value: name, label: frameLabel(name) }));
    }
    const { proposals } = (await get("sense/frames", { id: sense })).items[0];
    return proposals
      .filter(({ frame }) => frame !== except)
      .map(({ frame, score }) => ({ value: frame, label: frameLabel(frame, meter(score)) }));
  });
}

export function pickSense(title, { orNew = false } = {}) {
  return pick(title, "A word in any form, or a sense id", async (query) => {
    const { senses, exact } = await search(query);
    const options = senses.map((sense) => ({ value: sense, label: senseLabel(sense) }));
    if (orNew && query && !query.includes("..") && !senses.some(({ id }) => id === newId(query))) {
      const sense = { id: newId(query), word: query, revision: 0, placed: [], in_saldo: false };
      options.splice(exact || options.length, 0, { value: sense, label: senseLabel(sense) });
    }
    return options;
  });
}

const newId = (word) => `${word.split(/\s+/).join("_")}..N..1`;
