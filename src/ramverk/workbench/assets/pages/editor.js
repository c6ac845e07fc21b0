// Correcting the spans and labels of one draft, with the mouse or the keys.

import { pick } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { keyed } from "../parts.js";
import { annotated, hue } from "../spans.js";
import { Selection } from "./selection.js";

const DIGITS = [..."123456789"];
const MARKERS = [
  { name: "SUPP", definition: "A support verb" },
  { name: "COP", definition: "A copula" },
];
const rangeOf = ({ dataset }) => ({ start: Number(dataset.start), end: Number(dataset.end) });

/** Gives {view, keys, open(draft), redraw()}. */
export function editor(frame, onEdit) {
  const elements = [...frame.elements, ...MARKERS];
  const names = elements.map(({ name }) => name);
  let draft, selection, dragFrom;

  const sentence = annotated({ text: "", frames: [] }, { elements: names, letters: true, onDrawn: showSelection });
  const selected = h("span.word", { lang: "sv" });
  const asPiece = h("input", { type: "checkbox" });
  const surface = h(
    "div.surface",
    {
      tabindex: 0,
      role: "application",
      "aria-label": "The sentence. Select words with the arrow keys.",
      onpointerdown,
      onpointermove,
    },
    sentence,
  );
  const palette = h("div.stack.tight");

  function showSelection() {
    if (!selection) return;
    for (const letter of sentence.querySelectorAll(".letter")) {
      const { start, end } = rangeOf(letter);
      letter.classList.toggle("selected", start >= selection.start && end <= selection.end);
    }
    selected.textContent = draft.covered([selection.range]);
  }

  function onpointerdown({ target, shiftKey }) {
    const [letter, bar] = [target.closest(".letter"), target.closest(".bar")].map(
      (element) => element && rangeOf(element),
    );
    dragFrom = shiftKey ? null : letter;
    if (bar) selection.set(bar.start, bar.end);
    else if (letter) shiftKey ? selection.extendTo(letter) : selection.drag(letter, letter);
    showSelection();
  }

  function onpointermove({ buttons, clientX, clientY }) {
    if (!buttons) dragFrom = null;
    const letter = dragFrom && document.elementFromPoint(clientX, clientY)?.closest(".letter");
    if (!letter?.textContent.trim()) return;
    selection.drag(dragFrom, rangeOf(letter));
    showSelection();
  }

  const selecting = (run) => (key) => draft && (run(key), showSelection());
  const editing = (run) => async (key) => {
    if (!draft) return;
    await run(key);
    asPiece.checked = false;
    redraw();
    surface.focus({ preventScroll: true });
    onEdit();
  };
  const label = (name) => name && draft.label(name, selection.range, asPiece.checked);
  const pickElement = (title, among) =>
    pick(title, "The name of an element", async (query) => {
      const place = (name) => name.toLowerCase().indexOf(query.toLowerCase());
      return among
        .filter((name) => place(name) >= 0)
        .sort((a, b) => place(a) - place(b))
        .map((name) => ({ value: name, label: name }));
    });
  const setTarget = editing(() => draft.setTarget(selection.range, asPiece.checked));
  const clear = editing(() => draft.clear(selection.range));
  const back = editing(() => draft.back());
  const unexpressed = editing(async () => {
    const name = await pickElement(
      "Understood, but not expressed",
      frame.elements.map((element) => element.name),
    );
    if (name) draft.toggleUnexpressed(name);
  });

  function nextSpan(step) {
    const { spans } = draft;
    const at = spans.findIndex((span) => String(span) === String(selection.range));
    if (spans.length) selection.set(...spans.at((at < 0 && step < 0 ? -1 : at + step) % spans.length));
  }

  function elementButton({ name, definition }) {
    const [at, role] = [names.indexOf(name), draft.role(name)];
    const attributes = {
      title: definition || null,
      style: { "--hue": hue(at + 1) },
      onclick: editing(() => label(name)),
    };
    const filler =
      role && h("span.filler", { lang: role.spans.length ? "sv" : null }, draft.covered(role.spans) || "unexpressed");
    return h(
      `button.label${role ? ".filled" : ""}`,
      attributes,
      at < DIGITS.length && h("kbd", DIGITS[at]),
      name,
      filler,
    );
  }

  function redraw() {
    sentence.show(draft.sentence(frame.name));
    showSelection();
    const group = (title, core) => [
      h("h3", title),
      h("div.chips", elements.filter((element) => Boolean(element.core) === core).map(elementButton)),
    ];
    fill(palette, group("Core", true), group("Peripheral, support verb and copula", false));
  }

  return {
    redraw,
    surface,
    open(next) {
      [draft, selection] = [next, new Selection(next.text, next.target[0])];
      redraw();
    },
    view: [
      surface,
      h(
        "div.row.spread",
        h("span.cut", { "aria-live": "polite" }, h("span.muted", "Selected: "), selected),
        h(
          "div.row",
          keyed("t", "Target", setTarget, ".small"),
          keyed("⌫", "Clear", clear, ".small"),
          keyed("x", "Unexpressed", unexpressed, ".small"),
          keyed("z", "Step back", back, ".small"),
          h("label.row.small", asPiece, "Further piece", h("kbd", "+")),
        ),
      ),
      palette,
    ],
    keys: [
      {
        keys: ["ArrowLeft", "ArrowRight"],
        label: "Select a word",
        repeats: true,
        run: selecting((key) => selection.step(key.endsWith("Left") ? -1 : 1)),
      },
      {
        keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
        label: "Extend",
        repeats: true,
        run: selecting((key) => selection.step(key.endsWith("Left") ? -1 : 1, true)),
      },
      {
        keys: ["ArrowUp", "ArrowDown"],
        label: "Select a marked span",
        run: selecting((key) => nextSpan(key === "ArrowUp" ? -1 : 1)),
      },
      {
        keys: [",", "."],
        label: "Move the end by a letter",
        repeats: true,
        run: selecting((key) => selection.nudge("end", key === "," ? -1 : 1)),
      },
      // The same two keys with Shift, on a Swedish keyboard and on an English one.
      {
        keys: [";", ":", "<", ">"],
        hint: ["Shift+,", "Shift+."],
        label: "Move the start",
        repeats: true,
        run: selecting((key) => selection.nudge("start", ";<".includes(key) ? -1 : 1)),
      },
      { keys: DIGITS, hint: ["1–9"], label: "Label the selection", run: editing((key) => label(names[key - 1])) },
      {
        keys: ["l"],
        label: "Label it by name",
        run: editing(async () => label(await pickElement("Label the selection", names))),
      },
      { keys: ["t"], label: "Make it the target", run: setTarget },
      { keys: ["+"], label: "The next label adds a piece", run: () => (asPiece.checked = !asPiece.checked) },
      { keys: ["Backspace", "Delete"], label: "Clear its roles", run: clear },
      { keys: ["x"], label: "Mark a role as unexpressed", run: unexpressed },
      { keys: ["z", "Ctrl+z"], label: "Step back", run: back },
    ],
  };
}
