// The board: the secret under its cover, and the rows, of which the latest is always in view.

import { h, range } from "../dom.js";
import { t } from "../words.js";
import { boardRow, keyPegs, peg, pegs, playedRow, woodenBoard } from "./pegs.js";

/** @import { Child } from "../dom.js" */
/** @import { Color, GameState, Refusal, Size } from "../service.js" */

/** @param {number} holes @param {number} from @param {number} to */
export const emptyRows = (holes, from, to) =>
  range(from, to).map((number) =>
    boardRow(
      number,
      [
        h(
          "span",
          { class: "pegs" },
          range(1, holes).map(() => peg([], "")),
        ),
        keyPegs(holes),
      ],
      "to-come",
    ),
  );

/** @param {Size} size @param {Child} top @param {Child} rows */
export function board(size, top, rows) {
  const list = h("div", { class: "rows", tabindex: 0, role: "group", "aria-label": t("board.rows") }, rows);
  // It is told of its first size too.
  const watcher = new ResizeObserver(() => {
    if (!list.isConnected) return watcher.disconnect();
    const latest = [".current", ".wrong", ".played"]
      .map((kind) => [...list.querySelectorAll(kind)].at(-1))
      .find(Boolean);
    if (latest instanceof HTMLElement) list.scrollTop = latest.offsetTop + latest.offsetHeight + 4 - list.clientHeight;
  });
  watcher.observe(list);
  return woodenBoard(size, [top, list]);
}

/** @param {Color[]} palette @param {GameState} state @param {HTMLElement | undefined} current the row being filled
 * @param {boolean} isNews whether the last row has just been played */
export function gameBoard(palette, state, current, isNews = false) {
  const { rows, secret, pegs: holes } = state;
  const hidden = secret
    ? pegs(palette, secret)
    : h(
        "span",
        { class: "pegs" },
        range(1, holes).map(() => peg([], "")),
      );
  const lid =
    (!secret || isNews) &&
    h(
      "span",
      { class: `cover ${secret ? "lifting" : ""}`, "aria-hidden": "true" },
      range(1, holes).map(() => h("span", {}, "?")),
    );
  const top = boardRow("", [h("span", { class: "hideout" }, hidden, lid), keyPegs(holes)], "secret");
  const played = rows.map((row, index) =>
    playedRow(palette, row, index, isNews && index === rows.length - 1 ? "new" : ""),
  );
  return board(state, top, [played, current, emptyRows(holes, rows.length + (current ? 2 : 1), state.turns)]);
}

/** Marks the row that a guess was refused for, and no other. @param {Element} root @param {Refusal} [refusal] */
export function pointAtRow(root, refusal) {
  const number = refusal?.kind === "rule" ? refusal.row : 0;
  for (const [index, row] of root.querySelectorAll(".rows > .played").entries()) {
    if (row.classList.toggle("wrong", index + 1 === number)) row.scrollIntoView({ block: "nearest" });
  }
}
