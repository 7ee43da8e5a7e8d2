// An evening with the notepad, on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  accessible,
  button,
  choose,
  fromMenu,
  inView,
  PHONE,
  pages,
  press,
  REFUSED,
  see,
  stored,
  storeFixture,
  text,
} from "./support.js";

const { scenario, served } = pages();
const ASKED = ["Mr. Green", "Knife", "Study"];

const notepadOf = async (page) => (await stored(page, "notepad")).notepad;
const importFile = (page, buffer) =>
  page.getByLabel("Import…").setInputFiles({ name: "n.json", mimeType: "text/plain", buffer });
const marked = (page, name) => button(page, name).waitFor();
const readBack = (page, words) => inView(page.locator(".words", { hasText: words }));

async function setUp(page, players, hand = [], deck = null) {
  await page.setViewportSize(PHONE);
  await page.goto(`${served.url}/#/notepad`);
  if (deck) await page.getByLabel("Edition").selectOption(deck.includes(":") ? "My own cards" : deck);
  if (deck?.includes(":")) await page.getByLabel("One category on each line").fill(deck);
  await page.getByLabel("Players in turn order").fill(players);
  await choose(page, "Which is you?", hand.length > 0 ? players.split(",")[0] : "Nobody: I am watching");
  for (const name of hand) await choose(page, "Your hand", name);
}

async function start(page, ...table) {
  await setUp(page, ...table);
  await press(page, "Start the notepad");
}

async function enter(page, cards, ...showers) {
  for (const card of cards) await press(page, card);
  for (const shower of showers) await choose(page, "Who showed a card?", shower);
  await page.getByRole("button", { name: /^Record/ }).press("Enter");
}

scenario("a sheet for six is in view whole, and a rival's turn takes five taps", async (page) => {
  await start(page, "Ann, Bob, Cy, Grand-mère Éléonore, Grand-mère Joséphine, Flo", ["Miss Scarlet", "Rope", "Hall"]);
  await marked(page, "Rope, Ann: yes");
  await inView(page.locator(".sheet"));
  assert.deepEqual(await page.locator("thead b").allTextContents(), ["Ann", "Bob", "Cy", "Éléo", "José", "Flo", ""]);
  await press(page, "Ann made no suggestion");
  await button(page, "Bob made no suggestion").press("Enter");
  const showers = page.getByRole("group", { name: "Who showed a card?" });
  assert.equal(await showers.getByRole("radio", { name: "Cy" }).count(), 0);
  for (const target of [...ASKED.map((card) => button(page, card)), showers.getByRole("radio", { name: "Flo" })]) {
    await inView(target);
    await target.click();
  }
  await readBack(page, "Cy asked for Mr. Green, Knife and Study.");
  await inView(page.locator(".sheet"));
  await press(page, "Record Cy’s suggestion");
  await readBack(page, "Entry 1: Cy asked for Mr. Green");
  await marked(page, "Knife, Grand-mère Éléonore: no");
  assert.equal(await page.evaluate(() => scrollY), 0);

  await press(page, "Undo");
  await marked(page, "Record Cy’s suggestion");
  assert.equal((await notepadOf(page)).events.length, 0);
  await press(page, "Redo");
  await marked(page, "Grand-mère Éléonore made no suggestion");
  await press(page, "Advice");
  await page.getByRole("button", { name: /^Ask for .* Lounge/ }).click();
  await marked(page, "Record Ann’s suggestion");
  assert.equal(await page.locator("tbody [aria-pressed=true]").count(), 3);
});

scenario("nobody is you by default, and the size of your hand moves with you", async (page) => {
  await page.goto(`${served.url}/#/notepad`);
  await page.getByLabel("Players in turn order").fill("Ann, Bo, Cy, Di");
  await press(page, "Start the notepad");
  await inView(text(page, "Choose which player is you"));
  await choose(page, "Which is you?", "Ann");
  for (const card of ["Rope", "Hall", "Lounge", "Wrench"]) await choose(page, "Your hand", card);
  await page.reload();
  await press(page, "Start the notepad");
  await press(page, "That is all");
  await fromMenu(page, "Change the table");
  await choose(page, "Which is you?", "Cy");
  await press(page, "Save the table");
  await press(page, "Rope, Bo: no");
  await see(page, "The sizes of the hands: Ann 4 or 5, Bo 4 or 5, Cy 4 and Di 4 or 5");
});

scenario(
  "entries follow a card's new spelling, and the next game asks for the face-up cards and keeps the place",
  async (page) => {
    const deck = "where: Atic,\nYard, Den\nwho: Cat\nwhat: Pie, Cake, Bun\nWho: Dog, Owl";
    await setUp(page, "Ann, Bo", ["Cat"], deck);
    await page.getByLabel("The category that is the place").selectOption("where");
    await page.getByText("Some cards were not dealt").click();
    await choose(page, "Face up", "Bun");
    await press(page, "Start the notepad");
    await enter(page, ["Atic", "Dog", "Pie"], "Nobody");
    await fromMenu(page, "Change the table");
    await press(page, "Edit the cards");
    const cards = page.getByLabel("One category on each line");
    await cards.fill((await cards.inputValue()).replace("Atic", "Attic"));
    await see(page, "What was said of Atic is now said of Attic");
    await press(page, "Save the table");
    await marked(page, "Attic, Bo: no");
    assert.equal((await stored(page, "notepad")).decks.length, 1);
    await fromMenu(page, "Next game");
    await see(page, "Last game had 1 card face up");
    await choose(page, "Face up", "Pie");
    await press(page, "Start the notepad");
    await marked(page, "Pie, Leftovers: yes");
    assert.equal((await notepadOf(page)).place, "where");

    await page.getByRole("button", { name: /^Delete the game/ }).click();
    const undo = page.locator(".list").getByRole("button", { name: "Undo" });
    await inView(undo);
    await undo.press("Enter");
    await press(page, "Open");
    await see(page, "Entry 1: Ann asked for Attic");
  },
);

scenario("entries are read under a changed rule, or marked, and every export opens", async (page) => {
  await start(page, "Ann, Bo, Cy, Di", [], "Master Detective");
  await enter(page, ["Mr. Green", "Knife", "Gazebo"], "Bo");
  await marked(page, "Knife, Di: no");
  await enter(page, ["Mrs. White", "Rope", "Kitchen"], "Cy", "Di");
  await fromMenu(page, "Change the table");
  await page.getByLabel("Every holder shows").uncheck();
  await press(page, "Save the table");
  await page.getByRole("button", { name: /^Knife, Di: \d+%/ }).waitFor();
  await inView(page.locator(".alarm", { hasText: "Entry 2: Not counted" }));
  const [download] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Export")]);
  const file = readFileSync(await download.path());
  assert.deepEqual(JSON.parse(file).uncounted, [2]);
  await press(page, "Menu");
  await importFile(page, file);
  await press(page, "Replace it");
  await page.locator(".alarm", { hasText: "Entry 2: Not counted" }).waitFor();
});

scenario("a contradiction leaves the sheet standing, and is mended in one tap", async (page) => {
  await start(page, "Ann, <i>Bo</i>, Cy", ["Miss Scarlet", "Rope", "Hall", "Lounge", "Wrench", "Kitchen"]);
  await enter(page, ASKED, "Cy");
  await enter(page, ["Miss Scarlet", "Knife", "Study"], "Nobody");
  await inView(text(page, "Was it one of these?"));
  await press(page, "Close");
  await inView(page.locator(".alarm", { hasText: "cannot" }));
  await marked(page, "Rope, Ann: yes");
  await enter(page, ["Mrs. White", "Rope", "Library"], "Ann");
  await press(page, "Mend");
  await page.locator("dialog .menu button").first().click();
  await page.locator(".alarm").waitFor({ state: "detached" });
  await see(page, "<i>Bo</i> had none");
});

scenario("it says when to accuse, and stepping back shows an entry with what it proved", async (page) => {
  await start(page, "Ann, Bo", ["Cat", "Attic"], "who: Cat, Dog, Owl\nroom: Attic, Den, Yard");
  await enter(page, ["Dog", "Den"], "Nobody");
  await inView(text(page, "Time to accuse: Dog and Den"));
  await see(page, "first certain at entry 1");
  await fromMenu(page, "Look back");
  await readBack(page, /Entry 1: Ann asked.*The envelope holds Dog and Den/);
  await press(page, "One entry back");
  await marked(page, "Dog, Envelope: 50%");
  await press(page, "Back to now");
  await marked(page, "Dog, Envelope: yes");
});

scenario(
  "entries made on a hanging or dead connection are kept",
  async (page) => {
    await start(page, "Ann, Bo, Cy");
    await see(page, "Exact percentages");
    const held = [];
    await page.route("**/api/**", (route) => held.push(route));
    for (const shower of ["Bo", "Cy", "Ann"]) await enter(page, ASKED, shower);
    assert.equal((await notepadOf(page)).events.length, 3);
    await Promise.all(held.map((route) => route.abort("connectionrefused")));
    await page.unrouteAll();
    await see(page, "Entry 3: Cy asked for Mr. Green, Knife and Study. Ann showed a card.");
  },
  REFUSED,
);

scenario(
  "an import keeps Master Detective's rule, and a broken one names its cause and changes nothing",
  async (page) => {
    const file = JSON.stringify({
      version: 1,
      edition: "master-detective",
      players: [{ name: "Zoë" }, { name: "Bo" }],
    });
    await page.goto(`${served.url}/#/notepad`);
    await importFile(page, Buffer.from(file, "latin1"));
    await see(page, "Line 1 is not UTF-8 text");
    await importFile(page, Buffer.from(file));
    await enter(page, ["Mr. Green", "Knife", "Gazebo"], "Nobody");
    await see(page, "Bo had none");
    const before = await notepadOf(page);
    assert.deepEqual(before.events[0].shown_by, {});
    await press(page, "Menu");
    await importFile(page, Buffer.from('{"version":1,'));
    await see(page, "line 1 column 13");
    assert.deepEqual(await notepadOf(page), before);
  },
);

scenario("a large deck scrolls with the page, under fixed headings", async (page) => {
  await start(page, "Ann, Bartholomew, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo", [], "Master Detective");
  await see(page, "percentages");
  await page.evaluate(() => scrollTo(0, 300));
  await inView(
    page.locator("thead th").nth(6),
    page.locator("thead th").last(),
    page.locator("tbody tr").last(),
    button(page, "Hide"),
  );
  await accessible(page);
});

scenario("notepads of the first release open whole, from a file and from the browser", async (page) => {
  await page.goto(`${served.url}/#/notepad`);
  await importFile(page, readFileSync("tests/fixtures/v1/notepad.json"));
  await marked(page, "Dagger, Di: yes");
  const { events } = JSON.parse(readFileSync("tests/fixtures/v1/notepad.json"));
  assert.equal(await page.locator(".details .list li:not(.bad)").count(), events.length);
  const marks = await page.locator(".sheet td").allTextContents();
  await fromMenu(page, "Change the table");
  await press(page, "Save the table");
  await marked(page, "Dagger, Di: yes");
  assert.deepEqual(await page.locator(".sheet td").allTextContents(), marks);

  const old = JSON.parse(readFileSync("tests/fixtures/v1/browser-storage.json"))["deduce.notepad"];
  old.data.allShow = true;
  await storeFixture(page, served.url, { "deduce.notepad": old });
  await page.goto(`${served.url}/#/notepad`);
  await enter(page, ["a", "d"], "Ann");
  const added = { type: "suggestion", by: "Bo", cards: ["a", "d"], shown_by: { Ann: null } };
  assert.deepEqual(await notepadOf(page), {
    ...old.data.notepad,
    all_show: true,
    events: [...old.data.notepad.events, added],
  });
});

scenario("a cancelled change of the table stays cancelled when its answer comes late", async (page) => {
  await start(page, "Ann, Bo, Cy", ["Rope"]);
  await fromMenu(page, "Change the table");
  await see(page, "You have marked 1");
  const held = [];
  await page.route("**/api/**", (route) => held.push(route));
  await choose(page, "Your hand", "Hall");
  await press(page, "Save the table");
  await press(page, "Cancel");
  await enter(page, ASKED, "Bo");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await Promise.allSettled(held.map((route) => route.continue()));
  await see(page, "Entry 1: Ann asked for Mr. Green");
  await page.waitForLoadState("networkidle");
  assert.deepEqual((await notepadOf(page)).hand, ["Rope"]);
});

scenario("a half-entered turn and the cover outlast what comes between, and the screen is kept awake", async (page) => {
  await page.addInitScript(() => {
    navigator.wakeLock.request = async (kind) => {
      window.locked = kind;
      return { release() {} };
    };
  });
  await start(page, "Ann, Bo, Cy");
  await enter(page, ASKED, "Bo");
  assert.equal(await page.evaluate(() => window.locked), "screen");
  await press(page, "Rope");
  await press(page, "Change entry 1");
  await press(page, "Cancel");
  await press(page, "Hide");
  await see(page, "Nothing to see here");
  await page.goto(`${served.url}/#/`);
  await page.goBack();
  await page.reload();
  await press(page, "Show my notepad");
  assert.equal(await button(page, "Rope").getAttribute("aria-pressed"), "true");
});
