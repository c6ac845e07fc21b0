// The items of a queue in brief. `frame` is empty in the queue of words without one.

import { confirm } from "../dialogs.js";
import { counted, h } from "../dom.js";
import { gloss, meter, originMark, placeLabel, senseName } from "../parts.js";
import { leaving } from "../verdicts.js";

export function row({ sense, proposals: [best] }, frame, isCurrent, onclick) {
  const label = sense.placed.find((place) => place.frame === best?.frame);
  const places = frame
    ? sense.placed.map((place) => (place === label ? originMark(place.origin) : placeLabel(place)))
    : h("span.place", label && originMark(label.origin), best?.frame);
  const attributes = { "aria-current": isCurrent && "true", tabindex: isCurrent ? 0 : -1, onclick };
  const word = h("span.cut", senseName(sense.id), " ", gloss(sense));
  return h("li", h("button", attributes, word, h("span.cut", places), best && meter(best.score)));
}

/** Gives the items left ticked. They are those listed in the dialog, whatever the queue does meanwhile. */
export async function confirmAll(verb, shown, frame) {
  const items = shown.filter(({ proposals }) => proposals.length);
  const rows = items.map(({ sense, proposals: [best] }) => {
    const box = h("input", { type: "checkbox", checked: true });
    const note = verb === "Accept" && leaving(sense, best.frame).map((other) => ` (leaves ${other})`);
    return h("li", h("label.row", box, senseName(sense.id), h("span.muted.small", !frame && best.frame, note)));
  });
  const title = `${verb} these ${counted(items.length, "suggestion")}${frame && ` for ${frame}`}?`;
  const isConfirmed = items.length && (await confirm(title, h("ul.checklist", rows), `${verb} those ticked`));
  return items.filter((_, at) => isConfirmed && rows[at].querySelector("input").checked);
}
