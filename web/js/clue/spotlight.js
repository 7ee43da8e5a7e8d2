// What is shown over the board: dice, a suggestion and its answer, the deal, and the envelope. The words are beside it.

import { art, confetti } from "../art.js";
import { h, range } from "../dom.js";
import { cardBack, cardFace, turningCard } from "./cards.js";
import { portrait } from "./cast.js";

/** @import { Ending, Happening } from "../service.js" */
/** @import { Player } from "./cast.js" */

/** By face, the places of its pips in a grid of three by three. */
const PIPS = ["", "5", "19", "159", "1379", "13579", "134679"];

/** The rules know only the sum, so the two faces are any that make it. @param {number} roll */
export function dice(roll, variety = 0) {
  const firsts = range(Math.max(1, roll - 6), Math.min(6, roll - 1));
  const first = firsts[variety % firsts.length];
  const die = (/** @type {number} */ face) =>
    h(
      "span",
      { class: "die" },
      range(1, 9).map((place) => h("i", { class: PIPS[face].includes(`${place}`) && "pip" })),
    );
  return h("span", { class: "dice", "aria-hidden": "true" }, die(first), die(roll - first));
}

/** @param {import("../dom.js").Children} children */
const fan = (...children) => h("div", { class: "fan" }, children);

/** @param {Player[]} cast @param {Happening} happening @param {number} turn */
export function spotlightOn(cast, happening, turn) {
  if (happening.kind === "walk") return happening.roll > 0 && !cast[happening.seat].isYou && dice(happening.roll, turn);
  if (happening.kind !== "suggestion" && happening.kind !== "accusation") return false;
  const asked = fan(
    portrait(cast[happening.seat]),
    happening.cards.map((card) => cardFace(card)),
  );
  if (happening.kind === "accusation")
    return h("div", { class: "scene" }, asked, !happening.correct && h("span", { class: "seal" }, "✗"));
  const { refuted_by: shower, shown } = happening;
  const answer =
    shower === null
      ? h("span", { class: "seal" }, "?")
      : [portrait(cast[shower]), shown ? turningCard(shown, 0.5) : cardBack()];
  return h("div", { class: "scene" }, asked, h("div", { class: "fan answer" }, answer));
}

/** @param {string[]} hand */
export const dealing = (hand) =>
  h(
    "div",
    { class: "scene" },
    h("div", { class: "fan sealing" }, range(1, 3).map(cardBack), art("envelope")),
    h(
      "div",
      { class: "fan dealt" },
      hand.map((card, index) => turningCard(card, 0.8 + 0.15 * index)),
    ),
  );

/** @param {Player[]} cast @param {Ending} ending */
export const finale = (cast, { winner, solution }) => [
  h(
    "div",
    { class: "scene finale" },
    solution
      ? [fan(solution.map((card, index) => turningCard(card, 0.6 + 0.4 * index))), art("open-envelope")]
      : winner !== null && portrait(cast[winner]),
  ),
  winner !== null && !cast[winner].level && confetti(),
];
