// Each gives a promise of the answer, or of null if it is closed.

import { fill, h, latestOnly } from "./dom.js";

export function dialog(title, build) {
  return new Promise((resolve) => {
    const close = (answer) => {
      element.close();
      element.remove();
      resolve(answer);
    };
    const onclick = (event) => event.target === element && close(null);
    const element = h("dialog", { "aria-label": title, oncancel: () => close(null), onclick });
    document.body.append(fill(element, h("div", h("h2", title), build(close))));
    element.showModal();
  });
}

const buttons = (close, label) =>
  h("div.row.end", h("button", { type: "button", onclick: () => close(null) }, "Cancel"), h("button.primary", label));

function form(answer, ...content) {
  return h("form.stack", { onsubmit: (event) => (event.preventDefault(), answer()) }, content);
}

export function ask(title, attributes) {
  const input = h("input", { "aria-label": title, required: true, ...attributes });
  return dialog(title, (close) => form(() => close(input.value.trim()), input, buttons(close, "OK")));
}

export function confirm(title, content, label) {
  return dialog(title, (close) => {
    const row = buttons(close, label);
    row.lastChild.autofocus = true;
    return form(() => close(true), content, row);
  });
}

/** Choose by typing. `find(query)` gives options as {value, label}. */
export function pick(title, placeholder, find) {
  return dialog(title, (close) => {
    let options = [];
    let at = 0;
    let searching;
    const list = h("ul.options", { role: "listbox", id: "options", "aria-label": "Choices" });
    const found = latestOnly(find);

    function draw() {
      const item = ({ label, value }, index) =>
        h(
          "li",
          { role: "option", id: `option-${index}`, "aria-selected": String(index === at), onclick: () => close(value) },
          label,
        );
      fill(list, options.map(item)).hidden = !options.length;
      nothing.hidden = Boolean(options.length || !input.value.trim());
      input.setAttribute("aria-expanded", String(options.length > 0));
      input.setAttribute("aria-activedescendant", options.length ? `option-${at}` : "");
      list.children[at]?.scrollIntoView({ block: "nearest" });
    }

    function search() {
      searching = found(input.value.trim()).then((result) => (([options, at] = [result, 0]), draw()));
    }

    async function onkeydown(event) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step && event.key !== "Enter") return;
      event.preventDefault();
      await searching; // a quick Enter means the results for all that was typed
      if (!options.length) return;
      if (!step) return close(options[at].value);
      at = (at + step + options.length) % options.length;
      draw();
    }

    const nothing = h("p.muted", { hidden: true }, "Nothing found.");
    const input = h("input", {
      role: "combobox",
      "aria-label": title,
      "aria-controls": "options",
      "aria-expanded": "false",
      autocomplete: "off",
      spellcheck: "false",
      maxlength: 200,
      placeholder,
      oninput: search,
      onkeydown,
    });
    search();
    return [input, list, nothing];
  });
}
