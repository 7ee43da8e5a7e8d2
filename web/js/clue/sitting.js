// A visit to a table with people: its gathering, its games one after another, and whose cards are on show.

import { ask, insist } from "../ask.js";
import { save } from "../storage.js";
import { company } from "./company.js";
import { gathering } from "./gathering.js";
import { GAMES } from "./new-game.js";
import { Playback } from "./playback.js";
import { keepSeat, keysFor } from "./seats.js";
import { showGame } from "./table.js";

/** @import { News, Party, Setup } from "../service.js" */
/** @import { Viewpoint } from "./playback.js" */
/** Whose cards to show next on a shared device, and from which frame on. @typedef {{seat: number | null, position: number}} Next */

/** @type {Next} */
const AFRESH = { seat: null, position: Infinity };

/** Keeps the lobby's list of tables true. @param {string} table @param {News} news */
function noteSeat(table, { party, ending }) {
  if (!party || keysFor(table).length === 0) return;
  const names = party.sitters.map(({ name }) => name).filter(Boolean);
  keepSeat(table, { title: `${GAMES[party.game]}: ${names.join(", ")}`, isOver: ending !== null });
}

/** Shows one game from one viewpoint, until another is needed.
 * @param {HTMLElement} root @param {Viewpoint} viewpoint @param {News & {setup: Setup, party: Party}} news
 * @param {number} position @param {AbortSignal} left @returns {Promise<Next>} */
function follow(root, viewpoint, news, position, left) {
  const playback = new Playback(viewpoint, news, position);
  return new Promise((resolve) => {
    const lookAs = (/** @type {number | null} */ seat) => resolve({ seat, position: playback.position });
    showGame(root, news.setup, playback, left, { company: company(viewpoint, lookAs, left) });
    const redraw = playback.onNews;
    playback.onNews = () => {
      const { awaited, ending } = playback.latest;
      if (ending) noteSeat(viewpoint.table, playback.latest);
      // Cards leave a shared screen as soon as their owner has no more to do.
      if (viewpoint.seat !== null && (ending || (awaited ?? viewpoint.seat) !== viewpoint.seat)) lookAs(null);
      else redraw();
    };
    playback.run(left).then(() => resolve(AFRESH));
  });
}

/** Returns when the page is left, or the service has no such table.
 * @param {HTMLElement} root @param {string} table @param {AbortSignal} left */
export async function sit(root, table, left) {
  let next = AFRESH;
  while (!left.aborted) {
    const viewpoint = { table, keys: keysFor(table), seat: next.seat };
    const news = await insist(() => ask("clue_table", { ...viewpoint, from: 0, revision: null }), left);
    if (!news?.party) return;
    noteSeat(table, news);
    // The Clue page leads back here, from wherever a player wanders.
    if (news.party.sitters.some(({ is_yours }) => is_yours)) save("clue", table);
    const scene = new AbortController();
    left.addEventListener("abort", () => scene.abort(), { signal: scene.signal });
    const { setup, party } = news;
    if (setup) next = await follow(root, viewpoint, { ...news, setup, party }, next.position, scene.signal);
    else await gathering(root, table, scene.signal);
    scene.abort();
  }
}
