// The game of Mastermind. The page keeps a game's code and guesses, and the server does the scoring.

import { ask, attempt, Refusal } from "../ask.js";
import { button, card, confirmed, count, field, fill, form, h, line, range, values } from "../dom.js";
import { load, save } from "../storage.js";
import { reviewChart, statistics } from "./charts.js";
import { blankDraft, editor } from "./editor.js";
import { boardRow, hintText, keys, pegs, readSize, sizeFields } from "./pegs.js";

/** @import { Played } from "../service.js" */
/** @import { Size } from "./pegs.js" */

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36).toUpperCase();
const dailySeed = () => `D${new Date().toLocaleDateString("sv").replaceAll("-", "")}`;
/** @param {Size} size @param {string} seed */
const gameCode = (size, seed) => `${size.pegs}x${size.colors}${size.repeats ? "" : "n"}-${seed}`;

/** @param {HTMLElement} root @param {string} linked a game code from the address @param {AbortSignal} left */
export async function game(root, linked, left) {
  /** @type {{played: Played, draft: import("./editor.js").Draft, results: Record<string, number>}} */
  const stored = load("mastermind", {
    played: { code: `4x6-${freshSeed()}`, guesses: [], gave_up: false },
    draft: blankDraft(4),
    results: {},
  });
  const keep = () => left.aborted || save("mastermind", stored);
  const palette = await ask("palette", null);
  let now = await ask("mastermind_game", stored.played);
  /** @type {ReturnType<typeof editor> | null} */
  let editing = null;
  const [problem, help] = [h("p", { class: "bad", role: "alert" }), h("div", { "aria-live": "polite" })];

  /** @param {Played} played */
  async function advance(played) {
    const next = await attempt("mastermind_game", played);
    if (next instanceof Refusal) return fill(problem, `Not taken: ${next.message}.`);
    fill(problem);
    const { draft } = stored;
    const goesOn = played.guesses.length > 0;
    stored.draft = goesOn
      ? { ...draft, pegs: draft.pegs.map((color, slot) => (draft.held[slot] ? color : "")) }
      : blankDraft(next.pegs);
    if (next.status !== "playing") stored.results[played.code] ??= next.status === "won" ? next.rows.length : 0;
    [stored.played, now] = [played, next];
    keep();
    await draw();
  }

  /** @param {string} code */
  async function start(code) {
    const unfinished = now.status === "playing" && now.rows.length > 0;
    if (unfinished && !(await confirmed("Leave this game?", "Its guesses will be cleared.", "Start the new game")))
      return;
    await advance({
      code: code
        .trim()
        .replace(/^.*-/, (size) => size.toLowerCase())
        .replace(/[^-]*$/, (seed) => seed.toUpperCase()),
      guesses: [],
      gave_up: false,
    });
  }

  function board() {
    const rows = range(1, now.turns).map((number) => {
      const row = now.rows[number - 1];
      if (editing && number === now.rows.length + 1) return editing.row;
      return boardRow(number, [pegs(palette, row?.guess ?? Array(now.pegs).fill("")), keys(row)]);
    });
    editing?.tray.prepend(problem);
    const secret = boardRow("", [pegs(palette, now.secret ?? "?".repeat(now.pegs)), keys()], "secret");
    return h("div", { class: `board ${now.pegs > 6 ? "wide" : ""}` }, secret, rows, editing?.tray ?? problem);
  }

  function progress() {
    if (now.status !== "playing") {
      const title =
        now.status === "won" ? `You won in ${count(now.rows.length, "guess")}!` : "The secret is on the top row";
      return card(
        title,
        button("Play again", () => start(gameCode(now, freshSeed())), { class: "primary" }),
      );
    }
    const hint = async () => {
      const verdict = await ask("mastermind_hint", now);
      fill(help, verdict.kind === "hint" && hintText(palette, verdict));
    };
    const giveUp = async () =>
      (await confirmed("Give up?", "You will see the secret.", "Show it")) &&
      advance({ ...stored.played, gave_up: true });
    return card(
      `${count(now.remaining, "code")} can still be the secret`,
      h(
        "p",
        { class: "soft" },
        "■ a right colour in the right place. ○ a right colour in the wrong place. Tap or drag the pegs, or type their letters and press Enter.",
      ),
      line(button("Hint", hint), button("Give up", giveUp)),
      help,
    );
  }

  function newGame() {
    const { code } = stored.played;
    const sizes = form(
      (filled) => start(gameCode(readSize(filled), freshSeed())),
      sizeFields(now),
      line(
        h("button", { class: "primary" }, "New game"),
        button("Today’s code", () => start(gameCode(readSize(sizes), dailySeed()))),
      ),
    );
    const friend = form(
      (filled) => start(values(filled, "code")[0]),
      line(
        field("A friend’s game code", h("input", { name: "code", required: true, size: 14, autocomplete: "off" })),
        h("button", {}, "Play it"),
      ),
    );
    return card(
      "Another game",
      sizes,
      h(
        "p",
        {},
        "This game is ",
        h("a", { href: `#/mastermind/${code}` }, code),
        ". The code gives anybody the same secret.",
      ),
      friend,
    );
  }

  async function draw() {
    const { played, draft } = stored;
    const submit = (/** @type {string} */ guess) => advance({ ...played, guesses: [...played.guesses, guess] });
    const playing = now.status === "playing";
    editing = playing
      ? editor({
          draft,
          palette: palette.slice(0, now.colors),
          number: now.rows.length + 1,
          holds: true,
          verb: "Guess",
          changed: keep,
          submit,
        })
      : null;
    const review = h("div");
    fill(help);
    fill(
      root,
      h("h1", {}, "Mastermind"),
      h(
        "div",
        { class: "columns" },
        board(),
        h("div", {}, progress(), review, newGame(), statistics(stored.results, played.code)),
      ),
    );
    if (!playing && now.rows.length > 0)
      fill(review, reviewChart(palette, (await ask("mastermind_review", played)).guesses));
  }

  addEventListener("keydown", (event) => editing?.press(event), { signal: left });
  await draw();
  history.replaceState(null, "", left.aborted ? location.hash : "#/mastermind");
  if (linked && linked !== stored.played.code) await start(linked);
}
