// The colours in play, each with the letter that stands for it in the reader's language.

import { ask } from "../ask.js";
import { t } from "../words.js";
import { colorInWords } from "./pegs.js";

/** @import { Color } from "../service.js" */

/** @param {string[]} [names] those of a person's own set @returns {Promise<Color[]>} */
export async function loadPalette(names) {
  const colors = await ask("palette", names?.map(colorInWords) ?? null);
  return colors.map((color, place) =>
    names ? { ...color, name: names[place] } : { ...color, symbol: t("color_letters")[place] },
  );
}

/** The palette by which the service reads a code that the person types. @param {Color[]} palette */
export const asTyped = (palette) => palette.map(({ name, symbol }) => `${colorInWords(name)}=${symbol}`);
