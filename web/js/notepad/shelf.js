// The past games and the decks that are kept.

import { iconButton } from "../art.js";
import { button, fill, h, panel } from "../dom.js";
import { dateInWords, t } from "../words.js";
import { book, change, open } from "./book.js";
import { deckLabel } from "./setup.js";

/** @import { Deck, PastGame } from "./book.js" */

/** What is deleted leaves a row with Undo in its place. @param {() => void} opened */
export function shelf(opened) {
  const element = h("div");

  /** @template {"past" | "decks"} Part @param {Part} part @param {ReturnType<typeof book>[Part][number]} item @param {HTMLElement} row */
  function remove(part, item, row) {
    const isIt = (/** @type {unknown} */ other) => JSON.stringify(other) === JSON.stringify(item);
    const index = book()[part].findIndex(isIt);
    if (index < 0) return draw();
    change({ [part]: book()[part].toSpliced(index, 1) });
    const putBack = () => {
      change({ [part]: [...book()[part].slice(0, index), item, ...book()[part].slice(index)] });
      draw();
    };
    fill(row, h("span", { class: "soft" }, t("shelf.deleted")), button(t("undo"), putBack));
  }

  /** @param {PastGame} game */
  function gameRow(game) {
    const { players, events } = game.notepad;
    const when = dateInWords(game.closed);
    const reopen = () => {
      open(game.notepad, { past: book().past.filter((other) => JSON.stringify(other) !== JSON.stringify(game)) });
      opened();
    };
    /** @type {HTMLElement} */
    const row = h(
      "li",
      {},
      h(
        "span",
        {},
        t("shelf.game", { names: players.map(({ name }) => name), count: events.length }),
        h("br"),
        h("span", { class: "soft" }, when),
      ),
      button(t("games.open"), reopen),
      iconButton("close", t("shelf.delete_game", { when }), () => remove("past", game, row)),
    );
    return row;
  }

  /** @param {Deck} deck @param {number} index */
  function deckRow(deck, index) {
    /** @type {HTMLElement} */
    const row = h(
      "li",
      {},
      h("span", {}, deckLabel(deck, index)),
      button(t("lobby.forget"), () => remove("decks", deck, row)),
    );
    return row;
  }

  function draw() {
    const { past, decks } = book();
    fill(
      element,
      past.length > 0 && panel(t("shelf.past"), h("ol", { class: "list" }, past.map(gameRow))),
      decks.length > 0 && panel(t("shelf.decks"), h("ol", { class: "list" }, decks.map(deckRow))),
    );
  }

  draw();
  return element;
}
