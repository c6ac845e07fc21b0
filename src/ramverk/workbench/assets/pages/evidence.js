// What speaks for a suggestion.

import { get, session } from "../api.js";
import { fill, h } from "../dom.js";
import { empty, placeChip, senseLink, unitChip, withTarget } from "../parts.js";

const fact = (title, content) => [h("dt", title), h("dd", content)];

/** A proposal that came without its evidence has it fetched. */
export function evidence(sense, proposal) {
  const view = h("dl.facts", facts(sense, proposal));
  if (!proposal.evidence) {
    get("sense/frames", { id: sense.id }).then(({ items: [{ proposals }] }) => {
      fill(view, facts(sense, proposals.find(({ frame }) => frame === proposal.frame) ?? proposal));
    });
  }
  return view;
}

function facts(sense, { frame, evidence }) {
  const { ancestor, nearest = [], english } = evidence ?? {};
  const hasGrounds = !evidence || nearest.length || ancestor || english;
  return [
    fact("Now in", sense.placed.length ? h("span.chips", sense.placed.map(placeChip)) : "no frame"),
    nearest.length > 0 && fact("Most like", h("span.chips", nearest.map(unitChip))),
    ancestor &&
      fact(
        "In SALDO",
        ancestor === sense.id
          ? `It describes units of ${frame}`
          : ["Under ", senseLink(ancestor), `, with units of ${frame}`],
      ),
    english && fact("In English", "Close to the frame’s units in Berkeley FrameNet"),
    !hasGrounds && fact("Evidence", "Little speaks for it"),
  ];
}

const fetched = new Map();

export function fetchUses(id) {
  if (!session.status.has_corpus) return null;
  if (!fetched.has(id))
    fetched.set(
      id,
      get("sense/sentences", { id, count: 4 }).catch(() => (fetched.delete(id), null)),
    );
  return fetched.get(id);
}

export function uses(sense) {
  const view = h("div.uses");
  if (!session.status.has_corpus) return h("p.muted.small", "Start the workbench with --corpus to see sentences here.");
  fetchUses(sense.id).then((found) => {
    if (found)
      fill(
        view,
        found.length
          ? h(
              "ul.rows",
              found.map((use) => h("li", { title: use.source }, withTarget(use))),
            )
          : empty("The word does not occur."),
      );
  });
  return [h("h3", "In the corpus"), view];
}
