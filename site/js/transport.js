// How a request travels in the static app: to the service in a worker. It stands in for web/js/transport.js.
//
// A worker forgets everything when the page closes, so games of Clue are stored here after every change.

import { keepOffline } from "./offline.js";
import { load, save } from "./storage.js";

/** @import { Request, Response } from "./service.js" */
/** @typedef {{id: string, game: string}} SavedTable */
/** @typedef {{response: Response, table: SavedTable | null}} Reply */

export const IS_STATIC = true;
/** Beside the person's own game. */
const WATCHED_GAMES_KEPT = 5;

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** From bytes, as a plain host may not know the media type that streaming needs. */
function compile() {
  compiled ??= fetch(new URL("../deduce.wasm", import.meta.url))
    .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
    .catch((error) => {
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

  /** @param {Request} request @returns {Promise<Response>} */
  send(request) {
    const turn = this.#last.then(() => this.#exchange(request));
    this.#last = turn.catch(() => {});
    return turn;
  }

  /** @param {Request} request */
  async #exchange(request) {
    const id = request.call === "clue_table" || request.call === "clue_act" ? request.body.table : null;
    const table = id && savedTables().find((saved) => saved.id === id);
    const reply = await this.#post(JSON.stringify({ request, table }));
    if (reply.table) store(reply.table);
    return reply.response;
  }

  /** @param {string} letter @returns {Promise<Reply>} */
  async #post(letter) {
    const module = await compile();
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
        else resolve({ response: { call: "refused", body: "that was too much work for this device" }, table: null });
      };
      worker.postMessage(letter);
    });
  }
}

/** Oldest first. @returns {SavedTable[]} */
const savedTables = () => load("games", []);

/** @param {SavedTable} table */
function store(table) {
  const own = load("clue", "");
  const others = savedTables().filter(({ id }) => id !== table.id);
  const watched = others.filter(({ id }) => id !== own).slice(-WATCHED_GAMES_KEPT);
  save("games", [...others.filter(({ id }) => id === own), ...watched, table]);
}

// A large notepad takes seconds, and must not hold up a game.
const games = new Lane();
const notepads = new Lane();

/** Rejects if the service cannot be reached. @param {Request} request */
export const send = (request) =>
  (/^notepad_(analyse|why|first_certain)$/.test(request.call) ? notepads : games).send(request);

compile().catch(() => {});
keepOffline();
