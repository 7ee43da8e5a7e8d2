// The game of Mastermind. The page keeps a game's code and guesses, and the service does the scoring.

import { ask, attempt, insist, pause, Refusal } from "../ask.js";
import { button, card, confirmed, count, field, fill, form, h, heading, line, range, values } from "../dom.js";
import { howToPlayMastermind } from "../rules.js";
import { load, save } from "../storage.js";
import { DOUBLE_TAP } from "../taps.js";
import { reviewChart, statistics } from "./charts.js";
import { blankDraft, editor } from "./editor.js";
import { keyQueue } from "./keys.js";
import { boardRow, hintText, keys, pegs, readSize, sizeFields } from "./pegs.js";

/** @import { Played, GameState } from "../service.js" */
/** @import { Size } from "./pegs.js" */

/** @typedef {object} Stored
 * @property {Played} played
 * @property {import("./editor.js").Draft} draft
 * @property {Record<string, number>} results by game code, the guesses of its first ending, or 0 if not won
 * @property {Record<string, string[]>} [unfinished] by game code, the guesses of a game that was left
 */

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
const dailySeed = () => `D${new Date().toLocaleDateString("sv").replaceAll("-", "")}`;
/** @param {Size} size @param {string} seed */
const gameCode = (size, seed) => `${size.pegs}x${size.colors}${size.repeats ? "" : "n"}-${seed}`;
/** @param {string} code @param {string[]} guesses @returns {Played} */
const playing = (code, guesses = []) => ({ code, guesses, gave_up: false });

/** A game that was left counts as not won, until it is taken up again and ended.
 * @param {Stored} stored @returns {Record<string, number>} */
const record = ({ results, unfinished = {} }) => ({
  ...results,
  ...Object.fromEntries(Object.keys(unfinished).map((code) => [code, results[code] ?? 0])),
});

/** @param {GameState} now @param {Played} played */
function endingTitle(now, played) {
  if (now.status === "won") return `You won in ${count(now.rows.length, "guess")}!`;
  return played.gave_up ? "You gave up" : "You lost: there are no guesses left";
}

/** @param {HTMLElement} root @param {string} linked a game code from the address @param {AbortSignal} left */
export async function game(root, linked, left) {
  /** @type {Stored} */
  const stored = load("mastermind", { played: playing(`4x6-${freshSeed()}`), draft: blankDraft(4), results: {} });
  const keep = () => left.aborted || save("mastermind", stored);
  const queue = keyQueue(take, left);
  const opening = () => Promise.all([ask("palette", null), ask("mastermind_game", stored.played)]);
  let [palette, now] = await insist(opening, left);
  /** @type {ReturnType<typeof editor> | null} */
  let editing = null;
  /** The guess that the hint on show advises. */
  let advised = "";
  const problem = h("p", { class: "bad", role: "alert" });
  const help = h("div", { class: "help", "aria-live": "polite" });

  /** @param {string} key */
  async function take(key) {
    if (!editing) return key === "n" && start(gameCode(now, freshSeed()));
    if (key === "?") return advised ? useHint() : showHint();
    fill(problem);
    if (key !== "enter") return editing.press(key);
    const guess = editing.guess();
    return !guess || advance({ ...stored.played, guesses: [...stored.played.guesses, guess] });
  }

  /** Says whether the game goes on from there. @param {Played} played */
  async function advance(played) {
    const next = await attempt("mastermind_game", played);
    if (next instanceof Refusal) {
      fill(problem, next.message);
      return false;
    }
    const { draft } = stored;
    stored.draft = { ...draft, pegs: draft.pegs.map((color, slot) => (draft.held[slot] ? color : "")) };
    show(played, next);
    return next.status === "playing";
  }

  /** @param {Played} played @param {GameState} state */
  function show(played, state) {
    now = state;
    stored.played = { ...played, code: now.code };
    if (now.status !== "playing") stored.results[now.code] ??= now.status === "won" ? now.rows.length : 0;
    keep();
    draw();
    root.querySelector(".dock")?.scrollIntoView({ block: "nearest" });
  }

  /** Opens a game where it was left, or else afresh. @param {string} text a game code, or a link */
  async function start(text, refusals = problem) {
    const fresh = await attempt("mastermind_game", playing(text));
    if (fresh instanceof Refusal) return fill(refusals, fresh.message);
    const { code } = fresh;
    if (code === now.code) return fill(refusals, "That is this game.");
    const isUnderWay = now.status === "playing" && now.rows.length > 0;
    const warning = `It counts as lost, unless you open ${now.code} again and finish it.`;
    if (isUnderWay && !(await confirmed("Leave this game?", warning, "Start the new game"))) return;
    const { [code]: guesses, ...unfinished } = stored.unfinished ?? {};
    const state = guesses ? await ask("mastermind_game", playing(code, guesses)) : fresh;
    stored.unfinished = isUnderWay ? { ...unfinished, [now.code]: stored.played.guesses } : unfinished;
    stored.draft = blankDraft(state.pegs);
    show(playing(code, guesses), state);
  }

  async function showHint() {
    const verdict = await ask("mastermind_hint", now);
    if (verdict.kind !== "hint") return;
    advised = verdict.guess;
    fill(help, hintText(palette, verdict, button("Put it in the row", useHint)));
  }

  /** The hint stays on show, so that Guess does not move from under the finger. */
  function useHint() {
    editing?.setAll([...advised]);
  }

  function drawEnding() {
    const again = button("Play again", () => start(gameCode(now, freshSeed())), { class: "primary", disabled: true });
    // It stands where the last guess was sent from.
    pause(2 * DOUBLE_TAP).then(() => again.removeAttribute("disabled"));
    return h(
      "div",
      { class: "tray" },
      h("h2", { role: "status" }, endingTitle(now, stored.played)),
      now.status === "lost" && h("p", {}, "The secret was ", pegs(palette, now.secret ?? "")),
      line(again),
    );
  }

  function drawBoard() {
    const secret = boardRow("", [pegs(palette, now.secret ?? "?".repeat(now.pegs)), keys()], "secret");
    const past = now.rows.map((row, index) => boardRow(index + 1, [pegs(palette, row.guess), keys(row)]));
    const toCome = range(now.rows.length + (editing ? 2 : 1), now.turns).map((number) =>
      boardRow(number, [pegs(palette, Array(now.pegs).fill("")), keys()], "to-come"),
    );
    const state = `${count(now.turns - now.rows.length, "guess")} left · ${count(now.remaining, "code")} can still be the secret`;
    const controls = editing ? [h("p", { class: "standing" }, state), help, editing.tray] : drawEnding();
    const dock = h("div", { class: "dock" }, editing?.row, toCome, problem, controls);
    return h("div", { class: `board ${now.pegs > 6 ? "wide" : ""}` }, secret, past, dock);
  }

  function drawRules() {
    const giveUp = async () =>
      (await confirmed("Give up?", "You will see the secret.", "Show it")) &&
      advance({ ...stored.played, gave_up: true });
    return card(
      "Find the hidden pegs",
      h("p", {}, "■ a right colour in the right place. ○ a right colour in the wrong place."),
      h(
        "p",
        { class: "soft" },
        "Tap or drag the pegs, or type their letters and press Enter. H holds a peg for the next row. ? gives a hint, and ? again puts it in the row. After a game, N starts the next.",
      ),
      line(button("Give up", giveUp)),
    );
  }

  function drawOtherGames() {
    const refusals = h("p", { class: "bad", role: "alert" });
    const sizes = form(
      (filled) => start(gameCode(readSize(filled), freshSeed()), refusals),
      sizeFields(now),
      line(
        h("button", { class: "primary" }, "New game"),
        button("Today’s code", () => start(gameCode(readSize(sizes), dailySeed()), refusals)),
      ),
    );
    const friend = form(
      (filled) => start(values(filled, "code")[0], refusals),
      line(
        field("A friend’s game code", h("input", { name: "code", required: true, size: 14, autocomplete: "off" })),
        h("button", {}, "Play it"),
      ),
    );
    const link = h("a", { href: `#/mastermind/${now.code}` }, now.code);
    return card(
      "Another game",
      sizes,
      refusals,
      friend,
      h("p", {}, "This game is ", link, ". The code gives anybody the same secret."),
      h("p", {}, "To choose the secret for a friend, play ", h("a", { href: "#/duel" }, "Mastermind for two"), "."),
    );
  }

  function drawReview() {
    const review = h("div");
    const { played } = stored;
    insist(() => ask("mastermind_review", played), left).then(({ guesses }) =>
      fill(review, reviewChart(palette, guesses)),
    );
    return review;
  }

  function draw() {
    const isPlaying = now.status === "playing";
    const options = {
      draft: stored.draft,
      palette: palette.slice(0, now.colors),
      number: now.rows.length + 1,
      holds: true,
      verb: "Guess",
      more: button("Hint", () => (advised ? null : queue.add("?")), { "aria-keyshortcuts": "?" }),
      changed: keep,
      tapped: queue.add,
    };
    editing = isPlaying ? editor(options) : null;
    advised = "";
    fill(help);
    fill(problem);
    const side = h(
      "div",
      {},
      isPlaying ? drawRules() : now.rows.length > 0 && drawReview(),
      drawOtherGames(),
      statistics(record(stored), now.code),
    );
    fill(root, heading("Mastermind", howToPlayMastermind()), h("div", { class: "columns" }, drawBoard(), side));
  }

  draw();
  history.replaceState(null, "", "#/mastermind");
  try {
    if (linked && linked !== now.code) await insist(() => start(linked), left);
  } finally {
    queue.start();
  }
}
