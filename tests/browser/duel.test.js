// Mastermind for two, on one phone and on two.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { accessible, inView, pages, press, see } from "./support.js";

const { scenario, served } = pages();

/** Types a row, once the page says `prompt`. */
async function send(page, prompt, row) {
  await see(page, prompt);
  await page.keyboard.type(`${row}\n`);
}

scenario("two people swap and keep the score, on one device and through links", async (page) => {
  await page.goto(`${served.url}/#/duel`);
  await page.getByLabel("Hides first").fill("Ann");
  await page.getByLabel("Breaks first").fill("<b>Bo/</b>");
  await press(page, "Start");
  await send(page, "Ann, hide a code", "rrgb");
  await see(page, "<b>Bo/</b>, break the code");
  assert.doesNotMatch(await page.locator(".board").innerHTML(), /red red green blue/);
  await accessible(page);
  const link = await page.getByLabel("Send this link").inputValue();

  const friend = await page.context().browser().newPage();
  await friend.goto(link);
  await send(friend, "10 guesses left", "oooo");
  await see(friend, "9 guesses left");
  await friend.goto("about:blank");
  await friend.goto(link);
  await send(friend, "9 guesses left", "rrgb");
  await send(friend, "broke it in 2 guesses", "yyyy");
  await see(friend, "Ann, break the code");
  await page.goto(await friend.getByLabel("Send this link").inputValue());
  await friend.close();

  await see(page, "Ann, break the code");
  await press(page, "Give up");
  await press(page, "Show it");
  await page.getByRole("img", { name: "yellow yellow yellow yellow" }).first().waitFor();
  await page.reload();
  await see(page, "Ann: 2 · <b>Bo/</b>: 11");
  await accessible(page);
});

scenario("a stored match and a link of version 1 open, and a link that is cut short changes nothing", async (page) => {
  const { link, storage } = JSON.parse(readFileSync("tests/fixtures/duel-v1.json"));
  await page.goto(served.url);
  await page.evaluate((item) => localStorage.setItem("deduce.duel", JSON.stringify(item)), storage);
  await page.goto(`${served.url}/${link.slice(0, -15)}`);
  await see(page, "damaged or cut short");
  await see(page, "Zoë, break the code: 9 guesses left");
  await page.goto(`${served.url}/${link}`);
  await see(page, "Ann: 2 · Zoë: 11");
});

scenario("the latest reply and the outcome are in view on a small phone", async (page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`${served.url}/#/duel`);
  await page.getByLabel("Pegs").selectOption("8");
  await page.getByLabel("Colours").selectOption("10");
  await press(page, "Start");
  await send(page, "hide a code", "12345678");
  for (let guess = 0; guess < 10; guess++) {
    await see(page, `break the code: ${10 - guess} guess`);
    if (guess > 0) await inView(page.locator(".keys[role=img]").last());
    await page.keyboard.type(`${String(guess).repeat(8)}\n`);
  }
  await inView(page.getByText("Player 2 did not break it"));
  await inView(page.getByText("Player 1: 11 · Player 2: 0"));
});
