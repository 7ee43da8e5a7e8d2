// Everything as one file, and back again.
//
// Restoring adds to the lists and records that are here, and replaces only what there can be one of. Undoing it takes
// back each value that is still as it was restored, so whatever has been played since stays.

import { ask, attempt, Refusal } from "../ask.js";
import { upgraded } from "../mastermind/record.js";
import { withRestored } from "../notepad/book.js";
import { progress } from "../puzzles/progress.js";
import { IS_STATIC } from "../transport.js";
import { t } from "../words.js";
import { fits, load, parseOrNothing, save, storedNames, VERSION } from "./items.js";
import { isObject } from "./shapes.js";
import { inOtherTabs, loadOwn, OWN_NAMES, saveOwn } from "./tab.js";

/** @import { Seat } from "../clue/seats.js" */
/** @import { Played, Position } from "../service.js" */
/** @typedef {{id: string, text: string}} StoredTable */
/** By name, with the types of those that are looked into.
 * @typedef {Record<string, unknown> & {seats?: Seat[], games?: StoredTable[], clue?: string, solver?: Position,
 *   duel?: {rounds: Played[], names: string[]}, mastermind?: import("../mastermind/record.js").Stored,
 *   puzzles?: import("../puzzles/progress.js").Progress, notepad?: import("../notepad/book.js").Stored}} Items */

const FORMAT = "deduce-backup";
/** That of a backup with other rules of Mastermind, which earlier releases would take for the classic ones. */
const VERSION_WITH_RULES = 2;

/** @param {string} name */
const read = (name) => (OWN_NAMES.includes(name) ? loadOwn(name, undefined) : load(name, undefined));
/** @param {string} name @param {unknown} data */
const write = (name, data) => (OWN_NAMES.includes(name) ? saveOwn(name, data) : save(name, data));
/** @returns {Seat[]} */
const seats = () => load("seats", []);
/** @param {string} table */
const visitor = (table) => ({ table, keys: seats().find((seat) => seat.table === table)?.keys ?? [] });

/** The server keeps the tables, and hands each to its host. */
async function hostedTables() {
  const copy = async (/** @type {Seat} */ { table }) => ({ id: table, text: await ask("clue_export", visitor(table)) });
  return (
    await Promise.all(
      seats()
        .filter(({ isHost }) => isHost)
        .map(copy),
    )
  ).filter(({ text }) => text !== null);
}

export async function backup() {
  /** @type {[string, unknown][]} */
  const items = [
    // The language belongs to the reader, and not to the games.
    ...storedNames()
      .filter((name) => name !== "language")
      .map((name) => /** @type {[string, unknown]} */ ([name, load(name, undefined)])),
    ...OWN_NAMES.map((name) => /** @type {[string, unknown]} */ ([name, read(name) ?? inOtherTabs(name).at(-1)])),
  ];
  if (!IS_STATIC) items.push(["games", await hostedTables()]);
  const kept = items.filter(([, data]) => data !== undefined).map(([name, data]) => [name, { version: VERSION, data }]);
  const hasRules = /"(replies|hard|free_guesses)":/.test(JSON.stringify(kept));
  return { format: FORMAT, version: hasRules ? VERSION_WITH_RULES : VERSION, items: Object.fromEntries(kept) };
}

/** The name of the first item that the service refuses. @param {Items} items */
async function firstRefused({ games = [], mastermind, duel, solver, notepad }) {
  const { games: played = {} } = mastermind ? upgraded(mastermind) : {};
  const checks = {
    games: games.map(({ id, text }) => attempt("clue_check", { table: id, text })),
    mastermind: Object.entries(played).map(([code, game]) => attempt("mastermind_game", { code, ...game })),
    duel: (duel?.rounds ?? []).map((round) => attempt("mastermind_game", round)),
    solver: solver ? [attempt("mastermind_check", solver)] : [],
    notepad: notepad?.notepad ? [attempt("notepad_outline", notepad.notepad)] : [],
  };
  for (const [name, answers] of Object.entries(checks))
    if ((await Promise.all(answers)).some((answer) => answer instanceof Refusal)) return name;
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

/** Refuses a file with any damage. @param {string} text @returns {Promise<Items>} */
export async function readBackup(text) {
  const file = parseOrNothing(text);
  if (file === undefined) throw new Error(t("backup.unreadable"));
  if (!isObject(file) || file.format !== FORMAT) throw new Error(t("backup.other_file"));
  const entries = Object.entries(isObject(file.items) ? file.items : { items: null });
  const isLater = entries.some(([, item]) => isObject(item) && Number(item.version) > VERSION);
  if (isLater || Number(file.version) > VERSION_WITH_RULES) throw new Error(t("backup.later_release"));
  /** @type {Items} */
  const items = {};
  for (const [name, item] of entries) {
    if (!isObject(item) || item.version !== VERSION || !fits(name, item.data))
      throw new Error(t("backup.damaged", { name }));
    items[name] = item.data;
  }
  const name = await firstRefused(items);
  if (name) throw new Error(t("backup.damaged", { name }));
  return withoutMissingTables(items);
}

/** @template T @param {T[]} here @param {T[]} restored @param {keyof T} key */
const united = (here, restored, key) => [
  ...here.filter((own) => !restored.some((other) => other[key] === own[key])),
  ...restored,
];

/** What each item is to become. @param {Items} items @returns {Items} */
function merged({ games: _, ...items }) {
  const { mastermind, notepad, puzzles, seats: chairs, tabs } = items;
  const next = Object.fromEntries(Object.entries(items).filter(([, data]) => data !== undefined));
  if (chairs) next.seats = united(seats(), chairs, "table");
  // The other tabs of the device that made the file come as closed ones.
  if (Array.isArray(tabs)) next.tabs = united(tabs, load("tabs", []), "id");
  if (notepad) Object.assign(next, { notepad: withRestored(notepad), drafts: items.drafts ?? {} });
  if (puzzles) {
    const here = progress();
    next.puzzles = { solved: { ...here.solved, ...puzzles.solved }, begun: { ...here.begun, ...puzzles.begun } };
  }
  if (mastermind) {
    const [here, restored] = [upgraded(load("mastermind", { results: {} })), upgraded(mastermind)];
    next.mastermind = {
      results: { ...restored.results, ...here.results },
      games: { ...here.games, ...restored.games },
    };
    if (mastermind.played) next.game = { code: mastermind.played.code, draft: mastermind.draft };
  }
  return next;
}

/** `before`, but for whatever has changed since it was `restored`.
 * @param {unknown} now @param {unknown} restored @param {unknown} before @returns {unknown} */
function reverted(now, restored, before) {
  if (JSON.stringify(now) === JSON.stringify(restored)) return before;
  if (!isObject(now) || !isObject(restored)) return now;
  const earlier = isObject(before) ? before : {};
  const entries = Object.keys({ ...earlier, ...now }).map((key) => [
    key,
    reverted(now[key], restored[key], earlier[key]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** @param {unknown} list */
const byTable = (list) => Object.fromEntries(/** @type {Seat[]} */ (list ?? []).map((seat) => [seat.table, seat]));

/** @param {string} name @param {unknown} restored @param {unknown} before @param {string[]} playedOn tables that stay */
function revert(name, restored, before, playedOn) {
  const now = read(name);
  const isUntouched = JSON.stringify(now) === JSON.stringify(restored) && (name !== "seats" || playedOn.length === 0);
  if (isUntouched) write(name, before);
  else if (name === "mastermind") write(name, { results: {}, ...Object(reverted(now, restored, before)) });
  else if (name === "puzzles")
    write(name, { solved: {}, begun: {}, ...Object(reverted(now, restored, before ?? { solved: {}, begun: {} })) });
  else if (name === "seats") {
    const added = (/** @type {Seat} */ { table }) => table in byTable(restored) && !(table in byTable(before));
    write(
      name,
      seats().filter((seat) => !added(seat) || playedOn.includes(seat.table)),
    );
  } else if (name === "tabs") {
    const ids = (/** @type {unknown} */ slots) => /** @type {{id: string}[]} */ (slots ?? []).map(({ id }) => id);
    const added = ids(restored).filter((id) => !ids(before).includes(id));
    write(
      name,
      load("tabs", /** @type {{id: string}[]} */ ([])).filter(({ id }) => !added.includes(id)),
    );
  }
}

/** Restores all of it, or else nothing. Gives the function that undoes it. @param {Items} items */
export async function restore(items) {
  const next = merged(items);
  const before = Object.fromEntries(Object.keys(next).map((name) => [name, read(name)]));
  /** @type {{visitor: ReturnType<typeof visitor>, before: string | null, restored: string | null}[]} */
  const tables = [];
  async function undo() {
    const playedOn = [];
    for (const { visitor, before, restored } of tables) {
      if ((await ask("clue_export", visitor)) !== restored) playedOn.push(visitor.table);
      else if (before) await ask("clue_import", { table: visitor.table, text: before });
      else await attempt("clue_close", visitor);
    }
    for (const name of Object.keys(next)) revert(name, next[name], before[name], playedOn);
  }
  try {
    // First, as writing an item of this tab changes it too.
    if (next.tabs) save("tabs", next.tabs);
    for (const [name, data] of Object.entries(next)) if (name !== "tabs") write(name, data);
    for (const { id, text } of items.games ?? []) {
      const earlier = await ask("clue_export", visitor(id));
      await ask("clue_import", { table: id, text });
      tables.push({ visitor: visitor(id), before: earlier, restored: await ask("clue_export", visitor(id)) });
    }
  } catch (error) {
    await undo();
    throw error;
  }
  return undo;
}
