// The service's refusals in words.

import { say } from "./phrases.js";
import { t } from "./words.js";

/** @param {import("./service.js").Refusal} refusal */
export const refusalInWords = (refusal) =>
  refusal.kind === "rule" ? say(refusal.phrase) : t(`refusal.${refusal.kind}`, refusal);
