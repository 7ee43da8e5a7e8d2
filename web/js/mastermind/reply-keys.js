// Entering a reply, under any rules: by tapping key pegs, or by typing digits.

import { h } from "../core/nodes.js";
import { button, line, readAs } from "../ui/controls.js";
import { t } from "../words.js";
import { keyPeg, kindOfKey, markedReply } from "./pegs.js";

/** @import { Reply } from "./pegs.js" */
/** @import { Size } from "./ways.js" */
/** As far as it is entered. `marks` may be too few. @typedef {{correct: number | null, misplaced: number | null, marks?: string}} PartReply */

/** @type {PartReply} */
export const NO_REPLY = { correct: null, misplaced: null };
/** By the digit that is typed for it. */
const MARKS = "-WB";
/** The buttons of more pegs have no room for words. */
const FEW_PEGS = 4;

/** @param {Size} size @param {PartReply} reply @returns {Reply} */
export function whole(size, { correct, misplaced, marks = "" }) {
  if (size.replies === "positions") return markedReply(marks.padEnd(size.pegs, "-"));
  return { correct: correct ?? 0, misplaced: size.replies === "black" ? null : (misplaced ?? 0) };
}

/** @param {Size} size @param {PartReply} reply @param {number} digit @returns {PartReply} */
export function withDigit(size, reply, digit) {
  if (size.replies === "positions") {
    const { marks = "" } = reply;
    return markedReply((marks.length < size.pegs ? marks : "") + MARKS.charAt(digit));
  }
  const isSecond = !size.replies && reply.correct !== null && reply.misplaced === null;
  return isSecond ? { ...reply, misplaced: digit } : { correct: digit, misplaced: null };
}

/** @param {Size} size @param {Reply} reply @param {(next: PartReply) => import("../core/state.js").Message} set */
export function replyKeys(size, reply, set) {
  const { marks } = reply;
  /** @param {"correct" | "misplaced"} kind */
  const counter = (kind) =>
    button(
      [keyPeg(kind), h("span", {}, t(`rules.${kind}_short`)), h("strong", {}, reply[kind])],
      set({ ...reply, [kind]: (reply[kind] ?? 0) + 1 }),
      { class: "key-button", "data-repeats": true },
    );
  if (!marks) return line(counter("correct"), !size.replies && counter("misplaced"));
  /** @param {string} mark @param {number} peg @param {string[]} all */
  const marker = (mark, peg, all) =>
    button(
      readAs(
        t(`reply.peg_${kindOfKey(reply, peg + 1)}`, { number: peg + 1 }),
        h("strong", {}, peg + 1),
        keyPeg(kindOfKey(reply, peg + 1)),
        all.length <= FEW_PEGS && h("small", {}, t(`rules.${kindOfKey(reply, peg + 1)}_short`)),
      ),
      set(markedReply(all.with(peg, MARKS[(MARKS.indexOf(mark) + 2) % 3]).join(""))),
      {
        class: "key-button marker",
        "data-repeats": true,
      },
    );
  return line([...marks].map(marker));
}
