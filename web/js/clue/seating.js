// Who is to play at a new table of Clue: what was chosen last time, made to fit the game.

import { accepted, goTo, isTelling, keep, tell } from "../core/state.js";
import { IS_STATIC } from "../transport.js";
import { range } from "../ui/controls.js";
import { t } from "../words.js";
import { ALONE, playerAt } from "./cast.js";
import { keepSeat } from "./seats.js";

/** @import { Refusal } from "../core/answers.js" */
/** @import { State } from "../core/state.js" */
/** @import { Chair, NewGame, Opponent } from "../service.js" */
/** `you` is a token, and each of `bots` a bot's name or one of the two kinds of people.
 * @typedef {{game: string, size: number, you: string, bots: string[], names?: string[], asksToShow?: boolean}} Choices */
/** Whether a person takes part. @typedef {"play" | "watch"} Purpose */

export const GAMES = /** @type {const} */ (["full", "speed", "race"]);
/** As they are stored. */
export const [HERE, GUEST] = ["a person here", "a guest"];

/** @param {string} game */
export const knownGame = (game) => GAMES.find((name) => name === game) ?? "full";

/** @param {State} state @param {Purpose} purpose */
export function seating({ answers, stored }, purpose) {
  const { bots, tokens } = answers.need("clue_lobby", null);
  const chosen = stored.lobby[purpose] ?? { game: "full", size: 4, you: tokens[0], bots: [] };
  const [game, isSeated] = [knownGame(chosen.game), purpose === "play"];
  const yourSeat = isSeated ? Math.max(0, tokens.indexOf(chosen.you)) : -1;
  const size = game === "race" ? tokens.length : Math.min(tokens.length, Math.max(chosen.size, 3, yourSeat + 1));
  const offered = bots[game].filter(({ stands_for_level }) => stands_for_level || !isSeated);
  const people = !isSeated ? [] : IS_STATIC ? [HERE] : [HERE, GUEST];
  /** A bot that this game lacks gives way to the one of its level. @param {number} seat @returns {Opponent | string} */
  function playerOf(seat) {
    const wish = chosen.bots[seat] ?? (isSeated ? null : seat === 1 ? "champion" : "sensible");
    if (seat === yourSeat || people.includes(wish)) return seat === yourSeat ? ALONE : wish;
    const isWished = (/** @type {Opponent} */ { name }) => name === wish;
    const level = Object.values(bots).flat().find(isWished)?.level ?? "easy";
    return offered.find(isWished) ?? offered.find((bot) => bot.level === level) ?? offered[0];
  }
  const players = range(0, size - 1).map(playerOf);
  const hasCompany = players.includes(HERE) || players.includes(GUEST);
  const cast = players.map((player, seat) => {
    if (typeof player !== "string") return playerAt(seat, player.name, isSeated ? player.level : null);
    const unnamed = player === ALONE ? ALONE : player === GUEST ? t("lobby.guest") : "?";
    return playerAt(seat, (player !== GUEST && hasCompany && chosen.names?.[seat]?.trim()) || unnamed, null);
  });
  return { purpose, chosen, tokens, game, yourSeat, offered, people, players, hasCompany, cast };
}

/** @param {State} state @param {Purpose} purpose @param {Partial<Choices>} changes */
export const choose = (state, purpose, changes) =>
  keep(state, { lobby: { ...state.stored.lobby, [purpose]: { ...seating(state, purpose).chosen, ...changes } } });

/** @param {State} state @param {Purpose} purpose @param {"bots" | "names"} list @param {number} seat @param {string} value */
export const chooseFor = (state, purpose, list, seat, value) =>
  choose(state, purpose, {
    [list]: Object.assign([...(seating(state, purpose).chosen[list] ?? [])], { [seat]: value }),
  });

/** @param {State} state @param {string | Refusal} answer @param {NewGame} table */
function opened(state, answer, { host, game, chairs }) {
  const id = accepted(answer);
  if (!host) return goTo(state, `#/watch/${id}`);
  const keys = [host, ...chairs.flatMap((chair) => (chair.kind === "person" ? chair.key : []))];
  const names = seating(state, "play").cast.map(({ name }) => name);
  return goTo(keepSeat(state, id, { keys, isHost: true, game, names }), `#/clue/${id}`);
}

/** @param {State} state @param {Purpose} purpose */
export function openTable(state, purpose) {
  const { game, chosen, players, hasCompany } = seating(state, purpose);
  const [host, ...keys] = state.random;
  /** @param {Opponent | string} player @param {number} seat @returns {Chair} */
  function chair(player, seat) {
    if (typeof player !== "string") return { kind: "bot", name: player.name };
    if (player === GUEST) return { kind: "open" };
    const name = hasCompany ? (chosen.names?.[seat] ?? "").trim() : ALONE;
    const shows_by_itself = (players.includes(HERE) && !chosen.asksToShow) || undefined;
    return { kind: "person", name, key: keys[seat], is_lent: false, shows_by_itself };
  }
  const table = { game, host: purpose === "play" ? host : null, chairs: players.map(chair) };
  return isTelling(state, "clue_new") ? state : tell(state, "clue_new", table, opened);
}
