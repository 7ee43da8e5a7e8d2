// Reads a page's view as a person reads the screen, without a browser.

/** The nodes within `child`, each before its own children. */
export const nodesIn = (child) =>
  Array.isArray(child) ? child.flatMap(nodesIn) : child?.tag ? [child, ...nodesIn(child.children)] : [];

const hasClasses = (node, names) => names.split(".").every((name) => `${node.attributes.class}`.split(" ").includes(name));

/** Those with all of these classes, as in "row.played". */
export const withClass = (child, names) => nodesIn(child).filter((node) => hasClasses(node, names));

/** As a screen reader says it. With `isSeen`, also what is only for the eye. */
export function wordsOf(child, isSeen = false) {
  if (Array.isArray(child)) return child.map((inner) => wordsOf(inner, isSeen)).join("");
  if (!child?.tag) return child || child === 0 ? `${child}` : "";
  const { "aria-label": label, "aria-hidden": isHidden, role } = child.attributes;
  if (isHidden && !isSeen) return "";
  const isNamed = label && (role === "img" || child.tag === "button");
  return isNamed ? `${label} ` : wordsOf(child.children, isSeen) + (["b", "span"].includes(child.tag) ? "" : " ");
}

/** What can be used in `child`. `use(value)` gives its message, and a link has an `address` instead. */
export function controlsIn(child, around = {}) {
  if (Array.isArray(child)) return child.flatMap((inner) => controlsIn(inner, around));
  if (!child?.tag || child.attributes.disabled) return [];
  const { tag, attributes, children } = child;
  const { onclick, onchange, oninput, onsubmit, href, type, checked } = attributes;
  const named = (node) => (node.attributes["aria-label"] ?? wordsOf(node)).replace(/\s+/g, " ").trim();
  const control = (name, use, more) => [{ name, use, node: child, group: around.group, ...more }];
  if (tag === "a") return control(named(child), null, { address: href });
  if (tag === "button") return control(named(child), () => onclick ?? around.onsubmit);
  if (tag === "path" && onclick) return control("a place on the board", () => onclick);
  if (onchange || oninput) {
    const options = tag === "select" && nodesIn(children).map((option) => option.attributes.value);
    const isTick = type === "checkbox" || type === "radio";
    const name = attributes["aria-label"] ?? around.label;
    return control(name, (value) => (onchange ?? oninput)(isTick ? !checked : value), { options, isTick });
  }
  const label = tag === "label" && named(withClass(children, "label")[0] ?? child);
  const group = tag === "fieldset" && named(children[0]);
  return controlsIn(children, { ...around, ...(onsubmit && { onsubmit }), ...(label && { label }), ...(group && { group }) });
}
