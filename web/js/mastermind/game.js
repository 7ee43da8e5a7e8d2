// The game of Mastermind. The page keeps a game's code and guesses, and the service does the scoring.

import { confetti, iconButton } from "../art.js";
import { ask, attempt, insist, pause, Refusal } from "../ask.js";
import { confirmed, dialog, menuItem, menuLink } from "../dialogs.js";
import { button, fill, h, line, PRIMARY, soft } from "../dom.js";
import { notify } from "../notices.js";
import { copyable, linkTo } from "../share.js";
import { bar, stage } from "../stage.js";
import { whenSavedElsewhere } from "../storage/items.js";
import { saveOwn } from "../storage/tab.js";
import { DOUBLE_TAP } from "../taps.js";
import { sentences, t } from "../words.js";
import { gameBoard, pointAtRow } from "./board.js";
import { blankDraft, editor } from "./editor.js";
import { chooseGame, freshCode } from "./games.js";
import { keyQueue } from "./keys.js";
import { loadPalette } from "./palette.js";
import { keepGame, openGame, playedSoFar, record, resultsLike, unfinishedGames } from "./record.js";
import { review, statistics, streak } from "./review.js";
import { howToPlay, keyLegend } from "./rules.js";
import { CLASSIC, paletteFor, sizeOf, wayOf } from "./size.js";

/** @import { GameState, GameSoFar } from "../service.js" */
/** @import { Editor } from "./editor.js" */

/** Rows with more pegs get a button that fills them up. */
const SHORT_ROW = 5;
const CLASSIC_TURNS = 10;

/** What is special about this game, or else how to begin. @param {GameState} state */
function firstWords(state) {
  if (state.turns > CLASSIC_TURNS) return t("game.more_turns", { count: state.turns });
  if (state.dodges) return t("way.about_dodging");
  if (state.hard) return t("way.about_hard");
  return wayOf(state) === "bulls" ? t("game.first_digits") : t("game.first_move");
}

/** @param {GameState} state @param {AbortSignal} left */
function confession(state, left) {
  const element = h("p", { class: "remark" }, t("game.never_lied"));
  insist(() => ask("mastermind_fewest_to_catch", sizeOf(state)), left).then(
    (count) => count && fill(element, sentences(t("game.never_lied"), t("game.fewest", { count }))),
  );
  return element;
}

/** @param {HTMLElement} root @param {string} linked a game code from the address @param {AbortSignal} left */
export async function game(root, linked, left) {
  const queue = keyQueue(take, left);
  const before = openGame();
  let played = playedSoFar(before?.code ?? freshCode(CLASSIC));
  let [colors, now] = await Promise.all([loadPalette(), ask("mastermind_game", played)]);
  const palette = () => paletteFor(colors, now);
  let draft = before?.draft.pegs.length === now.pegs ? before.draft : blankDraft(now.pegs);
  /** @type {Editor | undefined} */
  let editing;
  const remark = h("p", { class: "remark", role: "status" });
  const send = button(t("board.guess"), () => queue.add("enter"), PRIMARY);
  const keep = () => left.aborted || saveOwn("game", { code: now.code, draft });

  /** @param {string} key */
  async function take(key) {
    if (!editing) return key === "n" && open(freshCode(now)).then(() => true);
    if (key === "?") return hint();
    if (key !== "enter") return editing.press(key);
    const guess = editing.guess();
    return !guess || advance({ ...played, guesses: [...played.guesses, guess] });
  }

  /** Says whether the game goes on from there. @param {GameSoFar} next */
  async function advance(next) {
    const state = await insist(() => attempt("mastermind_game", next), left);
    if (state instanceof Refusal) {
      fill(remark, h("span", { class: "bad" }, state.message));
      pointAtRow(root, state.reason);
      return false;
    }
    keepGame(next, { playing: null, won: state.rows.length, lost: 0 }[state.status]);
    draft = { ...draft, pegs: draft.pegs.map((color, slot) => (draft.held[slot] ? color : "")) };
    show(next, state, true);
    return state.status === "playing";
  }

  /** @param {GameSoFar} next @param {GameState} state */
  function show(next, state, isNews = false) {
    if (state.code !== now.code) draft = blankDraft(state.pegs);
    [played, now] = [next, state];
    keep();
    draw(isNews);
  }

  /** Opens a game where it was left, or else afresh. @param {string} text a game code, or a link */
  async function open(text) {
    const { code } = await ask("mastermind_game", { code: text, guesses: [], gave_up: false });
    const next = playedSoFar(code);
    show(next, await ask("mastermind_game", next));
  }

  async function hint() {
    const verdict = await insist(() => ask("mastermind_hint", now), left);
    if (verdict.kind !== "hint") return;
    editing?.setAll([...verdict.guess]);
    fill(
      remark,
      sentences(
        t("game.remaining", { count: verdict.remaining }),
        verdict.can_win ? t("game.try_this") : t("game.try_question"),
      ),
    );
  }

  function menu() {
    const giveUp = async () =>
      (await confirmed(t("game.give_up_title"), t("game.give_up_text"), t("game.give_up"))) &&
      advance({ ...played, gave_up: true });
    const shareCode = () =>
      dialog(t("game.share"), () => [
        copyable(t("game.code"), now.shared_code, linkTo(`#/mastermind/${now.shared_code}`)),
        soft(t("game.share_about")),
      ]);
    const others = unfinishedGames().filter(([code]) => code !== now.code).length;
    return [
      menuItem(t("new_game"), () => chooseGame(now, open)),
      others > 0 && menuItem(t("games.unfinished_count", { count: others }), () => chooseGame(now, open)),
      menuItem(t("how_to_play"), () => howToPlay(now, t("rules.game_keys"))),
      menuItem(t("game.share"), shareCode),
      menuItem(t("record.title"), () => dialog(t("record.title"), () => statistics(resultsLike(now.code)))),
      menuLink(t("page.duel"), "#/duel"),
      editing && menuItem(t("game.give_up"), giveUp),
    ];
  }

  /** @param {boolean} isNews */
  function ending(isNews) {
    const guesses = now.rows.length > 0 ? (now.status === "won" ? now.rows.length : 0) : record().results[now.code];
    const lost = played.gave_up ? t("game.gave_up") : t("game.lost");
    const again = button(t("play_again"), () => open(freshCode(now)), { ...PRIMARY, disabled: isNews });
    // It stands where the last guess was sent from.
    pause(2 * DOUBLE_TAP).then(() => again.removeAttribute("disabled"));
    const run = streak(resultsLike(now.code));
    return [
      h("p", { role: "alert", class: "outcome" }, guesses > 0 ? t("game.won", { count: guesses }) : lost),
      now.dodges && confession(now, left),
      guesses > 0 && run > 1 && h("p", { class: "remark" }, t("record.streak", { streak: run })),
      line(now.rows.length > 0 && button(t("review.title"), () => review(palette(), sizeOf(now), played, left)), again),
    ];
  }

  /** @param {Editor} editing */
  const controls = ({ colors: choices, eraser }) => [
    remark,
    choices,
    line(
      eraser,
      iconButton("lock", t("board.hold"), () => queue.add("h"), { "data-repeats": true }),
      now.pegs > SHORT_ROW && iconButton("fill", t("board.fill"), () => queue.add("fill")),
      iconButton("hint", t("board.hint"), () => queue.add("?")),
      send,
    ),
  ];

  function changed() {
    send.disabled = !editing?.guess();
    fill(remark, now.rows.length > 0 ? keyLegend(now) : firstWords(now));
    pointAtRow(root);
  }

  function draw(isNews = false) {
    const edited = () => {
      keep();
      changed();
    };
    const options = {
      draft,
      palette: palette().slice(0, now.colors),
      number: now.rows.length + 1,
      changed: edited,
      tapped: queue.add,
    };
    editing = now.status === "playing" ? editor(options) : undefined;
    changed();
    const name = t(`way.${wayOf(now) ?? "custom"}`);
    const title = button(
      [
        h(
          "strong",
          {},
          editing ? t("game.guesses_left", { count: now.turns - now.rows.length }) : t("page.mastermind"),
        ),
        h("span", {}, name),
      ],
      () => chooseGame(now, open),
      { class: "title", "data-key": "way" },
    );
    fill(
      root,
      stage(
        "pegged",
        bar(
          t("page.mastermind"),
          title,
          menu,
          button("?", () => howToPlay(now, t("rules.game_keys")), { class: "round", "aria-label": t("how_to_play") }),
        ),
        gameBoard(palette(), now, editing?.row, isNews),
        h("div", { class: "tray" }, editing ? controls(editing) : ending(isNews)),
        isNews && now.status === "won" && confetti(),
      ),
    );
  }

  const catchUp = () => JSON.stringify(playedSoFar(now.code)) !== JSON.stringify(played) && open(now.code);
  whenSavedElsewhere("mastermind", catchUp, left);
  if (linked) await insist(() => open(linked), left).catch((error) => notify("trouble", error.message));
  show(played, now);
  history.replaceState(null, "", "#/mastermind");
  queue.start();
}
