// Which language the pages are in: that of `?lang=`, or else the one that was chosen here, or else the browser's.

import { parseOrNothing, save } from "../storage/items.js";
import { speak } from "../words.js";

const languageOf = (/** @type {string} */ tag) => tag.toLowerCase().split("-")[0];
const fetchLocale = async (/** @type {string} */ name) =>
  (await fetch(new URL(`../../locales/${name}.json`, import.meta.url))).json();

/** Not by `load`, which needs words for its errors. */
function chosenHere() {
  try {
    return `${Object(parseOrNothing(localStorage["deduce.language"])).data}`;
  } catch {
    return "";
  }
}

export async function speakReadersLanguage() {
  /** @type {string[]} */
  const languages = await fetchLocale("list");
  const wishes = [new URLSearchParams(location.search).get("lang") ?? "", chosenHere(), ...navigator.languages];
  const language = wishes.map(languageOf).find((wish) => languages.includes(wish)) ?? "en";
  // The English is British, and has no comma before "and".
  const regional = language === "en" ? "en-GB" : navigator.languages.find((tag) => languageOf(tag) === language);
  speak(await fetchLocale(language), regional ?? language, languages);
  document.documentElement.lang = language;
}

/** Every page has stored all that it shows, so it is simply loaded again. @param {string} chosen */
export function chooseLanguage(chosen) {
  save(localStorage, "language", chosen);
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
}
