// Puzzles, on the screen and on paper.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fromMenu, otherTab, pages, press, see, stored } from "./support.js";

const { scenario, served } = pages();
const PINNED = JSON.parse(readFileSync("tests/fixtures/puzzles.json", "utf8"));
const cell = (page, place, thing) => page.locator(".choices-row").nth(thing).locator("button").nth(place);

scenario(
  "a wrong code is told its row, pencil marks outlast a reload, and a solved puzzle leads to the next",
  async (page) => {
    const [{ secret }] = PINNED["mastermind puzzle --level 1 --seed 1"];
    await page.goto(`${served.url}/#/puzzles`);
    await page.getByRole("link", { name: "Level 1, 0 solved" }).first().click();
    for (const [place, digit] of [...secret].entries()) await cell(page, place, digit % 4).click();
    await press(page, "Check");
    await see(page, "That can’t be the code, or row");
    assert.equal(await page.locator(".row.pointed").count(), 1);
    await press(page, "Pencil: cross colours off");
    await cell(page, 0, secret[0] % 4).click();
    await page.reload();
    await page.locator(".peg.crossed").waitFor();
    const other = await otherTab(page, page.url());
    await other.locator(".peg.crossed").waitFor();
    for (const [place, digit] of [...secret].entries()) await cell(page, place, digit - 1).click();
    await press(page, "Check");
    await page.getByRole("link", { name: "Next puzzle" }).click();
    assert.ok(page.url().endsWith("mastermind-1-2"));
    assert.deepEqual((await stored(page, "puzzles")).solved, { "mastermind-1-1": true });
  },
);

scenario("a wrong envelope is told its entries, and Print has the answers apart", async (page) => {
  const [{ notepad, solution }] = PINNED["clue puzzle --level 2 --seed 1"];
  await page.goto(`${served.url}/#/puzzles/clue-2-1`);
  const wrong = notepad.categories.room.find((card) => card !== solution[2] && !notepad.hand.includes(card));
  for (const card of [solution[0], solution[1], wrong]) await press(page, card);
  await press(page, "Check");
  await see(page, "That doesn’t fit no");
  await page.evaluate(() => {
    window.print = () => {};
  });
  await fromMenu(page, "Print a sheet");
  await page.emulateMedia({ media: "print" });
  await page.locator(".worksheet section + section").getByText(solution.join(" · ")).waitFor();
  assert.equal(await page.locator("main").isVisible(), false);
});
