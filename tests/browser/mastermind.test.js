// The Mastermind and Solver pages, in a hurried newcomer's hands.

import assert from "node:assert/strict";
import { button, fromMenu, guess, inView, pages, press, see, text } from "./support.js";

const { scenario, served } = pages();

async function open(page, address, words) {
  await page.goto(`${served.url}/#/${address}`);
  await see(page, words);
}
const currentRow = async (page) => (await page.locator(".row.current .peg").allTextContents()).join("");
const playedRows = (page) => page.locator(".stage .row.played").count();

scenario("a whole game, typed, dragged, held and reloaded", async (page) => {
  await open(page, "mastermind/4x6-7", "10 guesses left");
  await page.keyboard.type("r");
  await press(page, "Keep this peg for the next row");
  await guess(page, "roo", 1);
  await page.getByLabel("1 in the right place, 0 in the wrong place").waitFor();
  await button(page, "yellow").dragTo(page.getByLabel("Peg 3: empty"));
  await page.reload();
  await see(page, "9 guesses left");
  assert.equal(await currentRow(page), "RY");
  await press(page, "Hint");
  await see(page, "Tap Hint again");
  await page.keyboard.press("?");
  await see(page, "256 codes are still possible");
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

scenario("the solver takes a reply by key pegs, once for a double tap, and fixes a conflict in view", async (page) => {
  await open(page, "solver", "1,296 codes");
  for (let taps = 0; taps < 3; taps++) await page.getByRole("button", { name: /^right place/ }).click();
  await page.getByRole("button", { name: /^wrong place/ }).click();
  await button(page, "Next guess").dblclick({ delay: 60 });
  await inView(text(page, "No code could give the reply in row 1"), page.locator(".row.wrong"));
  await press(page, "Row 1 was: 3 in the right place, 0 in the wrong place");
  await inView(text(page, "20 codes"), page.locator(".row.current"));
  assert.equal(await playedRows(page), 1);
  await fromMenu(page, "The best guesses");
  await inView(page.locator("dialog li").nth(4));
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
