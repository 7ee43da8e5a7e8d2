// The Clue board as a drawing, for any map.

import { prefersStillness, stamp } from "../art.js";
import { fill, svg } from "../dom.js";
import { cardInWords, t } from "../words.js";
import { pictureOf } from "./cards.js";
import { PAWN_COLORS } from "./cast.js";
import { roomName } from "./events.js";

/** @import { Floor, Frame, Room, Spot, Square } from "../service.js" */
/** @import { Player } from "./cast.js" */

/** The side of a square, in the drawing's units. */
const CELL = 10;
/** About the width of a letter of a room's name. */
const LETTER = 4.2;
const PAWN = 15;
const MARGIN = 6;
/** The classic map has a stairwell there, where the envelope lies. */
const MIDDLE = { row: 12, column: 13 };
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

/** With a margin for the coordinates, and for pawns that stand at the edge. @param {Square[]} squares */
function around(squares) {
  const [[x, width], [y, height]] = /** @type {const} */ (["column", "row"]).map((axis) => {
    const places = squares.map((square) => square[axis] * CELL);
    return [Math.min(...places) - MARGIN, Math.max(...places) - Math.min(...places) + CELL + 2 * MARGIN];
  });
  return `${x} ${y} ${width} ${height}`;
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

/** @param {Room} room @param {number} number */
function drawRoom(room, number) {
  const { x, y } = centre(room.squares);
  const name = cardInWords(roomName(room));
  const columns = room.squares.map(({ column }) => column);
  const width = (Math.max(...columns) - Math.min(...columns) + 1) * CELL - 5;
  const squeezed = name.length * LETTER > width && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  const picture = room.card && pictureOf(room.card);
  return svg(
    "g",
    { class: `room room-${number}` },
    svg("path", { class: "ground", d: area(room.squares) }),
    svg("path", { class: "door", d: area(room.doors) }),
    svg("path", { class: "wall", d: walls(room) }),
    picture && stamp(picture, { x: x - 13, y: y - 25, width: 26, height: 26 }),
    svg("text", { x, y: y + 8, ...squeezed }, name),
    room.passages.length > 0 && stamp("stairs", { class: "passage", x: x + 11, y: y - 27, width: 9, height: 9 }),
  );
}

/** Numbers along the top and the left edge. @param {Square[]} squares */
function drawCoordinates(squares) {
  const used = (/** @type {keyof Square} */ axis) => [...new Set(squares.map((square) => square[axis]))];
  const [top, left] = [Math.min(...used("row")) * CELL, Math.min(...used("column")) * CELL];
  return [
    used("column").map((column) => svg("text", { x: (column + 0.5) * CELL, y: top - 1.5 }, column)),
    used("row").map((row) => svg("text", { x: left - 3.5, y: (row + 0.5) * CELL + 1.5 }, row)),
  ];
}

/** A pawn that nobody plays can still be summoned. @param {Player | undefined} player @param {number} seat */
const drawPawn = (player, seat) =>
  svg(
    "g",
    { class: `pawn color-${PAWN_COLORS[seat]} ${player ? "" : "idle"} ${player?.isYou ? "yours" : ""}` },
    player?.isYou && svg("circle", { class: "halo", r: 9.5, cy: -1 }),
    stamp(player?.picture ?? "pawn", { x: -PAWN / 2, y: -PAWN / 2 - 1.5, width: PAWN, height: PAWN }),
    player?.picture === "pawn" && svg("text", { y: 4.4 }, [...player.name][0]),
  );

/** @param {Floor} plan @param {Player[]} cast */
export function floor({ rooms, corridors }, cast) {
  const squaresOf = (/** @type {Spot} */ spot) => (spot.kind === "room" ? rooms[spot.room].squares : [spot]);
  const squares = [...corridors, ...rooms.flatMap((room) => room.squares)];

  /** Pawns in a room stand in a row under its name. @param {Spot} spot @param {number} seat @param {Spot[]} places */
  function position(spot, seat, places) {
    const { x, y } = centre(squaresOf(spot));
    if (spot.kind === "corridor") return `translate(${x}px, ${y}px)`;
    const company = places.flatMap((place, other) =>
      other === seat || (place.kind === "room" && place.room === spot.room) ? other : [],
    );
    const step = Math.min(13, 42 / company.length);
    return `translate(${x + step * (company.indexOf(seat) - (company.length - 1) / 2)}px, ${y + 19}px)`;
  }

  const [targets, ticks, coordinates] = ["targets", "ticks", "coordinates"].map((name) => svg("g", { class: name }));
  const pawns = PAWN_COLORS.map((_, seat) => drawPawn(cast[seat], seat));
  /** Asking a pawn for its animations would lay the page out. @type {Animation[]} */
  const walks = [];
  const isMiddleFree = !squares.some(
    ({ row, column }) => Math.abs(row - MIDDLE.row) < 2 && Math.abs(column - MIDDLE.column) < 3,
  );
  const element = svg(
    "svg",
    { class: "floor", viewBox: around(squares), role: "img", "aria-label": t("clue.board") },
    svg("path", { class: "corridor", d: area(corridors) }),
    rooms.map(drawRoom),
    isMiddleFree &&
      stamp("envelope", { x: centre([MIDDLE]).x - 21, y: centre([MIDDLE]).y - 21, width: 42, height: 42 }),
    targets,
    ticks,
    coordinates,
    pawns.toSorted((one, other) => Number(one.matches(".yours")) - Number(other.matches(".yours"))),
  );

  return {
    element,
    /** @param {boolean} isShown */
    showCoordinates: (isShown) => fill(coordinates, isShown && drawCoordinates(squares)),
    /** @param {number[]} visited rooms */
    tick(visited) {
      const badge = (/** @type {{x: number, y: number}} */ { x, y }) => [
        svg("circle", { cx: x - 14, cy: y - 20, r: 6 }),
        stamp("tick", { x: x - 18.5, y: y - 24.5, width: 9, height: 9 }),
      ];
      fill(
        ticks,
        visited.map((room) => badge(centre(rooms[room].squares))),
      );
    },
    /** The walker follows its path once the dice have fallen, and any other pawn that has moved is pulled there.
     * @param {Frame} frame @param {number} duration */
    show({ places, happening, out }, duration) {
      pawns.forEach((pawn, seat) => {
        const [from, to] = [pawn.style.transform, position(places[seat], seat, places)];
        pawn.style.transform = to;
        pawn.classList.toggle("out", out[seat] === true);
        walks[seat]?.cancel();
        if (!from || from === to || duration === 0 || prefersStillness()) return;
        const isWalker = happening.kind === "walk" && happening.seat === seat;
        const steps = isWalker
          ? happening.path.map((spot) => position(spot, seat, places))
          : [`${from} scale(1.8)`, `${to} scale(1.8)`];
        const delay = isWalker && !cast[seat].isYou ? duration / 4 : 0;
        const timing = {
          duration: (isWalker ? 0.9 : 0.4) * duration - delay,
          delay,
          fill: /** @type {const} */ ("backwards"),
          easing: "ease-in-out",
        };
        walks[seat] = pawn.animate(
          [from, ...steps, to].map((transform) => ({ transform })),
          timing,
        );
      });
    },
    /** @param {Spot[]} destinations @param {{room: number, to: Spot}[]} headings @param {(spot: Spot) => unknown} choose */
    light(destinations, headings, choose) {
      const target = (/** @type {string} */ kind, /** @type {Square[]} */ squares, /** @type {Spot} */ to) =>
        svg("path", { class: `target ${kind}`, d: area(squares), onclick: () => choose(to) });
      fill(
        targets,
        headings.map(({ room, to }) => target("far", rooms[room].squares, to)),
        destinations.map((spot) => target(spot.kind === "room" ? "near" : "square", squaresOf(spot), spot)),
      );
    },
  };
}
