// The row being filled in: by tapping, dragging or typing. A tap is told as a key, so that both keep their order.

import { h } from "../core/nodes.js";
import { iconButton } from "../ui/art.js";
import { colorInWords, t } from "../words.js";
import { boardRow, colorName, keyPegs, peg } from "./pegs.js";

/** @import { Message } from "../core/state.js" */
/** @import { Color } from "../service.js" */
/** @typedef {{pegs: string[], held: boolean[]}} Draft */
/** What is not stored of it. Each of `letters` has how things stood before it was typed.
 * @typedef {{cursor?: number, lastColor?: string, letters?: {letter: string, pegs: string[], cursor: number}[]}} Pen */
/** @typedef {Draft & Pen} Editor */
/** @typedef {(key: string) => Message} Press */

/** @param {number} pegs @returns {Draft} */
export const blankDraft = (pegs) => ({ pegs: Array(pegs).fill(""), held: Array(pegs).fill(false) });

/** @param {Draft} draft */
export const guessIn = ({ pegs }) => (pegs.includes("") ? null : pegs.join(""));

/** @param {Editor} editor */
const cursorIn = ({ pegs, cursor }) => cursor ?? (pegs.includes("") ? pegs.indexOf("") : pegs.length - 1);

/** @param {Editor} editor @param {string} color or "" to empty it @param {number} slot @returns {Editor} */
function put(editor, color, slot) {
  if (slot < 0) return editor;
  const pegs = editor.pegs.with(slot, color);
  const cursor = !color ? slot : pegs.includes("") ? pegs.indexOf("") : Math.min(slot + 1, pegs.length - 1);
  return { ...editor, pegs, cursor, lastColor: color || editor.lastColor };
}

/** Reads a colour's name that is typed letter by letter, although its letters may have played pegs on the way: "gr" is
 * two pegs, until "gre" shows that green was meant. @param {Editor} editor @param {Color[]} palette */
function spelt(editor, palette) {
  const { letters = [] } = editor;
  const isSymbol = (/** @type {string} */ letter) => palette.some(({ symbol }) => symbol.toLowerCase() === letter);
  for (const [start, { pegs, cursor }] of letters.slice(0, -1).entries()) {
    const word = letters.slice(start).reduce((word, { letter }) => word + letter, "");
    const color = palette.find(({ name }) => colorInWords(name).toLowerCase().startsWith(word));
    if (!color || [...word].every(isSymbol)) continue;
    const isWhole = word === colorInWords(color.name).toLowerCase();
    return put({ ...editor, pegs, letters: isWhole ? [] : letters }, color.digit, cursor);
  }
}

/** @param {Editor} before @param {Color[]} palette
 * @param {string} key in lowercase; or "color" and a digit, "slot" and a number, or "drop" and both @returns {Editor} */
export function pressed(before, palette, key) {
  const [{ pegs, held, lastColor = "" }, cursor] = [before, cursorIn(before)];
  const letters = /^\p{L}$/u.test(key) ? [...(before.letters ?? []).slice(-20), { letter: key, pegs, cursor }] : [];
  const [editor, [kind, what, where]] = [{ ...before, letters }, key.split(" ")];
  const color = palette.find(({ digit, symbol }) => digit === (what ?? key) || symbol.toLowerCase() === key);
  const moveTo = (/** @type {number} */ slot) => ({ ...editor, cursor: (slot + pegs.length) % pegs.length });
  // The peg that was chosen or put last: the one at the cursor, or else the nearest before it.
  const latest = pegs.findLastIndex((color, slot) => color !== "" && slot <= cursor);
  const byName = spelt(editor, palette);
  if (byName) return byName;
  if (kind === "slot") return moveTo(Number(what));
  if (color) return put(editor, color.digit, where ? Math.min(Number(where), pegs.length - 1) : cursor);
  if (key === "backspace") return put(editor, "", latest >= 0 ? latest : pegs.findLastIndex(Boolean));
  if (key === "arrowleft" || key === "arrowright") return moveTo(cursor + (key === "arrowleft" ? -1 : 1));
  if (key === "fill") return { ...moveTo(-1), pegs: pegs.map((digit) => digit || lastColor) };
  return key === "h" && latest >= 0 ? { ...editor, held: held.with(latest, !held[latest]) } : editor;
}

/** Lets `source` be dragged onto a slot. @param {HTMLElement} source @param {(slot: string) => void} drop */
function draggable(source, drop) {
  /** @type {HTMLElement | null} */
  let ghost = null;
  source.addEventListener("pointerdown", (event) => {
    ghost = null;
    source.setPointerCapture(event.pointerId);
  });
  source.addEventListener("pointermove", (event) => {
    const box = source.getBoundingClientRect();
    const outside = event.y < box.top || event.y > box.bottom || event.x < box.left || event.x > box.right;
    if (!source.hasPointerCapture(event.pointerId) || !(outside || ghost)) return;
    ghost ??= document.body.appendChild(/** @type {HTMLElement} */ (source.cloneNode(true)));
    ghost.classList.add("dragged");
    ghost.style.cssText = `left: ${event.x}px; top: ${event.y}px`;
  });
  source.addEventListener("lostpointercapture", () => ghost?.remove());
  source.addEventListener("pointerup", (event) => {
    const slot = ghost && document.elementFromPoint(event.x, event.y)?.getAttribute("data-slot");
    if (slot) drop(slot);
  });
  // The click that ends a drag must not play the colour again.
  source.addEventListener("click", (event) => ghost && event.detail > 0 && event.stopImmediatePropagation(), true);
}

/** @param {Editor} editor @param {Color[]} palette @param {number} number @param {Press} press
 * @param {import("./pegs.js").Reply} [reply] */
export function editedRow(editor, palette, number, press, reply) {
  const slot = (/** @type {string} */ digit, /** @type {number} */ index) =>
    peg(palette, digit, {
      class: `${index === cursorIn(editor) ? "selected" : ""} ${editor.held[index] ? "held" : ""}`,
      "aria-label": t(editor.held[index] ? "peg.held" : "peg.slot", {
        number: index + 1,
        color: colorName(palette, digit),
      }),
      "data-slot": index,
      onclick: press(`slot ${index}`),
    });
  const keys = h("span", { class: "reply" }, keyPegs(editor.pegs.length, reply));
  return boardRow(number, [h("span", { class: "pegs" }, editor.pegs.map(slot)), keys], "current");
}

/** @param {Color[]} palette @param {Press} press */
export function colorChoices(palette, press) {
  const choice = (/** @type {Color} */ { digit, name }) =>
    peg(palette, digit, {
      key: digit,
      "aria-label": colorInWords(name),
      onclick: press(`color ${digit}`),
      whenDrawn: { run: (source, send) => draggable(source, (slot) => send(press(`drop ${digit} ${slot}`))) },
    });
  const across = palette.length > 7 ? Math.ceil(palette.length / 2) : palette.length;
  return h("div", { class: "colors", style: `--across: ${across}` }, palette.map(choice));
}

/** @param {Press} press */
export const eraser = (press) => iconButton("erase", t("board.erase"), press("backspace"), { "data-repeats": true });
