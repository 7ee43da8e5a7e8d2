// A visit to a table with people: its gathering, its games one after another, and whose cards are on show.

import { ask, insist } from "../ask.js";
import { closeDialogs } from "../dialogs.js";
import { whenChanged } from "../dom.js";
import { saveOwn } from "../storage/tab.js";
import { playerAt } from "./cast.js";
import { company } from "./company.js";
import { gathering } from "./gathering.js";
import { Playback } from "./playback.js";
import { keepSeat, keysFor, seatAt } from "./seats.js";
import { showGame } from "./table.js";

/** @import { News, Party, Setup } from "../service.js" */
/** @import { Viewpoint } from "./playback.js" */
/** Which game to show next, whose cards on a shared device, and from which frame on.
 * @typedef {{number: number | null, seat: number | null, position: number | null}} Next */

/** @type {Next} */
const LATEST = { number: null, seat: null, position: null };
/** The questions with which a person's part ends. */
const LAST_QUESTIONS = ["accuse", "show"];

/** Keeps the lobby's list true, and has the Clue page lead back here while the game is on.
 * @param {string} table @param {News} news @param {boolean} isOver as far as the page has shown */
function noteSeat(table, { party, number }, isOver) {
  if (!party?.sitters.some(({ is_yours }) => is_yours) && !party?.is_host) return;
  const names = party.sitters.flatMap(({ name, level }, seat) => (name ? playerAt(seat, name, level).name : []));
  keepSeat(table, { game: party.game, names, isOver, playing: isOver ? null : number });
  saveOwn("clue", isOver ? "" : table);
}

/** Shows one game from one viewpoint, until another is needed.
 * @param {HTMLElement} root @param {Viewpoint} viewpoint @param {News & {setup: Setup, party: Party}} news
 * @param {number | null} position @param {AbortSignal} left @returns {Promise<Next>} */
function follow(root, viewpoint, news, position, left) {
  const playback = new Playback(viewpoint, news, position ?? Infinity);
  // Somebody who has not had a turn yet sees the game from its start.
  if (position === null && news.setup.you !== null && !playback.hasBegunFor(news.setup.you)) playback.step(-Infinity);
  return new Promise((resolve) => {
    const lookAs = (/** @type {number | null} */ seat) =>
      resolve({ number: news.number, seat, position: playback.position });
    const people = company(viewpoint, { lookAs, goOn: () => resolve(LATEST) }, left);
    const menu = () => people.menu(playback.latest.party ?? news.party);
    showGame(root, news.setup, playback, left, { company: people, hasAnimals: true, menu });
    const [redraw, onProgress] = [playback.onNews, whenChanged()];
    /** The prompt whose answer ends this person's part. @type {number | undefined} */
    let last;
    playback.onAnswer = ({ kind }) => {
      last = LAST_QUESTIONS.includes(kind) ? playback.latest.asked?.prompt : undefined;
    };
    playback.onNews = () => {
      const { awaited, ending, asked } = playback.latest;
      const isOver = Boolean(playback.present?.ending);
      onProgress(isOver, () => noteSeat(viewpoint.table, playback.latest, isOver));
      // Cards leave a shared screen as soon as their owner's part is over, even if the next question is theirs too.
      const isDone =
        (last !== undefined && asked?.prompt !== last) || ending || (awaited ?? viewpoint.seat) !== viewpoint.seat;
      if (viewpoint.seat !== null && isDone) lookAs(null);
      else redraw();
    };
    playback.onNews();
    playback.run(left).then(() => resolve(LATEST));
  });
}

/** Returns when the page is left, or the service has no such table.
 * @param {HTMLElement} root @param {string} table @param {AbortSignal} left */
export async function sit(root, table, left) {
  let next = { ...LATEST, number: seatAt(table)?.playing ?? null };
  while (!left.aborted) {
    const viewpoint = { table, keys: keysFor(table), seat: next.seat };
    const news = await insist(
      () => ask("clue_table", { ...viewpoint, number: next.number, from: 0, revision: null }),
      left,
    );
    if (!news?.party) return;
    const scene = new AbortController();
    left.addEventListener("abort", () => scene.abort(), { signal: scene.signal });
    const { setup, party } = news;
    if (setup) next = await follow(root, viewpoint, { ...news, setup, party }, next.position, scene.signal);
    else await gathering(root, table, (news) => noteSeat(table, news, false), scene.signal);
    scene.abort();
    closeDialogs();
  }
}
