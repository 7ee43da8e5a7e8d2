// What a table with people adds to a game: who is waited for, the cover of a shared device, bots that stand
// in, and what can be done when the game is over.

import { ask } from "../ask.js";
import { closeDialogs, dialog, menuItem, menuLink } from "../dialogs.js";
import { button, checkbox, fill, h, line, PRIMARY, soft, whenChanged } from "../dom.js";
import { downloadText } from "../files.js";
import { share } from "../share.js";
import { IS_STATIC } from "../transport.js";
import { rich, t } from "../words.js";
import { arrange } from "./arrange.js";
import { nameTag } from "./cast.js";
import { headline } from "./turn.js";

/** @import { News, Party } from "../service.js" */
/** @import { Player } from "./cast.js" */
/** @import { Viewpoint } from "./playback.js" */

/** @typedef {object} Ways
 * @property {(seat: number) => void} lookAs shows that seat's cards on a shared device
 * @property {() => void} goOn to the table's next game
 */

/** @param {Viewpoint} viewpoint @param {Ways} ways @param {AbortSignal} left */
export function company({ table, keys }, { lookAs, goOn }, left) {
  const notice = h("div", { class: "notice" });
  const onNotice = whenChanged();
  const logs = () => ask("clue_log", { table, keys });
  /** @param {number | null} number which of the table's games */
  const replay = (number) => location.assign(`#/replay/${table}.${number}`);

  /** @param {News} news @param {number} seat */
  function offerFor({ party, ending }, seat) {
    if (!party || ending) return null;
    const { name, is_person, is_lent, is_away } = party.sitters[seat];
    const hasCompany = party.sitters.some((other, at) => at !== seat && other.is_person && !other.is_lent);
    const mayLend = party.is_host || (is_away && party.sitters.some(({ is_yours }) => is_yours));
    const lend = () => arrange(table, { kind: "lend", seat }).then(closeDialogs);
    return mayLend && is_person && !is_lent && hasCompany && button(t("company.lend", { name }), lend);
  }

  /** @param {News} news @param {Player[]} cast */
  function waiting(news, cast) {
    const { party, awaited: seat, suggestion } = news;
    if (!party || seat === null) return null;
    const { name, is_yours, is_away } = party.sitters[seat];
    const reason =
      suggestion &&
      h("p", {}, rich("company.to_show", { asker: nameTag(cast[suggestion.seat]), cards: suggestion.cards }));
    if (is_yours)
      return [
        headline(rich("company.pass_to", { name: nameTag(cast[seat]) })),
        reason,
        line(button(t("company.i_am", { name }), () => lookAs(seat), PRIMARY)),
      ];
    const isOnlooker = !party.sitters.some((sitter) => sitter.is_yours);
    return [
      headline(rich(is_away ? "company.away" : "company.waiting", { name: nameTag(cast[seat]) })),
      reason,
      is_away && line(offerFor(news, seat)),
      isOnlooker && soft(t("company.watching")),
    ];
  }

  /** @param {News} news @param {import("../dom.js").Child} review */
  function afterGame({ party, number, has_next_game }, review) {
    if (has_next_game) return line(review, button(t("company.next_game"), goOn, PRIMARY));
    const mayDeal = party?.is_host || (party?.is_host_away && party.sitters.some(({ is_yours }) => is_yours));
    const again = button(t("play_again"), () => arrange(table, { kind: "deal" }).then(goOn), PRIMARY);
    return [
      line(
        review,
        button(t("page.replay"), () => replay(number)),
        mayDeal && again,
      ),
      !mayDeal && soft(t("company.host_deals")),
    ];
  }

  /** @param {Party} party */
  function menu({ game, sitters, finished }) {
    const own = sitters.flatMap((sitter, seat) => (sitter.is_yours && game !== "race" ? { ...sitter, seat } : []));
    const standingChoice = (/** @type {(typeof own)[0]} */ { name, seat, shows_by_itself }) =>
      checkbox(
        own.length > 1 ? t("company.shows_for", { name }) : t("company.shows_for_me"),
        shows_by_itself,
        (is_on) => arrange(table, { kind: "show_by_itself", seat, is_on }),
      );
    const saveLog = async () => downloadText("clue.jsonl", `${(await logs()).join("\n")}\n`, "application/jsonl");
    const games = () => [
      finished.map((number, ago) =>
        menuItem(ago === 0 ? t("company.last_game") : t("company.games_before", { count: ago }), () => replay(number)),
      ),
      menuItem(t("company.save_log"), saveLog),
    ];
    return [
      !IS_STATIC &&
        menuItem(t("company.invite"), () =>
          dialog(t("company.invite"), () => share(t("company.onlookers"), `#/clue/${table}`, left)),
        ),
      finished.length > 0 &&
        menuItem(t("company.finished"), () =>
          dialog(t("company.finished"), () => h("div", { class: "menu" }, games())),
        ),
      menuLink(t("new_game"), "#/clue/new"),
      own.map(standingChoice),
    ];
  }

  /** @param {News} news @param {Player[]} cast */
  function update({ party, ending }, cast) {
    const lent = ending
      ? []
      : (party?.sitters ?? []).flatMap(({ is_yours, is_lent }, seat) => (is_yours && is_lent ? seat : []));
    const offer = (/** @type {number} */ seat) =>
      line(
        h("span", {}, t("company.lent", cast[seat])),
        button(t("company.take_back"), () => arrange(table, { kind: "take_back", seat }), PRIMARY),
      );
    onNotice(lent, () => fill(notice, lent.map(offer)));
  }

  return { notice, update, waiting, afterGame, offerFor, menu };
}

/** @typedef {ReturnType<typeof company>} Company */
