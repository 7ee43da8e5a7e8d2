// One game of Clue, played back at a pace that can be followed. It may be live, logged or a person's own.

import { button, card, field, fill, h, line, select } from "../dom.js";
import { ask, insist, load, save } from "../io.js";
import { peg } from "../mastermind/pegs.js";
import { grid } from "../notepad/grid.js";
import { floor, TOKEN_COLORS } from "./floor.js";
import { turn } from "./turn.js";

/** @typedef {{text: string, places: string[], visited: string[], out: boolean[], move?: import("./floor.js").Move, foul?: string, entry?: import("../notepad/grid.js").Entry}} Frame */
/** @typedef {{setup: import("./floor.js").Setup, frames: Frame[], awaited: number | null, question: import("./turn.js").Question | null, result: {winner: number | null, solution: string | null} | null, gone?: boolean}} News */

/** Milliseconds for a move. @type {Record<string, number>} */
const SPEEDS = { slow: 1600, normal: 800, fast: 250, instant: 0 };
const POLL = 150;

/** Runs until the page is left, or returns false at once if the server has no such game.
 * @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {boolean} fromStart */
export async function table(root, id, left, fromStart) {
  /** @type {News} */
  let news = await ask("clue/table", { id, from: 0 });
  if (news.gone) return false;
  const { setup, frames } = news;
  const settings = load("table", { speed: "normal", notepad: true });
  const board = floor(setup);
  const [status, asking, players, controls, notes] = [
    h("p", { "aria-live": "polite" }),
    h("div"),
    h("ul", { class: "players" }),
    h("div"),
    h("div"),
  ];
  const history = h("ol", { class: "history", tabindex: 0, "aria-label": "History, latest first" });
  let [at, paused, noted, answering] = [fromStart ? 0 : frames.length - 1, false, -1, false];
  const isCurrent = () => at === frames.length - 1;
  const name = (/** @type {number} */ seat) => `${setup.tokens[seat]} (${setup.players[seat]})`;

  /** @param {string} choice */
  async function answer(choice) {
    if (answering) return;
    answering = true;
    await ask("clue/act", { id, choice }).finally(() => {
      news.question = null;
      answering = false;
    });
    drawQuestion();
  }

  function drawQuestion() {
    const [question, result] = isCurrent() ? [news.question, news.result] : [];
    const winner =
      result &&
      (result.winner === null
        ? "Nobody wins"
        : result.winner === setup.you
          ? "You win!"
          : `${name(result.winner)} wins`);
    fill(
      asking,
      question && turn(question, setup, answer),
      winner && card(winner, result?.solution && h("p", {}, `It was ${result.solution}.`)),
    );
    board.light(question?.kind === "move" ? question.choices : [], answer);
    if (question && document.activeElement === document.body)
      /** @type {HTMLElement | null} */ (asking.querySelector("button, input"))?.focus({ preventScroll: true });
    const { visited, out } = frames[at];
    fill(
      players,
      setup.players.map((_, seat) => {
        const awaited = isCurrent() && news.awaited === seat;
        const rooms = setup.rooms.map(({ letter }) => (visited[seat].includes(letter) ? letter : "·")).join("");
        return h(
          "li",
          { class: awaited && "awaited" },
          h(
            "span",
            { class: peg(TOKEN_COLORS[seat]).className, "aria-hidden": "true" },
            setup.tokens[seat].slice(0, 2),
          ),
          name(seat),
          h("span", { class: "soft" }, out[seat] ? "out" : awaited && "awaited"),
          setup.game === "race" && h("span", { class: "rooms" }, `${rooms} ${visited[seat].length}/9`),
        );
      }),
    );
  }

  async function drawNotes() {
    const events = frames.slice(0, at + 1).flatMap((frame) => frame.entry ?? []);
    const wanted = settings.notepad ? events.length : -1;
    if (!setup.notepad || noted === wanted) return;
    noted = wanted;
    const notepad = { ...setup.notepad, events };
    const analysis = settings.notepad && (await ask("notepad/analyse", notepad));
    if (noted === wanted) fill(notes, analysis && grid(notepad, analysis));
  }

  /** @param {number} index */
  function show(index, duration = 0) {
    at = Math.max(0, Math.min(index, frames.length - 1));
    const frame = frames[at];
    board.show(frame.places, frame.move, duration);
    fill(
      status,
      Boolean(frame.move?.roll) && h("span", { class: "dice", "aria-hidden": "true" }, frame.move?.roll),
      frame.text,
    );
    const told = frames
      .slice(0, at + 1)
      .filter((past) => !past.move || !setup.notepad)
      .slice(-200)
      .reverse();
    fill(
      history,
      told.map((past) => h("li", { class: past.foul && "bad" }, past.text, past.foul && `: ${past.foul}`)),
    );
    drawQuestion();
    drawNotes();
  }

  /** @param {boolean} pause */
  function drawControls(pause, step = 0) {
    paused = pause;
    if (step) show(at + step, step === 1 ? 250 : 0);
    const speed = select(Object.keys(SPEEDS), settings.speed, {
      "data-key": "speed",
      onchange: () => change({ speed: speed.value }),
    });
    fill(
      controls,
      line(
        button("Back", () => drawControls(true, -1)),
        button(paused ? "Play" : "Pause", () => drawControls(!paused), { "data-key": "pause" }),
        button("Step", () => drawControls(true, 1)),
        field("Speed", speed),
      ),
    );
  }

  /** @param {Partial<typeof settings>} changes */
  function change(changes) {
    save("table", Object.assign(settings, changes));
    drawNotes();
  }

  async function follow() {
    while (!left.aborted) {
      let delay = POLL;
      if (!paused && !isCurrent()) {
        delay = SPEEDS[settings.speed];
        show(delay ? at + 1 : frames.length, 0.8 * delay);
      } else if (!news.result && !news.question) {
        const before = news.awaited;
        news = await insist("clue/table", { id, from: frames.length }, left);
        if (news.gone) throw new Error("The server has closed this game.");
        frames.push(...news.frames);
        if (news.question || news.result || news.awaited !== before) drawQuestion();
        if (news.frames.length > 0) delay = 0;
      }
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }

  /** @type {HTMLInputElement} */
  const toggle = h("input", {
    type: "checkbox",
    checked: settings.notepad,
    onchange: () => change({ notepad: toggle.checked }),
  });
  const hand = setup.notepad && [
    card(
      "Your hand",
      h(
        "div",
        { class: "line hand" },
        setup.notepad.hand?.map((held) => h("span", {}, held)),
      ),
    ),
    card("Notepad", h("label", {}, toggle, " Fill it in for me"), notes),
  ];
  fill(
    root,
    h(
      "div",
      { class: "columns table" },
      h("div", {}, setup.game !== "speed" && board.element, status, controls),
      h("div", {}, asking, card("Players", players), card("History", history), hand),
    ),
  );
  drawControls(false);
  show(at);
  follow();
  return true;
}
