// Games of Clue that are only watched: bots against bots, a log, and the replay of a table's game.

import { ask } from "../ask.js";
import { menuLink } from "../dialogs.js";
import { field, fill, h, line, panel, soft } from "../dom.js";
import { filePicker } from "../files.js";
import { t } from "../words.js";
import { newGame } from "./new-game.js";
import { Playback } from "./playback.js";
import { showGame } from "./table.js";

/** Shows a game from its start, or paused at the `moment` that a link names. Gives nothing if there is no such game.
 * @param {HTMLElement} root @param {string} table @param {AbortSignal} left @param {string} moment
 * @param {import("./table.js").Occasion} occasion */
export async function watchGame(root, table, left, moment, occasion) {
  const viewpoint = { table, keys: [], seat: null };
  const news = await ask("clue_table", { ...viewpoint, from: 0, revision: null });
  if (!news?.setup || left.aborted) return null;
  const isLinked = /^\d+$/.test(moment);
  const playback = new Playback(viewpoint, news, isLinked ? Number(moment) : 0);
  playback.isPaused = isLinked;
  showGame(root, news.setup, playback, left, occasion);
  playback.run(left);
  return playback;
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {string} moment */
export async function replay(root, id, left, moment) {
  const occasion = { address: `#/replay/${id}`, hasAnimals: true, menu: () => menuLink(t("new_game"), "#/clue/new") };
  if (!(await watchGame(root, id, left, moment, occasion))) await watch(root, id, left, moment);
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} left @param {string} moment */
export async function watch(root, id, left, moment) {
  const occasion = { address: `#/watch/${id}`, hasAnimals: false, menu: () => menuLink(t("watch.another"), "#/watch") };
  if (id && (await watchGame(root, id, left, moment, occasion))) return;
  const lobby = await ask("clue_lobby", null);
  const open = (/** @type {string} */ chosen) => location.assign(`#/watch/${chosen}`);
  const number = h("input", { type: "number", min: 1, value: 1 });
  /** @param {string} text */
  async function openLog(text) {
    const games = text.split("\n").filter((game) => game.trim());
    const game = games[number.valueAsNumber - 1];
    if (!game) throw new Error(t("watch.log_has", { count: games.length }));
    open(await ask("clue_replay", game));
  }
  fill(
    root,
    h("h1", {}, t("page.watch")),
    id && h("p", { class: "warning" }, t("watch.gone")),
    lobby.games.length > 0 && h("p", {}, h("a", { class: "button", href: "#/live" }, t("page.live"))),
    h("section", { class: "panel" }, newGame(lobby, false, open)),
    panel(
      t("watch.logged"),
      line(field(t("watch.which"), number), filePicker(t("watch.open_log"), openLog, 200)),
      soft(t("watch.about_logs")),
    ),
  );
}
