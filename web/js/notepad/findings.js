// What the notepad has found: the news after an entry, and the grid as it was at any turn.

import { ask, attempt, insist, Refusal } from "../ask.js";
import { button, card, fill, h, line } from "../dom.js";
import { t } from "../words.js";
import { fillWithSheet, grid, reasonList } from "./grid.js";

/** @import { Analysis, Notepad, Report } from "../service.js" */

const ANALYSES_KEPT = 40;

/** @param {Notepad} notepad @param {number} entries @returns {Notepad} */
const upTo = (notepad, entries) => ({ ...notepad, events: notepad.events.slice(0, entries) });
/** @param {Analysis | Refusal | null} analysis */
export const reportOf = (analysis) =>
  analysis && "findings" in analysis && analysis.findings.kind === "odds" ? analysis.findings : null;

/** The solution, once it is proven. @param {Report} report */
export const provenSolution = ({ solution }) =>
  Object.values(solution).includes(null) ? null : Object.values(solution).join(", ");

/** What `after` proves that `before` did not. A card's crosses go without saying once it has a tick.
 * @param {Report} before @param {Report} after */
function newlyProved(before, after) {
  const placed = new Set(
    Object.values(after.holds).flatMap((cells) => Object.keys(cells).filter((card) => cells[card])),
  );
  const sentences = Object.entries(after.holds).flatMap(([holder, cells]) => {
    const fresh = Object.keys(cells).filter((card) => before.holds[holder][card] !== cells[card]);
    const held = fresh.filter((card) => cells[card]);
    const lacked = fresh.filter((card) => !placed.has(card));
    const name = holder === "envelope" ? "The envelope" : holder === "leftovers" ? "The leftover pile" : holder;
    return [
      held.length > 0 && h("li", {}, h("strong", {}, `${name} holds ${held.join(", ")}.`)),
      lacked.length > 0 && h("li", {}, `${name} does not hold ${lacked.join(", ")}.`),
    ];
  });
  return sentences.filter(Boolean);
}

/** @param {Analysis | Refusal} analysis */
function trouble(analysis) {
  if (analysis instanceof Refusal) return h("p", { class: "bad" }, analysis.message);
  const { findings } = analysis;
  if (findings.kind === "too_hard") return h("p", { class: "warning" }, t("refusal.too_hard"));
  if (findings.kind !== "contradiction") return null;
  const advice = "Change or delete the one that is wrong, or change the table.";
  return h("div", { class: "bad" }, h("h2", {}, "These cannot all be right"), reasonList(findings), advice);
}

/** @param {AbortSignal} left */
export function findings(left) {
  /** By the notepad's JSON, oldest first. @type {Map<string, Promise<Analysis | Refusal>>} */
  const analyses = new Map();
  /** For under the Record button. */
  const news = h("div", { role: "status" });
  const stepper = h("div");
  const cells = h("div");
  /** What the news is about, and what the grid is. A late answer for anything else is dropped.
   * @type {{news?: Notepad, grid?: Notepad}} */
  const wanted = {};

  /** @param {Notepad} notepad */
  function analyse(notepad) {
    const key = JSON.stringify(notepad);
    const analysis = analyses.get(key) ?? insist(() => attempt("notepad_analyse", notepad), left);
    analyses.set(key, analysis);
    if (analyses.size > ANALYSES_KEPT) analyses.delete([...analyses.keys()][0]);
    return analysis;
  }

  /** @param {Notepad} notepad */
  async function lastEntrysNews(notepad) {
    const number = notepad.events.length;
    const after = reportOf(await analyse(notepad));
    const before = after && number > 0 && reportOf(await analyse(upTo(notepad, number - 1)));
    if (!before) return null;
    const proved = newlyProved(before, after);
    if (proved.length === 0) return h("p", { class: "soft" }, `Entry ${number} proved nothing new by itself.`);
    return h("div", { class: "proved" }, h("p", { class: "label" }, `Entry ${number} proved`), h("ul", {}, proved));
  }

  /** @param {Notepad} notepad @param {string} solution */
  function timeToAccuse(notepad, solution) {
    const since = h("p");
    insist(() => ask("notepad_first_certain", notepad), left).then((entries) =>
      fill(since, entries ? `It was first certain at entry ${entries}.` : "It was certain from the start."),
    );
    return h("div", { class: "solved-notice" }, h("h2", {}, "Time to accuse"), h("p", {}, `It is ${solution}.`), since);
  }

  /** @param {Notepad} notepad @param {number} entries */
  async function showGrid(notepad, entries) {
    const then = upTo(notepad, entries);
    wanted.grid = then;
    drawStepper(notepad, entries);
    cells.classList.add("stale");
    const analysis = await analyse(then);
    if (wanted.grid !== then) return;
    const table = !(analysis instanceof Refusal) && grid(then, analysis);
    fillWithSheet(cells, table || h("p", { class: "soft" }, "There is no grid for these entries."));
    cells.classList.remove("stale");
    const itsNews = entries < notepad.events.length && (await lastEntrysNews(then));
    if (itsNews && wanted.grid === then) cells.append(itsNews);
  }

  /** @param {Notepad} notepad @param {number} entries */
  function drawStepper(notepad, entries) {
    const all = notepad.events.length;
    const step = (/** @type {string} */ text, /** @type {string} */ label, /** @type {number} */ to) =>
      button(text, () => void showGrid(notepad, to), {
        "aria-label": label,
        "data-repeats": true,
        disabled: to < 0 || to > all,
      });
    const slider = h("input", {
      type: "range",
      min: 0,
      max: all,
      value: entries,
      "aria-label": "Entries that count",
      "data-key": "turn",
    });
    slider.addEventListener("change", () => showGrid(notepad, slider.valueAsNumber));
    const when = entries > 0 ? `As it was after entry ${entries} of ${all}.` : "As it was before the first entry.";
    fill(
      stepper,
      all > 0 &&
        h(
          "div",
          { class: "stepper" },
          step("◀", "One entry back", entries - 1),
          slider,
          step("▶", "One entry on", entries + 1),
        ),
      entries < all
        ? line(
            h("p", { class: "warning" }, when),
            button("Back to now", () => void showGrid(notepad, all)),
          )
        : all > 0 && h("p", { class: "soft" }, `Now, after entry ${all}.`),
    );
  }

  /** Settles once the news is whole. @param {Notepad} notepad */
  async function show(notepad) {
    wanted.news = notepad;
    fill(news, h("p", { class: "soft" }, "Saved. Working out what follows…"));
    showGrid(notepad, notepad.events.length);
    const analysis = await analyse(notepad);
    const report = reportOf(analysis);
    const solution = report && provenSolution(report);
    if (wanted.news !== notepad) return;
    fill(news, trouble(analysis), solution && timeToAccuse(notepad, solution));
    const latest = await lastEntrysNews(notepad);
    if (latest && wanted.news === notepad) news.append(latest);
  }

  return { news, card: card("Who has what", stepper, cells), show, analyse };
}
