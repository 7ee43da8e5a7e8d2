// The game of Mastermind. The page keeps a game's code and guesses, and the service does the scoring.

import { orRefusal, Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { asKey, dropKeys, keep, onDevice, to } from "../core/state.js";
import { say } from "../phrases.js";
import { CONFETTI, iconButton } from "../ui/art.js";
import { button, line, PRIMARY, soft } from "../ui/controls.js";
import { menuItem, menuLink, question, toShow } from "../ui/dialogs.js";
import { copyable } from "../ui/share.js";
import { sound, soundSwitch } from "../ui/sounds.js";
import { bar, stage } from "../ui/stage.js";
import { sentences, t } from "../words.js";
import { gameBoard } from "./board.js";
import { blankDraft, colorChoices, editedRow, eraser, guessIn, pressed } from "./editor.js";
import { gameChooser, openGame, openNewGame } from "./games.js";
import { paletteOf } from "./palette.js";
import { playedSoFar, resultsLike, streak, unfinishedGames, withGame, withHint } from "./record.js";
import { review, statistics } from "./review.js";
import { howToPlay, keyLegend } from "./rules.js";
import { CLASSIC, sizeOf, wayOf } from "./ways.js";

/** @import { Message, Page, State } from "../core/state.js" */
/** @import { Color, GameState, GameSoFar } from "../service.js" */
/** @import { Editor, Pen } from "./editor.js" */
/** What stands under the board until the row is next changed. `wrong` is a row that it points at.
 * @typedef {{text: string, isBad?: boolean, wrong?: number | null}} Remark */
/** `isNews` is whether the last row has been played on this visit, and `nudged` names the row that a nudge was given for.
 * @typedef {State & {pen: Pen, remark: Remark | null, isNews: boolean, nudged?: string}} Playing */

/** Rows with more pegs get a button that fills them up. */
const SHORT_ROW = 5;
const CLASSIC_TURNS = 10;

/** @param {Playing} state */
function present({ stored, answers, pen }) {
  const played = playedSoFar(stored.mastermind, stored.game?.code ?? "");
  const game = answers.need("mastermind_game", played);
  const draft = stored.game?.draft.pegs.length === game.pegs ? stored.game.draft : blankDraft(game.pegs);
  return { played, game, editor: { ...draft, ...pen } };
}

/** @param {Playing} state @param {Editor} editor @param {Remark | null} remark @returns {Playing} */
const withEditor = (state, { pegs, held, ...pen }, remark = null) =>
  keep({ ...state, pen, remark }, { game: { code: present(state).game.code, draft: { pegs, held } } });

/** @param {Refusal} refusal @param {Color[]} palette @returns {Remark} */
export const remarkOn = ({ message, reason }, palette) => ({
  text: reason.kind === "rule" ? say(reason.phrase, { palette }) : message,
  isBad: true,
  wrong: reason.kind === "rule" ? reason.row : null,
});

/** @param {Playing} state @param {GameSoFar} next @returns {Playing} */
function advance(state, next) {
  const game = orRefusal(() => state.answers.need("mastermind_game", next));
  if (game instanceof Refusal)
    return dropKeys({ ...state, remark: remarkOn(game, paletteOf(state, present(state).game)) });
  const { pegs, held } = present(state).editor;
  const cleared = withEditor(state, { held, pegs: pegs.map((color, slot) => (held[slot] ? color : "")) });
  const result = { playing: null, won: game.rows.length, lost: 0 }[game.status];
  const kept = keep({ ...cleared, isNews: true }, { mastermind: withGame(state.stored.mastermind, next, result) });
  return game.status === "playing"
    ? sound(kept, "scored")
    : sound(dropKeys(kept), game.status === "won" ? "won" : "ended");
}

/** @param {Playing} state @param {string} code */
function giveUp(state, code) {
  const { played, game } = present(state);
  return game.code === code && game.status === "playing" ? advance(state, { ...played, gave_up: true }) : state;
}

/** @param {Playing} state @param {string} code of the game that has ended */
function playAgain(state, code) {
  const { game } = present(state);
  return game.code === code ? openNewGame(state, game) : state;
}

/** The first thing that the latest row shows, or else where to start. @param {Playing} state @returns {Remark} */
function nudge(state) {
  const { game } = present(state);
  const steps = game.rows.length > 0 ? state.answers.need("mastermind_explain", game).steps : [];
  // A step inside a supposition, or the one that ends it, cannot be followed on its own.
  const step = steps.find(
    ({ uses, is_in_case }, place) =>
      !is_in_case && !steps[place - 1]?.is_in_case && `${uses}` === `${game.rows.length - 1}`,
  );
  const otherwise = game.rows.length > 0 ? t("game.nudge_fit") : t("game.nudge_start");
  return {
    text: sentences(step ? say(step.phrase, { palette: paletteOf(state, game) }) : otherwise, t("game.tap_again")),
  };
}

/** The first tap nudges, and the second fills the row in, around any peg that is held. @param {Playing} state @returns {Playing} */
function hint(state) {
  const { game, editor } = present(state);
  const nudged = `${game.code} ${game.rows.length}`;
  if (state.nudged !== nudged) return { ...state, nudged, remark: nudge(state) };
  const verdict = state.answers.need("mastermind_hint", game);
  if (verdict.kind !== "hint") return state;
  const pegs = [...verdict.guess].map((color, slot) => (editor.held[slot] && editor.pegs[slot]) || color);
  const advice =
    pegs.join("") !== verdict.guess
      ? t("game.held_differs")
      : verdict.can_win
        ? t("game.try_this")
        : t("game.try_question");
  const text = sentences(t("game.remaining", { count: verdict.remaining }), advice);
  const hinted = keep(state, { mastermind: withHint(state.stored.mastermind, game.code) });
  return withEditor(hinted, { held: editor.held, pegs }, { text });
}

/** @param {Playing} state @param {string} key @returns {Playing} */
function takeKey(state, key) {
  const { played, game, editor } = present(state);
  if (game.status !== "playing") return key === "n" ? openNewGame(state, game) : state;
  if (key === "?") return hint(state);
  if (key !== "enter") return withEditor(state, pressed(editor, paletteOf(state, game), key));
  const guess = guessIn(editor);
  return guess ? advance(state, { ...played, guesses: [...played.guesses, guess] }) : state;
}

/** @param {string} key */
const press = (key) => asKey(to(takeKey, key));

/** @param {Playing} before @param {string} linked a game code from the address */
function open(before, linked) {
  before.answers.peek("palette", null);
  const state = onDevice(before, "rename", "#/mastermind");
  const opened = linked ? orRefusal(() => openGame(state, linked)) : null;
  if (opened && !(opened instanceof Refusal)) return opened;
  return { ...(state.stored.game ? state : openNewGame(state, CLASSIC)), trouble: opened?.message ?? "" };
}

/** What is special about this game, or else how to begin. @param {GameState} game */
function firstWords(game) {
  if (game.turns > CLASSIC_TURNS) return t("game.more_turns", { count: game.turns });
  if (game.dodges) return t("way.about_dodging");
  if (game.hard) return t("way.about_hard");
  return wayOf(game) === "bulls" ? t("game.first_digits") : t("game.first_move");
}

/** @param {Remark | null} remark @param {import("../core/nodes.js").Child} otherwise */
export const remarkLine = (remark, otherwise) =>
  h(
    "p",
    { class: "remark", role: "status" },
    remark ? h("span", { class: remark.isBad && "bad" }, remark.text) : otherwise,
  );

/** @param {Message} message */
export const askToGiveUp = (message) =>
  toShow(question, { title: t("game.give_up_title"), text: t("game.give_up_text"), yes: t("game.give_up"), message });

/** @param {Playing} state @param {{code: string}} data */
const gameCode = (state, { code }) => ({
  title: t("game.share"),
  body: () => [
    copyable(state, t("game.code"), code, `${state.device.address}#/mastermind/${code}`),
    soft(t("game.share_about")),
  ],
});

/** @param {Playing} state @param {{code: string}} data */
const ownRecord = ({ stored }, { code }) => ({
  title: t("record.title"),
  body: () => statistics(resultsLike(stored.mastermind, code), streak(stored.mastermind, code)),
});

/** @param {GameState} game */
const chooseGame = (game) => toShow(gameChooser, { current: sizeOf(game) });
/** @param {GameState} game */
const showRules = (game) => toShow(howToPlay, { size: game, keys: t("rules.game_keys") });

/** @param {Playing} state */
function menu(state) {
  const { game } = present(state);
  const count = unfinishedGames(state.stored.mastermind, game.code).length;
  return [
    menuItem(t("new_game"), chooseGame(game)),
    count > 0 && menuItem(t("games.unfinished_count", { count }), chooseGame(game)),
    menuItem(t("how_to_play"), showRules(game)),
    menuItem(t("game.share"), toShow(gameCode, { code: game.shared_code })),
    menuItem(t("record.title"), toShow(ownRecord, game)),
    menuLink(t("page.duel"), "#/duel"),
    game.status === "playing" && menuItem(t("game.give_up"), askToGiveUp(to(giveUp, game.code))),
    soundSwitch(state),
  ];
}

/** Review stands where the last guess was sent from, as a second tap on it costs nothing. @param {Playing} state */
function ending(state) {
  const [{ played, game }, record] = [present(state), state.stored.mastermind];
  const guesses = game.rows.length > 0 ? (game.status === "won" ? game.rows.length : 0) : record.results[game.code];
  const lost = (record.games[game.code] ?? played).gave_up ? t("game.gave_up") : t("game.lost");
  const fewest = game.dodges && state.answers.peek("mastermind_fewest_to_catch", sizeOf(game));
  const run = record.hinted?.includes(game.code) ? 0 : streak(record, game.code);
  return [
    h("p", { role: "alert", class: "outcome" }, guesses > 0 ? t("game.won", { count: guesses }) : lost),
    game.dodges &&
      h("p", { class: "remark" }, sentences(t("game.never_lied"), !!fewest && t("game.fewest", { count: fewest }))),
    guesses > 0 && run > 1 && h("p", { class: "remark" }, t("record.streak", { streak: run })),
    line(
      button(t("play_again"), to(playAgain, game.code), PRIMARY),
      game.rows.length > 0 && button(t("review.title"), toShow(review, { size: sizeOf(game), played })),
    ),
  ];
}

/** @param {Playing} state */
function view(state) {
  const { game, editor } = present(state);
  const [{ remark, isNews }, palette, isOn] = [state, paletteOf(state, game), game.status === "playing"];
  const heading = isOn ? t("game.guesses_left", { count: game.turns - game.rows.length }) : t("page.mastermind");
  const title = [h("strong", {}, heading), h("span", {}, t(`way.${wayOf(game) ?? "custom"}`))];
  const help = button("?", showRules(game), { class: "round", "aria-label": t("how_to_play") });
  const current = isOn && editedRow(editor, palette, game.rows.length + 1, press);
  const controls = isOn && [
    remarkLine(remark, game.rows.length > 0 ? keyLegend(game) : firstWords(game)),
    colorChoices(palette, press),
    line(
      eraser(press),
      iconButton("lock", t("board.hold"), press("h"), { "data-repeats": true }),
      game.pegs > SHORT_ROW && iconButton("fill", t("board.fill"), press("fill")),
      iconButton("hint", t("board.hint"), press("?")),
      button(t("board.guess"), press("enter"), { ...PRIMARY, disabled: !guessIn(editor) }),
    ),
  ];
  return stage(
    "pegged",
    bar(t("page.mastermind"), button(title, chooseGame(game), { class: "title" }), menu, help),
    gameBoard(palette, game, { current, isNews, wrong: remark?.wrong }),
    h("div", { class: "tray" }, controls, !isOn && ending(state)),
    isNews && game.status === "won" && CONFETTI,
  );
}

/** @type {Page<Playing>} */
export const game = {
  stores: ["game", "mastermind", "sounds"],
  initial: { pen: {}, remark: null, isNews: false },
  open,
  view,
  key: (_, key) => press(key),
};
