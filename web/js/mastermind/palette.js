// The colours in play, each with the letter that stands for it in the reader's language.

import { colorInWords, t } from "../words.js";
import { paletteFor } from "./ways.js";

/** @import { State } from "../core/state.js" */
/** @import { Color } from "../service.js" */

/** A `palette` names the colours of a person's own set.
 * @param {State} state @param {import("./ways.js").Size & {palette?: string[]}} board @returns {Color[]} */
export function paletteOf({ answers }, board) {
  const names = board.palette;
  const colors = answers.need("palette", names?.map(colorInWords) ?? null).slice(0, board.colors);
  if (names) return colors.map((color, place) => ({ ...color, name: names[place] }));
  const lettered = colors.map((color, place) => ({ ...color, symbol: t("color_letters")[place] }));
  return paletteFor(lettered, board);
}

/** The palette by which the service reads a code that the person types. @param {Color[]} palette */
export const asTyped = (palette) => palette.map(({ name, symbol }) => `${colorInWords(name)}=${symbol}`);
