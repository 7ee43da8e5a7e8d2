// The buttons and the slider that move through a game that is watched.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import { line } from "../ui/controls.js";
import { t } from "../words.js";
import { alter } from "./following.js";
import { frameOf, moveTo, speedControl } from "./playback.js";

/** @import { AtTable } from "./following.js" */

/** Milliseconds. */
const STEP = 400;

/** @param {AtTable} state @param {boolean} isPaused */
const setPaused = (state, isPaused) => alter(state, { isPaused, isHandled: true, isMoving: false });
/** @param {AtTable} state @param {number} position @param {number} duration */
const pauseAt = (state, position, duration = 0) => moveTo(setPaused(state, true), position, duration);
/** @param {AtTable} state */
const restart = (state) => moveTo(setPaused(state, false), 0);

/** @param {AtTable} state */
export function controls(state) {
  const { page, id, frames, isPaused } = state.table;
  const position = state.table.position ?? 0;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: frames.length - 1,
    value: position,
    "aria-label": t("watch.position"),
    oninput: (/** @type {string} */ value) => to(pauseAt, Number(value)),
  });
  const turn = t("watch.turn", { number: Math.max(1, frameOf(state.table).turn) });
  return h(
    "div",
    { class: "controls" },
    line(slider, h("a", { title: t("watch.moment"), href: `#/${page}/${id}/${position}` }, turn)),
    line(
      iconButton("restart", t("watch.restart"), to(restart)),
      iconButton("back", t("watch.back"), to(pauseAt, position - 1), { "data-repeats": true }),
      iconButton(isPaused ? "play" : "pause", isPaused ? t("play") : t("watch.pause"), to(setPaused, !isPaused)),
      iconButton("forward", t("watch.step"), to(pauseAt, position + 1, STEP), { "data-repeats": true }),
      speedControl(state),
    ),
  );
}
