// Playing and watching Clue, as people in a hurry do.

import assert from "node:assert/strict";
import { accessible, deduce, inView, pages, playClue, press, see } from "./support.js";

const { scenario, served } = pages();
const REFUSED = "Failed to load resource: net::ERR_CONNECTION_REFUSED";
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Against bots that need many turns to win. */
async function start(page) {
  await page.goto(`${served.url}/#/clue`);
  for (const token of ["Mustard", "White", "Green"]) await page.getByLabel(token).last().selectOption("random");
  await press(page, "Start");
  await page.getByLabel("Speed").selectOption("instant");
}

scenario("an answer goes on after Pause or Back, with one's own die in view", async (page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await start(page);
  await page.reload();
  await inView(button(page, "Roll the dice"));
  await press(page, "Pause");
  await playClue(page, (title) => title.startsWith("End"));
  await press(page, "Back");
  await press(page, "Go to the present");
  const rolled = await playClue(page, (title) => title.startsWith("You rolled"));
  assert.equal(`You rolled ${await page.locator(".dice").textContent()}`, rolled);
  assert.doesNotMatch(await page.locator("main").textContent(), /\(\w \w\)/);
});

scenario(
  "an answer given while the connection is down is sent when it is back",
  async (page) => {
    await start(page);
    await page.route("**/api/**", (route) => route.abort("connectionrefused"));
    await press(page, "Roll the dice");
    await see(page, "Deduce is not answering");
    await page.unrouteAll();
    await see(page, "You rolled");
    await inView(page.locator(".floor"));
  },
  REFUSED,
);

scenario("the bots and hand-made marks are kept, and the instant speed is not", async (page) => {
  await start(page);
  await page.getByLabel("Fill it in for me").uncheck();
  await press(page, "Rope, Mustard: blank");
  await press(page, "Rope, Mustard: no");
  await page.reload();
  await button(page, "Rope, Mustard: yes").waitFor();
  await accessible(page);
  await press(page, "New game");
  await see(page, "A new game");
  assert.equal(await page.getByLabel("Mustard").last().inputValue(), "random");
  await press(page, "Start");
  await button(page, "Rope, Mustard: blank").waitFor();
  assert.equal(await page.getByLabel("Speed").inputValue(), "normal");
});

scenario(
  "a notepad that is behind says so, and catches up",
  async (page) => {
    await page.route("**/api/**", (route) =>
      route.request().postDataJSON().call === "notepad_analyse" ? route.abort("connectionrefused") : route.continue(),
    );
    await start(page);
    await see(page, "The notepad is behind");
    await page.unrouteAll();
    await see(page, "Exact percentages");
  },
  REFUSED,
);

scenario("a replay has its buttons in view, a slider, coordinates and a link to any moment", async (page) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`${served.url}/#/watch/gone`);
  await see(page, "That game is not open here");
  await page.getByLabel("Open a log…").setInputFiles("tests/fixtures/v1/log.jsonl");
  for (const name of ["Back", "Pause", "Step", "Restart"]) await inView(button(page, name));
  await page.getByLabel("Position in the game").press("End");
  await press(page, "Back");
  const [status, link] = [page.locator(".status"), page.getByRole("link", { name: /^Turn ([2-9]|\d\d)/ })];
  const said = await status.textContent();
  await link.click();
  await page.reload();
  await button(page, "Play").waitFor();
  assert.equal(await status.textContent(), said);
  assert.equal(await page.locator(".coordinates text").count(), 0);
  await page.getByLabel("Show coordinates").check();
  assert.ok((await page.locator(".coordinates text").count()) > 40);
  await accessible(page);
  await press(page, "Restart");
  await page.getByRole("link", { name: "Turn 1", exact: true }).waitFor();
});

scenario(
  "the referee's latest game is followed, and a missing one is not swapped for another",
  async (page, context) => {
    const referee = deduce("clue serve -p 0 -s 5 --games 3 --seed 1 --gui --no-open");
    context.after(referee.stop);
    const [tcp, gui] = [await referee.address(), await referee.address()];
    await page.goto(gui);
    await see(page, "Waiting for players");
    for (const name of ["first", "second"]) {
      context.after(deduce(`clue play ${tcp.replace(":", " ")} --bot planner --name ${name} --json`).stop);
      await see(page, `(${name})`);
    }
    await page.locator("[aria-current]", { hasText: "Game 2" }).waitFor();
    await page.goto(`${gui}/game-9`);
    await see(page, "No such game");
  },
);

scenario("each game's rules fit a small phone", async (page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const game of ["mastermind", "clue"]) {
    await page.goto(`${served.url}/#/${game}`);
    await press(page, "How to play");
    await inView(page.getByRole("heading", { name: /^How to play/ }));
    await inView(button(page, "Got it"));
    await accessible(page);
    await press(page, "Got it");
  }
});
