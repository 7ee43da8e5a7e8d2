// The games of `clue serve --gui` and `clue replay --gui`.

import { Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { asking, onDevice, to } from "../core/state.js";
import { button, panel } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialogs.js";
import { t } from "../words.js";
import { alter, tableAt } from "./following.js";
import { playOn, tableErrands } from "./playback.js";
import { gameScreen } from "./table.js";
import { watchedTable } from "./watch.js";

/** @import { Listing, Lobby } from "../service.js" */
/** `named` is the game of the address. Those up to number `known` had begun when the page was opened.
 * @typedef {import("./following.js").AtTable & {named: string, moment: string, games: Listing[] | null, known: number | null}} Live */

const POLL = 500;
/** In the place of a game's id. */
const LATEST = "latest";

/** @param {Live} state @param {Lobby | Refusal} lobby @returns {Live} */
function hearOfGames(state, lobby) {
  if (lobby instanceof Refusal) return alter(state, { refusal: lobby });
  return { ...state, games: lobby.games, known: state.known ?? lobby.games.at(-1)?.number ?? 0 };
}

/** A game that the watcher has taken in hand stays. Any other is followed to its end, and then gives way to one that has
 * begun since the page was opened. @param {Live} state @returns {Listing | undefined} */
function gameToShow({ games, named, known, table }) {
  if (!games || named) return games?.find(({ id }) => id === named);
  const current = games.find(({ id }) => id === table.id);
  if (table.isHandled || (current && !current.is_over)) return current;
  return games.findLast(({ is_over, number }) => !is_over || number > (known ?? 0)) ?? current ?? games[0];
}

/** @param {Live} state */
function settle(state) {
  const { id = state.table.id } = gameToShow(state) ?? {};
  return id === state.table.id
    ? playOn(state)
    : closeDialogs({ ...state, table: watchedTable("live", id, state.moment) });
}

/** @param {Live} state @returns {Live} */
const followLatest = (state) =>
  onDevice({ ...state, named: "", moment: "", known: 0, table: tableAt("live") }, "rename", `#/live/${LATEST}`);

/** @param {Live} state */
function view(state) {
  const { games, named, table } = state;
  if (table.refusal) throw table.refusal;
  const link = (/** @type {Listing} */ { id, number, players, is_over }) =>
    h(
      "a",
      {
        key: id,
        class: "chip",
        href: `#/live/${id}`,
        title: players.join(", "),
        "aria-current": id === table.id && "true",
      },
      t(is_over ? "live.game" : "live.game_under_way", { number }),
    );
  const follow = (named || table.isHandled) && button(t("live.follow"), to(followLatest), { class: "chip" });
  const list = h("div", { class: "line games" }, follow, games?.map(link));
  if (!games || (table.id && (table.setup || !table.isGone)))
    return table.setup && gameScreen(state, table.setup, list);
  const absence = named
    ? panel(t("refusal.no_such_game"), h("p", {}, t("live.gone")))
    : panel(t("live.waiting"), h("p", {}, t("live.not_begun")));
  return [h("h1", {}, t("page.live")), absence, list];
}

/** @type {import("../core/state.js").Page<Live>} */
export const live = {
  stores: ["table"],
  initial: { table: tableAt("live"), named: "", moment: "", games: null, known: null },
  open: (state, named, moment) => (named === LATEST ? followLatest(state) : { ...state, named, moment }),
  errands: (state) => [
    ...tableErrands(state),
    !state.table.refusal && { ...asking("clue_lobby", null, hearOfGames), delay: state.games ? POLL : undefined },
  ],
  settle,
  view,
};
