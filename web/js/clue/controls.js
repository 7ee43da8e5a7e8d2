// The buttons and the slider that move through a game that is watched.

import { icon, iconButton } from "../art.js";
import { fill, h, line } from "../dom.js";
import { mayBeSecondHalf } from "../taps.js";
import { t } from "../words.js";

/** @import { Playback } from "./playback.js" */

/** Milliseconds. */
const STEP = 400;

/** @param {Playback} playback @param {string} address of this game @param {HTMLElement} speed */
export function controls(playback, address, speed) {
  /** @param {number} frames @param {number} duration */
  function step(frames, duration = 0) {
    playback.isPaused = true;
    playback.step(frames, duration);
  }
  function restart() {
    playback.step(-Infinity);
    playback.setPaused(false);
  }
  const toggle = iconButton("pause", "", () => playback.setPaused(!playback.isPaused));
  const slider = h("input", { type: "range", min: 0, "aria-label": t("watch.position") });
  slider.addEventListener("input", (event) =>
    mayBeSecondHalf(event) ? update() : step(slider.valueAsNumber - playback.position),
  );
  const turn = h("a", { title: t("watch.moment") });
  function update() {
    toggle.title = playback.isPaused ? t("play") : t("watch.pause");
    if (toggle.ariaLabel !== toggle.title) fill(toggle, icon(playback.isPaused ? "play" : "pause"));
    toggle.setAttribute("aria-label", toggle.title);
    slider.max = String(playback.lastPosition);
    slider.valueAsNumber = playback.position;
    fill(turn, t("watch.turn", { number: Math.max(1, playback.frame.turn) }));
    turn.href = `${address}/${playback.position}`;
  }
  const back = iconButton("back", t("watch.back"), () => step(-1), { "data-repeats": true });
  const forward = iconButton("forward", t("watch.step"), () => step(1, STEP), { "data-repeats": true });
  const element = h(
    "div",
    { class: "controls" },
    line(slider, turn),
    line(iconButton("restart", t("watch.restart"), restart), back, toggle, forward, speed),
  );
  return { element, update };
}
