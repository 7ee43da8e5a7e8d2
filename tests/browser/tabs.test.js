// Real tabs of one browser, which hear of each other.

import assert from "node:assert/strict";
import {
  button,
  fromMenu,
  guess,
  handOf,
  openTable,
  otherTab,
  pages,
  preset,
  press,
  QUICK_CLUE,
  see,
} from "./support.js";

const { scenario, served } = pages();
const at = (address) => `${served.url}/#/${address}`;

async function seeEach(page, texts) {
  for (const [name, text] of Object.entries(texts)) {
    await page.goto(at(name));
    await see(page, text);
  }
}

scenario("two tabs each keep their game, solver and match, which outlast closing", async (page) => {
  const other = await otherTab(page, at("mastermind/5x8-9"));
  await guess(other, "rrooy", 1);
  await page.goto(at("mastermind/4x6-7"));
  for (const [index, letters] of ["rroo", "bbbb"].entries()) await guess(page, letters, index + 1);
  await see(page, "8 guesses left");
  for (const tab of [page, other]) await tab.reload();
  await Promise.all([see(page, "8 guesses left"), see(other, "9 guesses left")]);

  for (const [tab, reply, name] of [
    [page, "30", "Ann"],
    [other, "00", "Cy"],
  ]) {
    await tab.goto(at("solver"));
    await guess(tab, reply, 1);
    await tab.locator(".row.played").waitFor();
    await tab.goto(at("duel"));
    await tab.getByLabel("Codemaker").fill(name);
    await press(tab, "Start");
    await see(tab, `${name}, hide`);
  }
  for (const tab of [page, other]) await tab.reload();
  await seeEach(page, { duel: "Ann, hide", solver: "20 codes" });
  await seeEach(other, { duel: "Cy, hide", solver: "81 codes" });
  await other.close();
  await seeEach(await otherTab(page, served.url), {
    solver: "81 codes",
    duel: "Cy, hide",
    mastermind: "9 guesses left",
  });
});

scenario("two tabs each keep their game of Clue, and one that is deleted says so", async (page) => {
  await preset(page, QUICK_CLUE);
  await openTable(page, served.url);
  await see(page, "These are your cards");
  const [address, hand] = [page.url(), await handOf(page)];
  const other = await otherTab(page, served.url);
  await openTable(other, served.url, { game: "Speed Clue" });
  await see(other, "These are your cards");
  await page.goto(at(""));
  await page.goto(at("clue"));
  await see(page, "These are your cards");
  assert.deepEqual([page.url(), await handOf(page)], [address, hand]);
  await other.goto(at("clue/new"));
  await other
    .locator("li", { hasText: /^Clue: / })
    .getByRole("button", { name: "Delete" })
    .click();
  await other.getByRole("dialog").getByRole("button", { name: "Delete" }).press("Enter");
  await see(page, "We can’t find that game");
});

scenario(
  "a page that is older than the server is told to reload",
  async (page) => {
    await page.goto(at("mastermind"));
    await button(page, "Hint").waitFor();
    await page.route("**/api/**", (route) => {
      const headers = Object.entries(route.request().headers());
      return route.continue({
        headers: Object.fromEntries(headers.map(([key, value]) => [key, /build/.test(key) ? "old" : value])),
      });
    });
    await fromMenu(page, "New game");
    await page.locator(".way").first().click();
    await see(page, "Reload this page");
  },
  "Failed to load resource: the server responded with a status of 409 (Conflict)",
);
