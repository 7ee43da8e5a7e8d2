// Which language the pages are in: that of `?lang=`, or else the one that was chosen here, or else the browser's.

import { select } from "./dom.js";
import { parseOrNothing, save } from "./storage/items.js";
import { loadWords, t } from "./words.js";

/** The codes of the catalogues. */
let languages = ["en"];
let language = "en";

const languageOf = (/** @type {string} */ tag) => tag.toLowerCase().split("-")[0];

/** Not by `load`, which needs words for its errors. */
function chosenHere() {
  try {
    return `${Object(parseOrNothing(localStorage["deduce.language"])).data}`;
  } catch {
    return "";
  }
}

export async function speakReadersLanguage() {
  languages = await (await fetch(new URL("../locales/list.json", import.meta.url))).json();
  const wishes = [new URLSearchParams(location.search).get("lang") ?? "", chosenHere(), ...navigator.languages];
  language = wishes.map(languageOf).find((wish) => languages.includes(wish)) ?? "en";
  // The English is British, and has no comma before "and".
  const regional = language === "en" ? "en-GB" : navigator.languages.find((tag) => languageOf(tag) === language);
  await loadWords(language, regional ?? language);
  document.documentElement.lang = language;
}

/** Every page has stored all that it shows, so it is simply loaded again. @param {string} chosen */
function switchTo(chosen) {
  save("language", chosen);
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
}

/** Each language goes by its own name. */
export function languageSwitch() {
  const ownName = (/** @type {string} */ code) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return /** @type {[string, string]} */ ([code, name[0].toUpperCase() + name.slice(1)]);
  };
  return select(languages.map(ownName), language, switchTo, { class: "language", "aria-label": t("language") });
}
