// The pages, by their names in an address. A page's code is fetched when it is first opened.

/** @import { Page, State } from "./core/state.js" */

const PAGES = {
  home: async () => (await import("./home.js")).home,
  mastermind: async () => (await import("./mastermind/game.js")).game,
  duel: async () => (await import("./mastermind/duel.js")).duel,
  solver: async () => (await import("./mastermind/solver.js")).solver,
  clue: async () => (await import("./clue/page.js")).clue,
  watch: async () => (await import("./clue/watch.js")).watch,
  replay: async () => (await import("./clue/watch.js")).replay,
  live: async () => (await import("./clue/live.js")).live,
  notepad: async () => (await import("./notepad/page.js")).notepad,
  puzzles: async () => (await import("./puzzles/page.js")).puzzles,
  data: async () => (await import("./data.js")).data,
};

/** The pages that a link can invite a guest to. In place of any other, a guest gets the list of their tables. */
const FOR_GUESTS = /^#\/(clue|replay|duel|puzzles)\/./;

/** @param {string} address from its `#` on */
export function pageAt(address, isGuest = false) {
  const isBarred = isGuest && !FOR_GUESTS.test(address) && address !== "#/duel";
  const [, named = "", argument = "", detail = ""] = (isBarred ? "#/clue/new" : address).split("/");
  const name = Object.hasOwn(PAGES, named) ? /** @type {keyof typeof PAGES} */ (named) : "home";
  return { name, argument, detail, load: /** @type {() => Promise<Page<State>>} */ (PAGES[name]) };
}
