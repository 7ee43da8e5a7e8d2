// Every sentence comes whole from a catalogue in `locales`, which is in i18next's JSON format. `docs/languages.md` has its rules.
//
// A message names its values as {{name}}, and says how to write one as {{count, number}} or {{cards, the, list}}.
// One with a `count` has a form for each plural, as `guesses_one` and `guesses_other`.

import { grammarOf } from "./nouns.js";

/** @import { Child } from "./core/nodes.js" */
/** @typedef {keyof typeof import("../../crates/words/locales/en.json")} Entry */
/** @template E @typedef {E extends `${infer Key}_one` ? Key : E extends `${string}_other` ? never : E} WithoutPlural */
/** The type checker refuses a key that the catalogue lacks. @typedef {WithoutPlural<Entry>} Key */

const PLACEHOLDER = /\{\{(.+?)\}\}/;
/** Values with these names are cards, or lists of them. */
const CARD_VALUES = ["card", "cards", "known_cards", "room", "rooms"];
const PLAYER_VALUES = ["name", "names"];

/** A name that is shown as an element, such as one with its portrait. @typedef {{name: string, shown: (words: string) => Child}} Mention */

/** @param {string} locale */
const conventionsOf = (locale) => ({
  locale,
  numbers: new Intl.NumberFormat(locale),
  allOf: new Intl.ListFormat(locale),
  anyOf: new Intl.ListFormat(locale, { type: "disjunction" }),
  plurals: new Intl.PluralRules(locale),
});

/** @type {Record<string, string>} */
let messages = {};
let conventions = conventionsOf("en-GB");
let grammar = grammarOf(messages);
let translatesCards = true;
/** @type {[string, string][]} */
let languages = [];

/** Nothing can be said before this. @param {Record<string, string>} chosen a catalogue
 * @param {string} locale for numbers, dates and lists @param {string[]} all the codes of the catalogues */
export function speak(chosen, locale, all) {
  const ownName = (/** @type {string} */ code) => new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  [messages, conventions, grammar] = [chosen, conventionsOf(locale), grammarOf(chosen)];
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

/** @param {string} card */
export const cardInWords = (card) =>
  (translatesCards && messages[`card.${card.toLowerCase().replace(".", "").replace(" ", "_")}`]) || card;

/** @param {string} key @returns {key is Key} */
export const isKey = (key) => key in messages || `${key}_other` in messages;

/** A colour that the catalogue lacks is a digit, or a person's own word. @param {string} name */
export const colorInWords = (name) => messages[`color.${name}`] ?? name;

/** A suspect with a weapon in a room, or else a plain list. @param {string[]} cards in the reader's language */
function scene(cards) {
  const [suspect, weapon, room] = cards;
  const isWhole = `${cards.map(grammar.kindOf)}` === "suspect,weapon,room";
  return isWhole ? t("scene.whole", { suspect, weapon, room }) : t("scene.other", { cards });
}

/** Each makes one text of a value's items. @type {Record<string, (items: string[]) => string>} */
const FORMATS = {
  list: (items) => conventions.allOf.format(items),
  or: (items) => conventions.anyOf.format(items),
  nor: (items) => (t("list.nor") === t("list.or") ? FORMATS.or(items) : items.join(` ${t("list.nor")} `)),
  sentences: (items) => items.join(" "),
  scene,
};

/** Any format that `FORMATS` lacks is a form of a noun.
 * @param {string} name @param {unknown} value @param {string[]} formats @returns {Child} */
function written(name, value, formats) {
  if (formats[0] === "number") return conventions.numbers.format(/** @type {number | bigint} */ (value));
  // Only in games are any players animals.
  const role = !PLAYER_VALUES.includes(name) ? "card" : translatesCards ? "animal" : "person";
  const inForm = (/** @type {string} */ form) => (/** @type {string} */ item, /** @type {number} */ place) =>
    grammar.inForm(item, role, place === 0 ? form : form.toLowerCase());
  if (value instanceof Object && "shown" in value) {
    const mention = /** @type {Mention} */ (value);
    return mention.shown(`${written(name, mention.name, formats)}`);
  }
  if (formats.length === 0 && !CARD_VALUES.includes(name)) return /** @type {Child} */ (value);
  const items = [value].flat().map((item) => (CARD_VALUES.includes(name) ? cardInWords(`${item}`) : `${item}`));
  return formats
    .reduce((items, format) => (FORMATS[format] ? [FORMATS[format](items)] : items.map(inForm(format))), items)
    .join("");
}

/** A message whose values may be elements, such as pegs.
 * @param {Key} key @param {Record<string, unknown>} values @returns {Child[]} */
export function rich(key, values = {}) {
  const plural = () =>
    messages[`${key}_${conventions.plurals.select(Number(values.count))}`] ?? messages[`${key}_other`];
  // Splitting leaves the placeholders at the odd places.
  return (messages[key] ?? plural() ?? key).split(PLACEHOLDER).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const [name, ...formats] = piece.split(", ");
    if (values[name] === undefined) throw new Error(`The message ${key} needs a value for ${name}.`);
    return written(name, values[name], formats);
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
