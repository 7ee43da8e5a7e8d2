// A table before its first game: the host's invitation, and guests choosing a name and a pawn.

import { h } from "../core/nodes.js";
import { keep, set, to } from "../core/state.js";
import { button, chips, details, form, line, list, PRIMARY, panel } from "../ui/controls.js";
import { question, toShow } from "../ui/dialogs.js";
import { share } from "../ui/share.js";
import { colorInWords, t } from "../words.js";
import { nameTag, PAWN_COLORS, playerAt, portrait } from "./cast.js";
import { arrange, deal } from "./following.js";
import { gameInWords, nameField } from "./new-game.js";
import { keepSeat } from "./seats.js";

/** @import { Option } from "../ui/controls.js" */
/** @import { Party, Sitter } from "../service.js" */
/** `pawn` is the seat that a guest has chosen. @typedef {import("./following.js").AtTable & {pawn: number, wasFreed: boolean}} Gathering */

/** @param {Sitter} sitter */
const isFree = (sitter) => sitter.name === "";

/** The key is kept first, so that asking again after a lost answer takes no second chair.
 * @param {Gathering} state @param {number} seat */
function join(state, seat) {
  const [key = state.random[0]] = state.table.keys;
  const keyed = keepSeat(state, state.table.id, { keys: [key] });
  return arrange(keyed, { kind: "join", seat, name: state.stored.name.trim(), key });
}

/** @param {Gathering} state @param {Sitter[]} sitters */
function joinForm({ pawn, stored }, sitters) {
  const free = sitters.flatMap((sitter, at) => (sitter.is_yours || !sitter.is_person ? at : []));
  const wishes = [pawn, sitters.findIndex(({ is_yours }) => is_yours), sitters.findIndex(isFree)];
  const seat = wishes.find((wish) => free.includes(wish)) ?? 0;
  /** @type {Option[]} */
  const options = free.map((at) => [
    `${at}`,
    [portrait({ picture: "pawn", color: PAWN_COLORS[at] }), colorInWords(PAWN_COLORS[at])],
  ]);
  return form(
    to(join, seat),
    line(nameField(t("lobby.your_name"), stored.name, (name) => to(keep, { name }))),
    chips(t("lobby.your_pawn"), "radio", options, [seat], ([chosen]) => to(set, { pawn: Number(chosen) })),
    h("button", PRIMARY, t("gathering.join")),
  );
}

/** @param {Party} party */
const chairRows = ({ sitters, is_host }) =>
  sitters.map(({ name, level, is_yours, is_away }, seat) => {
    const player = playerAt(seat, name || t("gathering.free_chair"), level);
    const note = is_yours ? t("gathering.this_device") : is_away ? t("players.away") : level && t(`level.${level}`);
    const free = button(t("gathering.free"), to(arrange, { kind: "free", seat }), {
      "aria-label": t("gathering.free_of", player),
    });
    return h(
      "li",
      {},
      h("span", {}, nameTag(player), " ", h("span", { class: "soft" }, note)),
      is_host && !is_yours && name && free,
    );
  });

/** @param {Party} party */
function dealButton({ sitters }) {
  const count = sitters.filter(isFree).length;
  if (count === 0) return button(t("gathering.deal"), to(deal), PRIMARY);
  const doubt = { title: t("gathering.deal_title"), text: t("gathering.still_free", { count }) };
  return button(t("gathering.deal"), toShow(question, { ...doubt, yes: t("gathering.deal_now"), message: to(deal) }));
}

/** @param {Gathering} state @param {Party} party */
export function gathering(state, party) {
  const isSeated = party.sitters.some(({ is_yours }) => is_yours);
  const joining = joinForm(state, party.sitters);
  const welcome = party.is_host
    ? panel(t("gathering.invite"), share(state, t("gathering.link"), `#/clue/${state.table.id}`))
    : isSeated
      ? panel(t("gathering.seated"), h("p", {}, t("gathering.wait")), details(state, t("gathering.change"), joining))
      : party.sitters.some(isFree)
        ? panel(t("gathering.join_title"), joining)
        : panel(t("refusal.table_full"), h("p", {}, t("gathering.may_watch")));
  return [
    h("h1", {}, gameInWords(party.game)),
    h("p", { class: "warning", role: "alert" }, state.wasFreed && t("gathering.freed")),
    welcome,
    panel(t("clue.players"), list(chairRows(party)), party.is_host && line(dealButton(party))),
  ];
}
