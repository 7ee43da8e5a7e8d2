// The Clue board as a drawing, for any map.

import { fill, svg } from "../dom.js";

/** @typedef {{letter: string, name: string, passages: string[]}} Room */
/** @typedef {{game: string, map: string[], rooms: Room[], tokens: string[], players: string[], you: number | null, notepad: import("../notepad/grid.js").Notepad | null}} Setup */
/** @typedef {{seat: number, roll: number, path: string[]}} Move */

/** The peg colour that each token shares. */
export const TOKEN_COLORS = "137456";
const CELL = 10;
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @param {Setup} setup */
export function floor({ map, rooms, tokens }) {
  const cells = map.flatMap((row, y) => [...row].map((tile, x) => ({ tile, x, y })));
  const square = (/** @type {{x: number, y: number}} */ { x, y }) =>
    `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`;
  const cellsOf = (/** @type {string} */ place) => {
    const [first, second] = place.slice(1, -1).split(" ");
    return /\d/.test(first) ? [{ x: Number(second), y: Number(first) }] : cells.filter(({ tile }) => tile === first);
  };
  const centre = (/** @type {string} */ place) => {
    const own = cellsOf(place);
    const mean = (/** @type {"x" | "y"} */ axis) =>
      (own.reduce((sum, cell) => sum + cell[axis], 0) / own.length + 0.5) * CELL;
    return { x: mean("x"), y: mean("y") };
  };
  /** Tokens in a room stand in two rows under its name. @param {string} place @param {number} seat */
  const position = (place, seat) => {
    const { x, y } = centre(place);
    const [dx, dy] = /\d/.test(place) ? [0, 0] : [((seat % 3) - 1) * 11, 7 + Math.floor(seat / 3) * 10.5];
    return `translate(${x + dx}px, ${y + dy}px)`;
  };

  /** @param {Room} room */
  function drawRoom({ letter, name, passages }) {
    const own = cellsOf(`(${letter} V)`);
    const edges = own.flatMap(({ x, y }) => SIDES.map(([dx, dy]) => ({ x, y, dx, dy, beyond: map[y + dy]?.[x + dx] })));
    const walls = edges.filter(({ beyond }) => beyond !== letter && beyond !== letter.toLowerCase());
    const wall = walls.map(
      ({ x, y, dx, dy }) => `M${(x + Math.max(dx, 0)) * CELL} ${(y + Math.max(dy, 0)) * CELL}${dx ? "v" : "h"}${CELL}`,
    );
    const { x, y } = centre(`(${letter} V)`);
    const ends = rooms.filter((room) => passages.includes(room.letter)).map((room) => room.name);
    const words = name.length > 12 ? name.split(" ") : [name];
    return [
      svg("path", { class: "room", d: own.map(square).join("") }),
      svg("path", { class: "wall", d: wall.join("") }),
      words.map((word, index) =>
        svg(
          "text",
          { x, y: y - 8 - 6 * (words.length - 1 - index), style: word.length > 11 ? "font-size: 4.8px" : "" },
          word,
        ),
      ),
      ends.length > 0 && svg("text", { x, y: y - 1.5, class: "passage" }, `⇄ ${ends.join(", ")}`),
    ];
  }

  const doors = cells
    .filter(({ tile }) => /[a-z]/.test(tile))
    .map(({ x, y }) =>
      svg("rect", { class: "door", x: x * CELL + 2.5, y: y * CELL + 2.5, width: 5, height: 5, rx: 1 }),
    );
  const targets = svg("g");
  const pieces = tokens.map((name, seat) =>
    svg(
      "g",
      { class: `token color-${TOKEN_COLORS[seat]}` },
      svg("circle", { r: 4.8 }),
      svg("text", { y: 1.8 }, name.slice(0, 2)),
    ),
  );
  const corridors = cells.filter(({ tile }) => /[-a-z0-5]/.test(tile));
  const element = svg(
    "svg",
    { class: "floor", viewBox: "-4 -4 258 258", role: "img", "aria-label": "The board" },
    svg("path", { class: "corridor", d: corridors.map(square).join("") }),
    rooms.map(drawRoom),
    doors,
    targets,
    pieces,
  );

  return {
    element,
    /** @param {string[]} places @param {Move | undefined} move @param {number} duration */
    show(places, move, duration) {
      pieces.forEach((piece, seat) => {
        const [from, to] = [piece.style.transform, position(places[seat], seat)];
        piece.style.transform = to;
        if (!from || duration === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
        const steps = move?.seat === seat ? move.path.map((place) => position(place, seat)) : [to];
        piece.animate(
          [from, ...steps].map((transform) => ({ transform })),
          duration,
        );
      });
    },
    /** @param {string[]} places @param {(place: string) => void} choose */
    light(places, choose) {
      fill(
        targets,
        places.map((place) =>
          svg("path", {
            class: /\d/.test(place) ? "target" : "target whole-room",
            d: cellsOf(place).map(square).join(""),
            onclick: () => choose(place),
          }),
        ),
      );
    },
  };
}
