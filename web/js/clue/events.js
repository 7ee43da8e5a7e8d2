// What happens in a game of Clue, in words.

import { h } from "../core/nodes.js";
import { passesInWords, person } from "../notepad/statements.js";
import { rich, t } from "../words.js";
import { mention } from "./cast.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Frame, Happening, Room, Walk } from "../service.js" */
/** @import { Player } from "./cast.js" */
/** @typedef {{cast: Player[], rooms: Room[]}} Scene */

const LONGEST_HISTORY = 200;

/** @param {Room} room */
export const roomName = ({ card, letter }) => card ?? t("room.lettered", { letter });

/** @param {Scene} scene @param {Walk} walk */
function walkInWords({ cast, rooms }, { seat, roll, path }) {
  const end = path.at(-1);
  const room = end?.kind === "room" && roomName(rooms[end.room]);
  const values = { name: mention(cast[seat]), roll, room };
  const what = roll > 0 ? (room ? "entered" : "walked") : room ? "went" : "stayed";
  return rich(`event.${what}.${person(cast[seat])}`, values);
}

/** Who showed what. @param {Player[]} cast @param {Happening & {kind: "suggestion"}} suggestion */
export function answerInWords(cast, { seat, refuted_by: shower, shown: card }) {
  if (shower === null) return t("event.nobody_showed");
  const values = { name: mention(cast[shower]), card };
  if (!card) return rich(`statement.showed_unseen.${person(cast[shower])}`, values);
  return rich(cast[seat].isYou ? "event.showed_you" : `statement.showed.${person(cast[shower])}`, values);
}

/** @param {Scene} scene @param {Happening} happening @returns {Child} */
export function happeningInWords(scene, happening, withPasses = false) {
  if (happening.kind === "start") return t("event.start");
  if (happening.kind === "walk") return walkInWords(scene, happening);
  const { cast } = scene;
  const who = person(cast[happening.seat]);
  const values = { ...happening, name: mention(cast[happening.seat]) };
  if (happening.kind === "forfeit")
    return rich(happening.detail && withPasses ? "event.forfeited_with" : "event.forfeited", values);
  if (happening.kind === "accusation")
    return rich(happening.correct ? `event.accused_rightly.${who}` : `event.accused_wrongly.${who}`, values);
  const passes =
    withPasses && happening.refuted_by !== null && passesInWords(happening.passed.map((seat) => cast[seat]));
  return [rich(`statement.suggested.${who}`, values), " ", passes && `${passes} `, answerInWords(cast, happening)];
}

/** @param {Frame} frame @param {number | null | undefined} seat */
export const isBy = ({ happening }, seat) => "seat" in happening && happening.seat === seat;

/** What the others have done since `seat` last did anything, without their walks. @param {Frame[]} frames @param {number | null} seat */
export const missedBy = (frames, seat) =>
  frames
    .slice(frames.findLastIndex((frame) => isBy(frame, seat)) + 1)
    .filter(({ happening }) => !["start", "walk"].includes(happening.kind));

/** Latest first, with the numbers that hints and reviews use. Forfeits stay, however old.
 * @param {Scene} scene @param {Frame[]} all @param {Frame[]} frames those to list */
export function historyList(scene, all, frames) {
  const numbers = new Map(all.filter(({ entry }) => entry).map((frame, index) => [frame, index + 1]));
  /** @param {Frame} frame @param {number} key */
  function row(frame, key) {
    const [{ happening }, number] = [frame, numbers.get(frame)];
    const [isForfeit, words] = [happening.kind === "forfeit", happeningInWords(scene, happening, true)];
    if (!isForfeit && key < frames.length - LONGEST_HISTORY) return [];
    return h(
      "li",
      { key, class: isForfeit && "bad" },
      h("span", {}, number ? rich("sheet.numbered", { number, words }) : words),
    );
  }
  return h("ol", { class: "list history" }, frames.flatMap(row).reverse());
}
