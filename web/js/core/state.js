// What every page's state has, and how it changes. `docs/architecture.md` describes the design.
//
// A step is a pure function from a state to the next. A message names a step, and what the tap was aimed at.

import { NOT_YET, Refusal } from "./answers.js";

/** @import { Device } from "../browser/device.js" */
/** @import { Request } from "../service.js" */
/** @import { Stored } from "../storage/items.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Answers, Call, Questions, Replies } from "./answers.js" */
/** @import { Child } from "./nodes.js" */

/** @typedef {(state: never, ...args: never) => State} Step */

/** @typedef {object} Message
 * @property {Step} step
 * @property {unknown[]} args
 * @property {boolean} [isKey] whether it waits behind earlier keys
 * @property {string} [dialog] the id of the one that was on top when it was sent
 * @property {Moment} [moment] when it was sent
 */
/** A step's only clock, and its only chance: ids that nobody can guess. @typedef {{now: number, random: string[]}} Moment */

/** @typedef {(state: never, data: never) => import("../ui/dialogs.js").Contents} DialogView */
/** @typedef {{id: string, view: DialogView, data: object, trouble: string}} Dialog */

/** What goes on for as long as the state implies it: a wait, a request, or one after the other. `done` is given the
 * answer and the request's body. A request that `isOptional` gets no answer if the service is away.
 * @typedef {{delay?: number, request?: Request, isOptional?: boolean, name?: string, done: Step}} Errand */

/** What a job may use. @typedef {{store: Store, ask: <C extends Call>(call: C, body: Questions[C]) => Promise<Replies[C]>}} Tools */
/** Done once: by the device, or by a job. `done` is given the result, and then `about`.
 * @typedef {{work: keyof Device["can"] | ((tools: Tools, ...args: never) => unknown), args: unknown[], done?: Step, about?: unknown}} Effect */

/** @typedef {object} Common
 * @property {Stored} stored those of the page's items, as they are in storage at this moment. A change is saved at once
 * @property {Answers} answers
 * @property {Dialog[]} dialogs the top one last
 * @property {Record<string, boolean>} unfolded by summary, the details that have been opened or closed
 * @property {string} copied what was last put on the clipboard
 * @property {string} trouble why the last tap did nothing
 * @property {Message[]} waiting those whose steps need an answer that has not come
 * @property {Errand[]} outbox requests that change something, until they are answered
 * @property {Effect[]} effects
 * @property {Device["facts"]} device
 */
/** @typedef {Common & Moment} State */

/** @template {State} S @typedef {object} Page
 * @property {(keyof Stored)[]} stores
 * @property {Omit<S, keyof State>} initial
 * @property {(state: S, argument: string, detail: string) => S} [open] the first step, with the parts of the address
 * @property {(state: S) => S} [settle] what follows by itself, after every message
 * @property {(state: S) => Child} view
 * @property {(state: S) => (Errand | false | null | undefined)[]} [errands]
 * @property {(state: S, key: string) => Message} [key] what a key does, outside dialogs and fields
 * @property {(state: S) => boolean} [keepsScreenOn]
 * @property {(state: S) => import("../browser/calling.js").Call} [call] whether others are waiting for this person
 * @property {boolean} [hasOwnCards] whether cards keep their names in every language
 */

/** @template {State} S @template {unknown[]} A @param {(state: S, ...args: A) => State} step @param {A} args @returns {Message} */
export const to = (step, ...args) => ({ step: /** @type {Step} */ (/** @type {unknown} */ (step)), args });

/** Keys that come while a guess is on its way wait for the next row, so none is lost. @param {Message} message */
export const asKey = (message) => ({ ...message, isKey: true });

/** For when the row that they were meant for does not come. @template {State} S @param {S} state @returns {S} */
export const dropKeys = (state) => ({ ...state, waiting: state.waiting.filter(({ isKey }) => !isKey) });

/** @template {State} S @param {S} state @param {Pick<Message, "step" | "args">} message */
export const take = (state, { step, args }) =>
  /** @type {(state: S, ...args: unknown[]) => S} */ (/** @type {unknown} */ (step))(state, ...args);

/** @template {State} S @param {S} state @param {object} changes @returns {S} */
export const set = (state, changes) => ({ ...state, ...changes });

/** @template {State} S @param {S} state @param {Partial<Stored>} items @returns {S} */
export const keep = (state, items) => ({ ...state, stored: { ...state.stored, ...items } });

/** @template {State} S @param {S} state @param {Effect} effect @returns {S} */
export const withEffect = (state, effect) => ({ ...state, effects: [...state.effects, effect] });

/** @template {State} S @template {keyof Device["can"]} W @param {S} state @param {W} work @param {Parameters<Device["can"][W]>} args */
export const onDevice = (state, work, ...args) => withEffect(state, { work, args });

/** @template {State} S @param {S} state @param {string} address from its `#` on */
export const goTo = (state, address) => onDevice(state, "go", address);

/** @template T @param {T | Refusal} answer @returns {T} */
export function accepted(answer) {
  if (answer instanceof Refusal) throw answer;
  return answer;
}

/** @template {State} S @param {S} state @param {unknown} answer */
function expectNoRefusal(state, answer) {
  accepted(answer);
  return state;
}

/** @template {State} S @template {Call} C @typedef {(state: S, answer: Replies[C] | Refusal, body: Questions[C]) => S} Done */

/** @template {State} S @template {Call} C @param {C} call @param {Questions[C]} body @param {Done<S, C>} done @returns {Errand} */
export const asking = (call, body, done) => ({ request: /** @type {Request} */ ({ call, body }), done });

/** Sends a request that changes something, until it is answered. The service must not mind getting it twice.
 * @template {State} S @template {Call} C @param {S} state @param {C} call @param {Questions[C]} body @param {Done<S, C>} [done] @returns {S} */
export function tell(state, call, body, done) {
  const errand = asking(call, body, done ?? expectNoRefusal);
  const isSent = state.outbox.some(({ request }) => JSON.stringify(request) === JSON.stringify(errand.request));
  return isSent ? state : { ...state, outbox: [...state.outbox, errand] };
}

/** @param {State} state @param {Call} call */
export const isTelling = ({ outbox }, call) => outbox.some(({ request }) => request?.call === call);

/** Trouble is told in the dialog on top, if there is one. @template {State} S @param {S} state @param {string} trouble @returns {S} */
export function withTrouble(state, trouble) {
  const top = state.dialogs.at(-1);
  return top ? { ...state, dialogs: state.dialogs.with(-1, { ...top, trouble }) } : { ...state, trouble };
}

/** Takes the step of each message that is waiting and can be taken now, the new one last. A step that throws changes
 * nothing. @template {State} S @param {Page<S>} page @param {S} before @param {Message} message @returns {S} */
export function update(page, before, message) {
  let state = { ...before, waiting: [...before.waiting, message] };
  for (const next of state.waiting) {
    const isInLine = next.isKey && state.waiting.find(({ isKey }) => isKey) !== next;
    if (isInLine || !state.waiting.includes(next)) continue;
    const rest = { ...state, ...next.moment, waiting: state.waiting.filter((other) => other !== next) };
    const isCancelled = next.dialog && !state.dialogs.some(({ id }) => id === next.dialog);
    try {
      state = isCancelled ? rest : take(rest, next);
    } catch (error) {
      if (error !== NOT_YET)
        state = withTrouble(next.isKey ? dropKeys(rest) : rest, /** @type {Error} */ (error).message);
    }
  }
  try {
    return page.settle?.(state) ?? state;
  } catch (error) {
    // The view needs the same answer, and says what has become of it.
    if (error === NOT_YET || error instanceof Refusal) return state;
    throw error;
  }
}
