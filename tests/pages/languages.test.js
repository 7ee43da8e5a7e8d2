// Whole games in each language, read as sentences.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { speak, t } from "../../web/js/words.js";
import { nodesIn, wordsOf } from "./screen.js";
import { fillInTable, openTable } from "./steps.js";
import { playWholeGame } from "./whole-game.js";
import { browser, browserFrom, World } from "./world.js";

const LANGUAGES = readdirSync("crates/words/locales").map((file) => file.replace(".json", ""));
const read = (language) => JSON.parse(readFileSync(`crates/words/locales/${language}.json`));
const switchTo = (language, changes) => speak({ ...read(language), ...changes }, language, LANGUAGES);

/** Stands for the label "You", which no real sentence can be taken for. */
const YOU = "⟦you⟧";

/** A button's own label may name a column, so those are left out. */
const sentencesOn = (tab) =>
  nodesIn([tab.screen.page, tab.screen.dialogs])
    .filter(({ tag }) => ["p", "li", "h2"].includes(tag))
    .map((node) => wordsOf(node, true).replace(/\s+/g, " ").trim());

for (const language of LANGUAGES)
  test(`no sentence of a whole game in ${language} has "You" in the place of a name, or an animal without its article`, async () => {
    switchTo(language, { you: YOU });
    const seen = new Set();
    const look = (tab) => {
      assert.equal(tab.screen.trouble, "");
      for (const sentence of sentencesOn(tab)) seen.add(sentence);
    };
    await playWholeGame({ size: 4 }, "all", look);
    await playWholeGame({ game: "speed", size: 6, you: "Green" }, "seen", look);

    const labels = [YOU, `${YOU}${t("players.out")}`];
    assert.deepEqual([...seen].filter((sentence) => sentence.includes(YOU) && !labels.includes(sentence)), []);
    assert.ok([...seen].some((sentence) => sentence.includes(t("statement.you_passed"))));
    if (["en", "nl"].includes(language)) return;
    const animals = ["fox", "lion", "goose", "frog", "whale", "bat"].map((animal) => t(`animal.${animal}`));
    const bare = new RegExp(`(^|[.:,] |\\b(und|y|et|e|a|de) | à )(${animals.join("|")}) \\p{Ll}`, "u");
    assert.deepEqual([...seen].filter((sentence) => bare.test(sentence)), []);
  });

test("the list of games, and the bots that are watched, follow a change of language", async () => {
  switchTo("en");
  const tab = await openTable(new World(), browser());
  switchTo("de");
  await tab.visit("#/clue/new");
  tab.sees("Cluedo: Löwe und Gans");
  await tab.visit("#/watch");
  await tab.tap("Starten");
  assert.deepEqual(tab.read("caption"), ["Denker 1", "Meister 2", "Denker 3", "Denker 4"]);
});

test("a stored list of games opens in any language", async () => {
  switchTo("fr");
  const tab = await new World().open("#/clue/new", browserFrom("browser-seats-v1.json"));
  tab.sees("Ann, Lion et Oie");
});

test("every card of every classic edition has its picture in the notepad", async () => {
  switchTo("en");
  const editions = Object.keys(read("en")).filter((key) => key.startsWith("edition.classic"));
  for (const edition of editions) {
    const tab = await new World().open("#/notepad");
    await tab.set("Edition", edition.replace("edition.", ""));
    await fillInTable(tab, "Ann, Bo, Cy");
    await tab.tap("Start the notepad");
    const rows = nodesIn(tab.all("sheet")).filter(({ attributes }) => attributes.scope === "row");
    const pictures = nodesIn(rows).flatMap(({ attributes }) => attributes.href ?? []);
    assert.equal(new Set(pictures).size, 21, edition);
  }
});
