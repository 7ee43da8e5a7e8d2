// A notepad's entries in words.

import { say } from "../phrases.js";
import { sentences, t } from "../words.js";

/** @import { Wording } from "../service.js" */
/** What a player of the notepad is called on the page. @typedef {(name: string) => {name: string, isYou: boolean}} Naming */

/** @type {Naming} */
export const asWritten = (name) => ({ name, isYou: false });

/** @param {{isYou: boolean}} player */
export const person = ({ isYou }) => (isYou ? "you" : "player");

/** In turn order, with the reader in a sentence of their own. @param {{name: string, isYou: boolean}[]} players */
export function passesInWords(players) {
  const [all, own] = [players.map(({ name }) => name), players.findIndex(({ isYou }) => isYou)];
  const passed = (/** @type {string[]} */ names) =>
    names.length > 0 && t("statement.passed", { names, count: names.length });
  return own < 0
    ? passed(all)
    : sentences(passed(all.slice(0, own)), t("statement.you_passed"), passed(all.slice(own + 1)));
}

/** @param {Wording} wording @param {Naming} naming */
export const statementInWords = ({ by_name, to_owner }, naming = asWritten) =>
  sentences(
    ...(naming === asWritten ? by_name : to_owner).map((phrase) =>
      say(phrase, { holder: (name) => naming(name).name }),
    ),
  );
