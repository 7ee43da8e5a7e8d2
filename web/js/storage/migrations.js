// What earlier releases stored, in today's form. An item passes through here when it is read, from the browser or from
// a backup, so no page knows of any older form. Data that is in today's form comes out as it went in.

/** @import { Choices } from "../clue/seating.js" */
/** @import { Draft as Pegs } from "../mastermind/editor.js" */
/** @import { Games } from "../mastermind/record.js" */
/** @import { Book, Contents, Draft } from "../notepad/book.js" */
/** @import { GameSoFar } from "../service.js" */
/** @typedef {Partial<Games> & {played?: GameSoFar, draft?: Pegs, unfinished?: Record<string, string[]>}} OldGames */
/** @typedef {Partial<Book> & {allShow?: boolean}} OldBook */
/** Gives another item as it is stored. @typedef {(name: string) => unknown} Find */

import { playersIn, respelt, tableDraft } from "../notepad/table.js";

/** Choices were once stored by their English labels. @type {Record<string, string>} */
const LABELS = {
  "The full game": "full",
  "Speed Clue": "speed",
  "The room race": "race",
  "A suggestion": "suggestion",
  "A wrong accusation": "wrong_accusation",
  "Holds a card": "has",
  "Does not hold a card": "lacks",
  "Holds one of": "has_one_of",
  Classic: "classic-us",
  "Classic, UK names": "classic-uk",
  "With Dr. Orchid": "orchid",
  "2023, with Chef White": "2023",
  "Master Detective": "master-detective",
};
const unlabelled = (/** @type {string} */ label) => (Object.hasOwn(LABELS, label) ? LABELS[label] : label);

/** @template T, U @param {Record<string, T>} record @param {(value: T, key: string) => U} change */
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** There was one open game for all tabs, and no guesses of finished ones. @param {OldGames} old @returns {Games} */
function games({ results = {}, games = {}, played, unfinished = {}, hinted }) {
  const left = mapValues(unfinished, (guesses) => ({ guesses, gave_up: false }));
  const open = played?.guesses.length ? { [played.code]: { guesses: played.guesses, gave_up: played.gave_up } } : {};
  return { results, games: { ...left, ...games, ...open }, ...(hinted && { hinted }) };
}

/** Entries were known by their positions, and players by their names. @param {Partial<Contents>} parts */
const withIds = ({ notepad, ids = [], seats = [] }) => ({
  ids: (notepad?.events ?? []).map((_, index) => ids[index] ?? `${index}`),
  seats: (notepad?.players ?? []).map(({ name }, seat) => seats[seat] ?? name),
});

/** @param {OldBook} old @returns {Book} */
function book({ allShow, ...old }) {
  const { notepad = null, game = "", past = [], decks = [], places = {} } = old;
  // Whether every holder shows was kept beside the notepad.
  const mattered = allShow || (allShow === false && notepad?.events.some((entry) => "shown_by" in entry));
  const steps = (/** @type {Book["changes"]} */ list = []) =>
    list.map(({ before }) => ({ before: "notepad" in before ? { ...before, ...withIds(before) } : before }));
  return {
    ...old,
    notepad: notepad && mattered ? { ...notepad, all_show: allShow } : notepad,
    ...withIds(old),
    game,
    past,
    decks,
    places,
    changes: steps(old.changes),
    undone: steps(old.undone),
  };
}

/** The names of a table that was being changed were one line of text. Before that they had a form of their own.
 * @param {Draft | undefined} table @param {Draft | undefined} spellings @param {Book} book */
function tableForm(table, spellings, { notepad, seats, game }) {
  if (!notepad || table?.players || !(table ?? spellings)) return table;
  const [base, before] = [tableDraft(notepad, seats), notepad.players.map(({ name }) => name)];
  const names = table
    ? playersIn(table).map(({ name }) => name)
    : before.map((name) => spellings?.[`was ${name}`]?.[0] ?? name);
  const formerly = new Map(respelt(before, names).map(([old, next]) => [next, old]));
  const idOf = (/** @type {string} */ name) => seats[before.indexOf(formerly.get(name) ?? name)] ?? name;
  const ofPlayer = (/** @type {string} */ name) => [
    [`name ${idOf(name)}`, [name]],
    [`size ${idOf(name)}`, table?.[`size ${name}`] ?? (table ?? base)[`size ${idOf(name)}`] ?? [""]],
  ];
  return {
    ...(table ?? { ...base, game: spellings?.game ?? [game] }),
    ...Object.fromEntries(names.flatMap(ofPlayer)),
    ...(table?.me && { me: table.me.map(idOf) }),
    players: names.map(idOf),
    base: [JSON.stringify(base)],
  };
}

/** @param {Record<string, Draft>} old @param {Find} find */
function drafts({ names, ...old }, find) {
  const current = mapValues(old, ({ kind, edition, ...rest }) => ({
    ...rest,
    ...(kind && { kind: kind.map(unlabelled) }),
    // The number of one's own deck was followed by its first cards.
    ...(edition && { edition: edition.map((label) => unlabelled(label.replace(/: .*…$/, ""))) }),
  }));
  const isOld = names || (old.table && !old.table.players);
  return isOld ? { ...current, table: tableForm(current.table, names, book(find("notepad") ?? {})) } : current;
}

/** @type {Record<string, (old: never, find: Find) => unknown>} */
const UPGRADES = {
  mastermind: games,
  notepad: book,
  drafts,
  lobby: (/** @type {Record<string, Choices>} */ old) =>
    mapValues(old, (choices) => ({ ...choices, game: unlabelled(choices.game) })),
};

/** @param {string} name @param {unknown} data or nothing, if none is stored @param {Find} find */
export function upgraded(name, data, find) {
  if (name === "game" && data === undefined) {
    const { played, draft } = /** @type {OldGames} */ (find("mastermind") ?? {});
    return played && draft ? { code: played.code, draft } : undefined;
  }
  return data !== undefined && Object.hasOwn(UPGRADES, name) ? UPGRADES[name](/** @type {never} */ (data), find) : data;
}
