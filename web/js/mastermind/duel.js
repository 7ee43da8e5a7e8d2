// Mastermind for two: one hides a code and the other breaks it, on one device or through a link.

import { orRefusal, Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { asKey, dropKeys, keep, onDevice, set, take, to } from "../core/state.js";
import { inAllTabs } from "../storage/store.js";
import { CONFETTI } from "../ui/art.js";
import { button, field, form, line, PRIMARY, panel, select, textBox } from "../ui/controls.js";
import { menuItem, openDialog, question, toShow } from "../ui/dialogs.js";
import { sharing } from "../ui/share.js";
import { bar, stage } from "../ui/stage.js";
import { t } from "../words.js";
import { board, gameBoard } from "./board.js";
import { includes, LONGEST_NAME, MOST_ROUNDS, pageOf, readLink } from "./duel-link.js";
import { breakerOf, outcomeInWords, pastRound, scoreTable, winnerInWords } from "./duel-score.js";
import { blankDraft, colorChoices, editedRow, eraser, guessIn, pressed } from "./editor.js";
import { askToGiveUp, remarkLine, remarkOn } from "./game.js";
import { paletteOf } from "./palette.js";
import { howToPlay, keyLegend } from "./rules.js";
import { sizeFields } from "./size.js";
import { sizeOf } from "./ways.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Message, Page } from "../core/state.js" */
/** @import { GameSoFar } from "../service.js" */
/** @import { Match } from "./duel-link.js" */
/** @import { Draft } from "./editor.js" */
/** @import { Size } from "./ways.js" */
/** With no names, no match has begun. `isSeen` is whether the last round's outcome has been. `own` is the player
 * whose device this is, once the match has gone by link.
 * @typedef {Match & {size: Size, draft: Draft, isSeen?: boolean, own?: number}} Duel */
/** @typedef {{names: string[], codesEach: number, size?: Size, isCustom?: boolean}} Plan */
/** A code that is being hidden is not stored, as the rival could be the one to reopen the page.
 * @typedef {import("./game.js").Playing & {hidden: Draft | null, plan: Plan}} Dueling */

/** What links and storage hold for a name that was left blank, in every language. @param {number} player */
const unnamed = (player) => `Player ${player + 1}`;

const CODES_EACH = [1, 2, 3, 5, 10];
const AT_REST = { pen: {}, remark: null, isNews: false, hidden: null };

/** All are asked for before any is waited for. @param {Dueling} state @param {GameSoFar[]} played */
function gamesOf({ answers }, played) {
  // A round that another follows is over, even if its board has since got more turns.
  const rounds = played.map((round, number) => (number < played.length - 1 ? { ...round, gave_up: true } : round));
  for (const round of rounds) answers.look("mastermind_game", round);
  return rounds.map((round) => answers.need("mastermind_game", round));
}

/** @param {Dueling} state */
function present(state) {
  const match = state.stored.duel;
  const games = gamesOf(state, match.rounds);
  const last = games.at(-1);
  const isOver = last?.status !== "playing" && games.length >= (match.length ?? MOST_ROUNDS);
  /** @type {"breaking" | "broken" | "over" | "hiding"} */
  const phase =
    last?.status === "playing" ? "breaking" : last && match.isSeen === false ? "broken" : isOver ? "over" : "hiding";
  const draft = phase === "breaking" ? match.draft : (state.hidden ?? blankDraft(match.size.pegs));
  const names = match.names.map((name, player) =>
    name === unnamed(player) ? t("duel.player", { number: player + 1 }) : name,
  );
  const breaker = (round = games.length - 1) => names[breakerOf(round)];
  const mover = phase === "breaking" ? breakerOf(games.length - 1) : games.length % 2;
  const isElsewhere = match.own === 1 - mover && (phase === "breaking" || phase === "hiding");
  return { match, games, last, isOver, phase, mover, isElsewhere, names, breaker, editor: { ...draft, ...state.pen } };
}

/** @param {Dueling} state @param {Partial<Duel>} changes @returns {Dueling} */
function changeMatch(state, changes, isNews = false) {
  const next = { ...state.stored.duel, ...changes };
  return keep({ ...state, ...AT_REST, isNews }, { duel: { ...next, draft: blankDraft(next.size.pegs) } });
}

/** @param {Dueling} state @param {number} number the round's @param {GameSoFar} played */
function play(state, number, played) {
  const game = state.answers.need("mastermind_game", played);
  const next = changeMatch(
    state,
    { rounds: state.stored.duel.rounds.toSpliced(number, 1, played), isSeen: false },
    true,
  );
  return game.status === "playing" && played.guesses.length > 0 ? next : dropKeys(next);
}

/** @param {Dueling} state @param {string} row */
function enter(state, row) {
  const { rounds, size } = state.stored.duel;
  const round = present(state).phase === "breaking" && rounds[rounds.length - 1];
  if (round) return play(state, rounds.length - 1, { ...round, guesses: [...round.guesses, row] });
  const code = state.answers.need("mastermind_hide", {
    ...size,
    secret: row,
    salt: parseInt(state.random[0].slice(0, 8), 16),
  });
  return play(state, rounds.length, { code, guesses: [], gave_up: false });
}

/** @param {Dueling} state @param {string} key @returns {Dueling} */
function takeKey(state, key) {
  const { match, phase, editor, isElsewhere } = present(state);
  if (match.names.length === 0 || isElsewhere || phase === "broken" || phase === "over") return state;
  const row = key === "enter" && guessIn(editor);
  const entered = row && orRefusal(() => enter(state, row));
  if (entered)
    return entered instanceof Refusal
      ? dropKeys({ ...state, remark: remarkOn(entered, paletteOf(state, match.size)) })
      : entered;
  const { pegs, held: _, ...pen } = pressed(editor, paletteOf(state, match.size), key);
  const [draft, next] = [
    { ...blankDraft(pegs.length), pegs },
    { ...state, pen, remark: null },
  ];
  return phase === "hiding" ? { ...next, hidden: draft } : keep(next, { duel: { ...match, draft } });
}

/** @param {string} key */
const press = (key) => asKey(to(takeKey, key));

/** @param {Dueling} state @param {number} number the round's */
function giveUp(state, number) {
  const { match, phase } = present(state);
  const isOn = phase === "breaking" && number === match.rounds.length - 1;
  return isOn ? play(state, number, { ...match.rounds[number], gave_up: true }) : state;
}

/** Asks first, if that drops a match under way. @param {Dueling} state @param {Message} message @returns {Dueling} */
function leaveFor(state, message) {
  const { games, isOver } = present(state);
  const words = { title: t("duel.leave_title"), text: t("duel.leave_text"), yes: t("duel.leave") };
  return games.length === 0 || isOver ? take(state, message) : openDialog(state, question, { ...words, message });
}

/** Shows the latest round that is news here. @param {Dueling} state @param {Match} match */
function takeUp(state, { names, rounds, length }) {
  const [before, games] = [present(state), gamesOf(state, rounds)];
  const isSameMatch = includes({ names, rounds, length }, before.match);
  const wasOver = (/** @type {number} */ round) =>
    isSameMatch && (before.games[round]?.status ?? "playing") !== "playing";
  const news = games.findLastIndex(({ status }, round) => status !== "playing" && !wasOver(round));
  const opened = changeMatch(state, { names, rounds, length, size: sizeOf(games[0]), isSeen: true });
  // A link is sent to the one who has to play next.
  const next = changeMatch(opened, { own: present(opened).mover });
  if (news < 0) return next;
  return openDialog(next, pastRound, {
    palette: paletteOf(state, games[0]),
    name: present(next).breaker(news),
    round: games[news],
  });
}

/** An older link to a match changes nothing, whichever tab has played on. @param {Dueling} state @param {Match} sent */
function followLink(state, sent) {
  const { duel, tabs } = state.stored;
  const match = [...inAllTabs(tabs, "duel"), duel].findLast((other) => includes(other, sent)) ?? sent;
  if (match === duel) return state;
  if (orRefusal(() => gamesOf(state, match.rounds)) instanceof Refusal)
    return { ...state, trouble: t("duel.damaged_link") };
  return includes(match, duel) ? takeUp(state, match) : leaveFor(state, to(takeUp, match));
}

/** @param {Dueling} before @param {string} linked a match from the address */
function open(before, linked) {
  const [state, sent] = [onDevice(before, "rename", "#/duel"), linked ? readLink(linked) : null];
  return !sent ? state : typeof sent === "string" ? { ...state, trouble: sent } : followLink(state, sent);
}

/** @param {Dueling} state @param {Plan & {size: Size}} plan */
function start(state, { names, codesEach, size }) {
  if (state.stored.duel.names.length > 0) return state;
  state.answers.need("mastermind_check", { ...size, rows: [] });
  const given = names.map((typed, player) => typed.trim() || unnamed(player));
  if (given[0].toLowerCase() === given[1].toLowerCase()) return { ...state, trouble: t("duel.same_names") };
  return changeMatch(state, { names: given, size, length: 2 * codesEach, rounds: [], own: undefined });
}

/** @param {Dueling} state */
function setUp(state) {
  const plan = { size: state.stored.duel.size, ...state.plan };
  const change = (/** @type {Partial<Plan>} */ changes) => to(set, { plan: { ...plan, ...changes } });
  const name = (/** @type {string} */ label, /** @type {number} */ player) => {
    const attributes = { placeholder: t("duel.player", { number: player + 1 }), maxlength: LONGEST_NAME, size: 11 };
    return field(
      label,
      textBox(plan.names[player], (text) => change({ names: plan.names.with(player, text) }), attributes),
    );
  };
  const fields = [
    line(name(t("duel.hides_first"), 0), name(t("duel.breaks_first"), 1)),
    line(
      field(
        t("duel.codes_each"),
        select(CODES_EACH, plan.codesEach, (each) => change({ codesEach: Number(each) })),
      ),
    ),
    sizeFields(state, plan, change),
  ];
  return [
    h("h1", {}, t("page.duel")),
    panel(t("duel.new"), form(to(start, plan), fields, h("button", PRIMARY, t("games.start")))),
  ];
}

const startAgain = () => to(leaveFor, to(changeMatch, { names: [], rounds: [] }));
/** @param {Match} match */
const linkTo = (match) => ({ title: t("duel.send"), label: t("duel.link"), page: pageOf(match) });

/** Whoever sends a code that they have just hidden owns this device. @param {Dueling} state @returns {Dueling} */
function send(state) {
  const { match, last, phase, mover } = present(state);
  const own = match.own ?? (phase === "breaking" && last?.rows.length === 0 ? 1 - mover : undefined);
  return openDialog(keep(state, { duel: { ...match, own } }), sharing, linkTo(match));
}

/** @param {Dueling} state */
const playHere = (state) => keep(state, { duel: { ...state.stored.duel, own: undefined } });

/** @param {Dueling} state */
function menu(state) {
  const { match, games, phase, isOver, names } = present(state);
  const isEven = phase !== "breaking" && !isOver && games.length > 0 && games.length % 2 === 0;
  return [
    games.length > 0 && [scoreTable(paletteOf(state, match.size), names, games), menuItem(t("duel.send"), to(send))],
    menuItem(t("how_to_play"), toShow(howToPlay, { size: match.size, keys: t("rules.duel_keys") })),
    phase === "breaking" && menuItem(t("game.give_up"), askToGiveUp(to(giveUp, games.length - 1))),
    isEven && menuItem(t("duel.end_here"), to(changeMatch, { length: games.length, isSeen: true }, true)),
    menuItem(t("duel.new"), startAgain()),
  ];
}

/** @param {Dueling} state @returns {{title: string, middle: Child, tray: Child}} */
function scene(state) {
  const [{ match, games, last, phase, isOver, names, breaker, editor, mover, isElsewhere }, { isNews, remark }] = [
    present(state),
    state,
  ];
  const palette = paletteOf(state, match.size);
  const [score, sendLink] = [last && scoreTable(palette, names, games), button(t("duel.send"), to(send))];
  /** @param {Child} advice @param {string} verb @param {Child} more */
  const entering = (advice, verb, more = null) => [
    remarkLine(remark, advice),
    colorChoices(palette, press),
    line(eraser(press), more, button(verb, press("enter"), { ...PRIMARY, disabled: !guessIn(editor) })),
  ];
  if (isElsewhere) {
    const here = button(t("duel.is_here", { name: names[mover] }), to(playHere));
    return {
      title: t("page.duel"),
      middle: h("div", { key: "elsewhere", class: "result" }, score),
      tray: [h("p", { class: "remark" }, t("duel.elsewhere", { name: names[mover] })), line(here, sendLink)],
    };
  } else if (last && phase === "breaking") {
    const current = editedRow(editor, palette, last.rows.length + 1, press);
    const isToBePassed = last.rows.length === 0 && match.own === undefined;
    const advice = !isToBePassed ? keyLegend(last) : t("duel.pass_to", { name: breaker() });
    return {
      title: t("duel.breaking", { name: breaker(), count: last.turns - last.rows.length }),
      middle: gameBoard(palette, last, { current, isNews, wrong: remark?.wrong }),
      tray: entering(advice, t("board.guess"), isToBePassed && sendLink),
    };
  } else if (last && phase === "broken") {
    const label = isOver ? t("duel.see_result") : t("duel.your_turn_to_hide", { name: breaker() });
    const outcome = h("p", { role: "alert", class: "outcome" }, outcomeInWords(breaker(), last));
    const tray = [outcome, line(button(label, to(changeMatch, { isSeen: true }, true), PRIMARY))];
    return { title: t("page.duel"), middle: gameBoard(palette, last, { isNews }), tray };
  } else if (phase === "over") {
    const winner = h("p", { role: "alert", class: "outcome" }, winnerInWords(names, games));
    const middle = h("div", { key: "over", class: "result" }, winner, score, isNews && CONFETTI);
    // A new match drops the score, so its button is not where "See who won" was pressed.
    return {
      title: t("page.duel"),
      middle,
      tray: [line(button(t("duel.new"), startAgain(), PRIMARY)), line(sendLink)],
    };
  }
  return {
    title: t("duel.hiding", { name: names[games.length % 2] }),
    middle: h(
      "div",
      { key: "hiding", class: "result" },
      board(match.size, null, [editedRow(editor, palette, 1, press)]),
      score,
    ),
    tray: entering(match.own === undefined && t("duel.look_away", { name: breaker(games.length) }), t("duel.hide")),
  };
}

/** @param {Dueling} state */
function view(state) {
  state.answers.peek("palette", null);
  if (state.stored.duel.names.length === 0) return setUp(state);
  const { title, middle, tray } = scene(state);
  const top = bar(t("page.duel"), h("strong", { role: "status" }, title), menu);
  return stage("pegged", top, middle, h("div", { class: "tray" }, tray));
}

/** @type {Page<Dueling>} */
export const duel = {
  stores: ["duel", "tabs"],
  initial: { ...AT_REST, plan: { names: ["", ""], codesEach: 1 } },
  open,
  view,
  key: (_, key) => press(key),
};
