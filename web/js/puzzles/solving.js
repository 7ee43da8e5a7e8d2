// One puzzle on the screen: its pencil marks, its hints and its answer. What differs between the games is a Desk.

import { confetti, iconButton } from "../art.js";
import { ask } from "../ask.js";
import { dialog, menuItem, menuLink } from "../dialogs.js";
import { button, fill, h, line, PRIMARY } from "../dom.js";
import { say, stepList } from "../phrases.js";
import { share } from "../share.js";
import { bar } from "../stage.js";
import { whenSavedElsewhere } from "../storage/items.js";
import { catalogue, t } from "../words.js";
import { caseDesk } from "./case.js";
import { codeDesk } from "./code.js";
import { addressOf, keep, nameOf, nextAt, progress } from "./progress.js";

/** @import { Child } from "../dom.js" */
/** @import { PencilMark, PuzzleSeed, Step } from "../service.js" */
/** @import { Marks } from "./progress.js" */

/** @typedef {object} Desk
 * @property {(marks: Marks, pointed: number[], set: (marks: Marks) => void) => Child} draw `pointed` are rows or entries
 * @property {(marks: Marks, mark: PencilMark) => Marks} withMark
 * @property {(marks: Marks) => boolean} isAnswered
 * @property {(marks: Marks) => Promise<{text: string, pointed: number[]} | null>} fault what is wrong with the answer
 * @property {import("../phrases.js").Setting} setting
 * @property {(redraw: () => void) => Child} [tools]
 */

/** So many fill a page. */
const ON_A_SHEET = { mastermind: 6, clue: 2 };

/** @param {PuzzleSeed} seed */
async function printSheet(seed) {
  const html = await ask("puzzles_on_paper", { ...seed, count: ON_A_SHEET[seed.game], words: catalogue() });
  const sheet = document.querySelector(".worksheet") ?? document.body.appendChild(h("div", { class: "worksheet" }));
  sheet.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  addEventListener("hashchange", () => sheet.remove(), { once: true });
  print();
}

/** The first step that has neither been told nor been overtaken by the person's own marks.
 * @param {Step[]} steps @param {number} told @param {Marks} marks */
function nextStep(steps, told, marks) {
  const isMade = (/** @type {PencilMark} */ { place, thing, is_there }) => marks[`${place} ${thing}`] === is_there;
  const lacking = steps.findIndex((step, index) => index >= told && !step.marks.every(isMade));
  return lacking < 0
    ? steps.length
    : Math.max(told, steps.slice(0, lacking).findLastIndex((step) => step.marks.length > 0) + 1);
}

/** @param {HTMLElement} root @param {PuzzleSeed} seed @param {AbortSignal} left */
export async function solving(root, seed, left) {
  const [name, puzzle] = [nameOf(seed), await ask("puzzle", seed)];
  const { steps, game, level } = puzzle;
  const desk = puzzle.game === "clue" ? await caseDesk(puzzle) : await codeDesk(puzzle);
  const [paper, words, controls] = [
    h("div", { class: "problem" }),
    h("p", { class: "words", role: "status" }),
    h("div"),
  ];
  const stored = () => progress().begun[name] ?? { marks: {}, told: 0 };
  let work = stored();
  /** @type {{text: string, pointed: number[], isBad?: boolean, step?: number}} */
  let remark = { text: t(`puzzles.about_${game}`), pointed: [] };
  let isSolved = Boolean(progress().solved[name]) && desk.isAnswered(work.marks) && !(await desk.fault(work.marks));

  /** @param {Marks} marks */
  function set(marks, told = work.told) {
    work = { marks, told };
    isSolved = false;
    if (remark.isBad) remark = { text: t(`puzzles.about_${game}`), pointed: [] };
    keep(name, work, false);
    draw();
  }

  /** The first tap points, and the second tells. @param {typeof remark} next */
  function point(next) {
    remark = next;
    draw();
    paper.querySelector(".pointed")?.scrollIntoView({ block: "center" });
  }

  function hint() {
    const index = nextStep(steps, work.told, work.marks);
    if (index === steps.length) return point({ text: t("puzzles.all_told"), pointed: [] });
    const { uses, phrase, marks, is_in_case } = steps[index];
    if (remark.step !== index && !is_in_case) {
      const numbers = uses.map((row) => `${row + 1}`);
      const text =
        uses.length > 0 ? t(`puzzles.look_${game}`, { numbers, count: uses.length }) : t("puzzles.look_marks");
      return point({ text, pointed: uses, step: index });
    }
    set(marks.reduce(desk.withMark, work.marks), index + 1);
    point({ text: say(phrase, desk.setting), pointed: uses });
  }

  async function check() {
    const fault = await desk.fault(work.marks);
    if (fault) return point({ ...fault, isBad: true });
    isSolved = true;
    keep(name, work, true);
    point({ text: "", pointed: [] });
    controls.append(confetti() || "");
  }

  const showSteps = (count = steps.length) =>
    dialog(t("puzzles.steps"), () => stepList(steps.slice(0, count), desk.setting));

  function draw() {
    fill(paper, desk.draw(work.marks, remark.pointed, set));
    fill(
      words,
      h("span", { class: isSolved ? "outcome" : remark.isBad && "bad" }, isSolved ? t("puzzles.right") : remark.text),
    );
    const next = () =>
      h("a", { class: "button primary wide", href: addressOf(nextAt(game, level)) }, t("puzzles.next"));
    const unsolved = () => [
      desk.tools?.(draw),
      iconButton("hint", t("board.hint"), hint),
      button(t("solver.check"), check, { class: `${PRIMARY.class} wide`, disabled: !desk.isAnswered(work.marks) }),
    ];
    fill(controls, line(isSolved ? [button(t("puzzles.steps"), () => showSteps()), next()] : unsolved()));
  }

  const menu = () => [
    menuLink(t("puzzles.all"), "#/puzzles"),
    work.told > 0 && menuItem(t("puzzles.steps"), () => showSteps(work.told)),
    menuItem(t("puzzles.restart"), () => set({}, 0)),
    menuItem(t("puzzles.share"), () =>
      dialog(t("puzzles.share"), () => share(t("page.puzzles"), addressOf(seed), left)),
    ),
    menuItem(t("puzzles.print"), () => printSheet(seed)),
  ];
  whenSavedElsewhere(
    "puzzles",
    () => {
      work = stored();
      draw();
    },
    left,
  );
  draw();
  const title = h("strong", {}, t("puzzles.level", { level }));
  fill(
    root,
    h(
      "div",
      { class: "sheet-page puzzle" },
      bar(t("page.puzzles"), title, menu),
      paper,
      h("div", { class: "dock" }, words, controls),
    ),
  );
}
