// Opening a table for friends who each have their own phone.

import { h } from "../core/nodes.js";
import { goTo, keep, to } from "../core/state.js";
import { button, chips, form, line, PRIMARY, panel, soft } from "../ui/controls.js";
import { t } from "../words.js";
import { gameInWords, nameField } from "./new-game.js";
import { askForTable, choose, GAMES, HERE, knownGame, seating } from "./seating.js";

/** @import { State } from "../core/state.js" */
/** @import { Chair } from "../service.js" */

/** @param {State} state */
const gameOf = ({ stored }) => knownGame(stored.lobby.friends?.game ?? "");

/** @param {State} state @param {string} game */
const chooseGame = (state, game) =>
  keep(state, { lobby: { ...state.stored.lobby, friends: { game, size: 3, you: "", bots: [] } } });

/** @param {State} state */
function invite(state) {
  const [table, key] = state.random;
  /** @type {Chair} */
  const own = { kind: "person", name: state.stored.name.trim(), key, is_lent: false };
  return askForTable(state, { table, game: gameOf(state), host: key, chairs: [own], waits: true });
}

/** @param {State} state */
function passOnePhone(state) {
  const { chosen, suspects, yours, hasCompany } = seating(state, "play");
  const other = suspects.find((suspect) => suspect !== yours) ?? 0;
  const bots = hasCompany ? chosen.bots : Object.assign([...chosen.bots], { [other]: HERE });
  return goTo(choose(state, "play", { bots }), "#/clue/new");
}

/** @param {State} state */
export function friends(state) {
  const [reach, title] = [state.device.server?.reach.kind, h("h1", {}, t("home.friends"))];
  if (reach !== "anywhere" && reach !== "network")
    return [
      title,
      h(
        "section",
        { class: "panel" },
        h("p", {}, reach ? t("friends.needs_lan") : t("friends.needs_server")),
        line(button(t("friends.one_phone"), to(passOnePhone), PRIMARY)),
      ),
    ];
  const games = GAMES.map((game) => /** @type {[string, string]} */ ([game, gameInWords(game)]));
  return [
    title,
    panel(
      t("friends.own_phones"),
      form(
        to(invite),
        line(
          nameField(t("lobby.your_name"), state.stored.name, (name) => to(keep, { name })),
          h("button", PRIMARY, t("friends.open")),
        ),
        chips(t("lobby.game"), "radio", games, [gameOf(state)], ([game]) => to(chooseGame, game)),
      ),
      soft(t(`variant.about_${gameOf(state)}`)),
    ),
    line(button(t("friends.one_phone"), to(passOnePhone))),
  ];
}
