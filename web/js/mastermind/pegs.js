// Pegs and replies. A colour is its digit, as in the JSON of the command line.

import { h, range } from "../dom.js";
import { t } from "../words.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { Color, Row } from "../service.js" */
/** @typedef {Omit<Row, "guess">} Reply */
/** @typedef {"correct" | "misplaced" | "none"} Kind */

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

/** In the order of `color_letters`. */
const USUAL = ["red", "orange", "yellow", "green", "blue", "purple", "white", "cyan", "magenta", "tan"];

/** For pictures. @param {string[]} names at most nine of the usual ones @returns {Color[]} */
export const paletteOf = (names) =>
  names.map((name, index) => ({ digit: `${index + 1}`, name, symbol: t("color_letters")[USUAL.indexOf(name)] }));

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
export function replyInWords(reply) {
  if (!reply.marks) return reply.misplaced === null ? t("reply.black", reply) : t("reply.counts", reply);
  return [...reply.marks].map((_, peg) => t(`reply.peg_${kindOfKey(reply, peg + 1)}`, { number: peg + 1 })).join(" ");
}

/** @param {Kind} kind */
export const keyPeg = (kind) => h("span", { class: `key ${kind}` });

/** @param {Reply} reply @param {number} place from 1 @returns {Kind} */
export function kindOfKey({ correct, misplaced, marks }, place) {
  if (marks) return marks[place - 1] === "B" ? "correct" : marks[place - 1] === "W" ? "misplaced" : "none";
  return place <= correct ? "correct" : place <= correct + (misplaced ?? 0) ? "misplaced" : "none";
}

/** @param {string} marks such as BW-- @returns {Reply} */
export const markedReply = (marks) => ({
  correct: marks.split("B").length - 1,
  misplaced: marks.split("W").length - 1,
  marks,
});

/** @param {number} holes @param {Reply} [reply] */
export function keyPegs(holes, reply) {
  const said = reply && { role: "img", "aria-label": replyInWords(reply), title: replyInWords(reply) };
  const keys = range(1, holes).map((place) => keyPeg(reply ? kindOfKey(reply, place) : "none"));
  return h("span", { class: "keys", style: `--across: ${reply?.marks ? holes : Math.ceil(holes / 2)}`, ...said }, keys);
}

/** @param {string | number} number @param {Child} content */
export const boardRow = (number, content, className = "") =>
  h("div", { class: `row ${className}` }, h("span", { class: "number" }, number), content);

/** A guess with its reply. Marks sit on the pegs that they mean. @param {Color[]} palette @param {Row} row */
export function scored(palette, row) {
  const guess = pegs(palette, row.guess);
  for (const [index, element] of row.marks ? [...guess.children].entries() : []) {
    element.classList.add(`is-${kindOfKey(row, index + 1)}`);
    element.append(keyPeg(kindOfKey(row, index + 1)));
  }
  const keys = keyPegs(row.guess.length, row);
  keys.classList.toggle("unseen", Boolean(row.marks));
  return [guess, keys];
}

/** @param {Color[]} palette @param {Row} row @param {number} index */
export const playedRow = (palette, row, index, className = "") =>
  boardRow(index + 1, scored(palette, row), `played ${className}`);

/** @param {{pegs: number, replies?: string}} size @param {Child} content */
export const woodenBoard = ({ pegs, replies }, content, className = "") =>
  h(
    "div",
    { class: `board ${replies === "positions" ? "marked" : ""} ${className}`, style: `--holes: ${pegs}` },
    content,
  );
