// What this tab is in the middle of: its game, its solver, its half-typed entry.
//
// That lives in the tab's session, and a copy lies in a slot of the shared storage, so that it outlasts closing the
// app. A tab that has no such item of its own takes it over from a tab that is closed, and never from one that is open.

import { fits, keepDamaged, load, randomId, save } from "./items.js";
import { OWN_SHAPES } from "./shapes.js";

/** @typedef {{id: string, items: Record<string, unknown>}} Slot */

const SLOTS_KEPT = 16;
/** Milliseconds in which an open tab answers. One that the system has frozen counts as closed, and keeps its session. */
const ROLL_CALL = 400;
export const OWN_NAMES = Object.keys(OWN_SHAPES);

// A duplicated tab starts with a copy of the session, so every load of the page takes a new id.
const id = randomId();
/** @type {Set<string>} */
const closed = new Set();
const channel = new BroadcastChannel("deduce tabs");
channel.addEventListener("message", ({ data }) => data === "who is open?" && channel.postMessage({ open: id }));

/** @returns {Slot} */
const session = () => load("tab", { id, items: {} }, sessionStorage);
/** The latest last. @returns {Slot[]} */
export const otherSlots = () => load("tabs", /** @type {Slot[]} */ ([])).filter((slot) => slot.id !== id);

/** @param {Slot["items"]} items @param {Slot[]} others */
function keep(items, others = otherSlots()) {
  const slots = [...others, { id, items }].filter((slot) => JSON.stringify(slot.items) !== "{}");
  save("tabs", slots.length > 0 ? slots.slice(-SLOTS_KEPT) : undefined);
  save("tab", { id, items }, sessionStorage);
}

/** @param {Set<string>} unheard the ids to call, of which those that answer are taken out */
function callTheRoll(unheard) {
  const over = AbortSignal.timeout(ROLL_CALL);
  channel.postMessage("who is open?");
  return new Promise((resolve) => {
    const hear = (/** @type {MessageEvent} */ { data }) =>
      unheard.delete(data.open) && unheard.size === 0 && resolve(null);
    channel.addEventListener("message", hear, { signal: over });
    over.addEventListener("abort", resolve);
  });
}

/** Finds out which other tabs are closed. It comes before each page is drawn. */
export async function lookForClosedTabs() {
  const unheard = new Set(
    otherSlots()
      .map((slot) => slot.id)
      .filter((other) => !closed.has(other)),
  );
  if (unheard.size > 0) await callTheRoll(unheard);
  for (const other of unheard) closed.add(other);
  const before = session();
  // After a reload, this tab's former slot is only a copy.
  if (before.id !== id)
    keep(
      before.items,
      otherSlots().filter((slot) => slot.id !== before.id || !closed.has(slot.id)),
    );
}

/** @param {string} name @param {unknown} data or nothing, to remove it */
export const saveOwn = (name, data) => keep({ ...session().items, [name]: data });

/** @param {string} name */
function takeOver(name) {
  // Earlier releases kept it for all tabs.
  const shared = load(name, undefined);
  if (shared !== undefined) {
    saveOwn(name, shared);
    return save(name, undefined);
  }
  if (name in session().items) return;
  const others = otherSlots();
  const left = others.findLast((slot) => closed.has(slot.id) && name in slot.items);
  if (!left) return;
  const { [name]: data, ...rest } = left.items;
  left.items = rest;
  keep({ ...session().items, [name]: data }, others);
}

/** @param {string} name */
export function setOwnAside(name) {
  const data = session().items[name];
  if (data !== undefined) keepDamaged(name, JSON.stringify(data));
  saveOwn(name, undefined);
}

/** @template T @param {string} name @param {T} fresh @returns {T} */
export function loadOwn(name, fresh) {
  takeOver(name);
  const data = session().items[name];
  if (data === undefined) return fresh;
  if (fits(name, data)) return /** @type {T} */ (data);
  setOwnAside(name);
  return fresh;
}

/** Sound items of this name in other tabs, open or closed. The latest last. @param {string} name */
export const inOtherTabs = (name) =>
  otherSlots()
    .map(({ items }) => items[name])
    .filter((data) => data !== undefined && fits(name, data));
