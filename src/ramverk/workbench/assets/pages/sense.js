import { get, session } from "../api.js";
import { address, fill, h, joined } from "../dom.js";
import {
  empty,
  frameLink,
  gloss,
  heading,
  keyed,
  legend,
  meter,
  percent,
  placeChip,
  section,
  senseLink,
  senseName,
  unitChip,
  withTarget,
} from "../parts.js";
import { pickFrame } from "../pickers.js";
import { accepting, decide, leaving } from "../verdicts.js";
import { exampleList } from "./examples.js";
import { when } from "./history.js";
import { neighbourhood } from "./neighbourhood.js";

function patternList(patterns) {
  const several = new Set(patterns.map(({ frame }) => frame)).size > 1;
  const part = (name) => (name === "LU" ? h("span.element.target", "target") : h("span.element", name));
  const row = ({ frame, parts, count }) =>
    h("li.pattern", h("span.chips", parts.map(part)), h("span.muted.small", several && `${frame} `, `× ${count}`));
  return patterns.length ? h("ul.rows", patterns.map(row)) : empty("They appear when the sense has examples.");
}

export default async function sensePage({ id = "" }, { refresh }) {
  const page = await get("sense", { id });
  const { sense } = page;
  const send = (decisions) => decide(decisions).finally(refresh);
  const button = (label, frame, decisions) =>
    h("button.small", { "aria-label": `${label}: ${frame}`, onclick: () => send(decisions) }, label);

  async function move() {
    const frame = await pickFrame(`Put ${sense.word} in`, { sense: sense.id });
    if (frame) await send(accepting(sense, frame));
  }

  function placeRow({ frame, origin }) {
    return h(
      "li.row.spread",
      placeChip({ frame, origin }),
      h(
        "span.row",
        origin === "model-labelled" && button("Accept", frame, accepting(sense, frame)),
        h("a.button.small", { href: address("annotate", { frame, sense: sense.id }) }, "Annotate"),
        button("Reject", frame, [{ sense, frame, verdict: "rejected" }]),
      ),
    );
  }

  function decisionRow({ frame, verdict, person, time, score }) {
    const deed = frame ? [`${verdict} in `, frameLink(frame)] : verdict === "rejected" ? "no frame fits" : verdict;
    return h(
      "li.row.spread",
      h("span.muted.small", `${person}, ${when(time)}: `, deed, score != null && ` at ${percent(score)}`),
      button("Take back", frame, [{ sense, frame, verdict: null }]),
    );
  }

  const likely = h("div", empty("Working them out…"));
  get("sense/frames", { id: sense.id }).then(({ model, items: [{ proposals }] }) => {
    const row = ({ frame, score, evidence: { nearest } }) =>
      h(
        "li",
        h(
          "div.row.spread",
          frameLink(frame),
          h(
            "span.row",
            meter(score),
            button(
              leaving(sense, frame).length ? "Move here" : "Accept",
              frame,
              accepting(sense, frame, { score, model }),
            ),
          ),
        ),
        h("div.chips.small", nearest.map(unitChip)),
      );
    const worthy = proposals.filter(({ score }, at) => score >= 0.01 || at < 2);
    fill(likely, worthy.length ? h("ul.rows", worthy.map(row)) : empty("No frame is likely."));
  });

  const uses = session.status.has_corpus && (await get("sense/sentences", { id: sense.id, count: 6 }));
  const others = page.homographs.length > 0 && [
    " · also ",
    joined(page.homographs.map((other) => senseLink(other.id))),
  ];
  const noSaldo =
    !session.status.has_saldo &&
    empty("SALDO is not installed, so descriptors are guessed. Run: ramverk data fetch saldo");
  return {
    title: sense.id,
    keys: [{ keys: ["m"], label: "Put in a frame", run: move }],
    content: [
      heading(
        senseName(sense.id),
        [sense.id, " · ", gloss(sense, senseLink), others],
        legend(),
        keyed("m", "Put in a frame", move),
      ),
      h(
        "div.split",
        h(
          "div.stack",
          section(
            "In SALDO",
            noSaldo,
            sense.in_saldo ? neighbourhood(page) : empty("SALDO lacks this sense. It is exported as a suggested unit."),
          ),
          section("Examples", exampleList(page.examples)),
          uses &&
            section(
              "In the corpus",
              uses.length
                ? h(
                    "ul.rows",
                    uses.map((use) => h("li", withTarget(use))),
                  )
                : empty("The word does not occur."),
            ),
        ),
        h(
          "div.stack.first",
          section(
            "Frames",
            !sense.placed.length && empty("It is in no frame."),
            h("ul.rows", sense.placed.map(placeRow), sense.decided.map(decisionRow)),
          ),
          section(leaving(sense).length ? "Other likely frames" : "Likely frames", likely),
          section("Patterns of roles", patternList(page.patterns)),
        ),
      ),
    ],
  };
}
