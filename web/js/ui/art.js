// The drawings of `art.svg`, and the controls that are only an icon.

import { h } from "../core/nodes.js";
import { button, range } from "./controls.js";

/** @import { Attributes } from "../core/nodes.js" */
/** @import { Message } from "../core/state.js" */

/** For use inside another drawing. @param {string} name @param {Attributes} attributes */
export const stamp = (name, attributes = {}) => h("use", { href: `#${name}`, ...attributes });

/** It is decoration: whatever holds it has the words. @param {string} name */
export const art = (name, className = "art") => h("svg", { class: className, "aria-hidden": "true" }, stamp(name));

/** @param {string} name */
export const icon = (name) => art(name, "icon");

/** @param {string} name @param {string} label @param {Message} onclick @param {Attributes} attributes */
export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "round", "aria-label": label, title: label, ...attributes });

/** @param {string} name @param {string} label @param {string} href */
export const iconLink = (name, label, href) =>
  h("a", { class: "button round", href, "aria-label": label, title: label }, icon(name));

const CONFETTI_COLORS = ["red", "yellow", "green", "blue", "purple", "orange"];

/** Falls over whatever holds it, once. Multiples of a prime are scattered enough. */
export const CONFETTI = h(
  "div",
  { class: "confetti", "aria-hidden": "true" },
  range(1, 28).map((piece) =>
    h("i", {
      class: `color-${CONFETTI_COLORS[piece % CONFETTI_COLORS.length]}`,
      style: `left: ${(piece * 61) % 100}%; animation-delay: ${(piece * 379) % 900}ms; --spin: ${((piece * 7) % 9) / 2 - 2}turn`,
    }),
  ),
);
