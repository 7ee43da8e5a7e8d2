// The ways to play: a board's size and its other rules, and the names that the usual ones have.

/** @import { Color } from "../service.js" */
/** @typedef {import("../service.js").Size & {dodges?: boolean}} Size */

/** @type {Size} */
export const CLASSIC = { pegs: 4, colors: 6, repeats: true };

/** @satisfies {Record<string, Size>} */
export const WAYS = {
  junior: { pegs: 3, colors: 6, repeats: true, replies: "positions" },
  classic: CLASSIC,
  super: { pegs: 5, colors: 8, repeats: true },
  bulls: { pegs: 4, colors: 10, repeats: false },
  hard: { ...CLASSIC, hard: true },
  dodging: { ...CLASSIC, dodges: true },
};
export const WAY_NAMES = /** @type {(keyof typeof WAYS)[]} */ (Object.keys(WAYS));

/** Rules that are off are left out. @param {Size} size @returns {Size} */
export const sizeOf = ({ pegs, colors, repeats, replies, hard, free_guesses, dodges }) => ({
  pegs,
  colors,
  repeats,
  replies,
  hard: hard || undefined,
  free_guesses: (free_guesses && !repeats && !hard) || undefined,
  dodges: dodges || undefined,
});

/** What a game code begins with, such as 4x10n. @param {Size} size */
export function boardCode(size) {
  const { pegs, colors, repeats, replies, hard, free_guesses, dodges } = sizeOf(size);
  const letters = [!repeats && "n", free_guesses && "f", replies?.[0], hard && "h", dodges && "d"];
  return `${pegs}x${colors}${letters.filter(Boolean).join("")}`;
}

/** @param {Size} size */
export const wayOf = (size) => WAY_NAMES.find((way) => boardCode(WAYS[way]) === boardCode(size));

/** Bulls and Cows is played in digits. @param {Color[]} palette @param {Size} size @returns {Color[]} */
export const paletteFor = (palette, size) =>
  wayOf(size) === "bulls" ? palette.map(({ digit }) => ({ digit, name: digit, symbol: digit })) : palette;
