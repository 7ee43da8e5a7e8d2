// Runs the page of one tab. For each message it reads the storage, updates the state, saves what has changed, draws
// the view, and starts and stops whatever the new state calls for. It knows no browser, so tests run it as it is.

import { dialogView } from "../ui/dialogs.js";
import { t, translateCards } from "../words.js";
import { Answers, NOT_YET } from "./answers.js";
import { Connection } from "./connection.js";
import { failure } from "./failure.js";
import { accepted, asKey, set, take, to, update, withTrouble } from "./state.js";

/** @import { Call } from "../browser/calling.js" */
/** @import { Device } from "../browser/device.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Line } from "./connection.js" */
/** @import { Child } from "./nodes.js" */
/** @import { Effect, Errand, Message, Moment, Page, State, Tools } from "./state.js" */

/** @typedef {object} Screen
 * @property {Child} page
 * @property {Child} dialogs
 * @property {string} trouble
 * @property {boolean} isAway
 * @property {boolean} isBusy whether an answer is awaited, other than news of other players
 * @property {boolean} keepsScreenOn
 * @property {Call} call
 */
/** @typedef {Line & {store: Store, device: Device, moment: () => Moment, draw: (screen: Screen) => void}} Host */

const NOTHING = to(set, {});
const messageOf = (/** @type {unknown} */ error) => /** @type {Error} */ (error).message;

/** @param {State} state @param {Errand} errand @param {unknown} answer */
const finish = (state, { done, request }, answer) => take(state, { step: done, args: [answer, request?.body] });

export class Loop {
  /** @type {Page<State>} */
  #page = { stores: [], initial: {}, view: () => null };
  /** @type {Pick<Screen, "page" | "dialogs">} */
  #shown = { page: null, dialogs: null };
  /** What is under way, by its JSON. @type {Map<string, AbortController>} */
  #running = new Map();
  /** @type {Message | null} */
  #opening = null;
  #host;
  #connection;
  /** @type {State} */
  state;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#connection = new Connection(host, () => this.refresh());
    this.state = this.#fresh();
  }

  /** @returns {State} */
  #fresh() {
    const { device, moment } = this.#host;
    const empty = { dialogs: [], unfolded: {}, copied: "", trouble: "", waiting: [], outbox: [], effects: [] };
    const stored = /** @type {State["stored"]} */ ({});
    return { ...empty, stored, answers: new Answers(), device: device.facts, ...moment(), ...this.#page.initial };
  }

  /** @template {State} S @param {Page<S>} page @param {string} argument @param {string} detail */
  open(page, argument = "", detail = "") {
    this.#keepRunning(new Map());
    this.#page = /** @type {Page<State>} */ (/** @type {unknown} */ (page));
    this.state = this.#fresh();
    this.#shown = { page: null, dialogs: null };
    this.#opening = { ...asKey(page.open ? to(page.open, argument, detail) : NOTHING), moment: this.#host.moment() };
    this.#run(this.#opening);
  }

  /** For what the person does. @param {Message} message */
  tap(message) {
    this.state = { ...withTrouble(this.state, ""), trouble: "" };
    this.send({ ...message, dialog: this.state.dialogs.at(-1)?.id });
  }

  /** Says whether the page has a use for keys. @param {string} key */
  press(key) {
    if (this.#page.key) this.tap(this.#page.key(this.state, key));
    return Boolean(this.#page.key);
  }

  /** @param {Message} message */
  send(message) {
    this.#run({ ...message, moment: this.#host.moment() });
  }

  /** For when the storage or the answers have changed. */
  refresh() {
    this.send(NOTHING);
  }

  /** @param {Message} message */
  #run(message) {
    const [page, { store }] = [this.#page, this.#host];
    translateCards(!page.hasOwnCards);
    /** @type {(Errand | false | null | undefined)[]} */
    let errands = [];
    /** @type {Pick<Screen, "keepsScreenOn" | "call">} */
    let wishes = { keepsScreenOn: false, call: null };
    try {
      this.#update(message);
      if (store.takeDamage()) this.state = { ...this.state, trouble: t("storage.set_aside") };
      const { state } = this;
      if (state.waiting.some((other) => other === this.#opening)) throw NOT_YET;
      errands = page.errands?.(state) ?? [];
      wishes = { keepsScreenOn: page.keepsScreenOn?.(state) ?? false, call: page.call?.(state) ?? null };
      const dialogs = state.dialogs.map((dialog) => dialogView(state, dialog));
      this.#shown = { page: page.view(state), dialogs };
    } catch (error) {
      // Until the answer comes, the screen stays as it is. Its taps name what they are aimed at.
      if (error !== NOT_YET) this.#shown = { page: failure(/** @type {Error} */ (error), page.stores), dialogs: null };
    }
    const { answers, outbox, effects, trouble } = this.state;
    const { missing, refusal } = answers.tally();
    this.state = { ...this.state, effects: [] };
    this.#keepRunning(new Map([...missing.map((key) => this.#lookUp(key)), ...this.#errands([...outbox, ...errands])]));
    const [isAway, isBusy] = [this.#connection.isAway, missing.length + outbox.length > 0];
    this.#host.draw({ ...this.#shown, trouble: trouble || (refusal?.message ?? ""), isAway, isBusy, ...wishes });
    for (const effect of effects) this.#perform(effect);
  }

  /** Nothing comes between reading and saving, so no step can write back an old copy. @param {Message} message */
  #update(message) {
    const { store } = this.#host;
    const before = { ...this.state, stored: store.readAll(this.#page.stores) };
    const after = update(this.#page, before, message);
    try {
      store.writeChanges(before.stored, after.stored);
      this.state = after;
    } catch (error) {
      this.state = withTrouble({ ...before, waiting: [] }, messageOf(error));
    }
  }

  /** @typedef {(unwanted: AbortSignal) => Promise<() => void>} Work gives what is to happen if it is still wanted */

  /** @param {string} key @returns {[string, Work]} */
  #lookUp(key) {
    /** @type {Work} */
    const work = async (unwanted) => {
      const answer = await this.#connection.ask(JSON.parse(key), unwanted);
      return () => {
        this.state.answers.file(key, answer);
        this.refresh();
      };
    };
    return [key, work];
  }

  /** @param {(Errand | false | null | undefined)[]} errands @returns {[string, Work][]} */
  #errands(errands) {
    /** @type {(errand: Errand) => Work} */
    const work = (errand) => async (unwanted) => {
      if (errand.delay !== undefined) await this.#host.pause(errand.delay, unwanted);
      const answer = errand.request && (await this.#connection.ask(errand.request, unwanted, errand.isOptional));
      return () => {
        this.state = { ...this.state, outbox: this.state.outbox.filter((other) => other !== errand) };
        this.send(to(finish, errand, answer));
      };
    };
    return errands.flatMap((errand) => (errand ? [[JSON.stringify(errand), work(errand)]] : []));
  }

  /** @param {Map<string, Work>} wanted */
  #keepRunning(wanted) {
    for (const [key, running] of this.#running) if (!wanted.has(key) && this.#running.delete(key)) running.abort();
    for (const [key, work] of wanted) {
      if (this.#running.has(key)) continue;
      const running = new AbortController();
      this.#running.set(key, running);
      work(running.signal).then((finish) => running.signal.aborted || (this.#running.delete(key) && finish()));
    }
  }

  /** A job goes on to its end even if the page is left, so that a restore is never half done. @param {Effect} effect */
  async #perform({ work, args, done, about }) {
    const [{ store, device }, { answers }] = [this.#host, this.state];
    const ask = async (/** @type {never} */ call, /** @type {never} */ body) =>
      accepted(await this.#connection.ask({ call, body }, new AbortController().signal));
    const tools = /** @type {Tools} */ ({ store, ask });
    const run = /** @type {(...args: unknown[]) => unknown} */ (typeof work === "string" ? device.can[work] : work);
    const outcome = await (async () => run(...(typeof work === "string" ? args : [tools, ...args])))().then(
      (result) => (done ? { step: done, args: [result, about] } : NOTHING),
      (error) => to(withTrouble, messageOf(error)),
    );
    if (this.state.answers === answers) this.send(outcome);
  }
}
