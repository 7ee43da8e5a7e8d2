// The ways to play: a board's size and its other rules, and the names that the usual ones have.

import { checkbox, details, field, fill, h, line, range, select } from "../dom.js";
import { t } from "../words.js";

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

/** @param {Size} size is changed in place @param {{hasOwnColors?: boolean, mayDodge?: boolean, changed?: () => void}} options */
export function customFields(size, { hasOwnColors = false, mayDodge = false, changed } = {}) {
  const free = h("div");
  const drawFree = () =>
    fill(
      free,
      !size.repeats &&
        !size.hard &&
        checkbox(t("size.free_guesses"), Boolean(size.free_guesses), (free_guesses) => set({ free_guesses })),
    );
  /** @param {Partial<Size>} change */
  function set(change) {
    Object.assign(size, sizeOf({ ...size, ...change }));
    drawFree();
    changed?.();
  }
  const kinds = /** @type {const} */ (["counts", "black", "positions"]);
  const chooseReplies = (/** @type {string} */ kind) =>
    set({ replies: kind === "black" || kind === "positions" ? kind : undefined });
  drawFree();
  return [
    line(
      field(
        t("size.pegs"),
        select(range(1, 8), size.pegs, (pegs) => set({ pegs: Number(pegs) })),
      ),
      field(
        t("size.colors"),
        select(range(1, Math.max(10, size.colors)), size.colors, (colors) => set({ colors: Number(colors) }), {
          disabled: hasOwnColors,
        }),
      ),
      field(
        t("size.replies"),
        select(
          kinds.map((kind) => [kind, t(`replies.${kind}`)]),
          size.replies ?? "counts",
          chooseReplies,
        ),
      ),
    ),
    checkbox(t("size.repeats"), size.repeats, (repeats) => set({ repeats })),
    free,
    checkbox(t("size.hard"), Boolean(size.hard), (hard) => set({ hard })),
    mayDodge && checkbox(t("size.dodges"), Boolean(size.dodges), (dodges) => set({ dodges })),
  ];
}

/** For a game whose code a person hides. @param {Size} size is changed in place */
export function sizeFields(size, hasOwnColors = false) {
  const custom = h("div");
  const ways = WAY_NAMES.filter((way) => way !== "dodging" && (!hasOwnColors || WAYS[way].colors === size.colors));
  const named = select(
    [...ways, /** @type {const} */ ("custom")].map((way) => [way, t(`way.${way}`)]),
    wayOf(size) ?? "custom",
    (name) => {
      const way = ways.find((way) => way === name);
      if (way) Object.assign(size, sizeOf(WAYS[way]));
      drawCustom(!way);
    },
  );
  const changed = () => {
    named.value = wayOf(size) ?? "custom";
  };
  const drawCustom = (/** @type {boolean} */ isOpen) =>
    fill(custom, details(t("way.custom"), customFields(size, { hasOwnColors, changed }), isOpen));
  drawCustom(!wayOf(size));
  return [line(field(t("way.title"), named)), custom];
}
