import { post, session } from "../api.js";
import { counted, fill, h, latestOnly } from "../dom.js";
import { empty, gradually, heading, keyed, percent } from "../parts.js";
import { annotated, hue } from "../spans.js";

const SAMPLE = "Polisen grep mannen i Malmö i går. Hon gav inte upp, utan köpte en cykel av grannen.";
const SENTENCES_AT_ONCE = 100;
const kept = { text: SAMPLE, threshold: null };

export default async function parse() {
  let sentences = [];
  kept.threshold ??= session.status.min_score;
  const results = h("div", empty("Parsing…"));
  const summary = h("span.muted", { role: "status" });
  const level = h("output", percent(kept.threshold));
  const parsed = latestOnly((text) => post("parse", { text, min_score: 0 }));

  function draw() {
    const passes = ({ score }) => score >= kept.threshold;
    // A frame keeps its colour when others come and go.
    const thinned = (frames) =>
      frames.map((frame, at) => ({ ...frame, hue: hue(at), roles: frame.roles.filter(passes) })).filter(passes);
    const shown = sentences.map((sentence) => ({ ...sentence, frames: thinned(sentence.frames) }));
    summary.textContent = `${counted(shown.length, "sentence")}, ${counted(shown.flatMap(({ frames }) => frames).length, "frame")}`;
    const list = gradually(h("ol.card.examples"), shown, SENTENCES_AT_ONCE, (sentence) => h("li", annotated(sentence)));
    fill(results, shown.length ? list : empty("Type or paste some Swedish."));
  }

  async function run() {
    summary.textContent = "Parsing…";
    try {
      sentences = await parsed(text.value);
      draw();
    } catch (error) {
      summary.textContent = "";
      fill(results, empty(error.message));
    }
  }

  function oninput({ inputType }) {
    kept.text = text.value;
    if (inputType === "insertFromPaste") run();
  }

  function adjust({ target }) {
    level.textContent = percent((kept.threshold = target.valueAsNumber));
    draw();
  }

  const text = h(
    "textarea.swedish",
    { lang: "sv", rows: 3, spellcheck: "false", "aria-label": "Swedish text", oninput },
    kept.text,
  );
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    value: String(kept.threshold),
    oninput: adjust,
  });
  run();
  return {
    title: "Parse",
    content: [
      heading(
        "Parse",
        "Frames and roles in Swedish text. Solid bars are targets, tinted ones their roles; numbers are scores in percent.",
      ),
      text,
      h(
        "div.row.spread",
        h("div.row", keyed("Ctrl+Enter", "Parse", run, ".primary"), summary),
        h("div.row", h("label.row", "Least score", slider), level),
      ),
      results,
    ],
    keys: [
      { keys: ["Ctrl+Enter"], label: "Parse", run },
      { keys: ["e"], label: "Edit the text", run: () => (text.focus(), text.select()) },
    ],
  };
}
