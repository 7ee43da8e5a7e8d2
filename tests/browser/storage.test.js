// What is stored: by earlier releases, by two tabs at once, in backups, and when it is damaged.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  button,
  fromMenu,
  guess,
  handOf,
  openTable,
  otherTab,
  pages,
  playClue,
  preset,
  press,
  QUICK_CLUE,
  see,
  stored,
  storeFixture,
} from "./support.js";

const { scenario, served } = pages();
const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}`));
const at = (address) => `${served.url}/#/${address}`;
const restore = (page, backup) =>
  page
    .getByLabel("Restore a backup…")
    .setInputFiles({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(backup)) });

async function seeEach(page, texts) {
  for (const [name, text] of Object.entries(texts)) {
    await page.goto(at(name));
    await see(page, text);
  }
}

scenario("the first release's storage opens, and a later one's is left alone", async (page) => {
  await storeFixture(page, served.url, fixture("v1/browser-storage.json"));
  await seeEach(page, {
    mastermind: "9 guesses left",
    solver: "20 codes",
    notepad: "Ann accused",
    clue: "not kept here",
  });
  await page.goto(at(""));
  await seeEach(page, { clue: "Change" });
  assert.equal(await page.getByText("not kept here").count(), 0);
  const later = '{"version":2,"data":[]}';
  await page.evaluate((text) => localStorage.setItem("deduce.mastermind", text), later);
  await seeEach(page, { mastermind: "later release" });
  assert.equal(await page.evaluate(() => localStorage.getItem("deduce.mastermind")), later);
});

scenario("what closed tabs were in the middle of opens", async (page) => {
  await storeFixture(page, served.url, fixture("browser-tabs-v1.json"));
  await seeEach(page, {
    mastermind: "9 guesses left",
    solver: "20 codes",
    duel: "Zoë: 9 guesses left",
    notepad: "Record Bo’s suggestion",
  });
});

scenario("two tabs each keep their game, solver and match, which outlast closing", async (page) => {
  const other = await otherTab(page, at("mastermind/5x8-9"));
  await guess(other, "rrooy", 1);
  await page.goto(at("mastermind/4x6-7"));
  for (const [index, letters] of ["rroo", "bbbb"].entries()) await guess(page, letters, index + 1);
  await see(page, "8 guesses left");
  for (const tab of [page, other]) await tab.reload();
  await Promise.all([see(page, "8 guesses left"), see(other, "9 guesses left")]);

  for (const [tab, reply, name] of [
    [page, "30", "Ann"],
    [other, "00", "Cy"],
  ]) {
    await tab.goto(at("solver"));
    await guess(tab, reply, 1);
    await tab.locator(".row.played").waitFor();
    await tab.goto(at("duel"));
    await tab.getByLabel("Hides first").fill(name);
    await press(tab, "Start");
    await see(tab, `${name}, hide`);
  }
  for (const tab of [page, other]) await tab.reload();
  await seeEach(page, { duel: "Ann, hide", solver: "20 codes" });
  await seeEach(other, { duel: "Cy, hide", solver: "81 codes" });
  await other.close();
  await seeEach(await otherTab(page, served.url), {
    solver: "81 codes",
    duel: "Cy, hide",
    mastermind: "9 guesses left",
  });
});

scenario("two tabs each keep their game of Clue, and one that is deleted says so", async (page) => {
  await preset(page, QUICK_CLUE);
  await openTable(page, served.url);
  await see(page, "These are your cards");
  const [address, hand] = [page.url(), await handOf(page)];
  const other = await otherTab(page, served.url);
  await openTable(other, served.url, { game: "Speed Clue" });
  await see(other, "These are your cards");
  await page.goto(at(""));
  await page.goto(at("clue"));
  await see(page, "These are your cards");
  assert.deepEqual([page.url(), await handOf(page)], [address, hand]);
  await other.goto(at("clue/new"));
  await other
    .locator("li", { hasText: /^Clue: / })
    .getByRole("button", { name: "Delete" })
    .click();
  await other.getByRole("dialog").getByRole("button", { name: "Delete" }).press("Enter");
  await see(page, "That game is not kept here");
});

scenario("an entry that is being changed in one tab is not overwritten from another", async (page) => {
  await page.goto(at("notepad"));
  await page.getByLabel("Import…").setInputFiles("examples/notepad.json");
  await press(page, "Change entry 2");
  const before = (await stored(page, "notepad")).notepad.events;
  const other = await otherTab(page, at("notepad"));
  for (const card of ["Mr. Green", "Knife", "Study"]) await press(other, card);
  await other.getByRole("group", { name: "Who showed a card?" }).getByRole("radio").first().check();
  await other.getByRole("button", { name: /^Record/ }).click();
  await button(other, "Delete entry 1").dispatchEvent("click");
  await press(page, "Save entry 1");
  const after = (await stored(page, "notepad")).notepad.events;
  assert.deepEqual(
    after.slice(0, -1).map(({ cards }) => cards),
    before.slice(1).map(({ cards }) => cards),
  );
  assert.deepEqual(after.at(-1).cards, ["Mr. Green", "Knife", "Study"]);
});

scenario("undoing a restore keeps what has been played since", async (page) => {
  await preset(page, QUICK_CLUE);
  await page.goto(at("data"));
  await restore(page, fixture("second-release/backup.json"));
  for (const named of ["match for two replaces", "half-made entry is dropped", "games of Clue"]) await see(page, named);
  await press(page, "Restore");
  await see(page, "The backup is restored");
  const other = await otherTab(page, served.url);
  await openTable(other, served.url);
  await see(other, "These are your cards");
  const table = other.url();
  await other.goto(at("mastermind/4x6-9"));
  await guess(other, "rroo", 1);
  await see(other, "9 guesses left");
  await press(page, "Undo");
  await see(page, "is taken back");
  assert.deepEqual(Object.keys((await stored(page, "mastermind")).games), ["4x6-9"]);
  assert.deepEqual(
    (await stored(page, "seats")).map((seat) => seat.table),
    [table.split("/").at(-1)],
  );
  await other.goto(table);
  await playClue(other, (title) => title.startsWith("You rolled"));
});

scenario("a backup with damaged contents is refused, and changes nothing", async (page) => {
  await page.goto(at("data"));
  for (const [name, damage] of Object.entries({
    solver: (data) => Object.assign(data, { rows: 7 }),
    duel: (data) => Object.assign(data.rounds[0], { code: "nonsense" }),
    notepad: (data) => Object.assign(data.notepad, { players: [] }),
    games: (data) => Object.assign(data[1], { text: data[1].text.slice(0, 300) }),
  })) {
    const backup = fixture("second-release/backup.json");
    damage(backup.items[name].data);
    await restore(page, backup);
    await see(page, `damaged, at “${name}”`);
  }
  const text = JSON.stringify(fixture("third-release/backup.json"));
  const { id, text: table } = fixture("third-release/backup.json").items.games.data[0];
  for (const [name, old, changed] of [
    ["games", JSON.stringify(table), JSON.stringify(table.slice(0, -40))],
    ["notepad", '"hand"', '"hamd"'],
    ["games", `"id":"${id}"`, `"id":"${id.slice(1)}"`],
    ["puzzlez", '"puzzles"', '"puzzlez"'],
    ["games", `"table":"${id}"`, `"table":"${id.slice(1)}"`],
    ["mastermind", '"games":{"4x6', '"game":{"4x6'],
  ]) {
    await restore(page, JSON.parse(text.replace(old, () => changed)));
    await see(page, `damaged, at “${name}”`);
  }
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

scenario("a damaged store is set aside, and its page opens", async (page) => {
  const damaged = { version: 1, data: { rows: 7, results: 7, notepad: 7 } };
  await storeFixture(page, served.url, {
    "deduce.solver": damaged,
    "deduce.mastermind": damaged,
    "deduce.notepad": damaged,
  });
  await seeEach(page, { solver: "1,296 codes", mastermind: "10 guesses left", notepad: "Edition" });
  await see(page, "It is set aside");
  assert.equal(await stored(page, "damaged.notepad"), JSON.stringify(damaged));
});

scenario(
  "a page that is older than the server is told to reload",
  async (page) => {
    await page.goto(at("mastermind"));
    await button(page, "Hint").waitFor();
    await page.route("**/api/**", (route) => {
      const headers = Object.entries(route.request().headers());
      return route.continue({
        headers: Object.fromEntries(headers.map(([key, value]) => [key, /build/.test(key) ? "old" : value])),
      });
    });
    await fromMenu(page, "New game");
    await page.locator(".way").first().click();
    await see(page, "Reload this page");
  },
  "Failed to load resource: the server responded with a status of 409 (Conflict)",
);

scenario("no backup with one character changed is taken", async (page) => {
  await page.goto(at("data"));
  const taken = await page.evaluate(
    async (text) => {
      const { readBackup } = await import("./js/storage/backup.js");
      const isTaken = (text) => readBackup(text).then(Boolean, () => false);
      const places = Array.from({ length: 300 }, (_, index) => (index * 7919) % text.length);
      const changed = places.map((at) => text.slice(0, at) + (text[at] === "1" ? "2" : "1") + text.slice(at + 1));
      return Promise.all([text, ...changed].map(isTaken));
    },
    JSON.stringify(fixture("backup-v3.json")),
  );
  assert.deepEqual([taken[0], taken.filter(Boolean).length], [true, 1]);
});

scenario("the third release's storage opens", async (page) => {
  await storeFixture(page, served.url, fixture("third-release/browser-storage.json"));
  await seeEach(page, {
    mastermind: "9 guesses left",
    solver: "16 codes",
    duel: "Bo: 9 guesses left",
    notepad: "Ann asked",
    "puzzles/mastermind-1-1": "Solved!",
  });
  assert.equal(await page.locator("#trouble").textContent(), "");
});

scenario("restoring an older backup rolls nothing back", async (page) => {
  const backup = fixture("third-release/backup.json");
  const restoreIt = async () => {
    await page.goto(at("data"));
    await restore(page, backup);
    await press(page, "Restore");
    await see(page, "The backup is restored");
  };
  await restoreIt();
  await page.goto(at("mastermind"));
  await see(page, "9 guesses left");
  await fromMenu(page, "Give up");
  await press(page, "Give up");
  await see(page, "Not cracked");
  await page.goto(at("duel"));
  await guess(page, "bbbb", 2);
  await see(page, "Bo: 8 guesses left");
  await page.goto(at("solver"));
  await see(page, "16 codes");
  await press(page, "Peg 1 is wrong.");
  await press(page, "Next guess");
  await page.locator(".row.played").nth(1).waitFor();
  await page.goto(at("puzzles/clue-2-1"));
  for (const _ of [1, 2, 3, 4]) await button(page, "Hint").press("Enter");
  await page.goto(at("notepad"));
  await press(page, "Delete entry 1");
  await page.goto(at("clue"));
  await press(page, "End turn");
  await page.locator(".prompt h2", { hasText: /^(Make a|Show)/ }).waitFor();

  const everything = async () => {
    await page.goto(at("data"));
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save a backup")]);
    const { mastermind, duel, solver, puzzles, notepad, games } = JSON.parse(readFileSync(await download.path())).items;
    return [mastermind, duel, solver, puzzles, notepad.data.notepad, games];
  };
  const before = await everything();
  await restoreIt();
  assert.deepEqual(await everything(), before);
});
