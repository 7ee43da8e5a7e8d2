// What is shown over the board: dice, a suggestion and its answer, the deal, and the envelope. The words are beside it.

import { h } from "../core/nodes.js";
import { art, CONFETTI } from "../ui/art.js";
import { range } from "../ui/controls.js";
import { cardBack, cardFace, fan, turningCard } from "./cards.js";
import { portrait } from "./cast.js";
import { isBy } from "./events.js";
import { frameOf, isDealing, present } from "./playback.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Ending, Happening } from "../service.js" */
/** @import { Player } from "./cast.js" */
/** @import { Table } from "./following.js" */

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

/** @param {Player} player @param {string[]} cards */
const named = (player, cards) =>
  fan(
    portrait(player),
    range(0, 2).map((place) => (cards[place] ? cardFace(cards[place]) : cardBack())),
  );

/** @param {Player[]} cast @param {Happening} happening @param {number} turn */
function spotlightOn(cast, happening, turn) {
  if (happening.kind === "walk") return happening.roll > 0 && !cast[happening.seat].isYou && dice(happening.roll, turn);
  if (happening.kind !== "suggestion" && happening.kind !== "accusation") return false;
  const asked = named(cast[happening.seat], happening.cards);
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
const dealing = (hand) =>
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
const finale = (cast, { winner, solution }) => [
  h(
    "div",
    { class: "scene finale" },
    solution
      ? [fan(solution.map((card, index) => turningCard(card, 0.6 + 0.4 * index))), art("open-envelope")]
      : winner !== null && portrait(cast[winner]),
  ),
  winner !== null && !cast[winner].level && CONFETTI,
];

/** While a question is open, the cards are those that it is about. @param {Table} table @returns {[string, Child]} */
function subject(table) {
  const { cast, setup, picking, position, isMoving } = table;
  const [frame, news, hasBoard] = [frameOf(table), present(table), setup?.game !== "speed"];
  const { asked, suggestion, ending, awaited = null } = news ?? {};
  const scene = (/** @type {number} */ seat, /** @type {string[]} */ cards) =>
    h("div", { class: "scene" }, named(cast[seat], cards));
  if (isDealing(table)) return ["deal", dealing(setup?.notepad?.hand ?? [])];
  if (ending) return ["end", finale(cast, ending)];
  if (suggestion) return ["open", scene(suggestion.seat, suggestion.cards)];
  const kind = asked?.question.kind;
  if (hasBoard && (kind === "move" || kind === "suggest")) return ["", null];
  if (awaited !== null && picking?.prompt === asked?.prompt && (picking?.isAccusing || picking?.cards.length))
    return ["choice", scene(awaited, picking.cards)];
  const stays = !hasBoard || table.page !== "clue" || (kind === "accuse" && isBy(frame, setup?.you));
  const isShown = isMoving || (stays && frame.happening.kind !== "walk");
  return [`${position}`, isShown && spotlightOn(cast, frame.happening, frame.turn)];
}

/** @param {Table} table */
export function spotlight(table) {
  const [key, shown] = subject(table);
  const isStill = table.duration === 0 && key !== "deal" && key !== "end";
  const attributes = { key, class: isStill ? "spotlight still" : "spotlight", "aria-hidden": "true" };
  return h("div", attributes, shown || (table.setup?.game === "speed" && art("envelope")));
}
