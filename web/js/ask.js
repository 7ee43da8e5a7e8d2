// Asking the service, which knows the rules. Its types are in service.d.ts.

import { notify } from "./notices.js";
import { refusalInWords } from "./refusals.js";
import { StorageError } from "./storage/items.js";
import { IS_STATIC, send } from "./transport.js";
import { sentences, t } from "./words.js";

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
export class Unreachable extends Error {}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** While the service is away, settles when it is back. @type {Promise<void> | null} */
let away = null;
let pending = 0;

/** How many requests will be sent again by themselves. */
let insisting = 0;

function tellOfAbsence() {
  const what = IS_STATIC ? t("away.app") : t("away.server");
  notify("away", sentences(what, insisting > 0 ? t("away.keeps_trying") : t("away.try_again")));
}

async function waitForService() {
  tellOfAbsence();
  do await pause(RETRY_AFTER);
  while (!(await send({ call: "palette", body: null }).catch(() => false)));
  notify("away");
  away = null;
}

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
      insisting++;
      if (away) tellOfAbsence();
      await away;
      insisting--;
    }
  }
  return new Promise(() => {});
}
