// How a request travels under `deduce web`: over HTTP. The static app has site/js/transport.js in its place.

/** @import { Request, Response } from "./service.js" */

/** @type {boolean} */
export const IS_STATIC = false;
const PATIENCE = 20_000;
const BUILD = "the server fills this in";
/** By HTTP status. @type {Record<number, import("./service.js").Refusal>} */
const REFUSALS = { 403: { kind: "not_invited" }, 409: { kind: "other_build" }, 413: { kind: "too_much_work" } };

/** Only the static app has anything to do once its first screen is drawn. */
export function warmUp() {}

/** Only the static app works without a connection. @returns {Promise<"ready" | "failed" | "insecure">} */
export const offlineState = async () => "failed";

/** Rejects if the service cannot be reached. @param {Request} request @returns {Promise<Response>} */
export async function send(request) {
  const response = await fetch("api/ask", {
    method: "POST",
    headers: { "content-type": "application/json", "deduce-build": BUILD },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response.json();
  const detail = (await response.text()) || response.statusText;
  return { call: "refused", body: REFUSALS[response.status] ?? { kind: "unforeseen", detail } };
}
