// What happens in a game of Clue, in words.

import { passesInWords, showingInWords } from "../notepad/statements.js";
import { sentences, t } from "../words.js";

/** @import { Happening, Room, Setup, Walk } from "../service.js" */

/** @param {Room} room */
export const roomName = ({ card, letter }) => card ?? t("room.lettered", { letter });

/** @param {Setup} setup @param {number} seat */
export const playerName = (setup, seat) => `${setup.tokens[seat]} (${setup.players[seat]})`;

/** @param {Setup} setup @param {Walk} walk */
function walkInWords(setup, { seat, roll, path }) {
  const end = path.at(-1);
  const values = {
    name: playerName(setup, seat),
    roll,
    room: end?.kind === "room" && roomName(setup.floor.rooms[end.room]),
  };
  if (roll > 0) return t(values.room ? "event.entered" : "event.walked", values);
  return t(values.room ? "event.went" : "event.stayed", values);
}

/** @param {Setup} setup @param {Happening} happening */
export function happeningInWords(setup, happening) {
  if (happening.kind === "start") return t("event.start");
  if (happening.kind === "walk") return walkInWords(setup, happening);
  const values = { ...happening, name: playerName(setup, happening.seat) };
  if (happening.kind === "forfeit") return t(happening.detail ? "event.forfeited_with" : "event.forfeited", values);
  if (happening.kind === "accusation")
    return t(happening.correct ? "event.accused_rightly" : "event.accused_wrongly", values);
  const { passed, refuted_by: shower, shown: card } = happening;
  if (shower === null) return sentences(t("event.suggested", values), t("event.nobody_showed"));
  const passes = passesInWords(passed.map((seat) => setup.tokens[seat]));
  return sentences(t("event.suggested", values), passes, showingInWords({ player: setup.tokens[shower], card }));
}
