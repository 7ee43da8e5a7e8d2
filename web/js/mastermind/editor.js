// The row being filled in: by tapping, dragging or typing.

import { button, fill, h, line } from "../dom.js";
import { boardRow, colorName, keys, peg } from "./pegs.js";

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

/** @param {{draft: Draft, palette: Color[], number: number, holds: boolean, verb: string, changed: () => void, submit: (guess: string) => unknown}} options */
export function editor({ draft, palette, number, holds, verb, changed, submit }) {
  const [row, tray] = [h("div"), h("div", { class: "tray" })];
  const firstEmpty = () => (draft.pegs.includes("") ? draft.pegs.indexOf("") : 0);
  let [cursor, last] = [firstEmpty(), ""];
  const send = () => !draft.pegs.includes("") && submit(draft.pegs.join(""));

  /** @param {string} color @param {number} slot */
  function put(color, slot) {
    if (slot >= 0) {
      [draft.pegs[slot], last] = [color, color || last];
      cursor = !color ? slot : draft.pegs.includes("") ? firstEmpty() : Math.min(slot + 1, draft.pegs.length - 1);
    }
    draw();
  }
  const erase = () => put("", draft.pegs[cursor] ? cursor : Math.max(0, cursor - 1));

  /** @param {number} slot */
  function moveTo(slot) {
    cursor = (slot + draft.pegs.length) % draft.pegs.length;
    draw();
  }

  /** @param {number} slot */
  function hold(slot) {
    draft.held[slot] = !draft.held[slot];
    draw();
  }

  function fillRest() {
    draft.pegs = draft.pegs.map((color) => color || last);
    moveTo(-1);
    row.querySelector("button")?.focus({ preventScroll: true });
  }

  function draw() {
    render();
    changed();
  }

  function render() {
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
      boardRow(number, [h("span", { class: "pegs" }, slots), keys()], "current"),
      holds && boardRow("", [h("span", { class: "pegs" }, locks), keys()]),
    );
    const choice = (/** @type {Color} */ { digit, name }) => {
      const source = peg(palette, digit, {
        "aria-label": name,
        "data-key": digit,
        // A drop redraws the tray, and the click that ends the drag must not play the colour again.
        onclick: () => source.isConnected && put(digit, cursor),
      });
      return draggable(source, peg(palette, digit, { class: "dragged" }), (slot) => put(digit, slot));
    };
    const full = !draft.pegs.includes("");
    fill(
      tray,
      line(palette.map(choice)),
      line(
        button("Erase", erase),
        button("Fill the rest", fillRest, { disabled: full || !last }),
        button(verb, send, { class: "primary", disabled: !full }),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, dialog")) return;
    const key = event.key.toLowerCase();
    const color = palette.find(({ digit, symbol }) => key === digit || key === symbol.toLowerCase());
    if (color) {
      put(color.digit, cursor);
      // Enter must now submit, and not press whichever button was used last.
      row.querySelector("button")?.focus({ preventScroll: true });
    } else if (key === "backspace") erase();
    else if (key === "arrowleft" || key === "arrowright") moveTo(cursor + (key === "arrowleft" ? -1 : 1));
    else if (key === "h" && holds) hold(cursor);
    else if (key === "enter" && !target.closest("a, summary, button:not([data-slot])") && !draft.pegs.includes(""))
      send();
    else return;
    event.preventDefault();
  }

  render();
  return { row, tray, press };
}
