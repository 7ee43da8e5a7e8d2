// Puzzles, and the review of a notepad.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, fromMenu, otherTab, pages, press, see, stored } from "./support.js";

const { scenario, served } = pages();
const PINNED = JSON.parse(readFileSync("tests/fixtures/puzzles.json", "utf8"));
const cell = (page, place, thing) => page.locator(`.problem [data-key="${place} ${thing}"]`);

scenario(
  "a wrong code is told its row, pencil marks outlast a reload, and a solved puzzle leads to the next",
  async (page) => {
    const [{ secret }] = PINNED["mastermind puzzle --level 1 --seed 1"];
    await page.goto(`${served.url}/#/puzzles`);
    await page.getByRole("link", { name: "Level 1, 0 solved" }).first().click();
    for (const [place, digit] of [...secret].entries()) await cell(page, place, digit % 4).click();
    await press(page, "Check");
    await see(page, "That does not fit row");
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

for (const name of ["mastermind-4-1", "clue-4-1"])
  scenario(`hints point first, and lead to the answer of ${name}`, async (page) => {
    await page.goto(`${served.url}/#/puzzles/${name}`);
    await button(page, "Hint").press("Enter");
    await see(page, "Look at");
    while (!(await page.locator(".words").textContent()).includes("last step"))
      await button(page, "Hint").press("Enter");
    await press(page, "Check");
    await see(page, "Solved!");
  });

scenario("a wrong envelope is told its entries, and Print has the answers apart", async (page) => {
  const [{ notepad, solution }] = PINNED["clue puzzle --level 2 --seed 1"];
  await page.goto(`${served.url}/#/puzzles/clue-2-1`);
  const wrong = notepad.categories.room.find((card) => card !== solution[2] && !notepad.hand.includes(card));
  for (const card of [solution[0], solution[1], wrong]) await press(page, card);
  await press(page, "Check");
  await see(page, "That does not fit entr");
  await page.evaluate(() => {
    window.print = () => {};
  });
  await fromMenu(page, "Print a sheet");
  await page.emulateMedia({ media: "print" });
  await page.locator(".worksheet section + section").getByText(solution.join(" · ")).waitFor();
  assert.equal(await page.locator("main").isVisible(), false);
});

scenario("a notepad's cell has its steps, and its review lets the proof be tried again", async (page) => {
  const [{ notepad, solution }] = PINNED["clue puzzle --level 2 --seed 1"];
  await page.goto(`${served.url}/#/notepad`);
  await page.getByLabel("Import…").setInputFiles({
    name: "notepad.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(notepad)),
  });
  await press(page, "Advice");
  await see(page, `Certain: ${solution[0]}`);
  await press(page, "Advice");
  await press(page, `${solution[0]}, Envelope: yes`);
  await page.locator(".steps li").last().getByText(`the envelope holds ${solution[0]}`).waitFor();
  await press(page, "Close");
  await fromMenu(page, "Review");
  await see(page, `You could prove the solution after ${notepad.events.length} suggestions.`);
  await button(page, "Try it again").first().click();
  for (const card of solution) await page.locator(".retry").getByRole("button", { name: card, exact: true }).click();
  await press(page, "Check");
  await see(page, "Solved!");
});
