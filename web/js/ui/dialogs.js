// What is shown over a page. On a phone it rises from the bottom, where the thumb is.
//
// An open dialog is a view and its data, in the page's state. So it is drawn anew from whatever has happened since.

import { h } from "../core/nodes.js";
import { take, to } from "../core/state.js";
import { t } from "../words.js";
import { iconButton } from "./art.js";
import { button, line, PRIMARY, whenAnswered } from "./controls.js";

/** @import { Child, Node } from "../core/nodes.js" */
/** @import { Dialog, Message, State } from "../core/state.js" */
/** @typedef {{title: string, body: () => Child}} Contents */

/** @template {State} S @template {object} D @param {S} state @param {(state: S, data: D) => Contents} view @param {D} [data] @returns {S} */
export const openDialog = (state, view, data) => ({
  ...state,
  dialogs: [...state.dialogs, { id: state.random[0], view, data: data ?? {}, trouble: "" }],
});

/** @template {State} S @template {object} D @param {(state: S, data: D) => Contents} view @param {D} [data] */
export const toShow = (view, data) => to(/** @type {typeof openDialog<S, D>} */ (openDialog), view, data);

/** Changes the data of the dialog on top. @param {State} state @param {object} changes @returns {State} */
export function editDialog(state, changes) {
  const top = state.dialogs.at(-1);
  return top ? { ...state, dialogs: state.dialogs.with(-1, { ...top, data: { ...top.data, ...changes } }) } : state;
}

/** @template {State} S @param {S} state @returns {S} */
export const closeDialogs = (state) => ({ ...state, dialogs: [] });

/** @param {State} state */
export const closeTop = (state) => ({ ...state, dialogs: state.dialogs.slice(0, -1) });

/** While the step waits for an answer, the dialog stays open, and closing it cancels the step.
 * @param {State} state @param {Message} message */
const closeAndTake = (state, message) => take(closeDialogs(state), message);

/** @param {Message} message */
export const closing = (message) => to(closeAndTake, message);

/** @param {HTMLElement} element */
function showModal(element) {
  const dialog = /** @type {HTMLDialogElement} */ (element);
  // A click on the backdrop has the dialog itself as its target.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.showModal();
}

/** @param {State} state @param {Dialog} dialog @returns {Node} */
export function dialogView(state, { id, view, data, trouble }) {
  const { title, body } = /** @type {(state: State, data: object) => Contents} */ (view)(state, data);
  return h(
    "dialog",
    { key: id, "aria-label": title, onclose: to(closeTop), whenDrawn: { run: showModal } },
    h("div", { class: "line spread" }, h("h2", {}, title), iconButton("close", t("close"), to(closeTop))),
    trouble !== "" && h("p", { class: "bad", role: "alert" }, trouble),
    h("div", { class: "contents", tabindex: 0 }, whenAnswered(body)),
  );
}

/** Asks before a step is taken. @param {State} _ @param {{title: string, text: Child, yes: string, message: Message}} data */
export const question = (_, { title, text, yes, message }) => ({
  title,
  body: () => [
    h("div", { class: "question" }, text),
    line(button(t("cancel"), to(closeTop)), button(yes, closing(message), PRIMARY)),
  ],
});

/** A row of a menu, which closes it. @param {string} label @param {Message} message */
export const menuItem = (label, message) => button(label, closing(message), { key: label });

/** @param {string} label @param {string} href */
export const menuLink = (label, href) => h("a", { class: "button", href }, label);
