// Chooses the page from the address, and shows whatever goes wrong. A page's code is fetched when it is first opened.

import { iconButton, loadArt } from "./art.js";
import { insist, Refusal, Unreachable } from "./ask.js";
import { closeDialogs } from "./dialogs.js";
import { afterPaint, button, fill, h, line, PRIMARY, panel } from "./dom.js";
import { languageSwitch, speakReadersLanguage } from "./language.js";
import { notify } from "./notices.js";
import { load, StorageError, save, setAside } from "./storage/items.js";
import { lookForClosedTabs, OWN_NAMES, setOwnAside } from "./storage/tab.js";
import { ignoreDoubleTaps } from "./taps.js";
import { warmUp } from "./transport.js";
import { t, translateCards } from "./words.js";

/** @typedef {(root: HTMLElement, argument: string, left: AbortSignal, detail: string) => unknown} Draw */
/** `stores` names what the page opens with. @typedef {{code: () => Promise<Draw>, stores?: string[]}} Page */

/** @satisfies {Record<string, Page>} */
const PAGES = {
  home: { code: async () => (await import("./home.js")).home },
  mastermind: { code: async () => (await import("./mastermind/game.js")).game, stores: ["game", "mastermind"] },
  duel: { code: async () => (await import("./mastermind/duel.js")).duel, stores: ["duel"] },
  solver: { code: async () => (await import("./mastermind/solver.js")).solver, stores: ["solver"] },
  clue: { code: async () => (await import("./clue/lobby.js")).play, stores: ["clue", "lobby"] },
  watch: { code: async () => (await import("./clue/watch.js")).watch },
  replay: { code: async () => (await import("./clue/watch.js")).replay },
  live: { code: async () => (await import("./clue/live.js")).live },
  notepad: { code: async () => (await import("./notepad/page.js")).notepad, stores: ["drafts", "notepad"] },
  puzzles: { code: async () => (await import("./puzzles/page.js")).puzzles, stores: ["puzzles"] },
  data: { code: async () => (await import("./data.js")).data },
};
/** Refusals that have nothing to do with what is stored. */
const NOT_OF_DATA = ["other_build", "no_web_assembly", "not_invited", "too_much_work"];
const part = (/** @type {string} */ tag) => /** @type {HTMLElement} */ (document.querySelector(tag));
let leaving = new AbortController();

/** A way out of a page that cannot be drawn. @param {Error} error @param {string[]} stores */
function failure(error, stores) {
  const mayBeDamage =
    error instanceof Refusal ? !NOT_OF_DATA.includes(error.reason.kind) : !(error instanceof StorageError);
  const startAfresh = () => {
    for (const name of stores) (OWN_NAMES.includes(name) ? setOwnAside : setAside)(name);
    route();
  };
  return [
    h("h1", {}, t("failure.title")),
    panel(
      error.message,
      line(
        button(t("failure.reload"), () => location.reload(), PRIMARY),
        mayBeDamage && stores.length > 0 && button(t("failure.start_afresh"), startAfresh),
      ),
    ),
  ];
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  notify("trouble");
  closeDialogs();
  const [, named = "", argument = "", detail = ""] = location.hash.split("/");
  const name = Object.hasOwn(PAGES, named) ? /** @type {keyof typeof PAGES} */ (named) : "home";
  translateCards(name !== "notepad");
  /** @type {Page} */
  const page = PAGES[name];
  document.title = name === "home" ? "Deduce" : `${t(`page.${name}`)} · Deduce`;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  const root = h("div", { class: `page ${name}-page` });
  part("main").replaceChildren(root);
  scrollTo(0, 0);
  /** @type {Draw | undefined} */
  let draw;
  try {
    [draw] = await Promise.all([
      page.code().catch(() => Promise.reject(new Error(t("failure.not_loaded")))),
      lookForClosedTabs(),
    ]);
    await insist(async () => draw?.(root, argument, left, detail), left);
  } catch (error) {
    fill(root, failure(/** @type {Error} */ (error), (draw && page.stores) ?? []));
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  save("theme", dataset.theme);
}

function drawFrame() {
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "", width: 28, height: 28 });
  const links = /** @type {const} */ (["clue", "mastermind", "notepad"]).map((page) =>
    h("a", { href: `#/${page}` }, t(`nav.${page}`)),
  );
  fill(
    part("header"),
    h("a", { class: "brand", href: "#/" }, logo, "Deduce"),
    h("nav", {}, links),
    iconButton("theme", t("nav.theme"), switchTheme),
  );
  fill(part("footer"), h("a", { href: "#/data" }, t("nav.data")), languageSwitch());
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (!(event.reason instanceof Unreachable)) notify("trouble", event.reason.message);
});
addEventListener("error", (event) => notify("trouble", event.error?.message ?? event.message));
ignoreDoubleTaps();
for (const type of ["click", "change"]) addEventListener(type, () => notify("trouble"), { capture: true });

Promise.all([speakReadersLanguage(), loadArt()]).then(() => {
  drawFrame();
  addEventListener("hashchange", route);
  route();
  document.documentElement.dataset.theme = load("theme", "");
  afterPaint().then(warmUp);
});
