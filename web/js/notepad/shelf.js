// The past games and the decks that are kept. What is deleted leaves a row with Undo in its place.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import { button, list, panel } from "../ui/controls.js";
import { dateInWords, t } from "../words.js";
import { change, isSame, openNotepad } from "./book.js";
import { deckLabel } from "./decks.js";

/** @import { Deck, PastGame } from "./book.js" */
/** @import { Noting } from "./page.js" */
/** @typedef {{part: "past" | "decks", item: PastGame | Deck, index: number}} Deleted */

/** @param {Noting} state @param {Deleted["part"]} part @param {Deleted["item"]} item @returns {Noting} */
function remove(state, part, item) {
  const items = state.stored.notepad[part];
  const index = items.findIndex((other) => isSame(other, item));
  return index < 0
    ? state
    : change({ ...state, deleted: { part, item, index } }, { [part]: items.toSpliced(index, 1) });
}

/** @param {Noting} state @param {Deleted} deleted @returns {Noting} */
function putBack(state, { part, item, index }) {
  const others = state.stored.notepad[part].filter((other) => !isSame(other, item));
  return change({ ...state, deleted: null }, { [part]: [...others.slice(0, index), item, ...others.slice(index)] });
}

/** @param {Noting} state @param {PastGame} game */
function reopen(state, game) {
  const past = state.stored.notepad.past.filter((other) => !isSame(other, game));
  return past.length < state.stored.notepad.past.length ? openNotepad(state, game.notepad, { past }) : state;
}

/** @param {PastGame} game */
function gameRow(game) {
  const [{ players, events }, when] = [game.notepad, dateInWords(game.closed)];
  const about = t("shelf.game", { names: players.map(({ name }) => name), count: events.length });
  return h(
    "li",
    { key: game.closed },
    h("span", {}, about, h("br"), h("span", { class: "soft" }, when)),
    button(t("games.open"), to(reopen, game)),
    iconButton("close", t("shelf.delete_game", { when }), to(remove, "past", game)),
  );
}

/** @param {Deck} deck @param {number} index */
const deckRow = (deck, index) =>
  h("li", {}, h("span", {}, deckLabel(deck, index)), button(t("lobby.forget"), to(remove, "decks", deck)));

/** @param {Noting} state */
export function shelf({ stored: { notepad: book }, deleted }) {
  const parts = { past: book.past.map(gameRow), decks: book.decks.map(deckRow) };
  if (deleted) {
    const gap = h(
      "li",
      { key: "deleted" },
      h("span", { class: "soft" }, t("shelf.deleted")),
      button(t("undo"), to(putBack, deleted)),
    );
    parts[deleted.part].splice(deleted.index, 0, gap);
  }
  return /** @type {const} */ (["past", "decks"]).map(
    (part) => parts[part].length > 0 && panel(t(`shelf.${part}`), list(parts[part], "ol")),
  );
}
