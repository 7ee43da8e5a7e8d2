// The board: the secret under its cover, and the rows, of which the latest is always in view.

import { h } from "../core/nodes.js";
import { range } from "../ui/controls.js";
import { t } from "../words.js";
import { boardRow, holes, keyPegs, pegs, playedRow, woodenBoard } from "./pegs.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Color, GameState, Size } from "../service.js" */

/** It is told of the first size too. @param {HTMLElement} list */
function keepLatestInView(list) {
  const watcher = new ResizeObserver(() => {
    const latest = [".current", ".wrong", ".played"]
      .map((kind) => [...list.querySelectorAll(kind)].at(-1))
      .find(Boolean);
    const wrong = list.querySelector(".wrong");
    if (latest instanceof HTMLElement) list.scrollTop = latest.offsetTop + latest.offsetHeight + 4 - list.clientHeight;
    if (wrong instanceof HTMLElement && latest?.matches(".current"))
      list.scrollTop = Math.min(list.scrollTop, wrong.offsetTop);
  });
  watchers.get(list)?.disconnect();
  watchers.set(list, watcher);
  watcher.observe(list);
}
/** @type {WeakMap<HTMLElement, ResizeObserver>} */
const watchers = new WeakMap();

/** Empty rows follow, up to `turns`. @param {Size & {turns?: number}} size @param {Child} top
 * @param {import("../core/nodes.js").Node[]} rows */
export function board(size, top, rows) {
  const toCome = range(rows.length + 1, Math.max(rows.length, size.turns ?? 0)).map((number) =>
    boardRow(number, [holes(size.pegs), keyPegs(size.pegs)], "to-come"),
  );
  const whenDrawn = { key: rows.map(({ attributes }) => attributes.class).join(), run: keepLatestInView };
  const attributes = { class: "rows", tabindex: 0, role: "group", "aria-label": t("board.rows"), whenDrawn };
  return woodenBoard(size, [top, h("div", attributes, [...rows, ...toCome])]);
}

/** `current` is the row being filled, `isNews` whether the last row has just been played, and `wrong` the number of a
 * row that a guess was refused for. @param {Color[]} palette @param {GameState} game
 * @param {{current?: import("../core/nodes.js").Node | false, isNews?: boolean, wrong?: number | null}} options */
export function gameBoard(palette, game, { current, isNews, wrong } = {}) {
  const { rows, secret } = game;
  const cover = h(
    "span",
    { class: `cover ${secret ? "lifting" : ""}`, "aria-hidden": "true" },
    Array(game.pegs).fill(h("span", {}, "?")),
  );
  const hideout = h(
    "span",
    { class: "hideout" },
    secret ? pegs(palette, secret) : holes(game.pegs),
    (!secret || isNews) && cover,
  );
  const played = rows.map((row, index) =>
    playedRow(
      palette,
      row,
      index,
      `${isNews && index === rows.length - 1 ? "new" : ""} ${index + 1 === wrong ? "wrong" : ""}`,
    ),
  );
  return board(game, boardRow("", [hideout, keyPegs(game.pegs)], "secret"), current ? [...played, current] : played);
}
