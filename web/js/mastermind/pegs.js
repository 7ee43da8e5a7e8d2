// Pegs and replies. A colour is its digit, as in the JSON of the command line.

import { h, range } from "../dom.js";
import { t } from "../words.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Color, Row } from "../service.js" */
/** @typedef {Pick<Row, "correct" | "misplaced">} Reply */

/** Those that the stylesheet can draw. */
export const COLORS = /** @type {const} */ ([
  "black",
  "white",
  "red",
  "orange",
  "yellow",
  "green",
  "blue",
  "purple",
  "pink",
  "brown",
  "grey",
  "cyan",
  "magenta",
  "tan",
]);

/** @param {string} name */
export function colorInWords(name) {
  const known = COLORS.find((color) => color === name);
  return known ? t(`color.${known}`) : name;
}

/** @param {Color[]} palette @param {string} digit */
export function colorName(palette, digit) {
  const color = palette.find((color) => color.digit === digit);
  return color ? colorInWords(color.name) : t("peg.empty");
}

/** Each peg carries its letter, so that colour is never needed.
 * @param {Color[]} palette @param {string} digit or "" for a hole @param {Attributes} attributes */
export function peg(palette, digit, attributes = {}) {
  const color = palette.find((color) => color.digit === digit);
  const kind = `peg ${color ? `color-${color.name}` : "hole"} ${attributes.class ?? ""}`;
  return h(attributes.onclick ? "button" : "span", { ...attributes, class: kind }, color?.symbol);
}

/** @param {Color[]} palette @param {string | string[]} code */
export const pegs = (palette, code) =>
  h(
    "span",
    { class: "pegs", role: "img", "aria-label": [...code].map((digit) => colorName(palette, digit)).join(" ") },
    [...code].map((digit) => peg(palette, digit)),
  );

/** @param {Reply} reply */
export const replyInWords = (reply) => t("reply.counts", reply);

/** @param {"correct" | "misplaced" | "none"} kind */
export const keyPeg = (kind) => h("span", { class: `key ${kind}` });

/** @param {Reply} reply @param {number} place from 1 */
export const kindOfKey = ({ correct, misplaced }, place) =>
  place <= correct ? "correct" : place <= correct + misplaced ? "misplaced" : "none";

/** @param {number} holes @param {Reply} [reply] */
export function keyPegs(holes, reply) {
  const said = reply && { role: "img", "aria-label": replyInWords(reply), title: replyInWords(reply) };
  const keys = range(1, holes).map((place) => keyPeg(reply ? kindOfKey(reply, place) : "none"));
  return h("span", { class: "keys", style: `--across: ${Math.ceil(holes / 2)}`, ...said }, keys);
}

/** @param {string | number} number @param {Child} content */
export const boardRow = (number, content, className = "") =>
  h("div", { class: `row ${className}` }, h("span", { class: "number" }, number), content);

/** @param {Color[]} palette @param {Row} row @param {number} index */
export const playedRow = (palette, row, index, className = "") =>
  boardRow(index + 1, [pegs(palette, row.guess), keyPegs(row.guess.length, row)], `played ${className}`);
