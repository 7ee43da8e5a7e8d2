// Pegs and replies. A colour is its digit, as in the JSON of the command line.

import { h } from "../core/nodes.js";
import { range } from "../ui/controls.js";
import { colorInWords, t } from "../words.js";

/** @import { Attributes, Child } from "../core/nodes.js" */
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

/** In the order of `color_letters`. */
const USUAL = ["red", "orange", "yellow", "green", "blue", "purple", "white", "cyan", "magenta", "tan"];

/** For pictures. @param {string[]} names at most nine of the usual ones @returns {Color[]} */
export const samplePalette = (names) =>
  names.map((name, index) => ({ digit: `${index + 1}`, name, symbol: t("color_letters")[USUAL.indexOf(name)] }));

/** @param {Color[]} palette @param {string} digit */
export function colorName(palette, digit) {
  const color = palette.find((color) => color.digit === digit);
  return color ? colorInWords(color.name) : t("peg.empty");
}

/** Each peg carries its letter, so that colour is never needed.
 * @param {Color[]} palette @param {string} digit or "" for a hole @param {Attributes} attributes @param {Child} mark */
export function peg(palette, digit, attributes = {}, mark = null) {
  const color = palette.find((color) => color.digit === digit);
  const kind = `peg ${color ? `color-${color.name}` : "hole"} ${attributes.class || ""}`;
  return h(attributes.onclick ? "button" : "span", { ...attributes, class: kind }, color?.symbol, mark);
}

/** Where each peg is marked, the marks sit on the pegs that they mean.
 * @param {Color[]} palette @param {string | string[]} code @param {Reply} [reply] */
export function pegs(palette, code, reply) {
  const marked = (/** @type {string} */ digit, /** @type {number} */ index) => {
    const kind = reply?.marks && kindOfKey(reply, index + 1);
    return peg(palette, digit, { class: kind && `is-${kind}` }, kind && keyPeg(kind));
  };
  const label = [...code].map((digit) => colorName(palette, digit)).join(" ");
  return h("span", { class: "pegs", role: "img", "aria-label": label }, [...code].map(marked));
}

/** @param {number} count */
export const holes = (count) => h("span", { class: "pegs" }, Array(count).fill(peg([], "")));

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
export function keyPegs(holes, reply, className = "") {
  const said = reply && { role: "img", "aria-label": replyInWords(reply), title: replyInWords(reply) };
  const keys = range(1, holes).map((place) => keyPeg(reply ? kindOfKey(reply, place) : "none"));
  return h(
    "span",
    { class: `keys ${className}`, style: `--across: ${reply?.marks ? holes : Math.ceil(holes / 2)}`, ...said },
    keys,
  );
}

/** @param {string | number} number @param {Child} content */
export const boardRow = (number, content, className = "") =>
  h("div", { class: `row ${className}` }, h("span", { class: "number" }, number), content);

/** A guess with its reply. @param {Color[]} palette @param {Row} row */
export const scored = (palette, row) => [
  pegs(palette, row.guess, row),
  keyPegs(row.guess.length, row, row.marks ? "unseen" : ""),
];

/** @param {Color[]} palette @param {Row} row @param {number} index @param {Child} more */
export const playedRow = (palette, row, index, className = "", more = null) =>
  boardRow(index + 1, [scored(palette, row), more], `played ${className}`);

/** @param {{pegs: number, replies?: string}} size @param {Child} content */
export const woodenBoard = ({ pegs, replies }, content, className = "", style = "") =>
  h(
    "div",
    { class: `board ${replies === "positions" ? "marked" : ""} ${className}`, style: `--holes: ${pegs}; ${style}` },
    content,
  );
