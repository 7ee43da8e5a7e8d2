// The row being filled in: by tapping, dragging or typing.

import { iconButton } from "../art.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { boardRow, colorInWords, colorName, keyPegs, peg } from "./pegs.js";

/** @import { Color } from "../service.js" */
/** @typedef {{pegs: string[], held: boolean[]}} Draft */

/** @param {number} pegs @returns {Draft} */
export const blankDraft = (pegs) => ({ pegs: Array(pegs).fill(""), held: Array(pegs).fill(false) });

/** Lets `source` be dragged onto a slot. @param {HTMLElement} source @param {HTMLElement} ghost @param {(slot: number) => void} drop */
function draggable(source, ghost, drop) {
  source.addEventListener("pointerdown", (event) => source.setPointerCapture(event.pointerId));
  source.addEventListener("pointermove", (event) => {
    const box = source.getBoundingClientRect();
    const outside = event.y < box.top || event.y > box.bottom || event.x < box.left || event.x > box.right;
    if (!source.hasPointerCapture(event.pointerId) || !(outside || ghost.isConnected)) return;
    ghost.style.cssText = `left: ${event.x}px; top: ${event.y}px`;
    document.body.append(ghost);
  });
  source.addEventListener("pointercancel", () => ghost.remove());
  source.addEventListener("pointerup", (event) => {
    if (!ghost.isConnected) return;
    ghost.remove();
    drop(Number(document.elementFromPoint(event.x, event.y)?.getAttribute("data-slot") ?? -1));
  });
  return source;
}

/** Reads a colour's name that is typed letter by letter, although its letters may have played pegs on the way: "gr" is
 * two pegs, until "gre" shows that green was meant.
 * @template State @param {Color[]} palette */
function speller(palette) {
  /** Each letter, with how things stood before it. @type {{letter: string, before: State}[]} */
  let typed = [];
  const isSymbol = (/** @type {string} */ letter) => palette.some(({ symbol }) => symbol.toLowerCase() === letter);
  return (/** @type {string} */ key, /** @type {State} */ before) => {
    typed = /^\p{L}$/u.test(key) ? [...typed.slice(-20), { letter: key, before }] : [];
    for (const [start, { before }] of typed.slice(0, -1).entries()) {
      const word = typed
        .slice(start)
        .map(({ letter }) => letter)
        .join("");
      const color = palette.find(({ name }) => colorInWords(name).toLowerCase().startsWith(word));
      if (!color || [...word].every(isSymbol)) continue;
      if (word === colorInWords(color.name).toLowerCase()) typed = [];
      return { color, before };
    }
  };
}

/** @typedef {object} Options
 * @property {Draft} draft is changed in place
 * @property {Color[]} palette the colours in play
 * @property {number} number the row's
 * @property {() => void} changed
 * @property {(key: string) => void} tapped Taps are told as the keys that do the same, so that both keep their order.
 * @property {() => void} [touched] a peg of the row was tapped
 */

/** @param {Options} options */
export function editor({ draft, palette, number, changed, tapped, touched }) {
  const slots = h("span", { class: "pegs" });
  const reply = h("span", { class: "reply" }, keyPegs(draft.pegs.length));
  const isFull = () => !draft.pegs.includes("");
  let cursor = isFull() ? draft.pegs.length - 1 : draft.pegs.indexOf("");
  let lastColor = "";
  /** @type {ReturnType<typeof speller<{pegs: string[], cursor: number}>>} */
  const spell = speller(palette);

  /** @param {string} color or "" to empty it @param {number} slot */
  function put(color, slot) {
    if (slot < 0) return;
    draft.pegs[slot] = color;
    lastColor = color || lastColor;
    if (!color) cursor = slot;
    else cursor = isFull() ? Math.min(slot + 1, draft.pegs.length - 1) : draft.pegs.indexOf("");
    update();
  }

  /** @param {number} slot */
  function moveTo(slot) {
    cursor = (slot + draft.pegs.length) % draft.pegs.length;
    update();
  }

  /** @param {string[]} pegs */
  function setAll(pegs) {
    draft.pegs = pegs;
    moveTo(-1);
  }

  /** The peg that was chosen or put last: the one at the cursor, or else the nearest before it. */
  const latest = () => draft.pegs.findLastIndex((color, slot) => color !== "" && slot <= cursor);

  function erase() {
    put("", latest() >= 0 ? latest() : draft.pegs.findLastIndex(Boolean));
  }

  function hold() {
    if (latest() >= 0) draft.held[latest()] = !draft.held[latest()];
    update();
  }

  function update() {
    draw();
    changed();
  }

  function draw() {
    const slot = (/** @type {string} */ digit, /** @type {number} */ index) =>
      peg(palette, digit, {
        class: `${index === cursor ? "selected" : ""} ${draft.held[index] ? "held" : ""}`,
        "aria-label": t(draft.held[index] ? "peg.held" : "peg.slot", {
          number: index + 1,
          color: colorName(palette, digit),
        }),
        "data-key": index,
        "data-slot": index,
        onclick: () => {
          moveTo(index);
          touched?.();
        },
      });
    fill(slots, draft.pegs.map(slot));
  }

  /** @param {Color} color */
  function choice({ digit, name }) {
    let wasDropped = false;
    const source = peg(palette, digit, {
      "aria-label": colorInWords(name),
      "data-key": name,
      onpointerdown: () => {
        wasDropped = false;
      },
      // The click that ends a drag must not play the colour again.
      onclick: () => wasDropped || tapped(`color ${name}`),
    });
    return draggable(source, peg(palette, digit, { class: "dragged" }), (slot) => {
      wasDropped = true;
      put(digit, slot);
    });
  }

  /** @param {string} key in lowercase, or "color" and a colour's name */
  function press(key) {
    const spelt = spell(key, { pegs: [...draft.pegs], cursor });
    const color = palette.find(({ digit, name, symbol }) =>
      [digit, `color ${name}`, symbol.toLowerCase()].includes(key),
    );
    if (spelt) {
      draft.pegs = [...spelt.before.pegs];
      put(spelt.color.digit, spelt.before.cursor);
    } else if (color) put(color.digit, cursor);
    else if (key === "backspace") erase();
    else if (key === "arrowleft") moveTo(cursor - 1);
    else if (key === "arrowright") moveTo(cursor + 1);
    else if (key === "fill") setAll(draft.pegs.map((digit) => digit || lastColor));
    else if (key === "h") hold();
  }

  draw();
  return {
    row: boardRow(number, [slots, reply], "current"),
    /** Holds the row's key pegs. */
    reply,
    colors: h(
      "div",
      { class: "colors", style: `--across: ${palette.length > 7 ? Math.ceil(palette.length / 2) : palette.length}` },
      palette.map(choice),
    ),
    eraser: iconButton("erase", t("board.erase"), () => tapped("backspace"), { "data-repeats": true }),
    press,
    setAll,
    guess: () => (isFull() ? draft.pegs.join("") : null),
  };
}

/** @typedef {ReturnType<typeof editor>} Editor */
