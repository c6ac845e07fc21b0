// Choosing the unit to annotate.

import { get } from "../api.js";
import { address, h } from "../dom.js";
import { empty, frameLink, heading, keyed, legend, originMark, section, senseName } from "../parts.js";
import { pickFrame, pickSense } from "../pickers.js";
import { getFrame, unitGroups } from "./frame.js";

export async function chooseUnit() {
  const sense = await pickSense("Annotate the word");
  const frame =
    sense &&
    (sense.placed.length === 1
      ? sense.placed[0].frame
      : await pickFrame(`Annotate ${sense.word} in`, { sense: sense.id }));
  if (frame) location.hash = address("annotate", { frame, sense: sense.id });
}

export async function unitChooser(name) {
  const chip = ({ sense, origin, frame = name }) =>
    h(
      `a.chip.${origin}`,
      { href: address("annotate", { frame, sense }), title: frame },
      originMark(origin),
      senseName(sense),
    );
  let units;
  if (name) units = section(["Units of ", frameLink(name)], legend(), unitGroups((await getFrame(name)).units, chip));
  else {
    const changes = (await get("actions", { count: 100 }))
      .filter(({ stands }) => stands)
      .flatMap((action) => action.changes);
    const latest = new Map(
      changes
        .filter(({ value }) => value === "accepted")
        .map(({ subject, frame }) => [subject, { sense: subject, frame, origin: "user" }]),
    );
    units = section(
      "Lately accepted",
      latest.size
        ? h("div.chips", [...latest.values()].slice(0, 60).map(chip))
        : empty("The units that you accept will be listed here."),
    );
  }
  return {
    title: "Annotate",
    content: [
      heading(
        "Annotate",
        "Choose a unit. The parser drafts the roles of its sentences, and you correct them.",
        keyed("w", "Find a word", chooseUnit, ".primary"),
      ),
      units,
    ],
    keys: [{ keys: ["w"], label: "Find a word", run: chooseUnit }],
  };
}
