// The service's phrases in words, and the steps of an argument as a list.

import { h } from "./core/nodes.js";
import { colorInWords, isKey, t } from "./words.js";

/** @import { Color, Phrase, Step, Value } from "./service.js" */
/** What a phrase's colours and holders are called here. @typedef {{palette?: Color[], holder?: (name: string) => string}} Setting */

/** @param {Value} value @param {Setting} setting */
function valueInWords({ kind, value }, setting) {
  const { palette = [], holder = String } = setting;
  if (kind === "numbers") return value.map(String);
  if (kind === "colors") return value.map((color) => colorInWords(palette[color].name));
  if (kind === "holders") return value.map((name) => holder(name));
  if (kind === "clauses") return value.map((clause) => say(clause, setting));
  return value;
}

/** `.ci/messages.js` checks that the catalogue has the service's keys. One that speaks of pegs or colours has a twin
 * under `digits.`, for Bulls and Cows. @param {Phrase} phrase @param {Setting} setting @returns {string} */
export function say({ key, values }, setting = {}) {
  const twin = setting.palette?.every(({ name, digit }) => name === digit) && key.replace(/^\w+/, "digits");
  return t(
    twin && isKey(twin) ? twin : /** @type {import("./words.js").Key} */ (key),
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value && valueInWords(value, setting)])),
  );
}

/** @param {Step[] | null} steps none if they are too many @param {Setting} setting */
export const stepList = (steps, setting) =>
  steps
    ? h(
        "ol",
        { class: "steps" },
        steps.map(({ phrase, is_in_case }) => h("li", { class: is_in_case && "case" }, say(phrase, setting))),
      )
    : h("p", { class: "soft" }, t("coach.too_many"));
