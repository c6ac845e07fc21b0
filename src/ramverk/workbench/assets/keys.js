// A binding is {keys, label, run}. With `repeats` it fires while the key is held, which no decision does.

import { dialog } from "./dialogs.js";
import { h, joined } from "./dom.js";

export const bindings = { page: [], everywhere: [] };
let prefix = "";

function nameOf(event) {
  const shift = event.shiftKey && event.key.length > 1 ? "Shift+" : "";
  // Caps Lock must not turn a key into its bulk action.
  const key = event.key.length > 1 ? event.key : event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shift}${key}`;
}

addEventListener("keydown", (event) => {
  if (!event.key || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const name = prefix + nameOf(event);
  const isTyping = event.target.closest("textarea, select, input:not([type=checkbox])");
  if (isTyping && name === "Escape") return document.querySelector("main").focus({ preventScroll: true });
  if (isTyping && name !== "Ctrl+Enter") return;
  if (name === "Enter" && event.target.closest("a, button:not([aria-current]), summary")) return;
  if (event.key.length === 1 && localStorage.noLetterKeys) return;
  prefix = name === "g" ? "g " : "";
  const binding = [...bindings.page, ...bindings.everywhere].find(({ keys }) => keys.includes(name));
  if (!binding) return;
  event.preventDefault();
  if (binding.repeats || !event.repeat) binding.run(name);
});

const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
const shown = (key) => key.replace(/Arrow\w+|Escape/, (name) => SIGNS[name]).replace(/^[A-Z]$/, "Shift+$&");

export function showKeys() {
  const row = ({ keys, label, hint }) => [
    h(
      "dt",
      joined(
        (hint ?? keys).map((key) => h("kbd", shown(key))),
        " ",
      ),
    ),
    h("dd", label),
  ];
  const table = (title, list) =>
    list.length > 0 && h("section", h("h3", title), h("dl.keys", list.filter(({ label }) => label).map(row)));
  const onchange = ({ target }) => (localStorage.noLetterKeys = target.checked ? "" : "yes");
  return dialog("Keys", (close) => [
    h("div.columns", table("On this page", bindings.page), table("Everywhere", bindings.everywhere)),
    h(
      "div.row.spread",
      h(
        "label.row",
        h("input", { type: "checkbox", checked: !localStorage.noLetterKeys, onchange }),
        "Use single-letter keys",
      ),
      h("button", { autofocus: true, onclick: () => close(null) }, "Close"),
    ),
  ]);
}
