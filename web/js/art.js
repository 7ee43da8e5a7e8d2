// The drawings of `art.svg`, and the controls that are only an icon.

import { button, h, svg } from "./dom.js";

/** @import { Attributes } from "./dom.js" */

/** Puts the drawings in the page. Pointing into their file would cost a request for each use, which slows every tap. */
export async function loadArt() {
  const text = await (await fetch(new URL("../art.svg", import.meta.url))).text();
  const drawings = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  document.body.append(h("div", { class: "unseen", "aria-hidden": "true" }, drawings));
}

/** For use inside another drawing. @param {string} name @param {Attributes} attributes */
export const stamp = (name, attributes = {}) => svg("use", { href: `#${name}`, ...attributes });

/** It is decoration: whatever holds it has the words. @param {string} name */
export const art = (name, className = "art") => svg("svg", { class: className, "aria-hidden": "true" }, stamp(name));

/** @param {string} name */
export const icon = (name) => art(name, "icon");

/** @param {string} name @param {string} label @param {() => unknown} onclick @param {Attributes} attributes */
export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, { class: "round", "aria-label": label, title: label, "data-key": name, ...attributes });

/** @param {string} name @param {string} label @param {string} href */
export const iconLink = (name, label, href) =>
  h("a", { class: "button round", href, "aria-label": label, title: label }, icon(name));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const CONFETTI_COLORS = ["red", "yellow", "green", "blue", "purple", "orange"];

/** Falls over whatever holds it, once. */
export function confetti() {
  const piece = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", {
      class: `color-${CONFETTI_COLORS[index % CONFETTI_COLORS.length]}`,
      style: `left: ${100 * Math.random()}%; animation-delay: ${Math.random() * 0.9}s; --spin: ${Math.random() * 4 - 2}turn`,
    });
  return (
    !prefersStillness() && h("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: 28 }, piece))
  );
}
