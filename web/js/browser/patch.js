// Makes the screen match a view. An element lasts as long as its node keeps its place or its key, so focus, scrolling
// and typing are left alone.

/** @import { Child, Hook, Node } from "../core/nodes.js" */
/** @import { Message } from "../core/state.js" */
/** A node on the screen. @typedef {{key: string, node: Node | string | null, dom: Element | Text, inner: Drawn[]}} Drawn */
/** @typedef {{key: string, node: Node | string}} Slot */
/** @typedef {(message: Message, event?: Event) => void} Send */

const SVG = "http://www.w3.org/2000/svg";
/** Where the keyboard is at work, and is not to be called away. */
const IN_USE = "dialog, input, textarea, select, table";

/** A button that comes to do something else is another button, so that a press that has begun does not carry over.
 * @param {Child[]} children @param {Slot[]} slots */
function flatten(children, path = "", slots = []) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) flatten(child, `${path}${index}.`, slots);
    else if (typeof child === "string" || typeof child === "number")
      slots.push({ key: path + index, node: `${child}` });
    else if (child) {
      const { key, onclick } = /** @type {{key?: string, onclick?: Message}} */ (child.attributes);
      slots.push({
        key: `${path}${key === undefined ? index : `=${key}`} ${child.tag} ${onclick?.step.name}`,
        node: child,
      });
    }
  });
  return slots;
}

/** @param {Event} event */
function valueIn(event) {
  if (event instanceof KeyboardEvent) return event.key;
  const input = /** @type {HTMLInputElement & {open: boolean}} */ (event.currentTarget);
  if (event.type === "toggle") return input.open;
  return input.type === "file" ? input.files?.[0] : input.type === "checkbox" ? input.checked : input.value;
}

/** Gives the function that draws a view in `root`. @param {Element} root @param {Send} send */
export function patcher(root, send) {
  /** @type {Drawn[]} */
  let top = [];
  /** What has to wait until all is in place. @type {(() => unknown)[]} */
  let afterwards = [];
  /** They go last, as taking out what has the keyboard makes the browser work out all styles. @type {Set<ChildNode>} */
  const leaving = new Set();

  /** @param {Drawn} drawn @param {Event} event */
  function handle({ node, dom }, event) {
    const handler = /** @type {Node} */ (node).attributes[`on${event.type}`];
    if (event.type === "submit") event.preventDefault();
    const message = typeof handler === "function" ? handler(/** @type {never} */ (valueIn(event))) : handler;
    // Else the same file could not be chosen again.
    if (dom instanceof HTMLInputElement && dom.type === "file") dom.value = "";
    if (message && dom.isConnected) send(/** @type {Message} */ (message), event);
  }

  /** @param {Drawn} drawn @param {string} name @param {unknown} value @param {unknown} old */
  function assign(drawn, name, value, old) {
    const element = /** @type {HTMLElement & Record<string, unknown>} */ (drawn.dom);
    if (name === "value" || name === "checked") {
      // The person changes these too, so they are compared with what the control holds.
      if (`${element[name]}` !== `${value}` || element.tagName === "OPTION") element[name] = value;
    } else if (value === old || name === "key") return;
    else if (name.startsWith("on")) element[name] ??= (/** @type {Event} */ event) => handle(drawn, event);
    else if (name === "whenDrawn") {
      const [hook, before] = /** @type {(Hook | undefined)[]} */ ([value, old]);
      if (hook && (!before || hook.key !== before.key)) afterwards.push(() => hook.run(element, send));
    } else if (name === "style") element.style.cssText = `${value || ""}`;
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : `${value}`);
    if (name === "autofocus" && value)
      afterwards.push(() => document.activeElement?.closest(IN_USE) || element.focus({ preventScroll: true }));
  }

  /** @param {Drawn} drawn @param {Node | string} node */
  function refresh(drawn, node) {
    const old = /** @type {Node | null} */ (drawn.node)?.attributes ?? {};
    if (node === drawn.node) return;
    drawn.node = node;
    if (typeof node === "string") drawn.dom.nodeValue = node;
    else {
      // The children first, as a list's value has to be among its options.
      drawn.inner = match(/** @type {Element} */ (drawn.dom), drawn.inner, flatten(node.children));
      for (const name in old) if (!(name in node.attributes)) assign(drawn, name, undefined, old[name]);
      for (const name in node.attributes) assign(drawn, name, node.attributes[name], old[name]);
    }
  }

  /** @param {Element} parent @param {Slot} slot @returns {Drawn} */
  function create(parent, { key, node }) {
    if (typeof node === "string") return { key, node: null, dom: new Text(), inner: [] };
    const isDrawing = node.tag === "svg" || parent.namespaceURI === SVG;
    const dom = isDrawing ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
    return { key, node: null, dom, inner: [] };
  }

  /** @param {Element} parent @param {Drawn[]} before @param {Slot[]} slots */
  function match(parent, before, slots) {
    const isInOrder = slots.length === before.length && slots.every(({ key }, index) => key === before[index].key);
    const spare = new Map(isInOrder ? [] : before.map((drawn) => [drawn.key, drawn]));
    const take = (/** @type {Slot} */ slot) => {
      const drawn = spare.get(slot.key) ?? create(parent, slot);
      spare.delete(slot.key);
      return drawn;
    };
    const after = isInOrder ? before : slots.map(take);
    for (const [index, drawn] of after.entries()) refresh(drawn, slots[index].node);
    if (isInOrder) return after;
    const kept = new Set(after);
    for (const { dom } of before.filter((drawn) => !kept.has(drawn))) leaving.add(dom);
    let next = parent.firstChild;
    for (const { dom } of after) {
      while (next && leaving.has(next)) next = next.nextSibling;
      if (dom === next) next = dom.nextSibling;
      else parent.insertBefore(dom, next);
    }
    return after;
  }

  return (/** @type {Child[]} */ ...view) => {
    const focused = document.activeElement;
    top = match(root, top, flatten(view));
    for (const dom of leaving) {
      leaving.delete(dom);
      // Closing gives the keyboard back to where it was.
      if (dom instanceof HTMLDialogElement) dom.close();
      dom.remove();
    }
    const jobs = afterwards;
    afterwards = [];
    for (const job of jobs) job();
    const isFocusLost = !focused?.isConnected && document.activeElement === document.body;
    if (isFocusLost)
      /** @type {HTMLElement | null} */ (root.querySelector("[autofocus]"))?.focus({ preventScroll: true });
  };
}
