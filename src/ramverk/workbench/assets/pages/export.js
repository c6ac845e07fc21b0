import { get, getFile, session, upload } from "../api.js";
import { counted, fill, h } from "../dom.js";
import { field, gradually, heading, section } from "../parts.js";

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const download = (name, kind = "") =>
  h(`button${kind}`, { onclick: async () => save(name, await getFile(`export/${name}`)) }, `Download ${name}`);
const noteList = (notes) => gradually(h("ul.notes"), notes, 20, (note) => h("li", note));
const command = (text) => h("code", text);

function karp() {
  const file = h("input", { type: "file", required: true });
  const user = h("input", { value: session.person, required: true, maxlength: 200 });
  const resource = h("input", { value: "swefn", required: true, maxlength: 200 });
  const result = h("div", { role: "status" });

  async function onsubmit(event) {
    event.preventDefault();
    const [entries] = file.files;
    const { batch, updates, notes } = await upload(
      "export/karp",
      { name: entries.name, user: user.value, resource: resource.value },
      entries,
    );
    if (updates) save("karp-batch.jsonl", new Blob([batch]));
    fill(
      result,
      h("p", updates ? `The batch has ${counted(updates, "update")}.` : "No entry needs an update."),
      noteList(notes),
    );
  }

  return h(
    "form.stack",
    { onsubmit },
    h("p", "Updates to the units of your own entries. All their other fields pass through untouched."),
    field(["The file from ", command("karp-cli entries export")], file),
    h("div.columns", field("Your name in Karp", user), field("Resource", resource)),
    h("div", h("button", "Make the batch")),
    result,
  );
}

export default async function exportPage() {
  const summary = await get("export");
  const figures = {
    "units accepted": summary.added,
    "of them not in SALDO": summary.suggested,
    "units taken out": summary.removed,
    "new frames": summary.frames,
    examples: summary.examples,
  };
  const source = summary.source
    ? ["A copy of ", command(summary.source), " with your changes, and otherwise the same byte for byte."]
    : "No swefn.xml is installed, so the file will hold your changes alone.";
  const { database } = session.status;
  return {
    title: "Export",
    content: [
      heading(
        "Export",
        "Your source files are never changed. Model labels are exported only if you have accepted them.",
      ),
      h(
        "dl.figures",
        Object.entries(figures).map(([label, number]) =>
          h("div.card", h("dt", label), h("dd", number.toLocaleString("en"))),
        ),
      ),
      summary.notes.length > 0 && section("Worth a look first", noteList(summary.notes)),
      h(
        "div.split.even",
        h(
          "div.stack",
          section("SweFN", h("div.stack", h("p", source), h("div", download("swefn.xml", ".primary")))),
          section(
            "Tables and training data",
            h(
              "div.stack",
              h("p", "The whole log with people, times and scores; and the saved examples."),
              h("div.row", download("decisions.csv"), download("examples.jsonl")),
            ),
          ),
          section(
            "On the command line",
            h(
              "ul.rows",
              ["parse --framenet", "suggest words FRAME --framenet", "train parser -o FOLDER"].map((use) =>
                h("li", command(`ramverk ${use} ${database}`)),
              ),
            ),
          ),
        ),
        section("Karp", karp()),
      ),
    ],
  };
}
