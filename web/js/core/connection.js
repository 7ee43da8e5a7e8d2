// The way to the service. A phone's connection comes and goes, so a request is sent until it gets through.

import { Refusal } from "./answers.js";

/** @import { Request, Response } from "../service.js" */

/** @typedef {object} Line
 * @property {(request: Request, unwanted: AbortSignal) => Promise<Response>} send rejects if the service cannot be reached
 * @property {(milliseconds: number, unwanted?: AbortSignal) => Promise<void>} pause
 */

const RETRY_AFTER = 1000;

export class Connection {
  /** While the service is away, settles when it is back. @type {Promise<void> | null} */
  #away = null;
  /** Those of the requests that wait for that. @type {AbortSignal[]} */
  #waiting = [];
  #line;
  #changed;

  /** @param {Line} line @param {() => void} changed hears when the service goes and comes */
  constructor(line, changed) {
    this.#line = line;
    this.#changed = changed;
  }

  get isAway() {
    return this.#away !== null;
  }

  async #waitForService() {
    const isBack = () => this.#line.send({ call: "ping", body: null }, new AbortController().signal).catch(() => false);
    do await this.#line.pause(RETRY_AFTER);
    while (this.#waiting.some(({ aborted }) => !aborted) && !(await isBack()));
    [this.#away, this.#waiting] = [null, []];
    this.#changed();
  }

  /** Gives the answer or the refusal, or nothing once it is unwanted. One that `isOptional` is tried only once.
   * @param {Request} request @param {AbortSignal} unwanted */
  async ask(request, unwanted, isOptional = false) {
    while (!unwanted.aborted) {
      const response = await this.#line.send(request, unwanted).catch(() => null);
      if (response) return response.call === "refused" ? new Refusal(response.body) : response.body;
      if (unwanted.aborted || isOptional) return;
      this.#waiting.push(unwanted);
      this.#away ??= this.#waitForService();
      this.#changed();
      await this.#away;
    }
  }
}
