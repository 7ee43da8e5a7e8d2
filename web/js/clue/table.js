// The screen of one game of Clue, which may be live, logged or a person's own. It draws what a Playback shows.

import { art, icon } from "../art.js";
import { pause } from "../ask.js";
import { dialog, menuItem } from "../dialogs.js";
import { button, checkbox, fill, h, line, PRIMARY, QUIET, whenChanged } from "../dom.js";
import { bar, stage } from "../stage.js";
import { DOUBLE_TAP } from "../taps.js";
import { t } from "../words.js";
import { cardBack, cardFace } from "./cards.js";
import { castOf } from "./cast.js";
import { controls } from "./controls.js";
import { endingInWords, reviewButton } from "./ending.js";
import { answerInWords, happeningInWords, historyList, isBy, missedBy } from "./events.js";
import { floor } from "./floor.js";
import { Notes } from "./notes.js";
import { playerList, playerStrip } from "./players.js";
import { howToPlay, noteTaught, tip } from "./rules.js";
import { changeSettings, settings, speedControl } from "./settings.js";
import { dealing, finale, spotlightOn } from "./spotlight.js";
import { headline, turn } from "./turn.js";

/** @import { Child } from "../dom.js" */
/** @import { Choice, Question, Setup } from "../service.js" */
/** @import { Playback } from "./playback.js" */

/** A watched game has an `address`, and one with people has their `company`.
 * @typedef {object} Occasion
 * @property {string} [address]
 * @property {import("./company.js").Company} [company]
 * @property {boolean} hasAnimals
 * @property {() => Child} menu its own part of the menu
 * @property {Child} [footer]
 */

/** The games and seats whose deal has been seen since the page was loaded. */
const dealsSeen = new Set();

/** Gives a new question the keyboard, unless that is in use. @param {HTMLElement} prompt */
async function attendTo(prompt) {
  const control =
    prompt.querySelector(".choices button") ??
    prompt.querySelector(".primary:enabled") ??
    prompt.querySelector("button");
  // Not at once, or the second of two Enters would answer this question too.
  await pause(DOUBLE_TAP);
  const isFree = document.activeElement === document.body || document.activeElement === prompt;
  if (control instanceof HTMLElement && isFree) control.focus({ preventScroll: true });
}

/** The hand, and the button that opens the notepad over the board. @param {string[] | undefined} hand @param {HTMLElement} screen */
function handRow(hand, screen) {
  if (!hand) return h("div", { class: "hand", "aria-hidden": "true" }, cardBack(), cardBack(), cardBack());
  const setOpen = (/** @type {boolean} */ isOpen) => {
    screen.classList.toggle("with-notes", isOpen);
    opener.setAttribute("aria-expanded", `${isOpen}`);
    fill(opener, icon(isOpen ? "close" : "pad"), h("span", {}, t("nav.notepad")));
  };
  const opener = button("", () => setOpen(!screen.matches(".with-notes")), { class: "opener" });
  screen.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  setOpen(false);
  return h(
    "div",
    { class: "hand", role: "group", "aria-label": t("clue.hand") },
    hand.map((card) => cardFace(card)),
    opener,
  );
}

/** Draws what `playback` shows, from now on.
 * @param {HTMLElement} root @param {Setup} setup @param {Playback} playback @param {AbortSignal} left @param {Occasion} occasion */
export function showGame(root, setup, playback, left, occasion) {
  const { address, company } = occasion;
  const { game, you, notepad } = setup;
  const cast = castOf(setup, playback.latest.party, occasion.hasAnimals);
  const scene = { cast, rooms: setup.floor.rooms };
  const owner = `${playback.viewpoint.table}/${playback.latest.number}/${you}`;
  const board = game === "speed" ? null : floor(setup.floor, cast);
  const notes = notepad && new Notes(notepad, cast, owner, playback.viewpoint.seat, left);
  const speed = speedControl(playback, !company);
  const transport = address ? controls(playback, address, speed) : null;
  const strip = h("ol", { class: "strip" });
  const spotlight = h("div", { class: "spotlight", "aria-hidden": "true" });
  const news = h("p", { class: "news", role: "status" });
  const prompt = h("div", { class: "prompt" });
  const log = h("div", { class: "log", tabindex: 0, role: "group", "aria-label": t("clue.history") });
  let isDealing = notepad !== null && !dealsSeen.has(owner) && !playback.hasBegunFor(you);
  let fading = 0;

  /** @param {Choice} choice */
  function decide(choice) {
    const question = playback.latest.asked?.question;
    if (question) noteTaught(game, question);
    return playback.decide(choice);
  }

  function skip() {
    if (company && !isDealing && !playback.present) playback.step(Infinity);
  }

  function begin() {
    isDealing = false;
    dealsSeen.add(owner);
    playback.setPaused(false);
    playback.onFrame(0);
  }

  /** A person with cards is spared the walks, which would bury the suggestions. */
  const history = () =>
    historyList(
      scene,
      playback.past.filter(({ happening }) => happening.kind !== "walk" || !notepad),
    );

  /** @param {Question} question @param {number} seat */
  function questionOf(question, seat) {
    const missed = missedBy(playback.past, seat);
    const catchUp = () => dialog(t("clue.since_title"), () => historyList(scene, missed));
    const aside = missed.length > 0 && button(t("clue.since", { count: missed.length }), catchUp, QUIET);
    return [tip(game, question), turn(question, { scene, frame: playback.frame, seat, notes, decide, aside })];
  }

  function promptNow() {
    const { present } = playback;
    if (isDealing)
      return [
        headline(t("clue.your_cards")),
        h("p", {}, t("clue.dealt")),
        line(button(t("clue.begin"), begin, PRIMARY)),
      ];
    if (!present) return company && line(button(t("clue.skip"), skip));
    if (present.ending) {
      const review = reviewButton(cast, present.ending, notes?.naming, left);
      return [endingInWords(cast, present.ending), company?.afterGame(present, review) ?? line(review)];
    }
    if (present.asked && present.awaited !== null) return questionOf(present.asked.question, present.awaited);
    return company?.waiting(present, cast);
  }

  /** The line under the board. While a person is asked, it has only what the question does not say. */
  function newsNow() {
    const { frame, present } = playback;
    const { happening } = frame;
    const kind = present?.asked?.question.kind;
    if (isDealing || present?.ending) return null;
    if (you !== null && frame.out[you]) return h("span", { class: "bad" }, t("clue.you_are_out"));
    if (kind === "accuse" && happening.kind === "suggestion" && isBy(frame, you)) return answerInWords(cast, happening);
    if (kind === "declare")
      return missedBy(playback.past, you)
        .slice(-1)
        .map((missed) => happeningInWords(scene, missed.happening));
    const end = happening.kind === "walk" && settings().coordinates && happening.path.at(-1);
    return (
      !kind && [happeningInWords(scene, happening), end && end.kind === "corridor" && ` (${t("turn.square", end)})`]
    );
  }

  /** @param {number} duration */
  function drawSpotlight(duration) {
    const { frame, present } = playback;
    const stays = !board || !company || (present?.asked?.question.kind === "accuse" && isBy(frame, you));
    clearTimeout(fading);
    spotlight.classList.toggle("still", duration === 0 && !isDealing && !present?.ending);
    if (isDealing) return fill(spotlight, dealing(notepad?.hand ?? []));
    if (present?.ending) return fill(spotlight, finale(cast, present.ending));
    const shown = (duration > 0 || stays) && spotlightOn(cast, frame.happening, frame.turn);
    fill(spotlight, shown || (!board && art("envelope")));
    if (!stays || frame.happening.kind === "walk") fading = setTimeout(() => fill(spotlight), duration);
  }

  const [onPrompt, onNews, onStrip, onEnding] = [whenChanged(), whenChanged(), whenChanged(), whenChanged()];
  playback.onNews = () => {
    const { latest, present, position, frame } = playback;
    const question = isDealing ? undefined : present?.asked?.question;
    const active = present ? present.awaited : "seat" in frame.happening ? frame.happening.seat : null;
    onStrip([position, active], () => fill(strip, playerStrip(scene, frame, active, game === "race")));
    onNews([position, present?.asked, present?.ending, isDealing], () => fill(news, newsNow()));
    onEnding(present?.ending ?? null, () => drawSpotlight(0));
    const ticked = you ?? active ?? present?.ending?.winner ?? null;
    if (game === "race") board?.tick(ticked === null ? [] : frame.visited[ticked]);
    const isAsked = Boolean(question) || isDealing;
    onPrompt(
      [isDealing, question && present?.asked, !isAsked && present && { ...present, revision: 0, frames: 0, setup: 0 }],
      () => {
        if (notes) notes.onChange = () => {};
        fill(prompt, promptNow());
        const move = question?.kind === "move" ? question : null;
        if (move || (board && question?.kind === "suggest")) fill(spotlight);
        board?.light(move?.destinations ?? [], move?.headings ?? [], (to) => decide({ kind: "move", to }));
        if (company && (present || isDealing)) attendTo(prompt);
      },
    );
    prompt.classList.toggle("sent", playback.isSending);
    company?.update(latest, cast);
    transport?.update();
  };
  playback.onFrame = (duration) => {
    board?.show(playback.frame, duration);
    notes?.show(playback.past);
    playback.onNews();
    if (!playback.present?.ending) drawSpotlight(duration);
    if (!notes) fill(log, history());
  };

  /** @param {boolean} coordinates */
  function showCoordinates(coordinates) {
    changeSettings({ coordinates });
    board?.showCoordinates(coordinates);
  }
  const players = () =>
    playerList(scene, playback.frame, playback.latest.party, game === "race", (seat) =>
      company?.offerFor(playback.latest, seat),
    );
  const menu = () => [
    menuItem(t("clue.history"), () => dialog(t("clue.history"), history)),
    menuItem(t("clue.players"), () => dialog(t("clue.players"), players)),
    menuItem(t("how_to_play"), () => howToPlay(game)),
    occasion.menu(),
    line(company && speed, board && checkbox(t("clue.coordinates"), settings().coordinates, showCoordinates)),
  ];

  const screen = stage(`mansion ${notes ? "has-notes" : ""}`, bar(t("page.clue"), strip, menu));
  const field = h("div", { class: `felt ${board ? "" : "bare"}`, onclick: skip }, board?.element, spotlight);
  const desk = h("div", { class: "desk" }, company?.notice, news, prompt, transport?.element, occasion.footer);
  screen.append(
    field,
    desk,
    company && game !== "race" ? handRow(notepad?.hand, screen) : "",
    notes ? notes.element : log,
  );
  board?.showCoordinates(settings().coordinates);
  playback.isPaused ||= isDealing;
  fill(root, screen);
  playback.onFrame(0);
}
