// An evening with the notepad.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shortNames } from "../../web/js/notepad/table.js";
import { fillInTable, startNotepad } from "./steps.js";
import { browser, fixture, World } from "./world.js";

const ASKED = ["Mr. Green", "Knife", "Study"];
const HAND = ["Miss Scarlet", "Rope", "Hall", "Lounge", "Wrench", "Kitchen"];
const notepadOf = (tab) => tab.stored("notepad").notepad;
const open = (items) => new World().open("#/notepad", browser(items));
const otherTab = (tab) => tab.world.open("#/notepad", tab.storage);
const importFile = (tab, content) => tab.set("Import…", new Blob([content]));

async function start(...table) {
  const tab = await open();
  await startNotepad(tab, ...table);
  return tab;
}

async function enter(tab, cards, ...showers) {
  await tab.tap(...cards);
  for (const shower of showers) await tab.choose("Who showed a card?", shower);
  await tab.tap(/^Record/);
}

async function contradict(tab) {
  await enter(tab, ASKED, "Cy");
  await enter(tab, ["Miss Scarlet", "Knife", "Study"], "Nobody");
  tab.sees("Is one of these what really happened?");
}
const firstFix = (tab) => tab.controls[1];

test("a contradiction leaves the sheet standing, and is fixed in one tap", async () => {
  const tab = await start("Ann, Bo, Cy", HAND);
  await contradict(tab);
  await tab.tap("Close");
  tab.sees("Rope, Ann: yes");
  await tab.tap("Fix");
  await tab.tap(firstFix(tab).name);
  assert.deepEqual(tab.all("alarm"), []);
});

test("a fix keeps the turns that another tab has recorded since it was offered", async () => {
  const tab = await start("Ann, Bo, Cy", HAND);
  await contradict(tab);
  const [stale, other] = [firstFix(tab), await otherTab(tab)];
  await enter(other, ["Mrs. White", "Rope", "Library"], "Ann");
  await enter(other, ["Mrs. White", "Revolver", "Library"], "Bo");
  await tab.use(stale);
  await tab.world.settle();
  assert.equal(notepadOf(tab).events.length, 4);
  await tab.tap("Fix");
  await tab.tap(firstFix(tab).name);
  assert.deepEqual([notepadOf(tab).events.length, other.all("alarm")], [4, []]);

  await other.tap("Menu", "New notepad");
  await startNotepad(other, "Di, Ed");
  await tab.use(stale);
  assert.deepEqual(notepadOf(tab).players.map(({ name }) => name), ["Di", "Ed"]);
});

test("changes of the table in two tabs both count", async () => {
  const tab = await start("Ann, Bo, Cy", ["Rope"]);
  await enter(tab, ASKED, "Bo");
  const other = await otherTab(tab);
  for (const each of [tab, other]) await each.tap("Menu", "Change cards or players");
  await tab.choose("Your hand", "Hall");
  await tab.set("Cy’s cards", "6");
  await tab.set("Player 2", "Bob");
  await other.choose("Your hand", "Lounge");
  await other.set("Player 3", "Cyd");
  for (const each of [tab, other]) await each.tap("Save changes");
  const { players, hand, events } = notepadOf(tab);
  assert.deepEqual(players.map(({ name, cards }) => `${name} ${cards ?? ""}`), ["Ann ", "Bob ", "Cyd 6"]);
  assert.deepEqual([hand, events[0].refuted_by], [["Rope", "Lounge", "Hall"], "Bob"]);
});

test("Undo just after the start brings the form back as it was, and Redo the game", async () => {
  const tab = await start("Ann, Bo", ["Cat"], "who: Cat, Dog\nroom: Den, Hut, Yard");
  const started = notepadOf(tab);
  await tab.tap("Undo", "Redo");
  assert.deepEqual(notepadOf(tab), started);
  await tab.tap("Undo", "Start the notepad");
  assert.deepEqual(notepadOf(tab), started);
});

test("nobody is you by default, and the size of your hand moves with you", async () => {
  const tab = await open();
  await tab.set(/^Players in turn order/, "Ann, Bo, Cy, Di");
  await tab.tap("Start the notepad");
  tab.sees("Choose which player is you");
  await tab.choose("Which one is you?", "Ann");
  for (const card of ["Rope", "Hall", "Lounge", "Wrench"]) await tab.choose("Your hand", card);
  await tab.visit("#/notepad");
  await tab.tap("Start the notepad", "That’s all", "Menu", "Change cards or players");
  await tab.choose("Which one is you?", "Cy");
  await tab.tap("Save changes", "Rope, Bo: no");
  tab.sees("Cards in each hand: 4 or 5 for Ann, 4 or 5 for Bo, 4 for Cy and 4 or 5 for Di");
});

test("entries follow a card's new spelling, and the next game asks for the face-up cards and keeps the place", async () => {
  const tab = await open();
  await fillInTable(tab, "Ann, Bo", ["Cat"], "where: Atic,\nYard, Den\nwho: Cat\nwhat: Pie, Cake, Bun\nWho: Dog, Owl");
  await tab.set("Which category is the rooms?", "where");
  await tab.choose("Face up", "Bun");
  await tab.tap("Start the notepad");
  await enter(tab, ["Atic", "Dog", "Pie"], "Nobody");
  await tab.tap("Menu", "Change cards or players", "Edit the cards");
  await tab.set("One category on each line", tab.find("One category on each line").node.attributes.value.replace("Atic", "Attic"));
  tab.sees("Entries about Atic are now about Attic");
  await tab.tap("Save changes");
  tab.sees("Attic, Bo: no");
  assert.equal(tab.stored("notepad").decks.length, 1);
  await tab.tap("Menu", "Next game");
  tab.sees("Last game had 1 card face up");
  await tab.choose("Face up", "Pie");
  await tab.tap("Start the notepad");
  tab.sees("Pie, Leftovers: yes");
  assert.equal(notepadOf(tab).place, "where");
  await tab.tap(/^Delete the game/);
  await tab.use(tab.controls.findLast(({ name }) => name === "Undo"));
  await tab.tap("Open");
  tab.sees("No. 1: Ann suggested Attic");
});

test("entries are read under a changed rule, or marked, and every export opens", async () => {
  const tab = await start("Ann, Bo, Cy, Di", [], "master-detective");
  await enter(tab, ["Mr. Green", "Knife", "Gazebo"], "Bo");
  tab.sees("Knife, Di: no");
  await enter(tab, ["Mrs. White", "Rope", "Kitchen"], "Cy", "Di");
  await tab.tap("Menu", "Change cards or players", /^Everybody who can answer shows/, "Save changes", "Percentages");
  tab.sees(/Knife, Di: \d+%/);
  await tab.tap("Menu", "Export", "Menu");
  assert.deepEqual(JSON.parse(tab.downloads[0]).uncounted, [2]);
  await importFile(tab, tab.downloads[0]);
  await tab.tap("Replace it");
  tab.sees("No. 2: Not counted");
});

test("it says when to accuse, and stepping back shows an entry with what it proved", async () => {
  const tab = await start("Ann, Bo", ["Cat", "Attic"], "who: Cat, Dog, Owl\nroom: Attic, Den, Yard");
  await enter(tab, ["Dog", "Den"], "Nobody");
  tab.sees("Time to accuse: Dog and Den");
  await tab.tap("Menu", "Look back");
  tab.sees(/No. 1: Ann suggested.*Dog and Den are in the envelope/);
  await tab.tap("Previous entry", "Percentages");
  tab.sees("Dog, Envelope: 50%");
  await tab.tap("Back to now");
  tab.sees("Dog, Envelope: yes");
});

test("entries that are made while the connection is down are kept", async () => {
  const tab = await start("Ann, Bo, Cy");
  tab.world.isOffline = true;
  for (const shower of ["Bo", "Cy", "Ann"]) await enter(tab, ASKED, shower);
  assert.equal(notepadOf(tab).events.length, 3);
  tab.world.isOffline = false;
  await tab.world.settle();
  tab.sees("No. 3: Cy suggested Mr. Green with the Knife in the Study. Ann showed a card.");
});

test("an import keeps Master Detective's rule, and a broken one names its cause and changes nothing", async () => {
  const file = JSON.stringify({ version: 1, edition: "master-detective", players: [{ name: "Zoë" }, { name: "Bo" }] });
  const tab = await open();
  await importFile(tab, Buffer.from(file, "latin1"));
  tab.sees("Line 1 is not UTF-8 text");
  await importFile(tab, file);
  await enter(tab, ["Mr. Green", "Knife", "Gazebo"], "Nobody");
  const before = notepadOf(tab);
  assert.deepEqual(before.events[0].shown_by, {});
  await tab.tap("Menu");
  await importFile(tab, '{"version":1,');
  tab.sees("line 1 column 13");
  assert.deepEqual(notepadOf(tab), before);
});

test("notepads of the first release open whole, from a file and from the browser", async () => {
  const tab = await open();
  await importFile(tab, readFileSync("tests/fixtures/v1/notepad.json"));
  assert.equal(notepadOf(tab).events.length, fixture("v1/notepad.json").events.length);
  const marks = tab.read("sheet");
  await tab.tap("Menu", "Change cards or players", "Save changes");
  tab.sees("Dagger, Di: yes");
  assert.deepEqual(tab.read("sheet"), marks);

  const old = fixture("v1/browser-storage.json")["deduce.notepad"].data;
  const upgraded = await open({ notepad: { ...old, allShow: true } });
  await enter(upgraded, ["a", "d"], "Ann");
  const events = [...old.notepad.events, { type: "suggestion", by: "Bo", cards: ["a", "d"], shown_by: { Ann: null } }];
  assert.deepEqual(JSON.parse(JSON.stringify(notepadOf(upgraded))), { ...old.notepad, all_show: true, events });
});

test("a change of the table that the last release left half made can be finished", async () => {
  const tab = await start("Ann, Bo, Cy", ["Rope"]);
  await enter(tab, ASKED, "Bo");
  const { seats: _, ...book } = tab.stored("notepad");
  const table = { edition: ["Classic"], names: ["Ann, Bob, Cy"], me: ["Ann"], hand: ["Rope", "Hall"], game: [book.game] };
  const later = await open({ notepad: book, drafts: { table } });
  await later.tap("Save changes");
  assert.deepEqual([notepadOf(later).hand, notepadOf(later).events[0].refuted_by], [["Rope", "Hall"], "Bob"]);
});

test("a cancelled change of the table stays cancelled when its answer comes late", async () => {
  const tab = await start("Ann, Bo, Cy", ["Rope"]);
  await tab.tap("Menu", "Change cards or players");
  await tab.use(tab.find("Hall", "Your hand"));
  for (const name of ["Save changes", "Cancel"]) await tab.use(tab.find(name));
  await tab.world.settle();
  assert.deepEqual(notepadOf(tab).hand, ["Rope"]);
});

test("a half-entered turn and the cover outlast what comes between", async () => {
  const tab = await start("Ann, Bo, Cy");
  await enter(tab, ASKED, "Bo");
  assert.ok(tab.screen.keepsScreenOn);
  await tab.tap("Rope", "Change entry 1", "Cancel", "Hide");
  await tab.reload();
  tab.sees("Nothing to see here");
  await tab.tap("Show my notepad");
  assert.equal(tab.find("Rope").node.attributes["aria-pressed"], "true");
});

test("an entry that is being changed in one tab is not overwritten from another", async () => {
  const tab = await open();
  await importFile(tab, readFileSync("examples/notepad.json"));
  await tab.tap("Change entry 2");
  const cardsOf = () => notepadOf(tab).events.map(({ cards }) => cards);
  const [before, other] = [cardsOf(), await otherTab(tab)];
  await enter(other, ASKED, /^(?!Nobody)/);
  if (other.offers("Close")) await other.tap("Close");
  await other.tap("Delete entry 1");
  await tab.tap("Save entry 1");
  assert.deepEqual(cardsOf(), [...before.slice(1), ASKED]);
});

test("a cell has its steps, and the review lets the proof be tried again", async () => {
  const [{ notepad, solution }] = fixture("puzzles.json")["clue puzzle --level 2 --seed 1"];
  const tab = await open();
  await importFile(tab, JSON.stringify(notepad));
  await tab.tap("Advice");
  tab.sees(`It’s certain: ${solution[0]}`);
  await tab.tap("Advice", `${solution[0]}, Envelope: yes`);
  tab.sees(`${solution[0]} is in the envelope`);
  await tab.tap("Close", "Menu", "Review");
  tab.sees(`once the players had made ${notepad.events.length} suggestions`);
  await tab.tap("Go back to that turn", ...solution, "Check");
  tab.sees("Solved!");
});

test("one's only matching card is chosen, a missing card is asked about, and a deletion can be undone in view", async () => {
  const tab = await start("Ann, Bo, Cy", HAND);
  await tab.tap("Ann didn’t suggest");
  await enter(tab, ["Mr. Green", "Rope", "Study"], "Ann");
  assert.equal(notepadOf(tab).events[0].shown, "Rope");
  await enter(tab, ["Mrs. White", "Knife"], "Bo");
  tab.sees("tapped 2 of 3 cards");
  await tab.tap("Record", "Delete entry 2");
  assert.deepEqual([tab.read("words"), notepadOf(tab).events.length], [["Deleted. Undo"], 1]);
  await tab.use(tab.controls.findLast(({ name }) => name === "Undo"));
  assert.equal(notepadOf(tab).events.length, 2);
});

test("where every holder shows, an extra tick is among the fixes, beside changing it by hand", async () => {
  const tab = await start("Ann, Bo, Cy, Di", [], "master-detective");
  await enter(tab, ["Mr. Green", "Knife", "Gazebo"], "Bo", "Cy");
  await tab.tap("Bo didn’t suggest", "Cy didn’t suggest", "Di didn’t suggest");
  await enter(tab, ["Mr. Green", "Knife", "Gazebo"], "Bo");
  for (const name of ["In entry 1, Cy didn’t show a card", "Change entry 1", "Change cards or players"]) tab.find(name);
});

test("names that start alike are told apart by what differs", () => {
  assert.deepEqual(shortNames(["Christine", "Christina", "Bo"], 4), ["C…ne", "C…na", "Bo"]);
  assert.deepEqual(shortNames(["Chambre des enfants", "Chambre des enfants sages"], 14), ["Chamb… enfants", "sages"]);
});

test("a notepad that was saved as UTF-16 opens", async () => {
  const tab = await open();
  await importFile(tab, Buffer.from('\ufeff{"version":1,"edition":"classic-us","players":[{"name":"Zoë"},{"name":"Bo"}]}', "utf16le"));
  assert.equal(notepadOf(tab).players[0].name, "Zoë");
});
