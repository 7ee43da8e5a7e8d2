// The service's refusals in words.

import { sentences, t } from "./words.js";

/** @import { Flaw, Refusal } from "./service.js" */

/** @param {Flaw} flaw */
const flawInWords = ({ place, cause }) =>
  place.reduceRight(
    (inner, step) => t(`within.${step.kind}`, { ...step, cause: inner }),
    t(`flaw.${cause.kind}`, cause),
  );

/** @param {Refusal} refusal @returns {string} */
export function refusalInWords(refusal) {
  switch (refusal.kind) {
    case "flaw":
      return flawInWords(refusal.flaw);
    case "illegal":
      return t(`illegal.${refusal.rule.kind}`);
    case "bad_guess":
      return t("refusal.bad_guess", { ...refusal, cause: refusalInWords(refusal.cause) });
    case "game_code_form":
    case "log_event":
      return sentences(t(`refusal.${refusal.kind}`, refusal), refusal.cause && refusalInWords(refusal.cause));
    default:
      return t(`refusal.${refusal.kind}`, refusal);
  }
}
