// An evening with the notepad, on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { accessible, choose, inView, pages, press, see } from "./support.js";

const { scenario, served } = pages();
const REFUSED = "Failed to load resource: net::ERR_CONNECTION_REFUSED";

const stored = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("deduce.notepad")).data);
const cell = (page, name) => page.getByRole("button", { name, exact: true });
const importFile = (page, buffer) =>
  page.getByLabel("Import…").setInputFiles({ name: "n.json", mimeType: "text/plain", buffer });

async function setUp(page, players, hand = [], deck = null) {
  await page.goto(`${served.url}/#/notepad`);
  if (deck) await page.getByLabel("Edition").selectOption(deck.includes(":") ? "My own cards" : deck);
  if (deck?.includes(":")) await page.getByLabel("One category on each line").fill(deck);
  await page.getByLabel("Players in turn order").fill(players);
  for (const name of hand) await choose(page, "Your hand", name);
}

async function enter(page, choices) {
  for (const [group, name] of Object.entries(choices)) await choose(page, group, name);
  await press(page, "Record");
}
const turn = (asker, shower) => ({
  "Who asked": asker,
  suspect: "Mr. Green",
  weapon: "Knife",
  room: "Study",
  "Who showed a card": shower,
});

scenario("the table can be changed later, undone, and carried to the next game", async (page) => {
  await setUp(page, "Ann, Bo, Cy, Di", ["Rope", "Hall"]);
  await see(page, "You have marked 2 of your 4 or 5 cards");
  await page.reload();
  await choose(page, "Your hand", "Lounge");
  await choose(page, "Your hand", "Wrench");
  await press(page, "Start the notepad");
  await press(page, "That is my whole hand");
  await choose(page, "suspect", "Mr. Green");
  await page.reload();
  await enter(page, { weapon: "Knife", room: "Study", "Who showed a card": "Cy" });
  await inView(page.getByText("Bo does not hold Mr. Green, Knife, Study."));
  assert.deepEqual(
    (await stored(page)).notepad.players.map((player) => player.cards),
    [4, undefined, undefined, undefined],
  );

  await press(page, "Change the table");
  await page.getByLabel("Players in turn order").fill("Ann, Di, Cy, Bo");
  await page.getByText("Some cards were not dealt").click();
  await choose(page, "Face up", "Kitchen");
  await page.getByLabel("Bo’s cards").fill("20");
  await press(page, "Save the table");
  await inView(page.getByText(/^The hands and any leftovers add up to 25/));
  await page.getByLabel("Bo’s cards").fill("");
  await accessible(page);
  await press(page, "Save the table");
  await cell(page, "Knife, Di: no").waitFor();
  await cell(page, "Kitchen, leftovers: yes").waitFor();
  await press(page, "Undo the change of the table");
  await cell(page, "Knife, Bo: no").waitFor();

  await press(page, "Next game");
  await see(page, "You have marked 0 of your 4 or 5 cards");
  await press(page, "Start the notepad");
  await press(page, "Open");
  await see(page, "1. Ann asked for Mr. Green");
  assert.equal((await stored(page)).past.length, 1);
});

scenario("two players leave four cards face down", async (page) => {
  await setUp(page, "Ann, Bo");
  await page.getByText("Some cards were not dealt").click();
  await page.getByLabel("Face down").fill("4");
  await see(page, "0 of your 7 cards");
});

scenario("an own deck is read as meant and kept, and the notepad says when to accuse", async (page) => {
  await setUp(page, "Ann, Bo", [], "where: Attic,\nYard\nwho: Cat\nwhat: Pie, Cake\nwhen: Noon, Dusk\nWho: Dog");
  await see(page, "where: 2 cards; who: 2 cards; what: 2 cards; when: 2 cards");
  for (const name of ["Attic", "Cat"]) await choose(page, "Your hand", name);
  await page.getByLabel("The category that is the place").selectOption("where");
  await press(page, "Start the notepad");
  await enter(page, { where: "Yard", who: "Dog", what: "Pie", "Who showed a card": "Bo" });
  await see(page, "None is chosen for: when");
  await press(page, "Record it so");
  await see(page, "The envelope holds Cake");
  const second = {
    "Who asked": "Ann",
    where: "Yard",
    who: "Dog",
    what: "Cake",
    when: "Noon",
    "Who showed a card": "(nobody)",
  };
  await enter(page, second);
  await inView(page.getByText("Time to accuse"));
  await enter(page, second);
  await see(page, "Entry 3 proved nothing new");
  await see(page, "It was first certain at entry 2");
  await accessible(page);
  for (let back = 0; back < 2; back++) await press(page, "One entry back");
  await cell(page, "Noon, envelope: 50%").waitFor();
  await press(page, "Back to now");
  await cell(page, "Noon, envelope: yes").waitFor();
  await press(page, "New notepad");
  await page.getByLabel("Edition").selectOption("Own deck 1: Attic, Yard…");
  assert.equal((await stored(page)).past[0].notepad.place, "where");
});

scenario(
  "entries made on a hanging or dead connection are kept, and faulty ones can be mended",
  async (page) => {
    await setUp(page, "Ann, Bo, Cy");
    await press(page, "Start the notepad");
    await see(page, "Exact percentages");
    const held = [];
    await page.route("**/api/**", (route) => held.push(route));
    for (const choices of [turn("Ann", "Bo"), turn("Bo", "Bo"), turn("Cy", "Cy")]) await enter(page, choices);
    await page.getByRole("heading", { name: "Entry 4" }).waitFor();
    assert.equal((await stored(page)).notepad.events.length, 3);
    await Promise.all(held.map((route) => route.abort("connectionrefused")));
    await page.unrouteAll();
    await see(page, "Entry 3 is not counted. Cy cannot show a card");
    for (const number of [2, 3]) {
      await press(page, `Mend entry ${number}`);
      await choose(page, "Who showed a card", "Ann");
      await press(page, "Save the change");
    }
    await see(page, "3. Cy asked for Mr. Green, Knife and Study. Ann showed a card.");
    assert.equal(await page.locator(".entry.bad").count(), 0);
  },
  REFUSED,
);

scenario("an import keeps Master Detective's rule, and names a wrong encoding", async (page) => {
  const text = JSON.stringify({ version: 1, edition: "master-detective", players: [{ name: "Zoë" }, { name: "Bo" }] });
  await page.goto(`${served.url}/#/notepad`);
  await importFile(page, Buffer.from(text, "latin1"));
  await see(page, "Line 1 is not UTF-8 text");
  await importFile(page, Buffer.from(text));
  await enter(page, { "Who asked": "Zoë", suspect: "Mr. Green", weapon: "Knife", room: "Gazebo" });
  await inView(page.getByText("Choose either who showed a card, or (nobody)"));
  await enter(page, { "Who showed a card": "(nobody)" });
  await see(page, "Bo had none");
  assert.deepEqual((await stored(page)).notepad.events[0].shown_by, {});
});

scenario("with ten players the headings and the envelope stay in view, and targets fit a finger", async (page) => {
  await setUp(page, "Ann, Bartholomew, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo");
  await press(page, "Start the notepad");
  const last = page.getByRole("button", { name: /^Study, Flo/ });
  await last.evaluate((element) => {
    element.closest(".scroll").scrollIntoView();
    element.scrollIntoView({ block: "nearest", inline: "center" });
  });
  const inGrid = (role, name) => page.locator(".grid").getByRole(role, { name, exact: true });
  for (const locator of [
    last,
    inGrid("columnheader", "Flo"),
    inGrid("columnheader", "envelope"),
    inGrid("rowheader", "Study"),
    page.getByRole("button", { name: /^Study, envelope/ }),
  ])
    await inView(locator);
  const small = await page
    .locator("main :is(button, .chip, select, summary):visible")
    .evaluateAll((targets) =>
      targets
        .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
        .map((target) => target.outerHTML),
    );
  assert.deepEqual(small, []);
  await accessible(page);
});

scenario("notepads of the first release open whole, from a file and from the browser", async (page) => {
  await page.goto(`${served.url}/#/notepad`);
  await importFile(page, readFileSync("tests/fixtures/v1/notepad.json"));
  await cell(page, "Dagger, Di: yes").waitFor();
  const { events } = JSON.parse(readFileSync("tests/fixtures/v1/notepad.json"));
  assert.equal(await page.locator(".entry:not(.bad)").count(), events.length);
  const before = (await stored(page)).notepad;
  await press(page, "Change the table");
  await press(page, "Save the table");
  await see(page, "Undo the change of the table");
  const sorted = (notepad) => ({ ...notepad, hand: notepad.hand.toSorted() });
  assert.deepEqual(sorted((await stored(page)).notepad), sorted(before));

  const old = JSON.parse(readFileSync("tests/fixtures/v1/browser-storage.json"))["deduce.notepad"];
  old.data.allShow = true;
  await page.evaluate((old) => localStorage.setItem("deduce.notepad", JSON.stringify(old)), old);
  await page.reload();
  await enter(page, { who: "a", room: "d", "Who showed a card": "Ann" });
  await see(page, "2. Bo asked");
  const added = { type: "suggestion", by: "Bo", cards: ["a", "d"], shown_by: { Ann: null } };
  assert.deepEqual((await stored(page)).notepad, {
    ...old.data.notepad,
    all_show: true,
    events: [...old.data.notepad.events, added],
  });
});

scenario("a cancelled change of the table stays cancelled when its answer comes late", async (page) => {
  await setUp(page, "Ann, Bo, Cy");
  await press(page, "Start the notepad");
  await press(page, "Change the table");
  await see(page, "You have marked 0");
  const held = [];
  await page.route("**/api/**", (route) => held.push(route));
  await press(page, "Save the table");
  await press(page, "Cancel");
  await enter(page, turn("Ann", "Bo"));
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await Promise.allSettled(held.map((route) => route.continue()));
  await see(page, "1. Ann asked for Mr. Green");
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    (await stored(page)).changes.map((change) => change.what),
    ["starting the game", "entry 1"],
  );
});

scenario("a changed table guesses nothing: not who you are, nor the rule, nor a card", async (page) => {
  await setUp(page, "Ann, Bo, Cy", ["Horseshoe"], "Master Detective");
  await choose(page, "Which is you?", "Cy");
  await press(page, "Start the notepad");
  await press(page, "Undo starting the game");
  await see(page, "You have marked 1 of");
  await press(page, "Start the notepad");
  await enter(page, {
    "Who asked": "Ann",
    suspect: "Mr. Green",
    weapon: "Knife",
    room: "Gazebo",
    "Who showed a card": "Bo",
  });
  await press(page, "Change the table");
  await page.getByLabel("Players in turn order").fill("Ann, Bo, Cyril");
  await see(page, "Choose which player is you");
  await choose(page, "Which is you?", "Cyril");
  await page.getByLabel("Edition").selectOption("Classic");
  await see(page, "This deck has no Horseshoe");
  await press(page, "Save the table");
  await inView(page.getByText(/^Entry 1 is not counted/));
  const { me, all_show } = (await stored(page)).notepad;
  assert.deepEqual([me, all_show], ["Cyril", undefined]);
});

scenario("a half-entered turn, a half-typed name and the cover outlast what comes between", async (page) => {
  await setUp(page, "Ann, Bo, Cy");
  await press(page, "Start the notepad");
  await enter(page, turn("Ann", "Bo"));
  await choose(page, "weapon", "Rope");
  await press(page, "Change entry 1");
  await press(page, "Cancel");
  assert.ok(await page.getByRole("radio", { name: "Rope" }).isChecked());
  await page.getByText("Rename players").click();
  await page.getByLabel("Player 2").fill("Bob");
  await press(page, "Change the table");
  await page.getByLabel("Players in turn order").fill("Ann, Cy, Bo");
  await press(page, "Save the table");
  await press(page, "Save the names");
  await see(page, "Cy had none. Bob showed");
  await press(page, "Hide");
  await page.reload();
  await press(page, "Show my notepad");
});
