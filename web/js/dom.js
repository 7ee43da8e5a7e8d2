// Building elements. Text only ever becomes text nodes, so names cannot turn into markup.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Array<Child>} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @template {HTMLElement | SVGElement} E @param {E} element @param {Attributes} attributes @param {Children} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name === "style") element.style.cssText = String(value);
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Children} children */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Children} children */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces what `parent` holds, and keeps the keyboard on the control with the same `data-key`.
 * @param {Element} parent @param {Children} children */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  const key = focused ? focused.getAttribute("data-key") : null;
  parent.replaceChildren(...nodes(children));
  if (!focused || focused === parent) return;
  const controls = [...parent.querySelectorAll("[data-key]:not(:disabled)")];
  // Never another control: a second Enter would press it. From `parent`, Tab goes on where it was.
  const next = controls.find((control) => control.getAttribute("data-key") === key) ?? parent;
  if (next === parent) parent.setAttribute("tabindex", "-1");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** `action`, ignoring calls that come while an earlier one is still at work. @param {() => unknown} action */
function oneAtATime(action) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action();
    } finally {
      isBusy = false;
    }
  };
}

/** @param {Child} content @param {() => unknown} onclick @param {Attributes} attributes */
export function button(content, onclick, attributes = {}) {
  const key = typeof content === "string" && content;
  return h("button", { type: "button", "data-key": key, onclick: oneAtATime(onclick), ...attributes }, content);
}

export const PRIMARY = { class: "primary" };
export const QUIET = { class: "quiet" };

/** @param {string} title @param {Children} children */
export const panel = (title, ...children) => h("section", { class: "panel" }, h("h2", {}, title), children);

/** @param {Children} children */
export const line = (...children) => h("div", { class: "line" }, children);

/** @param {Children} children */
export const soft = (...children) => h("p", { class: "soft" }, children);

/** What is seen, with other words for a screen reader. @param {string} words @param {Children} seen */
export const readAs = (words, ...seen) => [
  h("span", { class: "shown", "aria-hidden": "true" }, seen),
  h("span", { class: "unseen" }, words),
];

/** A place for a refusal. It takes no space while it is empty. */
export const problemLine = () => h("p", { class: "bad", role: "alert" });

/** @param {string} summary @param {Child} content */
export const details = (summary, content, open = false) => h("details", { open }, h("summary", {}, summary), content);

/** @param {Child} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", { class: "label" }, label), control);

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} changed */
export function checkbox(label, checked, changed) {
  const input = h("input", { type: "checkbox", checked, "data-key": label });
  input.addEventListener("change", () => changed(input.checked));
  return h("label", { class: "tick" }, input, label);
}

/** A value, and its label if that is another. @typedef {string | number | [string, Child]} Option */

/** @param {Option} option @returns {[string, Child]} */
const labelled = (option) => (Array.isArray(option) ? option : [String(option), option]);

/** @param {Option[]} options @param {string | number} chosen @param {(value: string) => unknown} changed
 * @param {Attributes} attributes */
export function select(options, chosen, changed, attributes = {}) {
  const choices = options
    .map(labelled)
    .map(([value, label]) => h("option", { value, selected: value === String(chosen) }, label));
  const element = h("select", attributes, choices);
  element.addEventListener("change", () => changed(element.value));
  return element;
}

/** A group of choices that look like buttons. `changed` is given all that are then chosen.
 * @param {string} legend @param {"radio" | "checkbox"} type @param {Option[]} options @param {unknown[]} chosen
 * @param {(values: string[]) => unknown} changed */
export function chips(legend, type, options, chosen, changed) {
  const chip = (/** @type {[string, Child]} */ [value, label]) => {
    const checked = chosen.map(String).includes(value);
    return h(
      "label",
      { class: "chip" },
      h("input", { type, name: legend, value, checked, "data-key": `${legend} ${value}` }),
      label,
    );
  };
  const group = h("fieldset", {}, h("legend", {}, legend), line(options.map(labelled).map(chip)));
  const inputs = [...group.querySelectorAll("input")];
  group.addEventListener("change", () => changed(inputs.filter(({ checked }) => checked).map(({ value }) => value)));
  return group;
}

/** @param {string} value @param {(text: string) => unknown} typed @param {Attributes} attributes */
export function textBox(value, typed, attributes = {}) {
  const input = h("input", { value, autocomplete: "off", ...attributes });
  input.addEventListener("input", () => typed(input.value));
  return input;
}

/** @param {() => unknown} submit @param {Children} children */
export function form(submit, ...children) {
  const element = h("form", {}, children);
  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener("submit", oneAtATime(submit));
  return element;
}

/** @param {number} from @param {number} to */
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Settles once what has been drawn so far is on the screen, so that slower drawing does not hold up the answer to a tap. */
export const afterPaint = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));

/** Gives a function that calls `redraw` only for a state that differs from the last, so that half-made choices
 * outlast other news. */
export function whenChanged() {
  let last = "";
  return (/** @type {unknown} */ state, /** @type {() => void} */ redraw) => {
    const text = JSON.stringify(state) ?? "";
    if (text === last) return;
    last = text;
    redraw();
  };
}
