// The decks on offer: the editions, and those that the person has typed.

import { t } from "../words.js";
import { isSame } from "./book.js";

/** @import { State } from "../core/state.js" */
/** @import { Notepad } from "../service.js" */
/** @import { Deck } from "./book.js" */

const EDITIONS = /** @type {const} */ ([
  ...["classic-us", "classic-uk", "orchid", "2023", "master-detective", "modern-house"],
  ...["classic-de", "classic-es", "classic-fr", "classic-it", "classic-nl"],
]);

/** @param {Deck} deck @param {number} index */
export const deckLabel = (deck, index) =>
  t("setup.own_deck", { number: index + 1, cards: Object.values(deck)[0]?.slice(0, 2).join(", ") ?? "" });

/** `value` is what a draft has for it. The reader's own edition comes first.
 * @param {State} state @returns {{value: string, label: string, deck: Deck}[]} */
export function decksOnOffer({ answers, stored }) {
  const editions = answers.need("notepad_editions", null);
  const isOwn = (/** @type {string} */ name) => Number(name === t("own_edition"));
  const names = EDITIONS.toSorted((one, other) => isOwn(other) - isOwn(one));
  return [
    ...names.map((value) => ({ value, label: t(`edition.${value}`), deck: editions[value] })),
    ...stored.notepad.decks.map((deck, index) => ({
      value: `Own deck ${index + 1}`,
      label: deckLabel(deck, index),
      deck,
    })),
  ];
}

/** A deck that is new is kept, in place of the one that it was made from. @param {State} state @param {Notepad} notepad @param {Deck} [former] */
export function keepingDeckOf(state, { categories, place }, former) {
  const { decks, places } = state.stored.notepad;
  const isKnown = decksOnOffer(state).some(({ deck }) => isSame(deck, categories));
  return {
    decks: isKnown ? decks : [...decks.filter((deck) => !isSame(deck, former)), categories],
    places: place ? { ...places, [JSON.stringify(categories)]: place } : places,
  };
}
