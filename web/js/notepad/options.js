// What concerns a notepad as a whole: its players' names, and the games and decks that are kept.

import { attempt, Refusal } from "../ask.js";
import { button, card, field, fill, form, h, line, values } from "../dom.js";
import { keepDraft, loadDraft, saveDraft } from "./book.js";
import { deckLabel } from "./setup.js";

/** @import { Entry, Notepad } from "../service.js" */
/** @import { Book, PastGame } from "./book.js" */

/** @param {Notepad} notepad @param {string[]} names in seat order @returns {Notepad} */
function renamed(notepad, names) {
  const seats = notepad.players.map((player) => player.name);
  const name = (/** @type {string} */ old) => names[seats.indexOf(old)] ?? old;
  /** @param {Entry} entry @returns {Entry} */
  function renameIn(entry) {
    if ("player" in entry) return { ...entry, player: name(entry.player) };
    if (entry.type === "wrong_accusation") return { ...entry, by: name(entry.by) };
    const showers = entry.shown_by && Object.entries(entry.shown_by).map(([by, card]) => [name(by), card]);
    return {
      ...entry,
      by: name(entry.by),
      refuted_by: entry.refuted_by && name(entry.refuted_by),
      skipped: entry.skipped?.map(name),
      shown_by: showers && Object.fromEntries(showers),
    };
  }
  const events = notepad.events.map(renameIn);
  const players = notepad.players.map((player) => ({ ...player, name: name(player.name) }));
  return { ...notepad, players, me: notepad.me && name(notepad.me), events };
}

/** @param {Notepad} notepad @param {(next: Notepad) => unknown} done */
export function renameForm(notepad, done) {
  const draft = loadDraft("names") ?? {};
  const problem = h("p", { class: "bad", role: "alert" });
  const nameField = (/** @type {{name: string}} */ { name }, /** @type {number} */ seat) =>
    field(
      `Player ${seat + 1}`,
      h("input", {
        name: `was ${name}`,
        value: draft[`was ${name}`]?.[0] ?? name,
        size: 12,
        required: true,
        autocomplete: "off",
      }),
    );
  /** @param {HTMLFormElement} filled */
  async function rename(filled) {
    const next = renamed(
      notepad,
      notepad.players.map(({ name }) => values(filled, `was ${name}`)[0].trim()),
    );
    // Checked before it is saved: a clash of names would merge two holders' entries.
    const checked = await attempt("notepad_outline", next);
    // A late answer must not put back a notepad that has changed since.
    if (!element.isConnected) return;
    if (checked instanceof Refusal) return fill(problem, checked.message);
    saveDraft("names");
    done(next);
  }
  const element = form(rename, line(notepad.players.map(nameField)), problem, h("button", {}, "Save the names"));
  keepDraft(element, "names", draft);
  return h("details", { open: Object.keys(draft).length > 0 }, h("summary", {}, "Rename players"), element);
}

/** @param {Book} book @param {(change: () => void) => void} apply makes a change, and shows its outcome */
export function shelf(book, apply) {
  /** @param {PastGame} game */
  function gameRow(game) {
    const { players, events } = game.notepad;
    const when = new Date(game.closed).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const title = `${when}: ${players.map((player) => player.name).join(", ")}; entries: ${events.length}`;
    const past = book.past.filter((other) => other !== game);
    return h(
      "li",
      { class: "entry" },
      h("span", {}, title),
      button("Open", () => apply(() => book.replace("opening a past game", game.notepad, { past }))),
      button("✕", () => apply(() => book.change("deleting a past game", { past })), {
        "aria-label": `Delete the game of ${when}`,
      }),
    );
  }
  const deckRow = (/** @type {Notepad["categories"]} */ deck, /** @type {number} */ index) =>
    h(
      "li",
      { class: "entry" },
      h("span", {}, deckLabel(deck, index)),
      button("Forget", () => apply(() => book.change("forgetting a deck", { decks: book.decks.toSpliced(index, 1) }))),
    );
  return [
    book.past.length > 0 && card("Past games", h("ol", { class: "history" }, book.past.map(gameRow))),
    book.decks.length > 0 && card("Your own decks", h("ol", { class: "history" }, book.decks.map(deckRow))),
  ];
}
