// A notepad's entries in words.

import { say } from "../phrases.js";
import { sentences, t } from "../words.js";

/** @import { Wording } from "../service.js" */
/** What a player of the notepad is called on the page. @typedef {(name: string) => {name: string, isYou: boolean}} Naming */

/** @type {Naming} */
export const asWritten = (name) => ({ name, isYou: false });

/** @param {{isYou: boolean}} player */
export const person = ({ isYou }) => (isYou ? "you" : "player");

/** @param {string[]} names */
export const passesInWords = (names) => names.length > 0 && t("statement.passed", { names, count: names.length });

/** @param {Wording} wording @param {Naming} naming */
export const statementInWords = ({ by_name, to_owner }, naming = asWritten) =>
  sentences(
    ...(naming === asWritten ? by_name : to_owner).map((phrase) =>
      say(phrase, { holder: (name) => naming(name).name }),
    ),
  );
