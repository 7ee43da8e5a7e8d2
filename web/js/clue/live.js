// The games of `clue serve --gui` and `clue replay --gui`.

import { ask, insist, pause } from "../ask.js";
import { card, fill, h, heading } from "../dom.js";
import { watchGame } from "./table.js";

/** @import { Listing } from "../service.js" */

const POLL = 500;

/** @param {Listing} game @param {boolean} isShown */
const link = ({ id, number, players, is_over }, isShown) =>
  h(
    "a",
    {
      class: "chip",
      href: `#/live/${id}`,
      title: players.join(", "),
      "data-key": id,
      "aria-current": isShown && "true",
    },
    `Game ${number}`,
    !is_over && " · live",
  );

/** What to show when the address names no game. A game under way is watched to its end, and then gives way
 * to any game that has begun since the page was opened.
 * @param {Listing[]} games @param {string} shown @param {number} newestAtFirst @returns {Listing | undefined} */
function toFollow(games, shown, newestAtFirst) {
  const current = games.find((game) => game.id === shown);
  if (current && !current.is_over) return current;
  const newest = games.filter((game) => !game.is_over || game.number > newestAtFirst).at(-1);
  return newest ?? current ?? games[0];
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {string} moment */
export async function live(root, id, left, moment) {
  const list = h("div", { class: "line" });
  const view = h("div");
  fill(root, heading("The referee’s games", list), view);
  let shown = "";
  let listed = "";
  let newestAtFirst;
  let closing = new AbortController();
  left.addEventListener("abort", () => closing.abort());
  while (!left.aborted) {
    const { games } = await insist(() => ask("clue_lobby", null), left);
    newestAtFirst ??= games.at(-1)?.number ?? 0;
    const wanted = id ? games.find((game) => game.id === id) : toFollow(games, shown, newestAtFirst);
    if (wanted && wanted.id !== shown) {
      closing.abort();
      closing = new AbortController();
      const open = () => watchGame(view, wanted.id, closing.signal, `#/live/${wanted.id}`, moment);
      if (await insist(open, left)) shown = wanted.id;
    }
    const listing = JSON.stringify([games, shown]);
    if (listing !== listed) {
      const follow = id && h("a", { class: "chip", href: "#/live" }, "Follow the latest");
      fill(
        list,
        games.map((game) => link(game, game.id === shown)),
        follow,
      );
      if (!shown && id)
        fill(view, card("No such game", h("p", {}, "It has not begun, or has made room for later games.")));
      else if (!shown)
        fill(view, card("Waiting for players", h("p", {}, "The board appears once every seat is taken.")));
    }
    listed = listing;
    await pause(POLL);
  }
}
