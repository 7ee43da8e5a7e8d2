// The server, which knows the rules, and the browser's storage, which keeps the games.

const VERSION = 1;
const PATIENCE = 20_000;

/** @param {string} route @param {unknown} question @returns {Promise<any>} */
export async function ask(route, question = {}) {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(question),
    signal: AbortSignal.timeout(PATIENCE),
  };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new Error(
      "Deduce is not answering. Start it again with “deduce web” and reload: all that you entered is kept.",
    );
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text.startsWith("{") ? JSON.parse(text).error : text);
  return JSON.parse(text);
}

/** Asks until the server answers, as a phone's connection comes and goes. Never settles once the page is left.
 * @param {string} route @param {unknown} question @param {AbortSignal} left @returns {Promise<any>} */
export async function insist(route, question, left) {
  while (!left.aborted) {
    const answer = await ask(route, question).catch(() => null);
    document.body.toggleAttribute("data-away", !answer);
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 1500));
  }
  document.body.removeAttribute("data-away");
  return new Promise(() => {});
}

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
