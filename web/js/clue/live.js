// The games of `clue serve --gui` and `clue replay --gui`.

import { ask, insist, pause } from "../ask.js";
import { menuLink } from "../dialogs.js";
import { fill, h, panel } from "../dom.js";
import { t } from "../words.js";
import { watchGame } from "./watch.js";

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
    t(is_over ? "live.game" : "live.game_under_way", { number }),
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
  const list = h("div", { class: "line games" });
  const menu = () => menuLink(t("page.watch"), "#/watch");
  /** @type {import("./playback.js").Playback | null} */
  let playback = null;
  let shown = "";
  let listed = "";
  let newestAtFirst;
  let closing = new AbortController();
  left.addEventListener("abort", () => closing.abort());
  while (!left.aborted) {
    const { games } = await insist(() => ask("clue_lobby", null), left);
    newestAtFirst ??= games.at(-1)?.number ?? 0;
    const wanted = id ? games.find((game) => game.id === id) : toFollow(games, shown, newestAtFirst);
    // A game that the watcher has paused stays.
    if (wanted && wanted.id !== shown && !playback?.isPaused) {
      closing.abort();
      closing = new AbortController();
      const occasion = { address: `#/live/${wanted.id}`, hasAnimals: false, menu, footer: list };
      playback = await insist(() => watchGame(root, wanted.id, closing.signal, moment, occasion), left);
      if (playback) shown = wanted.id;
    }
    const listing = JSON.stringify([games, shown]);
    if (listing !== listed) {
      const follow = id && h("a", { class: "chip", href: "#/live" }, t("live.follow"));
      fill(
        list,
        games.map((game) => link(game, game.id === shown)),
        follow,
      );
      const absence = id
        ? panel(t("refusal.no_such_game"), h("p", {}, t("live.gone")))
        : panel(t("live.waiting"), h("p", {}, t("live.not_begun")));
      if (!shown) fill(root, h("h1", {}, t("page.live")), absence, list);
    }
    listed = listing;
    await pause(POLL);
  }
}
