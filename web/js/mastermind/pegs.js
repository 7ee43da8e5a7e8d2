// Pegs, replies and the size of a board. A colour is its digit, as in the JSON of the command line.

import { field, h, line, range, select, values } from "../dom.js";

/** @import { Color, Hint, Position, Row } from "../service.js" */
/** @typedef {Pick<Position, "pegs" | "colors" | "repeats">} Size */

/** @param {Color[]} palette @param {string} digit */
export const colorName = (palette, digit) => palette.find((color) => color.digit === digit)?.name ?? "empty";

/** @param {Color[]} palette @param {string} digit or "" for a hole, or "?" for a hidden peg
 * @param {import("../dom.js").Attributes} attributes */
export function peg(palette, digit, attributes = {}) {
  const color = palette.find((color) => color.digit === digit);
  const kind = `peg ${color ? `color-${color.name}` : "hole"} ${attributes.class ?? ""}`;
  return h(attributes.onclick ? "button" : "span", { ...attributes, class: kind }, color?.symbol ?? digit);
}

/** @param {Color[]} palette @param {string | string[]} code */
export const pegs = (palette, code) =>
  h(
    "span",
    { class: "pegs", role: "img", "aria-label": [...code].map((digit) => colorName(palette, digit)).join(" ") },
    [...code].map((digit) => peg(palette, digit)),
  );

/** @param {Row} [row] */
export function keys(row) {
  if (!row) return h("span", { class: "keys" });
  const kind = (/** @type {number} */ index) =>
    index <= row.correct ? "correct" : index <= row.correct + row.misplaced ? "misplaced" : "";
  const label = `${row.correct} correct, ${row.misplaced} misplaced`;
  return h(
    "span",
    { class: "keys", role: "img", "aria-label": label, title: label },
    range(1, row.guess.length).map((index) => h("span", { class: `key ${kind(index)}` })),
  );
}

/** @param {string | number} number @param {import("../dom.js").Child} content */
export const boardRow = (number, content, className = "") =>
  h("div", { class: `row ${className}` }, h("span", { class: "number" }, number), content);

/** @param {Size} size @param {import("../dom.js").Child} more */
export const sizeFields = (size, more = null) =>
  line(
    field("Colours", select(range(1, 10), size.colors, { name: "colors" })),
    field("Pegs", select(range(1, 8), size.pegs, { name: "pegs" })),
    field("Repeats", select(["allowed", "none"], size.repeats ? "allowed" : "none", { name: "repeats" })),
    more,
  );

/** @param {HTMLFormElement} form @returns {Size} */
export const readSize = (form) => ({
  pegs: Number(values(form, "pegs")),
  colors: Number(values(form, "colors")),
  repeats: values(form, "repeats")[0] === "allowed",
});

/** @param {Color[]} palette @param {Hint} hint @param {HTMLElement} use a button */
export const hintText = (palette, hint, use) => [
  h("p", { class: "line advice" }, "Try ", pegs(palette, hint.guess), use),
  !hint.can_win &&
    h("p", { class: "soft" }, "That cannot be the secret, but its reply tells the remaining codes apart better."),
  hint.remaining > 1 &&
    hint.candidates && [
      h("p", { class: "label" }, "Still possible"),
      h(
        "div",
        { class: "line", style: "gap: 6px 18px; --peg: 22px" },
        hint.candidates.map((code) => pegs(palette, code)),
      ),
    ],
];
