// Playing and watching Clue.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DATA, deduce } from "../browser/program.js";
import { controlsIn, nodesIn } from "./screen.js";
import { cardsIn, handOf, openTable, PEOPLE } from "./steps.js";
import { askService, browser, World } from "./world.js";

const start = (choices) => openTable(new World(), browser({ table: { taught: ["all"] } }), choices);
const heading = (tab) => tab.read("prompt")[0];
const offered = (tab) => controlsIn(tab.all("choices"));
const focused = (tab) => controlsIn(tab.all("prompt")).filter(({ node }) => node.attributes.autofocus);

/** Presses what has the keyboard, until the question is `wanted`. Suggestions vary, as Speed Clue allows none twice. */
async function playUntil(tab, wanted) {
  for (let taps = 0; !wanted.test(heading(tab)); taps++) {
    assert.ok(taps < 500, heading(tab));
    const own = tab.offers(/^I am/) ?? (/Choose from a list|Elsewhere/.test(heading(tab)) && tab.find("a place on the board"));
    if (!own) assert.equal(focused(tab).length, 1, `${heading(tab)} does not get the keyboard`);
    const cards = tab.all("picker").length > 0 && !tab.offers("Suggest") ? offered(tab) : [];
    const end = tab.offers("End turn");
    await tab.use(own || end || cards[(taps * taps + tab.loop.state.table.frames.length) % cards.length] || focused(tab)[0]);
    await tab.world.settle();
  }
}

/** With a card of one's own. It stops before the last tap. */
async function prepareWrongAccusation(tab) {
  await playUntil(tab, /Accuse…/);
  await tab.tap("Accuse…");
  for (const category of [0, 1, 2]) {
    await tab.use(controlsIn(tab.all("slot"))[category]);
    await tab.use(offered(tab).find(({ node }) => node.attributes.class.includes("marked-own")) ?? offered(tab)[0]);
  }
  await tab.tap("Accuse");
}

test("a double tap on Play opens one table", async () => {
  const tab = await new World().open("#/clue");
  for (const _ of [1, 2]) await tab.use(tab.find("Play"));
  await tab.world.settle();
  assert.equal(tab.stored("seats").length, 1);
  tab.sees("These are your cards");
});

test("an answer counts once, and only for its own question", async () => {
  const tab = await start({ game: "race" });
  const roll = tab.find("Roll the dice");
  await tab.use(roll);
  await tab.world.settle(({ kind, request }) => kind !== "answer" || request.call !== "clue_act");
  // The next question can be answered while the reply to the last answer is still on its way.
  await tab.tap("a place on the board");
  tab.sees("Your turn");
  await tab.use(roll);
  await tab.world.settle();
  tab.sees("Your turn");
});

test("the big cards are those of the open question", async () => {
  const tab = await start({ game: "speed", size: 4 });
  await playUntil(tab, /^Show /);
  const asked = cardsIn(tab, "spotlight");
  assert.equal(asked.length, 3);
  assert.ok(asked.every((card) => heading(tab).split("suggestion is")[1].includes(card)), heading(tab));
  await playUntil(tab, /Accuse…/);
  await tab.tap("Accuse…");
  const known = cardsIn(tab, "spotlight");
  assert.deepEqual(known, controlsIn(tab.all("slot")).flatMap(({ name }) => name.match(/^(.*): /)?.[1] ?? []));
  await tab.tap(/^Professor Plum/);
  assert.equal(cardsIn(tab, "spotlight")[0], "Professor Plum");
});

test("Speed Clue tells of a repeated suggestion beforehand", async () => {
  const tab = await start({ game: "speed" });
  for (const isRepeat of [false, true]) {
    await playUntil(tab, /^Make a suggestion/);
    await tab.tap(/^Mr. Green/, /^Rope/, /^Hall/);
    assert.deepEqual([!tab.offers("Suggest"), tab.all("bad").length], [isRepeat, Number(isRepeat)]);
    if (!isRepeat) await tab.tap("Suggest");
  }
});

test("a shared phone is covered at the tap that ends a turn, and can be covered before", async () => {
  const tab = await start({ ...PEOPLE, game: "speed" });
  await playUntil(tab, /End turn/);
  const hand = handOf(tab);
  tab.world.isOffline = true;
  await tab.tap("Cover my cards");
  assert.deepEqual(handOf(tab), []);
  tab.world.isOffline = false;
  await tab.tap("I am Ann");
  assert.deepEqual(handOf(tab), hand);
  tab.world.isOffline = true;
  await tab.tap("End turn");
  assert.deepEqual([handOf(tab), tab.all("sheet"), tab.offers(/^I am/)], [[], [], undefined]);
  assert.doesNotMatch(tab.words, /showed you/);
  tab.world.isOffline = false;
  await tab.world.settle();
  assert.deepEqual([handOf(tab), controlsIn(tab.all("desk"))], [[], []]);
  assert.ok(!tab.find("I am Bo").node.attributes.autofocus);
});

test("Skip is far from Play again, and the review of an earlier game can still be opened", async () => {
  const tab = await start({ game: "speed" });
  await tab.tap("Menu", "Show my cards automatically", "Close");
  await prepareWrongAccusation(tab);
  tab.world.isTimeStopped = true;
  await tab.tap("Yes, accuse");
  const skip = tab.find("Skip to the end");
  assert.ok(nodesIn(tab.all("felt")).includes(skip.node));
  for (const _ of [1, 2]) await tab.use(skip);
  tab.sees("It was ");
  assert.deepEqual([controlsIn(tab.all("felt")), focused(tab).map(({ name }) => name)], [[], ["Review"]]);
  await tab.tap("Play again", "Menu", "Finished games", "Review");
  tab.sees("seen enough to know that your accusation was wrong");
});

test("marks by hand reach another tab and the cards, and a deleted table ends there", async () => {
  const tab = await start({ game: "speed", size: 6 });
  await playUntil(tab, /^Make a suggestion/);
  const other = await tab.world.open(tab.address, tab.storage);
  const card = ["Mr. Green", "Mrs. White", "Miss Scarlet", "Mrs. Peacock"].find((card) => !handOf(tab).includes(card));
  await other.tap(`${card}, Lion: not known`, `${card}, Lion: no`);
  tab.find(`${card}, not in the envelope`);
  await other.visit("#/clue/new");
  await other.tap("Delete", "Delete");
  tab.sees("We can’t find that game");
  assert.deepEqual([tab.stored("seats"), tab.stored("clue"), tab.address], [[], "", "#/clue/new"]);
});

test("three can play with one of them as Professor Plum", async () => {
  const tab = await start({ you: "Plum" });
  assert.deepEqual(tab.read("strip"), ["Fox Lion You"]);
  assert.equal(tab.all("pawn.yours.color-purple").length, 1);
});

test("a watcher's instant is for that game alone", async () => {
  const log = join(DATA, "race.jsonl");
  await deduce(`clue arena random random planner random random random --games 1 --seed 1 --log ${log}`).ended;
  assert.ok(JSON.parse(readFileSync(log)).winner > 0);
  const tab = await Object.assign(new World(), { isTimeStopped: true }).open("#/watch");
  await tab.set("Open a log…", new Blob([readFileSync(log)]));
  await tab.set("Speed", "instant");
  tab.sees("wins");
  // The rooms that are ticked are the winner's.
  assert.equal(nodesIn(tab.all("ticks")).filter(({ tag }) => tag === "circle").length, 9);
  await tab.visit("#/clue");
  await tab.tap("Play", "Menu");
  assert.equal(tab.find("Speed").node.attributes.value, "normal");
});

test("the referee's latest game is followed, but one that the watcher has taken in hand stays", async (context) => {
  const referee = deduce("clue serve -p 0 -s 5 --games 4 --seed 1 --gui --no-open");
  context.after(referee.stop);
  const [tcp, gui] = [await referee.address(), await referee.address()];
  const world = Object.assign(new World(gui), { isTimeStopped: true });
  const tab = await world.open("#/live");
  async function playAs(name) {
    await deduce(`clue play ${tcp.replace(":", " ")} --bot planner --name ${name} --json`).ended;
    const isUnderWay = async () => (await askService({ call: "clue_lobby", body: null }, gui)).body.games.some((game) => !game.is_over);
    while (await isUnderWay());
    for (const timer of [...world.pending]) await world.run(timer);
    await world.settle();
  }
  const shown = () => tab.read("strip")[0];
  tab.sees("Waiting for players");
  for (const name of ["first", "second"]) {
    await playAs(name);
    assert.match(shown(), new RegExp(name));
  }
  await tab.tap("Pause");
  await playAs("third");
  await tab.tap("Play");
  assert.match(shown(), /second/);
  await tab.tap("Follow the latest");
  assert.match(shown(), /third/);
  await tab.reload();
  for (const timer of [...world.pending]) await world.run(timer);
  await world.settle();
  assert.match(shown(), /third/);
});

test("the notepad marks only what was seen, and its hints lead to a win that is counted", async () => {
  const tab = await start({ game: "speed" });
  await tab.tap("Let’s play");
  let hints = 0;
  while (!tab.words.includes("It was ")) {
    assert.doesNotMatch(tab.words.replaceAll(/(\w+), Envelope: yes/g, hints > 0 ? "" : "$&"), /Envelope: yes/);
    await tab.tap("Hint");
    if (tab.offers("Explain it")) {
      assert.ok(!tab.offers("Mark it on my notepad") && ++hints < 100);
      await tab.tap("Explain it", "Mark it on my notepad");
      continue;
    }
    await tab.tap("Close");
    const open = tab.controls.find(({ node }) => /^card \w+ $/.test(node.attributes.class ?? ""));
    if (tab.words.includes("has the answer")) await tab.tap("Accuse…", "Accuse", "Yes, accuse");
    else await tab.use(tab.words.includes("Make a suggestion") && !tab.offers("Suggest") && open ? open : focused(tab)[0]);
    await tab.world.settle();
  }
  assert.ok(hints > 0);
  tab.sees(/You win!.*(You suggested these|You had seen|You worked it out)/);
  await tab.reload();
  await tab.world.settle();
  assert.deepEqual(tab.stored("cases").map(({ level, isWon }) => [level, isWon]), [["easy", true]]);
});

test("a hint questions a false mark, and a blank notepad that was chosen earlier stays blank", async () => {
  const tab = await openTable(new World(), browser({ table: { notepad: false } }), { game: "speed" });
  const [card] = handOf(tab);
  await tab.tap(`${card}, Lion: not known`, `${card}, Lion: no`, "Hint");
  tab.sees(`Check ${card} in Lion’s column`);
});

test("a plain walk ends the turn, and one can accuse before the roll", async () => {
  const tab = await start({});
  await tab.tap("Let’s play", "Roll the dice", /Choose from a list|Elsewhere/, "Go there");
  assert.doesNotMatch(tab.words, /End your turn/);
  await playUntil(tab, /^Your turn/);
  await tab.tap("Accuse…", "Mr. Green", "Rope", "Hall", "Accuse", "Yes, accuse");
  tab.sees(/It was .*(suggested these|had seen|worked it out)/);
  await tab.tap("Menu", "History");
  tab.sees(/No. \d+: You wrongly accused/);
});
