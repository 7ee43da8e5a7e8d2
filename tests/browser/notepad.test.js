// An evening with the notepad, on a phone.

import assert from "node:assert/strict";
import { accessible, button, choose, inView, PHONE, pages, press, see, stored } from "./support.js";

const { scenario, served } = pages();
const ASKED = ["Mr. Green", "Knife", "Study"];

const notepadOf = async (page) => (await stored(page, "notepad")).notepad;
const marked = (page, name) => button(page, name).waitFor();
const readBack = (page, words) => inView(page.locator(".words", { hasText: words }));

async function start(page, players, hand = [], edition = "Classic") {
  await page.setViewportSize(PHONE);
  await page.goto(`${served.url}/#/notepad`);
  await page.getByLabel("Edition").selectOption(edition);
  await page.getByLabel("Players in turn order").fill(players);
  await choose(page, "Which one is you?", hand.length > 0 ? players.split(",")[0] : "Nobody, I’m just watching");
  for (const name of hand) await choose(page, "Your hand", name);
  await press(page, "Start the notepad");
}

scenario("a sheet for six is in view whole, and a rival's turn takes five taps", async (page) => {
  await start(page, "Ann, Bob, Cy, Grand-mère Éléonore, Grand-mère Joséphine, Flo", ["Miss Scarlet", "Rope", "Hall"]);
  await marked(page, "Rope, Ann: yes");
  await inView(page.locator(".sheet"));
  assert.deepEqual(await page.locator("thead b").allTextContents(), ["Ann", "Bob", "Cy", "Éléo", "José", "Flo", ""]);
  await press(page, "Ann didn’t suggest");
  await button(page, "Bob didn’t suggest").press("Enter");
  const showers = page.getByRole("group", { name: "Who showed a card?" });
  assert.equal(await showers.getByRole("radio", { name: "Cy" }).count(), 0);
  for (const target of [...ASKED.map((card) => button(page, card)), showers.getByRole("radio", { name: "Flo" })]) {
    await inView(target);
    await target.click();
  }
  await readBack(page, "Cy suggested Mr. Green with the Knife in the Study.");
  await inView(page.locator(".sheet"));
  await press(page, "Record Cy’s suggestion");
  await readBack(page, "No. 1: Cy suggested Mr. Green");
  await marked(page, "Knife, Grand-mère Éléonore: no");
  assert.equal(await page.evaluate(() => scrollY), 0);

  await press(page, "Undo");
  await marked(page, "Record Cy’s suggestion");
  assert.equal((await notepadOf(page)).events.length, 0);
  await press(page, "Redo");
  await marked(page, "Grand-mère Éléonore didn’t suggest");
  await press(page, "Advice");
  await page.getByRole("button", { name: /^Suggest .* Lounge/ }).click();
  await marked(page, "Record Ann’s suggestion");
  assert.equal(await page.locator("tbody [aria-pressed=true]").count(), 3);
});

scenario("a large deck scrolls with the page, under fixed headings, and the screen is kept awake", async (page) => {
  await page.addInitScript(() => {
    navigator.wakeLock.request = async (kind) => Object.assign(window, { locked: kind });
  });
  await start(page, "Ann, Bartholomew, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo", [], "Master Detective");
  await press(page, "Percentages");
  await see(page, "These percentages are estimates");
  await page.evaluate(() => scrollTo(0, 300));
  await inView(
    page.locator("thead th").nth(6),
    page.locator("thead th").last(),
    page.locator("tbody tr").last(),
    button(page, "Hide"),
  );
  await accessible(page);
  assert.equal(await page.evaluate(() => window.locked), "screen");
});
