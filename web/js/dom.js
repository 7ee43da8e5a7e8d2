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

/** @param {string} text @param {() => unknown} onclick @param {Attributes} attributes */
export const button = (text, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": text, onclick: oneAtATime(onclick), ...attributes }, text);

/** @param {string} title @param {Children} children */
export const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), children);

/** A page's title, with `controls` beside it. @param {string} title @param {Child} controls */
export const heading = (title, controls) => h("div", { class: "line spread" }, h("h1", {}, title), controls);

/** @param {Children} children */
export const line = (...children) => h("div", { class: "line" }, children);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", { class: "label" }, label), control);

/** @param {(string | number)[]} options @param {string | number} chosen @param {Attributes} attributes */
export const select = (options, chosen, attributes = {}) =>
  h(
    "select",
    attributes,
    options.map((option) => h("option", { value: option, selected: option === chosen }, option)),
  );

/** A group of choices that look like buttons.
 * @param {string} legend @param {"radio" | "checkbox"} type @param {string} name @param {string[]} options @param {unknown[]} chosen */
export function chips(legend, type, name, options, chosen) {
  const input = (/** @type {string} */ value) =>
    h("input", { type, name, value, checked: chosen.includes(value), "data-key": `${name} ${value}` });
  return h(
    "fieldset",
    {},
    h("legend", {}, legend),
    line(options.map((value) => h("label", { class: "chip" }, input(value), value))),
  );
}

/** The values of a form's controls with this name. @param {HTMLFormElement} form @param {string} name */
export const values = (form, name) => new FormData(form).getAll(name).map(String);

/** @param {(form: HTMLFormElement) => unknown} submit @param {Children} children */
export function form(submit, ...children) {
  const element = h("form", {}, children);
  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener(
    "submit",
    oneAtATime(() => submit(element)),
  );
  return element;
}

/** Shows a dialog, and gives the label of the button that closed it.
 * @param {string} title @param {Child} body @param {string[]} labels @returns {Promise<string>} */
export function dialog(title, body, labels = ["Close"], className = "") {
  const buttons = labels.map((label, index) =>
    button(label, () => element.close(label), { class: index > 0 && "primary" }),
  );
  /** @type {HTMLDialogElement} */
  const element = h("dialog", { "aria-label": title, class: className }, h("h2", {}, title), body, line(buttons));
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue);
    });
  });
}

/** @param {string} title @param {string} text @param {string} yes */
export const confirmed = async (title, text, yes) => (await dialog(title, h("p", {}, text), ["Cancel", yes])) === yes;

/** @param {string} label @param {(bytes: Uint8Array) => unknown} take @param {number} megabytes */
export function bytesPicker(label, take, megabytes) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    const bytes = file.size <= megabytes * 2 ** 20 && new Uint8Array(await file.arrayBuffer());
    input.value = "";
    if (!bytes) throw new Error(`That file is over the limit of ${megabytes} MB.`);
    await take(bytes);
  });
  return h("label", { class: "chip" }, input, label);
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("That is not UTF-8 text; save the file as UTF-8.");
  }
}

/** For files that the page itself reads. @param {string} label @param {(text: string) => unknown} take @param {number} megabytes */
export const filePicker = (label, take, megabytes) => bytesPicker(label, (bytes) => take(decode(bytes)), megabytes);

/** @param {string} name @param {string} text @param {string} type */
export function downloadText(name, text, type) {
  h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** @param {string} name @param {unknown} value saved as JSON */
export const download = (name, value) => downloadText(name, JSON.stringify(value, null, 2), "application/json");

/** @param {number} from @param {number} to */
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
