// All that the notepad page stores. A change is saved before anything else happens, and can be undone.

import { load, StorageError, save } from "../storage.js";

/** @import { Notepad } from "../service.js" */
/** @typedef {Notepad["categories"]} Deck */
/** @typedef {{notepad: Notepad, closed: string}} PastGame `closed` is an ISO date */
/** @typedef {{notepad: Notepad | null, past: PastGame[], decks: Deck[]}} Contents */
/** @typedef {{what: string, before: Partial<Contents>}} Change */
/** What a form's controls hold, by name. @typedef {Record<string, string[]>} Draft */

const UNDO_DEPTH = 50;

export class Book {
  /** @type {Contents} */
  #contents;
  /** Oldest first. @type {Change[]} */
  #changes;

  constructor() {
    /** @type {Partial<Contents> & {changes?: Change[], allShow?: boolean}} */
    const { notepad = null, past = [], decks = [], changes = [], allShow } = load("notepad", {});
    // The first release kept this beside the notepad.
    const mattered = allShow || (allShow === false && notepad?.events.some((entry) => "shown_by" in entry));
    this.#contents = { notepad: notepad && mattered ? { ...notepad, all_show: allShow } : notepad, past, decks };
    this.#changes = changes;
  }

  get notepad() {
    return this.#contents.notepad;
  }

  /** Latest first. */
  get past() {
    return this.#contents.past;
  }

  get decks() {
    return this.#contents.decks;
  }

  /** What Undo would take back. */
  get lastChange() {
    return this.#changes.at(-1)?.what;
  }

  /** @param {string} what in words, to follow "Undo" @param {Partial<Contents>} parts */
  change(what, parts) {
    const before = Object.fromEntries(Object.entries(this.#contents).filter(([part]) => part in parts));
    this.#save({ ...this.#contents, ...parts }, [...this.#changes, { what, before }].slice(-UNDO_DEPTH));
  }

  /** Opens another notepad, or none. The open one joins the past games.
   * @param {string} what @param {Notepad | null} notepad @param {Partial<Contents>} parts */
  replace(what, notepad, { past = this.past, ...parts } = {}) {
    const closed = this.notepad ? [{ notepad: this.notepad, closed: new Date().toISOString() }] : [];
    this.change(what, { notepad, past: [...closed, ...past], ...parts });
  }

  undo() {
    this.#save({ ...this.#contents, ...this.#changes.at(-1)?.before }, this.#changes.slice(0, -1));
  }

  /** @param {Contents} contents @param {Change[]} changes */
  #save(contents, changes) {
    try {
      save("notepad", { ...contents, changes });
      this.#contents = contents;
      this.#changes = changes;
    } catch (error) {
      // When storage is full, the oldest steps of Undo make room.
      if (!(error instanceof StorageError) || changes.length === 0) throw error;
      this.#save(contents, changes.slice(Math.ceil(changes.length / 2)));
    }
  }
}

/** @param {string} form @returns {Draft | undefined} */
export const loadDraft = (form) => load("drafts", /** @type {Record<string, Draft>} */ ({}))[form];

/** Drafts have a key of their own, so that typing does not redraw other tabs.
 * @param {string} form @param {Draft} [draft] or nothing, to drop it */
export const saveDraft = (form, draft) => save("drafts", { ...load("drafts", {}), [form]: draft });

/** Keeps `draft` and its stored copy in step with what the person does to `element`.
 * @param {HTMLFormElement} element @param {string} form @param {Draft} draft @param {(name: string) => unknown} changed */
export function keepDraft(element, form, draft, changed = () => {}) {
  element.addEventListener("input", ({ target }) => {
    const name = target instanceof Element && target.getAttribute("name");
    if (!name) return;
    draft[name] = new FormData(element).getAll(name).map(String);
    saveDraft(form, draft);
    changed(name);
  });
}
