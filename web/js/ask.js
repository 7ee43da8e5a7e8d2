// Asking the service, which knows the rules. Its types are in service.d.ts.

/** @import { Request, Response } from "./service.js" */
/** @typedef {Request["call"]} Call */
/** @typedef {{[R in Request as R["call"]]: R["body"]}} Questions */
/** @typedef {{[R in Response as R["call"]]: R["body"]}} Answers */

const PATIENCE = 20_000;
const RETRY_AFTER = 1500;

/** The service's own "no", as opposed to a failure to reach it. */
export class Refusal extends Error {}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string} request @returns {Promise<Response>} */
async function send(request) {
  const options = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: request,
    signal: AbortSignal.timeout(PATIENCE),
  };
  const response = await fetch("/api/ask", options).catch(() => {
    throw new Error(
      "Deduce is not answering. Start it again with “deduce web” and reload: all that you entered is kept.",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Gives a refusal as a value, for a page that shows it in its own place.
 * @template {Call} C @param {C} call @param {Questions[C]} body @returns {Promise<Answers[C] | Refusal>} */
export async function attempt(call, body) {
  const response = await send(JSON.stringify({ call, body }));
  return response.call === "refused" ? new Refusal(response.body) : /** @type {Answers[C]} */ (response.body);
}

/** @template {Call} C @param {C} call @param {Questions[C]} body @returns {Promise<Answers[C]>} */
export async function ask(call, body) {
  const answer = await attempt(call, body);
  if (answer instanceof Refusal) throw answer;
  return answer;
}

/** Asks until the server answers, as a phone's connection comes and goes. Never settles once the page is left.
 * @template {Call} C @param {C} call @param {Questions[C]} body @param {AbortSignal} left @returns {Promise<Answers[C]>} */
export async function insist(call, body, left) {
  while (!left.aborted) {
    try {
      const answer = await ask(call, body);
      document.body.removeAttribute("data-away");
      return answer;
    } catch {
      document.body.setAttribute("data-away", "");
      await pause(RETRY_AFTER);
    }
  }
  document.body.removeAttribute("data-away");
  return new Promise(() => {});
}
