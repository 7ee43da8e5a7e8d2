// A person's notepad in a game of Clue: filled in from what they have seen, or marked by hand.

import { art } from "../art.js";
import { ask, insist } from "../ask.js";
import { afterPaint, button, checkbox, fill, h, line, soft } from "../dom.js";
import { basisInWords, cardName, explain, holderName, holdersOf, markCell, sheet } from "../notepad/grid.js";
import { load, save } from "../storage/items.js";
import { t } from "../words.js";
import { portrait } from "./cast.js";
import { changeSettings, fillsNotepad, setFillsNotepad, settings } from "./settings.js";

/** @import { Frame, Notepad, Odds } from "../service.js" */
/** @import { Player } from "./cast.js" */
/** @import { Mark } from "./picker.js" */

/** In the order that taps go through them. */
const MARKS = /** @type {const} */ ([
  { text: "", kind: "open" },
  { text: "✗", kind: "no" },
  { text: "✓", kind: "yes" },
  { text: "?", kind: "maybe" },
]);
const [NO, YES] = [1, 2];
const MARKED_SHEETS_KEPT = 24;

/** Oldest first. @returns {{owner: string, marks: Record<string, number>}[]} */
const markedSheets = () => load("marks", []);

/** The notepad's players are the pawns' suspects, and the page calls them by their players' names. */
export class Notes {
  element = h("div", { class: "notes" });
  /** Its marks may have changed. */
  onChange = () => {};
  /** @type {Odds | null} */
  #report = null;
  /** The number of entries that the service was last asked about. */
  #asked = -1;
  #notepad;
  #cast;
  #owner;
  #seat;
  #left;

  /** @param {Notepad} blank @param {Player[]} cast @param {string} owner a game and a seat
   * @param {number | null} seat on a shared device @param {AbortSignal} left */
  constructor(blank, cast, owner, seat, left) {
    this.#notepad = blank;
    this.#cast = cast;
    this.#owner = owner;
    this.#seat = seat;
    this.#left = left;
    this.categories = Object.values(blank.categories);
  }

  /** @param {string} name */
  naming = (name) => this.#cast[this.#notepad.players.findIndex((player) => player.name === name)];

  /** Read anew each time, as another tab may have marked some. @returns {Record<string, number>} */
  #handMarks() {
    const { hand = [], me } = this.#notepad;
    return (
      markedSheets().find(({ owner }) => owner === this.#owner)?.marks ??
      Object.fromEntries(hand.map((held) => [`${held}, ${me}`, YES]))
    );
  }

  /** @param {string} card @returns {Mark} */
  markOf = (card) => {
    if (this.#notepad.hand?.includes(card)) return "own";
    if (fillsNotepad(this.#seat)) {
      const holds = this.#report?.holds.envelope[card];
      return holds === undefined ? null : holds ? "in" : "out";
    }
    const marks = this.#handMarks();
    const isHeld = this.#notepad.players.some(({ name }) => marks[`${card}, ${name}`] === YES);
    return marks[`${card}, envelope`] === YES ? "in" : isHeld || marks[`${card}, envelope`] === NO ? "out" : null;
  };

  /** @param {Frame[]} frames those that the person has seen */
  show(frames) {
    const events = frames.flatMap((frame) => frame.entry ?? []);
    if (events.length === this.#notepad.events.length && this.element.hasChildNodes()) return;
    this.#notepad = { ...this.#notepad, events };
    this.#update();
  }

  async #update() {
    const notepad = this.#notepad;
    const isBehind = fillsNotepad(this.#seat) && notepad.events.length !== this.#asked;
    this.element.classList.toggle("stale", isBehind);
    if (!isBehind || !this.element.hasChildNodes()) this.#draw();
    if (!isBehind) return;
    const { report } = await insist(() => ask("notepad_analyse", notepad), this.#left);
    await afterPaint();
    if (notepad !== this.#notepad) return;
    [this.#report, this.#asked] = [report, notepad.events.length];
    this.#update();
  }

  /** @param {Record<string, number>} marks @param {string} holder @param {string} card */
  #handCell(marks, holder, card) {
    const key = `${card}, ${holder}`;
    const { text, kind } = MARKS[marks[key] ?? 0];
    const advance = () => {
      const others = markedSheets().filter(({ owner }) => owner !== this.#owner);
      const next = { ...this.#handMarks(), [key]: ((marks[key] ?? 0) + 1) % MARKS.length };
      save("marks", [...others, { owner: this.#owner, marks: next }].slice(-MARKED_SHEETS_KEPT));
      this.#draw();
    };
    const label = t(`sheet.mark_${kind}`, { card, name: holderName(holder, this.naming) });
    return button(text, advance, { class: kind, "aria-label": label, "data-key": key, "data-repeats": true });
  }

  #draw() {
    const [notepad, naming, isFilled] = [this.#notepad, this.naming, fillsNotepad(this.#seat)];
    const [holders, marks, hasPercentages] = [holdersOf(notepad), this.#handMarks(), settings().percentages];
    const cell = (/** @type {string} */ holder, /** @type {string} */ card) =>
      isFilled
        ? markCell(this.#report, holder, card, {
            hasPercentages,
            naming,
            onclick: () => explain(notepad, holder, card, naming),
          })
        : this.#handCell(marks, holder, card);
    const head = (/** @type {string} */ holder) =>
      h(
        "th",
        { scope: "col" },
        holder === "envelope" ? art("envelope", "portrait") : portrait(naming(holder)),
        h("span", { class: holder === "envelope" && "unseen" }, holderName(holder, naming)),
      );
    const row = (/** @type {string} */ card) =>
      h(
        "tr",
        { class: `card-${this.markOf(card)}` },
        h("th", { scope: "row" }, h("div", {}, cardName(card))),
        holders.map((holder) => h("td", {}, cell(holder, card))),
      );
    const switched = (/** @type {(isOn: boolean) => void} */ change) => (/** @type {boolean} */ isOn) => {
      change(isOn);
      this.#update();
    };
    fill(
      this.element,
      sheet(notepad.categories, holders.map(head), row),
      line(
        checkbox(
          t("notes.fill"),
          isFilled,
          switched((isOn) => setFillsNotepad(this.#seat, isOn)),
        ),
        isFilled &&
          checkbox(
            t("sheet.percentages"),
            hasPercentages,
            switched((percentages) => changeSettings({ percentages })),
          ),
      ),
      isFilled && hasPercentages && this.#report && soft(basisInWords(this.#report)),
    );
    this.onChange();
  }
}
