// A person's results in the games of Clue that they have played alone against rivals of one level.

import { h } from "../core/nodes.js";
import { keep, to } from "../core/state.js";
import { button, line, soft } from "../ui/controls.js";
import { sound } from "../ui/sounds.js";
import { t } from "../words.js";
import { alter } from "./following.js";
import { present } from "./playback.js";
import { choose, seating } from "./seating.js";

/** @import { State } from "../core/state.js" */
/** `game` is a table's id and the game's number there. @typedef {{game: string, level: string, isWon: boolean}} Case */

const CASES_KEPT = 1000;
/** So many wins among the latest games at a level suggest the next. */
const [WINS, OF_LATEST] = [2, 3];

/** Counts a game once its ending is on show, and marks that with a sound. @template {import("./following.js").AtTable} S @param {S} state @returns {S} */
export function noteEnding(state) {
  const { id, number, setup, cast, hasEnded, duration } = state.table;
  const ending = present(state.table)?.ending;
  if (!ending || !setup || hasEnded) return state;
  const [game, isWon] = [`${id}/${number}`, ending.winner === setup.you];
  const [level, ...others] = new Set(cast.filter(({ isYou }) => !isYou).map((player) => player.level));
  const { cases } = state.stored;
  const counts = level && others.length === 0 && setup.game !== "race" && cases.every((known) => known.game !== game);
  const seen = alter(duration > 0 ? sound(state, isWon ? "won" : "ended") : state, { hasEnded: true });
  return counts ? keep(seen, { cases: [...cases, { game, level, isWon }].slice(-CASES_KEPT) }) : seen;
}

/** Against the level that is chosen for the next game. @param {State} state */
export function recordLine(state) {
  const { game, cast, offered, tokens, hasCompany } = seating(state, "play");
  const [level, ...others] = new Set(cast.flatMap((player) => player.level ?? []));
  const played = state.stored.cases.filter((one) => one.level === level);
  if (game === "race" || hasCompany || others.length > 0 || played.length === 0) return null;
  const wins = (/** @type {Case[]} */ cases) => cases.filter(({ isWon }) => isWon).length;
  const next = wins(played.slice(-OF_LATEST)) >= WINS && offered[offered.findIndex((bot) => bot.level === level) + 1];
  const stepUp = next && to(choose, "play", { bots: tokens.map(() => next.name) });
  return h(
    "div",
    { class: "centred" },
    soft(t("record.at_level", { wins: wins(played), count: played.length })),
    next && stepUp && line(button(t("record.try_level", { level: t(`level.${next.level}`) }), stepUp)),
  );
}
