// The rules of each way to play, as a picture of one example.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { button, line, PRIMARY, soft } from "../ui/controls.js";
import { closeTop } from "../ui/dialogs.js";
import { sentences, t } from "../words.js";
import { boardRow, keyPeg, markedReply, pegs, samplePalette, scored, woodenBoard } from "./pegs.js";
import { paletteFor, wayOf } from "./ways.js";

/** @import { Size } from "./ways.js" */

/** The first peg is correct, and the third belongs in the second place. @param {Size} size */
export function example(size) {
  const length = Math.min(Math.max(size.pegs, 3), 5);
  const [secret, guess] = (size.repeats ? ["12333", "14244"] : ["12357", "14268"]).map((code) => code.slice(0, length));
  const counts = { correct: 1, misplaced: size.replies ? null : 1 };
  const reply = size.replies === "positions" ? markedReply("B-W--".slice(0, length)) : counts;
  const palette = paletteFor(
    samplePalette(["red", "blue", "green", "yellow", "purple", "white", "orange", "cyan"]),
    size,
  );
  return { palette, secret, row: { guess, ...reply } };
}

/** From each peg of the guess that counts to the peg of the secret that it matches. @param {Size} size */
const links = (size) =>
  h(
    "div",
    { class: "links", "aria-hidden": "true" },
    h("span", { class: "straight" }, keyPeg("correct")),
    size.replies !== "black" && h("span", { class: "slanted" }, keyPeg("misplaced")),
  );

/** `keys` says what the keyboard does on this page. @param {unknown} _ @param {{size: Size, keys: string}} data */
export function howToPlay(_, { size, keys }) {
  const { palette, secret, row } = example(size);
  const isBulls = wayOf(size) === "bulls";
  const picture = [
    boardRow("", [pegs(palette, secret), h("span", { class: "caption" }, t("rules.secret"))]),
    links(size),
    boardRow("", scored(palette, row)),
  ];
  const more = sentences(
    size.replies === "positions" ? t("rules.marked") : t("rules.unordered"),
    isBulls ? t("rules.digits") : size.repeats ? t("rules.repeats") : t("rules.no_repeats"),
    size.free_guesses && t("rules.free_guesses"),
  );
  const body = () => [
    woodenBoard({ ...size, pegs: secret.length }, picture, "example"),
    h("p", { class: "legend" }, keyPeg("correct"), isBulls ? t("rules.bull") : t("rules.correct")),
    size.replies !== "black" &&
      h("p", { class: "legend" }, keyPeg("misplaced"), isBulls ? t("rules.cow") : t("rules.misplaced")),
    size.hard && h("p", {}, t("rules.hard")),
    size.dodges && h("p", {}, t("rules.dodging")),
    soft(more),
    h("p", { class: "soft for-keyboards" }, isBulls ? t("digits.keys") : keys),
    line(button(t("rules.got_it"), to(closeTop), PRIMARY)),
  ];
  return { title: t("how_to_play"), body };
}

/** @param {Size} size */
export const keyLegend = (size) =>
  h(
    "span",
    { class: "legend" },
    keyPeg("correct"),
    t("rules.correct_short"),
    size.replies !== "black" && [keyPeg("misplaced"), t("rules.misplaced_short")],
  );
