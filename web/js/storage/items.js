// The browser's storage, which all tabs share. Each item has a version, and a shape.

import { notify } from "../notices.js";
import { t } from "../words.js";
import { isObject, SHAPES } from "./shapes.js";

export const VERSION = 1;
const PREFIX = "deduce.";
/** A damaged item is kept under its name with this in front, and goes into backups as text. */
export const SET_ASIDE = "damaged.";

export class StorageError extends Error {}

/** @param {string} text @returns {unknown} */
export function parseOrNothing(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {unknown} data */
export const fits = (name, data) => !Object.hasOwn(SHAPES, name) || SHAPES[name](data);

/** @param {string} name @param {unknown} data or nothing, to remove it */
export function save(name, data, area = localStorage) {
  try {
    if (data === undefined) area.removeItem(PREFIX + name);
    else area.setItem(PREFIX + name, JSON.stringify({ version: VERSION, data }));
  } catch {
    throw new StorageError(t("storage.full"));
  }
}

/** Keeps damaged data out of the way, and says so. @param {string} name @param {string} text */
export function keepDamaged(name, text) {
  save(SET_ASIDE + name, text);
  notify("trouble", t("storage.set_aside"));
}

/** @param {string} name */
export function setAside(name, area = localStorage) {
  const text = area.getItem(PREFIX + name);
  if (text === null) return;
  keepDamaged(name, text);
  save(name, undefined, area);
}

/** Throws on what a later release has stored, so that the page never writes over it.
 * @template T @param {string} name @param {T} fresh @returns {T} */
export function load(name, fresh, area = localStorage) {
  const text = area.getItem(PREFIX + name);
  if (text === null) return fresh;
  const item = parseOrNothing(text);
  if (isObject(item) && Number(item.version) > VERSION) throw new StorageError(t("storage.later_release"));
  if (isObject(item) && item.version === VERSION && fits(name, item.data)) return /** @type {T} */ (item.data);
  setAside(name, area);
  return fresh;
}

export const storedNames = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .sort();

/** Calls `changed` when another tab saves this item. @param {string} name @param {() => unknown} changed @param {AbortSignal} left */
export const whenSavedElsewhere = (name, changed, left) =>
  addEventListener("storage", ({ key }) => key === PREFIX + name && changed(), { signal: left });

/** 128 bits that nobody can guess, in hexadecimal. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
