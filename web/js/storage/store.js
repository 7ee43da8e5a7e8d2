// The browser's storage, as one tab sees it. Every read gives what is there now.
//
// Most items are shared by all tabs. What this tab is in the middle of, such as its solver or its half-typed entry,
// lives in its session. A copy lies in a slot of the shared storage, so that it outlasts closing the app. A tab that has
// no such item takes it over from a tab that is closed, and never from one that is open.

import { FRESH, fits, PREFIX, SET_ASIDE, StorageError, save, unpack } from "./items.js";
import { upgraded } from "./migrations.js";
import { OWN_NAMES } from "./shapes.js";

/** @import { Area, Name, Slot, Stored } from "./items.js" */
/** @import { Book } from "../notepad/book.js" */

const SLOTS_KEPT = 16;

export class Store {
  /** By name, the text that was last seen and its data, so that an item is parsed only when it has changed.
   * @type {Map<string, {text: string | null, data: unknown}>} */
  #parsed = new Map();
  /** By name, the data that was last seen and what that is in today's form. @type {Map<string, unknown[]>} */
  #upgraded = new Map();
  /** @type {Set<string>} */
  #closed = new Set();
  #hasFoundDamage = false;
  #areas;

  /** @param {() => {shared: Area, session: Area}} areas which throws where storage is turned off
   * @param {string} id new for every load of the page, as a duplicated tab starts with a copy of the session */
  constructor(areas, id) {
    this.#areas = areas;
    this.id = id;
  }

  /** @param {string} name */
  #area = (name) => this.#areas()[name === "tab" ? "session" : "shared"];

  /** @param {string} name @param {unknown} data */
  #save(name, data) {
    this.#parsed.set(name, { text: save(this.#area(name), name, data), data });
  }

  /** @param {string} name @param {string} text */
  #keepDamaged(name, text) {
    this.#save(SET_ASIDE + name, text);
    this.#hasFoundDamage = true;
  }

  /** @param {string} name @returns {unknown} */
  #load(name) {
    const [text, known] = [this.#area(name).getItem(PREFIX + name), this.#parsed.get(name)];
    if (text === null || text === known?.text) return text === null ? undefined : known?.data;
    const data = unpack(name, text);
    if (data === undefined) this.#keepDamaged(name, text);
    if (data === undefined) this.#save(name, undefined);
    else this.#parsed.set(name, { text, data });
    return data;
  }

  #session = () => /** @type {Slot} */ (this.#load("tab") ?? { id: this.id, items: {} });
  /** The latest last. */
  #otherSlots = () => this.read("tabs").filter(({ id }) => id !== this.id);

  /** @param {Slot["items"]} items */
  #keepOwn(items, others = this.#otherSlots()) {
    const slots = [...others, { id: this.id, items }].filter((slot) => JSON.stringify(slot.items) !== "{}");
    this.#save("tabs", slots.length > 0 ? slots.slice(-SLOTS_KEPT) : undefined);
    this.#save("tab", { id: this.id, items });
  }

  /** @param {string} name */
  #loadOwn(name) {
    const { items } = this.#session();
    // The first releases kept it for all tabs.
    const shared = this.#load(name);
    const others = this.#otherSlots();
    const left = items[name] === undefined && others.findLast((slot) => this.#closed.has(slot.id) && slot.items[name]);
    if (shared !== undefined) {
      this.#keepOwn({ ...items, [name]: shared });
      this.#save(name, undefined);
    } else if (left) {
      const emptied = { ...left, items: { ...left.items, [name]: undefined } };
      this.#keepOwn({ ...items, [name]: left.items[name] }, others.with(others.indexOf(left), emptied));
    }
    const data = this.#session().items[name];
    if (data === undefined || data === this.#upgraded.get(name)?.[0] || fits(name, data)) return data;
    this.setAside(name);
  }

  /** Nothing if it is not stored. @param {string} name @returns {unknown} */
  find(name) {
    const data = OWN_NAMES.includes(name) ? this.#loadOwn(name) : this.#load(name);
    const known = this.#upgraded.get(name);
    if (known && data !== undefined && known[0] === data) return known[1];
    const current = upgraded(name, data, (other) => this.#load(other));
    this.#upgraded.set(name, [data, current]);
    return current;
  }

  /** @template {Name} N @param {N} name @returns {Stored[N]} */
  read(name) {
    return /** @type {Stored[N]} */ (this.find(name) ?? FRESH[name]);
  }

  /** @param {Name[]} names */
  readAll(names) {
    return /** @type {Stored} */ (Object.fromEntries(names.map((name) => [name, this.read(name)])));
  }

  /** When storage is full, the notepad's oldest steps of Undo give way. @param {string} name @param {unknown} data or nothing, to remove it */
  write(name, data) {
    try {
      if (OWN_NAMES.includes(name)) this.#keepOwn({ ...this.#session().items, [name]: data });
      else this.#save(name, data);
      this.#upgraded.set(name, [data, data]);
    } catch (error) {
      const { changes = [], undone = [] } = name === "notepad" ? /** @type {Book} */ (data) : {};
      if (!(error instanceof StorageError) || changes.length + undone.length === 0) throw error;
      this.write(name, { ...Object(data), changes: changes.slice(Math.ceil(changes.length / 2)), undone: [] });
    }
  }

  /** Shared items first, so that a draft is dropped only once what it became is saved. @param {Stored} before @param {Stored} after */
  writeChanges(before, after) {
    const changed = /** @type {Name[]} */ (Object.keys(after)).filter((name) => after[name] !== before[name]);
    for (const isOwn of [false, true])
      for (const name of changed) if (OWN_NAMES.includes(name) === isOwn) this.write(name, after[name]);
  }

  /** Keeps an item that cannot be used out of the way. @param {string} name */
  setAside(name) {
    const own = OWN_NAMES.includes(name) ? JSON.stringify(this.#session().items[name]) : undefined;
    const text = own ?? this.#area(name).getItem(PREFIX + name);
    if (text === null) return;
    this.#keepDamaged(name, text);
    this.write(name, undefined);
  }

  /** Whether anything has been set aside since the last call. */
  takeDamage() {
    const hasFound = this.#hasFoundDamage;
    this.#hasFoundDamage = false;
    return hasFound;
  }

  /** Of the shared items. */
  names() {
    const { shared } = this.#areas();
    const keys = Array.from({ length: shared.length }, (_, index) => shared.key(index) ?? "");
    return keys.flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])).sort();
  }

  /** The other tabs that may be open. */
  tabsInDoubt = () => this.#otherSlots().flatMap(({ id }) => (this.#closed.has(id) ? [] : id));

  /** @param {string[]} ids */
  noteClosed(ids) {
    for (const id of ids) this.#closed.add(id);
    const { id: former, items } = this.#session();
    // After a reload, this tab's former slot is only a copy.
    const others = this.#otherSlots().filter(({ id }) => id !== former || !this.#closed.has(id));
    if (former !== this.id) this.#keepOwn(items, others);
  }
}

/** A tab's own items of this name, in all tabs, open or closed. The latest last.
 * @template {Name} N @param {Slot[]} slots @param {N} name @returns {Stored[N][]} */
export const inAllTabs = (slots, name) =>
  slots.flatMap(({ items }) =>
    items[name] !== undefined && fits(name, items[name]) ? [/** @type {Stored[N]} */ (items[name])] : [],
  );
