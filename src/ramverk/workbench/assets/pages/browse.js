import { get } from "../api.js";
import { address, counted, fill, h, latestOnly } from "../dom.js";
import { empty, gloss, gradually, heading, legend, originMark, placeChip, section, senseLink } from "../parts.js";

function frameTile({ name, own, units }) {
  const count = ([origin, number]) => h("span", originMark(origin), number.toLocaleString("en"));
  const counts = ["swefn", "berkeley", "model-labelled", "user"]
    .filter((origin) => units[origin])
    .map((origin) => count([origin, units[origin]]));
  return h(
    "li",
    h(
      "a.tile",
      { href: address("frame", { name }) },
      h("span", name, own && h("span.tag", "yours")),
      h("span.counts", counts),
    ),
  );
}

const senseRow = (sense) =>
  h("li.row.spread", h("span", senseLink(sense.id), " ", gloss(sense)), h("span.chips", sense.placed.map(placeChip)));

export default async function browse({ q = "" }) {
  const frames = new Map((await get("frames")).map((frame) => [frame.name, frame]));
  const results = h("div.stack");
  const search = latestOnly((query) =>
    query ? get("search", { q: query, count: 60 }) : { frames: [...frames.keys()], senses: [] },
  );

  async function update() {
    const query = input.value.trim();
    const found = await search(query);
    if (input.isConnected) history.replaceState(null, "", address("browse", { q: query }));
    const tiles = found.frames.filter((name) => frames.has(name)).map((name) => frames.get(name));
    if (!query) tiles.sort((a, b) => b.own - a.own);
    const named = section(
      query ? "Frames" : counted(tiles.length, "frame"),
      tiles.length ? gradually(h("ul.tiles"), tiles, query ? 12 : 150, frameTile) : empty("None match."),
    );
    const senses = section(
      "Senses",
      found.senses.length ? h("ul.rows", found.senses.map(senseRow)) : empty("None match."),
    );
    named.classList.toggle("first", tiles.length > 0);
    fill(results, query ? h("div.split", senses, named) : named);
  }

  const onkeydown = (event) =>
    ["Enter", "ArrowDown"].includes(event.key) && (event.preventDefault(), results.querySelector("a")?.focus());
  const input = h("input.large", {
    type: "search",
    value: q,
    maxlength: 200,
    spellcheck: "false",
    oninput: update,
    onkeydown,
    "aria-label": "Search frames, words and senses",
    placeholder: "A frame, a word in any form, or a sense id",
  });
  await update();
  return {
    title: "Browse",
    content: [
      heading("Browse", null, legend(), h("a.button", { href: address("edit-frame") }, "New frame")),
      input,
      results,
    ],
    focus: input,
  };
}
