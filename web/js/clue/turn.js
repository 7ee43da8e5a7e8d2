// What a person is asked on their turn. The legal choices come from the service.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { art } from "../ui/art.js";
import { button, field, line, PRIMARY, QUIET, select, soft } from "../ui/controls.js";
import { closing, question as confirming, editDialog, toShow } from "../ui/dialogs.js";
import { rich, t } from "../words.js";
import { decide, pick, pickingFor } from "./answering.js";
import { cardFace, fan, pictureOf } from "./cards.js";
import { mention } from "./cast.js";
import { roomName } from "./events.js";
import { markOf } from "./marks.js";
import { picker } from "./picker.js";
import { frameOf } from "./playback.js";
import { dice } from "./spotlight.js";

/** @import { Attributes, Child } from "../core/nodes.js" */
/** @import { Message } from "../core/state.js" */
/** @import { Asked, Notepad, Question, Room, Spot } from "../service.js" */
/** @import { AtTable } from "./following.js" */
/** `aside` stands beside the heading. @typedef {{state: AtTable, prompt: number, rooms: Room[], aside: Child}} Asking */
/** @typedef {Question & {kind: "move"}} Move */

/** More rooms than this are offered in the list of places only. */
const ROOM_BUTTONS = 2;
/** The button that a new question gives the keyboard to. */
export const FIRST = { ...PRIMARY, autofocus: true };

/** @param {Child} title @param {Child} aside */
export const headline = (title, aside = null) => h("div", { class: "line spread" }, h("h2", {}, title), aside);

/** @param {Question & {kind: "declare"}} question @param {Asking} asking */
function declare({ may_roll, without_roll }, asking) {
  const [{ prompt, rooms, aside }, { table }] = [asking, asking.state];
  const { isSure = false, opener = null } = table.setup?.notepad ? readyToAccuse(asking, table.setup.notepad) : {};
  const seat = table.news?.awaited ?? 0;
  const [here, player] = [frameOf(table).places[seat], table.cast[seat]];
  /** @param {Spot} spot @param {number} place */
  function way(spot, place) {
    const isPassage = spot.kind === "room" && !(here.kind === "room" && here.room === spot.room);
    const label = isPassage ? t("turn.passage", { room: roomName(rooms[spot.room]) }) : t("turn.stay");
    const attributes = may_roll ? {} : { ...PRIMARY, autofocus: place === 0 };
    return button(label, to(decide, prompt, { kind: "go_without_roll", to: spot }), attributes);
  }
  return [
    headline(
      isSure ? t("turn.solved") : player.isYou ? t("turn.yours") : rich("turn.of", { name: mention(player) }),
      aside,
    ),
    line(
      opener,
      may_roll && button(t("turn.roll"), to(decide, prompt, { kind: "roll" }), isSure ? {} : FIRST),
      without_roll.map(way),
    ),
  ];
}

/** @param {number} prompt @param {Spot} spot */
export const goTo = (prompt, spot) => closing(to(decide, prompt, { kind: "move", to: spot }));

/** @param {Room} room @param {string} label @param {Message} message @param {Attributes} attributes */
function roomButton({ card }, label, message, attributes = {}) {
  const picture = pictureOf(card ?? "");
  return button([picture && art(picture), label], message, attributes);
}

/** @param {Move} move @param {number} prompt @param {Room[]} rooms */
const entrances = ({ destinations }, prompt, rooms) =>
  destinations
    .filter((spot) => spot.kind === "room")
    .map((spot, place) =>
      roomButton(
        rooms[spot.room],
        t("turn.enter", { room: roomName(rooms[spot.room]) }),
        goTo(prompt, spot),
        place === 0 ? FIRST : PRIMARY,
      ),
    );

/** The board's choices in words. @param {AtTable} _ @param {{move: Move, prompt: number, rooms: Room[], square?: number}} data */
function places(_, { move, prompt, rooms, square = 0 }) {
  const squares = move.destinations.filter((spot) => spot.kind === "corridor");
  const toward = move.headings.map(({ room, to: spot, steps_left: count }) =>
    roomButton(rooms[room], t("turn.toward", { room: roomName(rooms[room]), count }), goTo(prompt, spot)),
  );
  const list = select(
    squares.map((spot, index) => [`${index}`, t("turn.square", spot)]),
    square,
    (index) => to(editDialog, { square: Number(index) }),
  );
  const body = () => [
    h("div", { class: "menu" }, entrances(move, prompt, rooms), toward),
    squares.length > 0 &&
      line(field(t("turn.exact_square"), list), button(t("turn.go_there"), goTo(prompt, squares[square]))),
  ];
  return { title: t("turn.where"), body };
}

/** In the race, only a room that the player has not been in is worth going to. @param {Move} move @param {AtTable["table"]} table @returns {Move} */
function unvisitedFirst(move, table) {
  const visited = table.setup?.game === "race" ? frameOf(table).visited[table.news?.awaited ?? 0] : [];
  const rank = (/** @type {object} */ way) => Number("room" in way && visited.includes(Number(way.room)));
  const byRank = (/** @type {object} */ one, /** @type {object} */ other) => rank(one) - rank(other);
  return { ...move, destinations: move.destinations.toSorted(byRank), headings: move.headings.toSorted(byRank) };
}

/** @param {Move} move @param {Asking} asking */
function walk(move, { state, prompt, rooms }) {
  const [near, more] = [entrances(move, prompt, rooms).slice(0, ROOM_BUTTONS), toShow(places, { move, prompt, rooms })];
  const title = move.roll > 0 ? [dice(move.roll, frameOf(state.table).turn), t("turn.rolled", move)] : t("turn.where");
  return near.length > 0
    ? [headline(title, button(t("turn.elsewhere"), more, QUIET)), line(near)]
    : [headline(title), soft(t("turn.tap_a_room")), line(button(t("turn.choose_room"), more, { autofocus: true }))];
}

/** @param {Question & {kind: "suggest"}} question @param {Asking} asking @param {Notepad} notepad */
function suggest({ room, barred }, { state, prompt, aside }, notepad) {
  const [suspects, weapons, rooms] = Object.values(notepad.categories);
  const choosing = picker(pickingFor(state.table, prompt), {
    categories: [suspects, weapons, room ? [room] : rooms],
    markOf: (card) => markOf(state, notepad, card),
    verb: t("turn.suggest"),
    send: (cards) => to(decide, prompt, { kind: "suggest", cards }),
    barred,
    other: room && button(t("turn.no_suggestion"), to(decide, prompt, { kind: "pass" }), QUIET),
  });
  return [room ? headline(t("turn.suggest_in", { room })) : headline(t("turn.suggest_any"), aside), choosing];
}

/** An accusation starts from the cards that the notepad has in the envelope. @param {Asking} asking @param {Notepad} notepad */
function readyToAccuse({ state, prompt }, notepad) {
  const known = Object.values(notepad.categories).map((cards) =>
    cards.filter((card) => markOf(state, notepad, card) === "in"),
  );
  const cards = known.filter(({ length }) => length === 1).flat();
  const isSure = cards.length === known.length;
  return {
    isSure,
    opener: button(t("turn.accuse_open"), to(pick, { prompt, cards, isAccusing: true }), isSure ? FIRST : QUIET),
  };
}

/** @param {Asking} asking @param {Notepad} notepad */
function endOfTurn(asking, notepad) {
  const { isSure, opener } = readyToAccuse(asking, notepad);
  return [
    headline(isSure ? t("turn.solved") : t("turn.anything_else")),
    line(opener, button(t("turn.end"), to(decide, asking.prompt, { kind: "pass" }), isSure ? {} : FIRST)),
  ];
}

/** @param {Asking} asking @param {Notepad} notepad */
function accusation({ state, prompt }, notepad) {
  const [categories, picking] = [Object.values(notepad.categories), pickingFor(state.table, prompt)];
  const accuse = (/** @type {string[]} */ cards) =>
    toShow(confirming, {
      title: t("turn.accuse_title"),
      text: [fan(cards.map((card) => cardFace(card))), h("p", {}, t("turn.accuse_warning"))],
      yes: t("turn.accuse_yes"),
      message: to(decide, prompt, { kind: "accuse", cards }),
    });
  const choosing = picker(picking, {
    categories,
    verb: t("turn.accuse"),
    send: accuse,
    barred: [],
    markOf: (card) => markOf(state, notepad, card),
    other: button(t("cancel"), to(pick, { prompt, cards: [] }), QUIET),
  });
  return [headline(t("turn.accuse_what")), choosing];
}

/** @param {AtTable} state @param {Asked} asked @param {Child} aside */
export function turn(state, { prompt, question }, aside) {
  const { setup, cast } = state.table;
  const asking = { state, prompt, aside, rooms: setup?.floor.rooms ?? [] };
  if (setup?.notepad && pickingFor(state.table, prompt).isAccusing) return accusation(asking, setup.notepad);
  if (question.kind === "declare") return declare(question, asking);
  if (question.kind === "move") return walk(unvisitedFirst(question, state.table), asking);
  if (!setup?.notepad) return null;
  if (question.kind === "suggest") return suggest(question, asking, setup.notepad);
  if (question.kind === "accuse") return endOfTurn(asking, setup.notepad);
  const choice = (/** @type {string} */ card, /** @type {number} */ place) =>
    cardFace(card, { onclick: to(decide, prompt, { kind: "show", card }), autofocus: place === 0 });
  return [
    headline(rich("turn.show", { name: mention(cast[question.to]) })),
    h(
      "div",
      { class: "choices showing" },
      question.held.map(choice),
      soft(t("turn.asked_for", { cards: question.suggestion })),
    ),
  ];
}
