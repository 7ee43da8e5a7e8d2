// The table of a notepad as its form has it, and what a change of the table does to the entries. It draws nothing.

/** @import { Entry, Notepad } from "../service.js" */
/** @import { Deck, Draft } from "./book.js" */

/** The values of the form's `edition` and `me` that are no name. They are stored. */
export const TYPED = "My own cards";
export const ONLOOKER = "nobody: I am watching";

/** @param {Deck} one @param {Deck} other */
export const isSameDeck = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Deck} deck */
export const deckAsText = (deck) =>
  Object.entries(deck)
    .map(([name, cards]) => `${name}: ${cards.join(", ")}`)
    .join("\n");

/** What carries over to the next game. Cards that lay face up do not, but their number does, so that they are asked for.
 * @param {Notepad} notepad @param {Record<string, Deck>} decks @returns {Draft} */
export function nextGameDraft({ categories, players, me, place, all_show, leftovers }, decks) {
  const names = players.map((player) => player.name);
  return {
    edition: [Object.keys(decks).find((key) => isSameDeck(decks[key], categories)) ?? TYPED],
    typed: [deckAsText(categories)],
    names: [names.join(", ")],
    // An imported name may hold a comma.
    listed: names,
    me: [me ?? ONLOOKER],
    down: [String(leftovers?.face_down ?? 0)],
    "up before": [String(leftovers?.face_up?.length ?? 0)],
    ...(place && { place: [place] }),
    ...(all_show !== undefined && { all: all_show ? ["on"] : [] }),
  };
}

/** The size of one's own hand is under `mine`, and not under a name, so that it moves with whoever is chosen as oneself.
 * @param {Notepad} notepad @param {Record<string, Deck>} decks @returns {Draft} */
export const tableDraft = (notepad, decks) => ({
  ...nextGameDraft(notepad, decks),
  ...Object.fromEntries(
    notepad.players.map(({ name, cards }) => [name === notepad.me ? "mine" : `size ${name}`, [String(cards ?? "")]]),
  ),
  "up before": ["0"],
  hand: notepad.hand ?? [],
  up: notepad.leftovers?.face_up ?? [],
});

/** @param {Draft} draft */
function playerNames({ names: [text] = [""], listed = [] }) {
  if (text === listed.join(", ")) return listed;
  return text
    .split(/[,;]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Where as many names have come as have gone, they are taken for new spellings, in order.
 * @param {string[]} before @param {string[]} after @returns {[string, string][]} */
function respelt(before, after) {
  const [gone, come] = [before.filter((name) => !after.includes(name)), after.filter((name) => !before.includes(name))];
  return gone.length === come.length ? gone.map((name, index) => [name, come[index]]) : [];
}

/** @param {Notepad | null} before @param {Deck} deck @param {string[]} names */
export function renamings(before, deck, names) {
  const categories = Object.values(deck);
  const cards = Object.values(before?.categories ?? {}).flatMap((cards, index) =>
    respelt(cards, categories[index] ?? []),
  );
  const isNew = (/** @type {[string, string]} */ [old, next]) =>
    !categories.flat().includes(old) &&
    !Object.values(before?.categories ?? {})
      .flat()
      .includes(next);
  return {
    cards: new Map(cards.filter(isNew)),
    players: new Map(respelt(before?.players.map(({ name }) => name) ?? [], names)),
  };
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
 * @param {Draft} draft @param {Deck} categories @param {Notepad | null} before @returns {Notepad} */
export function described(draft, categories, before = null) {
  const names = playerNames(draft);
  const renamed = renamings(before, categories, names);
  const oldName = (/** @type {string} */ name) => [...renamed.players].find(([, next]) => next === name)?.[0];
  const marked = (/** @type {string} */ key) =>
    Object.values(categories)
      .flat()
      .filter((card) => draft[key]?.some((old) => (renamed.cards.get(old) ?? old) === card));
  const whole = (text = "") => (text === "" ? undefined : Math.min(999, Math.max(0, Math.round(Number(text)))));
  const me = names.find((name) => draft.me && [name, oldName(name)].includes(draft.me[0]));
  const size = (/** @type {string} */ name) =>
    name === me && draft.mine?.[0] ? draft.mine : (draft[`size ${name}`] ?? draft[`size ${oldName(name)}`]);
  const leftovers = { face_up: marked("up"), face_down: whole(draft.down?.[0]) ?? 0 };
  return {
    version: 1,
    categories,
    place: Object.keys(categories).find((name) => name === draft.place?.[0]),
    all_show: draft.all && draft.all.length > 0,
    players: names.map((name) => ({ name, cards: whole(size(name)?.[0]) })),
    leftovers: leftovers.face_up.length + leftovers.face_down > 0 ? leftovers : undefined,
    me,
    hand: me ? marked("hand") : undefined,
    events: before?.events.map((entry) => renamedEntry(entry, renamed)) ?? [],
    uncounted: before?.uncounted,
  };
}

/** Labels for narrow columns, whose first letters differ: "Élé" and "Jos", for two who are both "Grand-mère".
 * @param {string[]} names @param {number} letters that fit */
export function shortNames(names, letters) {
  const start = (/** @type {string} */ text) => [...text.toLowerCase()].slice(0, letters).join("");
  const wordsOf = (/** @type {string} */ name) => name.split(/\s+/);
  const short = names.map((name) => {
    const rivals = names.filter((other) => other !== name && start(other) === start(name));
    return rivals.length === 0 ? name : (wordsOf(name).find((word) => !rivals.flatMap(wordsOf).includes(word)) ?? name);
  });
  const cut = (/** @type {string} */ label, /** @type {number} */ length) => [...label].slice(0, length).join("");
  return short.map((label, seat) => {
    const isAlike = short.some((other, at) => at !== seat && start(other) === start(label));
    return isAlike ? `${cut(label, letters - 1)}${seat + 1}` : cut(label, letters);
  });
}
