// A notepad's entries in words.

import { sentences, t } from "../words.js";

/** @import { ShownCard, Statement } from "../service.js" */

/** @param {ShownCard} showing */
export const showingInWords = ({ player: name, card }) =>
  card ? t("statement.showed", { name, card }) : t("statement.showed_unseen", { name });

/** @param {string[]} names */
export const passesInWords = (names) => names.length > 0 && t("statement.passed", { names, count: names.length });

/** @param {Statement} statement */
export function statementInWords(statement) {
  const cards = statement.kind === "lacks" ? [statement.card] : statement.cards;
  if (statement.kind === "wrong_accusation") return t("statement.wrong_accusation", { name: statement.by, cards });
  if (statement.kind !== "suggestion")
    return t(`statement.${statement.kind}.${statement.holder.kind}`, { ...statement.holder, cards });
  const { by: name, passed, showings } = statement;
  return sentences(t("statement.asked", { name, cards }), passesInWords(passed), ...showings.map(showingInWords));
}
