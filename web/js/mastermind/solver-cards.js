// What stands beside the solver's board: the verdict, the search for a wrong reply, and the board's settings.

import { attempt, Refusal } from "../ask.js";
import { button, card, chips, count, field, fill, form, h, line, range, select, values } from "../dom.js";
import { hintText, pegs, readSize, sizeFields } from "./pegs.js";

/** @import { Color, Correction, Position, Verdict } from "../service.js" */
/** @typedef {(corrections: Correction[]) => unknown} Mend */

/** @param {Correction} fix */
const inWords = (fix) => `Row ${fix.row + 1} was ${fix.correct} correct, ${fix.misplaced} misplaced`;

/** @param {{verdict: Verdict | Refusal, palette: Color[], isSolved: boolean, rows: number, useAdvice: HTMLElement, mend: Mend}} parts */
export function verdictCard({ verdict, palette, isSolved, rows, useAdvice, mend }) {
  if (verdict instanceof Refusal) return card("That cannot be", h("p", { class: "bad" }, verdict.message));
  if (verdict.kind === "hint") {
    if (isSolved) return card(`Found in ${count(rows, "guess")}`, pegs(palette, verdict.guess));
    return card(`${count(verdict.remaining, "code")} can still be the secret`, hintText(palette, verdict, useAdvice));
  }
  const fixes = verdict.corrections.map((fix) => button(inWords(fix), () => mend([fix])));
  return card(
    "A reply must be wrong",
    h("p", { class: "bad" }, `No secret fits row ${verdict.rows.map((row) => row + 1).join(" and row ")}.`),
    h(
      "p",
      {},
      fixes.length > 0
        ? "Change a marked reply, or take one of these corrections, smallest first:"
        : "No single correction mends it: check each marked reply.",
    ),
    line(fixes),
  );
}

/** @param {Position} position @param {Mend} mend */
export function secretForm(position, mend) {
  const findings = h("div", { role: "status" });
  /** @param {HTMLFormElement} filled */
  async function check(filled) {
    const wrong = await attempt("mastermind_wrong_replies", { position, secret: values(filled, "secret")[0] });
    if (wrong instanceof Refusal) return fill(findings, h("p", { class: "bad" }, wrong.message));
    if (wrong.length === 0) return fill(findings, h("p", {}, "All of your replies fit that code."));
    const items = wrong.map((fix) => h("li", {}, `${inWords(fix)}.`));
    fill(
      findings,
      h("ul", {}, items),
      button("Mend the replies", () => mend(wrong)),
    );
  }
  const secret = h("input", { name: "secret", required: true, placeholder: "names or letters", autocomplete: "off" });
  return card(
    "Find a wrong reply",
    form(check, line(field("My code was", secret), h("button", {}, "Check"))),
    findings,
  );
}

/** @param {Position} position @param {string[]} setColors those that a set may have
 * @param {(next: Position, refusals: HTMLElement, showsTheRow?: boolean) => unknown} propose */
export function boardForm(position, setColors, propose) {
  const refusals = h("p", { class: "bad", role: "alert" });
  const ownColors = chips("The colours of my set", "checkbox", "palette", setColors, position.palette ?? []);
  /** @param {HTMLFormElement} filled */
  function restart(filled) {
    const names = values(filled, "palette");
    const ownSet = names.length > 0 && { palette: names, colors: names.length };
    return propose({ ...readSize(filled), ...ownSet, turns: Number(values(filled, "turns")), rows: [] }, refusals);
  }
  const reminder = h("p", { class: "warning", role: "status" });
  const element = form(
    restart,
    sizeFields(position, field("Guesses", select(range(1, 20), position.turns ?? 10, { name: "turns" }))),
    h("details", { open: Boolean(position.palette) }, h("summary", {}, "My set has other colours"), ownColors),
    refusals,
    reminder,
    line(h("button", {}, "Start again")),
  );
  element.addEventListener("change", ({ target }) => {
    const isTurns = target instanceof HTMLSelectElement && target.name === "turns";
    if (isTurns && !reminder.textContent) propose({ ...position, turns: Number(target.value) }, refusals, false);
    else fill(reminder, "Press Start again to play on this board.");
  });
  return element;
}
