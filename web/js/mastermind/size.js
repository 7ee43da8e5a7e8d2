// Choosing the size of a board.

import { checkbox, field, line, range, select } from "../dom.js";
import { t } from "../words.js";

/** @typedef {Pick<import("../service.js").Position, "pegs" | "colors" | "repeats">} Size */

export const CLASSIC = { pegs: 4, colors: 6, repeats: true };

/** @param {Size} size @returns {Size} */
export const sizeOf = ({ pegs, colors, repeats }) => ({ pegs, colors, repeats });

/** @param {Size} size is changed in place @param {boolean} hasOwnColors whose number then cannot be chosen */
export const sizeFields = (size, hasOwnColors = false) =>
  line(
    field(
      t("size.pegs"),
      select(range(1, 8), size.pegs, (pegs) => Object.assign(size, { pegs: Number(pegs) })),
    ),
    field(
      t("size.colors"),
      select(
        range(1, Math.max(10, size.colors)),
        size.colors,
        (colors) => Object.assign(size, { colors: Number(colors) }),
        { disabled: hasOwnColors },
      ),
    ),
    checkbox(t("size.repeats"), size.repeats, (repeats) => Object.assign(size, { repeats })),
  );
