// The pages of Mastermind: the game, the solver, the match for two and the puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { nodesIn } from "./screen.js";
import { browser, fixture, World } from "./world.js";

const open = (address, items) => new World().open(address, browser(items));
const currentRow = (tab) => tab.read("current")[0].match(/(?<=: )[a-z]+/g).join(" ");
const fieldOf = (tab) => nodesIn(tab.screen.dialogs).find(({ attributes }) => attributes.readonly).attributes.value;

test("a colour's name is one peg, and a refused row stays", async () => {
  const tab = await open("#/mastermind/4x8n-7");
  await tab.enter("redgreenredblue\n");
  assert.equal(currentRow(tab), "red green red blue");
  tab.sees("Peg 3 repeats a colour");
  assert.equal(tab.all("played").length, 0);
});

test("a game that is left breaks no streak and can be found, and a won one shows its result", async () => {
  const tab = await open("#/mastermind/4x6-A");
  await tab.enter("rrrr\n");
  for (const code of ["1x1-B", "1x1-C", "4x6-7"]) {
    await tab.visit(`#/mastermind/${code}`);
    await tab.enter(code === "4x6-7" ? "rybg\n" : "r\n");
    tab.sees(code === "1x1-C" ? "Streak: 2" : "You cracked it");
  }
  await tab.tap("Menu", "Your record");
  tab.sees("won 1 of 1 game. Streak: 1");
  await tab.tap("Close", "Menu", "1 unfinished game", "Continue");
  tab.sees("9 guesses left");
  await tab.tap("Menu", "New game");
  await tab.set("A friend’s game code", "http://deduce.test/#/mastermind/4X6-007.");
  await tab.tap("Open");
  tab.sees("You cracked it in 1 guess!");
});

test("a new game's code has no look-alikes, and a refused size or code names its cause", async () => {
  const tab = await open("#/mastermind");
  await tab.tap("Menu", "Share this game");
  assert.match(fieldOf(tab), /^4x6c-[^0O1IL2Z5S8B]+$/);
  await tab.tap("Close", "Menu", "New game");
  await tab.set("Pegs", "8");
  await tab.tap("Colours may repeat", "Start");
  tab.sees("8 pegs need at least 8 colours");
  await tab.set("A friend’s game code", "nonsense");
  await tab.tap("Open");
  tab.sees("A game code looks like");
});

test("two taps on Next guess make one row, whenever the second comes", async () => {
  for (let events = 0; events < 8; events++) {
    const tab = await open("#/solver");
    await tab.tap(/^right place/);
    const next = tab.find("Next guess");
    await tab.use(next);
    for (let left = events; left > 0 && tab.world.pending.length > 0; left--) await tab.world.run(tab.world.pending[0]);
    await tab.use(next);
    await tab.enter("\n");
    assert.deepEqual(tab.stored("solver").rows.map(({ correct }) => correct), [1]);
  }
});

test("a reply that is entered twice while the connection is down makes one row", async () => {
  const tab = await open("#/solver");
  tab.world.isOffline = true;
  await tab.enter("30\n30\n");
  assert.ok(tab.screen.isAway);
  tab.world.isOffline = false;
  await tab.world.settle();
  tab.sees("20 codes");
  assert.deepEqual([tab.all("played").length, tab.screen.isAway], [1, false]);
});

test("the solver keeps own pegs, fixes past rows, and undoes a fresh start", async () => {
  const tab = await open("#/solver");
  await tab.enter("<<<<rroo00\n");
  tab.sees("256 codes");
  await tab.enter("<<<<pppb");
  await tab.reload();
  await tab.world.settle();
  await tab.tap("Change row 1", "Peg 3: orange");
  await tab.enter("rr\n");
  tab.sees("625 codes");
  assert.equal(currentRow(tab), "purple purple purple blue");
  await tab.tap("Menu", "Start again");
  tab.sees("1,296 codes");
  await tab.visit("#/solver");
  await tab.tap("Undo");
  tab.sees("625 codes");
});

test("a row that is being changed stays as it is when the solver's advice comes late", async () => {
  const tab = await open("#/", { solver: { pegs: 4, colors: 6, repeats: true, rows: [{ guess: "1122", correct: 0, misplaced: 0 }] } });
  await tab.go("#/solver");
  await tab.world.settle(({ request }) => request?.call !== "mastermind_hint");
  for (const name of ["Change row 1", "Peg 3: orange", "blue"]) await tab.use(tab.find(name));
  await tab.world.settle();
  tab.sees("256 codes");
  assert.equal(currentRow(tab), "red red blue orange");
});

test("the solver takes a real set's colours, and finds the wrong reply from the code", async () => {
  const tab = await open("#/solver");
  await tab.tap("Menu", "Rules and colours");
  await tab.set("Pegs", "3");
  for (const name of ["black", "blue", "pink"]) await tab.choose("The colours of my set", name);
  await tab.tap("Use these rules");
  tab.sees("27 codes");
  await tab.tap(/^Peg 1/, "black", "black", "blue", "Done", "None are right", "Next guess", "Menu", "Find a wrong reply");
  await tab.set("My code was", "black pink pink");
  await tab.tap("Check");
  tab.sees("Row 1 was: 1 in the right place");
  await tab.tap("Fix the replies");
  assert.match(tab.read("played")[0], /black black blue 1 in the right place/);
});

test("the solver refuses a row past its limit", async () => {
  const rows = Array(100).fill({ guess: "11", correct: 0, misplaced: 0 });
  const tab = await open("#/solver", { solver: { pegs: 2, colors: 6, repeats: true, rows } });
  await tab.enter("00\n");
  tab.sees("at most 100 rows");
  assert.equal(tab.all("played").length, 100);
});

test("a page that was opened while the service was away comes up by itself", async () => {
  for (const [name, words] of Object.entries({ clue: "Change", solver: "1,296 codes", notepad: "Edition" })) {
    const world = Object.assign(new World(), { isOffline: true });
    const tab = await world.open(`#/${name}`);
    assert.ok(tab.screen.isAway);
    world.isOffline = false;
    await world.settle();
    tab.sees(words);
  }
});

/** Sends the match from one phone to the other. */
async function sendLink(from, to) {
  if (!from.offers("Send a link")) await from.tap("Menu");
  await from.tap("Send a link");
  const link = fieldOf(from);
  await from.tap("Close");
  await to.visit(link.slice(link.indexOf("#")));
}

test("a match that is ended early ends on the friend's phone too", async () => {
  const [ann, bo] = [await open("#/duel"), await open("#/")];
  await ann.set("Rounds each", "3");
  await ann.tap("Start");
  await ann.enter("rrgb\n");
  await sendLink(ann, bo);
  await bo.enter("rrgb\n");
  await bo.tap(/^Now/);
  await bo.enter("yyyy\n");
  await sendLink(bo, ann);
  await ann.tap("Close");
  await ann.enter("rrrr\nyyyy\n");
  await ann.tap(/^Now/);
  await sendLink(ann, bo);
  await ann.tap("Menu", "End the match here");
  await sendLink(ann, bo);
  for (const tab of [ann, bo]) tab.sees("Player 2 wins!");
});

test("a stored match and a link of version 1 open, and a link that is cut short changes nothing", async () => {
  const { link, storage } = fixture("duel-v1.json");
  const tab = await open(link.slice(0, -15), { duel: storage.data });
  tab.sees(/Zoë: 9 guesses left.*damaged or incomplete/);
  await tab.visit(link);
  tab.sees("Ann didn’t crack it");
});

for (const name of ["mastermind-4-1", "clue-4-1"])
  test(`hints lead to the answer of ${name}, though each card or peg that they choose is tapped`, async () => {
    const tab = await open(`#/puzzles/${name}`);
    await tab.tap("Hint");
    tab.sees(/Look at row|Start with your own cards/);
    const isChosen = ({ node, name }) => node.attributes["aria-pressed"] === "true" && !name.startsWith("Pencil");
    for (let hints = 0; !tab.words.includes("last step"); hints++) {
      assert.ok(hints < 200);
      await tab.tap("Hint");
      for (const control of tab.controls.filter(isChosen)) await tab.use(control);
    }
    await tab.tap("Check");
    tab.sees("Solved!");
  });

test("a hint nudges first, keeps a held peg, and takes the game out of the streak", async () => {
  const tab = await open("#/mastermind/4x6-7", { mastermind: { results: { "4x6-1": 4, "4x6-2": 5 }, games: {} } });
  await tab.enter("phppp\n?");
  tab.sees(/Row 1 got nothing.*Tap Hint again/);
  assert.deepEqual([currentRow(tab), tab.stored("mastermind").hinted], ["purple empty empty empty", undefined]);
  await tab.enter("?");
  assert.match(currentRow(tab), /^purple(?! empty)/);
  await tab.enter("<<<<rybg\n");
  await tab.tap("Menu", "Your record");
  tab.sees("won 3 of 3 games. Streak: 2");
  assert.deepEqual(tab.sounds.map(({ length }) => length), [1, 4]);
});

test("a review leads with what went well, and blames only the guess that told nothing", async () => {
  const tab = await open("#/mastermind/4x6-7");
  await tab.enter("rroo\nygbp\noooo\nrybg\n");
  await tab.tap("Review");
  tab.sees(/cracked it in 4 guesses! Row 2 helped most.*5 guesses is a good score. A tip for next time: in row 3/);
  assert.equal(tab.words.match(/couldn’t win, because/g).length, 1);
  assert.doesNotMatch(tab.words, /luck/i);
});

test("an unfinished game can be deleted, and Bulls and Cows speaks of digits", async () => {
  const tab = await open("#/mastermind/4x6-7");
  await tab.enter("rroo\n");
  await tab.visit("#/mastermind/4x10n-7");
  await tab.enter("1123\n");
  tab.sees("The digit in place 2 is a repeat");
  await tab.tap("Menu", "1 unfinished game", "Delete 4x6-7", "Delete");
  assert.deepEqual(tab.stored("mastermind"), { results: {}, games: {} });
});

test("a match by link knows whose phone it is on, and takes no two equal names", async () => {
  const [ann, bo] = [await open("#/duel"), await open("#/")];
  for (const field of ["Codemaker", "Codebreaker"]) await ann.set(field, "Ann");
  await ann.tap("Start");
  ann.sees("different names");
  await ann.set("Codebreaker", "Bo");
  await ann.tap("Start");
  await ann.enter("rrgb\n");
  await sendLink(ann, bo);
  await ann.enter("rrgb\n");
  ann.sees("It’s Bo’s turn");
  assert.deepEqual([ann.stored("duel").rounds[0].guesses, /Pass the device/.test(bo.words)], [[], false]);
  await ann.tap("Bo plays here");
  ann.sees("Bo: 10 guesses left");
});

for (const level of [1, 2, 3, 4, 5])
  test(`the hints of a Clue puzzle of level ${level} cross a ticked card off for everybody else`, async () => {
    const tab = await open(`#/puzzles/clue-${level}-3`);
    while (!tab.words.includes("last step")) {
      await tab.tap("Hint");
      assert.doesNotMatch(tab.words, /marked so far/);
      for (const [, card] of tab.words.matchAll(/(\w+), \w+: yes/g)) assert.doesNotMatch(tab.words, new RegExp(`${card}, \\w+: not known`));
    }
  });

for (const [puzzle, sentence] of [
  ["mastermind-3-193", "so the swap gains 1. That only works if there are points for yellow, but none for a second blue."],
  ["mastermind-5-195", "so the swap changes nothing. That only works if there are no points for purple or a second blue."],
  ["mastermind-5-195", "loses 1. That only works if there are points for red, white and green, but none for a second blue, yellow or purple."],
  ["mastermind-5-195", "Without blue, that row has only orange and white left to count"],
  ["mastermind-5-195", "After counting green, there’s room for just 1 more."],
  ["mastermind-4-194", "Row 4 has only one peg in the right place, and that’s peg 2."],
  ["clue-4-194", "Bo has 3 cards. But now we’d have Mrs. White, Mr. Green, the Knife and the Kitchen all in that hand"],
])
  test(`a hint names the pegs or cards that it counts: ${sentence}`, async () => {
    const tab = await open(`#/puzzles/${puzzle}`);
    while (!tab.words.includes(sentence) && !tab.words.includes("last step")) await tab.tap("Hint");
    tab.sees(sentence);
  });

test("a supposition is drawn in brackets, until it is refuted", async () => {
  const tab = await open("#/puzzles/clue-5-2");
  while (!tab.words.includes("still pretending")) await tab.tap("Hint");
  assert.ok(tab.all("pencil").length > 1);
  while (tab.words.includes("still pretending")) await tab.tap("Hint");
  assert.deepEqual(tab.all("pencil"), []);
});

test("eight pegs without repeats have eleven guesses, and what was lost in ten stays lost", async () => {
  (await open("#/mastermind/8x9n-7")).sees("you have 11 guesses");

  const guesses = Array.from({ length: 10 }, (_, turn) => "123456789123456789".slice(turn, turn + 8));
  guesses[9] = "21345678";
  const mastermind = { results: { "8x9n-7": 0 }, games: { "8x9n-7": { guesses, gave_up: false } } };
  assert.equal((await open("#/mastermind/8x9n-7", { mastermind })).all("current").length, 0);

  const match = await open(`#/duel/name=Ann&name=Bo&round=8x9n-7.${guesses.join(".")}&round=8x9n-8.gave-up&length=2&version=1`);
  match.sees("draw");
});
