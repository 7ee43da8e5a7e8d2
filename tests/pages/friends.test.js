// Clue with friends, each on their own phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { controlsIn } from "./screen.js";
import { handOf, meet } from "./steps.js";
import { askService, browser, World } from "./world.js";

async function dealt(guests = ["Bo", "Cy"]) {
  const tabs = await meet(new World(), guests, "Speed Clue");
  await tabs[0].tap("Deal");
  for (const tab of tabs) await tab.tap("Let’s play");
  return tabs;
}

/** Each accuses with a card of their own, until one is left. */
async function finish(tabs) {
  const ask = async (tab, call, more) => (await askService({ call, body: { table: tab.loop.state.table.id, keys: tab.loop.state.table.keys, ...more } })).body;
  for (let turn = 0; !(await ask(tabs[0], "clue_table", { from: 0 })).ending; turn++) {
    const tab = tabs[turn % tabs.length];
    const { asked, setup, number } = await ask(tab, "clue_table", { from: 0 });
    const cards = Object.values(setup.notepad.categories).map((all) => all.find((card) => setup.notepad.hand.includes(card)) ?? all[0]);
    if (asked) await ask(tab, "clue_act", { number, prompt: asked.prompt, choice: { kind: asked.question.kind, cards, card: asked.question.held?.[0] } });
  }
  tabs[0].world.announce();
  await tabs[0].world.settle();
}

test("everybody sees who has arrived, anybody is any suspect, and bots fill the table", async () => {
  const [ann, bo] = await meet(new World(), ["ann"]);
  bo.sees("already somebody called ann");
  await bo.set("Your name", "Bo");
  await bo.tap("Join");
  await ann.tap("Remove Bo");
  bo.sees("You’re no longer at this table");
  await bo.tap("Join");
  await bo.choose("Your pawn", "purple");
  for (const tab of [ann, bo]) tab.sees(/Ann.*Bo/);
  assert.ok(!bo.offers("Deal") && !bo.offers(/^Remove/));
  ann.sees("1 bot will join in");
  await ann.tap("Deal");
  assert.deepEqual([bo.read("strip"), bo.all("pawn.yours.color-purple").length], [["Ann Lion Bo"], 1]);
});

test("opening a table, Deal and Take the seat back wait for the connection, and count once", async () => {
  const [ann, bo] = await meet(new World(), ["Bo"]);
  const { world } = ann;
  async function tapOffline(tab, name) {
    world.isOffline = true;
    await tab.tap(name);
    world.isOffline = false;
    // The first try is carried out, but its answer is lost.
    await world.settle(({ kind, request }) => kind !== "answer" || !/^clue_(arrange|new)/.test(request.call));
    await world.run(world.pending[0], true);
    await world.settle();
    assert.equal(tab.screen.trouble, "");
  }
  await tapOffline(ann, "Deal");
  bo.sees("These are your cards");
  await bo.tap("Menu", "Let a bot play for me");
  await tapOffline(bo, "Take the seat back");
  assert.doesNotMatch(bo.words, /A bot is playing/);
  await ann.visit("#/clue/friends");
  await tapOffline(ann, "Get a link");
  assert.equal(ann.stored("seats").length, 2);
});

test("a seat moves to another browser by its link, whose key leaves the address", async () => {
  const [ann] = await dealt();
  const other = await ann.world.open(`${ann.address}/${ann.stored("seats")[0].keys.join(".")}`);
  assert.deepEqual([handOf(other), other.address, other.stored("seats")[0].isHost], [handOf(ann), ann.address, true]);
  const stranger = await ann.world.open(`${ann.address}/nonsense`);
  assert.deepEqual([handOf(stranger), stranger.stored("seats")], [[], []]);
});

test("a seat is given to a browser that asks, and the old browser loses the hand", async () => {
  const [ann, bo, cy] = await dealt();
  const [hand, other] = [handOf(bo), await ann.world.open(ann.address)];
  await other.tap("I already have a seat", "I am Bo");
  bo.sees(`Their screen shows ${other.words.match(/Your number is (\d{4})/)[1]}`);
  assert.ok(!cy.offers("Allow") && !ann.offers("Allow"));
  await bo.tap("Refuse");
  assert.deepEqual(handOf(other), []);
  await other.tap("I already have a seat", "I am Bo");
  await bo.tap("Allow");
  assert.deepEqual([handOf(other), handOf(bo), bo.stored("seats")], [hand, [], []]);
  bo.sees("Your seat has moved");
});

test("only the one who is awaited is called, and the switch makes that silent", async () => {
  const [ann, bo] = await dealt(["Bo"]);
  assert.deepEqual([ann.screen.call, bo.screen.call.isAwaited, bo.screen.keepsScreenOn], [{ isAwaited: true, isLoud: true }, false, true]);
  await ann.tap("Menu", "Sound and vibrate on my turn");
  assert.deepEqual(ann.screen.call, { isAwaited: true, isLoud: false });
  await ann.visit("#/clue/new");
  await ann.tap("Play");
  assert.equal(ann.screen.call, null);
});

test("a newcomer joins between games, Replay leads back, and the list knows of the next game", async () => {
  const tabs = await dealt();
  const [[ann, bo, cy], { address }] = [tabs, tabs[0]];
  const di = await ann.world.open(address, browser({ name: "Di" }));
  di.sees("The host can let you join the next game");
  await finish(tabs);
  await bo.tap("Replay", "Back to the table");
  assert.equal(bo.address, address);
  await cy.visit("#/clue/new");
  cy.sees("Finished games");
  await ann.tap("Add or remove players");
  await di.tap("Go to the next game", "Join");
  await ann.tap("Deal");
  await bo.tap("Go to the next game");
  assert.deepEqual(bo.read("strip"), ["Ann Bo Cy Di"]);
  await cy.visit("#/clue/new");
  assert.ok(cy.words.includes("Games in progress") && !cy.words.includes("Finished games"));
});

test("a guest is offered only their own tables, also when one has closed", async () => {
  const [ann, bo] = await dealt(["Bo"]);
  const { address } = ann;
  bo.server.isGuest = true;
  await bo.tap("Menu");
  assert.ok(!bo.offers("New game"));
  await bo.visit("#/solver");
  assert.deepEqual(controlsIn(bo.screen.page).map(({ name }) => name), ["Continue", "Forget"]);
  await ann.visit("#/clue/new");
  await ann.tap("Delete", "Delete");
  await bo.visit(address);
  bo.sees("That table has closed");
  assert.deepEqual(bo.controls, []);
});

test("with no server, the page says so and offers one phone", async () => {
  const tab = await new World().open("#/");
  tab.server = null;
  await tab.reload();
  await tab.tap("Play with friends");
  tab.sees("somebody has to run a Deduce server");
  await tab.tap("Pass one phone round");
  await tab.set("Your name", "Ann");
  await tab.set(/^Name of the player with the yellow/, "Bo");
  await tab.tap("Play");
  tab.find("I am Ann");
});

test("nobody can join under a name that reads as the reader", async () => {
  const [, guest] = await meet(new World(), ["you"]);
  guest.sees("a name that the others know you by");
});
