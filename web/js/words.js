// Every sentence comes whole from a catalogue in `locales`, which is in i18next's JSON format. `docs/languages.md` has its rules.
//
// A message names its values as {{name}}, and says how to write one as {{count, number}} or {{cards, list}}.
// One with a `count` has a form for each plural, as `guesses_one` and `guesses_other`.

/** @import { Child } from "./core/nodes.js" */
/** @typedef {keyof typeof import("../../crates/words/locales/en.json")} Entry */
/** @template E @typedef {E extends `${infer Key}_one` ? Key : E extends `${string}_other` ? never : E} WithoutPlural */
/** The type checker refuses a key that the catalogue lacks. @typedef {WithoutPlural<Entry>} Key */

const PLACEHOLDER = /\{\{(.+?)\}\}/;
/** Values with these names are cards, or lists of them. */
const CARD_VALUES = ["card", "cards", "suspect", "weapon", "room", "rooms"];

/** @param {string} locale */
function formatsOf(locale) {
  const [numbers, allOf] = [new Intl.NumberFormat(locale), new Intl.ListFormat(locale)];
  const anyOf = new Intl.ListFormat(locale, { type: "disjunction" });
  /** @type {Record<string, (value: unknown) => string>} */
  const formats = {
    number: (value) => numbers.format(/** @type {number | bigint} */ (value)),
    list: (value) => allOf.format(/** @type {string[]} */ (value)),
    "list(type: 'disjunction')": (value) => anyOf.format(/** @type {string[]} */ (value)),
  };
  return { locale, formats, plurals: new Intl.PluralRules(locale) };
}

/** @type {Record<string, string>} */
let messages = {};
let conventions = formatsOf("en-GB");
let translatesCards = true;
/** @type {[string, string][]} */
let languages = [];

/** Nothing can be said before this. @param {Record<string, string>} chosen a catalogue
 * @param {string} locale for numbers, dates and lists @param {string[]} all the codes of the catalogues */
export function speak(chosen, locale, all) {
  const ownName = (/** @type {string} */ code) => new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  [messages, conventions] = [chosen, formatsOf(locale)];
  languages = all.map((code) => [code, ownName(code).replace(/^./, (initial) => initial.toUpperCase())]);
}

export const language = () => conventions.locale.split("-")[0];

/** Each goes by its own name. */
export const languagesByName = () => languages;

/** The whole catalogue, for the service to fill a printed sheet with. */
export const catalogue = () => ({ language: language(), messages });

/** A game stores the classic cards in English, and shows them in the reader's language. A notepad has the cards of a real box.
 * @param {boolean} isOn */
export function translateCards(isOn) {
  translatesCards = isOn;
}

/** @param {string} card @param {string} form such as `in`, for "in der Küche" */
export function cardInWords(card, form = "card") {
  const known = translatesCards && messages[`${form}.${card.toLowerCase().replace(".", "").replace(" ", "_")}`];
  return known || (messages[`${form}.other`] ?? "{{name}}").replace("{{name}}", () => card);
}

/** A colour that the catalogue lacks is a digit, or a person's own word. @param {string} name */
export const colorInWords = (name) => messages[`color.${name}`] ?? name;

/** @param {string} name @param {unknown} value @param {string | undefined} format */
function written(name, value, format) {
  const { formats } = conventions;
  if (format && !formats[format]) return cardInWords(`${value}`, format);
  const own = !CARD_VALUES.includes(name)
    ? value
    : Array.isArray(value)
      ? value.map((card) => cardInWords(card))
      : cardInWords(`${value}`);
  return format ? formats[format](own) : /** @type {Child} */ (own);
}

/** A message whose values may be elements, such as pegs.
 * @param {Key} key @param {Record<string, unknown>} values @returns {Child[]} */
export function rich(key, values = {}) {
  const plural = () =>
    messages[`${key}_${conventions.plurals.select(Number(values.count))}`] ?? messages[`${key}_other`];
  // Splitting leaves the placeholders at the odd places.
  return (messages[key] ?? plural() ?? key).split(PLACEHOLDER).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const [name, format] = piece.split(", ");
    if (values[name] === undefined) throw new Error(`The message ${key} needs a value for ${name}.`);
    return written(name, values[name], format);
  });
}

/** @param {Key} key @param {Record<string, unknown>} values */
export const t = (key, values = {}) => rich(key, values).join("");

/** Whole sentences, one after another. @param {(string | false | null | undefined)[]} list */
export const sentences = (...list) => list.filter(Boolean).join(" ");

/** @param {string | number} time */
export const dateInWords = (time) =>
  new Date(time).toLocaleString(conventions.locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} number @param {number} digits after the point */
export const decimal = (number, digits) =>
  number.toLocaleString(conventions.locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** The local date, as 20261231. @param {number} time */
export const dayOf = (time) => new Date(time).toLocaleDateString("sv").replaceAll("-", "");

/** Such as "Saturday 2 January". @param {number} time */
export const dayInWords = (time) =>
  new Date(time).toLocaleDateString(conventions.locale, { weekday: "long", day: "numeric", month: "long" });
