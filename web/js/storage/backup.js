// Everything as one file, and the checks that a file passes before it is restored.

import { keysFor } from "../clue/seats.js";
import { Refusal } from "../core/answers.js";
import { IS_STATIC } from "../transport.js";
import { readText } from "../ui/files.js";
import { t } from "../words.js";
import { fits, parseOrNothing, SET_ASIDE, VERSION } from "./items.js";
import { upgraded } from "./migrations.js";
import { isObject, OWN_NAMES, SHAPES } from "./shapes.js";
import { inAllTabs } from "./store.js";

/** @import { Seat } from "../clue/seats.js" */
/** @import { Tools } from "../core/state.js" */
/** @import { Name, Stored } from "./items.js" */
/** By name. @typedef {Record<string, unknown> & Partial<Stored>} Items */

const FORMAT = "deduce-backup";
/** Versions 1 and 2 have no checksum. */
const FILE_VERSION = 3;

/** FNV-1a, which any one changed character changes. A page on a home network has no `crypto.subtle`.
 * @param {unknown} items */
function checksumOf(items) {
  const bytes = new TextEncoder().encode(JSON.stringify(items));
  return (bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(16);
}

/** The server keeps the tables, and hands each to its host. @param {Tools} tools */
async function hostedTables({ store, ask }) {
  const seats = store.read("seats");
  const copy = async (/** @type {Seat} */ { table }) => ({
    id: table,
    text: await ask("clue_export", { table, keys: keysFor(seats, table) }),
  });
  return (await Promise.all(seats.filter(({ isHost }) => isHost).map(copy))).filter(({ text }) => text !== null);
}

/** @param {Tools} tools */
export async function backup(tools) {
  const { store } = tools;
  const all = [
    // The language belongs to the reader, and not to the games.
    ...store.names().flatMap((name) => (name === "language" ? [] : [[name, store.find(name)]])),
    ...OWN_NAMES.map((name) => [
      name,
      store.find(name) ?? inAllTabs(store.read("tabs"), /** @type {Name} */ (name)).at(-1),
    ]),
    ...(IS_STATIC ? [] : [["games", await hostedTables(tools)]]),
  ];
  const kept = all.filter(([, data]) => data !== undefined);
  const items = Object.fromEntries(kept.map(([name, data]) => [name, { version: VERSION, data }]));
  return { format: FORMAT, version: FILE_VERSION, checksum: checksumOf(items), items };
}

/** @param {Promise<unknown>} verdict which is a refusal or `false` for what cannot be */
const isSound = (verdict) =>
  verdict.then(
    (answer) => answer !== false,
    (error) => (error instanceof Refusal && error.reason.kind !== "not_on_this_server" ? false : Promise.reject(error)),
  );

/** The name of the first item whose contents cannot be. @param {Tools} tools @param {Items} items @returns {Promise<string | undefined>} */
async function firstDamaged(tools, { games = [], seats = [], mastermind, duel, solver, notepad, tabs = [] }) {
  const { ask } = tools;
  const notepads = [notepad?.notepad ?? [], (notepad?.past ?? []).map((game) => game.notepad)].flat();
  /** The seat that has its host's key has to be the one with its id. @param {Stored["games"][0]} table */
  async function checkTable({ id, text }) {
    const host = await ask("clue_check", { table: id, text });
    return seats.every(
      ({ table, keys, isHost }) => (table === id && isHost) === (host !== null && keys.includes(host)),
    );
  }
  const checkTab = async (/** @type {Items} */ items) =>
    Object.entries(items).every(([name, data]) => OWN_NAMES.includes(name) && fits(name, data)) &&
    !(await firstDamaged(tools, items));
  const checks = {
    games: () => games.map(checkTable),
    mastermind: () =>
      Object.entries(mastermind?.games ?? {}).map(([code, game]) => ask("mastermind_game", { code, ...game })),
    duel: () => (duel?.rounds ?? []).map((round) => ask("mastermind_game", round)),
    solver: () => (solver ? [ask("mastermind_check", solver)] : []),
    notepad: () => notepads.map((sheet) => ask("notepad_outline", sheet)),
    tabs: () => tabs.map(({ items }) => checkTab(items)),
  };
  for (const [name, check] of Object.entries(checks))
    if ((await Promise.all(check().map(isSound))).includes(false)) return name;
}

/** Drops the chairs at tables that are neither in the file nor here. @param {Tools} tools @param {Items} items */
async function withoutMissingTables({ ask }, items) {
  const exists = async (/** @type {string} */ table) =>
    items.games?.some(({ id }) => id === table) ||
    (await ask("clue_table", { table, keys: [], seat: null, from: 0, revision: null })) !== null;
  const found = await Promise.all((items.seats ?? []).map(({ table }) => exists(table)));
  const clue = items.clue && (await exists(items.clue)) ? items.clue : undefined;
  return { ...items, seats: items.seats?.filter((_, index) => found[index]), clue };
}

/** By item, what people know it as. @type {Map<string, "clue" | "mastermind" | "notepad" | "puzzles">} */
const PARTS = new Map([
  ["mastermind", "mastermind"],
  ["duel", "mastermind"],
  ["solver", "mastermind"],
  ["games", "clue"],
  ["seats", "clue"],
  ["marks", "clue"],
  ["cases", "clue"],
  ["notepad", "notepad"],
  ["puzzles", "puzzles"],
]);

/** @param {string} item */
const damageIn = (item) => new Error(t("backup.damaged", { part: t(`part.${PARTS.get(item) ?? "other"}`) }));

/** Refuses a file that is damaged. @param {Tools} tools @param {Blob} blob @param {number} megabytes @returns {Promise<Items>} */
export async function readBackup(tools, blob, megabytes) {
  const file = parseOrNothing(await readText(tools, blob, megabytes));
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
  /** @type {Record<string, unknown>} */
  const old = { game: undefined };
  for (const [name, item] of entries) {
    const isKnown = Object.hasOwn(SHAPES, name) || name.startsWith(SET_ASIDE);
    if (!isKnown || !isObject(item) || item.version !== VERSION || !("data" in item) || !fits(name, item.data))
      throw damageIn(name);
    old[name] = item.data;
  }
  const current = Object.keys(old).map((name) => [name, upgraded(name, old[name], (other) => old[other])]);
  const items = /** @type {Items} */ (Object.fromEntries(current));
  const name = await firstDamaged(tools, items);
  if (name) throw damageIn(name);
  return withoutMissingTables(tools, items);
}
