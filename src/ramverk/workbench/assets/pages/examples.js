// Example sentences, as the pages of frames and senses list them.

import { address, h } from "../dom.js";
import { ORIGINS, empty, gradually } from "../parts.js";
import { annotated } from "../spans.js";

export function exampleList(examples, elements) {
  if (!examples.length) return empty("No examples yet.");
  const names = elements ?? [
    ...new Set(examples.flatMap(({ sentence }) => sentence.frames[0].roles.map(({ name }) => name))),
  ];

  function item({ sentence, origin, person }) {
    const [{ frame, sense }] = sentence.frames;
    const edit =
      origin === "user" && h("a", { href: address("annotate", { frame, sense, example: sentence.id }) }, "Edit");
    const source = h("span.source", h("span", h(`span.origin.${origin}`), person ?? ORIGINS[origin]), edit);
    return h("li.sourced", annotated(sentence, { elements: names }), source);
  }

  return gradually(h("ol.examples"), examples, 12, item);
}
