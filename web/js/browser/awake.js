// Keeps the screen on while a page wants that, where the browser allows it.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null | undefined> | null} */
let lock = null;

/** A lock ends whenever the page is hidden, and Safari grants one only just after a tap. */
async function renew() {
  const before = lock;
  const held = await before;
  if (lock !== before) return;
  if (!isWanted) held?.release();
  else if (!document.hidden && (!held || held.released)) lock = navigator.wakeLock?.request("screen").catch(() => null);
}
document.addEventListener("visibilitychange", renew);
addEventListener("click", renew);

/** @param {boolean} isOn */
export function keepScreenOn(isOn) {
  if (isOn === isWanted) return;
  isWanted = isOn;
  renew();
}
