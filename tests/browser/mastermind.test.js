// The Mastermind and Solver pages, in a hurried newcomer's hands.

import assert from "node:assert/strict";
import {
  button,
  choose,
  cutTheLine,
  fromMenu,
  guess,
  inView,
  pages,
  preset,
  press,
  REFUSED,
  see,
  text,
} from "./support.js";

const { scenario, served } = pages();

async function open(page, address, words) {
  await page.goto(`${served.url}/#/${address}`);
  await see(page, words);
}
const openGame = (page, code = "4x6-7") => open(page, `mastermind/${code}`, "10 guesses left");
const currentRow = async (page) => (await page.locator(".row.current .peg").allTextContents()).join("");
const playedRows = (page) => page.locator(".stage .row.played").count();

scenario("a whole game, typed, dragged, held and reloaded", async (page) => {
  await openGame(page);
  await page.keyboard.type("r");
  await press(page, "Hold this peg for the next row");
  await guess(page, "roo", 1);
  await page.getByLabel("1 in the right place, 0 in a wrong place").waitFor();
  await button(page, "yellow").dragTo(page.getByLabel("Peg 3: empty"));
  await page.reload();
  await see(page, "9 guesses left");
  assert.equal(await currentRow(page), "RY");
  await press(page, "Hint");
  await see(page, "256 codes are left");
  await press(page, "Guess");
  await see(page, "8 guesses left");
  await page.keyboard.type("ybg\n\n");
  await inView(text(page, "You cracked it in 3 guesses!"));
  await page.keyboard.press("Enter");
  await press(page, "Review");
  await see(page, "Cracked it!");
  assert.doesNotMatch(await page.locator(".review").innerText(), /\d\.\d/);
  await page.getByLabel("Show the numbers").check();
  await page.getByText("The best guesses").first().click();
  await page.locator("li", { hasText: "4.340" }).getByLabel("red red orange yellow").waitFor();
});

scenario("a colour's name is one peg, and a refusal is in view", async (page) => {
  await openGame(page, "4x8n-7");
  await page.keyboard.type("red green red blue");
  assert.equal(await currentRow(page), "RGRB");
  await page.keyboard.press("Enter");
  await inView(text(page, "Peg 3 repeats a colour"));
  assert.equal(await playedRows(page), 0);
});

scenario("a game that is left breaks no streak and can be found, and a won one shows its result", async (page) => {
  await openGame(page, "4x6-A");
  await guess(page, "rrrr", 1);
  await see(page, "9 guesses left");
  for (const code of ["1x1-B", "1x1-C", "4x6-7"]) {
    await openGame(page, code);
    await guess(page, code === "4x6-7" ? "rybg" : "r", 1);
    await see(page, code === "1x1-C" ? "Streak: 2" : "You cracked it");
  }
  await fromMenu(page, "Your record");
  await see(page, "won 1 of 1 game. Streak: 1");
  await press(page, "Close");
  await fromMenu(page, "1 unfinished game");
  await press(page, "Go on");
  await see(page, "9 guesses left");
  await fromMenu(page, "New game");
  await page.getByLabel("A friend’s game code").fill(`${served.url}/#/mastermind/4X6-007.`);
  await press(page, "Open");
  await see(page, "You cracked it in 1 guess!");
  assert.equal(await playedRows(page), 1);
});

scenario("a new game's code has no look-alikes, and a refused size or code names its cause", async (page) => {
  await open(page, "mastermind", "10 guesses left");
  await fromMenu(page, "Share this game");
  assert.match(await page.getByLabel("Game code").inputValue(), /^4x6c-[^0O1IL2Z5S8B]+$/);
  await press(page, "Close");
  await fromMenu(page, "New game");
  await page.locator("summary", { hasText: "Custom" }).click();
  await page.getByLabel("Pegs").selectOption("8");
  await page.getByLabel("Colours may repeat").uncheck();
  await press(page, "Start");
  await inView(text(page, "8 pegs need at least 8 colours"));
  await page.getByLabel("A friend’s game code").fill("nonsense");
  await press(page, "Open");
  await inView(text(page, "A game code looks like"));
  await page.goto(`${served.url}/#/solver`);
  await page.locator("dialog").waitFor({ state: "detached" });
});

scenario("the solver takes a reply by key pegs, once for a double tap, and mends a conflict in view", async (page) => {
  await open(page, "solver", "1,296 codes");
  for (let taps = 0; taps < 3; taps++) await page.getByRole("button", { name: /^right place/ }).click();
  await page.getByRole("button", { name: /^wrong place/ }).click();
  await button(page, "Next guess").dblclick({ delay: 60 });
  await inView(text(page, "No code gives the reply in row 1"), page.locator(".row.wrong"));
  await press(page, "Row 1 was: 3 in the right place, 0 in a wrong place");
  await inView(text(page, "20 codes"), page.locator(".row.current"));
  assert.equal(await playedRows(page), 1);
  await fromMenu(page, "The best guesses");
  await inView(page.locator("dialog li").nth(4));
});

scenario(
  "a reply that is entered twice while the connection is down makes one row",
  async (page) => {
    await open(page, "solver", "1,296 codes");
    await cutTheLine(page);
    await page.keyboard.type("30\n30\n");
    await see(page, "This page keeps trying");
    await page.keyboard.type("30\n");
    await page.unrouteAll();
    await see(page, "20 codes");
    assert.equal(await playedRows(page), 1);
  },
  REFUSED,
);

scenario(
  "the solver keeps own pegs, erases the advised ones, mends past rows, and undoes a fresh start",
  async (page) => {
    await open(page, "solver", "1,296 codes");
    for (let erased = 0; erased < 4; erased++) await page.keyboard.press("Backspace");
    assert.equal(await currentRow(page), "");
    await page.keyboard.type("rroo00\n");
    await see(page, "256 codes");
    for (let erased = 0; erased < 4; erased++) await page.keyboard.press("Backspace");
    await page.keyboard.type("pppb");
    await page.reload();
    await press(page, "Change row 1");
    await page.getByLabel("Peg 3: orange").click();
    await page.keyboard.type("rr\n");
    await see(page, "625 codes");
    assert.equal(await currentRow(page), "PPPB");
    await fromMenu(page, "Start again");
    await see(page, "1,296 codes");
    await page.reload();
    await press(page, "Undo");
    await see(page, "625 codes");
  },
);

scenario("a row that is being changed stays as it is when the solver's advice comes late", async (page) => {
  await preset(page, {
    solver: { pegs: 4, colors: 6, repeats: true, rows: [{ guess: "1122", correct: 0, misplaced: 0 }] },
  });
  const held = [];
  await page.route("**/api/**", (route) =>
    route.request().postDataJSON().call === "mastermind_hint" ? held.push(route) : route.continue(),
  );
  await page.goto(`${served.url}/#/solver`);
  await press(page, "Change row 1");
  await page.getByLabel("Peg 3: orange").click();
  await press(page, "blue");
  await held[0].continue();
  await see(page, "256 codes");
  assert.equal(await currentRow(page), "RRBO");
});

scenario("the solver takes a real set's colours, and finds the wrong reply from the code", async (page) => {
  await open(page, "solver", "1,296 codes");
  await fromMenu(page, "Rules and colours");
  await page.locator("summary", { hasText: "Custom" }).click();
  await page.getByLabel("Pegs").selectOption("3");
  await page.getByText("My set has other colours").click();
  for (const name of ["black", "blue", "pink"]) await choose(page, "The colours of my set", name);
  await press(page, "Use this board");
  await see(page, "27 codes");
  await page.getByLabel(/^Peg 1/).click();
  assert.match((await page.locator(".colors .peg").allTextContents()).join(""), /^[A-Z]{3}$/);
  for (const name of ["black", "black", "blue"]) await press(page, name);
  await page.getByLabel("Peg 1: black").waitFor();
  await press(page, "Done");
  await button(page, "None are right").press("Enter");
  await page.locator(".row.played").waitFor();
  await fromMenu(page, "Find a wrong reply");
  await page.getByLabel("My code was").fill("black pink pink");
  await press(page, "Check");
  await see(page, "Row 1 was: 1 in the right place");
  await press(page, "Mend the replies");
  await page
    .locator(".row.played")
    .getByLabel(/^1 in the right place/)
    .waitFor();
});

scenario("the solver refuses a row past its limit", async (page) => {
  const rows = Array(100).fill({ guess: "11", correct: 0, misplaced: 0 });
  await preset(page, { solver: { pegs: 2, colors: 6, repeats: true, rows } });
  await open(page, "solver", "25 codes");
  await page.keyboard.type("00\n");
  await inView(text(page, "at most 100 rows"));
  assert.equal(await playedRows(page), 100);
});

scenario("each page has its own title", async (page) => {
  const titles = new Set();
  for (const name of ["", "solver", "clue", "watch", "notepad", "mastermind", "duel", "data"]) {
    await page.goto(`${served.url}/#/${name}`);
    await page.locator(`.${name || "home"}-page`).waitFor({ state: "attached" });
    titles.add(await page.title());
  }
  assert.equal(titles.size, 8);
});

scenario(
  "a page that was opened while the server was away comes up by itself",
  async (page) => {
    for (const [name, words] of Object.entries({ clue: "Change", solver: "1,296 codes", notepad: "Edition" })) {
      await cutTheLine(page);
      await open(page, name, "not answering");
      await page.unrouteAll();
      await see(page, words);
      assert.equal(await page.locator("#away").textContent(), "");
    }
  },
  REFUSED,
);
