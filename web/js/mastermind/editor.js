// The row being filled in: by tapping, dragging or typing.

import { button, fill, h, line } from "../dom.js";
import { boardRow, colorName, keys, peg } from "./pegs.js";

/** @import { Child } from "../dom.js" */
/** @import { Color } from "../service.js" */
/** @typedef {{pegs: string[], held: boolean[]}} Draft */

/** @param {number} pegs @returns {Draft} */
export const blankDraft = (pegs) => ({ pegs: Array(pegs).fill(""), held: Array(pegs).fill(false) });

/** Lets `source` be dragged onto a slot. @param {HTMLElement} source @param {HTMLElement} ghost @param {(slot: number) => void} drop */
function draggable(source, ghost, drop) {
  source.addEventListener("pointerdown", (event) => source.setPointerCapture(event.pointerId));
  source.addEventListener("pointermove", (event) => {
    const box = source.getBoundingClientRect();
    const outside = event.y < box.top || event.y > box.bottom || event.x < box.left || event.x > box.right;
    if (!source.hasPointerCapture(event.pointerId) || !(outside || ghost.isConnected)) return;
    ghost.style.cssText = `left: ${event.x}px; top: ${event.y}px`;
    document.body.append(ghost);
  });
  source.addEventListener("pointercancel", () => ghost.remove());
  source.addEventListener("pointerup", (event) => {
    if (!ghost.isConnected) return;
    ghost.remove();
    drop(Number(document.elementFromPoint(event.x, event.y)?.getAttribute("data-slot") ?? -1));
  });
  return source;
}

/** @typedef {object} Options
 * @property {Draft} draft is changed in place
 * @property {Color[]} palette the colours in play
 * @property {number} number the row's
 * @property {boolean} holds whether pegs can be held for the next row
 * @property {string} verb on the button that submits
 * @property {Child} more buttons beside that
 * @property {() => void} changed
 * @property {(key: string) => void} tapped Taps are told as the keys that do the same, so that both keep their order.
 */

/** @param {Options} options */
export function editor({ draft, palette, number, holds, verb, more, changed, tapped }) {
  const row = h("div");
  const tray = h("div", { class: "tray" });
  const isFull = () => !draft.pegs.includes("");
  let cursor = Math.max(0, draft.pegs.indexOf(""));
  let lastColor = "";

  /** @param {string} color or "" to empty it @param {number} slot */
  function put(color, slot) {
    if (slot >= 0) {
      draft.pegs[slot] = color;
      lastColor = color || lastColor;
      if (!color) cursor = slot;
      else cursor = isFull() ? Math.min(slot + 1, draft.pegs.length - 1) : draft.pegs.indexOf("");
    }
    update();
  }

  /** @param {number} slot */
  function moveTo(slot) {
    cursor = (slot + draft.pegs.length) % draft.pegs.length;
    update();
  }

  /** @param {number} slot */
  function hold(slot) {
    draft.held[slot] = !draft.held[slot];
    update();
  }

  /** @param {string[]} pegs */
  function setAll(pegs) {
    draft.pegs = pegs;
    moveTo(-1);
    focus();
  }

  /** Enter then submits, and does not press whichever button was used last. */
  const focus = () => row.querySelector("button")?.focus({ preventScroll: true });

  function update() {
    draw();
    changed();
  }

  function drawRow() {
    const slots = draft.pegs.map((color, slot) =>
      peg(palette, color, {
        class: slot === cursor ? "selected" : "",
        "aria-label": `Peg ${slot + 1}: ${colorName(palette, color)}`,
        "data-key": slot,
        "data-slot": slot,
        onclick: () => moveTo(slot),
      }),
    );
    const locks = draft.held.map((held, slot) =>
      button("hold", () => hold(slot), {
        class: "hold",
        "data-key": `hold ${slot}`,
        "aria-label": `hold peg ${slot + 1} for the next row`,
        "aria-pressed": String(held),
      }),
    );
    fill(
      row,
      boardRow(number, [h("span", { class: "pegs" }, slots), holds && keys()], "current"),
      holds && boardRow("", [h("span", { class: "pegs" }, locks), keys()]),
    );
  }

  /** @param {Color} color */
  function drawChoice({ digit, name }) {
    const source = peg(palette, digit, {
      "aria-label": name,
      "data-key": digit,
      // A drop redraws the tray, and the click that ends the drag must not play the colour again.
      onclick: () => source.isConnected && tapped(name),
    });
    return draggable(source, peg(palette, digit, { class: "dragged" }), (slot) => put(digit, slot));
  }

  function draw() {
    drawRow();
    const fillRest = () => setAll(draft.pegs.map((color) => color || lastColor));
    fill(
      tray,
      line(palette.map(drawChoice)),
      line(
        button("Erase", () => tapped("backspace"), { "data-repeats": true }),
        holds && button("Fill the rest", fillRest, { disabled: isFull() || !lastColor }),
        more,
        button(verb, () => tapped("enter"), { class: "primary", disabled: !isFull() }),
      ),
    );
  }

  /** @param {string} key in lowercase, or a colour's name */
  function press(key) {
    const color = palette.find(({ digit, name, symbol }) => [digit, name, symbol.toLowerCase()].includes(key));
    if (color) put(color.digit, cursor);
    else if (key === "backspace") put("", draft.pegs[cursor] ? cursor : Math.max(0, cursor - 1));
    else if (key === "arrowleft") moveTo(cursor - 1);
    else if (key === "arrowright") moveTo(cursor + 1);
    else if (key === "h" && holds) hold(cursor);
  }

  draw();
  return { row, tray, press, setAll, focus, guess: () => (isFull() ? draft.pegs.join("") : null) };
}
