// Who is to play at a new table of Clue: what was chosen last time, made to fit the game.

import { accepted, goTo, isTelling, keep, tell } from "../core/state.js";
import { range } from "../ui/controls.js";
import { ALONE, botInWords, playerAt } from "./cast.js";
import { keepSeat } from "./seats.js";

/** @import { State } from "../core/state.js" */
/** @import { Chair, NewGame, Opponent } from "../service.js" */
/** `you` is a token, and `bots` has for each suspect a bot's name or `HERE`.
 * @typedef {{game: string, size: number, you: string, bots: string[], names?: string[], asksToShow?: boolean}} Choices */
/** Whether a person takes part. @typedef {"play" | "watch"} Purpose */

export const GAMES = /** @type {const} */ (["full", "speed", "race"]);
/** Another person on this device, as that is stored. */
export const HERE = "a person here";

/** @param {string} game */
export const knownGame = (game) => GAMES.find((name) => name === game) ?? "full";

/** @param {State} state @param {Purpose} purpose */
export function seating({ answers, stored }, purpose) {
  const { bots, tokens } = answers.need("clue_lobby", null);
  const chosen = stored.lobby[purpose] ?? { game: "full", size: 4, you: tokens[0], bots: [] };
  const [game, isSeated] = [knownGame(chosen.game), purpose === "play"];
  const yours = isSeated ? Math.max(0, tokens.indexOf(chosen.you)) : -1;
  const size = game === "race" ? tokens.length : Math.min(tokens.length, Math.max(chosen.size, 3));
  // The first ones play, with yours among them.
  const suspects = [...range(0, size - 2), Math.max(yours, size - 1)];
  const offered = bots[game].filter(({ name, level, stands_for_level }) =>
    isSeated ? stands_for_level : name !== level,
  );
  /** A bot that this game lacks gives way to the one of its level. @param {number} suspect @returns {Opponent | string} */
  function playerOf(suspect) {
    const wish = chosen.bots[suspect] ?? (isSeated ? null : suspect === 1 ? "champion" : "sensible");
    if (suspect === yours || (isSeated && wish === HERE)) return suspect === yours ? ALONE : wish;
    const isWished = (/** @type {Opponent} */ { name }) => name === wish;
    const level = Object.values(bots).flat().find(isWished)?.level ?? "easy";
    return offered.find(isWished) ?? offered.find((bot) => bot.level === level) ?? offered[0];
  }
  const players = suspects.map(playerOf);
  const hasCompany = players.includes(HERE);
  const cast = players.map((player, seat) => {
    if (typeof player !== "string")
      return playerAt(suspects[seat], botInWords(player.name), isSeated ? player.level : null);
    const name = hasCompany && chosen.names?.[suspects[seat]]?.trim();
    return playerAt(suspects[seat], name || (player === ALONE ? ALONE : "?"), null);
  });
  return { purpose, chosen, tokens, game, yours, suspects, offered, players, hasCompany, cast };
}

/** @param {State} state @param {Purpose} purpose @param {Partial<Choices>} changes */
export const choose = (state, purpose, changes) =>
  keep(state, { lobby: { ...state.stored.lobby, [purpose]: { ...seating(state, purpose).chosen, ...changes } } });

/** @param {State} state @param {Purpose} purpose @param {"bots" | "names"} list @param {number} suspect @param {string} value */
export const chooseFor = (state, purpose, list, suspect, value) =>
  choose(state, purpose, {
    [list]: Object.assign([...(seating(state, purpose).chosen[list] ?? [])], { [suspect]: value }),
  });

/** @param {State} state @param {unknown} answer @param {NewGame} table */
function opened(state, answer, { table, host, game, chairs }) {
  accepted(answer);
  if (!host) return goTo(state, `#/watch/${table}`);
  const keys = [...new Set([host, ...chairs.flatMap((chair) => (chair.kind === "person" ? chair.key : []))])];
  const players = chairs.flatMap((chair, suspect) =>
    chair.kind === "open" ? [] : { suspect, name: chair.name, isBot: chair.kind === "bot" },
  );
  return goTo(keepSeat(state, table, { keys, isHost: true, game, players }), `#/clue/${table}`);
}

/** @param {State} state @param {NewGame} table */
export const askForTable = (state, table) =>
  isTelling(state, "clue_new") ? state : tell(state, "clue_new", table, opened);

/** @param {State} state @param {Purpose} purpose */
export function openTable(state, purpose) {
  const { game, chosen, tokens, suspects, players, hasCompany } = seating(state, purpose);
  const [table, host, ...keys] = state.random;
  /** @param {string} _token @param {number} suspect @returns {Chair} */
  function chair(_token, suspect) {
    const player = players[suspects.indexOf(suspect)];
    if (typeof player !== "string") return player ? { kind: "bot", name: player.name } : { kind: "open" };
    const name = hasCompany ? (chosen.names?.[suspect] ?? "").trim() : ALONE;
    const shows_by_itself = (hasCompany && !chosen.asksToShow) || undefined;
    return { kind: "person", name, key: keys[suspect], is_lent: false, shows_by_itself };
  }
  return askForTable(state, {
    table,
    game,
    host: purpose === "play" ? host : null,
    chairs: tokens.map(chair),
    waits: false,
  });
}
