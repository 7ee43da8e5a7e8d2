// Restoring a backup, and taking that back.
//
// Restoring adds to what is here. Of a game that both have, the one here gives way only to one that goes on from it.
// Undoing takes back each value that is still as it was restored, so whatever has been played since stays.

import { keysFor } from "../clue/seats.js";
import { includes } from "../mastermind/duel-link.js";
import { isSame, withRestored } from "../notepad/book.js";
import { FRESH, randomId, SET_ASIDE } from "./items.js";
import { isObject } from "./shapes.js";

/** @import { Seat } from "../clue/seats.js" */
/** @import { Tools } from "../core/state.js" */
/** @import { Games } from "../mastermind/record.js" */
/** @import { Progress } from "../puzzles/progress.js" */
/** @import { Visitor } from "../service.js" */
/** @import { Items } from "./backup.js" */
/** @import { Store } from "./store.js" */
/** What a restore has changed.
 * @typedef {{before: Items, restored: Items, tables: {visitor: Visitor, before: string | null, restored: string | null}[]}} Receipt */

/** @param {unknown[]} list @param {unknown[]} start */
const startsWith = (list, start) => isSame(list.slice(0, start.length), start);

/** @template T @param {T[]} restored @param {T[]} here which stay as they are @param {keyof T} key */
const united = (restored, here, key) => [
  ...restored.filter((other) => !here.some((own) => own[key] === other[key])),
  ...here,
];

/** @param {Games} here @param {Games} restored @returns {Games} */
function unitedGames(here, restored) {
  const givesWay = (/** @type {string} */ code) =>
    !(code in here.results) && startsWith(restored.games[code]?.guesses ?? [], here.games[code]?.guesses ?? []);
  /** @template T @param {Record<string, T>} byCode */
  const taken = (byCode) => Object.fromEntries(Object.entries(byCode).filter(([code]) => givesWay(code)));
  return {
    results: { ...taken(restored.results), ...here.results },
    games: { ...here.games, ...taken(restored.games) },
    hinted: (here.hinted ?? restored.hinted) && [...new Set([...(here.hinted ?? []), ...(restored.hinted ?? [])])],
  };
}

/** @param {Progress} here @param {Progress} restored @returns {Progress} */
function unitedPuzzles(here, restored) {
  const further = Object.entries(restored.begun).filter(([name, { marks, told }]) => {
    const own = here.begun[name] ?? { marks: {}, told: 0 };
    return (
      !here.solved[name] && told >= own.told && Object.entries(own.marks).every(([at, mark]) => marks[at] === mark)
    );
  });
  return { solved: { ...here.solved, ...restored.solved }, begun: { ...here.begun, ...Object.fromEntries(further) } };
}

/** A tab has one match for two and one solver. Each stays if it goes on from the backup's. Otherwise it is `displaced`,
 * unless the backup's goes on from it. @param {Store} store @param {Items} items */
function tabsGames(store, { duel, solver }) {
  /** @type {Items[]} */
  const [here, staying, displaced] = [{ duel: store.read("duel"), solver: store.read("solver") }, {}, {}];
  if (duel && here.duel?.rounds.length) {
    if (includes(here.duel, duel)) staying.duel = here.duel;
    else if (!includes(duel, here.duel)) displaced.duel = here.duel;
  }
  if (solver && here.solver?.rows.length) {
    if (startsWith(here.solver.rows, solver.rows)) staying.solver = here.solver;
    else if (!startsWith(solver.rows, here.solver.rows)) displaced.solver = here.solver;
  }
  return { staying, displaced };
}

/** What each item is to become. @param {Store} store @param {Items} items @returns {Items} */
function merged(store, { games: _, ...items }) {
  const { mastermind, notepad, puzzles, marks, seats: chairs, tabs = [] } = items;
  const isTaken = (/** @type {[string, unknown]} */ [name, data]) =>
    data !== undefined && !(name.startsWith(SET_ASIDE) && store.find(name) !== undefined);
  const { staying, displaced } = tabsGames(store, items);
  const next = { ...Object.fromEntries(Object.entries(items).filter(isTaken)), ...staying };
  if (chairs) {
    const withKeys = (/** @type {Seat} */ seat) => {
      const { keys = [], isHost = false } = chairs.find(({ table }) => table === seat.table) ?? {};
      return { ...seat, keys: [...new Set([...seat.keys, ...keys])], isHost: seat.isHost || isHost };
    };
    next.seats = united(chairs, store.read("seats").map(withKeys), "table");
  }
  if (items.cases) next.cases = united(items.cases, store.read("cases"), "game");
  if (marks) next.marks = united(marks, store.read("marks"), "owner");
  // What is displaced, and the other tabs of the device that made the file, come as closed tabs. A new tab takes one over.
  const closed = Object.keys(displaced).length > 0 ? [{ id: randomId(), items: displaced }] : [];
  if (tabs.length + closed.length > 0) next.tabs = [...united(tabs, store.read("tabs"), "id"), ...closed];
  if (notepad) {
    const here = store.read("notepad");
    next.notepad = withRestored(here, notepad, Date.now(), randomId());
    next.drafts =
      here.notepad && isSame(next.notepad.notepad, here.notepad) ? store.read("drafts") : (items.drafts ?? {});
  }
  if (puzzles) next.puzzles = unitedPuzzles(store.read("puzzles"), puzzles);
  if (mastermind) next.mastermind = unitedGames(store.read("mastermind"), mastermind);
  return next;
}

/** `before`, but for whatever has changed since it was `restored`.
 * @param {unknown} now @param {unknown} restored @param {unknown} before @returns {unknown} */
function reverted(now, restored, before) {
  if (isSame(now, restored)) return before;
  if (!isObject(now) || !isObject(restored)) return now;
  const earlier = isObject(before) ? before : {};
  const entries = Object.keys({ ...earlier, ...now }).map((key) => [
    key,
    reverted(now[key], restored[key], earlier[key]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** @template T @param {T[]} now @param {T[] | undefined} restored @param {T[] | undefined} before @param {keyof T} key @param {unknown[]} kept */
function withoutAdded(now, restored = [], before = [], key, kept = []) {
  const isIn = (/** @type {T[]} */ list, /** @type {T} */ item) => list.some((other) => other[key] === item[key]);
  return now.filter((item) => !isIn(restored, item) || isIn(before, item) || kept.includes(item[key]));
}

/** @param {Tools} tools @param {Receipt} receipt */
export async function undoRestore({ store, ask }, { before, restored, tables }) {
  /** @type {string[]} */
  const playedOn = [];
  for (const { visitor, ...texts } of tables) {
    if ((await ask("clue_export", visitor)) !== texts.restored) playedOn.push(visitor.table);
    else if (texts.before) await ask("clue_import", { table: visitor.table, text: texts.before, may_go_back: true });
    // A game that is only watched has no host to close it, and gives way by itself.
    else if (visitor.keys.length > 0) await ask("clue_close", visitor);
  }
  /** For items that have changed since. @type {Record<string, () => unknown>} */
  const inPart = {
    mastermind: () => reverted(store.read("mastermind"), restored.mastermind, before.mastermind ?? FRESH.mastermind),
    puzzles: () => reverted(store.read("puzzles"), restored.puzzles, before.puzzles ?? FRESH.puzzles),
    seats: () => withoutAdded(store.read("seats"), restored.seats, before.seats, "table", playedOn),
    cases: () => withoutAdded(store.read("cases"), restored.cases, before.cases, "game"),
    tabs: () => withoutAdded(store.read("tabs"), restored.tabs, before.tabs, "id"),
  };
  for (const name of Object.keys(restored)) {
    const isUntouched = isSame(store.find(name), restored[name]) && (name !== "seats" || playedOn.length === 0);
    if (isUntouched || Object.hasOwn(inPart, name)) store.write(name, isUntouched ? before[name] : inPart[name]());
  }
}

/** Restores all of it, or else nothing. @param {Tools} tools @param {Items} items */
export async function restore(tools, items) {
  const { store, ask } = tools;
  const restored = merged(store, items);
  /** @type {Receipt} */
  const receipt = {
    before: Object.fromEntries(Object.keys(restored).map((name) => [name, store.find(name)])),
    restored,
    tables: [],
  };
  try {
    // First, as writing an item of this tab changes it too.
    if (restored.tabs) store.write("tabs", restored.tabs);
    for (const [name, data] of Object.entries(restored)) if (name !== "tabs") store.write(name, data);
    for (const { id: table, text } of items.games ?? []) {
      const visitor = { table, keys: keysFor(store.read("seats"), table) };
      const before = await ask("clue_export", visitor);
      await ask("clue_import", { table, text });
      receipt.tables.push({ visitor, before, restored: await ask("clue_export", visitor) });
    }
  } catch (error) {
    await undoRestore(tools, receipt);
    throw error;
  }
  return receipt;
}
