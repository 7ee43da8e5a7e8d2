// The browser's storage, which keeps the games and the notepad.

const VERSION = 1;

/** Throws on data that it cannot read, so that the page never starts and never writes over it.
 * @template T @param {string} name @param {T} fresh @returns {T} */
export function load(name, fresh) {
  const stored = JSON.parse(localStorage.getItem(`deduce.${name}`) ?? "null");
  if (stored === null) return fresh;
  if (stored.version !== VERSION)
    throw new Error(
      "What is saved here comes from a later release of Deduce, and is left as it is. Open it with that release.",
    );
  return stored.data;
}

/** @param {string} name @param {unknown} data */
export function save(name, data) {
  localStorage.setItem(`deduce.${name}`, JSON.stringify({ version: VERSION, data }));
}
