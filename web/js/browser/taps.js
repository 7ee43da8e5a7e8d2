// Keys and taps that are not meant for the control that they reach.

/** What is meant to be pressed several times running. */
const REPEATABLE = "button.peg, .picker .card, [data-repeats], input:not([type=range]), label, select, textarea";
const NAMED_KEYS = ["backspace", "arrowleft", "arrowright", "enter"];

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** The first half of a double click redraws the page, and the second would press whatever has come under it. The system
 * does the counting. Some touch screens do not, so no screen puts a costly button where another has just been. */
export function ignoreDoubleClicks() {
  let wasRepeatable = false;
  const isRepeatable = (/** @type {Event} */ { target }) => target instanceof Element && !!target.closest(REPEATABLE);
  const isStray = (/** @type {MouseEvent} */ event) => event.detail === 2 && !(wasRepeatable && isRepeatable(event));
  /** @param {MouseEvent} event */
  function click(event) {
    if (isStray(event)) drop(event);
    else wasRepeatable = isRepeatable(event);
  }
  // A text box takes the focus, and a list opens, before the click.
  addEventListener("mousedown", (event) => isStray(event) && drop(event), { capture: true });
  addEventListener("click", click, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), { capture: true });
}

/** Whether the control with the focus has its own use for the key. @param {Element} focused @param {string} key */
function isTaken(focused, key) {
  if (focused.closest("input, textarea, select") || document.querySelector("dialog")) return true;
  return key === "enter" && focused.closest("a, summary, button:not([data-slot])") !== null;
}

/** @param {(key: string) => boolean} press is given each in lowercase, and says whether the page takes keys */
export function listenToKeys(press) {
  addEventListener("keydown", (event) => {
    const [key, focused] = [event.key?.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
    const isOurs = NAMED_KEYS.includes(key) || /^[\p{L}\d?]$/u.test(key);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey || isTaken(focused, key) || !press(key)) return;
    event.preventDefault();
    // The Enter that follows is for the row, not for a button that was clicked earlier.
    if (focused.matches("a, button:not([data-slot])")) focused.blur();
  });
}

let isTapShown = Promise.resolve();
addEventListener("click", () => {
  isTapShown = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
});

/** An answer that comes at once waits for this, so that drawing it does not hold up the screen that answers the finger. */
export const afterTapIsShown = () => (document.hidden ? null : isTapShown);
