// Mastermind for two: one hides a code and the other breaks it, on one device or through a link.

import { ask, attempt, insist, Refusal } from "../ask.js";
import { button, card, confirmed, count, field, fill, form, h, heading, line, values } from "../dom.js";
import { howToPlayMastermind } from "../rules.js";
import { share } from "../share.js";
import { load, save } from "../storage.js";
import { includes, LONGEST_NAME, MOST_ROUNDS, pageOf, readLink } from "./duel-link.js";
import { blankDraft, editor } from "./editor.js";
import { keyQueue } from "./keys.js";
import { boardRow, keys, pegs, readSize, sizeFields } from "./pegs.js";

/** @import { Played, GameState } from "../service.js" */
/** @import { Match } from "./duel-link.js" */
/** @import { Draft } from "./editor.js" */
/** @import { Size } from "./pegs.js" */
/** @typedef {Match & {size: Size, draft: Draft}} Stored With no names, no match has begun. */

/** @param {string[]} names @param {GameState[]} rounds */
function scoreInWords(names, rounds) {
  const score = (/** @type {number} */ player) =>
    rounds.filter((_, number) => number % 2 === player).reduce((sum, round) => sum + round.points, 0);
  return names.map((name, player) => `${name}: ${score(player)}`).join(" · ");
}

/** @param {Match} match @param {AbortSignal} left */
const linkCard = (match, left) =>
  card("On two devices?", share("Send this link. It has the score, and shows no code", pageOf(match), left));

/** @param {HTMLElement} root @param {string} linked a match from the address @param {AbortSignal} left */
export async function duel(root, linked, left) {
  /** @type {Stored} */
  const stored = load("duel", {
    names: [],
    rounds: [],
    size: { pegs: 4, colors: 6, repeats: true },
    draft: blankDraft(4),
  });
  const keep = () => left.aborted || save("duel", stored);
  const queue = keyQueue(take, left);
  const statesOf = (/** @type {Played[]} */ rounds) =>
    Promise.all(rounds.map((round) => ask("mastermind_game", round)));
  let [palette, states] = await insist(() => Promise.all([ask("palette", null), statesOf(stored.rounds)]), left);
  /** @type {ReturnType<typeof editor> | null} */
  let editing = null;
  const problem = h("p", { class: "bad", role: "alert" });
  const isBreaking = () => states.at(-1)?.status === "playing";

  /** @param {Partial<Stored>} changes @param {GameState[]} next */
  function show(changes, next) {
    Object.assign(stored, changes);
    stored.draft = blankDraft(stored.size.pegs);
    states = next;
    keep();
    draw();
    // The latest row is at the board's end, and a round's outcome at the top of the page.
    if (isBreaking()) root.querySelector(".board")?.scrollIntoView({ block: "end" });
    else scrollTo(0, 0);
  }

  /** @param {Refusal} refusal */
  function refuse(refusal) {
    fill(problem, refusal.message);
    return false;
  }

  /** Says whether typing goes on in the same round. @param {number} number the round's @param {Played} played */
  async function play(number, played) {
    const state = await attempt("mastermind_game", played);
    if (state instanceof Refusal) return refuse(state);
    show({ rounds: stored.rounds.toSpliced(number, 1, played) }, states.toSpliced(number, 1, state));
    return state.status === "playing" && played.guesses.length > 0;
  }

  /** @param {(round: Played) => Partial<Played>} changes */
  function advance(changes) {
    const number = stored.rounds.length - 1;
    return play(number, { ...stored.rounds[number], ...changes(stored.rounds[number]) });
  }

  /** @param {string} key */
  async function take(key) {
    fill(problem);
    if (key !== "enter") return editing?.press(key);
    const row = editing?.guess();
    if (!row) return true;
    if (isBreaking()) return advance(({ guesses }) => ({ guesses: [...guesses, row] }));
    const code = await attempt("mastermind_hide", { ...stored.size, secret: row });
    return code instanceof Refusal ? refuse(code) : play(stored.rounds.length, { code, guesses: [], gave_up: false });
  }

  const mayLeave = async () =>
    stored.rounds.length === 0 || confirmed("Leave this match?", "Its score is not kept.", "Leave");

  /** An older link to this match changes nothing. @param {Match} match */
  async function open(match) {
    if (includes(stored, match)) return;
    const next = await statesOf(match.rounds).catch((error) => {
      throw error instanceof Refusal ? new Error(error.message) : error;
    });
    const { pegs, colors, repeats } = next[0];
    if (includes(match, stored) || (await mayLeave())) show({ ...match, size: { pegs, colors, repeats } }, next);
  }

  function drawSetup() {
    const name = (/** @type {string} */ label, /** @type {string} */ value) =>
      field(
        label,
        h("input", { name: "name", placeholder: value, maxlength: LONGEST_NAME, size: 12, autocomplete: "off" }),
      );
    /** @param {HTMLFormElement} filled */
    async function start(filled) {
      const size = readSize(filled);
      const checked = await attempt("mastermind_check", { ...size, rows: [] });
      if (checked instanceof Refusal) return refuse(checked);
      show({ names: values(filled, "name").map((typed, player) => typed.trim() || `Player ${player + 1}`), size }, []);
    }
    const fields = [line(name("Hides first", "Player 1"), name("Breaks first", "Player 2")), sizeFields(stored.size)];
    return h(
      "div",
      { class: "narrow" },
      card("A new match", form(start, fields, problem, h("button", { class: "primary" }, "Start"))),
    );
  }

  /** @param {number} number @param {string} verb @param {import("../dom.js").Child} more */
  function edit(number, verb, more) {
    const colors = palette.slice(0, stored.size.colors);
    // A code that is being hidden is not stored, as the rival could be the one to reopen the page.
    const [draft, changed] = isBreaking() ? [stored.draft, keep] : [blankDraft(stored.size.pegs), () => {}];
    editing = editor({ draft, palette: colors, number, holds: false, verb, more, changed, tapped: queue.add });
    return h("div", { class: "dock" }, editing.row, problem, editing.tray);
  }

  /** @param {import("../dom.js").Children} children */
  const board = (...children) => h("div", { class: `board ${stored.size.pegs > 6 ? "wide" : ""}` }, children);

  /** @param {GameState} round */
  const rowsOf = (round) => [
    boardRow("", [pegs(palette, round.secret ?? "?".repeat(round.pegs)), keys()], "secret"),
    round.rows.map((row, index) => boardRow(index + 1, [pegs(palette, row.guess), keys(row)])),
  ];

  /** @param {GameState} round @param {string} breaker */
  function drawBreaking(round, breaker) {
    const giveUp = async () =>
      (await confirmed("Give up?", "You will see the code.", "Show it")) && advance(() => ({ gave_up: true }));
    return [
      h(
        "h2",
        { role: "status" },
        `${breaker}, break the code: ${count(round.turns - round.rows.length, "guess")} left`,
      ),
      board(rowsOf(round), edit(round.rows.length + 1, "Guess", button("Give up", giveUp))),
    ];
  }

  /** @param {GameState | undefined} last @param {string} hider who broke the last code */
  function drawHiding(last, hider) {
    const outcome = last?.status === "won" ? `broke it in ${count(last.rows.length, "guess")}` : "did not break it";
    return [
      last && [
        h("h2", { role: "status" }, `${hider} ${outcome}`),
        h("p", { style: "--peg: 28px" }, "The code was ", pegs(palette, last.secret ?? "")),
      ],
      states.length < MOST_ROUNDS
        ? [h("h2", {}, `${hider}, hide a code where nobody sees`), board(edit(1, "Hide it", null))]
        : h("h2", {}, `The match is over, after ${MOST_ROUNDS} rounds`),
    ];
  }

  function drawMatch() {
    const last = states.at(-1);
    const player = stored.names[states.length % 2];
    const leave = async () => (await mayLeave()) && show({ names: [], rounds: [] }, []);
    return h(
      "div",
      { class: "columns" },
      h(
        "div",
        {},
        h("p", {}, scoreInWords(stored.names, states)),
        last && isBreaking() ? drawBreaking(last, player) : drawHiding(last, player),
      ),
      h(
        "div",
        {},
        last && linkCard(stored, left),
        last && !isBreaking() && board(rowsOf(last)),
        h(
          "p",
          { class: "soft" },
          "Each guess is a point for the hider, and an unbroken code is 11. Play an even number of rounds.",
        ),
        line(button("New match", leave)),
      ),
    );
  }

  function draw() {
    editing = null;
    fill(problem);
    fill(root, heading("For two", howToPlayMastermind()), stored.names.length > 0 ? drawMatch() : drawSetup());
  }

  draw();
  history.replaceState(null, "", "#/duel");
  try {
    if (linked) await insist(() => open(readLink(linked)), left);
  } finally {
    queue.start();
  }
}
