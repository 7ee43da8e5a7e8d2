// Mastermind for two, on one phone and on two.

import assert from "node:assert/strict";
import { fromMenu, inView, pages, press, see, text } from "./support.js";

const { scenario, served } = pages();

/** Types a row, once the page says `prompt`. */
async function send(page, prompt, row) {
  await see(page, prompt);
  await page.keyboard.type(`${row}\n`);
}

async function linkOf(page) {
  await press(page, "Send a link");
  const link = await page.getByLabel("The link holds the whole match").inputValue();
  await press(page, "Close");
  return link;
}

scenario("a match through links shows each the other's board, and ends with a winner", async (page) => {
  await page.goto(`${served.url}/#/duel`);
  await page.getByLabel("Codemaker").fill("Ann");
  await page.getByLabel("Codebreaker").fill("<b>Bo/</b>");
  await press(page, "Start");
  await send(page, "Ann, hide a code", "rrgb");
  await see(page, "<b>Bo/</b>: 10 guesses left");
  assert.doesNotMatch(await page.locator(".board").innerHTML(), /color-/);
  const link = await linkOf(page);

  const friend = await page.context().browser().newPage();
  await friend.goto(link);
  await send(friend, "10 guesses left", "oooo");
  await see(friend, "9 guesses left");
  await friend.goto("about:blank");
  await friend.goto(link);
  await send(friend, "9 guesses left", "rrgb");
  await press(friend, "Now <b>Bo/</b> hides a code");
  await send(friend, "hide a code", "yyyy");
  await see(friend, "It’s Ann’s turn");
  await page.goto(await linkOf(friend));
  await friend.close();

  await see(page, "cracked it in 2 guesses");
  await page.locator("dialog").getByRole("img", { name: "orange orange orange orange" }).waitFor();
  await press(page, "Close");
  await fromMenu(page, "Give up");
  await page.getByRole("button", { name: "Give up" }).press("Enter");
  await inView(text(page, "Ann didn’t crack it, which counts as 11"));
  await page.getByRole("button", { name: "See who won" }).press("Enter");
  await page.reload();
  await inView(text(page, "<b>Bo/</b> wins!"), text(page, "Whoever needs fewer guesses wins"));
});

scenario("the latest reply and the outcome of the largest board are in view on a small phone", async (page) => {
  await page.goto(`${served.url}/#/duel`);
  await page.locator("summary", { hasText: "Custom" }).click();
  await page.getByLabel("Pegs").selectOption("8");
  await page.getByLabel("Colours", { exact: false }).first().selectOption("10");
  await press(page, "Start");
  await send(page, "hide a code", "12345678");
  for (let guess = 0; guess < 10; guess++) {
    await see(page, `Player 2: ${10 - guess} guess`);
    if (guess > 0) await inView(page.locator(".row.played").last());
    await page.keyboard.type(`${String(guess).repeat(8)}\n`);
  }
  await inView(text(page, "Player 2 didn’t crack it"), page.locator(".row.secret"));
});
