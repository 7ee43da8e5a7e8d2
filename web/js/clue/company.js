// What a table with people adds to a game: who is waited for, the cover of a shared device, bots that stand
// in, and what can be done when the game is over.

import { h } from "../core/nodes.js";
import { accepted, goTo, onDevice, tell, to } from "../core/state.js";
import { button, checkbox, line, PRIMARY, QUIET, soft } from "../ui/controls.js";
import { closing, menuItem, menuLink, toShow } from "../ui/dialogs.js";
import { sharing } from "../ui/share.js";
import { rich, t } from "../words.js";
import { mention } from "./cast.js";
import { review, reviewButton } from "./ending.js";
import { alter, arrange, goOn, ownSeats, toLatestGame } from "./following.js";
import { askButton, claimNotices, moveButton } from "./moving.js";
import { present } from "./playback.js";
import { changeSettings, settings } from "./settings.js";
import { headline } from "./turn.js";

/** @import { Refusal } from "../core/answers.js" */
/** @import { News, Party } from "../service.js" */
/** @import { AtTable, Table } from "./following.js" */

/** @param {Table} table @param {number} seat */
export function offerToLend(table, seat) {
  const sitter = table.news?.party?.sitters[seat];
  const label =
    sitter?.is_yours && ownSeats(table).length === 1 ? t("company.lend_own") : sitter && t("company.lend", sitter);
  return sitter?.may_be_lent && button(label, closing(to(arrange, { kind: "lend", seat })));
}

/** Whether other people play on other devices. @param {Party | null | undefined} party */
export const hasFriends = (party) => Boolean(party?.sitters.some(({ is_person, is_yours }) => is_person && !is_yours));

/** @param {Party} party */
export const keptFor = ({ reach }) => reach.kind === "anywhere" && soft(t("company.kept", { count: reach.days_kept }));

/** Nobody while an answer is on its way. @param {Table} table */
function awaitedSeat(table) {
  const news = present(table);
  return !news?.party || news.asked || news.revision === table.answered?.revision ? null : news.awaited;
}

/** @param {AtTable} state @param {number} seat */
const uncover = (state, seat) => (awaitedSeat(state.table) === seat ? alter(state, { seat, isStale: true }) : state);

/** It lies at the top of the table, far from every button that ends a part, and is never given the keyboard. So no
 * hurried tap or key can show a hand. @param {Table} table */
export function uncoverButton(table) {
  const seat = ownSeats(table).find((own) => own === awaitedSeat(table));
  if (seat === undefined) return null;
  const label = t("company.i_am", { name: table.cast[seat].name });
  return h("div", { key: seat, class: "uncover", tabindex: -1, autofocus: true }, button(label, to(uncover, seat)));
}

/** @param {Table} table @param {News} news */
export function waiting(table, { party, suggestion }) {
  const [seat, { cast }] = [awaitedSeat(table), table];
  if (!party || seat === null) return null;
  const { is_yours, is_away, is_slow } = party.sitters[seat];
  const key = is_yours ? "company.pass_to" : is_away ? "company.away" : "company.waiting";
  return [
    headline(rich(key, { name: mention(cast[seat]) })),
    suggestion &&
      h("p", {}, rich("statement.suggested.player", { name: mention(cast[suggestion.seat]), cards: suggestion.cards })),
    (is_away || is_slow) && !is_yours && line(offerToLend(table, seat)),
    ownSeats(table).length === 0 && [soft(t("company.watching")), line(askButton(party))],
  ];
}

/** @param {Table} table @param {number | null} number which of its games */
const replay = ({ id }, number) => to(goTo, `#/replay/${id}.${number}`);

/** @param {Table} table @param {News} news */
export function afterGame(table, { party, number, has_next_game }) {
  const reviewing = reviewButton(table);
  if (has_next_game) return line(reviewing, button(t("company.next_game"), to(toLatestGame), PRIMARY));
  if (!party) return null;
  const { may_deal, next_game } = party;
  return [
    line(
      reviewing,
      button(t("page.replay"), replay(table, number), { autofocus: !reviewing }),
      may_deal && button(t("play_again"), to(goOn, "deal", next_game), PRIMARY),
    ),
    may_deal && hasFriends(party) && line(button(t("company.change_players"), to(goOn, "gather", next_game), QUIET)),
    !may_deal && soft(t("company.host_deals")),
    !party.is_host && ownSeats(table).length === 0 && line(askButton(party)),
  ];
}

/** @param {AtTable} state @param {string[] | Refusal} games */
const saveLog = (state, games) =>
  onDevice(state, "download", "clue.jsonl", `${accepted(games).join("\n")}\n`, "application/jsonl");

/** @param {AtTable} state */
const fetchLog = (state) => tell(state, "clue_log", { table: state.table.id, keys: state.table.keys }, saveLog);

/** @param {AtTable} state */
function finishedGames(state) {
  const { table } = state;
  const row = (/** @type {number} */ number) =>
    h(
      "li",
      {},
      h("span", {}, t("live.game", { number: number + 1 })),
      table.setup?.game !== "race" && button(t("review.title"), toShow(review, { number })),
      button(t("page.replay"), replay(table, number)),
    );
  const rows = h("ul", { class: "list" }, table.news?.party?.finished.map(row));
  return {
    title: t("company.finished"),
    body: () => [rows, settings(state).isAuthor && line(menuItem(t("company.save_log"), to(fetchLog)))],
  };
}

/** The tick does not wait for the service. @param {AtTable} state @param {number} seat @param {boolean} is_on */
function showByItself(state, seat, is_on) {
  const { news } = state.table;
  if (!news?.party) return state;
  const sitters = news.party.sitters.with(seat, { ...news.party.sitters[seat], shows_by_itself: is_on });
  const ticked = alter(state, { news: { ...news, party: { ...news.party, sitters } } });
  return arrange(ticked, { kind: "show_by_itself", seat, is_on });
}

/** @param {AtTable} state */
export function companyMenu(state) {
  const [{ table }, party] = [state, state.table.news?.party];
  if (!party) return null;
  const [{ game, sitters, finished, reach }, [seat, ...otherSeats]] = [party, ownSeats(table)];
  const [isShared, isAmongFriends] = [reach.kind !== "this_device", seat !== undefined && hasFriends(party)];
  const own = game === "race" ? [] : ownSeats(table);
  const standingChoice = (/** @type {number} */ seat) =>
    checkbox(
      own.length > 1 ? t("company.shows_for", sitters[seat]) : t("company.shows_for_me"),
      sitters[seat].shows_by_itself,
      (isOn) => to(showByItself, seat, isOn),
    );
  const invitation = { title: t("company.invite"), label: t("company.spectators"), page: `#/clue/${table.id}` };
  return [
    isAmongFriends && otherSeats.length === 0 && offerToLend(table, seat),
    isShared && seat !== undefined && moveButton(),
    isShared && menuItem(t("company.invite"), toShow(sharing, invitation)),
    finished.length > 0 && menuItem(t("company.finished"), toShow(finishedGames)),
    !state.device.server?.isGuest && menuLink(t("new_game"), "#/clue/new"),
    own.map(standingChoice),
    isAmongFriends && checkbox(t("company.calls"), settings(state).calls, (calls) => to(changeSettings, { calls })),
    keptFor(party),
  ];
}

/** @param {Table} table */
export function notices(table) {
  const { party, ending } = table.news ?? {};
  const offer = (/** @type {number} */ seat) =>
    line(
      h("span", {}, t("company.lent", table.cast[seat])),
      button(t("company.take_back"), to(arrange, { kind: "take_back", seat }), PRIMARY),
    );
  return h(
    "div",
    { class: "notice", role: "status" },
    party && claimNotices(party),
    !ending &&
      ownSeats(table)
        .filter((seat) => party?.sitters[seat].is_lent)
        .map(offer),
  );
}
