// How a request travels under `deduce web`: over HTTP. The static app has site/js/transport.js in its place.

/** @import { Request, Response } from "./service.js" */

/** @type {boolean} */
export const IS_STATIC = false;
const PATIENCE = 20_000;
const BUILD = "the server fills this in";
const CONFLICT = 409;

/** Rejects if the service cannot be reached. @param {Request} request @returns {Promise<Response>} */
export async function send(request) {
  const response = await fetch("api/ask", {
    method: "POST",
    headers: { "content-type": "application/json", "deduce-build": BUILD },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(PATIENCE),
  });
  if (response.ok) return response.json();
  if (response.status === CONFLICT) return { call: "refused", body: { kind: "other_build" } };
  return { call: "refused", body: { kind: "unforeseen", detail: (await response.text()) || response.statusText } };
}
