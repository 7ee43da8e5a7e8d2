// The browser's storage, which keeps the games and the notepad, and its backup as one file.

const VERSION = 1;
const PREFIX = "deduce.";
const BACKUP = "deduce-backup";

/** @typedef {{version: number, data: unknown}} Item */
/** @typedef {{format: string, version: number, items: Record<string, Item>}} Backup */

export class StorageError extends Error {}

/** Throws on data that it cannot read, so that the page never starts and never writes over it.
 * @template T @param {string} name @param {T} fresh @returns {T} */
export function load(name, fresh) {
  /** @type {Item | null} */
  const stored = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  if (stored === null) return fresh;
  if (stored.version !== VERSION)
    throw new StorageError(
      "What is saved here comes from a later release of Deduce, and is left as it is. Open it with that release.",
    );
  return /** @type {T} */ (stored.data);
}

/** @param {string} name @param {Item} item */
function put(name, item) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(item));
  } catch {
    throw new StorageError("That could not be saved: the browser’s storage is full or turned off.");
  }
}

/** @param {string} name @param {unknown} data */
export const save = (name, data) => put(name, { version: VERSION, data });

/** @returns {Backup} */
export function backup() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const items = keys.sort().map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage.getItem(key) ?? "")]);
  return { format: BACKUP, version: VERSION, items: Object.fromEntries(items) };
}

/** @param {string} text @returns {Backup} */
export function readBackup(text) {
  /** @type {Partial<Backup> | null} */
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new Error(`That file cannot be read as a backup: ${/** @type {Error} */ (error).message}`);
  }
  if (file?.format !== BACKUP) throw new Error("That is not a backup. A single notepad is imported on its own page.");
  const items = Object.entries(file.items ?? {});
  if ([file.version, ...items.map(([, item]) => item?.version)].some((version) => Number(version) > VERSION))
    throw new Error("That backup comes from a later release of Deduce. Restore it with that release.");
  const damaged = items.find(([, item]) => item?.version !== VERSION || item.data == null);
  if (damaged || !file.items) throw new Error(`That backup is damaged, at “${damaged?.[0] ?? "items"}”.`);
  return { format: BACKUP, version: VERSION, items: file.items };
}

/** Makes `items` all that is stored, or else changes nothing. @param {Backup["items"]} items */
export function replaceAll(items) {
  const write = (/** @type {Backup["items"]} */ wanted) => {
    for (const name of Object.keys(backup().items)) localStorage.removeItem(PREFIX + name);
    for (const [name, item] of Object.entries(wanted)) put(name, item);
  };
  const before = backup().items;
  try {
    write(items);
  } catch (error) {
    write(before);
    throw error;
  }
}
