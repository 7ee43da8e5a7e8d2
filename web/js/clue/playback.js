// Follows one game of Clue at a pace that can be watched. It draws nothing.
//
// The service is often ahead, as bots answer at once. So there are two positions: the frames that have
// arrived, and the one that is shown. A question or an ending counts only once the two meet.

import { ask, attempt, insist, pause, Refusal } from "../ask.js";

/** @import { Choice, News } from "../service.js" */

const POLL = 150;

export class Playback {
  isPaused = false;
  /** Milliseconds for a frame. At 0, playback jumps to the latest. */
  pace = 0;
  /** Another frame is shown, after a movement of so many milliseconds. @type {(duration: number) => void} */
  onFrame = () => {};
  /** More frames have come, or who is awaited, what is asked or how it ended has changed. @type {() => void} */
  onNews = () => {};
  #table;
  #news;
  #frames;
  #shown;
  #isDeciding = false;

  /** @param {string} table its id @param {News} news from the first frame on @param {number} position of the frame to show */
  constructor(table, news, position) {
    this.#table = table;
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

  /** Whether a question waits, in the present. */
  get isAsked() {
    return this.#news.asked !== null;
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
    return this.#shown === this.lastPosition ? this.#news : null;
  }

  /** @param {number} frames back if negative @param {number} duration */
  step(frames, duration = 0) {
    this.#shown = Math.max(0, Math.min(this.#shown + frames, this.lastPosition));
    this.onFrame(duration);
  }

  /** Answers what is asked. A second tap while the first is on its way does nothing. @param {Choice} choice */
  async decide(choice) {
    const { asked } = this.#news;
    if (this.#isDeciding || !asked) return;
    this.#isDeciding = true;
    // Whoever answers wants to see what follows.
    this.isPaused = false;
    try {
      const answer = await attempt("clue_act", { table: this.#table, prompt: asked.prompt, choice });
      if (answer instanceof Refusal) throw new Error(`That was not taken: ${answer.message}.`);
    } finally {
      // Taken or not, only the service knows what is asked now.
      this.#news = { ...this.#news, asked: null };
      this.#isDeciding = false;
      this.onNews();
    }
  }

  /** Plays frames and fetches more, until the page is left. @param {AbortSignal} left */
  async run(left) {
    while (!left.aborted) {
      if (!this.isPaused && !this.present) {
        this.step(this.pace > 0 ? 1 : Infinity, 0.8 * this.pace);
        await pause(this.pace);
      } else {
        const isWaitingForOthers = !this.#news.asked && !this.#news.ending;
        const hasMore = isWaitingForOthers && (await this.#fetch(left));
        await pause(hasMore ? 0 : POLL);
      }
    }
  }

  /** Says whether any frames came. @param {AbortSignal} left */
  async #fetch(left) {
    const news = await insist(() => ask("clue_table", { table: this.#table, from: this.#frames.length }), left);
    if (!news) throw new Error("The server has closed this game.");
    const hasChanged = news.asked || news.ending || news.frames.length > 0 || news.awaited !== this.#news.awaited;
    this.#news = news;
    this.#frames.push(...news.frames);
    if (hasChanged) this.onNews();
    return news.frames.length > 0;
  }
}
