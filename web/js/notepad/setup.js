// The form for the table: the cards, the players and one's own hand. It starts a notepad, or changes one.

import { attempt, insist, Refusal } from "../ask.js";
import { button, chips, count, field, fill, form, h, line, select } from "../dom.js";
import { keepDraft, loadDraft, saveDraft } from "./book.js";

/** @import { HandSize, Notepad } from "../service.js" */
/** @import { Deck, Draft } from "./book.js" */
/** By the label in the list. @typedef {Record<string, Deck>} Decks */

/** @type {Record<string, string>} */
const EDITIONS = {
  "classic-us": "Classic",
  "classic-uk": "Classic, UK names",
  orchid: "With Dr. Orchid",
  2023: "2023, with Chef White",
  "master-detective": "Master Detective",
};
const TYPED = "My own cards";
const ONLOOKER = "nobody: I am watching";

/** @param {Deck} one @param {Deck} other */
export const isSameDeck = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @param {Deck} deck @param {number} index */
export const deckLabel = (deck, index) => `Own deck ${index + 1}: ${Object.values(deck)[0].slice(0, 2).join(", ")}…`;
/** @param {Deck} deck */
const deckAsText = (deck) =>
  Object.entries(deck)
    .map(([name, cards]) => `${name}: ${cards.join(", ")}`)
    .join("\n");
/** @param {HandSize} size */
export const sizeInWords = ({ fewest, most }) => (fewest === most ? `${most}` : `${fewest} or ${most}`);

/** The classic deck comes first. @param {Record<string, Deck>} editions @param {Deck[]} own @returns {Decks} */
export function deckChoices(editions, own) {
  const published = Object.entries(editions).sort(([a], [b]) => Number(/^\d/.test(a)) - Number(/^\d/.test(b)));
  return Object.fromEntries([
    ...published.map(([name, deck]) => [EDITIONS[name] ?? name, deck]),
    ...own.map((deck, index) => [deckLabel(deck, index), deck]),
  ]);
}

/** What carries over to the next game: the cards, the players and the rules. @param {Notepad} notepad @param {Decks} decks @returns {Draft} */
export function nextGameDraft({ categories, players, me, place, all_show, leftovers }, decks) {
  const names = players.map((player) => player.name);
  return {
    edition: [Object.keys(decks).find((label) => isSameDeck(decks[label], categories)) ?? TYPED],
    names: [names.join(", ")],
    // An imported name may hold a comma.
    listed: names,
    me: [me ?? ONLOOKER],
    down: [String(leftovers?.face_down ?? 0)],
    ...(place && { place: [place] }),
    ...(all_show !== undefined && { all: all_show ? ["on"] : [] }),
  };
}

/** @param {Notepad} notepad @param {Decks} decks @returns {Draft} */
export const tableDraft = (notepad, decks) => ({
  ...nextGameDraft(notepad, decks),
  ...Object.fromEntries(notepad.players.map(({ name, cards }) => [`size ${name}`, [String(cards ?? "")]])),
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

/** The notepad that the form describes, without entries. @param {Draft} draft @param {Deck} categories @returns {Notepad} */
function described(draft, categories) {
  const names = playerNames(draft);
  const cards = Object.values(categories).flat();
  const marked = (/** @type {string} */ name) => cards.filter((card) => draft[name]?.includes(card));
  const whole = (text = "") => (text === "" ? undefined : Math.min(999, Math.max(0, Math.round(Number(text)))));
  const me = draft.me ? names.find((name) => name === draft.me[0]) : names[0];
  const leftovers = { face_up: marked("up"), face_down: whole(draft.down?.[0]) ?? 0 };
  return {
    version: 1,
    categories,
    place: Object.keys(categories).find((name) => name === draft.place?.[0]),
    all_show: draft.all && draft.all.length > 0,
    players: names.map((name) => ({ name, cards: whole(draft[`size ${name}`]?.[0]) })),
    leftovers: leftovers.face_up.length + leftovers.face_down > 0 ? leftovers : undefined,
    me,
    hand: me ? marked("hand") : undefined,
    events: [],
  };
}

/** @param {string} name @param {number | undefined} value */
const countInput = (name, value) => h("input", { type: "number", name, min: 0, max: 64, value, "data-key": name });

/** The controls that depend on the cards and the players. @param {Notepad} notepad @param {Draft} draft */
function dependentFields({ categories, players, me, hand = [], leftovers, place, all_show }, draft) {
  const cards = Object.values(categories).flat();
  const names = players.map((player) => player.name);
  return [
    chips("Which is you?", "radio", "me", [...names, ONLOOKER], draft.me ?? [me]),
    me && chips("Your hand", "checkbox", "hand", cards, hand),
    line(players.map(({ name, cards }) => field(`${name}’s cards`, countInput(`size ${name}`, cards)))),
    h("p", { class: "soft" }, "Leave a number out until somebody has counted. The odds are exact either way."),
    h(
      "details",
      { open: Boolean(leftovers) },
      h("summary", {}, "Some cards were not dealt"),
      line(field("Face down", countInput("down", leftovers?.face_down ?? 0))),
      h("p", { class: "soft" }, "Two players usually leave four face down."),
      chips("Face up", "checkbox", "up", cards, leftovers?.face_up ?? []),
    ),
    line(field("The category that is the place", select(Object.keys(categories), place ?? "", { name: "place" }))),
    h(
      "label",
      { class: "tick" },
      h("input", { type: "checkbox", name: "all", checked: all_show }),
      "Every holder shows a card, not only the first",
    ),
  ];
}

/** @typedef {object} Options
 * @property {string} key under which the draft is stored
 * @property {Decks} decks
 * @property {string} verb
 * @property {(table: Notepad) => unknown} done
 * @property {() => unknown} [cancel]
 * @property {AbortSignal} left
 */

/** @param {Options} options */
export function tableForm({ key, decks, verb, done, cancel, left }) {
  const draft = loadDraft(key) ?? {};
  const edition = select([...Object.keys(decks), TYPED], draft.edition?.[0] ?? "", { name: "edition" });
  const typed = h(
    "textarea",
    { name: "typed", rows: 7, cols: 70 },
    draft.typed?.[0] ?? deckAsText(decks[edition.value] ?? Object.values(decks)[0]),
  );
  const typedField = field("One category on each line", typed);
  const names = h("input", {
    name: "names",
    value: draft.names?.[0],
    required: true,
    size: 40,
    placeholder: "Ann, Bo, Cy",
    autocomplete: "off",
  });
  const deckSummary = h("p", { class: "soft" });
  const dependent = h("div");
  const remark = h("p", { role: "status" });
  let drawnShape = "";

  /** @param {string} cause */
  function refuse(cause) {
    remark.className = "bad";
    fill(remark, cause);
    return null;
  }

  /** Shows what follows from the form. Gives the table, or nothing if it is not sound. */
  async function review() {
    typedField.style.display = edition.value === TYPED ? "" : "none";
    const deck = decks[edition.value] ?? (await attempt("notepad_deck", typed.value));
    if (deck instanceof Refusal) return refuse(deck.message);
    const sizes = Object.entries(deck).map(([name, cards]) => `${name}: ${count(cards.length, "card")}`);
    fill(deckSummary, edition.value === TYPED && sizes.join("; "));
    const table = described(draft, deck);
    const shape = JSON.stringify([deck, playerNames(draft), table.me]);
    if (shape !== drawnShape) fill(dependent, table.players.length > 1 && dependentFields(table, draft));
    drawnShape = shape;
    if (table.players.length === 0) return null;
    if (!table.me && draft.me[0] !== ONLOOKER) return refuse("Choose which player is you.");
    const outline = await attempt("notepad_outline", table);
    if (outline instanceof Refusal) return refuse(outline.message);
    for (const [seat, input] of [...dependent.querySelectorAll("input[name^=size]")].entries())
      input.setAttribute("placeholder", sizeInWords(outline.sizes[seat]));
    /** @type {HTMLSelectElement} */ (dependent.querySelector("[name=place]")).value = outline.place;
    /** @type {HTMLInputElement} */ (dependent.querySelector("[name=all]")).checked = outline.all_show;
    const { own_hand: own } = outline;
    const cards = Object.values(deck).flat();
    const dropped = [...(draft.hand ?? []), ...(draft.up ?? [])].filter((card) => !cards.includes(card));
    remark.className = dropped.length > 0 || (own && own.marked < own.size.fewest) ? "warning" : "soft";
    fill(
      remark,
      own && `You have marked ${own.marked} of your ${sizeInWords(own.size)} cards.`,
      dropped.length > 0 && ` This deck has no ${dropped.join(", ")}, which you had marked.`,
    );
    return { ...table, all_show: outline.all_show || table.all_show };
  }

  /** Each review waits for the one before it, so that the last one shows what was typed last.
   * @type {Promise<Notepad | null>} */
  let reviewed = Promise.resolve(null);
  function reviewAgain() {
    reviewed = reviewed.catch(() => null).then(() => insist(review, left));
    return reviewed;
  }

  async function submit() {
    const table = await reviewAgain();
    // On a failing connection the review comes late, and the form may have been cancelled.
    if (!element.isConnected) return;
    if (!table) return remark.scrollIntoView({ block: "nearest" });
    await done(table);
  }

  const element = form(
    submit,
    line(field("Edition", edition)),
    typedField,
    deckSummary,
    line(field("Players in turn order, with commas", names)),
    dependent,
    remark,
    line(h("button", { class: "primary" }, verb), cancel && button("Cancel", cancel)),
  );
  keepDraft(element, key, draft, (name) => {
    // Another edition brings its own rule for showing cards.
    if (name === "edition" && decks[edition.value]) {
      delete draft.all;
      saveDraft(key, draft);
    }
    // A deck of one's own starts from the one that was chosen last.
    if (name === "edition" && !draft.typed && decks[edition.value]) typed.value = deckAsText(decks[edition.value]);
    return reviewAgain();
  });
  reviewAgain();
  return element;
}
