// A sentence with its frames as bars under the words. Each frame has a lane, so that overlapping ones stay apart.

import { address, fill, h } from "./dom.js";
import { percent } from "./parts.js";

const HUES = [250, 35, 155, 310, 85, 205, 0, 125, 280, 60];
const LABEL_PADDING = 16;
const canvas = document.createElement("canvas").getContext("2d");

export const hue = (number) => HUES[number % HUES.length];

/** The graphemes or words of a text, as ranges of code points. */
export function segments(text, granularity) {
  let at = 0;
  return Array.from(new Intl.Segmenter("sv", { granularity }).segment(text), ({ segment }) => ({
    text: segment,
    start: at,
    end: (at += Array.from(segment).length),
  }));
}

function marksOf({ frames }, elements) {
  return frames.flatMap((instance, lane) => {
    const names = elements ?? instance.roles.map(({ name }) => name);
    const pieces = (part, spans, rest) =>
      spans.map(([start, end], piece) => ({ lane, start, end, piece, text: part.text, score: part.score, ...rest }));
    const colour = instance.hue ?? hue(lane);
    return [
      ...pieces(instance, instance.target, {
        name: elements ? "target" : instance.frame,
        frame: instance.frame,
        hue: colour,
      }),
      ...instance.roles.flatMap((role) =>
        pieces(role, role.spans, { name: role.name, hue: elements ? hue(names.indexOf(role.name) + 1) : colour }),
      ),
    ];
  });
}

const labelOf = (mark) => (mark.piece ? `…${mark.name}` : mark.name);
const scoreOf = (mark) => (mark.score == null || mark.piece ? "" : ` ${Math.round(mark.score * 100)}`);

/** Words and spaces, cut wherever a mark begins or ends, and widened to hold the labels. */
function columnsOf(text, marks, wordFont, labelFont, room) {
  const letters = Array.from(text, (letter) => (/\s/.test(letter) ? " " : letter));
  const edges = new Set(marks.flatMap(({ start, end }) => [start, end]));
  const columns = [];
  letters.forEach((letter, at) => {
    const isSpace = letter === " ";
    if (edges.has(at) || isSpace !== columns.at(-1)?.isSpace) columns.push({ start: at, text: "", isSpace });
    Object.assign(columns.at(-1), { end: at + 1, text: isSpace ? " " : columns.at(-1).text + letter });
  });
  canvas.font = wordFont;
  for (const column of columns) column.width = canvas.measureText(column.text).width + (column.isSpace ? 2 : 0);
  canvas.font = labelFont;
  for (const mark of marks.toSorted((a, b) => a.end - a.start - (b.end - b.start))) {
    const under = columns.filter(({ start, end }) => start >= mark.start && end <= mark.end);
    const lack =
      canvas.measureText(labelOf(mark) + scoreOf(mark)).width +
      LABEL_PADDING -
      under.reduce((sum, { width }) => sum + width, 0);
    const words = under.filter(({ isSpace }) => !isSpace);
    if (lack > 0) for (const column of words) column.width += lack / words.length;
  }
  for (const column of columns) column.width = Math.min(Math.ceil(column.width), room);
  return columns;
}

function linesOf(columns, room) {
  const lines = [[]];
  const fits = (line) => line.reduce((sum, { width }) => sum + width, 0) <= room;
  for (const column of columns) {
    const line = lines.at(-1);
    line.push(column);
    if (column.isSpace || fits(line)) continue;
    const word = line.slice(line.findLastIndex(({ isSpace }) => isSpace) + 1);
    lines.push(line.splice(fits(word) ? -word.length : -1));
  }
  return lines.map((line) => (line.at(-1)?.isSpace ? line.slice(0, -1) : line)).filter((line) => line.length);
}

/** Gives each box the first row from which its `height` rows are free between its columns. */
function packed(boxes) {
  const placed = [];
  for (const box of boxes) {
    const clashes = (other) =>
      other.from < box.to &&
      box.from < other.to &&
      other.row < box.row + box.height &&
      box.row < other.row + other.height;
    for (box.row = 0; placed.some(clashes);) box.row++;
    placed.push(box);
  }
  return placed;
}

function lanesOf(line, marks) {
  const bars = marks.flatMap((mark) => {
    const covers = ({ start, end, isSpace }) => !isSpace && start >= mark.start && end <= mark.end;
    const from = line.findIndex(covers);
    const [goesBack, goesOn] = [mark.start < line[0].start - 1, mark.end > line.at(-1).end + 1];
    return from < 0 ? [] : [{ ...mark, from, to: line.findLastIndex(covers) + 1, height: 1, goesBack, goesOn }];
  });
  const lanes = [...new Set(bars.map(({ lane }) => lane))].map((lane) => {
    const own = packed(bars.filter((bar) => bar.lane === lane));
    const most = (name) => Math.max(...own.map((bar) => bar[name]));
    return { lane, bars: own, from: Math.min(...own.map(({ from }) => from)), to: most("to"), height: most("row") + 1 };
  });
  return packed(lanes.sort((a, b) => a.to - a.from - (b.to - b.from)));
}

function barElement(bar, lane, linked) {
  const kinds = [bar.frame ? "target" : "role", bar.goesBack && "goes-back", bar.goesOn && "goes-on"].filter(Boolean);
  const href = linked && bar.frame && address("frame", { name: bar.frame });
  const title = `${bar.name}: ${bar.text}${bar.score == null ? "" : ` (${percent(bar.score)})`}`;
  const style = { "grid-area": `${lane.row + bar.row + 2} / ${bar.from + 1} / auto / ${bar.to + 1}`, "--hue": bar.hue };
  return h(
    `${href ? "a" : "span"}.bar.${kinds.join(".")}`,
    { href, title, style, "data-lane": bar.lane, "data-start": bar.start, "data-end": bar.end },
    labelOf(bar),
    h("small", scoreOf(bar)),
    h("span.unseen", `: ${bar.text}`),
  );
}

/**
 * `elements` colours the roles of a single frame by their place in it; otherwise each frame has a colour.
 * With `letters`, each letter is an element that knows its range. The view has `show(sentence)`.
 */
export function annotated(sentence, { elements, letters = false, onDrawn = () => {} } = {}) {
  const ruler = h("div.ruler", h("span.bar.target"));
  const lines = h("div.lines");
  const view = h("div.annotated", ruler, lines);

  function columnElement({ text, start }, index, line) {
    // A widened word leans towards what it is written together with.
    const [before, after] = [line[index - 1], line[index + 1]].map((other) => other && !other.isSpace);
    const style = {
      "grid-column": index + 1,
      "text-align": Boolean(before) === Boolean(after) ? "center" : before ? "start" : "end",
    };
    const letter = (part) =>
      h("span.letter", { "data-start": start + part.start, "data-end": start + part.end }, part.text);
    return h("span.text", { lang: "sv", style }, letters ? segments(text, "grapheme").map(letter) : text);
  }

  function draw() {
    const room = ruler.clientWidth;
    if (!room) return;
    const font = (element) =>
      ["fontWeight", "fontSize", "fontFamily"].map((name) => getComputedStyle(element)[name]).join(" ");
    const marks = marksOf(sentence, elements);
    const drawn = linesOf(columnsOf(sentence.text, marks, font(lines), font(ruler.firstChild), room), room).map(
      (line) =>
        h(
          "div.line",
          { style: { "grid-template-columns": line.map(({ width }) => `${width}px`).join(" ") } },
          line.map(columnElement),
          lanesOf(line, marks).map((lane) => [
            h("span.thread", {
              "data-lane": lane.lane,
              style: {
                "grid-area": `${lane.row + 2} / ${lane.from + 1} / auto / ${lane.to + 1}`,
                "--hue": lane.bars[0].hue,
              },
            }),
            lane.bars.map((bar) => barElement(bar, lane, !elements)),
          ]),
        ),
    );
    const unexpressed = sentence.frames.flatMap(({ roles }) =>
      roles.filter(({ spans }) => !spans.length).map(({ name }) => name),
    );
    fill(lines, drawn, unexpressed.length > 0 && h("p.unexpressed", `Unexpressed: ${unexpressed.join(", ")}`));
    onDrawn();
  }

  function highlight({ type, target }) {
    const lane = type.endsWith("out") ? undefined : target.closest(".bar")?.dataset.lane;
    for (const part of lines.querySelectorAll("[data-lane]"))
      part.classList.toggle("faint", lane !== undefined && part.dataset.lane !== lane);
  }

  for (const type of ["mouseover", "mouseout", "focusin", "focusout"]) view.addEventListener(type, highlight);
  new ResizeObserver(draw).observe(ruler);
  return Object.assign(view, { show: (next) => ((sentence = next), draw()) });
}
