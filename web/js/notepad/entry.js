// An entry as it is being made, which outlasts a reload. It draws nothing.

/** @import { Entry, Notepad } from "../service.js" */
/** @import { Draft } from "./book.js" */

export const KINDS = /** @type {const} */ (["suggestion", "wrong_accusation", "has", "lacks", "has_one_of"]);
/** The brackets keep it apart from any likely name of a player. */
export const NOBODY = "(nobody)";

/** @param {Draft} draft */
export const kindOf = ({ kind = [] }) => KINDS.find((name) => name === kind[0]) ?? "suggestion";

/** Whether it names a card of each category, and a player whose turn it was. @param {Draft} draft */
export const isTurn = (draft) => ["suggestion", "wrong_accusation"].includes(kindOf(draft));

/** @param {Notepad} notepad @param {Entry} entry @returns {Draft} */
export function draftOf({ categories }, entry) {
  const cards = "cards" in entry ? entry.cards : [entry.card];
  /** @type {Draft} */
  const draft = { kind: [entry.type], by: ["by" in entry ? entry.by : entry.player], card: cards };
  for (const [name, options] of Object.entries(categories))
    draft[`of ${name}`] = cards.filter((card) => options.includes(card));
  if (entry.type !== "suggestion") return draft;
  const showings = Object.entries(entry.shown_by ?? (entry.refuted_by ? { [entry.refuted_by]: entry.shown } : {}));
  for (const [name, card] of showings) if (card) draft[`shown ${name}`] = [card];
  return {
    ...draft,
    showed: showings.length > 0 ? showings.map(([name]) => name) : [NOBODY],
    skipped: entry.skipped ?? [],
  };
}

/** What the draft holds that the table has too, as that may have changed since.
 * @param {Notepad} notepad @param {Draft} draft @param {string | null} next whose turn it is, unless the draft says */
export function chosenIn({ categories, players, leftovers, all_show, me, hand = [] }, draft, next) {
  const among = (/** @type {string} */ key, /** @type {string[]} */ options) =>
    options.filter((option) => draft[key]?.includes(option));
  const names = players.map(({ name }) => name);
  const holders = isTurn(draft) ? names : [...names, ...(leftovers ? ["leftovers"] : []), "envelope"];
  const by = draft.by ? among("by", holders)[0] : isTurn(draft) ? (next ?? undefined) : undefined;
  const cards = isTurn(draft)
    ? Object.entries(categories).flatMap(([name, options]) => among(`of ${name}`, options))
    : among("card", Object.values(categories).flat());
  const others = names.filter((name) => name !== by);
  const skipped = among("skipped", others);
  const mayShow = others.filter((name) => !skipped.includes(name));
  const [showers, held] = [among("showed", mayShow), cards.filter((card) => hand.includes(card))];
  /** The owner can have shown only a card that they hold. @param {string} name */
  const onlyChoice = (name) => (name === me && held.length === 1 && !draft[`shown ${name}`] ? held[0] : undefined);
  return {
    kind: kindOf(draft),
    holders,
    by,
    cards,
    others,
    skipped,
    mayShow,
    // Under the usual rule, several are left of an entry from the other one, and must be chosen again.
    showers: all_show || showers.length === 1 ? showers : [],
    nobodyShowed: showers.length === 0 && Boolean(draft.showed?.includes(NOBODY)),
    seen: (/** @type {string} */ name) => among(`shown ${name}`, cards).at(0) ?? onlyChoice(name),
  };
}

/** @typedef {ReturnType<typeof chosenIn>} Chosen */

/** The card game asks for two cards, and some games with many categories for just one. @param {Notepad} notepad @param {Chosen} chosen */
function hasItsCards({ categories }, { kind, cards }) {
  const all = Object.keys(categories).length;
  return cards.length >= (kind === "wrong_accusation" ? all : kind === "suggestion" && all <= 3 ? Math.min(all, 2) : 1);
}

/** The entry, or else what it still lacks. @param {Notepad} notepad @param {Chosen} chosen @returns {Entry | "who" | "cards" | "shower"} */
export function entryOf(notepad, chosen) {
  const { kind: type, by, cards, showers, nobodyShowed, skipped, seen } = chosen;
  if (!by) return "who";
  if (!hasItsCards(notepad, chosen)) return "cards";
  if (type === "wrong_accusation") return { type, by, cards };
  if (type === "has_one_of") return { type, player: by, cards };
  if (type !== "suggestion") return { type, player: by, card: cards[0] };
  if (showers.length === 0 && !nobodyShowed) return "shower";
  const asked = { type, by, cards, skipped: skipped.length > 0 ? skipped : undefined };
  if (notepad.all_show)
    return { ...asked, shown_by: Object.fromEntries(showers.map((name) => [name, seen(name) ?? null])) };
  return { ...asked, refuted_by: showers[0] ?? null, shown: seen(showers[0]) };
}

/** The draft after a tap on a card. @param {Notepad} notepad @param {Draft} draft @param {string} card @returns {Draft} */
export function withCard({ categories }, draft, card) {
  const key = isTurn(draft) ? `of ${Object.keys(categories).find((name) => categories[name].includes(card))}` : "card";
  const others = kindOf(draft) === "has_one_of" ? (draft[key] ?? []).filter((other) => other !== card) : [];
  return { ...draft, [key]: draft[key]?.includes(card) ? others : [...others, card] };
}

/** Who is asked to play after `name`, passing over those who are out. @param {Notepad} notepad @param {string | undefined} name */
export function playerAfter({ players, events }, name) {
  const seat = players.findIndex((player) => player.name === name);
  const isOut = (/** @type {string} */ other) =>
    events.some((entry) => entry.type === "wrong_accusation" && entry.by === other);
  return [...players.slice(seat + 1), ...players].find((player) => !isOut(player.name))?.name ?? null;
}

/** Whose turn it most likely is. @param {Notepad} notepad */
export const nextAsker = (notepad) =>
  playerAfter(notepad, notepad.events.flatMap((entry) => ("by" in entry ? entry.by : [])).at(-1));
