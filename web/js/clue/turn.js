// What a person is asked on their turn. The legal choices come from the service.

import { art } from "../art.js";
import { confirmed, dialog } from "../dialogs.js";
import { button, field, fill, h, line, PRIMARY, QUIET, select } from "../dom.js";
import { rich, t } from "../words.js";
import { cardFace, pictureOf } from "./cards.js";
import { nameTag } from "./cast.js";
import { roomName } from "./events.js";
import { picker } from "./picker.js";
import { dice } from "./spotlight.js";

/** @import { Child } from "../dom.js" */
/** @import { Choice, Frame, Question, Spot } from "../service.js" */
/** @import { Notes } from "./notes.js" */

/** @typedef {object} Asking
 * @property {import("./events.js").Scene} scene
 * @property {Frame} frame
 * @property {number} seat
 * @property {Notes | null} notes
 * @property {(choice: Choice) => unknown} decide
 * @property {Child} aside what stands beside the heading
 */

/** More rooms than this are offered in the list of places only. */
const ROOM_BUTTONS = 2;

/** @param {Child} title @param {Child} aside */
export const headline = (title, aside = null) => h("div", { class: "line spread" }, h("h2", {}, title), aside);

/** @param {Question & {kind: "declare"}} question @param {Asking} asking */
function declare({ may_roll, without_roll }, { scene, frame, seat, decide, aside }) {
  const here = frame.places[seat];
  /** @param {Spot} to */
  function way(to) {
    const isPassage = to.kind === "room" && !(here.kind === "room" && here.room === to.room);
    const label = isPassage ? t("turn.passage", { room: roomName(scene.rooms[to.room]) }) : t("turn.stay");
    return button(label, () => decide({ kind: "go_without_roll", to }), may_roll ? {} : PRIMARY);
  }
  const player = scene.cast[seat];
  const title = player.isYou ? t("turn.yours") : rich("turn.of", { name: nameTag(player) });
  return [
    headline(title, aside),
    line(may_roll && button(t("turn.roll"), () => decide({ kind: "roll" }), PRIMARY), without_roll.map(way)),
  ];
}

/** The board's choices in words. @param {Question & {kind: "move"}} question @param {Asking} asking */
function move({ roll, destinations, headings }, { scene: { rooms }, frame, decide }) {
  /** @param {number} room @param {string} label @param {Spot} to @param {() => void} close */
  function way(room, label, to, close, attributes = {}) {
    const go = () => {
      close();
      return decide({ kind: "move", to });
    };
    const picture = pictureOf(rooms[room].card ?? "");
    return button([picture && art(picture), label], go, { "data-key": label, ...attributes });
  }
  const entrances = (/** @type {() => void} */ close) =>
    destinations.flatMap((to) =>
      to.kind === "room" ? way(to.room, t("turn.enter", { room: roomName(rooms[to.room]) }), to, close, PRIMARY) : [],
    );
  const squares = destinations.filter((spot) => spot.kind === "corridor");
  const places = () =>
    dialog(t("turn.where"), (close) => {
      const list = select(
        squares.map((square, index) => [`${index}`, t("turn.square", square)]),
        0,
        () => {},
      );
      const goThere = () => {
        close();
        return decide({ kind: "move", to: squares[list.selectedIndex] });
      };
      const toward = headings.map(({ room, to, steps_left }) =>
        way(room, t("turn.toward", { room: roomName(rooms[room]), count: steps_left }), to, close),
      );
      return [
        h("div", { class: "menu" }, entrances(close), toward),
        squares.length > 0 && line(field(t("turn.exact_square"), list), button(t("turn.go_there"), goThere)),
      ];
    });
  const near = entrances(() => {}).slice(0, ROOM_BUTTONS);
  const more = button(
    near.length > 0 ? t("turn.elsewhere") : t("turn.choose_room"),
    places,
    near.length > 0 ? QUIET : {},
  );
  const title = roll > 0 ? [dice(roll, frame.turn), t("turn.rolled", { roll })] : t("turn.where");
  return near.length > 0
    ? [headline(title, more), line(near)]
    : [headline(title), h("p", { class: "soft" }, t("turn.tap_a_room")), line(more)];
}

/** @param {Question & {kind: "suggest"}} question @param {Asking & {notes: Notes}} asking */
function suggest({ room, barred }, { notes, decide, aside }) {
  const [suspects, weapons, rooms] = notes.categories;
  const choosing = picker({
    categories: [suspects, weapons, room ? [room] : rooms],
    markOf: notes.markOf,
    chosen: [],
    verb: t("turn.suggest"),
    send: (cards) => decide({ kind: "suggest", cards }),
    barred,
    other: room && button(t("turn.no_suggestion"), () => decide({ kind: "pass" }), QUIET),
  });
  notes.onChange = choosing.draw;
  return [room ? headline(t("turn.suggest_in", { room })) : headline(t("turn.suggest_any"), aside), choosing.element];
}

/** @param {Asking & {notes: Notes}} asking */
function endOfTurn({ notes, decide }) {
  const element = h("div", { class: "ending-turn" });
  /** @param {string[]} cards */
  async function accuse(cards) {
    const warning = [
      h(
        "div",
        { class: "fan" },
        cards.map((card) => cardFace(card)),
      ),
      h("p", {}, t("turn.accuse_warning")),
    ];
    if (await confirmed(t("turn.accuse_title"), warning, t("turn.accuse_yes"))) decide({ kind: "accuse", cards });
  }
  const known = () => notes.categories.flat().filter((card) => notes.markOf(card) === "in");
  function choose() {
    const options = {
      categories: notes.categories,
      markOf: notes.markOf,
      chosen: known(),
      verb: t("turn.accuse"),
      send: accuse,
      barred: [],
    };
    const choosing = picker({ ...options, other: button(t("cancel"), offer, QUIET) });
    notes.onChange = choosing.draw;
    fill(element, headline(t("turn.accuse_what")), choosing.element);
  }
  function offer() {
    const isSure = known().length === notes.categories.length;
    notes.onChange = offer;
    const end = button(t("turn.end"), () => decide({ kind: "pass" }), isSure ? {} : PRIMARY);
    fill(
      element,
      headline(isSure ? t("turn.solved") : t("turn.anything_else")),
      line(button(t("turn.accuse_open"), choose, isSure ? PRIMARY : {}), end),
    );
  }
  offer();
  return element;
}

/** @param {Question} question @param {Asking} asking */
export function turn(question, asking) {
  const { notes, scene, decide } = asking;
  if (question.kind === "declare") return declare(question, asking);
  if (question.kind === "move") return move(question, asking);
  if (!notes) return null;
  if (question.kind === "suggest") return suggest(question, { ...asking, notes });
  if (question.kind === "accuse") return endOfTurn({ ...asking, notes });
  const choice = (/** @type {string} */ card) =>
    cardFace(card, { onclick: () => decide({ kind: "show", card }), "data-key": card });
  return [
    headline(rich("turn.show", { name: nameTag(scene.cast[question.to]) })),
    h(
      "div",
      { class: "choices showing" },
      question.held.map(choice),
      h("p", { class: "soft" }, t("turn.asked_for", { cards: question.suggestion })),
    ),
  ];
}
