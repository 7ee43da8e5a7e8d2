// How a request travels under `deduce web`: over HTTP. The static app has site/js/transport.js in its place.

/** @import { Request, Response } from "./service.js" */

/** @type {boolean} */
export const IS_STATIC = false;
const PATIENCE = 20_000;
const BUILD = "the server fills this in";
/** By HTTP status. @type {Record<number, import("./service.js").Refusal>} */
const REFUSALS = { 403: { kind: "not_invited" }, 409: { kind: "other_build" }, 413: { kind: "too_much_work" } };

/** A server that is busy, or a proxy that cannot reach it. */
const TRY_AGAIN = [429, 502, 503, 504];

/** Only the static app has anything to do once its first screen is drawn. @param {() => void} _announceUpdate */
export function warmUp(_announceUpdate) {}

/** Only the static app works without a connection. @returns {Promise<"ready" | "failed" | "insecure">} */
export const offlineState = async () => "failed";

/** Rejects if the service cannot be reached. @param {Request} request @param {AbortSignal} unwanted @returns {Promise<Response>} */
export async function send(request, unwanted) {
  const over = new AbortController();
  for (const cause of [unwanted, AbortSignal.timeout(PATIENCE)]) cause.addEventListener("abort", () => over.abort());
  const response = await fetch("api/ask", {
    method: "POST",
    headers: { "content-type": "application/json", "deduce-build": BUILD },
    body: JSON.stringify(request),
    signal: over.signal,
  });
  if (response.ok) return response.json();
  if (TRY_AGAIN.includes(response.status)) throw new Error(response.statusText);
  const detail = (await response.text()) || response.statusText;
  return { call: "refused", body: REFUSALS[response.status] ?? { kind: "unforeseen", detail } };
}
