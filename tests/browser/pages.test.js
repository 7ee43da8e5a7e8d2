import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { accessible, choose, deduce, guess, pages, playClue, press, see } from "./support.js";

const { scenario, served } = pages();

scenario("a whole game of Mastermind, typed, dragged and reloaded", async (page) => {
  await page.goto(served.url);
  await accessible(page);
  await page.goto(`${served.url}/#/mastermind/4x6-7`);
  await see(page, "4x6-7");
  await press(page, "hold peg 1 for the next row");
  await guess(page, "rroo", 1);
  await page.getByLabel("1 correct, 0 misplaced").waitFor();
  await page.getByRole("button", { name: "yellow", exact: true }).dragTo(page.getByLabel("Peg 3: empty"));
  await press(page, "Fill the rest");
  await page.reload();
  await press(page, "Guess");
  await page.getByLabel("red yellow yellow yellow").waitFor();
  await press(page, "Hint");
  await see(page, "Try");
  await accessible(page);
  await guess(page, "ybg", 3);
  await see(page, "You won in 3 guesses!");
  await see(page, "Review");
  await see(page, "Won 1 of 1 game");
  await accessible(page);
});

scenario("the solver marks a conflict and mends it", async (page) => {
  await page.goto(`${served.url}/#/solver`);
  await page.getByLabel("correct in row 1").selectOption("3");
  await page.getByLabel("misplaced in row 1").selectOption("1");
  await press(page, "Enter reply");
  await page.locator(".row.wrong").waitFor();
  await accessible(page);
  await press(page, "Row 1 was 3 correct, 0 misplaced");
  await see(page, "20 codes can still be");
  await accessible(page);
});

scenario("a whole game of Clue, with a reload and a wrong accusation", async (page) => {
  const answers = [];
  page.on("response", async (response) => answers.push(await response.json().catch(() => null)));
  await page.goto(`${served.url}/#/clue`);
  await see(page, "A new game");
  await accessible(page);
  // These need many turns to cross off 18 cards, so the game lasts until our accusation.
  for (const token of ["Mustard", "White", "Green"]) await page.getByLabel(token).last().selectOption("random");
  await press(page, "Start");
  await page.getByLabel("Speed").selectOption("instant");
  await playClue(page, (title) => title.startsWith("You rolled"));
  assert.ok((await page.locator(".target").count()) > 0);
  await accessible(page);
  const hand = await page.locator(".hand span").allTextContents();
  await page.reload();
  let turns = 0;
  assert.equal(await playClue(page, (title) => title.startsWith("End") && ++turns === 2), "End of your turn");
  await press(page, "Accuse…");
  assert.equal(await page.locator("form :checked").count(), 0);
  for (const name of ["Miss Scarlet", "Rope", "Hall", hand[0]]) await page.getByRole("radio", { name }).check();
  await press(page, "Accuse");
  await press(page, "Yes, accuse");
  await see(page, /Scarlet \(you\) accused .*, and was wrong/);
  await see(page, "Your accusation was wrong, and you are out");
  await playClue(page, () => false);
  await see(page, "It was ");
  assert.deepEqual(await page.locator(".hand span").allTextContents(), hand);
  const entries = answers.flatMap((answer) => answer?.body?.frames ?? []).flatMap((frame) => frame.entry ?? []);
  assert.ok(
    entries.length > 0 && entries.every((entry) => !entry.shown || [entry.by, entry.refuted_by].includes("Scarlet")),
  );
  await accessible(page);
});

scenario("a notepad with a contradiction mended, a reload and an export", async (page) => {
  await page.goto(`${served.url}/#/notepad`);
  await page.getByLabel("Players in turn order").fill("Ann, <i>Bo</i>, Cy");
  for (const name of ["Rope", "Hall"]) await choose(page, "Your hand", name);
  await accessible(page);
  await press(page, "Start the notepad");
  for (const [group, name] of [
    ["suspect", "Mr. Green"],
    ["weapon", "Rope"],
    ["room", "Study"],
    ["Who showed a card", "Cy"],
    ["Cy showed", "Rope"],
  ])
    await choose(page, group, name);
  await press(page, "Record");
  await see(page, "These cannot all be right");
  await page.locator(".entry.bad").getByText("<i>Bo</i> had none").waitFor();
  await accessible(page);
  await press(page, "Change entry 1");
  await choose(page, "Cy showed", "Study");
  await press(page, "Save the change");
  await see(page, "Who has what");
  await page.reload();
  await press(page, "Study, Cy: yes");
  await see(page, "Entry 1: Ann asked");
  await page.keyboard.press("Escape");
  await press(page, "Advice");
  await accessible(page);
  await press(page, "Close");
  await press(page, "Hide");
  await press(page, "Show my notepad");
  await accessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  assert.equal(JSON.parse(readFileSync(await download.path())).events[0].shown, "Study");
  await page.getByLabel("Import…").setInputFiles("examples/notepad.json");
  await press(page, "Replace it");
  await see(page, "Cy asked for Mrs. White");
});

async function openNotepad(page) {
  await page.goto(`${served.url}/#/notepad`);
  await page.getByLabel("Import…").setInputFiles("tests/fixtures/v1/notepad.json");
  await see(page, "Who has what");
  return () => page.evaluate(() => JSON.parse(localStorage.getItem("deduce.notepad")).data.notepad);
}

scenario("renaming players changes nothing else, and a refused name changes nothing", async (page) => {
  const stored = await openNotepad(page);
  const before = await stored();
  const [first, second] = before.players.map((player) => player.name);
  const cells = await page.locator(".grid td").allTextContents();
  await page.getByText("Rename players").click();
  await page.getByLabel("Player 1").fill("Envelope");
  await press(page, "Save the names");
  await see(page, "is taken");
  assert.deepEqual(await stored(), before);
  await page.getByLabel("Player 1").fill(second);
  await page.getByLabel("Player 2").fill(first);
  await press(page, "Save the names");
  await page.locator(".grid thead th:nth-child(2)").getByText(second, { exact: true }).waitFor();
  assert.deepEqual(await page.locator(".grid td").allTextContents(), cells);
});

scenario(
  "a notepad keeps what is entered while the server is away, and in another tab",
  async (page) => {
    const stored = await openNotepad(page);
    const entries = (await stored()).events.length;
    const other = await page.context().newPage();
    await other.goto(`${served.url}/#/notepad`);
    await see(other, `Entry ${entries + 1}`);
    await page.route("**/api/**", (route) => route.abort("connectionrefused"));
    await press(page, `Delete entry ${entries}`);
    await press(page, "Delete it");
    await see(page, "Deduce is not answering");
    assert.equal((await stored()).events.length, entries - 1);
    await other.getByRole("heading", { name: `Entry ${entries}`, exact: true }).waitFor();
  },
  "Failed to load resource: net::ERR_CONNECTION_REFUSED",
);

scenario("a broken file or game code is refused, and what was there stays", async (page) => {
  const stored = await openNotepad(page);
  const before = await stored();
  const broken = { name: "broken.json", mimeType: "text/plain", buffer: Buffer.from('{"version":1,') };
  await page.getByLabel("Import…").setInputFiles(broken);
  await see(page, "line 1 column 13");
  assert.deepEqual(await stored(), before);
  await page.goto(`${served.url}/#/mastermind/4x6-7`);
  await see(page, "4x6-7");
  await page.getByLabel("A friend’s game code").fill("9x9-A");
  await press(page, "Play it");
  await see(page, "a game code looks like");
  await page.reload();
  await see(page, "4x6-7");
});

scenario("a live TCP game is watched, and a log replayed", async (page, context) => {
  const referee = deduce("clue serve -p 0 -s 5 --seed 1 --gui --no-open");
  context.after(referee.stop);
  const [tcp, gui] = [await referee.address(), await referee.address()];
  await page.goto(gui);
  await see(page, "Waiting for players");
  context.after(deduce(`clue play ${tcp.replace(":", " ")} --bot planner --name <b>x</b> --json`).stop);
  await see(page, "(<b>x</b>)");
  await press(page, "Step");
  await see(page, "Scarlet (");
  await page.getByLabel("Speed").selectOption("instant");
  await press(page, "Play");
  await see(page, "9/9");
  await accessible(page);
  await page.goto(`${served.url}/#/watch`);
  await see(page, "A logged game");
  await accessible(page);
  await page.getByLabel("Open a log…").setInputFiles("tests/fixtures/v1/log.jsonl");
  await see(page, "The game begins.");
});

scenario("version 1 storage opens, and a later version is left alone", async (page) => {
  await page.goto(served.url);
  const stored = JSON.parse(readFileSync("tests/fixtures/v1/browser-storage.json"));
  await page.evaluate(
    (items) => Object.entries(items).map(([key, value]) => localStorage.setItem(key, JSON.stringify(value))),
    stored,
  );
  for (const [name, text] of [
    ["mastermind", "256 codes"],
    ["solver", "20 codes"],
    ["notepad", "Ann accused"],
    ["clue", "That game is not kept here"],
  ]) {
    await page.goto(`${served.url}/#/${name}`);
    await see(page, text);
  }
  const later = '{"version":2,"data":[]}';
  await page.evaluate((text) => localStorage.setItem("deduce.mastermind", text), later);
  await page.goto(`${served.url}/#/mastermind`);
  await see(page, "later release");
  assert.equal(await page.evaluate(() => localStorage.getItem("deduce.mastermind")), later);
});
