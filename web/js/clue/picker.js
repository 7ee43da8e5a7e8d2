// Choosing a suspect, a weapon and a room by tapping cards, which carry the marks of one's own notepad.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { art } from "../ui/art.js";
import { button, line, PRIMARY } from "../ui/controls.js";
import { cardInWords, t } from "../words.js";
import { pick } from "./answering.js";
import { cardFace, pictureOf } from "./cards.js";

/** @import { Picking } from "./following.js" */
/** `own` and `out` are known not to be in the envelope, and `in` is known to be. @typedef {"own" | "out" | "in" | null} Mark */

const SIGNS = { own: "✗", out: "✗", in: "✓" };
const KINDS = /** @type {const} */ (["suspect", "weapon", "room"]);

/** @typedef {object} Options
 * @property {string[][]} categories the cards on offer in each. A single one is chosen already
 * @property {(card: string) => Mark} markOf
 * @property {string} verb
 * @property {(cards: string[]) => import("../core/state.js").Message} send
 * @property {string[][]} barred choices that are refused beforehand
 * @property {import("../core/nodes.js").Child} other a button that leaves without choosing
 */

/** @param {Picking} picking @param {Options} options */
export function picker(picking, { categories, markOf, verb, send, barred, other }) {
  const chosen = categories.map((cards) => cards.find((card) => cards.length === 1 || picking.cards.includes(card)));
  const open = picking.open ?? Math.max(0, chosen.indexOf(undefined));
  const cards = chosen.filter((card) => card !== undefined);
  const isBarred = barred.some((made) => made.every((card) => cards.includes(card)));
  const isReady = !isBarred && cards.length === chosen.length;

  /** @param {string} card @param {number} place */
  function choice(card, place) {
    const [mark, then] = [markOf(card), chosen.with(open, card)];
    const next = {
      cards: then.filter((card) => card !== undefined),
      open: then.includes(undefined) ? undefined : open,
    };
    const attributes = {
      key: card,
      onclick: to(pick, { ...picking, ...next }),
      class: mark && `marked-${mark}`,
      "aria-pressed": `${chosen[open] === card}`,
      autofocus: !isReady && place === 0,
    };
    const sign = mark && h("i", { class: "mark", "aria-hidden": "true" }, SIGNS[mark]);
    return cardFace(card, attributes, mark ? t(`mark.${mark}`, { card }) : cardInWords(card), sign);
  }

  /** @param {string | undefined} card @param {number} category */
  function slot(card, category) {
    const label = card ? t("picker.change", { card }) : t(`picker.${KINDS[category]}`);
    return button(card ? art(pictureOf(card) ?? "magnifier") : "?", to(pick, { ...picking, open: category }), {
      class: "slot",
      "aria-label": label,
      title: label,
      "aria-current": category === open && "true",
      disabled: categories[category].length === 1,
    });
  }

  const group = {
    class: `choices of-${categories[open].length}`,
    role: "group",
    "aria-label": t(`picker.${KINDS[open]}`),
  };
  return h(
    "div",
    { class: "picker" },
    isBarred && h("p", { class: "bad", role: "alert" }, t("picker.repeated")),
    h("div", group, categories[open].map(choice)),
    line(chosen.map(slot), other, button(verb, send(cards), { ...PRIMARY, disabled: !isReady, autofocus: isReady })),
  );
}
