// One tap, one action. The first half of a double tap often redraws the page, and the second half would
// then press something that nobody meant, or the same thing again.

/** Milliseconds within which a second press may be part of the first. */
export const DOUBLE_TAP = 400;
const FINGER = 20;
/** What is meant to be pressed several times running. */
const REPEATABLE = "button.peg, [data-repeats], input, label, select, textarea";

/** @type {{event: MouseEvent, wasRepeatable: boolean} | null} */
let last = null;

/** For a control such as a slider, which acts on a touch before there is any click to drop. @param {Event} event */
export const mayBeSecondHalf = ({ timeStamp }) =>
  last !== null && !last.wasRepeatable && timeStamp - last.event.timeStamp < DOUBLE_TAP;

export function ignoreDoubleTaps() {
  /** @param {MouseEvent} event */
  function isSecondHalf({ detail, timeStamp, x, y }) {
    if (!last || Math.hypot(x - last.event.x, y - last.event.y) > FINGER) return false;
    // A mouse counts its clicks. Not every touch screen does.
    return detail > 1 || (matchMedia("(pointer: coarse)").matches && timeStamp - last.event.timeStamp < DOUBLE_TAP);
  }

  const isRepeatable = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest(REPEATABLE) !== null;
  const isStray = (/** @type {MouseEvent} */ event) =>
    isSecondHalf(event) && !(isRepeatable(event) && last?.wasRepeatable);

  /** @param {Event} event */
  function drop(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) return;
    if (isStray(event)) drop(event);
    else last = { event, wasRepeatable: isRepeatable(event) };
  }

  // A text box takes the focus, and a list opens, before the click.
  addEventListener("mousedown", (event) => isStray(event) && drop(event), { capture: true });
  addEventListener("click", click, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), { capture: true });
}
