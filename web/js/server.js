// What the server that sent this page has said of itself, and how a request reaches it.

/** @import { Reach, Refusal, Request, Response } from "./service.js" */
/** A guest has come by a link under `--lan`, which opens only what it names.
 * @typedef {{build: string, reach: Reach, isGuest: boolean}} Server */

/** Nothing where the app comes from a plain host. @type {Server | null} */
export const SERVER = JSON.parse(
  globalThis.document?.querySelector("meta[name=deduce-server]")?.getAttribute("content") ?? "null",
);

const PATIENCE = 20_000;
/** By HTTP status. @type {Record<number, Refusal>} */
const REFUSALS = { 403: { kind: "not_invited" }, 409: { kind: "other_build" }, 413: { kind: "too_much_work" } };
/** A server that is busy, or a proxy that cannot reach it. */
const TRY_AGAIN = [429, 502, 503, 504];

/** The id of the table that a request is about. After a dot comes the number of a game to replay. @param {Request} request */
export const tableOf = ({ body }) =>
  body && typeof body === "object" && "table" in body ? body.table.split(".")[0] : "";

/** @param {Request} request @param {AbortSignal} signal @returns {Promise<Response>} */
async function post(request, signal) {
  const response = await fetch("api/ask", {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "deduce-build": SERVER?.build ?? "",
      // By this a proxy can spread tables over several servers.
      "deduce-shard": tableOf(request).match(/^[0-9a-f]/)?.[0] ?? "0",
    },
    body: JSON.stringify(request),
    // With no referrer at all, some browsers name no origin either.
    referrerPolicy: "same-origin",
    signal,
  });
  if (response.ok) return response.json();
  if (TRY_AGAIN.includes(response.status)) throw new Error(response.statusText);
  const detail = (await response.text()) || response.statusText;
  return { call: "refused", body: REFUSALS[response.status] ?? { kind: "unforeseen", detail } };
}

/** Rejects if the server cannot be reached. A wait for news begins again when a phone is unlocked or finds another
 * network, as its connection may have died without a word.
 * @param {Request} request @param {AbortSignal} unwanted @returns {Promise<Response>} */
export async function askServer(request, unwanted) {
  const over = new AbortController();
  const [whileOpen, AGAIN] = [{ signal: over.signal }, "again"];
  for (const cause of [unwanted, AbortSignal.timeout(PATIENCE)])
    cause.addEventListener("abort", () => over.abort(), whileOpen);
  if (request.call === "clue_table")
    for (const type of ["online", "visibilitychange"])
      addEventListener(type, () => document.hidden || over.abort(AGAIN), whileOpen);
  try {
    return await post(request, over.signal);
  } catch (error) {
    if (over.signal.reason !== AGAIN || unwanted.aborted) throw error;
    return askServer(request, unwanted);
  } finally {
    over.abort();
  }
}
