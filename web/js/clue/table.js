// The page of one game of Clue, which may be live, logged or a person's own. It draws what a Playback shows.

import { ask, pause } from "../ask.js";
import { button, card, fill, h } from "../dom.js";
import { DOUBLE_TAP } from "../taps.js";
import { controls } from "./controls.js";
import { floor } from "./floor.js";
import { notes } from "./notes.js";
import { caption, endingCard, handCard, historyRows, outcome, playerRows } from "./panels.js";
import { Playback } from "./playback.js";
import { autoFillFor, SPEEDS, settingsFor } from "./settings.js";
import { turn } from "./turn.js";

/** @import { Choice, Setup } from "../service.js" */
/** @import { Company } from "./company.js" */
/** @import { Settings } from "./settings.js" */

/** Brings a new question into view, and gives it the keyboard unless that is in use.
 * @param {HTMLElement} prompt @param {Element} mainThing what must be in view, if not both fit */
async function attendTo(prompt, mainThing) {
  const firstControl = prompt.querySelector("button, input");
  prompt.scrollIntoView({ block: "nearest" });
  mainThing.scrollIntoView({ block: "nearest" });
  // Not at once, or the second of two Enters would answer this question too.
  await pause(DOUBLE_TAP);
  const isFree = document.activeElement === document.body || document.activeElement === prompt;
  if (firstControl instanceof HTMLElement && isFree) firstControl.focus({ preventScroll: true });
}

/** Calls `redraw` only for a state that differs from the last, so that half-made choices outlast other news. */
function whenChanged() {
  let last = "";
  return (/** @type {unknown} */ state, /** @type {() => void} */ redraw) => {
    const text = JSON.stringify(state);
    if (text === last) return;
    last = text;
    redraw();
  };
}

/** A watched game has an `address`, and one with people has their `company`.
 * @typedef {{address?: string, company?: Company}} Occasion */

/** @param {Setup} setup @param {Playback} playback @param {Settings} settings @param {Occasion} occasion
 * @param {AbortSignal} left */
function draw(setup, playback, settings, { address, company }, left) {
  const board = floor(setup);
  const status = h("p", { class: "status", "aria-live": "polite" });
  const notice = h("div", { "aria-live": "polite" });
  const prompt = h("div", { class: "prompt" });
  const banner = h("div", { class: "banner", "aria-live": "polite" });
  const options = h("div");
  const players = h("ul", { class: "players" });
  const history = h("ol", { class: "history", tabindex: 0, "aria-label": "History, latest first" });
  const buttons = controls(playback, settings, address ?? null);
  const notepad =
    setup.notepad &&
    notes(
      setup.notepad,
      `${settings.table}/${setup.you}`,
      autoFillFor(settings, playback.viewpoint.seat),
      () => playback.past,
      left,
    );
  const decide = (/** @type {Choice} */ choice) => playback.decide(choice);
  const drawStatus = () =>
    fill(status, caption(setup, playback.frame, playback.present?.asked?.question, settings.coordinates));

  /** @param {boolean} isLookingBack */
  function drawPrompt(isLookingBack) {
    const { asked, ending, party } = playback.present ?? {};
    const question = asked?.question;
    fill(
      prompt,
      question && turn(question, setup, decide),
      ending && endingCard(setup, ending, party && company?.afterGame(party)),
      isLookingBack &&
        h(
          "p",
          {},
          button("Go to the present", () => playback.step(Infinity), { class: "primary" }),
        ),
    );
    board.light(question?.kind === "move" ? question.destinations : [], (to) => decide({ kind: "move", to }));
    if (question && !playback.isPaused) attendTo(prompt, question.kind === "move" ? board.element : prompt);
    else if (ending && company) prompt.scrollIntoView({ block: "nearest" });
  }

  function drawCompany() {
    const { latest, present } = playback;
    fill(players, playerRows(setup, playback.frame, present?.awaited ?? null, latest.party));
    if (!company || !latest.party) return;
    fill(banner, company.banner(latest, present !== null));
    const more = company.options(latest.party);
    if (!more.isConnected) options.append(more);
    if (banner.querySelector(".primary")) attendTo(banner, banner);
  }

  const [onPrompt, onCompany, onStatus] = [whenChanged(), whenChanged(), whenChanged()];
  playback.onNews = () => {
    const { latest, present, position } = playback;
    const isLookingBack = !present && playback.isPaused && company !== undefined;
    onStatus([position, present?.asked], drawStatus);
    onCompany([position, latest.party, present?.awaited, present?.suggestion, !present?.asked], drawCompany);
    onPrompt([present?.asked, present?.ending, isLookingBack], () => drawPrompt(isLookingBack));
    buttons.update();
  };
  playback.onFrame = (duration) => {
    const { places, happening } = playback.frame;
    board.show(places, happening.kind === "walk" ? happening : null, duration);
    fill(history, historyRows(setup, playback.past));
    const latest = outcome(setup, playback.past, Boolean(playback.present?.ending));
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
    card("Players", players, options),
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
      address ? [buttons.element, status, prompt] : [status, notice, banner, prompt, buttons.element],
      setup.notepad && notepad ? [notepad.element, handCard(setup.notepad)] : record,
    ),
    notepad && h("div", {}, record),
  );
}

/** Draws what `playback` shows, from now on.
 * @param {HTMLElement} root @param {Setup} setup @param {Playback} playback @param {AbortSignal} left
 * @param {Occasion} occasion */
export function showGame(root, setup, playback, left, occasion) {
  const settings = settingsFor(`${playback.viewpoint.table}/${playback.latest.number}`);
  playback.pace = SPEEDS[settings.speed];
  fill(root, draw(setup, playback, settings, occasion, left));
  playback.onFrame(0);
}

/** Shows a game from its start, or paused at the `moment` that a link names. Returns false if there is no such game.
 * @param {HTMLElement} root @param {string} table @param {AbortSignal} left @param {string} address @param {string} moment */
export async function watchGame(root, table, left, address, moment) {
  const viewpoint = { table, keys: [], seat: null };
  const news = await ask("clue_table", { ...viewpoint, from: 0, revision: null });
  if (!news?.setup) return false;
  const isLinked = /^\d+$/.test(moment);
  const playback = new Playback(viewpoint, news, isLinked ? Number(moment) : 0);
  playback.isPaused = isLinked;
  showGame(root, news.setup, playback, left, { address });
  playback.run(left);
  return true;
}
