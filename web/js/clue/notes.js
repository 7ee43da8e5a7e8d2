// A person's notepad in a game of Clue: filled in from what they have seen, or marked by hand.

import { ask, insist } from "../ask.js";
import { button, card, fill, h } from "../dom.js";
import { fillWithSheet, grid, sheet } from "../notepad/grid.js";
import { load, save } from "../storage.js";

/** @import { Frame, Notepad } from "../service.js" */
/** @import { autoFillFor } from "./settings.js" */

/** In the order that taps go through them. */
const MARKS = [
  { text: "", kind: "", said: "blank" },
  { text: "✗", kind: "no", said: "no" },
  { text: "✓", kind: "yes", said: "yes" },
  { text: "?", kind: "", said: "maybe" },
];
const YES = MARKS.findIndex(({ kind }) => kind === "yes");

const MARKED_SHEETS_KEPT = 24;

/** Oldest first. @returns {{owner: string, marks: Record<string, number>}[]} */
const markedSheets = () => load("marks", []);

/** @param {Notepad} blank @param {string} owner a game and a seat */
function byHand({ categories, players, me, hand = [] }, owner) {
  /** Read anew each time, as another tab may have marked some. @returns {Record<string, number>} */
  function storedMarks() {
    const stored = markedSheets().find((marked) => marked.owner === owner);
    return stored?.marks ?? Object.fromEntries(hand.map((held) => [`${held}, ${me}`, YES]));
  }
  let marks = storedMarks();
  const element = h("div");
  /** @param {string} holder @param {string} name */
  function cell(holder, name) {
    const key = `${name}, ${holder}`;
    const mark = marks[key] ?? 0;
    const advance = () => {
      marks = { ...storedMarks(), [key]: (mark + 1) % MARKS.length };
      const others = markedSheets().filter((marked) => marked.owner !== owner);
      save("marks", [...others, { owner, marks }].slice(-MARKED_SHEETS_KEPT));
      draw();
    };
    const { text, kind, said } = MARKS[mark];
    return button(text, advance, {
      class: kind,
      "aria-label": `${key}: ${said}`,
      "data-key": key,
      "data-repeats": true,
    });
  }
  function draw() {
    const holders = [...players.map(({ name }) => name), "envelope"];
    fillWithSheet(
      element,
      sheet(categories, holders, cell, (name) => marks[`${name}, envelope`] === YES),
      h("p", { class: "soft" }, "Tap a cell for ✗, again for ✓, and again for ?."),
    );
  }
  draw();
  return element;
}

/** @param {Notepad} blank @param {AbortSignal} left */
function automatic(blank, left) {
  const element = h("div");
  /** How many entries it was last asked to show. @type {number | null} */
  let wanted = null;
  /** @param {Notepad} notepad */
  const analyse = (notepad) =>
    ask("notepad_analyse", notepad).catch((error) => {
      fill(element, h("p", { class: "warning" }, "The notepad is behind, and catches up once Deduce answers."));
      throw error;
    });
  return {
    element,
    /** @param {Frame[]} frames */
    async show(frames) {
      const events = frames.flatMap((frame) => frame.entry ?? []);
      if (events.length === wanted) return;
      wanted = events.length;
      element.classList.add("stale");
      const notepad = { ...blank, events };
      const analysis = await insist(() => analyse(notepad), left);
      if (events.length !== wanted) return;
      element.classList.remove("stale");
      fillWithSheet(element, grid(notepad, analysis));
    },
  };
}

/** @param {Notepad} blank @param {string} owner a game and a seat @param {ReturnType<typeof autoFillFor>} choice
 * @param {() => Frame[]} seen @param {AbortSignal} left */
export function notes(blank, owner, choice, seen, left) {
  const filled = automatic(blank, left);
  const marked = byHand(blank, owner);
  const shown = h("div");
  const autoFill = h("input", { type: "checkbox", checked: choice.isOn() });
  const update = () => choice.isOn() && filled.show(seen());
  const choose = () => fill(shown, choice.isOn() ? filled.element : marked);
  autoFill.addEventListener("change", () => {
    choice.set(autoFill.checked);
    choose();
    update();
  });
  choose();
  return { element: card("Notepad", h("label", { class: "tick" }, autoFill, "Fill it in for me"), shown), update };
}
