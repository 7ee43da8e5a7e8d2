// The Mastermind and Solver pages, in a hurried newcomer's hands.

import assert from "node:assert/strict";
import { accessible, choose, guess, inView, pages, press, see } from "./support.js";

const { scenario, served } = pages();

async function open(page, address, text) {
  await page.goto(`${served.url}/#/${address}`);
  await see(page, text);
}
const openGame = (page, code = "4x6-7") => open(page, `mastermind/${code}`, code);
const currentRow = async (page) => (await page.locator(".row.current .peg").allTextContents()).join("");
const storedRows = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("deduce.solver")).data.rows);

async function playCode(page, text) {
  await page.getByLabel("A friend’s game code").fill(text);
  await press(page, "Play it");
}

scenario("refusals, the row, the hint and the loss are all in view on a small phone", async (page) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await openGame(page, "4x8n-7");
  await guess(page, "rroo", 1);
  await inView(page.getByText("peg 2 repeats a colour"));
  await press(page, "Hint");
  await inView(page.getByRole("button", { name: "Put it in the row" }));
  const advised = (await page.locator(".advice .peg").allTextContents()).join("");
  await press(page, "Put it in the row");
  assert.equal(await currentRow(page), advised);

  await openGame(page);
  await page.keyboard.type("oooo\noooo\n");
  await inView(page.getByText("you already tried that"));
  for (let erased = 0; erased < 4; erased++) await page.keyboard.press("Backspace");
  await page.keyboard.type("ooop\noopp\noppp\npppp\nrrrr\nyyyy\ngggg\nbbbb\n");
  await see(page, "1 guess left");
  for (const name of ["Peg 1: empty", "purple", "Hint"]) await inView(page.getByRole("button", { name, exact: true }));
  await page.keyboard.type("??");
  await page.getByRole("button", { name: /^Peg 4: (?!empty)/ }).waitFor();
  for (let erased = 0; erased < 4; erased++) await page.keyboard.press("Backspace");
  await page.keyboard.type("popo\n");
  await inView(page.getByText("You lost"));
  await page.getByText("You played").first().getByLabel("orange orange orange orange").waitFor();
  await accessible(page);
});

scenario("a game goes on under any spelling of its code, and counts as lost while it is left", async (page) => {
  await openGame(page);
  await guess(page, "rroo", 1);
  await see(page, "256 codes");
  await playCode(page, `${served.url}/#/mastermind/4X6-007.`);
  await see(page, "That is this game");
  await press(page, "Today’s code");
  await press(page, "Start the new game");
  await see(page, "Won 0 of 1 game");
  await playCode(page, "4x6-7.");
  await guess(page, "rybg", 2);
  await see(page, "Won 1 of 1 game, in 2.0");
});

scenario("a double Enter or tap is one action", async (page) => {
  await openGame(page);
  await page.keyboard.type("rybg\n\n");
  await see(page, "You won");
  await page.keyboard.press("Enter");
  await see(page, "Review");
  await see(page, "This game is 4x6-7");

  await open(page, "solver", "1,296 codes");
  await page.keyboard.type("01\n\n");
  await see(page, "Choose the reply first");
  await page.getByLabel("misplaced in row 2").selectOption("1");
  await page.getByRole("button", { name: "Enter reply" }).dblclick({ delay: 60 });
  await page.getByLabel("correct in row 3").focus();
  await page.keyboard.type("1\n");
  await page.getByTitle("Change the pegs of row 3").waitFor();
  const replies = (await storedRows(page)).map(({ correct, misplaced }) => `${correct},${misplaced}`);
  assert.deepEqual(replies, ["0,1", "0,1", "1,0"]);
  await page.getByRole("button", { name: "Take back the last row" }).dblclick({ delay: 60 });
  assert.equal((await storedRows(page)).length, 2);
});

scenario("the solver keeps own pegs, mends past ones, and undoes a fresh start", async (page) => {
  await open(page, "solver", "1,296 codes");
  await page.keyboard.type("rroo10\npppb");
  await see(page, "256 codes");
  await page.getByLabel("correct in row 1").selectOption("0");
  await page.reload();
  await see(page, "256 codes");
  assert.equal(await currentRow(page), "PPPB");
  await page.getByTitle("Change the pegs of row 1").click();
  await page.keyboard.type("rrrr\n");
  await see(page, "625 codes");
  assert.equal(await currentRow(page), "PPPB");

  await page.locator("select[name=pegs]").selectOption("8");
  await page.getByLabel("Repeats").selectOption("none");
  await press(page, "Start again");
  await see(page, "8 pegs need as many colours");
  assert.equal((await storedRows(page)).length, 1);
  await page.getByLabel("Repeats").selectOption("allowed");
  await press(page, "Start again");
  await see(page, "1,679,616 codes");
  await page.reload();
  await press(page, "Undo");
  await see(page, "625 codes");
});

scenario("the solver takes a real set's colours, and finds the wrong reply from the code", async (page) => {
  await open(page, "solver", "1,296 codes");
  await page.getByText("My set has other colours").click();
  for (const name of ["black", "white", "pink"]) await choose(page, "The colours of my set", name);
  await press(page, "Start again");
  await see(page, "81 codes");
  await page.keyboard.type("bbww00\n");
  await page.getByLabel("My code was").fill("black pink pink pink");
  await press(page, "Check");
  await see(page, "Row 1 was 1 correct, 0 misplaced");
  await accessible(page);
  await press(page, "Mend the replies");
  await see(page, "4 codes");
});

scenario("the solver shows every correction, and refuses a row past its limit", async (page) => {
  const start = async (pegs, rows) => {
    const data = { pegs, colors: 6, repeats: true, rows };
    await page.evaluate((data) => localStorage.setItem("deduce.solver", JSON.stringify({ version: 1, data })), data);
    await page.reload();
  };
  await open(page, "solver", "1,296 codes");
  await start(4, [{ guess: "1123", correct: 3, misplaced: 1 }]);
  await see(page, "A reply must be wrong");
  assert.equal(await page.getByRole("button", { name: /^Row 1 was/ }).count(), 14);
  await start(2, Array(100).fill({ guess: "11", correct: 0, misplaced: 0 }));
  await see(page, "25 codes");
  await page.keyboard.type("00\n");
  await see(page, "at most 100 rows");
  assert.equal((await storedRows(page)).length, 100);
});

scenario("Back closes a dialog, and each page has its own title", async (page) => {
  await page.goto(served.url);
  const titles = [await page.title()];
  for (const name of ["Solver", "Clue", "Watch", "Notepad", "Mastermind"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await page.locator("nav [aria-current]").getByText(name).waitFor();
    titles.push(await page.title());
  }
  assert.equal(new Set(titles).size, 6);
  await press(page, "Give up");
  await see(page, "You will see the secret");
  await page.goBack();
  await page.locator("dialog").waitFor({ state: "detached" });
});

scenario(
  "a page that was opened while the server was away comes up by itself",
  async (page) => {
    for (const [name, text] of [
      ["clue", "A new game"],
      ["solver", "1,296 codes"],
      ["notepad", "Edition"],
    ]) {
      await page.route("**/api/**", (route) => route.abort("connectionrefused"));
      await open(page, name, "not answering");
      await page.unrouteAll();
      await see(page, text);
      assert.equal(await page.locator("#away").textContent(), "");
    }
  },
  "Failed to load resource: net::ERR_CONNECTION_REFUSED",
);
