// The players of a game: as a strip that shows whose turn it is, and as a list with all that is known of them.

import { h } from "../core/nodes.js";
import { sentences, t } from "../words.js";
import { caption, nameTag, portrait } from "./cast.js";
import { roomName } from "./events.js";

/** @import { Frame, Party } from "../service.js" */
/** @import { Scene } from "./events.js" */

/** @param {Scene} scene @param {Frame} frame @param {number | null} active @param {boolean} isRace */
export const playerStrip = ({ cast, rooms }, { out, visited }, active, isRace) =>
  cast.map((player, seat) =>
    h(
      "li",
      { class: out[seat] && "out", "aria-current": seat === active && "true" },
      portrait(player),
      caption(player),
      isRace &&
        h(
          "span",
          { class: "count", title: t("players.rooms", { count: visited[seat].length, all: rooms.length }) },
          visited[seat].length,
        ),
      out[seat] && h("span", { class: "unseen" }, t("players.out")),
    ),
  );

/** @param {Scene} scene @param {Frame} frame @param {Party | null} party @param {boolean} isRace
 * @param {(seat: number) => import("../core/nodes.js").Child} offer */
export const playerList = ({ cast, rooms }, { out, visited }, party, isRace, offer) =>
  h(
    "ul",
    { class: "list" },
    cast.map((player, seat) => {
      const sitter = party?.sitters[seat];
      const remaining = rooms.filter((_, room) => !visited[seat].includes(room)).map(roomName);
      const facts = sentences(
        player.level && t(`level.${player.level}`),
        out[seat] && t("players.out"),
        sitter?.is_lent ? t("players.lent") : sitter?.is_away && t("players.away"),
        isRace && remaining.length > 0 && t("players.to_go", { rooms: remaining }),
      );
      return h("li", {}, h("span", {}, nameTag(player), " ", h("span", { class: "soft" }, facts)), offer(seat));
    }),
  );
