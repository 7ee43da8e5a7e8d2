// Every screen in a made-up, longer language, and the choice among the real ones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inView, pages, playClue, preset, press, QUICK_CLUE, SMALL_PHONE, see, stored } from "./support.js";
import { TOURS } from "./tours.js";

const { scenario, served } = pages();
const ENGLISH = JSON.parse(readFileSync("crates/words/locales/en.json", "utf8"));
const SETTINGS = /^(word_breaks|color_letters|own_edition|nouns\..*)$/;
/** These become parts of other messages. */
const PARTS =
  /^(card|color|animal|bot|fact|finding|form|scene|category|list|reply|variant)\.|^(you|peg\.empty|sheet\.(either|envelope)|duel\.player)$/;

/** The tours find things by their English words, and overlook white space. So this language is English with a
 * zero-width space to mark each message, and with no-break spaces that make it about a third longer. */
function longer([key, text]) {
  if (SETTINGS.test(key)) return [key, text];
  const padded = text.replace(/(\{\{.*?\}\})| /g, (space, value) => value ?? `\u00a0\u00a0\u00a0${space}`);
  return [key, `\u200b${padded}${PARTS.test(key) ? "" : "\u00a0".repeat(4)}`];
}

/** What the tours type, the cards of a notepad's box, the bots' own names, the product's, and a date. */
const AS_WRITTEN = new RegExp(
  `^(${Object.keys(ENGLISH)
    .filter((key) => key.startsWith("card."))
    .map((key) => ENGLISH[key])
    .join(
      "|",
    )}| · |Deduce|Ann|Bob?|Cy|Di|Flo|Élé\\p{L}*|Jos\\p{L}*|Grand-mère |\\d+x\\d+.*|random|sensible|tracker|champion|planner|leech|bluffer|\\w+day \\d+ \\w+)+$`,
  "u",
);

/** Runs in the page. Gives the texts that are not from the catalogue, and those that are cut off or lie over another. */
function inspect() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const [strays, clashes, boxes] = [[], [], []];
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const isOurs = (text) => /[\u200b\u00a0]/.test(text) || !/\p{L}{2}/u.test(text);
  while (walker.nextNode()) {
    const { data: text, parentElement: parent } = walker.currentNode;
    if (parent.closest(".language, noscript, textarea")) continue;
    if (!isOurs(text)) strays.push(text.trim());
    if (
      !/\p{L}{2}/u.test(text) ||
      !parent.checkVisibility({ visibilityProperty: true }) ||
      parent.closest(".unseen, svg, option, .showers legend, .spotlight")
    )
      continue;
    const style = getComputedStyle(parent);
    // Names in the narrow columns of a sheet or a strip end in an ellipsis by design.
    if (style.textOverflow === "ellipsis" || style.fontSize === "0px") continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const frame = (
      parent.closest("button, .button, .chip, .card, .lid, .box, dialog") ?? document.body
    ).getBoundingClientRect();
    const layer = parent.closest(".dock, .notes, thead, .contents, .rows, .log, .result");
    for (const box of range.getClientRects()) {
      if (box.left < Math.max(0, frame.left) - 1 || box.right > Math.min(innerWidth, frame.right) + 1)
        clashes.push(`${text} is cut off`);
      const overlaps = (other) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 2 &&
        Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 7;
      for (const other of boxes)
        if (other.layer === layer && other.text !== text && overlaps(other.box))
          clashes.push(`${text} lies over ${other.text}`);
      boxes.push({ box, layer, text });
    }
  }
  for (const element of top.querySelectorAll("*"))
    for (const name of ["aria-label", "title", "placeholder", "alt"])
      if (!isOurs(element.getAttribute(name) ?? "")) strays.push(element.getAttribute(name));
  if (document.documentElement.scrollWidth > innerWidth) clashes.push("the page is wider than the screen");
  return { strays, clashes };
}

for (const [name, tour] of Object.entries(TOURS))
  scenario(`${name} in a longer language at 320x640`, async (page) => {
    await page.setViewportSize({ width: 320, height: 640 });
    await page.route("**/locales/en.json", (route) =>
      route.fulfill({ json: Object.fromEntries(Object.entries(ENGLISH).map(longer)) }),
    );
    const faults = [];
    await tour(page, served.url, async (screen, ...locators) => {
      for (const locator of locators) await locator.waitFor();
      await inView(...locators).catch(({ message }) => faults.push(`${screen}: ${message}`));
      const { strays, clashes } = await page.evaluate(inspect);
      const bypassing = strays.filter((text) => !AS_WRITTEN.test(text)).map((text) => `${text} bypasses the catalogue`);
      faults.push(...new Set([...bypassing, ...clashes].map((fault) => `${screen}: ${fault.replace(/\s+/g, " ")}`)));
    });
    assert.deepEqual(faults, []);
  });

/** Runs in the page. */
function cutNames() {
  const names = [...document.querySelectorAll(".caption > span, .sheet tbody th span")];
  // A part of a pixel is enough to bring on an ellipsis.
  function isTooWide(name) {
    const text = document.createRange();
    text.selectNodeContents(name);
    return text.getBoundingClientRect().width > name.getBoundingClientRect().width + 0.02;
  }
  const isCut = (name) => name.clientHeight > 0 && (isTooWide(name) || name.scrollHeight > name.clientHeight + 3);
  return { shown: names.length, cut: names.filter(isCut).map((name) => name.textContent) };
}

for (const language of ["en", "de", "es", "fr", "it", "nl"])
  scenario(`no card and no rival has its name cut off in ${language}`, async (page) => {
    const words = JSON.parse(readFileSync(`crates/words/locales/${language}.json`, "utf8"));
    async function look() {
      await page.locator(".sheet tbody").first().waitFor({ state: "attached" });
      for (const size of [SMALL_PHONE, { width: 1280, height: 720 }]) {
        await page.setViewportSize(size);
        const { shown, cut } = await page.evaluate(cutNames);
        assert.deepEqual([shown >= 21, cut], [true, []], `at ${size.width}`);
      }
      await page.setViewportSize(SMALL_PHONE);
    }
    await preset(page, { ...QUICK_CLUE, lobby: { play: { game: "speed", size: 6, you: "Scarlet", bots: [] } } });
    await page.goto(`${served.url}/?lang=${language}#/clue/new`);
    for (const key of ["play", "nav.notepad"]) await press(page, words[key]);
    await look();
    await page.goto(`${served.url}/?lang=${language}#/notepad`);
    await page.getByLabel(words["setup.names"]).fill("Ann, Bo, Cy, Di, Ed, Flo");
    await page.getByText(words["setup.spectator"]).locator("input").check();
    await press(page, words["setup.start"]);
    await look();
  });

scenario("the browser's language decides, the switch overrides it, and the address overrides both", async (page) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["pt-BR", "nl-BE", "en"] }));
  const fetched = [];
  page.on("request", (request) => fetched.push(...(request.url().match(/locales\/\w\w\.json/) ?? [])));
  await page.goto(served.url);
  await see(page, "Kraak de code");
  assert.deepEqual(fetched, ["locales/nl.json"]);
  await page.getByLabel("Taal").selectOption("Français");
  await see(page, "Trouve le code");
  await page.goto(`${served.url}/?lang=it#/solver`);
  await see(page, "Ancora 1296 codici");
  await page.goto(`${served.url}/#/solver`);
  await see(page, /Encore 1\s296 codes/);
  assert.equal(await page.locator("html").getAttribute("lang"), "fr");
});

scenario("a game of Clue goes on in another language, with that country's cards", async (page) => {
  await preset(page, QUICK_CLUE);
  await page.goto(`${served.url}/#/clue`);
  await press(page, "Play");
  await playClue(page, (title) => title.startsWith("Who did it"));
  await press(page, "Menu");
  await page.locator("dialog").getByLabel("Language").selectOption("Deutsch");
  await see(page, /^Wer war es (im|in der) /);
  await page
    .getByRole("button", { name: /^Oberst von Gatow/ })
    .first()
    .waitFor();
});

scenario("colours are typed in the language, and the notepad offers its edition first", async (page) => {
  await page.goto(`${served.url}/?lang=de#/mastermind/4x6-7`);
  await see(page, "Noch 10 Versuche");
  await page.keyboard.type("gelbblaulg\n");
  await page.locator(".row.played").getByLabel("Gelb Blau Lila Gelb").waitFor();
  assert.deepEqual((await stored(page, "mastermind")).games["4x6-7"].guesses, ["3563"]);
  await page.goto(`${served.url}/?lang=de#/notepad`);
  assert.equal(await page.getByLabel("Ausgabe").inputValue(), "classic-de");
  await press(page, "Karten bearbeiten");
  const deck = page.getByLabel("Eine Kategorie pro Zeile");
  await deck.fill((await deck.inputValue()).replace("Wintergarten", "Veranda, Keller"));
  await page.getByLabel("Spieler in Zugreihenfolge").fill("Ann, Bo, Cy");
  await page.getByText("Niemand: Ich schaue zu").locator("input").check();
  await press(page, "Notizblock starten");
  await press(page, "Keller");
});
