// The Clue board as a drawing, for any map.

import { fill, svg } from "../dom.js";
import { roomName } from "./events.js";

/** @import { Room, Setup, Spot, Square, Walk } from "../service.js" */

/** The peg colour that each token shares. */
export const TOKEN_COLORS = ["red", "yellow", "white", "green", "blue", "purple"];
/** The side of a square, in the drawing's units. */
const CELL = 10;
const SIDES = [
  { down: -1, right: 0 },
  { down: 0, right: 1 },
  { down: 1, right: 0 },
  { down: 0, right: -1 },
];

/** @param {Square[]} squares */
const area = (squares) =>
  squares.map(({ row, column }) => `M${column * CELL} ${row * CELL}h${CELL}v${CELL}h${-CELL}z`).join("");

/** @param {Square[]} squares */
function centre(squares) {
  const mean = (/** @type {keyof Square} */ axis) =>
    (squares.reduce((sum, square) => sum + square[axis], 0) / squares.length + 0.5) * CELL;
  return { x: mean("column"), y: mean("row") };
}

/** A room's outline, with a gap at each door. @param {Room} room */
function walls({ squares, doors }) {
  const open = new Set([...squares, ...doors].map(({ row, column }) => `${row} ${column}`));
  const wallsOf = (/** @type {Square} */ { row, column }) =>
    SIDES.filter(({ down, right }) => !open.has(`${row + down} ${column + right}`)).map(
      ({ down, right }) =>
        `M${(column + Math.max(right, 0)) * CELL} ${(row + Math.max(down, 0)) * CELL}${right ? "v" : "h"}${CELL}`,
    );
  return squares.flatMap(wallsOf).join("");
}

/** @param {Room} room @param {Room[]} rooms */
function drawRoom(room, rooms) {
  const { x, y } = centre(room.squares);
  const name = roomName(room);
  const lines = name.length > 12 ? name.split(" ") : [name];
  const label = (/** @type {string} */ text, /** @type {number} */ index) =>
    svg(
      "text",
      { x, y: y - 8 - 6 * (lines.length - 1 - index), style: text.length > 11 ? "font-size: 4.8px" : "" },
      text,
    );
  const passages = room.passages.map((to) => roomName(rooms[to])).join(", ");
  return [
    svg("path", { class: "room", d: area(room.squares) }),
    svg("path", { class: "wall", d: walls(room) }),
    lines.map(label),
    passages && svg("text", { x, y: y - 1.5, class: "passage" }, `⇄ ${passages}`),
  ];
}

/** @param {Square} door */
const drawDoor = ({ row, column }) =>
  svg("rect", { class: "door", x: column * CELL + 2.5, y: row * CELL + 2.5, width: 5, height: 5, rx: 1 });

/** Numbers along the top and the left edge. @param {Square[]} squares */
function drawCoordinates(squares) {
  const used = (/** @type {keyof Square} */ axis) => [...new Set(squares.map((square) => square[axis]))];
  return [
    used("column").map((column) => svg("text", { x: (column + 0.5) * CELL, y: -1.5 }, column)),
    used("row").map((row) => svg("text", { x: -3.5, y: (row + 0.5) * CELL + 1.5 }, row)),
  ];
}

/** @param {string} name @param {number} seat */
const drawToken = (name, seat) =>
  svg(
    "g",
    { class: `token color-${TOKEN_COLORS[seat]}` },
    svg("circle", { r: 4.8 }),
    svg("text", { y: 1.8 }, name.slice(0, 2)),
  );

/** @param {Setup} setup */
export function floor({ floor: { rooms, corridors }, tokens }) {
  const squaresOf = (/** @type {Spot} */ spot) => (spot.kind === "room" ? rooms[spot.room].squares : [spot]);

  /** Tokens in a room stand in two rows under its name. @param {Spot} spot @param {number} seat */
  function position(spot, seat) {
    const { x, y } = centre(squaresOf(spot));
    if (spot.kind === "corridor") return `translate(${x}px, ${y}px)`;
    return `translate(${x + ((seat % 3) - 1) * 11}px, ${y + 7 + Math.floor(seat / 3) * 10.5}px)`;
  }

  const targets = svg("g");
  const coordinates = svg("g", { class: "coordinates" });
  const pieces = tokens.map(drawToken);
  const element = svg(
    "svg",
    { class: "floor", viewBox: "-7 -7 262 262", role: "img", "aria-label": "The board" },
    svg("path", { class: "corridor", d: area(corridors) }),
    rooms.map((room) => drawRoom(room, rooms)),
    rooms.map((room) => room.doors.map(drawDoor)),
    targets,
    coordinates,
    pieces,
  );

  return {
    element,
    /** @param {boolean} isShown */
    showCoordinates(isShown) {
      fill(coordinates, isShown && drawCoordinates([...corridors, ...rooms.flatMap((room) => room.squares)]));
    },
    /** @param {Spot[]} places @param {Walk | null} walk @param {number} duration */
    show(places, walk, duration) {
      const isAnimated = duration > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      pieces.forEach((piece, seat) => {
        const from = piece.style.transform;
        const to = position(places[seat], seat);
        piece.style.transform = to;
        for (const unfinished of piece.getAnimations()) unfinished.cancel();
        if (!from || !isAnimated) return;
        const steps = walk?.seat === seat ? walk.path.map((spot) => position(spot, seat)) : [to];
        piece.animate(
          [from, ...steps].map((transform) => ({ transform })),
          duration,
        );
      });
    },
    /** @param {Spot[]} destinations @param {(spot: Spot) => unknown} choose */
    light(destinations, choose) {
      const target = (/** @type {Spot} */ spot) =>
        svg("path", {
          class: spot.kind === "room" ? "target whole-room" : "target",
          d: area(squaresOf(spot)),
          onclick: () => choose(spot),
        });
      fill(targets, destinations.map(target));
    },
  };
}
