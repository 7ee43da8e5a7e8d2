// The cards as pictures.

import { h } from "../core/nodes.js";
import { art } from "../ui/art.js";
import { cardInWords, t } from "../words.js";

/** @import { Attributes, Child, Children } from "../core/nodes.js" */

/** The classic deck, which is the one that has pictures. */
const KINDS = {
  suspect: ["Miss Scarlet", "Colonel Mustard", "Mrs. White", "Mr. Green", "Mrs. Peacock", "Professor Plum"],
  weapon: ["Candlestick", "Knife", "Lead Pipe", "Revolver", "Rope", "Wrench"],
  room: ["Kitchen", "Ballroom", "Conservatory", "Dining Room", "Billiard Room", "Library", "Lounge", "Hall", "Study"],
};

/** Its name in `art.svg`, if it has a picture. @param {string} card */
export const pictureOf = (card) =>
  Object.values(KINDS).flat().includes(card) ? card.toLowerCase().replace(".", "").replace(" ", "-") : null;

/** @param {string} card @param {Attributes} attributes with `onclick`, it is a button @param {string} label @param {Child} sign */
export function cardFace(card, attributes = {}, label = cardInWords(card), sign = null) {
  const kind = Object.entries(KINDS).find(([, cards]) => cards.includes(card))?.[0];
  // The longest words may break, and only here.
  const breakable = t("word_breaks")
    .split(" ")
    .reduce((name, start) => name.replace(start, `${start}\u00ad`), cardInWords(card));
  const name = h("span", { "aria-hidden": "true" }, breakable);
  const face = [art(pictureOf(card) ?? "magnifier"), name, sign];
  const all = { ...attributes, class: `card ${kind} ${attributes.class ?? ""}` };
  return attributes.onclick
    ? h("button", { type: "button", ...all }, face, h("i", { class: "unseen" }, label))
    : h("span", { role: "img", "aria-label": label, ...all }, face);
}

export const cardBack = () => h("span", { class: "card back", "aria-hidden": "true" }, art("magnifier"));

/** A card that turns face up. @param {string} card @param {number} delay in seconds */
export const turningCard = (card, delay = 0) =>
  h("span", { class: "turning", style: `--delay: ${delay}s` }, cardFace(card), cardBack());

/** @param {Children} children */
export const fan = (...children) => h("div", { class: "fan" }, children);
