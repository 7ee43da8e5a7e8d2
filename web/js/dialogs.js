// What is shown over a page. On a phone it rises from the bottom, where the thumb is.

import { iconButton } from "./art.js";
import { button, h, line, PRIMARY } from "./dom.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */

/** Settles when it closes, with any answer that `close` was given.
 * @param {string} title @param {(close: (answer?: string) => void) => Child} body @returns {Promise<string>} */
export function dialog(title, body) {
  const close = (answer = "") => element.close(answer);
  const top = h("div", { class: "line spread" }, h("h2", {}, title), iconButton("close", t("close"), close));
  /** @type {HTMLDialogElement} */
  const element = h("dialog", { "aria-label": title }, top, h("div", { class: "contents", tabindex: 0 }, body(close)));
  // A click on the backdrop has the dialog itself as its target.
  element.addEventListener("click", ({ target }) => target === element && close());
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    });
  });
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {string} title @param {Child} text @param {string} yes */
export async function confirmed(title, text, yes) {
  const answer = await dialog(title, (close) => [
    h("div", { class: "question" }, text),
    line(
      button(t("cancel"), close),
      button(yes, () => close("yes"), PRIMARY),
    ),
  ]);
  return answer === "yes";
}

/** A row of a menu, which closes it first. @param {string} label @param {() => unknown} action */
export const menuItem = (label, action) =>
  button(label, () => {
    closeDialogs();
    return action();
  });

/** @param {string} label @param {string} href */
export const menuLink = (label, href) => h("a", { class: "button", href }, label);
