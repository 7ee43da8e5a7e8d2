// Finds out which other tabs are closed, so that a new tab can take over what they were in the middle of.

/** @import { Store } from "../storage/store.js" */

/** Milliseconds in which an open tab answers. One that the system has frozen counts as closed, and keeps its session. */
const ROLL_CALL = 400;

/** Gives the function that calls the roll, which comes before each page is opened. @param {Store} store */
export function rollCall(store) {
  const channel = new BroadcastChannel("deduce tabs");
  channel.addEventListener("message", ({ data }) => data === "who is open?" && channel.postMessage({ open: store.id }));
  return async () => {
    const [unheard, over] = [new Set(store.tabsInDoubt()), AbortSignal.timeout(ROLL_CALL)];
    if (unheard.size > 0)
      await new Promise((resolve) => {
        const hear = (/** @type {MessageEvent} */ { data }) =>
          unheard.delete(data.open) && unheard.size === 0 && resolve(null);
        channel.addEventListener("message", hear, { signal: over });
        over.addEventListener("abort", resolve);
        channel.postMessage("who is open?");
      });
    store.noteClosed([...unheard]);
  };
}
