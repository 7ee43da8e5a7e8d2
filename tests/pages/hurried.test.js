// Whatever is tapped, in whichever order the answers come: nothing that is recorded is lost, nothing is recorded that
// nobody chose, no hidden card is on the screen, and the screen ends up showing what is stored.

import assert from "node:assert/strict";
import { test } from "node:test";
import { hurry, startsWith } from "./hurry.js";
import { nodesIn, withClass, wordsOf } from "./screen.js";
import { handOf, meet, openTable, PEOPLE, startNotepad } from "./steps.js";
import { browser, seeded, World } from "./world.js";

/** More find more: `SEEDS=200 npm run test:pages`. */
const SEEDS = Number(process.env.SEEDS ?? 3);
const COLORS = ["red", "orange", "yellow", "green", "blue", "purple"];

/** `run` counts what has happened in `tally`, and each of `expected` has to have, so that no check passes idly. */
function forSeeds(title, expected, run) {
  test(title, async (context) => {
    const tally = Object.fromEntries(expected.map((name) => [name, 0]));
    for (let seed = 1; seed <= SEEDS; seed++)
      await run(new World(), seeded(seed), tally, seed).catch((cause) => Promise.reject(new Error(`Seed ${seed}: ${cause.message}`, { cause })));
    context.diagnostic(JSON.stringify(tally));
    for (const name of expected) assert.ok(tally[name] > 0, `no ${name}`);
  });
}

async function twoTabs(world, address, storage = browser()) {
  return [await world.open(address, storage), await world.open(address, storage)];
}

const countGuesses = (games) => Object.values(games).reduce((sum, { guesses }) => sum + guesses.length, 0);

forSeeds("Mastermind", ["guesses"], async (world, below, tally, seed) => {
  const [first] = await twoTabs(world, `#/mastermind/3x4-${seed}`);
  let [before, sent] = [{}, 0];
  function check({ control }) {
    const { games } = first.stored("mastermind");
    if (control?.name === "Guess") sent++;
    for (const [code, { guesses }] of Object.entries(before)) assert.ok(startsWith(games[code].guesses, guesses));
    assert.ok(countGuesses(games) <= sent);
    for (const tab of world.tabs) if (tab.offers("Hint")) assert.doesNotMatch(JSON.stringify(tab.all("secret")), /color-/);
    before = games;
  }
  const gist = (tab) => [tab.read("played"), tab.read("current"), tab.read("title")];
  await hurry(world, below, { steps: 600, prefer: /^(Guess|Hint|red|green|Close)$/, avoid: /^(Pegs|Colours)$/, check, gist });
  tally.guesses += countGuesses(before);
});

forSeeds("keys give the same game of Mastermind, however late the answers", ["guesses"], async (world, below, tally) => {
  const keys = Array.from({ length: 50 }, () => "roygbproygbp<h\n\n\n"[below(17)]);
  const [hurried, patient] = [await world.open("#/mastermind/4x6-7"), await new World().open("#/mastermind/4x6-7")];
  for (const key of keys) {
    await Promise.all([hurried.type(key), patient.enter(key)]);
    if (world.pending.length > 0 && below(2) === 0) await world.run(world.pending[below(world.pending.length)], below(4) === 0);
  }
  await world.settle();
  assert.equal(hurried.words, patient.words);
  tally.guesses += hurried.all("played").length;
});

forSeeds("the solver", ["rows", "undone"], async (world, below, tally) => {
  const tabs = await twoTabs(world, "#/solver");
  const [before, chosen] = [new Map(tabs.map((tab) => [tab, []])), new Set()];
  function check({ tab: tapped, control, seen }) {
    if (/^(Next guess|Save)$/.test(control?.name))
      chosen.add(wordsOf(withClass(seen.page, "current")).match(/(?<=: )[a-z]+/g).map((color) => COLORS.indexOf(color) + 1).join(""));
    for (const tab of tabs) {
      const [{ rows }, earlier] = [tab.stored("solver"), before.get(tab)];
      for (const { guess } of rows) assert.ok(chosen.has(guess), `${guess} was never on the screen`);
      if (rows.length < earlier.length) assert.match(tab === tapped ? control?.name : "", /^(Undo|Take back|Start again)/);
      tally[rows.length < earlier.length ? "undone" : "rows"] += Math.abs(rows.length - earlier.length);
      before.set(tab, rows);
    }
  }
  const gist = (tab) => [tab.read("middle"), tab.stored("solver").rows.length - tab.all("played").length < 2];
  await hurry(world, below, { steps: 600, prefer: /^(Next guess|right place|None|Close|Done|Row)/, avoid: /^Rules and/, check, gist });
});

forSeeds("a match for two", ["rounds"], async (world, below, tally) => {
  const size = { pegs: 2, colors: 2, repeats: true };
  const match = { names: ["Ann", "Bo"], rounds: [], length: 20, size, draft: { pegs: ["", ""], held: [false, false] } };
  const tab = await world.open("#/duel", browser({ duel: match }));
  let before = [];
  function check() {
    const { rounds } = tab.stored("duel");
    for (const [at, { code, guesses }] of before.entries()) assert.ok(rounds[at].code === code && startsWith(rounds[at].guesses, guesses));
    if (/guess(es)? left/.test(tab.read("middle"))) assert.doesNotMatch(JSON.stringify(tab.all("secret")), /color-/);
    before = rounds;
  }
  const gist = (tab) => [tab.read("middle"), tab.read("played"), tab.read("score")];
  await hurry(world, below, { steps: 400, prefer: /^(Guess|Hide the code|red|orange|Now|Close)/, avoid: /^New match/, check, gist });
  tally.rounds += before.length;
});

forSeeds("the notepad", ["entries", "deletions", "games"], async (world, below, tally) => {
  const [first] = await twoTabs(world, "#/notepad");
  await startNotepad(first, "Ann, Bo, Cy", ["Cat", "Den"], "who: Cat, Dog, Owl\nroom: Hut, Den, Yard, Loft");
  let before = first.stored("notepad");
  function check({ control, seen }) {
    const [book, name] = [first.stored("notepad"), control?.name ?? "no tap"];
    const [lost, added] = [before.ids.filter((id) => !book.ids.includes(id)), book.ids.filter((id) => !before.ids.includes(id))];
    if (book.game !== before.game) {
      const kept = [...book.past, ...[...book.changes, ...book.undone].map((change) => change.before)];
      assert.ok(!before.notepad || kept.some(({ notepad }) => JSON.stringify(notepad) === JSON.stringify(before.notepad)));
      tally.games++;
    } else {
      assert.ok(lost.length + added.length <= 1);
      if (lost.length > 0) assert.match(name, /^(Delete entry|Undo|Redo)/);
      if (added.length > 0) assert.match(name, /^(Record|Undo|Redo|I saw|I know)/);
      const entry = added.length > 0 && name.startsWith("Record") && book.notepad.events.at(-1);
      const pressed = () => nodesIn(seen.page).filter(({ attributes }) => attributes["aria-pressed"] === "true");
      for (const card of entry ? (entry.cards ?? [entry.card]) : []) assert.ok(wordsOf(pressed()).includes(card));
      tally.entries += added.length;
      tally.deletions += lost.length;
    }
    before = book;
  }
  const prefer = /^(Record|Cat|Dog|Owl|Hut|Yard|Loft|Who showed|Close|Save|Show my|Start the|Back to now|Which is)[^:]*$/;
  const gist = (tab) => tab.all("details").flatMap((part) => nodesIn(part).filter(({ tag }) => tag === "li")).length;
  await hurry(world, below, { steps: 1000, prefer, avoid: /^(Edition|One category|Look back|Delete (the game|own)|New notepad)/, check, gist });
});

forSeeds("puzzles", ["marks"], async (world, below, tally, seed) => {
  const name = `${seed % 2 ? "mastermind" : "clue"}-2-${seed}`;
  const [first] = await twoTabs(world, `#/puzzles/${name}`);
  let before = first.stored("puzzles");
  function check({ control }) {
    const now = first.stored("puzzles");
    if (JSON.stringify(now) !== JSON.stringify(before)) tally.marks += Number(Boolean(control ?? assert.fail("Nobody tapped.")));
    assert.ok(now.solved[name] || !before.solved[name]);
    before = now;
  }
  await hurry(world, below, { steps: 250, prefer: /^(Hint|Check|Close)/, check, gist: (tab) => tab.read("problem") });
});

const PLAYING = /^(I am|Let’s|Roll|a place|Suggest|End turn|Skip$|Close|Cancel|Mr|Miss|Prof|Col|Rope|Knife|Wrench|Hall|Study|Lounge|Kitchen|Take the seat)[^:]*$/;
const NOT_PLAYING = /^(Speed|Invite|Replay)|^(?!Rope).*, .*: /;
const strip = (tab) => [tab.read("strip"), tab.read("outcome")];

forSeeds("Clue on one shared phone, in two tabs", ["hands", "answers"], async (world, below, tally, seed) => {
  const storage = browser({ table: { taught: ["all"] } });
  const first = await openTable(world, storage, { ...PEOPLE, game: seed % 2 ? "speed" : "full", asksToShow: true });
  await world.open(first.address, storage);
  const [holders, hands] = [new Map(), new Map()];
  function check({ tab: tapped, control, seen, isReload }) {
    const isShowing = control && nodesIn(withClass(seen.page, "showing")).includes(control.node);
    const isAnswer = isShowing || /^(End turn|Yes, accuse)$/.test(control?.name);
    const wasOpen = seen && withClass(seen.page, "prompt.sent").length === 0;
    if (isReload || (isAnswer && wasOpen) || control?.name === "Cover my cards") holders.delete(tapped);
    if (control?.name.startsWith("I am")) holders.set(tapped, control.name);
    tally.answers += Number(isAnswer);
    for (const tab of world.tabs) {
      const [holder, hand] = [holders.get(tab), handOf(tab)];
      if (tab.all("outcome").length > 0) continue;
      if (!holder) assert.deepEqual([hand, tab.all("sheet"), tab.all("turning"), /showed you|You showed/.test(tab.words)], [[], [], [], false]);
      if (hand.length === 0) continue;
      const owner = `${tab.loop.state.table.number} ${holder}`;
      assert.deepEqual(hand, hands.get(owner) ?? hand);
      hands.set(owner, hand);
    }
  }
  await hurry(world, below, { steps: 1200, prefer: PLAYING, avoid: NOT_PLAYING, check, gist: strip });
  tally.hands += hands.size;
});

forSeeds("Clue on two phones, with a spectator", ["turns"], async (world, below, tally, seed) => {
  const [host, guest] = await meet(world, ["Bo"], seed % 2 ? undefined : "Speed Clue");
  await host.tap("Deal");
  const spectator = await world.open(host.address);
  const hands = new Map([host, guest].map((tab) => [tab, handOf(tab)]));
  function check({ control }) {
    tally.turns += Number(control?.name === "End turn");
    for (const [tab, hand] of hands) if (handOf(tab).length > 0) assert.deepEqual(handOf(tab), hand);
    if (spectator.all("outcome").length === 0) assert.deepEqual([handOf(spectator), spectator.all("turning")], [[], []]);
  }
  const avoid = new RegExp(`${NOT_PLAYING.source}|^Play again|^I already|^Add or remove`);
  await hurry(world, below, { steps: 1000, prefer: PLAYING, avoid, check, gist: (tab) => [strip(tab), handOf(tab)] });
});
