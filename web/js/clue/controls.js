// The buttons and the slider that move through a game of Clue.

import { button, field, fill, h, line, select } from "../dom.js";
import { mayBeSecondHalf } from "../taps.js";
import { SPEEDS } from "./settings.js";

/** @import { Playback } from "./playback.js" */
/** @import { Settings } from "./settings.js" */

/** @param {Playback} playback @param {Settings} settings
 * @param {string | null} address of this game, if it can be linked to */
export function controls(playback, settings, address) {
  /** @param {number} frames @param {number} duration */
  function step(frames, duration = 0) {
    playback.isPaused = true;
    playback.step(frames, duration);
  }
  /** @param {boolean} isPaused */
  function setPaused(isPaused) {
    playback.isPaused = isPaused;
    update();
  }
  function restart() {
    playback.step(-Infinity);
    setPaused(false);
  }
  const toggle = button("Pause", () => setPaused(!playback.isPaused));
  const slider = h("input", { type: "range", min: 0, "aria-label": "Position in the game" });
  slider.addEventListener("input", (event) =>
    mayBeSecondHalf(event) ? update() : step(slider.valueAsNumber - playback.position),
  );
  const turn = address ? h("a", { title: "A link to this moment" }) : h("span");
  const speed = select(Object.keys(SPEEDS), settings.speed);
  speed.addEventListener("change", () => {
    settings.change({ speed: speed.value });
    playback.pace = SPEEDS[settings.speed];
  });
  function update() {
    toggle.textContent = playback.isPaused ? "Play" : "Pause";
    slider.max = String(playback.lastPosition);
    slider.valueAsNumber = playback.position;
    fill(turn, `Turn ${Math.max(1, playback.frame.turn)}`);
    if (address) turn.setAttribute("href", `${address}/${playback.position}`);
  }
  const element = h(
    "div",
    { class: "controls" },
    h(
      "div",
      { class: "stepper" },
      button("Back", () => step(-1), { "data-repeats": true }),
      slider,
      button("Step", () => step(1, SPEEDS.fast), { "data-repeats": true }),
    ),
    line(toggle, address && button("Restart", restart), field("Speed", speed), turn),
  );
  return { element, update };
}
