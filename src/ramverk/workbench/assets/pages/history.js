import { get, undo } from "../api.js";
import { address, h } from "../dom.js";
import { empty, frameLink, heading, percent, senseLink } from "../parts.js";

const COUNT = 50;
const SHOWN_CHANGES = 4;
const format = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" });

export const when = (time) => format.format(new Date(time));

function change({ kind, frame, subject, word, value, score, model }) {
  const verdict = h(`span.tag.${value ?? "withdrawn"}`, value ?? "withdrawn");
  if (kind === "frame") return h("li", verdict, "the frame ", frameLink(frame));
  if (kind === "example")
    return h("li", verdict, "an example of ", h("span.word", { lang: "sv" }, word), " in ", frameLink(frame));
  const place = frame ? [" in ", frameLink(frame)] : value === "rejected" && " in every frame";
  return h(
    "li",
    verdict,
    senseLink(subject),
    place,
    score != null && h("span.muted.small", { title: model }, ` ${percent(score)}`),
  );
}

function row({ action, time, person, undoes, stands, changes }) {
  const list = (part) => h("ul", part.map(change));
  const rest = changes.slice(SHOWN_CHANGES);
  const button = h("button.small", { "aria-label": `Undo step ${action}`, onclick: () => undo(action) }, "Undo");
  return h(
    `li.action${stands ? "" : ".past"}`,
    h("span.muted.small", `${action} · ${when(time)} · ${person}`, undoes && ` · undoes ${undoes}`),
    h(
      "div",
      list(changes.slice(0, SHOWN_CHANGES)),
      rest.length > 0 && h("details", h("summary", `${rest.length} more`), list(rest)),
    ),
    stands ? button : h("span.muted.small", "superseded"),
  );
}

export default async function history({ about, before }) {
  const actions = await get("actions", { about, before, count: COUNT });
  const older =
    actions.length === COUNT &&
    h("a.button.more", { href: address("history", { about, before: actions.at(-1).action }) }, "Older steps");
  return {
    title: "History",
    content: [
      heading(
        about ? `History of ${about}` : "History",
        "Every step is kept. To undo one adds a step that puts things back.",
      ),
      actions.length ? h("ol.card.rows", actions.map(row)) : empty("Nothing has been decided yet."),
      older,
    ],
  };
}
