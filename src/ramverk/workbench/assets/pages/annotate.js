import { act, get, post, session } from "../api.js";
import { ask } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { ORIGINS, empty, frameLink, gloss, heading, keyed, originMark, senseLink, withTarget } from "../parts.js";
import { chooseUnit, unitChooser } from "./choose-unit.js";
import { Draft } from "./draft.js";
import { editor } from "./editor.js";
import { getFrame } from "./frame.js";

// Unsaved work is kept for each unit while the tab is open, so that looking something up costs nothing.
const unsaved = new Map();
const hasUnsaved = () => [...unsaved.values()].flat().some((draft) => draft.isEdited);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

function savedDrafts(frame, sense) {
  const own = frame.examples.filter(
    ({ origin, sentence }) => origin === "user" && sentence.frames[0].sense === sense?.id,
  );
  return own.map(
    ({ sentence: { id, text, frames }, revision }) => new Draft({ ...frames[0], text, saved: { id, revision } }),
  );
}

export default async function annotate({ frame: name, sense: id, example }, { refresh }) {
  if (!name || !(id || example)) return unitChooser(name);
  const [frame, { sense }, uses] = await Promise.all([
    getFrame(name),
    id ? get("sense", { id }) : {},
    id ? get("sense/sentences", { id, count: 25 }) : [],
  ]);
  const unit = `${frame.name} ${sense?.id}`;
  const edited = (unsaved.get(unit) ?? []).filter((draft) => draft.isEdited);
  const saved = savedDrafts(frame, sense).filter(
    (draft) => !edited.some((other) => other.saved?.id === draft.saved.id),
  );
  const taken = new Set([...edited, ...frame.examples.map(({ sentence }) => sentence)].map(({ text }) => text));
  const drafts = [...edited, ...uses.filter(({ text }) => !taken.has(text)).map((use) => new Draft(use)), ...saved];
  unsaved.set(unit, drafts);

  let current, isSaving;
  const list = h("ol.queue.sentences", { "aria-label": "Sentences" });
  const state = h("span.muted.small", { role: "status" });
  const { view, keys, surface, open, redraw } = editor(frame, drawList);

  function drawList() {
    const row = (draft) =>
      h(
        "li",
        h(
          "button",
          {
            "aria-current": draft === current && "true",
            tabindex: draft === current ? 0 : -1,
            onclick: () => select(draft),
          },
          withTarget(draft),
          draft.isEdited ? h("span.tag", "unsaved") : draft.saved && h("span.tag.saved", "saved"),
        ),
      );
    fill(list, drafts.map(row));
    removal.hidden = !current?.saved;
    workspace.hidden = !current;
    const progress = current?.isEdited
      ? "Not saved yet"
      : current?.saved
        ? "Saved"
        : current?.isDrafted
          ? "The parser’s draft"
          : "Drafting…";
    state.textContent = current?.target.length
      ? [progress, current.source].filter(Boolean).join(" · ")
      : "Select the target and press t";
  }

  async function drafted(draft) {
    const answer = await post("draft", { text: draft.text, frame: frame.name, target: draft.target });
    Object.assign(draft, { model: answer.parser, isDrafted: true });
    return answer.frames[0].roles
      .filter((role) => names.has(role.name))
      .map(({ name, spans, score }) => ({ name, spans, score }));
  }

  async function select(draft) {
    if (!draft) return;
    current = draft;
    drawList();
    open(draft);
    surface.focus({ preventScroll: true });
    if (surface.isConnected) workspace.scrollIntoView({ block: "nearest" });
    if (draft.isDrafted || !draft.target.length) return;
    const roles = await drafted(draft);
    if (!draft.isEdited) draft.roles = roles;
    redraw();
    drawList();
  }

  async function redraft() {
    const draft = current;
    if (!draft?.target.length) return;
    draft.replaceRoles(await drafted(draft));
    redraw();
    drawList();
  }

  async function save() {
    const draft = current;
    if (!draft || isSaving) return;
    if (!draft.target.length) throw new Error("Select the target and press t first.");
    if (!draft.isDrafted && !draft.isEdited) return; // nobody has seen its roles yet
    const { text, target, roles, model } = draft;
    const body = {
      text,
      target,
      roles,
      model,
      frame: frame.name,
      sense: sense?.id,
      replaces: draft.saved?.id,
      revision: draft.saved?.revision,
    };
    isSaving = true;
    const revision = await act("examples", body, "Saved the example.").finally(() => (isSaving = false));
    const [{ changes }] = await get("actions", { before: revision + 1, count: 1 });
    draft.saved = { id: changes.at(-1).subject, revision };
    if (draft.roles !== roles || draft.target !== target) return drawList();
    draft.roles = roles.map(({ name, spans }) => ({ name, spans }));
    draft.markSaved();
    if (draft === current) await select(drafts.slice(drafts.indexOf(draft)).find((other) => !other.saved) ?? draft);
    else drawList();
  }

  async function remove() {
    await act(`examples/${current.saved.id}/remove`, { revision: current.saved.revision }, "Removed the example.");
    current.markSaved();
    refresh();
  }

  async function write() {
    const text = await ask("A sentence of your own", { lang: "sv", maxlength: 2000 });
    if (!text) return;
    const draft = new Draft(sense ? await post("sense/locate", { sense: sense.id, text }) : { text, target: [] });
    drafts.unshift(draft);
    await select(draft);
  }

  const names = new Set([...frame.elements.map((element) => element.name), "SUPP", "COP"]);
  const step = (by) => () => select(drafts[drafts.indexOf(current) + by]);
  const removal = h("button.reject", { onclick: remove }, "Remove");
  const workspace = h(
    "section.card.stack",
    h("h2.unseen", "The example"),
    view,
    h(
      "div.row.spread.footer",
      h(
        "div.row",
        keyed("Enter", "Save", save, ".primary"),
        keyed("j", "Next", step(1)),
        keyed("d", "Draft anew", redraft),
        removal,
      ),
      state,
    ),
  );
  const place = sense?.placed.find((other) => other.frame === frame.name);
  const standing = sense && [
    gloss(sense, senseLink),
    " · ",
    place ? [originMark(place.origin), ORIGINS[place.origin]] : "not a unit of the frame",
  ];
  const hint = session.status.has_corpus
    ? "The corpus has no further sentence with this word."
    : "Start the workbench with --corpus to have sentences found.";
  drawList();
  select(drafts.find((draft) => example && draft.saved?.id === example) ?? drafts[0]);
  return {
    title: `Annotate ${sense?.word ?? frame.name}`,
    focus: current && surface,
    content: [
      heading(
        ["Annotate ", sense && senseLink(sense.id), " in ", frameLink(frame.name)],
        standing,
        keyed("n", "Write a sentence", write),
        keyed("w", "Another word", chooseUnit),
      ),
      workspace,
      list,
      !uses.length && empty(hint, " You can write your own."),
    ],
    keys: [
      ...keys,
      { keys: ["Enter"], label: "Save, and go on", run: save },
      { keys: ["j"], label: "Next sentence", run: step(1) },
      { keys: ["k"], label: "Previous sentence", run: step(-1) },
      { keys: ["d"], label: "Draft anew", run: redraft },
      { keys: ["n"], label: "Write a sentence", run: write },
      { keys: ["w"], label: "Another word", run: chooseUnit },
    ],
  };
}
