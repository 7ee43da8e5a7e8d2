// Follows one game of Clue at a pace that can be watched. It draws nothing.
//
// The service is often ahead, as bots answer at once. So there are two positions: the frames that have
// arrived, and the one that is shown. A question or an ending counts only once the two meet.

import { ask, attempt, insist, Refusal } from "../ask.js";
import { isBy } from "./events.js";

/** @import { Choice, News, Question } from "../service.js" */

/** A table, this device's keys for it, and whose cards a shared device shows.
 * @typedef {{table: string, keys: string[], seat: number | null}} Viewpoint */

/** Milliseconds for a frame at the usual pace. */
const DURATIONS = { start: 300, walk: 1000, suggestion: 2400, accusation: 2600, forfeit: 1500 };
/** A person has seen their own dice already, and is waiting. */
const OWN_WALK = 500;

export class Playback {
  isPaused = false;
  /** As a share of the usual time. At 0, playback jumps to the latest frame. */
  pace = 0;
  /** Another frame is shown, after a movement of so many milliseconds. @type {(duration: number) => void} */
  onFrame = () => {};
  /** Something other than the frame may have changed. @type {() => void} */
  onNews = () => {};
  /** An answer is about to be sent. @type {(question: Question) => void} */
  onAnswer = () => {};
  /** Cuts short the frame that is shown, or a pause that is over. */
  wake = () => {};
  viewpoint;
  #you;
  #news;
  #frames;
  #shown;
  /** The prompts whose answers are on their way. The news of the next one may overtake the reply. @type {Set<number>} */
  #sending = new Set();
  #isIdle = false;
  /** News that was on its way may still hold this prompt. @type {number | null} */
  #answered = null;
  #left = new AbortController().signal;

  /** @param {Viewpoint} viewpoint @param {News} news from the first frame on @param {number} position of the frame to show */
  constructor(viewpoint, news, position) {
    this.viewpoint = viewpoint;
    this.#you = news.setup?.you;
    this.#news = news;
    this.#frames = [...news.frames];
    this.#shown = Math.min(position, this.lastPosition);
  }

  get position() {
    return this.#shown;
  }

  get lastPosition() {
    return this.#frames.length - 1;
  }

  /** The latest news, whichever frame is shown. @returns {News} */
  get latest() {
    const isAnswered = this.#news.asked?.prompt === this.#answered;
    return isAnswered ? { ...this.#news, asked: null, awaited: null } : this.#news;
  }

  get frame() {
    return this.#frames[this.#shown];
  }

  /** The frames up to and including the one that is shown. */
  get past() {
    return this.#frames.slice(0, this.#shown + 1);
  }

  /** The latest news, or nothing while an earlier frame is shown. */
  get present() {
    return this.#shown === this.lastPosition ? this.latest : null;
  }

  /** Whether an answer to the latest question is on its way. */
  get isSending() {
    const { asked } = this.latest;
    return asked !== null && this.#sending.has(asked.prompt);
  }

  /** Whether `seat` has done anything yet, or the game is over. @param {number | null} seat */
  hasBegunFor(seat) {
    const hasRolled = this.#news.asked?.question.kind === "move";
    return hasRolled || this.#news.ending !== null || this.#frames.some((frame) => isBy(frame, seat));
  }

  /** @param {number} frames back if negative @param {number} duration */
  step(frames, duration = 0) {
    this.#shown = Math.max(0, Math.min(this.#shown + frames, this.lastPosition));
    this.onFrame(duration);
  }

  /** Answers what is asked. A second tap while the first is on its way does nothing. @param {Choice} choice */
  async decide(choice) {
    const { asked, number } = this.latest;
    if (!asked || this.isSending || number === null) return;
    this.#sending.add(asked.prompt);
    this.onAnswer(asked.question);
    // Whoever answers wants to see what follows.
    this.setPaused(false);
    const { table, keys } = this.viewpoint;
    try {
      // Sending it again is safe, as a prompt is answered only once.
      let tries = 0;
      const answer = await insist(() => {
        tries++;
        return attempt("clue_act", { table, keys, number, prompt: asked.prompt, choice });
      }, this.#left);
      // An earlier try may have been taken after all. The news will tell.
      if (answer instanceof Refusal && tries > 1) return;
      if (answer instanceof Refusal) throw answer;
      if (this.#news.asked?.prompt === asked.prompt) this.#answered = asked.prompt;
    } finally {
      this.#sending.delete(asked.prompt);
      this.onNews();
    }
  }

  /** Returns once the table is closed, or has lost this game. @param {AbortSignal} left */
  async run(left) {
    this.#left = left;
    this.#play(left);
    for (;;) {
      const look = {
        ...this.viewpoint,
        number: this.#news.number,
        from: this.#frames.length,
        revision: this.#news.revision,
      };
      // The service answers when there is news, or after a few seconds.
      const news = await insist(() => ask("clue_table", look), left);
      if (!news || news.number !== this.#news.number) return;
      this.#news = news;
      this.#frames.push(...news.frames);
      if (this.pace === 0 && !this.isPaused && !this.present) this.step(Infinity);
      else this.onNews();
      if (this.#isIdle) this.wake();
    }
  }

  /** @param {AbortSignal} left */
  async #play(left) {
    while (!left.aborted) {
      this.#isIdle = this.isPaused || this.present !== null;
      const next = this.#frames[this.#shown + 1]?.happening;
      const isOwnWalk = next?.kind === "walk" && next.seat === this.#you;
      const duration = this.#isIdle ? null : this.pace * (isOwnWalk ? OWN_WALK : DURATIONS[next.kind]);
      if (duration !== null) this.step(duration > 0 ? 1 : Infinity, duration);
      await new Promise((resolve) => {
        this.wake = () => resolve(null);
        if (duration !== null) setTimeout(resolve, duration);
      });
    }
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.isPaused = isPaused;
    this.wake();
    this.onNews();
  }
}
