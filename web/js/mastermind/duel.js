// Mastermind for two: one hides a code and the other breaks it, on one device or through a link.

import { confetti } from "../art.js";
import { ask, attempt, insist, Refusal } from "../ask.js";
import { confirmed, dialog, menuItem } from "../dialogs.js";
import { button, field, fill, form, h, line, PRIMARY, panel, problemLine, select, textBox } from "../dom.js";
import { notify } from "../notices.js";
import { share } from "../share.js";
import { bar, stage } from "../stage.js";
import { inOtherTabs, loadOwn, saveOwn } from "../storage/tab.js";
import { t } from "../words.js";
import { board, gameBoard, pointAtRow } from "./board.js";
import { includes, LONGEST_NAME, MOST_ROUNDS, pageOf, readLink } from "./duel-link.js";
import { breakerOf, outcomeInWords, scoreTable, showRound, winnerInWords } from "./duel-score.js";
import { blankDraft, editor } from "./editor.js";
import { keyQueue } from "./keys.js";
import { loadPalette } from "./palette.js";
import { howToPlay, keyLegend } from "./rules.js";
import { CLASSIC, paletteFor, sizeFields, sizeOf } from "./size.js";

/** @import { GameState, GameSoFar } from "../service.js" */
/** @import { Match } from "./duel-link.js" */
/** @import { Draft, Editor } from "./editor.js" */
/** @import { Size } from "./size.js" */
/** With no names, no match has begun. `isSeen` is whether the last round's outcome has been.
 * @typedef {Match & {size: Size, draft: Draft, isSeen?: boolean}} Stored */

/** What links and storage hold for a name that was left blank, in every language. @param {number} player */
const unnamed = (player) => `Player ${player + 1}`;

const CODES_EACH = [1, 2, 3, 5, 10];

/** @param {Size} size @param {(match: Omit<Stored, "draft">) => void} start */
function setUp(size, start) {
  const names = ["", ""];
  const problem = problemLine();
  let length = 2;
  const name = (/** @type {string} */ label, /** @type {number} */ player) =>
    field(
      label,
      textBox("", (text) => names.splice(player, 1, text.trim()), {
        placeholder: t("duel.player", { number: player + 1 }),
        maxlength: LONGEST_NAME,
        size: 11,
      }),
    );
  async function submit() {
    const checked = await attempt("mastermind_check", { ...size, rows: [] });
    if (checked instanceof Refusal) return fill(problem, checked.message);
    start({
      names: names.map((typed, player) => typed || unnamed(player)),
      size,
      length,
      rounds: [],
    });
  }
  const codes = select(CODES_EACH, 1, (each) => {
    length = 2 * Number(each);
  });
  return [
    h("h1", {}, t("page.duel")),
    panel(
      t("duel.new"),
      form(
        submit,
        line(name(t("duel.hides_first"), 0), name(t("duel.breaks_first"), 1)),
        line(field(t("duel.codes_each"), codes)),
        sizeFields(size),
        problem,
        h("button", PRIMARY, t("games.start")),
      ),
    ),
  ];
}

/** @param {HTMLElement} root @param {string} linked a match from the address @param {AbortSignal} left */
export async function duel(root, linked, left) {
  /** @type {Stored} */
  const stored = loadOwn("duel", { names: [], rounds: [], size: CLASSIC, draft: blankDraft(CLASSIC.pegs) });
  const keep = () => left.aborted || saveOwn("duel", stored);
  const queue = keyQueue(take, left);
  const statesOf = (/** @type {GameSoFar[]} */ rounds) =>
    Promise.all(rounds.map((round) => ask("mastermind_game", round)));
  let [colors, states] = await Promise.all([loadPalette(), statesOf(stored.rounds)]);
  const palette = () => paletteFor(colors, stored.size);
  /** @type {Editor | undefined} */
  let editing;
  const remark = h("p", { class: "remark", role: "status" });
  const names = () =>
    stored.names.map((name, player) => (name === unnamed(player) ? t("duel.player", { number: player + 1 }) : name));
  const isBreaking = () => states.at(-1)?.status === "playing";
  const isOver = () => !isBreaking() && states.length >= (stored.length ?? MOST_ROUNDS);
  const breaker = (round = states.length - 1) => names()[breakerOf(round)];

  /** @param {Partial<Stored>} changes @param {GameState[]} next */
  function show(changes, next, isNews = false) {
    Object.assign(stored, changes);
    stored.draft = blankDraft(stored.size.pegs);
    states = next;
    keep();
    draw(isNews);
  }

  /** @param {Refusal} refusal */
  function refuse(refusal) {
    fill(remark, h("span", { class: "bad" }, refusal.message));
    pointAtRow(root, refusal.reason);
    return false;
  }

  /** Says whether typing goes on in the same round. @param {number} number the round's @param {GameSoFar} played */
  async function play(number, played) {
    const state = await insist(() => attempt("mastermind_game", played), left);
    if (state instanceof Refusal) return refuse(state);
    show(
      { rounds: stored.rounds.toSpliced(number, 1, played), isSeen: false },
      states.toSpliced(number, 1, state),
      true,
    );
    return state.status === "playing" && played.guesses.length > 0;
  }

  /** @param {(round: GameSoFar) => Partial<GameSoFar>} changes */
  function advance(changes) {
    const number = stored.rounds.length - 1;
    return play(number, { ...stored.rounds[number], ...changes(stored.rounds[number]) });
  }

  /** @param {string} key */
  async function take(key) {
    if (key !== "enter") return editing?.press(key);
    const row = editing?.guess();
    if (!row) return true;
    if (isBreaking()) return advance(({ guesses }) => ({ guesses: [...guesses, row] }));
    const code = await insist(() => attempt("mastermind_hide", { ...stored.size, secret: row }), left);
    return code instanceof Refusal ? refuse(code) : play(stored.rounds.length, { code, guesses: [], gave_up: false });
  }

  const mayLeave = async () =>
    stored.rounds.length === 0 || isOver() || confirmed(t("duel.leave_title"), t("duel.leave_text"), t("duel.leave"));
  const startAfresh = async () => (await mayLeave()) && show({ names: [], rounds: [] }, []);
  const sendLink = () => dialog(t("duel.send"), () => share(t("duel.link"), pageOf(stored), left));

  /** An older link to a match changes nothing, whichever tab has played on. @param {Match} sent */
  async function open(sent) {
    const known = /** @type {Match[]} */ ([...inOtherTabs("duel"), stored]);
    const match = known.findLast((other) => includes(other, sent)) ?? sent;
    if (match === stored) return;
    const next = await statesOf(match.rounds);
    const isSameMatch = includes(match, stored);
    if (!isSameMatch && !(await mayLeave())) return;
    const wasOver = (/** @type {number} */ round) => isSameMatch && (states[round]?.status ?? "playing") !== "playing";
    const news = next.findLastIndex(({ status }, round) => status !== "playing" && !wasOver(round));
    const { names, rounds, length } = match;
    show({ names, rounds, length, size: sizeOf(next[0]), isSeen: true }, next);
    if (news >= 0) showRound(palette(), breaker(news), next[news]);
  }

  function menu() {
    const giveUp = async () =>
      (await confirmed(t("game.give_up_title"), t("game.give_up_text"), t("game.give_up"))) &&
      advance(() => ({ gave_up: true }));
    const isEven = !isBreaking() && !isOver() && states.length > 0 && states.length % 2 === 0;
    return [
      states.length > 0 && [scoreTable(palette(), names(), states), menuItem(t("duel.send"), sendLink)],
      menuItem(t("how_to_play"), () => howToPlay(stored.size, t("rules.duel_keys"))),
      isBreaking() && menuItem(t("game.give_up"), giveUp),
      isEven && menuItem(t("duel.end_here"), () => show({ length: states.length, isSeen: true }, states, true)),
      menuItem(t("duel.new"), startAfresh),
    ];
  }

  /** @param {number} number the row's @param {string} verb @param {import("../dom.js").Child} advice */
  function edit(number, verb, advice) {
    const send = button(verb, () => queue.add("enter"), PRIMARY);
    const changed = () => {
      send.disabled = !editing?.guess();
      fill(remark, advice);
      pointAtRow(root);
      keep();
    };
    // A code that is being hidden is not stored, as the rival could be the one to reopen the page.
    const draft = isBreaking() ? stored.draft : blankDraft(stored.size.pegs);
    editing = editor({ draft, palette: palette().slice(0, stored.size.colors), number, changed, tapped: queue.add });
    changed();
    const mayBeSent = isBreaking() && states.at(-1)?.rows.length === 0;
    return {
      row: editing.row,
      tray: [remark, editing.colors, line(editing.eraser, mayBeSent && button(t("duel.send"), sendLink), send)],
    };
  }

  /** @param {boolean} isNews @returns {[string, import("../dom.js").Child, import("../dom.js").Child]} the title, the middle and the tray */
  function scene(isNews) {
    const last = states.at(-1);
    if (last && isBreaking()) {
      const advice = last.rows.length > 0 ? keyLegend(last) : t("duel.pass_to", { name: breaker() });
      const { row, tray } = edit(last.rows.length + 1, t("board.guess"), advice);
      return [
        t("duel.breaking", { name: breaker(), count: last.turns - last.rows.length }),
        gameBoard(palette(), last, row, isNews),
        tray,
      ];
    } else if (last && stored.isSeen === false) {
      const goOn = button(
        isOver() ? t("duel.see_result") : t("duel.your_turn_to_hide", { name: breaker() }),
        () => show({ isSeen: true }, states, true),
        PRIMARY,
      );
      return [
        t("page.duel"),
        gameBoard(palette(), last, undefined, isNews),
        [h("p", { role: "alert", class: "outcome" }, outcomeInWords(breaker(), last)), line(goOn)],
      ];
    } else if (isOver()) {
      const result = h(
        "div",
        { class: "result" },
        h("p", { role: "alert", class: "outcome" }, winnerInWords(names(), states)),
        scoreTable(palette(), names(), states),
        isNews && confetti(),
      );
      return [
        t("page.duel"),
        result,
        line(button(t("duel.send"), sendLink), button(t("duel.new"), startAfresh, PRIMARY)),
      ];
    }
    const { row, tray } = edit(1, t("duel.hide"), t("duel.look_away", { name: breaker(states.length) }));
    return [
      t("duel.hiding", { name: names()[states.length % 2] }),
      h("div", { class: "result" }, board(stored.size, null, row), last && scoreTable(palette(), names(), states)),
      tray,
    ];
  }

  function draw(isNews = false) {
    editing = undefined;
    if (names().length === 0)
      return fill(
        root,
        setUp({ ...stored.size }, (match) => show(match, [])),
      );
    const [title, middle, tray] = scene(isNews);
    fill(
      root,
      stage(
        "pegged",
        bar(t("page.duel"), h("strong", { role: "status" }, title), menu),
        middle,
        h("div", { class: "tray" }, tray),
      ),
    );
  }

  draw();
  history.replaceState(null, "", "#/duel");
  const tell = (/** @type {Error} */ error) =>
    notify("trouble", error instanceof Refusal ? t("duel.damaged_link") : error.message);
  if (linked) await insist(() => open(readLink(linked)), left).catch(tell);
  queue.start();
}
