// Restoring a backup, and taking that back.
//
// Restoring adds to what is here. Of a game that both have, the one here gives way only to one that goes on from it.
// Undoing takes back each value that is still as it was restored, so whatever has been played since stays.

import { ask, attempt } from "../ask.js";
import { keysFor, seats } from "../clue/seats.js";
import { includes } from "../mastermind/duel-link.js";
import { upgraded } from "../mastermind/record.js";
import { book, withRestored } from "../notepad/book.js";
import { progress } from "../puzzles/progress.js";
import { load, randomId, SET_ASIDE, save } from "./items.js";
import { isObject } from "./shapes.js";
import { loadOwn, OWN_NAMES, saveOwn } from "./tab.js";

/** @import { Seat } from "../clue/seats.js" */
/** @import { Games } from "../mastermind/record.js" */
/** @import { Progress } from "../puzzles/progress.js" */
/** @import { Items } from "./backup.js" */

/** @param {string} name */
const read = (name) => (OWN_NAMES.includes(name) ? loadOwn(name, undefined) : load(name, undefined));
/** @param {string} name @param {unknown} data */
const write = (name, data) => (OWN_NAMES.includes(name) ? saveOwn(name, data) : save(name, data));
/** @param {string} table */
const visitor = (table) => ({ table, keys: keysFor(table) });
/** @param {unknown[]} list @param {unknown[]} start */
const startsWith = (list, start) => JSON.stringify(list.slice(0, start.length)) === JSON.stringify(start);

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
 * unless the backup's goes on from it. @param {Items} items */
function tabsGames({ duel, solver }) {
  /** @type {Items[]} */
  const [here, staying, displaced] = [{ duel: read("duel"), solver: read("solver") }, {}, {}];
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

/** What each item is to become. @param {Items} items @returns {Items} */
function merged({ games: _, ...items }) {
  const { mastermind, notepad, puzzles, marks, seats: chairs, tabs = [] } = items;
  const isTaken = (/** @type {[string, unknown]} */ [name, data]) =>
    data !== undefined && !(name.startsWith(SET_ASIDE) && read(name) !== undefined);
  const { staying, displaced } = tabsGames(items);
  const next = { ...Object.fromEntries(Object.entries(items).filter(isTaken)), ...staying };
  if (chairs) {
    const withKeys = (/** @type {Seat} */ seat) => {
      const { keys = [], isHost = false } = chairs.find(({ table }) => table === seat.table) ?? {};
      return { ...seat, keys: [...new Set([...seat.keys, ...keys])], isHost: seat.isHost || isHost };
    };
    next.seats = united(chairs, seats().map(withKeys), "table");
  }
  if (marks) next.marks = united(marks, load("marks", []), "owner");
  // What is displaced, and the other tabs of the device that made the file, come as closed tabs. A new tab takes one over.
  const closed = Object.keys(displaced).length > 0 ? [{ id: randomId(), items: displaced }] : [];
  if (tabs.length + closed.length > 0) next.tabs = [...united(tabs, load("tabs", []), "id"), ...closed];
  if (notepad) {
    next.notepad = withRestored(notepad);
    const staysOpen = book().notepad && JSON.stringify(next.notepad.notepad) === JSON.stringify(book().notepad);
    next.drafts = staysOpen ? read("drafts") : (items.drafts ?? {});
  }
  if (puzzles) next.puzzles = unitedPuzzles(progress(), puzzles);
  if (mastermind) {
    next.mastermind = unitedGames(upgraded(load("mastermind", { results: {} })), upgraded(mastermind));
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
      else if (before) await ask("clue_import", { table: visitor.table, text: before, may_go_back: true });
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
