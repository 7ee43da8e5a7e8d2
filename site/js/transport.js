// How a request travels in the static app: to the service in a worker. It stands in for web/js/transport.js.
//
// A worker forgets everything when the page closes, so games of Clue are stored here after every change. Where
// the app comes from `deduce web --public`, tables with friends are on that server.

import { HEAVY_CALLS } from "./heavy-calls.js";
import { keepOffline, updateNow } from "./offline.js";
import { askServer, SERVER, tableOf } from "./server.js";
import { StorageError } from "./storage/items.js";
import { Store } from "./storage/store.js";

export { offlineState } from "./offline.js";

/** @import { Request, Response } from "./service.js" */
/** @typedef {{id: string, text: string | null}} StoredTable */
/** @typedef {{response: Response, changed: StoredTable[]}} Reply */

export const IS_STATIC = true;
/** Beside the tables at which this device has chairs. */
const WATCHED_GAMES_KEPT = 5;

/** @type {Promise<WebAssembly.Module | null> | null} */
let compiled = null;

/** Gives nothing in a browser that can never run it. From bytes, as a plain host may not know the media type that
 * streaming needs. */
async function fetchModule() {
  if (typeof WebAssembly === "undefined") return null;
  const response = await fetch(new URL("../deduce.wasm", import.meta.url));
  const bytes = await response.arrayBuffer();
  // A network that wants a login answers with a page of its own.
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") throw new Error("That is not the module.");
  return WebAssembly.compile(bytes).catch(() => null);
}

/** Rejects if the module cannot be fetched, and then tries again when it is next called. */
function compile() {
  compiled ??= fetchModule().catch((error) => {
    compiled = null;
    throw error;
  });
  return compiled;
}

/** One worker, started when it is first needed, and again after a failure. */
class Lane {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Request} request @param {AbortSignal} unwanted @returns {Promise<Response>} */
  send(request, unwanted) {
    const turn = this.#last.then(() => this.#exchange(request, unwanted));
    this.#last = turn.catch(() => {});
    return turn;
  }

  /** @param {Request} request @param {AbortSignal} unwanted @returns {Promise<Response>} */
  async #exchange(request, unwanted) {
    unwanted.throwIfAborted();
    const id = tableOf(request);
    const textNow = () => (id ? (storage.read("games").find((table) => table.id === id)?.text ?? null) : null);
    try {
      const text = textNow();
      const reply = await this.#post(JSON.stringify({ request, table: id ? { id, text } : null }));
      // Another tab has played on meanwhile, or has deleted the table.
      if (textNow() !== text) return await this.#exchange(request, unwanted);
      reply.changed.forEach(store);
      return reply.response;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      return { call: "refused", body: { kind: "not_stored", detail: error.message } };
    }
  }

  /** @param {string} letter @returns {Promise<Reply>} */
  async #post(letter) {
    const module = await compile();
    if (!module) return { response: { call: "refused", body: { kind: "no_web_assembly" } }, changed: [] };
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.js", import.meta.url));
      this.#worker.postMessage(module);
    }
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = (/** @type {MessageEvent<string>} */ { data }) => resolve(JSON.parse(data));
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        this.#worker = null;
        // A worker that could not be fetched has no message. Any other has most likely run out of memory.
        if (!event.message) reject(new Error("The worker did not load."));
        else resolve({ response: { call: "refused", body: { kind: "too_much_work" } }, changed: [] });
      };
      worker.postMessage(letter);
    });
  }
}

const storage = new Store(() => ({ shared: localStorage, session: sessionStorage }), "");
const changes = new EventTarget();
addEventListener("storage", () => changes.dispatchEvent(new Event("change")));

/** @param {StoredTable} changed */
function store(changed) {
  const own = storage.read("seats").map((seat) => seat.table);
  const others = storage.read("games").filter(({ id }) => id !== changed.id);
  const dropped = others.filter(({ id }) => !own.includes(id)).slice(0, -WATCHED_GAMES_KEPT);
  const kept = [...others.filter((table) => !dropped.includes(table)), ...(changed.text === null ? [] : [changed])];
  storage.write("games", kept.length > 0 ? kept : undefined);
  changes.dispatchEvent(new Event("change"));
}

// A large notepad takes seconds, and must not hold up a game.
const games = new Lane();
const notepads = new Lane();

/** As the server does, this keeps a page that follows a table waiting until there may be news.
 * @param {Request & {call: "clue_table"}} request @param {AbortSignal} unwanted */
async function follow(request, unwanted) {
  const answered = new AbortController();
  const change = new Promise((resolve) => changes.addEventListener("change", resolve, { signal: answered.signal }));
  try {
    const response = await games.send(request, unwanted);
    if (response.call !== "clue_table" || response.body?.revision !== request.body.revision) return response;
    await change;
    return await games.send(request, unwanted);
  } finally {
    answered.abort();
  }
}

/** @param {Request} request */
function isForServer(request) {
  if (request.call === "clue_new") return request.body.waits;
  if (request.call === "invite") return request.body.startsWith("#/clue/");
  const isAboutCopy = ["clue_check", "clue_import", "clue_export"].includes(request.call);
  return !isAboutCopy && tableOf(request) !== "" && !storage.read("games").some(({ id }) => id === tableOf(request));
}

/** Whether what failed last was the server, so that it is the one to wait for. */
let isServerAway = false;

/** @param {Request} request @param {AbortSignal} unwanted */
async function sendToServer(request, unwanted) {
  const response = await askServer(request, unwanted).catch((error) => {
    isServerAway ||= !unwanted.aborted;
    throw error;
  });
  isServerAway = false;
  if (response.call === "refused" && response.body.kind === "other_build") await updateNow();
  return response;
}

/** Rejects if the service cannot be reached. @param {Request} request @param {AbortSignal} unwanted */
export function send(request, unwanted) {
  if (request.call === "ping" ? isServerAway : SERVER && isForServer(request)) return sendToServer(request, unwanted);
  if (request.call === "clue_table") return follow(request, unwanted);
  return (HEAVY_CALLS.includes(request.call) ? notepads : games).send(request, unwanted);
}

/** The first screen comes before the engine and the offline copy. @param {() => void} announceUpdate */
export function warmUp(announceUpdate) {
  compile().catch(() => {});
  keepOffline(announceUpdate);
}
