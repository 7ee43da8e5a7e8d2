// Games of Clue that are only watched: bots against bots, a log, and the replay of a table's game.

import { h } from "../core/nodes.js";
import { accepted, goTo, set, tell, to } from "../core/state.js";
import { field, line, panel, soft, textBox } from "../ui/controls.js";
import { filePicker, readText } from "../ui/files.js";
import { t } from "../words.js";
import { tableAt } from "./following.js";
import { newGame } from "./new-game.js";
import { playOn, tableErrands } from "./playback.js";
import { backToTable, gameScreen } from "./table.js";

/** @import { Refusal } from "../core/answers.js" */
/** @import { Page } from "../core/state.js" */
/** @import { AtTable, Table } from "./following.js" */
/** `wanted` is the number of a log's game, as it is typed. @typedef {AtTable & {wanted: string}} Watching */

const LOG_MEGABYTES = 200;

/** From its start, or paused at the `moment` that a link names. @param {Table["page"]} page @param {string} id */
export const watchedTable = (page, id, moment = "") =>
  tableAt(page, id, /^\d+$/.test(moment) ? { position: Number(moment), isPaused: true } : {});

/** @param {Watching} state @param {string | Refusal} id */
const watchGame = (state, id) => goTo(state, `#/watch/${accepted(id)}`);

/** @param {Watching} state @param {string} text */
function openLog(state, text) {
  const games = text.split("\n").filter((game) => game.trim());
  const game = games[Number(state.wanted) - 1];
  if (!game) throw new Error(t("watch.log_has", { count: games.length }));
  return tell(state, "clue_replay", game, watchGame);
}

/** @param {Watching} state */
function view(state) {
  const { id, news, setup, isGone, refusal } = state.table;
  if (refusal) throw refusal;
  if (id && !isGone && (setup || !news))
    return setup && gameScreen(state, setup, id.includes(".") && line(backToTable(state.table)));
  if (state.device.server?.isGuest) return h("p", { class: "warning" }, t("lobby.closed"));
  const hasReferee = state.answers.need("clue_lobby", null).games.length > 0;
  const number = textBox(state.wanted, (wanted) => to(set, { wanted }), { type: "number", min: 1 });
  return [
    h("h1", {}, t("page.watch")),
    id && h("p", { class: "warning" }, t("watch.gone")),
    hasReferee && h("p", {}, h("a", { class: "button", href: "#/live" }, t("page.live"))),
    newGame(state, "watch"),
    panel(
      t("watch.logged"),
      line(field(t("watch.which"), number), filePicker(t("watch.open_log"), readText, LOG_MEGABYTES, openLog)),
      soft(t("watch.about_logs")),
    ),
  ];
}

/** @param {"watch" | "replay"} page @returns {Page<Watching>} */
const watching = (page) => ({
  stores: ["lobby", "table"],
  initial: { table: tableAt(page), wanted: "1" },
  open: (state, id, moment) => ({ ...state, table: watchedTable(page, id, moment) }),
  settle: playOn,
  view,
  errands: tableErrands,
});

export const [watch, replay] = [watching("watch"), watching("replay")];
