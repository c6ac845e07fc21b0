// The queue of one frame or, with no frame, of the commonest words that have none.

import { get } from "../api.js";
import { address, fill, h } from "../dom.js";
import { CLASSES, choice, empty, frameLink, gloss, heading, keyed, legend, meter, senseLink } from "../parts.js";
import { pickFrame } from "../pickers.js";
import { accepting, decide, leaving } from "../verdicts.js";
import { evidence, fetchUses, uses } from "./evidence.js";
import { addWord, getFrame } from "./frame.js";
import { Queue } from "./queue.js";
import { confirmAll, row } from "./queue-rows.js";

const SHOWN = {
  open: "Not placed by a person",
  new: "Not even model-labelled",
  all: "In other frames too",
  skipped: "Skipped",
};
const COUNT = 14;

const seen = (item, proposal) => ({ score: proposal?.score, model: item.model });
const accepted = (item, proposal = item.proposals[0]) => accepting(item.sense, proposal.frame, seen(item, proposal));
const rejected = (item, proposal = item.proposals[0]) => [
  { sense: item.sense, frame: proposal.frame, verdict: "rejected", ...seen(item, proposal) },
];

export default async function review({ frame: name, show = "open", pos = "" }) {
  const described = name && (await getFrame(name));
  const frame = described?.name ?? "";
  const list = h("ol.queue", { "aria-label": "Suggestions" });
  const detail = h(
    "section.card.detail",
    { "aria-label": "The suggestion" },
    empty("Preparing suggestions. The very first time takes a while."),
  );
  const skips = h("a.small", { href: address("review", { frame, pos, show: "skipped" }) });
  const queue = new Queue(frame ? "queue" : "queue/unframed", { frame, show, pos, count: COUNT }, draw);
  const past = new Map();
  let detailed;

  function send(decisions, items) {
    for (const item of items) past.set(item.sense.id, item);
    return queue.after(decide(decisions), items);
  }

  const onCurrent = (run) => (key) => queue.current && run(queue.current, key);
  const accept = (item, proposal = item.proposals[0]) => proposal && send(accepted(item, proposal), [item]);
  const whole = (item, verdict) => ({
    sense: item.sense,
    frame,
    verdict,
    ...seen(item, frame ? item.proposals[0] : null),
  });
  const skip = onCurrent((item) => send([whole(item, "skipped")], [item]));
  const nothingFits = onCurrent((item) => send([whole(item, "rejected")], [item]));

  const reject = onCurrent((item) => {
    if (frame) return send(rejected(item), [item]);
    if (!item.proposals.length) return nothingFits();
    const { frame: gone } = item.proposals[0];
    const sense = Object.assign(item.sense, { placed: item.sense.placed.filter((place) => place.frame !== gone) });
    queue.items[queue.at] = { ...item, sense, proposals: item.proposals.slice(1) };
    return send(rejected(item), []);
  });

  const move = onCurrent(async (item) => {
    const other = await pickFrame(`Move ${item.sense.word} to`, { sense: item.sense.id, except: frame });
    if (other) await send([...accepting(item.sense, other), ...(frame ? rejected(item) : [])], [item]);
  });

  async function bulk(verb, verdicts) {
    const ticked = await confirmAll(verb, queue.items, frame);
    if (!ticked.length) return;
    await send(
      ticked.flatMap((item) => verdicts(item)),
      frame || verb === "Accept" ? ticked : [],
    );
    if (!frame) await queue.load();
  }

  function details(item) {
    const { sense, proposals } = item;
    const [best] = proposals;
    const option = (proposal, at) =>
      h(
        "li.row.spread",
        h(
          "span.row",
          keyed(at + 1, "Accept", () => accept(item, proposal), ".small"),
          frameLink(proposal.frame),
        ),
        meter(proposal.score),
      );
    return [
      h(
        "header.row.spread",
        h("div", h("h2.headword", senseLink(sense.id)), h("p", gloss(sense, senseLink))),
        frame && meter(best.score),
      ),
      h(
        "div.row.verdicts",
        best && keyed("a", leaving(sense, best.frame).length ? "Move here" : "Accept", () => accept(item), ".accept"),
        best && keyed("r", "Reject", reject, ".reject"),
        keyed("m", "Move", move),
        keyed("s", "Skip", skip),
        !frame && keyed("n", "None fits", nothingFits),
      ),
      !frame && h("ol.rows", proposals.map(option)),
      best && evidence(sense, best),
      uses(sense),
    ];
  }

  function draw() {
    if (!queue.isLoaded) return;
    const active = document.activeElement;
    const isNew = queue.current !== detailed || !detailed;
    const takesFocus = list.contains(active) || (isNew && (active.matches("main, body") || detail.contains(active)));
    fill(
      list,
      queue.items.map((item, at) => row(item, frame, at === queue.at, () => queue.moveTo(at))),
    );
    skips.textContent = `${queue.skipped} skipped`;
    skips.hidden = !queue.skipped || show === "skipped";
    if (isNew) fill(detail, (detailed = queue.current) ? details(detailed) : empty("Nothing is left in this queue."));
    // In one column the list lies under the suggestion, which must stay in view.
    if (takesFocus)
      list.querySelector("[aria-current]")?.focus({ preventScroll: matchMedia("(width < 56rem)").matches });
    if (queue.items[queue.at + 1]) fetchUses(queue.items[queue.at + 1].sense.id);
  }

  async function bringBack([{ subject }]) {
    const item = past.get(subject);
    const sense = item && (await get("sense", { id: subject })).sense;
    const isOpen =
      sense && !sense.decided.some((decision) => decision.frame === frame || decision.verdict === "accepted");
    await queue.load(isOpen ? { ...item, sense } : null);
  }

  const go = (changes) => (location.hash = address("review", { frame, show, pos, ...changes }));
  const otherFrame = async () => (name = await pickFrame("Review the frame")) && go({ frame: name, show: "open" });
  const add = async () => (await addWord(frame)) && queue.load();
  const [acceptAll, rejectAll] = [() => bulk("Accept", accepted), () => bulk("Reject", rejected)];
  const filters = Object.fromEntries(Object.entries(SHOWN).filter(([key]) => frame || key !== "all"));
  const core = described?.elements
    .filter((element) => element.core)
    .map((element) => element.name)
    .join(", ");
  const about = frame
    ? described.definition.split(/(?<=\.)\s/)[0] || (core && `Core elements: ${core}`)
    : "The commonest senses that no person has placed.";
  queue.load().catch((error) => fill(detail, empty(error.message)));
  return {
    title: `Review ${frame || "words without a frame"}`,
    onUndo: bringBack,
    content: [
      heading(
        frame ? ["Review ", frameLink(frame)] : "Common words without a frame",
        about,
        keyed("f", frame ? "Another frame" : "Review a frame", otherFrame),
        frame ? keyed("w", "Add a word", add) : h("a.button", { href: address("edit-frame") }, "New frame"),
      ),
      h(
        "div.split.even",
        h(
          "div.stack.tight",
          h(
            "div.row",
            choice("Which senses", filters, show, (value) => go({ show: value })),
            choice("Word class", { "": "Any word class", ...CLASSES }, pos, (value) => go({ pos: value })),
            skips,
          ),
          list,
          h(
            "div.row.spread",
            h(
              "div.row",
              keyed("⇧A", "Accept shown", acceptAll, ".small"),
              keyed("⇧R", "Reject shown", rejectAll, ".small"),
            ),
            legend(),
          ),
        ),
        h("div.first.sticky", detail),
      ),
    ],
    keys: [
      { keys: ["a"], label: "Accept", run: onCurrent((item) => accept(item)) },
      { keys: ["r"], label: "Reject", run: reject },
      { keys: ["m"], label: "Move to another frame", run: move },
      { keys: ["s"], label: "Skip", run: skip },
      ...(frame
        ? [{ keys: ["w"], label: "Add a word", run: add }]
        : [
            {
              keys: ["1", "2", "3"],
              label: "Accept in that frame",
              run: onCurrent((item, key) => item.proposals[key - 1] && accept(item, item.proposals[key - 1])),
            },
            { keys: ["n"], label: "No frame fits", run: nothingFits },
          ]),
      { keys: ["j", "ArrowDown"], label: "Next", repeats: true, run: () => queue.moveTo(queue.at + 1) },
      { keys: ["k", "ArrowUp"], label: "Previous", repeats: true, run: () => queue.moveTo(queue.at - 1) },
      {
        keys: ["o"],
        label: "Open the sense",
        run: onCurrent(({ sense }) => (location.hash = address("sense", { id: sense.id }))),
      },
      { keys: ["A"], label: "Accept those shown", run: acceptAll },
      { keys: ["R"], label: "Reject those shown", run: rejectAll },
      { keys: ["f"], label: "Review another frame", run: otherFrame },
    ],
  };
}
