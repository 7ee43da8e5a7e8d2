// The rules of Mastermind, as a picture.

import { dialog } from "../dialogs.js";
import { button, h, line, PRIMARY, soft } from "../dom.js";
import { t } from "../words.js";
import { boardRow, keyPeg, keyPegs, pegs } from "./pegs.js";

/** @import { Color } from "../service.js" */

/** @type {Color[]} */
const SAMPLE = ["red", "blue", "green", "yellow"].map((name, index) => ({
  digit: `${index + 1}`,
  name,
  symbol: name[0].toUpperCase(),
}));

/** From each peg of the guess that counts to the peg of the secret that it matches. */
const links = () =>
  h(
    "div",
    { class: "links", "aria-hidden": "true" },
    h("span", { class: "straight" }, keyPeg("correct")),
    h("span", { class: "slanted" }, keyPeg("misplaced")),
  );

/** @param {string} keys what the keyboard does on this page */
export const howToPlay = (keys) =>
  dialog(t("how_to_play"), (close) => [
    h(
      "div",
      { class: "board example", style: "--holes: 4" },
      boardRow("", [pegs(SAMPLE, "1233"), h("span", { class: "caption" }, t("rules.secret"))]),
      links(),
      boardRow("", [pegs(SAMPLE, "1424"), keyPegs(4, { correct: 1, misplaced: 1 })]),
    ),
    h("p", { class: "legend" }, keyPeg("correct"), t("rules.correct")),
    h("p", { class: "legend" }, keyPeg("misplaced"), t("rules.misplaced")),
    soft(t("rules.unordered")),
    h("p", { class: "soft for-keyboards" }, keys),
    line(button(t("rules.got_it"), close, PRIMARY)),
  ]);

export const keyLegend = () =>
  h(
    "span",
    { class: "legend" },
    keyPeg("correct"),
    t("rules.correct_short"),
    keyPeg("misplaced"),
    t("rules.misplaced_short"),
  );
