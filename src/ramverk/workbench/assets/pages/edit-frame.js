// Starting a frame, or changing one that was started here.

import { act, post } from "../api.js";
import { address, fill, h, latestOnly } from "../dom.js";
import { ORIGINS, choice, className, field, heading, keyed, senseName, wordOf } from "../parts.js";
import { getFrame } from "./frame.js";

const listed = (input) => [
  ...new Set(
    input.value
      .split(/[,;\n]/)
      .map((part) => part.trim())
      .filter(Boolean),
  ),
];
const asName = (text) => text.trim().split(/\s+/).join("_");

function senseText({ id, pos, descriptors, placed, in_saldo }) {
  const places = placed.map(
    ({ frame, origin }) => `; ${origin === "model-labelled" ? "now" : "stays"} in ${frame} (${ORIGINS[origin]})`,
  );
  return `${id}: ${in_saldo ? [className(pos), ...descriptors.map(wordOf)].join(", ") : "not in SALDO"}${places.join("")}`;
}

export default async function editFrame({ name }) {
  const frame = name && (await getFrame(name));
  const names = (core) =>
    frame?.elements
      .filter((element) => element.core === core)
      .map((element) => element.name)
      .join(", ");
  const parents = frame?.related
    .filter(({ kind, broader }) => kind === "Inheritance" && broader)
    .map((link) => link.frame);
  const input = (value, attributes) => h("input", { value, spellcheck: "false", autocomplete: "off", ...attributes });
  const title = input(frame?.name, {
    required: true,
    readonly: Boolean(frame),
    maxlength: 200,
    placeholder: "Cycling",
  });
  const definition = h("textarea", { rows: 3 }, frame?.definition);
  const core = input(names(true), { required: true, placeholder: "Agent, Vehicle, Goal" });
  const peripheral = input(frame ? names(false) : "Manner, Place, Time");
  const inherits = input(parents?.join(", "));
  const words = input("", { lang: "sv", placeholder: "cykla, trampa, cykeltur", onchange: () => resolveSeeds() });
  const senses = h("ul.rows");
  const chosen = new Map();
  const lookUp = latestOnly((list) => (list.length ? post("seeds", { words: list }) : []));
  let seeds = [];

  async function resolveSeeds() {
    seeds = await lookUp(listed(words));
    const row = (seed) => {
      const options = Object.fromEntries(seed.senses.map((sense) => [sense.id, senseText(sense)]));
      return h(
        "li.seed",
        senseName(seed.word),
        choice(`The sense of ${seed.word}`, options, chosen.get(seed.word) ?? seed.chosen, (id) =>
          chosen.set(seed.word, id),
        ),
      );
    };
    fill(senses, seeds.map(row));
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (String(seeds.map(({ word }) => word)) !== String(listed(words))) await resolveSeeds();
    const meant = new Map(
      seeds
        .map((seed) => seed.senses.find(({ id }) => id === (chosen.get(seed.word) ?? seed.chosen)))
        .map((sense) => [sense.id, sense]),
    );
    const elements = (source, isCore) => listed(source).map((element) => ({ name: asName(element), core: isCore }));
    const body = {
      name: asName(title.value),
      definition: definition.value,
      elements: [...elements(core, true), ...elements(peripheral, false)],
      inherits: listed(inherits),
      seeds: [...meant.values()].map(({ id, revision }) => ({ sense: id, revision })),
      revision: frame?.revision,
    };
    await act("frames", body, `${frame ? "Changed" : "Started"} ${body.name}.`);
    location.hash = frame ? address("frame", { name }) : address("review", { frame: body.name });
  }

  const submit = () => form.requestSubmit();
  const form = h(
    "form.card.stack.narrow",
    { onsubmit },
    field("Name", title),
    field("Definition", definition),
    field("Core elements", core, "Parted by commas. The parser drafts roles best for names that other frames use too."),
    field("Peripheral elements", peripheral),
    field("Inherits from", inherits, "Optional: the name of a more general frame."),
    !frame && [
      field(
        "Seed words",
        words,
        "Three to five, parted by commas. They are accepted, and suggestions start from them.",
      ),
      senses,
    ],
    h("div.row", keyed("Ctrl+Enter", frame ? "Save" : "Start the frame", submit, ".primary")),
  );
  return {
    title: frame ? `Edit ${frame.name}` : "New frame",
    content: [heading(frame ? `Edit ${frame.name}` : "New frame"), form],
    focus: frame ? definition : title,
    onUndo: () => {},
    keys: [{ keys: ["Ctrl+Enter"], label: "Save", run: submit }],
  };
}
