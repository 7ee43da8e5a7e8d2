// Asking the service, which knows the rules. Its types are in service.d.ts.

import { refusalInWords } from "./refusals.js";
import { StorageError } from "./storage.js";
import { IS_STATIC, send } from "./transport.js";

/** @import { Request, Response } from "./service.js" */
/** @typedef {Request["call"]} Call */
/** @typedef {{[R in Request as R["call"]]: R["body"]}} Questions */
/** @typedef {{[R in Response as R["call"]]: R["body"]}} Answers */

const RETRY_AFTER = 1000;

/** The service's own "no". */
export class Refusal extends Error {
  /** @param {Answers["refused"]} reason */
  constructor(reason) {
    super(refusalInWords(reason));
    this.reason = reason;
  }
}

/** A failure to reach the service. The page says so by itself, until it is reached again. */
export class Unreachable extends Error {
  constructor() {
    super(
      IS_STATIC
        ? "Deduce has not finished loading. It needs a connection just this once, and keeps trying."
        : "Deduce is not answering. Is “deduce web” running? This page keeps trying.",
    );
  }
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** While the service is away, settles when it is back. @type {Promise<void> | null} */
let away = null;
let pending = 0;

async function waitForService() {
  const notice = /** @type {HTMLElement} */ (document.querySelector("#away"));
  notice.textContent = new Unreachable().message;
  do await pause(RETRY_AFTER);
  while (!(await send({ call: "palette", body: null }).catch(() => false)));
  notice.textContent = "";
  away = null;
}

/** Settles once the service can be reached. */
export const reachable = () => away ?? Promise.resolve();

/** The stylesheet shows progress once this has lasted. @param {number} change */
function countPending(change) {
  pending += change;
  document.body.toggleAttribute("data-busy", pending > 0);
}

/** Gives a refusal as a value, for a page that shows it in its own place.
 * @template {Call} C @param {C} call @param {Questions[C]} body @returns {Promise<Answers[C] | Refusal>} */
export async function attempt(call, body) {
  // Waiting for other players is not work.
  const work = call === "clue_table" ? 0 : 1;
  countPending(work);
  try {
    const response = await send(/** @type {Request} */ ({ call, body }));
    return response.call === "refused" ? new Refusal(response.body) : /** @type {Answers[C]} */ (response.body);
  } catch (error) {
    if (error instanceof StorageError) throw error;
    away ??= waitForService();
    throw new Unreachable();
  } finally {
    countPending(-work);
  }
}

/** @template {Call} C @param {C} call @param {Questions[C]} body @returns {Promise<Answers[C]>} */
export async function ask(call, body) {
  const answer = await attempt(call, body);
  if (answer instanceof Refusal) throw answer;
  return answer;
}

/** Does `work` again until it reaches the service, as a phone's connection comes and goes. It never settles
 * once the page is left. Only for work that may be done twice.
 * @template T @param {() => Promise<T>} work @param {AbortSignal} left @returns {Promise<T>} */
export async function insist(work, left) {
  while (!left.aborted) {
    try {
      const result = await work();
      if (!left.aborted) return result;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await reachable();
    }
  }
  return new Promise(() => {});
}
