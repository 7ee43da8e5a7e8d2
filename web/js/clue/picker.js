// Choosing a suspect, a weapon and a room by tapping cards, which carry the marks of one's own notepad.

import { art } from "../art.js";
import { button, fill, h, line, PRIMARY } from "../dom.js";
import { cardInWords, t } from "../words.js";
import { cardFace, pictureOf } from "./cards.js";

/** `own` and `out` are known not to be in the envelope, and `in` is known to be. @typedef {"own" | "out" | "in" | null} Mark */

const SIGNS = { own: "✗", out: "✗", in: "✓" };
const KINDS = /** @type {const} */ (["suspect", "weapon", "room"]);

/** @typedef {object} Options
 * @property {string[][]} categories the cards on offer in each. A single one is chosen already
 * @property {(card: string) => Mark} markOf
 * @property {string[]} chosen to begin with
 * @property {string} verb
 * @property {(cards: string[]) => unknown} send
 * @property {string[][]} barred choices that are refused beforehand
 * @property {import("../dom.js").Child} other a button that leaves without choosing
 */

/** @param {Options} options */
export function picker({ categories, markOf, chosen: given, verb, send, barred, other }) {
  const chosen = categories.map((cards) =>
    cards.length === 1 ? cards[0] : cards.find((card) => given.includes(card)),
  );
  let open = Math.max(0, chosen.indexOf(undefined));
  const element = h("div", { class: "picker" });

  /** @param {number} category */
  function turnTo(category) {
    const hadKeyboard = element.contains(document.activeElement);
    open = category;
    draw();
    const next = element.querySelector(chosen.includes(undefined) ? ".card" : ".primary:enabled");
    if (hadKeyboard && next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /** @param {string} card */
  function choice(card) {
    const mark = markOf(card);
    const choose = () => {
      chosen[open] = card;
      turnTo(chosen.includes(undefined) ? chosen.indexOf(undefined) : open);
    };
    const label = mark ? t(`mark.${mark}`, { card }) : cardInWords(card);
    const face = cardFace(
      card,
      {
        onclick: choose,
        class: mark && `marked-${mark}`,
        "aria-pressed": `${chosen[open] === card}`,
        "data-key": card,
      },
      label,
    );
    if (mark) face.append(h("i", { class: "mark", "aria-hidden": "true" }, SIGNS[mark]));
    return face;
  }

  /** @param {string | undefined} card @param {number} category */
  function slot(card, category) {
    const reopen = () => {
      open = category;
      draw();
    };
    const label = card ? t("picker.change", { card }) : t(`picker.${KINDS[category]}`);
    return button(card ? art(pictureOf(card) ?? "magnifier") : "?", reopen, {
      class: "slot",
      "aria-label": label,
      title: label,
      "aria-current": category === open && "true",
      "data-key": category,
      disabled: categories[category].length === 1,
    });
  }

  function draw() {
    const cards = chosen.filter((card) => card !== undefined);
    const isBarred = barred.some((made) => made.every((card) => cards.includes(card)));
    fill(
      element,
      isBarred && h("p", { class: "bad", role: "alert" }, t("picker.repeated")),
      h(
        "div",
        { class: `choices of-${categories[open].length}`, role: "group", "aria-label": t(`picker.${KINDS[open]}`) },
        categories[open].map(choice),
      ),
      line(
        chosen.map(slot),
        other,
        button(verb, () => send(cards), { ...PRIMARY, disabled: isBarred || chosen.includes(undefined) }),
      ),
    );
  }

  draw();
  return { element, draw };
}
