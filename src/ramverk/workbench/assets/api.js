import { ask } from "./dialogs.js";
import { h } from "./dom.js";
import { tell } from "./notices.js";

export const session = {
  status: null,
  get person() {
    return localStorage.person || this.status.person;
  },
  /** Called with the changes that an undo has taken back. */
  onUndo: () => {},
};

let askingForToken;

async function request(path, parameters, options = {}) {
  const query = new URLSearchParams(Object.entries(parameters ?? {}).filter(([, value]) => value));
  const headers = { ...options.headers, ...(localStorage.token && { Authorization: `Bearer ${localStorage.token}` }) };
  const response = await fetch(`api/${path}?${query}`, { ...options, headers }).catch(() => {
    throw new Error(
      "The workbench does not answer. Start ramverk serve again, and look in History for your last step.",
    );
  });
  if (response.status === 401) {
    const token = await (askingForToken ??= ask("Access token", { type: "password", pattern: "\\s*[!-~]+\\s*" }));
    askingForToken = null;
    if (token) {
      localStorage.token = token;
      return request(path, parameters, options);
    }
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.detail ?? `The workbench failed (${response.status}). Its terminal tells why.`, {
    cause: response.status,
  });
}

export const get = async (path, parameters) => (await request(path, parameters)).json();

export async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, null, options)).json();
}

export const upload = async (path, parameters, body) =>
  (await request(path, parameters, { method: "POST", body })).json();

export const getFile = async (path) => (await request(path)).blob();

// Actions are sent one at a time, in the order of the keys that were pressed.
let sending = Promise.resolve();
let unanswered = 0;
addEventListener("beforeunload", (event) => unanswered && event.preventDefault());

function inTurn(job) {
  unanswered++;
  const result = sending.then(job).finally(() => unanswered--);
  sending = result.catch(() => {});
  return result;
}

export const settled = () => sending;

const ownActions = () => JSON.parse(sessionStorage.getItem(session.status.database) ?? "[]");
const keepActions = (actions) => sessionStorage.setItem(session.status.database, JSON.stringify(actions.slice(-500)));

/** Log an action. It is reported only once it is on the disk. `body` may be a function, called when its turn comes. */
export function act(path, body, report, onLogged = () => {}) {
  return inTurn(async () => {
    const { action } = await post(path, { ...(body instanceof Function ? body() : body), person: session.person });
    keepActions([...ownActions(), action]);
    onLogged(action);
    tell(h("span", report), h("button", { onclick: () => undo(action) }, "Undo ", h("kbd", "u")));
    return action;
  });
}

/** By default the last action of this tab that is not yet undone. */
export function undo(chosen) {
  return inTurn(async () => {
    const action = chosen ?? ownActions().at(-1);
    if (!action) return tell("Nothing to undo in this tab. Older steps are in History.");
    const forget = () => keepActions(ownActions().filter((other) => other !== action));
    await post(`actions/${action}/undo`, { person: session.person }).catch((error) => {
      if (error.cause === 409) forget(); // or it would bar the way to earlier ones
      throw error;
    });
    forget();
    const [{ changes }] = await get("actions", { before: action + 1, count: 1 });
    tell(`Undone: ${[...new Set(changes.map((change) => change.word ?? change.subject))].slice(0, 5).join(", ")}.`);
    session.onUndo(changes);
  });
}
