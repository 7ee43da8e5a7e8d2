// The steps of the table's form, which starts a notepad or changes one. It draws nothing.

import { orRefusal, Refusal } from "../core/answers.js";
import { t } from "../words.js";
import { change, draftIn, isSame, newId, openNotepad, withDraft } from "./book.js";
import { decksOnOffer, keepingDeckOf } from "./decks.js";
import { withoutEntries } from "./entering.js";
import { deckAsText, described, playersIn, rebased, SPECTATOR, TYPED, tableDraft } from "./table.js";

/** @import { Draft } from "./book.js" */
/** @import { Noting } from "./page.js" */

const CATEGORIES = /** @type {const} */ (["suspect", "weapon", "room"]);

/** @param {string} name */
export function categoryInWords(name) {
  const known = CATEGORIES.find((category) => category === name);
  return known ? t(`category.${known}`) : name;
}

/** Which of the two forms it is, and what that holds. @param {Noting} state */
export function formIn(state) {
  const [{ notepad, seats, isHandCounted }, decks] = [state.stored.notepad, decksOnOffer(state)];
  const name = notepad ? "table" : "new";
  const typedIn = draftIn(state, name) ?? {};
  const draft = notepad ? rebased(typedIn, tableDraft(notepad, seats, decks, isHandCounted)) : typedIn;
  const edition =
    draft.edition?.[0] === TYPED ? null : (decks.find(({ value }) => value === draft.edition?.[0]) ?? decks[0]);
  return { name, draft, decks, edition, typed: draft.typed?.[0] ?? deckAsText(decks[0].deck) };
}

/** @param {Noting} state */
export function deckIn(state) {
  const { edition, typed } = formIn(state);
  return edition?.deck ?? state.answers.need("notepad_deck", typed);
}

/** The table that the form describes, and what is still wrong with it. @param {Noting} state */
export function verdictOnForm(state) {
  const [{ draft }, deck] = [formIn(state), orRefusal(() => deckIn(state))];
  if (deck instanceof Refusal) return { fault: deck.message };
  const table = described(draft, deck, state.stored.notepad);
  if (table.players.length === 0) return { fault: "" };
  const outline = orRefusal(() => state.answers.need("notepad_outline", withoutEntries(table)));
  if (outline instanceof Refusal) return { fault: outline.message };
  if (!table.me && draft.me?.[0] !== SPECTATOR) return { outline, fault: t("setup.choose_yourself") };
  const count = Number(draft["up before"]?.[0]);
  const lacksFaceUp = count > (table.leftovers?.face_up?.length ?? 0);
  return lacksFaceUp ? { outline, lacksFaceUp, fault: t("setup.face_up_again", { count }) } : { outline, table };
}

/** @param {Noting} state @param {Draft} changes */
export function fillIn(state, changes) {
  const { name, draft } = formIn(state);
  return name === "table" && !draftIn(state, name) ? state : withDraft(state, name, { ...draft, ...changes });
}

/** A deck of one's own starts from the one that was chosen last. Any other brings its own rules. @param {Noting} state @param {string} value */
export function chooseDeck(state, value) {
  const { edition, decks } = formIn(state);
  const named = Object.entries(edition?.deck ?? {}).map(([name, cards]) => [categoryInWords(name), cards]);
  const place = state.stored.notepad.places[JSON.stringify(decks.find((deck) => deck.value === value)?.deck)] ?? "";
  const rest =
    value === TYPED
      ? edition && { typed: [deckAsText(Object.fromEntries(named))] }
      : { all: undefined, place: [place] };
  return fillIn(state, { edition: [value], ...rest });
}

/** @param {Noting} state @param {string} id a player's @param {-1 | 0} way up one place, or off the table */
export function movePlayer(state, id, way) {
  const { players = [] } = formIn(state).draft;
  const [seat, others] = [players.indexOf(id), players.filter((other) => other !== id)];
  return seat < 0
    ? state
    : fillIn(state, { players: way === 0 ? others : others.toSpliced(Math.max(0, seat - 1), 0, id) });
}

/** @param {Noting} state */
export const addPlayer = (state) => fillIn(state, { players: [...(formIn(state).draft.players ?? []), newId(state)] });

/** @param {Noting} state @param {string} game @param {Draft | undefined} shown which must still be what the form holds @returns {Noting} */
export function saveTable(state, game, shown) {
  const [book, { name, draft }] = [state.stored.notepad, formIn(state)];
  if (book.game !== game || !isSame(draftIn(state, name), shown)) return state;
  const { table, outline } = verdictOnForm(state);
  if (!table || !outline) return { ...state, refusedSaves: state.refusedSaves + 1 };
  // What the form shows is what holds from now on.
  const notepad = { ...table, all_show: outline.all_show, place: outline.place };
  const [deck, saved] = [keepingDeckOf(state, notepad, book.notepad?.categories), withDraft(state, name)];
  if (!book.notepad) return openNotepad(saved, notepad, deck);
  const isHandCounted = Boolean(draft.mine?.[0]) && !draft[`size ${draft.me?.[0]}`]?.[0];
  return change(saved, { notepad, seats: playersIn(draft).map(({ id }) => id), isHandCounted, ...deck });
}
