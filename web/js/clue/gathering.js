// A table before its first game: the host's invitation, and guests choosing a name and a pawn.

import { ask, insist } from "../ask.js";
import { confirmed } from "../dialogs.js";
import { button, chips, details, fill, form, h, line, PRIMARY, panel } from "../dom.js";
import { colorInWords } from "../mastermind/pegs.js";
import { share } from "../share.js";
import { load, randomId, save } from "../storage/items.js";
import { t } from "../words.js";
import { arrange } from "./arrange.js";
import { nameTag, PAWN_COLORS, playerAt, portrait } from "./cast.js";
import { gameInWords, nameField } from "./new-game.js";
import { forgetSeat, keepSeat, keysFor } from "./seats.js";

/** @import { News, Party, Sitter } from "../service.js" */

/** @param {Sitter} sitter */
const isOpen = (sitter) => sitter.name === "";

/** It is drawn once, so that news of other guests never interrupts typing. @param {string} table */
function joinForm(table) {
  let name = load("name", "");
  let seat = -1;
  const pawns = h("div");
  async function join() {
    // The key is kept first, so that asking again after a lost answer takes no second chair.
    const [key = randomId()] = keysFor(table);
    keepSeat(table, { keys: [key] });
    await arrange(table, { kind: "join", seat, name, key });
  }
  const typed = (/** @type {string} */ text) => {
    name = text;
    save("name", name);
  };
  /** @param {Sitter[]} sitters */
  function update(sitters) {
    const free = sitters.flatMap((sitter, at) => (sitter.is_yours || !sitter.is_person ? at : []));
    seat =
      [seat, sitters.findIndex(({ is_yours }) => is_yours), sitters.findIndex(isOpen)].find((wish) =>
        free.includes(wish),
      ) ?? -1;
    /** @type {import("../dom.js").Option[]} */
    const options = free.map((at) => [
      `${at}`,
      [portrait({ picture: "pawn", color: PAWN_COLORS[at] }), colorInWords(PAWN_COLORS[at])],
    ]);
    fill(
      pawns,
      chips(t("lobby.your_pawn"), "radio", options, [seat], ([chosen]) => {
        seat = Number(chosen);
      }),
    );
  }
  return {
    element: form(
      join,
      line(nameField(t("lobby.your_name"), name, typed)),
      pawns,
      h("button", PRIMARY, t("gathering.join")),
    ),
    update,
  };
}

/** @param {string} table @param {Party} party */
const chairRows = (table, { sitters, is_host }) =>
  sitters.map(({ name, level, is_yours, is_away }, seat) => {
    const player = playerAt(seat, name || t("gathering.free_chair"), level);
    const note = is_yours ? t("gathering.this_device") : is_away ? t("players.away") : level && t(`level.${level}`);
    const free = button(t("gathering.free"), () => arrange(table, { kind: "free", seat }), {
      "aria-label": t("gathering.free_of", player),
      "data-key": seat,
    });
    return h(
      "li",
      {},
      h("span", {}, nameTag(player), " ", h("span", { class: "soft" }, note)),
      is_host && !is_yours && name && free,
    );
  });

/** @param {string} table @param {Party} party */
function startButton(table, { sitters }) {
  const count = sitters.filter(isOpen).length;
  const isSure = () =>
    confirmed(t("gathering.deal_title"), t("gathering.still_free", { count }), t("gathering.deal_now"));
  return button(
    t("gathering.deal"),
    async () => (count === 0 || (await isSure())) && arrange(table, { kind: "deal" }),
    count === 0 ? PRIMARY : {},
  );
}

/** Returns when the game has begun, or the table is closed.
 * @param {HTMLElement} root @param {string} table @param {(news: News) => void} onChange @param {AbortSignal} left */
export async function gathering(root, table, onChange, left) {
  const joining = joinForm(table);
  const [title, freed, top, chairs] = [h("h1"), h("p", { class: "warning", role: "alert" }), h("div"), h("div")];
  let drawn = "";
  let role = "";

  /** @param {Party} party */
  function draw(party) {
    const isSeated = party.sitters.some(({ is_yours }) => is_yours);
    const panels = {
      host: () => panel(t("gathering.invite"), share(t("gathering.link"), `#/clue/${table}`, left)),
      guest: () =>
        panel(t("gathering.seated"), h("p", {}, t("gathering.wait")), details(t("gathering.change"), joining.element)),
      newcomer: () => panel(t("gathering.join_title"), joining.element),
      onlooker: () => panel(t("refusal.table_full"), h("p", {}, t("gathering.may_watch"))),
    };
    const now = party.is_host ? "host" : isSeated ? "guest" : party.sitters.some(isOpen) ? "newcomer" : "onlooker";
    const wasFreed = role === "guest" && now !== "guest";
    if (wasFreed) forgetSeat(table);
    if (wasFreed || isSeated) fill(freed, wasFreed && t("gathering.freed"));
    if (now !== role) fill(top, panels[now]());
    role = now;
    joining.update(party.sitters);
    fill(title, gameInWords(party.game));
    fill(
      chairs,
      panel(
        t("clue.players"),
        h("ul", { class: "list" }, chairRows(table, party)),
        party.is_host && line(startButton(table, party)),
      ),
    );
  }

  fill(root, title, freed, h("div", { class: "columns" }, top, chairs));
  /** @type {number | null} */
  let revision = null;
  for (;;) {
    const keys = keysFor(table);
    /** @type {News | null} */
    const news = await insist(() => ask("clue_table", { table, keys, seat: null, from: 0, revision }), left);
    if (!news?.party || news.setup) return;
    // News that was asked for before this device had its key does not know its chair.
    const isCurrent = keys.length === keysFor(table).length;
    revision = isCurrent ? news.revision : null;
    if (!isCurrent || drawn === JSON.stringify(news.party)) continue;
    drawn = JSON.stringify(news.party);
    draw(news.party);
    onChange(news);
  }
}
