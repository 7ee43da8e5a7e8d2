// A view is a tree of plain nodes, which `patch` puts on the screen. Text only ever becomes text, so a name cannot
// turn into markup.

/** @import { Message } from "./state.js" */

/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} Node */
/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Array<Child>} Children */

/** What only the element itself can do, such as scrolling. It is done once the element is on the screen, and again
 * whenever `key` changes.
 * @typedef {{key?: unknown, run: (element: HTMLElement, send: (message: Message) => void) => unknown}} Hook */

/** An event's attribute, such as `onclick`, is a message, or makes one from the control's value or the key.
 * `key` tells a node from its siblings in a list that changes, and `whenDrawn` is a Hook.
 * @typedef {Record<string, string | number | boolean | null | undefined | Message | Hook
 *   | ((value: never) => Message | false | null)>} Attributes */

/** @param {string} tag @param {Attributes} attributes @param {Children} children @returns {Node} */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** For a part of a view that is dear to make. While it is given the very same values it gives the very same nodes,
 * which `patch` passes over. @template {unknown[]} A @template R @param {(...values: A) => R} view @returns {(...values: A) => R} */
export function remembered(view) {
  /** @type {{values: A, result: R} | undefined} */
  let last;
  return (...values) => {
    if (!last?.values.every((value, index) => value === values[index])) last = { values, result: view(...values) };
    return last.result;
  };
}
