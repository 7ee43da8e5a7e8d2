// What the service has answered, each filed under its request. A page looks up the request that its present state
// implies, so a late answer to another cannot show. Looking a request up is also what has it sent.

import { say } from "../phrases.js";
import { t } from "../words.js";

/** @import { Request, Response } from "../service.js" */
/** @typedef {Request["call"]} Call */
/** @typedef {{[R in Request as R["call"]]: R["body"]}} Questions */
/** @typedef {{[R in Response as R["call"]]: R["body"]}} Replies */

/** Beside those in use. */
const ANSWERS_KEPT = 60;

/** The service's own "no". */
export class Refusal extends Error {
  /** @param {Replies["refused"]} reason */
  constructor(reason) {
    super(reason.kind === "rule" ? say(reason.phrase) : t(`refusal.${reason.kind}`, reason));
    this.reason = reason;
  }
}

/** Thrown by a step or a view that needs an answer which has not come. It is run again when that has. */
export const NOT_YET = new Error("The answer has not come yet.");

/** Gives a refusal as a value, for a page that shows it in a place of its own. @template T @param {() => T} work */
export function orRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Gives nothing while an answer is awaited. @template T @param {() => T} work */
export function ifAnswered(work) {
  try {
    return work();
  } catch (error) {
    if (error !== NOT_YET) throw error;
  }
}

export class Answers {
  /** By a request's JSON, the least recently used first. @type {Map<string, unknown>} */
  #filed = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  /** @type {Refusal | null} */
  #unshown = null;

  /** Nothing until it has come.
   * @template {Call} C @param {C} call @param {Questions[C]} body @returns {Replies[C] | Refusal | undefined} */
  look(call, body) {
    const key = JSON.stringify({ call, body });
    this.#wanted.add(key);
    return /** @type {Replies[C] | undefined} */ (this.#filed.get(key));
  }

  /** For what a page can do without. A refusal is shown as a notice.
   * @template {Call} C @param {C} call @param {Questions[C]} body @returns {Replies[C] | undefined} */
  peek(call, body) {
    const answer = this.look(call, body);
    if (!(answer instanceof Refusal)) return answer;
    this.#unshown = answer;
  }

  /** Throws `NOT_YET` or the refusal. @template {Call} C @param {C} call @param {Questions[C]} body @returns {Replies[C]} */
  need(call, body) {
    const answer = this.look(call, body);
    if (answer === undefined) throw NOT_YET;
    if (answer instanceof Refusal) throw answer;
    return answer;
  }

  /** @param {string} key @param {unknown} answer */
  file(key, answer) {
    this.#filed.set(key, answer);
  }

  /** Says what has been looked up in vain since the last call. A refusal that is no longer in use is forgotten, so
   * that trying again asks again. */
  tally() {
    const [wanted, refusal] = [[...this.#wanted], this.#unshown];
    const unused = [...this.#filed].filter(([key, answer]) => !this.#wanted.has(key) && !(answer instanceof Refusal));
    const used = [...this.#filed].filter(([key]) => this.#wanted.has(key));
    [this.#filed, this.#wanted, this.#unshown] = [new Map([...unused.slice(-ANSWERS_KEPT), ...used]), new Set(), null];
    return { missing: wanted.filter((key) => !this.#filed.has(key)), refusal };
  }
}
