// The end of a game of Clue: who won, and the way to its review and to every hand.

import { button, h } from "../dom.js";
import { showReview } from "../notepad/review.js";
import { rich, t } from "../words.js";
import { cardFace } from "./cards.js";
import { nameTag } from "./cast.js";

/** @import { Ending } from "../service.js" */
/** @import { Naming } from "../notepad/statements.js" */
/** @import { Player } from "./cast.js" */

/** @param {Player[]} cast @param {Ending} ending */
export function endingInWords(cast, { winner, solution }) {
  const title =
    winner === null
      ? t("clue.nobody_wins")
      : cast[winner].isYou
        ? t("clue.you_win")
        : rich("clue.wins", { name: nameTag(cast[winner]) });
  const [suspect, weapon, room] = solution ?? [];
  return [
    h("h2", { class: "outcome" }, title),
    solution && h("p", { class: "centred" }, t("clue.solution", { suspect, weapon, room })),
  ];
}

/** An onlooker is shown only the hands.
 * @param {Player[]} cast @param {Ending} ending @param {Naming | undefined} naming @param {AbortSignal} left */
export function reviewButton(cast, { hands, solution, to_review: reviewed }, naming, left) {
  const hand = (/** @type {string[]} */ cards, /** @type {number} */ seat) =>
    h(
      "div",
      { class: "shown-hand" },
      nameTag(cast[seat]),
      h(
        "div",
        {},
        cards.map((card) => cardFace(card)),
      ),
    );
  const open = () => showReview(reviewed, left, naming, [h("h3", {}, t("coach.hands")), hands.map(hand)]);
  return solution && button(reviewed ? t("review.title") : t("coach.hands"), open);
}
