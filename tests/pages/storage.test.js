// What is stored: by earlier releases, in backups, and when it is damaged.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./steps.js";
import { browser, browserFrom, fixture, World } from "./world.js";

const open = (storage, address = "#/data") => new World().open(address, storage);
const offer = (tab, backup) => tab.set("Restore a backup…", new Blob([typeof backup === "string" ? backup : JSON.stringify(backup)]));

async function seeEach(tab, texts) {
  for (const [name, text] of Object.entries(texts)) (await tab.visit(`#/${name}`)).sees(text);
}

test("the first release's storage opens, and a later one's is left alone", async () => {
  const tab = await open(browserFrom("v1/browser-storage.json"));
  await seeEach(tab, { mastermind: "9 guesses left", solver: "20 codes", notepad: "Ann accused", clue: "can’t find that game" });
  assert.doesNotMatch((await tab.visit("#/clue")).words, /not kept here/);
  const later = '{"version":2,"data":[]}';
  tab.storage.set("deduce.mastermind", later);
  await seeEach(tab, { mastermind: "newer version" });
  assert.equal(tab.storage.get("deduce.mastermind"), later);
});

test("what closed tabs were in the middle of opens", async () => {
  const texts = { mastermind: "9 guesses left", solver: "20 codes", duel: "Zoë: 9 guesses left", notepad: "Record Bo’s suggestion" };
  await seeEach(await open(browserFrom("browser-tabs-v1.json")), texts);
});

test("the third release's storage opens", async () => {
  const tab = await open(browserFrom("third-release/browser-storage.json"));
  const texts = { mastermind: "9 guesses left", solver: "16 codes", duel: "Bo: 9 guesses left", notepad: "Ann suggested" };
  await seeEach(tab, { ...texts, "puzzles/mastermind-1-1": "Solved!" });
  assert.deepEqual(tab.store.names().filter((name) => name.startsWith("damaged")), []);
});

test("a damaged item is set aside, and its page opens", async () => {
  const data = { rows: 7, results: 7, notepad: 7 };
  const tab = await open(browser({ solver: data, mastermind: data, notepad: data }));
  await seeEach(tab, { solver: "1,296 codes", mastermind: "10 guesses left", notepad: /Edition.*We’ve put it aside/ });
  assert.equal(tab.stored("damaged.notepad"), JSON.stringify({ version: 1, data }));
});

test("a change that cannot be stored is not shown as made", async () => {
  const tab = await open(browser(), "#/mastermind/4x6-7");
  await tab.enter("rroo");
  tab.storage.setItem = () => assert.fail("full");
  await tab.enter("\n");
  tab.sees(/10 guesses left.*(full|couldn’t)/);
});

test("undoing a restore keeps what has been played since", async () => {
  const tab = await open();
  await offer(tab, fixture("second-release/backup.json"));
  for (const named of ["replaces your Mastermind match for two", "unfinished entry is lost", "games of Clue"]) tab.sees(named);
  await tab.tap("Restore");
  const other = await openTable(tab.world, tab.storage);
  const table = other.address;
  await other.visit("#/mastermind/4x6-9");
  await other.enter("rroo\n");
  await tab.tap("Undo");
  tab.sees("undone the restore");
  assert.deepEqual(Object.keys(tab.stored("mastermind").games), ["4x6-9"]);
  assert.deepEqual(tab.stored("seats").map((seat) => `#/clue/${seat.table}`), [table]);
  (await other.visit(table)).sees("These are your cards");
});

const PARTS = { duel: "Mastermind", solver: "Mastermind", mastermind: "Mastermind", notepad: "notepad", games: "games of Clue" };

test("a backup with damaged contents is refused, and changes nothing", async () => {
  const tab = await open();
  for (const [name, damage] of Object.entries({
    solver: (data) => Object.assign(data, { rows: 7 }),
    duel: (data) => Object.assign(data.rounds[0], { code: "nonsense" }),
    notepad: (data) => Object.assign(data.notepad, { players: [] }),
    games: (data) => Object.assign(data[1], { text: data[1].text.slice(0, 300) }),
  })) {
    const backup = fixture("second-release/backup.json");
    damage(backup.items[name].data);
    await offer(tab, backup);
    tab.sees(`damaged, in the part with your ${PARTS[name] ?? "settings"}`);
  }
  const backup = fixture("third-release/backup.json");
  const { id, text: table } = backup.items.games.data[0];
  for (const [name, old, changed] of [
    ["games", JSON.stringify(table), JSON.stringify(table.slice(0, -40))],
    ["notepad", '"hand"', '"hamd"'],
    ["games", `"id":"${id}"`, `"id":"${id.slice(1)}"`],
    ["puzzlez", '"puzzles"', '"puzzlez"'],
    ["games", `"table":"${id}"`, `"table":"${id.slice(1)}"`],
    ["mastermind", '"games":{"4x6', '"game":{"4x6'],
  ]) {
    await offer(tab, JSON.stringify(backup).replace(old, () => changed));
    tab.sees(`damaged, in the part with your ${PARTS[name] ?? "settings"}`);
  }
  assert.equal(tab.storage.size, 0);
});

test("no backup with one character changed is taken", async () => {
  const [tab, text] = [await open(), JSON.stringify(fixture("backup-v3.json"))];
  for (let index = 0; index < 300; index++) {
    const at = (index * 7919) % text.length;
    await offer(tab, text.slice(0, at) + (text[at] === "1" ? "2" : "1") + text.slice(at + 1));
    assert.ok(tab.screen.trouble && !tab.offers("Restore"));
  }
  await offer(tab, text);
  tab.find("Restore");
});

test("restoring an older backup rolls nothing back", async () => {
  const tab = await open();
  async function restore() {
    await offer(await tab.visit("#/data"), fixture("third-release/backup.json"));
    await tab.tap("Restore");
    tab.sees("Your backup has been restored");
  }
  async function everything() {
    await (await tab.visit("#/data")).tap("Save a backup");
    const { mastermind, duel, solver, puzzles, notepad, games } = JSON.parse(tab.downloads.at(-1)).items;
    return [mastermind, duel, solver, puzzles, notepad.data.notepad, games];
  }
  await restore();
  const restored = await everything();
  await (await tab.visit("#/mastermind")).tap("Menu", "Give up", "Give up");
  await (await tab.visit("#/duel")).enter("bbbb\n");
  await (await tab.visit("#/solver")).tap("Peg 1 is wrong.", "Next guess");
  await (await tab.visit("#/puzzles/clue-2-1")).tap("Hint", "Hint", "Hint", "Hint");
  await (await tab.visit("#/notepad")).tap("Delete entry 1");
  await (await tab.visit("#/clue")).tap("End turn");
  const playedOn = await everything();
  for (const [index, item] of playedOn.entries()) assert.notDeepEqual(item, restored[index]);
  await restore();
  assert.deepEqual(await everything(), playedOn);
});
