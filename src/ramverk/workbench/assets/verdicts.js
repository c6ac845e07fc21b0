// Decisions on senses, as the pages make them.

import { act } from "./api.js";
import { counted } from "./dom.js";
import { wordOf } from "./parts.js";

/** The frames other than `frame` that people have put a sense in. */
export const leaving = (sense, frame) =>
  sense.placed
    .filter((place) => place.frame !== frame && place.origin !== "model-labelled")
    .map((place) => place.frame);

/** A sense belongs to one frame, so to accept it in one is to move it from any other. */
export function accepting(sense, frame, seen = {}) {
  const left = leaving(sense, frame).map((other) => ({ sense, frame: other, verdict: "rejected" }));
  return [{ sense, frame, verdict: "accepted", ...seen }, ...left];
}

function report(decisions) {
  const [{ sense, frame, verdict }] = decisions;
  const senses = new Set(decisions.map((decision) => decision.sense.id)).size;
  const subject = senses > 1 ? counted(senses, "sense") : wordOf(sense.id);
  if (!verdict) return `Took back the decision on ${subject}.`;
  if (verdict === "skipped") return `Skipped ${subject}.`;
  if (!frame) return `No frame fits ${subject}.`;
  const place =
    senses > 1 && decisions.some((other) => other.verdict === verdict && other.frame !== frame) ? "" : ` in ${frame}`;
  return `${verdict === "accepted" ? "Accepted" : "Rejected"} ${subject}${place}.`;
}

/** Each is {sense, frame, verdict, score, model}, where the sense is as the API gave it. */
export function decide(decisions) {
  const body = () => ({
    decisions: decisions.map(({ sense, ...rest }) => ({ ...rest, sense: sense.id, revision: sense.revision })),
  });
  return act("decisions", body, report(decisions), (action) =>
    decisions.forEach(({ sense }) => (sense.revision = action)),
  );
}
