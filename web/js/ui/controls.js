// Buttons and fields, and the lines and panels that hold them.

import { NOT_YET, Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { t } from "../words.js";

/** @import { Attributes, Child, Children } from "../core/nodes.js" */
/** @import { Message, State } from "../core/state.js" */

/** @param {Child} content @param {Message} onclick @param {Attributes} attributes */
export const button = (content, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, content);

export const PRIMARY = { class: "primary" };
export const QUIET = { class: "quiet" };

/** @param {string} title @param {Children} children */
export const panel = (title, ...children) => h("section", { class: "panel" }, h("h2", {}, title), children);

/** @param {Children} children */
export const line = (...children) => h("div", { class: "line" }, children);

/** @param {Children} children */
export const soft = (...children) => h("p", { class: "soft" }, children);

/** @param {Child} items */
export const list = (items, tag = "ul") => h(tag, { class: "list" }, items);

/** What is seen, with other words for a screen reader. @param {string} words @param {Children} seen */
export const readAs = (words, ...seen) => [
  h("span", { class: "shown", "aria-hidden": "true" }, seen),
  h("span", { class: "unseen" }, words),
];

/** A part of a view that needs answers, while the rest goes on without them. @param {() => Child} view @returns {Child} */
export function whenAnswered(view) {
  try {
    return view();
  } catch (error) {
    if (error === NOT_YET) return soft(t("solver.thinking"));
    if (error instanceof Refusal) return h("p", { class: "bad" }, error.message);
    throw error;
  }
}

/** @template {State} S @param {S} state @param {string} name @param {boolean} isOpen @returns {S} */
export const unfold = (state, name, isOpen) => ({ ...state, unfolded: { ...state.unfolded, [name]: isOpen } });

/** @param {State} state @param {string} summary @param {Child} content @param {boolean} isOpen until the person says otherwise */
export const details = ({ unfolded }, summary, content, isOpen = false, name = summary) =>
  h(
    "details",
    { open: unfolded[name] ?? isOpen, ontoggle: (/** @type {boolean} */ isOpen) => to(unfold, name, isOpen) },
    h("summary", {}, summary),
    content,
  );

/** @param {Child} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", { class: "label" }, label), control);

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => Message} onchange */
export const checkbox = (label, checked, onchange) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", checked, onchange }), label);

/** A value, and its label if that is another. @typedef {string | number | [string, Child]} Option */

/** @param {Option} option @returns {[string, Child]} */
const labelled = (option) => (Array.isArray(option) ? option : [String(option), option]);

/** @param {Option[]} options @param {string | number} value @param {(value: string) => Message} onchange @param {Attributes} attributes */
export const select = (options, value, onchange, attributes = {}) =>
  h(
    "select",
    { ...attributes, value, onchange },
    options.map(labelled).map(([value, label]) => h("option", { key: value, value }, label)),
  );

/** A group of choices that look like buttons. `changed` is given all that are then chosen.
 * @param {string} legend @param {"radio" | "checkbox"} type @param {Option[]} options @param {unknown[]} values
 * @param {(values: string[]) => Message} changed */
export function chips(legend, type, options, values, changed) {
  const [all, chosen] = [options.map(labelled), values.map(String)];
  /** @param {[string, Child]} option */
  function chip([value, label]) {
    const isThenChosen = (/** @type {string} */ other) => chosen.includes(other) !== (other === value);
    const onchange = () => changed(type === "radio" ? [value] : all.map(([other]) => other).filter(isThenChosen));
    const input = h("input", { type, name: legend, checked: chosen.includes(value), onchange });
    return h("label", { key: value, class: "chip" }, input, label);
  }
  return h("fieldset", {}, h("legend", {}, legend), line(all.map(chip)));
}

/** @param {string} value @param {(text: string) => Message} oninput @param {Attributes} attributes */
export const textBox = (value, oninput, attributes = {}) =>
  h("input", { autocomplete: "off", ...attributes, value, oninput });

/** @param {Message} onsubmit @param {Children} children */
export const form = (onsubmit, ...children) => h("form", { onsubmit }, children);

/** @param {number} from @param {number} to */
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
