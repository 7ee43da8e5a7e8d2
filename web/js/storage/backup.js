// Everything as one file, and the checks that a file passes before it is restored.

import { ask, attempt, Refusal } from "../ask.js";
import { keysFor, seats } from "../clue/seats.js";
import { upgraded } from "../mastermind/record.js";
import { IS_STATIC } from "../transport.js";
import { t } from "../words.js";
import { fits, load, parseOrNothing, SET_ASIDE, storedNames, VERSION } from "./items.js";
import { isObject, SHAPES } from "./shapes.js";
import { inOtherTabs, loadOwn, OWN_NAMES } from "./tab.js";

/** @import { Seat } from "../clue/seats.js" */
/** @import { Match } from "../mastermind/duel-link.js" */
/** @import { Position } from "../service.js" */
/** @typedef {{id: string, text: string}} StoredTable */
/** By name, with the types of those that are looked into.
 * @typedef {Record<string, unknown> & {seats?: Seat[], games?: StoredTable[], clue?: string, solver?: Position,
 *   duel?: Match, mastermind?: import("../mastermind/record.js").Stored, tabs?: import("./tab.js").Slot[],
 *   marks?: {owner: string}[], puzzles?: import("../puzzles/progress.js").Progress,
 *   notepad?: import("../notepad/book.js").Stored}} Items */

const FORMAT = "deduce-backup";
/** Versions 1 and 2 have no checksum. */
const FILE_VERSION = 3;

/** FNV-1a, which any one changed character changes. A page on a home network has no `crypto.subtle`.
 * @param {unknown} items */
function checksumOf(items) {
  const bytes = new TextEncoder().encode(JSON.stringify(items));
  return (bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(16);
}

/** The server keeps the tables, and hands each to its host. */
async function hostedTables() {
  const copy = async (/** @type {Seat} */ { table }) => ({
    id: table,
    text: await ask("clue_export", { table, keys: keysFor(table) }),
  });
  const hosted = seats().filter(({ isHost }) => isHost);
  return (await Promise.all(hosted.map(copy))).filter(({ text }) => text !== null);
}

export async function backup() {
  const all = [
    // The language belongs to the reader, and not to the games.
    ...storedNames()
      .filter((name) => name !== "language")
      .map((name) => [name, load(name, undefined)]),
    ...OWN_NAMES.map((name) => [name, loadOwn(name, undefined) ?? inOtherTabs(name).at(-1)]),
    ...(IS_STATIC ? [] : [["games", await hostedTables()]]),
  ];
  const kept = all.filter(([, data]) => data !== undefined);
  const items = Object.fromEntries(kept.map(([name, data]) => [name, { version: VERSION, data }]));
  return { format: FORMAT, version: FILE_VERSION, checksum: checksumOf(items), items };
}

/** Whether it is sound, and the seat that has its host's key is the one with its id.
 * @param {StoredTable} table @param {Seat[]} chairs */
async function isSoundTable({ id, text }, chairs) {
  const host = await attempt("clue_check", { table: id, text });
  if (host instanceof Refusal) return false;
  return chairs.every(({ table, keys, isHost }) => (table === id && isHost) === (host !== null && keys.includes(host)));
}

/** The name of the first item whose contents cannot be. @param {Items} items @returns {Promise<string | undefined>} */
async function firstDamaged({ games = [], seats: chairs = [], mastermind, duel, solver, notepad, tabs = [] }) {
  const isTaken = async (/** @type {Promise<unknown>} */ answer) => !((await answer) instanceof Refusal);
  const { games: played = {} } = mastermind ? upgraded(mastermind) : {};
  const notepads = [notepad?.notepad ?? [], (notepad?.past ?? []).map((game) => game.notepad)].flat();
  const isSoundTab = async (/** @type {Items} */ items) =>
    Object.entries(items).every(([name, data]) => OWN_NAMES.includes(name) && fits(name, data)) &&
    !(await firstDamaged(items));
  const checks = {
    games: games.map((table) => isSoundTable(table, chairs)),
    mastermind: Object.entries(played).map(([code, game]) => isTaken(attempt("mastermind_game", { code, ...game }))),
    duel: (duel?.rounds ?? []).map((round) => isTaken(attempt("mastermind_game", round))),
    solver: solver ? [isTaken(attempt("mastermind_check", solver))] : [],
    notepad: notepads.map((sheet) => isTaken(attempt("notepad_outline", sheet))),
    tabs: tabs.map(({ items }) => isSoundTab(items)),
  };
  for (const [name, verdicts] of Object.entries(checks)) if ((await Promise.all(verdicts)).includes(false)) return name;
}

/** Drops the chairs at tables that are neither in the file nor here. @param {Items} items */
async function withoutMissingTables(items) {
  const exists = async (/** @type {string} */ table) =>
    items.games?.some(({ id }) => id === table) ||
    (await ask("clue_table", { table, keys: [], seat: null, from: 0, revision: null })) !== null;
  const found = await Promise.all((items.seats ?? []).map(({ table }) => exists(table)));
  const clue = items.clue && (await exists(items.clue)) ? items.clue : undefined;
  return { ...items, seats: items.seats?.filter((_, index) => found[index]), clue };
}

/** Refuses a file that is damaged. @param {string} text @returns {Promise<Items>} */
export async function readBackup(text) {
  const file = parseOrNothing(text);
  if (file === undefined) throw new Error(t("backup.unreadable"));
  if (!isObject(file) || file.format !== FORMAT) throw new Error(t("backup.other_file"));
  const entries = Object.entries(isObject(file.items) ? file.items : { items: null });
  const isLater = entries.some(([, item]) => isObject(item) && Number(item.version) > VERSION);
  if (isLater || Number(file.version) > FILE_VERSION) throw new Error(t("backup.later_release"));
  const hasChecksum = file.version === FILE_VERSION;
  const isWhole = hasChecksum
    ? file.checksum === checksumOf(file.items)
    : (file.version === 1 || file.version === 2) && !("checksum" in file);
  if (!isWhole) throw new Error(t("backup.changed"));
  /** @type {Items} */
  const items = {};
  for (const [name, item] of entries) {
    const isKnown = Object.hasOwn(SHAPES, name) || name.startsWith(SET_ASIDE);
    if (!isKnown || !isObject(item) || item.version !== VERSION || !("data" in item) || !fits(name, item.data))
      throw new Error(t("backup.damaged", { name }));
    items[name] = item.data;
  }
  const name = await firstDamaged(items);
  if (name) throw new Error(t("backup.damaged", { name }));
  return withoutMissingTables(items);
}
