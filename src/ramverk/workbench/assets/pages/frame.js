import { get } from "../api.js";
import { address, counted, h, joined } from "../dom.js";
import { CLASSES, empty, frameLink, gradually, heading, keyed, legend, section, unitChip } from "../parts.js";
import { pickSense } from "../pickers.js";
import { hue } from "../spans.js";
import { accepting, decide } from "../verdicts.js";
import { exampleList } from "./examples.js";

const ORDER = ["user", "swefn", "berkeley", "model-labelled"];
const RELATIONS = {
  Inheritance: ["Inherits from", "Inherited by"],
  Using: ["Uses", "Used by"],
  Subframe: ["Subframe of", "Has the subframes"],
  Perspective_on: ["Perspective on", "Perspectivised in"],
  Precedes: ["Follows", "Precedes"],
  SALDO: ["Its words’ descriptors are in"],
};
const collator = new Intl.Collator("sv");

export const getFrame = (name) => get(`frames/${encodeURIComponent(name)}`);

export function unitGroups(units, chip = unitChip) {
  const sorted = units.toSorted(
    (a, b) => ORDER.indexOf(a.origin) - ORDER.indexOf(b.origin) || collator.compare(a.sense, b.sense),
  );
  const groups = Map.groupBy(sorted, ({ pos }) => CLASSES[pos.slice(0, 2)] ?? "other word");
  const group = (name) => [
    h("h3", counted(groups.get(name).length, name)),
    gradually(h("div.chips"), groups.get(name), 60, chip),
  ];
  return units.length
    ? [...Object.values(CLASSES), "other word"].filter((name) => groups.has(name)).map(group)
    : empty("No units yet.");
}

export async function addWord(frame) {
  const sense = await pickSense(`Add a word to ${frame}`, { orNew: true });
  return sense && decide(accepting(sense, frame));
}

function elementList(elements) {
  const tagged = elements.map((element, at) => ({
    ...element,
    tag: h("span.element", { style: { "--hue": hue(at + 1) } }, element.name),
  }));
  const list = (chosen) =>
    chosen.some(({ definition }) => definition)
      ? h(
          "dl.elements",
          chosen.map(({ tag, definition }) => [h("dt", tag), h("dd", definition.split("\n")[0])]),
        )
      : h(
          "div.chips",
          chosen.map(({ tag }) => tag),
        );
  const part = (title, chosen) => chosen.length > 0 && [h("h3", title), list(chosen)];
  return elements.length
    ? [
        part(
          "Core",
          tagged.filter(({ core }) => core),
        ),
        part(
          "Peripheral",
          tagged.filter(({ core }) => !core),
        ),
      ]
    : empty("None are declared.");
}

function relationList(related) {
  const label = ({ kind, broader }) =>
    RELATIONS[kind]?.[broader ? 0 : 1] ?? `${kind.replaceAll("_", " ")}${broader ? "" : ", from"}`;
  const groups = [...Map.groupBy(related, label)].map(([title, links]) => [
    h("h3", title),
    h("p", joined(links.map(({ frame }) => frameLink(frame)))),
  ]);
  return groups.length ? groups : empty("None are known.");
}

export default async function framePage({ name = "" }, { refresh }) {
  const frame = await getFrame(name);
  const go = (page, parameters) => () => (location.hash = address(page, parameters));
  const actions = [
    { keys: ["r"], label: "Review suggestions", run: go("review", { frame: frame.name }), kind: ".primary" },
    { keys: ["a"], label: "Annotate", run: go("annotate", { frame: frame.name }) },
    { keys: ["w"], label: "Add a word", run: async () => (await addWord(frame.name)) && refresh() },
    ...(frame.own ? [{ keys: ["e"], label: "Edit", run: go("edit-frame", { name: frame.name }) }] : []),
  ];
  const facts = [
    frame.own && "Your own frame",
    counted(frame.units.length, "unit"),
    counted(frame.examples.length, "example"),
  ];
  const history = h("a", { href: address("history", { about: frame.name }) }, "history");
  return {
    title: frame.name,
    keys: actions,
    content: [
      heading(
        frame.name,
        joined([...facts.filter(Boolean), history], " · "),
        actions.map(({ keys, label, run, kind }) => keyed(keys[0], label, run, kind)),
      ),
      frame.definition && h("p.definition", frame.definition),
      h(
        "div.split",
        h(
          "div.stack",
          section("Lexical units", legend(), unitGroups(frame.units)),
          section(
            "Examples",
            exampleList(
              frame.examples,
              frame.elements.map((element) => element.name),
            ),
          ),
        ),
        h(
          "div.stack",
          section("Elements", elementList(frame.elements)),
          section("Related frames", relationList(frame.related)),
        ),
      ),
    ],
  };
}
