// The shell: navigation, and the keys that work everywhere.

import { get, session, undo } from "./api.js";
import { ask } from "./dialogs.js";
import { address, fill, h } from "./dom.js";
import { bindings, showKeys } from "./keys.js";
import { complain, dismiss } from "./notices.js";
import annotate from "./pages/annotate.js";
import browse from "./pages/browse.js";
import editFrame from "./pages/edit-frame.js";
import exportPage from "./pages/export.js";
import frame from "./pages/frame.js";
import history from "./pages/history.js";
import parse from "./pages/parse.js";
import review from "./pages/review.js";
import sense from "./pages/sense.js";
import { empty, heading } from "./parts.js";
import { goAnywhere } from "./pickers.js";

const SECTIONS = {
  Parse: { parse },
  Browse: { browse, frame, sense },
  Review: { review, "edit-frame": editFrame },
  Annotate: { annotate },
  History: { history },
  Export: { export: exportPage },
};
const PAGES = Object.assign(Object.create(null), ...Object.values(SECTIONS));
const main = document.querySelector("main");
const home = (section) => address(section.toLowerCase());
let current;

/** A page is an async function of its parameters, which gives {title, content, keys, focus, onUndo}. */
async function show({ inPlace = false } = {}) {
  const [path, query] = location.hash.slice(2).split("?");
  const name = path in PAGES ? path : "parse";
  const link = (section) =>
    h("a", { href: home(section), "aria-current": name in SECTIONS[section] && "page" }, section);
  fill(document.querySelector("nav"), Object.keys(SECTIONS).map(link));
  const visit = (current = {});
  bindings.page = [];
  main.setAttribute("aria-busy", "true");
  const context = { refresh: () => current === visit && show({ inPlace: true }) };
  const page = await PAGES[name](Object.fromEntries(new URLSearchParams(query)), context).catch((error) => ({
    title: "Cannot be shown",
    content: [heading("This page cannot be shown"), empty(error.message)],
  }));
  if (current !== visit) return;
  document.title = `${page.title} · ramverk`;
  bindings.page = page.keys ?? [];
  session.onUndo = page.onUndo ?? context.refresh;
  fill(main, page.content).setAttribute("aria-busy", "false");
  if (!inPlace) scrollTo(0, 0);
  (page.focus ?? main).focus({ preventScroll: true });
}

async function rename() {
  const name = await ask("Log my decisions as", { value: session.person, maxlength: 100 });
  if (name) document.getElementById("person").textContent = localStorage.person = name;
}

bindings.everywhere = [
  { keys: ["/"], label: "Search", run: goAnywhere },
  { keys: ["u"], label: "Undo", run: () => undo() },
  ...Object.keys(SECTIONS).map((section) => ({
    keys: [`g ${section[0].toLowerCase()}`],
    label: `Go to ${section}`,
    run: () => (location.hash = home(section)),
  })),
  { keys: ["Escape"], label: "Leave a field, or close a message", run: dismiss },
  { keys: ["?"], label: "These keys", run: showKeys },
];

addEventListener("unhandledrejection", (event) => (event.preventDefault(), complain(event.reason)));
for (const [id, run] of Object.entries({ search: goAnywhere, person: rename, help: showKeys })) {
  document.getElementById(id).addEventListener("click", run);
}

get("status").then((status) => {
  session.status = status;
  document.getElementById("person").textContent = session.person;
  addEventListener("hashchange", () => show());
  return show();
});
