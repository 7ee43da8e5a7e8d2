// The home page: the two games, and under each its companions.

import { cardFace } from "./clue/cards.js";
import { h } from "./core/nodes.js";
import { keyPegs } from "./mastermind/pegs.js";
import { today } from "./today.js";
import { IS_STATIC } from "./transport.js";
import { art } from "./ui/art.js";
import { rich, t } from "./words.js";

/** @import { Child } from "./core/nodes.js" */
/** @import { Page, State } from "./core/state.js" */

/** @param {string} colors @param {number} correct @param {number} misplaced */
const sampleRow = (colors, correct, misplaced) =>
  h(
    "div",
    { class: "row" },
    h(
      "span",
      { class: "pegs" },
      colors.split(" ").map((color) => h("span", { class: `peg color-${color}` })),
    ),
    keyPegs(4, { correct, misplaced }),
  );

/** @param {"clue" | "mastermind"} game @param {Child} picture @param {("friends" | "notepad" | "duel" | "solver")[]} companions */
const box = (game, picture, companions) =>
  h(
    "section",
    { class: "box" },
    h(
      "a",
      { class: `lid ${game}-lid`, href: `#/${game}` },
      h("div", { class: "picture", "aria-hidden": "true" }, picture),
      h(
        "div",
        {},
        h("h2", {}, t(`page.${game}`)),
        h("p", {}, t(`home.${game}`)),
        h("span", { class: "button primary" }, t("play")),
      ),
    ),
    h(
      "div",
      { class: "companions" },
      companions.map((page) =>
        h("a", { href: page === "friends" ? "#/clue/friends" : `#/${page}` }, t(`home.${page}`)),
      ),
    ),
  );

/** @param {State} state */
function view(state) {
  const fan = [["Miss Scarlet", "Candlestick", "Library"].map((card) => cardFace(card)), art("magnifier")];
  const rows = [
    sampleRow("red red yellow blue", 1, 1),
    sampleRow("green blue red white", 0, 3),
    sampleRow("red green blue orange", 4, 0),
  ];
  const install = h("a", { href: "#/data" }, t("home.install_link"));
  return [
    h("h1", { class: "unseen" }, t("home.title")),
    h(
      "div",
      { class: "boxes" },
      box("clue", fan, ["friends", "notepad"]),
      box("mastermind", h("div", { class: "board" }, rows), ["duel", "solver"]),
    ),
    today(state),
    IS_STATIC && !state.device.isInstalled && h("p", { class: "soft centred" }, rich("home.install", { install })),
  ];
}

/** @type {Page<State>} */
export const home = { stores: ["mastermind", "puzzles"], initial: {}, view };
