// Who plays. People go by their own names and bots are animals, so that nobody is taken for a suspect's card.

import { h } from "../core/nodes.js";
import { art } from "../ui/art.js";
import { isKey, t } from "../words.js";

/** @import { Level, Notepad, Party, Setup } from "../service.js" */
/** @typedef {{name: string, color: string, picture: string, isYou: boolean, level: Level | null}} Player */

/** By suspect, the peg colour that its pawn shares, and the animal of that colour. */
export const PAWN_COLORS = /** @type {const} */ (["red", "yellow", "white", "green", "blue", "purple"]);
const ANIMALS = /** @type {const} */ (["fox", "lion", "goose", "frog", "whale", "bat"]);
/** What is stored as the name of somebody who plays alone. */
export const ALONE = "you";

/** @param {number} suspect @param {string} name @param {Level | null} level a bot's @returns {Player} */
export function playerAt(suspect, name, level, isYou = false) {
  const color = PAWN_COLORS[suspect];
  if (level) return { name: t(`animal.${ANIMALS[suspect]}`), color, picture: ANIMALS[suspect], isYou: false, level };
  return { name: name === ALONE ? t("you") : name, color, picture: "pawn", isYou: isYou || name === ALONE, level };
}

/** A built-in bot's name is a word of the language. @param {string} name */
export function botInWords(name) {
  const key = `bot.${name}`;
  return isKey(key) ? t(key) : name;
}

/** By seat. Those who watch bots know them by their own names.
 * @param {Setup} setup @param {Party | null} party @param {string} page */
export function castOf({ players, levels, you, suspects }, party, page) {
  const hasAnimals = page === "clue" || page === "replay";
  const level = (/** @type {number} */ seat) => (party ? party.sitters[seat].level : levels[seat]);
  const hasNamesakes = new Set(players).size < players.length;
  const named = (/** @type {string} */ name, /** @type {number} */ seat) =>
    hasAnimals
      ? name
      : hasNamesakes
        ? t("clue.numbered", { name: botInWords(name), number: seat + 1 })
        : botInWords(name);
  return players.map((name, seat) =>
    playerAt(suspects[seat], named(name, seat), hasAnimals ? level(seat) : null, seat === you),
  );
}

/** A notepad's players are the pawns' suspects, and the page calls them by their players' names.
 * @param {Notepad} notepad @param {Player[]} cast */
export const namingOf =
  ({ players }, cast) =>
  (/** @type {string} */ name) =>
    cast[players.findIndex((player) => player.name === name)];

/** @param {Pick<Player, "picture" | "color">} player */
export const portrait = ({ picture, color }) => art(picture, `portrait color-${color}`);

/** The name, with its colour. @param {Player} player */
export const nameTag = (player, words = player.name) => h("b", { class: "who" }, portrait(player), words);

/** The same, for the middle of a sentence. @param {Player} player @returns {import("../words.js").Mention} */
export const mention = (player) => ({ name: player.name, shown: (words) => nameTag(player, words) });

/** The name under a portrait, which shrinks to fit. An animal's is left out where it cannot, as its picture says it all.
 * @param {Player} player */
export const caption = ({ name, level }) =>
  h("span", { class: level ? "caption optional" : "caption", style: `--letters: ${name.length}` }, h("span", {}, name));
