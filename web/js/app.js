// Chooses the page from the address, and shows whatever goes wrong.

import { insist, Unreachable } from "./ask.js";
import { live } from "./clue/live.js";
import { play, watch } from "./clue/lobby.js";
import { data, isInstalled } from "./data.js";
import { fill, h } from "./dom.js";
import { duel } from "./mastermind/duel.js";
import { game } from "./mastermind/game.js";
import { solver } from "./mastermind/solver.js";
import { notepad } from "./notepad/page.js";
import { load, save } from "./storage.js";
import { ignoreDoubleTaps } from "./taps.js";
import { IS_STATIC } from "./transport.js";
import { loadWords } from "./words.js";

/** @param {HTMLElement} root */
function home(root) {
  const pegs = (/** @type {string} */ colors) =>
    colors.split(" ").map((color) => h("span", { class: `peg color-${color}` }, color[0].toUpperCase()));
  const hidden = () => h("span", { class: "peg hole" }, "?");
  /** @type {[string, string, string, import("./dom.js").Child][]} */
  const doors = [
    [
      "mastermind",
      "Play Mastermind",
      "Crack the code in ten guesses, then see what was skill and what was luck.",
      pegs("red blue yellow green orange"),
    ],
    [
      "duel",
      "Mastermind for two",
      "Hide a code for each other, on one device or through a link, and keep the score.",
      [pegs("red blue"), hidden(), hidden()],
    ],
    [
      "solver",
      "Mastermind solver",
      "Think of a code and watch it fall, or get help with the board on your table.",
      [hidden(), hidden(), hidden(), hidden(), pegs("purple")],
    ],
    [
      "clue",
      "Play Clue",
      "The whole mystery, or the race through nine rooms, with up to six people and bots.",
      "Who? How? Where?",
    ],
    [
      "notepad",
      "Clue notepad",
      "For a real table. Tap in each turn, and get every deduction and the exact odds.",
      "✓ ✗ 62%",
    ],
    [
      "watch",
      "Watch the bots",
      "Set bots against each other, or replay a game from a log.",
      pegs("red yellow white green blue"),
    ],
  ];
  const door = (/** @type {typeof doors[0]} */ [page, title, text, art]) =>
    h(
      "a",
      { class: "card", href: `#/${page}` },
      h("div", { class: "art", "aria-hidden": "true", style: "--peg: 40px; font-size: 26px" }, art),
      h("h2", {}, title),
      h("p", { class: "soft" }, text),
    );
  fill(
    root,
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "Two games of deduction"),
      h("p", { class: "soft" }, "Everything runs on your own device."),
      IS_STATIC &&
        !isInstalled() &&
        h("p", {}, h("a", { href: "#/data" }, "Install it"), " to play offline and to keep your games safe."),
    ),
    h("div", { class: "doors" }, doors.map(door)),
  );
}

/** @typedef {{title: string, draw: (root: HTMLElement, argument: string, left: AbortSignal, detail: string) => unknown}} Page */
/** @type {Record<string, Page>} */
const PAGES = {
  mastermind: { title: "Mastermind", draw: game },
  duel: { title: "Mastermind for two", draw: duel },
  solver: { title: "Mastermind solver", draw: solver },
  clue: { title: "Clue", draw: play },
  watch: { title: "Watch", draw: watch },
  live: { title: "The referee’s games", draw: live },
  notepad: { title: "Clue notepad", draw: notepad },
  data: { title: "Your data", draw: data },
};
const trouble = /** @type {HTMLElement} */ (document.querySelector("#trouble"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  fill(trouble);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const [, name = "", argument = "", detail = ""] = location.hash.split("/");
  const page = Object.hasOwn(PAGES, name) ? PAGES[name] : null;
  document.title = page ? `${page.title} · Deduce` : "Deduce";
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  const root = h("div");
  document.querySelector("main")?.replaceChildren(root);
  await insist(async () => (page?.draw ?? home)(root, argument, left, detail), left);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (!(event.reason instanceof Unreachable)) fill(trouble, event.reason.message);
});
addEventListener("error", (event) => fill(trouble, event.error?.message ?? event.message));
ignoreDoubleTaps();
for (const type of ["click", "change"]) addEventListener(type, () => fill(trouble), { capture: true });
addEventListener("hashchange", route);
// Another tab has saved. Starting from its data keeps this tab from writing over it.
// A link to a table of Clue stays at that table.
addEventListener(
  "storage",
  ({ key }) => key === `deduce.${location.hash.split("/")[1]}` && !location.hash.startsWith("#/clue/") && route(),
);
loadWords().then(route);

const { dataset } = document.documentElement;
dataset.theme = load("theme", "");
document.querySelector("#theme")?.addEventListener("click", () => {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  save("theme", dataset.theme);
});
