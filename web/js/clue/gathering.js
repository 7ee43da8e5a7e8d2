// A table before a game: the invitation, who has arrived, and guests giving a name.

import { h } from "../core/nodes.js";
import { keep, to } from "../core/state.js";
import { button, chips, details, form, line, list, PRIMARY, panel, QUIET, select, soft } from "../ui/controls.js";
import { question, toShow } from "../ui/dialogs.js";
import { share } from "../ui/share.js";
import { colorInWords, t } from "../words.js";
import { nameTag, PAWN_COLORS, playerAt, portrait } from "./cast.js";
import { keptFor } from "./company.js";
import { arrange, goOn } from "./following.js";
import { askButton, claimNotices, moveButton, withKey } from "./moving.js";
import { gameInWords, nameField } from "./new-game.js";

/** @import { Option } from "../ui/controls.js" */
/** @import { Party, Sitter } from "../service.js" */
/** @typedef {import("./following.js").AtTable & {wasFreed: boolean}} Gathering */

/** @param {Sitter} sitter */
const isFree = (sitter) => sitter.name === "";

/** @param {Gathering} state @param {number | null} seat a suspect, or else any @param {string} name */
function join(state, seat, name = state.stored.name.trim()) {
  const [keyed, key] = withKey(state);
  return arrange(keyed, { kind: "join", seat, name, key });
}

/** @param {Gathering} state @param {string} verb */
const nameForm = ({ stored }, verb) =>
  form(
    to(join, null),
    line(
      nameField(t("lobby.your_name"), stored.name, (name) => to(keep, { name })),
      h("button", PRIMARY, verb),
    ),
  );

/** @param {Gathering} state @param {Sitter[]} sitters @param {Sitter} own */
function changes(state, sitters, own) {
  /** @type {Option[]} */
  const pawns = sitters
    .filter((sitter) => sitter === own || !sitter.is_person)
    .map(({ suspect }) => [
      `${suspect}`,
      [portrait({ picture: "pawn", color: PAWN_COLORS[suspect] }), colorInWords(PAWN_COLORS[suspect])],
    ]);
  return details(state, t("gathering.change"), [
    nameForm(state, t("gathering.rename")),
    chips(t("lobby.your_pawn"), "radio", pawns, [own.suspect], ([suspect]) => to(join, Number(suspect), own.name)),
    line(moveButton()),
  ]);
}

/** @param {Party} party @param {Sitter} sitter */
function playerRow({ is_host, bots }, { suspect: seat, name, level, is_yours, is_away }) {
  const player = playerAt(seat, name, level);
  const note = is_yours
    ? t("gathering.this_device")
    : is_away
      ? t("players.away")
      : level && !is_host && t(`level.${level}`);
  const levels = bots
    .filter((bot) => bot.stands_for_level || bot.name === name)
    .map((bot) => /** @type {Option} */ ([bot.name, t(`level.${bot.level}`)]));
  const remove = { ...QUIET, "aria-label": t("gathering.remove_name", player) };
  return h(
    "li",
    { key: seat },
    h("span", {}, nameTag(player), " ", h("span", { class: "soft" }, note)),
    is_host &&
      level &&
      select(levels, name, (name) => to(arrange, { kind: "bot", seat, name }), { "aria-label": player.name }),
    is_host && !is_yours && button(t("gathering.remove"), to(arrange, { kind: "free", seat }), remove),
  );
}

/** Above the list, so that no arrival moves them from under a finger. @param {Party} party */
function hostButtons({ sitters, is_host, may_deal, fewest_players, next_game, bots }) {
  const [free, deal] = [sitters.findLast(isFree), to(goOn, "deal", next_game)];
  const count = fewest_players - sitters.filter((sitter) => !isFree(sitter)).length;
  const isAlone = sitters.filter(({ is_person }) => is_person).length < 2;
  const doubt = {
    title: t("gathering.deal_title"),
    text: t("gathering.alone"),
    yes: t("gathering.deal_now"),
    message: deal,
  };
  const bot = bots.find(({ level, stands_for_level }) => level === "medium" && stands_for_level) ?? bots[0];
  return [
    may_deal &&
      line(
        button(t("gathering.deal"), isAlone ? toShow(question, doubt) : deal, PRIMARY),
        is_host &&
          free &&
          button(t("gathering.add_bot"), to(arrange, { kind: "bot", seat: free.suspect, name: bot.name })),
      ),
    may_deal && count > 0 && soft(t("gathering.bots_fill", { count })),
  ];
}

/** @param {Gathering} state @param {Party} party */
export function gathering(state, party) {
  const [{ sitters, is_host }, own] = [party, party.sitters.find(({ is_yours }) => is_yours)];
  const hasRoom = sitters.some(({ is_person }) => !is_person);
  const door = hasRoom ? nameForm(state, t("gathering.join")) : h("p", {}, t("gathering.may_watch"));
  const invitation = share(state, t("gathering.link"), `#/clue/${state.table.id}`);
  return [
    h("h1", {}, gameInWords(party.game)),
    h("p", { class: "warning", role: "alert" }, state.wasFreed && t("gathering.freed")),
    h("div", { class: "claims", role: "status" }, claimNotices(party)),
    !own && panel(hasRoom ? t("gathering.join_title") : t("refusal.table_full"), door, line(askButton(party))),
    is_host && h("section", { class: "panel invitation" }, h("h2", {}, t("gathering.invite")), invitation),
    panel(
      own && !is_host ? t("gathering.seated") : t("clue.players"),
      own && !party.may_deal && h("p", {}, t("gathering.wait")),
      hostButtons(party),
      h(
        "div",
        { "aria-live": "polite" },
        list(sitters.filter((sitter) => !isFree(sitter)).map((sitter) => playerRow(party, sitter))),
      ),
      own && changes(state, sitters, own),
      own && !is_host && details(state, t("gathering.invite"), invitation),
    ),
    keptFor(party),
  ];
}
