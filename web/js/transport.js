// How a request travels under `deduce web`: to the server. The static app has site/js/transport.js in its place.

export { askServer as send } from "./server.js";

/** @type {boolean} */
export const IS_STATIC = false;

/** Only the static app has anything to do once its first screen is drawn. @param {() => void} _announceUpdate */
export function warmUp(_announceUpdate) {}

/** Only the static app works without a connection. @returns {Promise<"ready" | "failed" | "insecure">} */
export const offlineState = async () => "failed";
