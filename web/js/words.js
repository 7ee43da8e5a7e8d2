// Every sentence comes whole from the catalogue, `locales/en.json`, which is in i18next's JSON format.
//
// A message names its values as {{name}}, and says how to write one as {{count, number}} or {{cards, list}}.
// One with a `count` has a form for each plural, as `guesses_one` and `guesses_other`.

/** @import { Child } from "./dom.js" */
/** @typedef {keyof typeof import("../locales/en.json")} Entry */
/** @template E @typedef {E extends `${infer Key}_one` ? Key : E extends `${string}_other` ? never : E} WithoutPlural */
/** The type checker refuses a key that the catalogue lacks. @typedef {WithoutPlural<Entry>} Key */

export const LOCALE = "en-GB";
const PLACEHOLDER = /\{\{(.+?)\}\}/;

/** @type {Record<string, string>} */
let messages = {};

/** The whole catalogue, for the service to fill a printed sheet with. */
export const catalogue = () => messages;

/** Nothing can be said until this has settled. */
export async function loadWords() {
  messages = await (await fetch(new URL("../locales/en.json", import.meta.url))).json();
}

const plurals = new Intl.PluralRules(LOCALE);
const numbers = new Intl.NumberFormat(LOCALE);
const allOf = new Intl.ListFormat(LOCALE);
const anyOf = new Intl.ListFormat(LOCALE, { type: "disjunction" });

/** @type {Record<string, (value: unknown) => string>} */
const FORMATS = {
  number: (value) => numbers.format(/** @type {number | bigint} */ (value)),
  list: (value) => allOf.format(/** @type {string[]} */ (value)),
  "list(type: 'disjunction')": (value) => anyOf.format(/** @type {string[]} */ (value)),
};

/** A message whose values may be elements, such as pegs.
 * @param {Key} key @param {Record<string, unknown>} values @returns {Child[]} */
export function rich(key, values = {}) {
  const plural = () => messages[`${key}_${plurals.select(Number(values.count))}`] ?? messages[`${key}_other`];
  // Splitting leaves the placeholders at the odd places.
  return (messages[key] ?? plural()).split(PLACEHOLDER).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const [name, format] = piece.split(", ");
    if (values[name] === undefined) throw new Error(`The message ${key} needs a value for ${name}.`);
    return format ? FORMATS[format](values[name]) : /** @type {Child} */ (values[name]);
  });
}

/** @param {Key} key @param {Record<string, unknown>} values */
export const t = (key, values = {}) => rich(key, values).join("");

/** Whole sentences, one after another. @param {(string | false | null | undefined)[]} list */
export const sentences = (...list) => list.filter(Boolean).join(" ");

/** @param {string | number} time */
export const dateInWords = (time) => new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} number @param {number} digits after the point */
export const decimal = (number, digits) =>
  number.toLocaleString(LOCALE, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** The local date, as 20261231. */
export const today = () => new Date().toLocaleDateString("sv").replaceAll("-", "");
