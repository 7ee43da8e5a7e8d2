// A notepad's entries in words.

import { sentences, t } from "../words.js";

/** @import { ShownCard, Statement } from "../service.js" */
/** What a player of the notepad is called on the page. @typedef {(name: string) => {name: string, isYou: boolean}} Naming */

/** @type {Naming} */
export const asWritten = (name) => ({ name, isYou: false });

/** @param {{isYou: boolean}} player */
export const person = ({ isYou }) => (isYou ? "you" : "player");

/** @param {string[]} names */
export const passesInWords = (names) => names.length > 0 && t("statement.passed", { names, count: names.length });

/** @param {Statement} statement @param {Naming} naming */
export function statementInWords(statement, naming = asWritten) {
  const cards = statement.kind === "lacks" ? [statement.card] : statement.cards;
  if ("holder" in statement) {
    const { holder } = statement;
    const player = holder.kind === "player" ? naming(holder.name) : null;
    return t(`statement.${statement.kind}.${player ? person(player) : holder.kind}`, { ...player, cards });
  }
  const by = naming(statement.by);
  if (statement.kind === "wrong_accusation") return t(`statement.wrong_accusation.${person(by)}`, { ...by, cards });
  const showing = (/** @type {ShownCard} */ { player, card }) =>
    card
      ? t(`statement.showed.${person(naming(player))}`, { ...naming(player), card })
      : t(`statement.showed_unseen.${person(naming(player))}`, naming(player));
  const passed = statement.passed.map(naming);
  const passes = sentences(
    passed.some(({ isYou }) => isYou) && t("statement.you_passed"),
    passesInWords(passed.filter(({ isYou }) => !isYou).map(({ name }) => name)),
  );
  return sentences(t(`statement.asked.${person(by)}`, { ...by, cards }), passes, ...statement.showings.map(showing));
}
