// The items of the browser's storage. Each has a version and a shape.

import { CLASSIC } from "../mastermind/ways.js";
import { t } from "../words.js";
import { isObject, SHAPES } from "./shapes.js";

/** @typedef {{id: string, items: Record<string, unknown>}} Slot */
/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Area */

/** What each item is until it is first saved. */
export const FRESH = {
  game: /** @type {{code: string, draft: import("../mastermind/editor.js").Draft} | null} */ (null),
  duel: /** @type {import("../mastermind/duel.js").Duel} */ ({
    names: [],
    rounds: [],
    size: CLASSIC,
    draft: { pegs: [], held: [] },
  }),
  solver: /** @type {import("../mastermind/solving.js").Work} */ ({ ...CLASSIC, rows: [] }),
  /** The table that this tab plays at. */
  clue: "",
  drafts: /** @type {Record<string, import("../notepad/book.js").Draft | undefined>} */ ({}),
  tabs: /** @type {Slot[]} */ ([]),
  mastermind: /** @type {import("../mastermind/record.js").Games} */ ({ results: {}, games: {} }),
  notepad: /** @type {import("../notepad/book.js").Book} */ ({
    notepad: null,
    game: "",
    ids: [],
    seats: [],
    past: [],
    decks: [],
    places: {},
    changes: [],
    undone: [],
  }),
  seats: /** @type {import("../clue/seats.js").Seat[]} */ ([]),
  games: /** @type {{id: string, text: string}[]} */ ([]),
  marks: /** @type {{owner: string, marks: Record<string, number>}[]} */ ([]),
  lobby: /** @type {Record<string, import("../clue/seating.js").Choices>} */ ({}),
  table: /** @type {Partial<import("../clue/settings.js").Settings>} */ ({}),
  puzzles: /** @type {import("../puzzles/progress.js").Progress} */ ({ solved: {}, begun: {} }),
  cases: /** @type {import("../clue/record.js").Case[]} */ ([]),
  percentages: false,
  sounds: true,
  name: "",
  theme: "",
};
/** @typedef {typeof FRESH} Stored */
/** @typedef {keyof Stored} Name */

export const VERSION = 1;
export const PREFIX = "deduce.";
/** A damaged item is kept under its name with this in front, and goes into backups as text. */
export const SET_ASIDE = "damaged.";

export class StorageError extends Error {}

/** @param {string} text @returns {unknown} */
export function parseOrNothing(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {unknown} data */
export const fits = (name, data) => !Object.hasOwn(SHAPES, name) || SHAPES[name](data);

/** Gives the text that is stored. @param {Area} area @param {string} name @param {unknown} data or nothing, to remove it */
export function save(area, name, data) {
  const text = data === undefined ? null : JSON.stringify({ version: VERSION, data });
  try {
    if (text === null) area.removeItem(PREFIX + name);
    else area.setItem(PREFIX + name, text);
  } catch {
    throw new StorageError(t("storage.full"));
  }
  return text;
}

/** Gives nothing if it is damaged. Throws on what a later release has stored, so that no page writes over it.
 * @param {string} name @param {string} text */
export function unpack(name, text) {
  const item = parseOrNothing(text);
  if (isObject(item) && Number(item.version) > VERSION) throw new StorageError(t("storage.later_release"));
  return isObject(item) && item.version === VERSION && fits(name, item.data) ? item.data : undefined;
}

/** 128 bits that nobody can guess, in hexadecimal. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
