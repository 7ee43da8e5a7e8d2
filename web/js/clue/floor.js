// The Clue board as a drawing, for any map.

import { glide } from "../browser/motion.js";
import { h, remembered } from "../core/nodes.js";
import { stamp } from "../ui/art.js";
import { cardInWords, t } from "../words.js";
import { pictureOf } from "./cards.js";
import { PAWN_COLORS } from "./cast.js";
import { roomName } from "./events.js";

/** @import { Message } from "../core/state.js" */
/** @import { Floor, Question, Room, Spot, Square } from "../service.js" */
/** @import { Table } from "./following.js" */
/** @import { Player } from "./cast.js" */

/** The side of a square, in the drawing's units. */
const CELL = 10;
/** About the width of a letter of a room's name. */
const LETTER = 4.2;
const PAWN = 15;
/** The side of the box that a pawn is drawn in. */
const PAWN_BOX = 22;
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
  return { x, y, width, height };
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
  return h(
    "g",
    { class: `room room-${number}` },
    h("path", { class: "ground", d: area(room.squares) }),
    h("path", { class: "door", d: area(room.doors) }),
    h("path", { class: "wall", d: walls(room) }),
    picture && stamp(picture, { x: x - 13, y: y - 25, width: 26, height: 26 }),
    h("text", { x, y: y + 8, ...squeezed }, name),
    room.passages.length > 0 && stamp("stairs", { class: "passage", x: x + 11, y: y - 27, width: 9, height: 9 }),
  );
}

/** Numbers along the top and the left edge. @param {Square[]} squares */
function drawCoordinates(squares) {
  const used = (/** @type {keyof Square} */ axis) => [...new Set(squares.map((square) => square[axis]))];
  const [top, left] = [Math.min(...used("row")) * CELL, Math.min(...used("column")) * CELL];
  return [
    used("column").map((column) => h("text", { x: (column + 0.5) * CELL, y: top - 1.5 }, column)),
    used("row").map((row) => h("text", { x: left - 3.5, y: (row + 0.5) * CELL + 1.5 }, row)),
  ];
}

/** What never changes during a game. @param {Floor} plan @param {boolean} hasCoordinates */
function drawHouse({ rooms, corridors }, hasCoordinates) {
  const squares = [...corridors, ...rooms.flatMap((room) => room.squares)];
  const isMiddleFree = !squares.some(
    ({ row, column }) => Math.abs(row - MIDDLE.row) < 2 && Math.abs(column - MIDDLE.column) < 3,
  );
  const { x, y } = centre([MIDDLE]);
  const house = h(
    "g",
    {},
    h("path", { class: "corridor", d: area(corridors) }),
    rooms.map(drawRoom),
    isMiddleFree && stamp("envelope", { x: x - 21, y: y - 21, width: 42, height: 42 }),
    h("g", { class: "coordinates" }, hasCoordinates && drawCoordinates(squares)),
  );
  return { house, box: around(squares), centres: rooms.map((room) => centre(room.squares)) };
}
const houseOf = remembered(drawHouse);

/** A pawn that nobody plays can still be summoned. @param {Player | undefined} player */
const drawPawn = (player) => [
  player?.isYou && h("circle", { class: "halo", r: 9.5, cy: -1 }),
  stamp(player?.picture ?? "pawn", { x: -PAWN / 2, y: -PAWN / 2 - 1.5, width: PAWN, height: PAWN }),
  player?.picture === "pawn" && h("text", { y: 4.4 }, [...player.name][0]),
];

/** Each is a drawing of its own, which moves without the house being painted again. The walker follows its path once the
 * dice have fallen, and any other pawn that has moved is pulled there.
 * @param {ReturnType<typeof drawHouse>} house @param {Table} table */
function pawns({ box, centres }, { cast, frames, position, duration, setup }) {
  const [{ places, happening, out }, before] = [frames[position ?? 0], frames[(position ?? 0) - 1]];
  /** Pawns in a room stand in a row under its name. @param {Spot} spot @param {number} seat @param {Spot[]} places */
  function shiftTo(spot, seat, places) {
    const isInRoom = spot.kind === "room";
    const { x, y } = isInRoom ? centres[spot.room] : centre([spot]);
    const company = places.flatMap((place, other) =>
      other === seat || (isInRoom && place.kind === "room" && place.room === spot.room) ? other : [],
    );
    const aside = Math.min(13, 42 / company.length) * (company.indexOf(seat) - (company.length - 1) / 2);
    const [right, down] = [x + aside - box.x - box.width / 2, y + (isInRoom ? 19 : 0) - box.y - box.height / 2];
    return `translate(${(100 * right) / PAWN_BOX - 50}%, ${(100 * down) / PAWN_BOX - 50}%)`;
  }
  /** @param {number} suspect @param {number} seat */
  function pawn(suspect, seat) {
    const [player, end] = [cast[seat], shiftTo(places[seat], seat, places)];
    const start = before && duration > 0 ? shiftTo(before.places[seat], seat, before.places) : end;
    const isWalker = happening.kind === "walk" && happening.seat === seat;
    const way = isWalker
      ? happening.path.map((spot) => shiftTo(spot, seat, places))
      : [`${start} scale(1.8)`, `${end} scale(1.8)`];
    const delay = isWalker && !player.isYou ? duration / 4 : 0;
    const run = (/** @type {Element} */ element) =>
      glide(element, start === end ? [] : [start, ...way, end], (isWalker ? 0.9 : 0.4) * duration - delay, delay);
    const kinds = [!player && "idle", player?.isYou && "yours", out[seat] && "out"].filter(Boolean).join(" ");
    const viewBox = `${-PAWN_BOX / 2} ${-PAWN_BOX / 2} ${PAWN_BOX} ${PAWN_BOX}`;
    const attributes = {
      class: `pawn color-${PAWN_COLORS[suspect]} ${kinds}`,
      style: `transform: ${end}`,
      whenDrawn: { key: position, run },
    };
    return h("div", attributes, h("svg", { viewBox }, drawPawn(player)));
  }
  const style = `--side: calc(${PAWN_BOX} * min(100cqw / ${box.width}, 100cqh / ${box.height}))`;
  return h("div", { class: "pawns", "aria-hidden": "true", style }, setup?.suspects.map(pawn));
}

/** @param {Floor} plan @param {Table} table
 * @param {{hasCoordinates: boolean, visited: number[], move: (Question & {kind: "move"}) | null, goTo: (spot: Spot) => Message}} marks */
export function floor(plan, table, { hasCoordinates, visited, move, goTo }) {
  const drawn = houseOf(plan, hasCoordinates);
  const { x, y, width, height } = drawn.box;
  const target = (/** @type {string} */ kind, /** @type {Square[]} */ squares, /** @type {Spot} */ spot) =>
    h("path", { class: `target ${kind}`, d: area(squares), onclick: goTo(spot) });
  const targets = move && [
    move.headings.map(({ room, to }) => target("far", plan.rooms[room].squares, to)),
    move.destinations.map((spot) =>
      spot.kind === "room" ? target("near", plan.rooms[spot.room].squares, spot) : target("square", [spot], spot),
    ),
  ];
  const ticks = visited
    .map((room) => drawn.centres[room])
    .map(({ x, y }) => [
      h("circle", { cx: x - 14, cy: y - 20, r: 6 }),
      stamp("tick", { x: x - 18.5, y: y - 24.5, width: 9, height: 9 }),
    ]);
  const attributes = {
    class: "floor",
    viewBox: `${x} ${y} ${width} ${height}`,
    role: "img",
    "aria-label": t("clue.board"),
  };
  return [
    h("svg", attributes, drawn.house, h("g", {}, targets), h("g", { class: "ticks" }, ticks)),
    pawns(drawn, table),
  ];
}
