// The page of one game of Clue, which may be live, logged or a person's own. It draws what a Playback shows.

import { ask, pause } from "../ask.js";
import { button, card, field, fill, h, line, select } from "../dom.js";
import { load, save } from "../storage.js";
import { DOUBLE_TAP } from "../taps.js";
import { floor } from "./floor.js";
import { autoNotepad, caption, endingCard, handCard, historyRows, playerRows } from "./panels.js";
import { Playback } from "./playback.js";
import { turn } from "./turn.js";

/** @import { Choice, Setup } from "../service.js" */
/** @typedef {{speed: string, notepad: boolean}} Settings */

/** Milliseconds for a frame. @type {Record<string, number>} */
const SPEEDS = { slow: 1600, normal: 800, fast: 250, instant: 0 };

/** @param {Playback} playback @param {Settings} settings */
function controls(playback, settings) {
  const toggle = button("Pause", () => setPaused(!playback.isPaused));
  /** @param {boolean} isPaused */
  function setPaused(isPaused) {
    playback.isPaused = isPaused;
    toggle.textContent = isPaused ? "Play" : "Pause";
  }
  /** @param {number} frames @param {number} duration */
  function step(frames, duration) {
    setPaused(true);
    playback.step(frames, duration);
  }
  const speed = select(Object.keys(SPEEDS), settings.speed);
  speed.addEventListener("change", () => {
    settings.speed = speed.value;
    playback.pace = SPEEDS[settings.speed];
    save("table", settings);
  });
  return line(
    button("Back", () => step(-1, 0), { "data-repeats": true }),
    toggle,
    button("Step", () => step(1, SPEEDS.fast), { "data-repeats": true }),
    field("Speed", speed),
  );
}

/** @param {Setup} setup @param {Playback} playback @param {Settings} settings */
function draw(setup, playback, settings) {
  const board = floor(setup);
  const status = h("p", { "aria-live": "polite" });
  const prompt = h("div");
  const players = h("ul", { class: "players" });
  const history = h("ol", { class: "history", tabindex: 0, "aria-label": "History, latest first" });
  const notes = setup.notepad && autoNotepad(setup.notepad);
  const decide = (/** @type {Choice} */ choice) => playback.decide(choice);
  const drawNotes = () => (settings.notepad ? notes?.show(playback.past) : notes?.clear());

  playback.onNews = () => {
    const news = playback.present;
    const question = news?.asked?.question;
    fill(prompt, question && turn(question, setup, decide), news?.ending && endingCard(setup, news.ending));
    board.light(question?.kind === "move" ? question.destinations : [], (to) => decide({ kind: "move", to }));
    fill(players, playerRows(setup, playback.frame, news?.awaited ?? null));
    const firstControl = prompt.querySelector("button, input");
    // Not at once, or the second of two Enters would answer this question too.
    pause(DOUBLE_TAP).then(() => {
      const isFree = document.activeElement === document.body || document.activeElement === prompt;
      if (firstControl instanceof HTMLElement && isFree) firstControl.focus({ preventScroll: true });
    });
  };
  playback.onFrame = (duration) => {
    board.show(playback.frame.places, playback.frame.walk, duration);
    fill(status, caption(playback.frame));
    fill(history, historyRows(setup, playback.past));
    playback.onNews();
    drawNotes();
  };

  const autoFill = h("input", { type: "checkbox", checked: settings.notepad });
  autoFill.addEventListener("change", () => {
    settings.notepad = autoFill.checked;
    save("table", settings);
    drawNotes();
  });
  return h(
    "div",
    { class: "columns table" },
    h("div", {}, setup.game !== "speed" && board.element, status, controls(playback, settings)),
    h(
      "div",
      {},
      prompt,
      card("Players", players),
      card("History", history),
      setup.notepad && handCard(setup.notepad),
      notes && card("Notepad", h("label", {}, autoFill, " Fill it in for me"), notes.element),
    ),
  );
}

/** Shows the game until the page is left. Returns false at once if the service has no such game.
 * @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {boolean} fromStart */
export async function table(root, id, left, fromStart) {
  const news = await ask("clue_table", { table: id, from: 0 });
  if (!news?.setup) return false;
  const settings = load("table", { speed: "normal", notepad: true });
  const playback = new Playback(id, news, fromStart);
  playback.pace = SPEEDS[settings.speed];
  fill(root, draw(news.setup, playback, settings));
  playback.onFrame(0);
  playback.run(left);
  return true;
}
