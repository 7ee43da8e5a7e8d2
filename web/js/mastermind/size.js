// The fields in which a board's size and rules are chosen.

import { checkbox, details, field, line, range, select } from "../ui/controls.js";
import { t } from "../words.js";
import { sizeOf, WAY_NAMES, WAYS, wayOf } from "./ways.js";

/** @import { Message, State } from "../core/state.js" */
/** @import { Size } from "./ways.js" */

/** @param {Size} size @param {(size: Size) => Message} choose */
export function customFields(size, choose, { hasOwnColors = false, mayDodge = false } = {}) {
  const change = (/** @type {Partial<Size>} */ changes) => choose(sizeOf({ ...size, ...changes }));
  const kinds = /** @type {const} */ (["counts", "black", "positions"]);
  const pegs = select(range(1, 8), size.pegs, (pegs) => change({ pegs: Number(pegs) }));
  const colors = select(
    range(1, Math.max(10, size.colors)),
    size.colors,
    (count) => change({ colors: Number(count) }),
    {
      disabled: hasOwnColors,
    },
  );
  const replies = select(
    kinds.map((kind) => [kind, t(`replies.${kind}`)]),
    size.replies ?? "counts",
    (kind) => change({ replies: kind === "black" || kind === "positions" ? kind : undefined }),
  );
  const rule = (/** @type {"repeats" | "free_guesses" | "hard" | "dodges"} */ name) =>
    checkbox(t(`size.${name}`), Boolean(size[name]), (isOn) => change({ [name]: isOn }));
  return [
    line(field(t("size.pegs"), pegs), field(t("size.colors"), colors), field(t("size.replies"), replies)),
    rule("repeats"),
    !size.repeats && !size.hard && rule("free_guesses"),
    rule("hard"),
    mayDodge && rule("dodges"),
  ];
}

/** For a game whose code a person hides. `isCustom` is whether that has been asked for, whatever the size.
 * @param {State} state @param {{size: Size, isCustom?: boolean}} chosen @param {(changes: {size: Size, isCustom?: boolean}) => Message} choose */
export function sizeFields(state, { size, isCustom }, choose, hasOwnColors = false) {
  const ways = WAY_NAMES.filter((way) => way !== "dodging" && (!hasOwnColors || WAYS[way].colors === size.colors));
  const name = (!isCustom && ways.find((way) => way === wayOf(size))) || "custom";
  /** @param {string} name */
  function chooseWay(name) {
    const way = ways.find((way) => way === name);
    return choose({ size: way ? sizeOf(WAYS[way]) : size, isCustom: !way });
  }
  const options = [...ways, /** @type {const} */ ("custom")];
  const custom = customFields(size, (size) => choose({ size, isCustom: true }), { hasOwnColors });
  return [
    line(
      field(
        t("way.title"),
        select(
          options.map((way) => [way, t(`way.${way}`)]),
          name,
          chooseWay,
        ),
      ),
    ),
    details(state, t("way.custom"), custom, name === "custom"),
  ];
}
