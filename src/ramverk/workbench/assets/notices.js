import { fill, h } from "./dom.js";

const notice = document.getElementById("notice");
const problem = document.getElementById("problem");
let timer;

export function tell(...content) {
  fill(notice, h("div.toast", content));
  clearTimeout(timer);
  timer = setTimeout(() => fill(notice), 6000);
}

/** A problem stays until it is dismissed, since it may mean that something was not saved. */
export function complain(error) {
  fill(notice);
  fill(problem, h("div.toast", h("span", error.message), h("button", { onclick: dismiss }, "Close ", h("kbd", "Esc"))));
}

export const dismiss = () => void fill(problem);
