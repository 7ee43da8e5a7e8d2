// The page of one game of Clue, which may be live, logged or a person's own. It draws what a Playback shows.

import { ask, pause } from "../ask.js";
import { button, card, fill, h } from "../dom.js";
import { DOUBLE_TAP } from "../taps.js";
import { controls } from "./controls.js";
import { floor } from "./floor.js";
import { notes } from "./notes.js";
import { caption, endingCard, handCard, historyRows, outcome, playerRows } from "./panels.js";
import { Playback } from "./playback.js";
import { SPEEDS, settingsFor } from "./settings.js";
import { turn } from "./turn.js";

/** @import { Choice, Setup } from "../service.js" */
/** @import { Settings } from "./settings.js" */

/** Brings a new question into view, and gives it the keyboard unless that is in use. @param {HTMLElement} prompt */
async function attendTo(prompt) {
  const firstControl = prompt.querySelector("button, input");
  prompt.scrollIntoView({ block: "nearest" });
  // Not at once, or the second of two Enters would answer this question too.
  await pause(DOUBLE_TAP);
  const isFree = document.activeElement === document.body || document.activeElement === prompt;
  if (firstControl instanceof HTMLElement && isFree) firstControl.focus({ preventScroll: true });
}

/** @param {Setup} setup @param {Playback} playback @param {Settings} settings
 * @param {string | null} address @param {AbortSignal} left */
function draw(setup, playback, settings, address, left) {
  const board = floor(setup);
  const status = h("p", { class: "status", "aria-live": "polite" });
  const notice = h("div", { "aria-live": "polite" });
  const prompt = h("div", { class: "prompt" });
  const players = h("ul", { class: "players" });
  const history = h("ol", { class: "history", tabindex: 0, "aria-label": "History, latest first" });
  const buttons = controls(playback, settings, address);
  const notepad = setup.notepad && notes(setup.notepad, settings, () => playback.past, left);
  const decide = (/** @type {Choice} */ choice) => playback.decide(choice);
  const drawStatus = () =>
    fill(status, caption(playback.frame, playback.present?.asked?.question, settings.coordinates));

  playback.onNews = () => {
    const news = playback.present;
    const question = news?.asked?.question;
    const isLookingBack = !news && playback.isAsked && playback.isPaused;
    fill(
      prompt,
      question && turn(question, setup, decide),
      news?.ending && endingCard(setup, news.ending),
      isLookingBack &&
        h(
          "p",
          {},
          button("Go to your turn", () => playback.step(Infinity), { class: "primary" }),
        ),
    );
    board.light(question?.kind === "move" ? question.destinations : [], (to) => decide({ kind: "move", to }));
    fill(players, playerRows(setup, playback.frame, news?.awaited ?? null));
    drawStatus();
    buttons.update();
    if (question && !playback.isPaused) attendTo(prompt);
  };
  playback.onFrame = (duration) => {
    board.show(playback.frame.places, playback.frame.walk, duration);
    fill(history, historyRows(setup, playback.past));
    const latest = outcome(setup, playback.past);
    // Drawn again, it would be read aloud again.
    if (notice.textContent !== (latest ? latest.textContent : "")) fill(notice, latest);
    playback.onNews();
    notepad?.update();
  };

  const coordinates = h("input", { type: "checkbox", checked: settings.coordinates });
  coordinates.addEventListener("change", () => {
    settings.change({ coordinates: coordinates.checked });
    board.showCoordinates(settings.coordinates);
    drawStatus();
  });
  board.showCoordinates(settings.coordinates);
  const hasBoard = setup.game !== "speed";
  const record = [
    card("Players", players),
    card("History", history),
    hasBoard && h("label", { class: "tick" }, coordinates, "Show coordinates"),
  ];
  // A person's notepad comes first, so the record moves under the board.
  return h(
    "div",
    { class: "columns table" },
    h("div", {}, hasBoard && board.element),
    h(
      "div",
      { class: "beside" },
      // A watcher taps the buttons again and again, so nothing that changes its height is above them.
      address ? [buttons.element, status, prompt] : [status, notice, prompt, buttons.element],
      setup.notepad && notepad ? [notepad.element, handCard(setup.notepad)] : record,
    ),
    notepad && h("div", {}, record),
  );
}

/** Shows the game until the page is left. Returns false at once if the service has no such game.
 * A person's own game opens at the present. A watched one has an `address`, and opens at its start, or paused
 * at the `moment` that a link names.
 * @param {HTMLElement} root @param {string} id @param {AbortSignal} left
 * @param {{address: string, moment: string} | null} watched */
export async function table(root, id, left, watched) {
  const news = await ask("clue_table", { table: id, from: 0 });
  if (!news?.setup) return false;
  const settings = settingsFor(id);
  const isLinked = /^\d+$/.test(watched?.moment ?? "");
  const start = isLinked ? Number(watched?.moment) : 0;
  const playback = new Playback(id, news, watched ? start : Infinity);
  playback.isPaused = isLinked;
  playback.pace = SPEEDS[settings.speed];
  fill(root, draw(news.setup, playback, settings, watched?.address ?? null, left));
  playback.onFrame(0);
  playback.run(left);
  return true;
}
