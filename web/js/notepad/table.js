// The table of a notepad as its form has it, and what a change of the table does to the entries. It draws nothing.

import { isSame } from "./book.js";

/** @import { Entry, Notepad } from "../service.js" */
/** @import { Deck, Draft } from "./book.js" */

/** The values of the form's `edition` and `me` that are no name. They are stored. */
export const TYPED = "My own cards";
export const SPECTATOR = "nobody: I am watching";

/** @param {Deck} deck */
export const deckAsText = (deck) =>
  Object.entries(deck)
    .map(([name, cards]) => `${name}: ${cards.join(", ")}`)
    .join("\n");

/** @typedef {{value: string, deck: Deck}[]} Offer */

/** What carries over to the next game. Cards that lay face up do not, but their number does, so that they are asked for.
 * @param {Notepad} notepad @param {Offer} decks @returns {Draft} */
export function nextGameDraft({ categories, players, me, place, all_show, leftovers }, decks) {
  const names = players.map((player) => player.name);
  return {
    edition: [decks.find(({ deck }) => isSame(deck, categories))?.value ?? TYPED],
    typed: [deckAsText(categories)],
    names: [names.join(", ")],
    // An imported name may hold a comma.
    listed: names,
    me: [me ?? SPECTATOR],
    down: [String(leftovers?.face_down ?? 0)],
    "up before": [String(leftovers?.face_up?.length ?? 0)],
    ...(place && { place: [place] }),
    ...(all_show !== undefined && { all: all_show ? ["on"] : [] }),
  };
}

/** The whole of a table. With `seats`, the players are rows that keep these ids, whatever is done to their names and
 * their order. A size that was only counted from the owner's marked cards is under `mine`, and moves with the hand.
 * @param {Notepad} notepad @param {string[] | null} seats @param {Offer} decks @returns {Draft} */
export function tableDraft(notepad, seats, decks = [], isHandCounted = false) {
  const ofPlayer = (/** @type {Notepad["players"][0]} */ { name, cards }, /** @type {number} */ seat) => {
    const id = seats?.[seat] ?? name;
    const size = [name === notepad.me && isHandCounted ? "mine" : `size ${id}`, [String(cards ?? "")]];
    return [[`name ${id}`, [name]], size, ...(name === notepad.me ? [["me", [id]]] : [])];
  };
  return {
    ...nextGameDraft(notepad, decks),
    ...(seats && { players: seats, names: undefined, listed: undefined }),
    ...Object.fromEntries(notepad.players.flatMap(ofPlayer)),
    "up before": ["0"],
    hand: notepad.hand ?? [],
    up: notepad.leftovers?.face_up ?? [],
  };
}

/** Both sets of changes to a list. @param {string[]} mine @param {string[]} base @param {string[]} theirs */
function mergedList(mine, base, theirs) {
  const renamed = new Map(respelt(base, theirs));
  const kept = mine
    .map((item) => renamed.get(item) ?? item)
    .filter((item) => theirs.includes(item) || !base.includes(item));
  return [...new Set([...kept, ...theirs.filter((item) => !base.includes(item))])];
}

/** The same for a typed deck, line by line. @param {string[]} texts mine, the base and theirs */
function mergedDeck(texts) {
  const words = (/** @type {string} */ line) => line.split(/[:,]/).flatMap((word) => word.trim() || []);
  const [mine, base, theirs] = texts.map((text) => text.trim().split("\n").map(words));
  if (mine.length !== base.length || theirs.length !== base.length) return texts[0];
  const lines = mine.map((line, index) => mergedList(line, base[index], theirs[index]));
  return deckAsText(Object.fromEntries(lines.map(([category, ...cards]) => [category, cards])));
}

/** Another tab may change the table while its form is open here. So a draft carries its `base`, the table that it began
 * from, and only what differs from that is laid over the table as it is now. @param {Draft} draft @param {Draft} now @returns {Draft} */
export function rebased({ base: [text] = ["{}"], ...draft }, now) {
  /** @type {Draft} */
  const base = JSON.parse(text);
  /** @param {string} key */
  function merged(key) {
    const [mine, before, theirs] = [draft[key], base[key], now[key]];
    if (isSame(mine, before)) return theirs;
    if (!mine || !before || !theirs || isSame(theirs, before)) return mine;
    if (key === "typed") return [mergedDeck([mine[0], before[0], theirs[0]])];
    return ["players", "hand", "up"].includes(key) ? mergedList(mine, before, theirs) : mine;
  }
  const keys = Object.keys({ ...draft, ...now });
  return { ...Object.fromEntries(keys.map((key) => [key, merged(key)])), base: [JSON.stringify(now)] };
}

/** In a new game's form the players are a line of names, and each name is its own id. @param {Draft} draft */
export function playersIn(draft) {
  const { players, names: [text] = [""], listed = [] } = draft;
  if (players) return players.map((id) => ({ id, name: draft[`name ${id}`]?.[0].trim() ?? "" }));
  const names = text === listed.join(", ") ? listed : text.split(/[,;]/).flatMap((name) => name.trim() || []);
  return names.map((name) => ({ id: name, name }));
}

/** Where as many names have come as have gone, they are taken for new spellings, in order.
 * @param {string[]} before @param {string[]} after @returns {[string, string][]} */
export function respelt(before, after) {
  const [gone, come] = [before.filter((name) => !after.includes(name)), after.filter((name) => !before.includes(name))];
  return gone.length === come.length ? gone.map((name, index) => [name, come[index]]) : [];
}

/** @typedef {{notepad: Notepad | null, seats: string[]}} Before */

/** @param {Before} table @param {Deck} deck @param {Draft} draft */
export function renamings({ notepad: before, seats }, deck, draft) {
  const players = playersIn(draft).flatMap(({ id, name }) => {
    const old = before?.players[seats.indexOf(id)]?.name;
    return old === undefined || old === name ? [] : [/** @type {const} */ ([old, name])];
  });
  const categories = Object.values(deck);
  const cards = Object.values(before?.categories ?? {}).flatMap((cards, index) =>
    respelt(cards, categories[index] ?? []),
  );
  const isNew = (/** @type {[string, string]} */ [old, next]) =>
    !categories.flat().includes(old) &&
    !Object.values(before?.categories ?? {})
      .flat()
      .includes(next);
  return { cards: new Map(cards.filter(isNew)), players: new Map(players) };
}

/** @param {Entry} entry @param {ReturnType<typeof renamings>} renamed @returns {Entry} */
function renamedEntry(entry, { cards, players }) {
  const name = (/** @type {string} */ old) => players.get(old) ?? old;
  const card = (/** @type {string} */ old) => cards.get(old) ?? old;
  if ("card" in entry) return { ...entry, player: name(entry.player), card: card(entry.card) };
  if ("player" in entry) return { ...entry, player: name(entry.player), cards: entry.cards.map(card) };
  const asked = { by: name(entry.by), cards: entry.cards.map(card) };
  if (entry.type === "wrong_accusation") return { ...entry, ...asked };
  const showers =
    entry.shown_by && Object.entries(entry.shown_by).map(([by, shown]) => [name(by), shown && card(shown)]);
  return {
    ...entry,
    ...asked,
    refuted_by: entry.refuted_by && name(entry.refuted_by),
    shown: entry.shown && card(entry.shown),
    skipped: entry.skipped?.map(name),
    shown_by: showers && Object.fromEntries(showers),
  };
}

/** The notepad that the form describes. Any entries, and all that was said of a name, follow a new spelling.
 * @param {Draft} draft @param {Deck} categories @param {Before} table @returns {Notepad} */
export function described(draft, categories, table = { notepad: null, seats: [] }) {
  const [players, renamed, before] = [playersIn(draft), renamings(table, categories, draft), table.notepad];
  const marked = (/** @type {string} */ key) =>
    Object.values(categories)
      .flat()
      .filter((card) => draft[key]?.some((old) => (renamed.cards.get(old) ?? old) === card));
  const whole = (text = "") => (text === "" ? undefined : Math.min(999, Math.max(0, Math.round(Number(text)))));
  const me = players.find(({ id }) => id === draft.me?.[0])?.name;
  const size = (/** @type {(typeof players)[0]} */ { id, name }) =>
    draft[`size ${id}`]?.[0] || (name === me && draft.mine?.[0]) || "";
  const leftovers = { face_up: marked("up"), face_down: whole(draft.down?.[0]) ?? 0 };
  return {
    version: 1,
    categories,
    place: Object.keys(categories).find((name) => name === draft.place?.[0]),
    all_show: draft.all && draft.all.length > 0,
    players: players.map((player) => ({ name: player.name, cards: whole(size(player)) })),
    leftovers: leftovers.face_up.length + leftovers.face_down > 0 ? leftovers : undefined,
    me,
    hand: me ? marked("hand") : undefined,
    events: before?.events.map((entry) => renamedEntry(entry, renamed)) ?? [],
    uncounted: before?.uncounted,
  };
}

/** Labels for narrow places, in which names that start alike show what differs: "Élé" and "Jos" for two who are both
 * "Grand-mère", and "C…e" and "C…a" for Christine and Christina. @param {string[]} names @param {number} letters that fit */
export function shortNames(names, letters) {
  const cut = (/** @type {string} */ text, from = 0, length = letters) => [...text].slice(from, from + length).join("");
  const isAlike = (/** @type {string} */ one, /** @type {string} */ other) =>
    cut(one).toLowerCase() === cut(other).toLowerCase();
  const short = names.map((name) => {
    const rivals = names.filter((other) => other !== name && isAlike(other, name));
    if (rivals.length === 0) return cut(name);
    const theirWords = rivals.flatMap((other) => other.split(/\s+/));
    const word = name.split(/\s+/).find((word) => theirWords.every((other) => !isAlike(other, word)));
    if (word) return cut(word);
    const differs = Math.max(
      ...rivals.map((other) => [...name, ""].findIndex((letter, at) => letter !== [...other][at])),
    );
    const head = Math.ceil((letters - 1) / 3);
    const tail = letters - 1 - head;
    return `${cut(name, 0, head)}…${cut(name, Math.max(head, Math.min(differs, [...name].length - tail)), tail)}`;
  });
  return short.map((label, seat) =>
    short.some((other, at) => at !== seat && isAlike(other, label))
      ? `${cut(label, 0, letters - 1)}${seat + 1}`
      : label,
  );
}
