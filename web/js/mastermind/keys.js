// The keys of a Mastermind page, taken one at a time. Those that come while a guess is on its way wait for
// the next row, so none is lost.

const NAMED_KEYS = ["backspace", "arrowleft", "arrowright", "enter"];

/** Whether the control with the focus has its own use for the key. @param {Element} focused @param {string} key */
function isTaken(focused, key) {
  if (focused.closest("input, textarea, select, dialog")) return true;
  return key === "enter" && focused.closest("a, summary, button:not([data-slot])") !== null;
}

/** Starts to listen. Keys are held until `start` is called.
 * @param {(key: string) => Promise<boolean | void> | boolean | void} take gives false to drop the keys that
 *   wait, which were meant for a row that has not come
 * @param {AbortSignal} left */
export function keyQueue(take, left) {
  /** @type {string[]} */
  let waiting = [];
  let isBusy = true;

  async function drain() {
    isBusy = true;
    try {
      for (let key = waiting.shift(); key && !left.aborted; key = waiting.shift())
        if ((await take(key)) === false) break;
    } finally {
      waiting = [];
      isBusy = false;
    }
  }

  /** @param {string} key */
  function add(key) {
    waiting.push(key);
    if (!isBusy) drain();
  }

  /** @param {KeyboardEvent} event */
  function listen(event) {
    const key = event.key.toLowerCase();
    const isOurs = NAMED_KEYS.includes(key) || /^[\p{L}\d?]$/u.test(key);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isTaken(/** @type {Element} */ (event.target), key)) return;
    event.preventDefault();
    // The Enter that follows is for the row, not for a button that was clicked earlier.
    if (document.activeElement instanceof HTMLElement && document.activeElement.matches("a, button:not([data-slot])"))
      document.activeElement.blur();
    add(key);
  }

  addEventListener("keydown", listen, { signal: left });
  return { add, start: drain };
}
