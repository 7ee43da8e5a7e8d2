// Moving a seat to another browser: by a link that holds its key, or by asking somebody at the table.

import { Refusal } from "../core/answers.js";
import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { button, line, PRIMARY, soft } from "../ui/controls.js";
import { closing, menuItem, toShow } from "../ui/dialogs.js";
import { share } from "../ui/share.js";
import { t } from "../words.js";
import { arrange } from "./following.js";
import { keepSeat, keysFor } from "./seats.js";

/** @import { State } from "../core/state.js" */
/** @import { OpenClaim, Party } from "../service.js" */
/** @import { AtTable } from "./following.js" */

const KEYS = /^[0-9a-f]{32}(\.[0-9a-f]{32}){0,6}$/;

/** Keeps the keys of a link to a seat, beside any that this browser has.
 * @template {State} S @param {S} state @param {string} table @param {string} linked */
export function takeKeys(state, table, linked) {
  const keys = [...new Set([...keysFor(state.stored.seats, table), ...linked.split(".")])].slice(-7);
  return KEYS.test(linked) ? keepSeat(state, table, { keys }) : state;
}

/** This page's key is kept before it is used, so that asking again after a lost answer takes no second chair.
 * @template {AtTable} S @param {S} state @returns {[S, string]} */
export function withKey(state) {
  const { keys, id } = state.table;
  return keys.length > 0 ? [state, keys[0]] : [keepSeat(state, id, { keys: [state.random[0]] }), state.random[0]];
}

/** @param {AtTable} state */
const ownLink = (state) => ({
  title: t("moving.title"),
  body: () => [
    h("p", {}, t("moving.about")),
    share(state, t("moving.link"), `#/clue/${state.table.id}/${state.table.keys.join(".")}`),
  ],
});

export const moveButton = () => menuItem(t("moving.title"), toShow(ownLink));

/** @param {AtTable} state @param {number} seat */
function claim(state, seat) {
  const [keyed, key] = withKey(state);
  return arrange(keyed, { kind: "claim", seat, key });
}

/** @param {AtTable} state */
function whoAreYou({ table }) {
  const people = (table.news?.party?.sitters ?? []).flatMap(({ name, is_person }, seat) =>
    is_person ? button(t("company.i_am", { name }), closing(to(claim, seat))) : [],
  );
  return {
    title: t("moving.ask"),
    body: () => [h("p", {}, t("moving.ask_about")), h("div", { class: "menu" }, people)],
  };
}

/** For a page with no seat. @param {Party} party */
export const askButton = ({ claims, sitters }) =>
  sitters.some(({ is_person }) => is_person) &&
  !claims.some(({ is_yours }) => is_yours) &&
  button(t("moving.ask"), toShow(whoAreYou));

/** Somebody else may have answered first. @param {AtTable} state @param {unknown} answer */
function settled(state, answer) {
  if (answer instanceof Refusal && answer.reason.kind !== "no_such_claim") throw answer;
  return state;
}

/** @param {Party} party */
export function claimNotices({ claims, sitters }) {
  /** @param {OpenClaim} claim */
  function notice({ seat, code, is_yours }) {
    const values = { name: sitters[seat].name, code: `${code}` };
    const answer = (/** @type {boolean} */ agrees) => to(arrange, { kind: "settle", code, agrees }, settled);
    if (is_yours) return soft(t("moving.waiting", values));
    const answers = line(button(t("moving.refuse"), answer(false)), button(t("moving.agree"), answer(true), PRIMARY));
    return h("div", { key: code }, h("p", {}, t("moving.asks", values)), answers);
  }
  return claims.map(notice);
}
