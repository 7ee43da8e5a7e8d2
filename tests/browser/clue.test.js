// Playing and watching Clue, as people in a hurry do.

import assert from "node:assert/strict";
import { deduce } from "./program.js";
import {
  accessible,
  accuseWrongly,
  button,
  cutTheLine,
  handOf,
  inView,
  openTable,
  pages,
  playClue,
  preset,
  press,
  QUICK_CLUE,
  REFUSED,
  see,
  text,
} from "./support.js";

const { scenario, served } = pages();

async function start(page, table) {
  await preset(page, QUICK_CLUE);
  await openTable(page, served.url, table);
}

scenario("a whole game, with a reload and a wrong accusation", async (page) => {
  await start(page);
  await playClue(page, (title) => title.startsWith("You rolled"));
  const hand = await handOf(page);
  await page.reload();
  await playClue(page, (title) => title.startsWith("End your turn"));
  await press(page, "Menu");
  await page.getByLabel("Speed").selectOption("slow");
  await press(page, "Close");
  await accuseWrongly(page);
  await inView(page.locator(".news", { hasText: "Your accusation was wrong, so you’re out" }));
  await press(page, "Menu");
  await page.getByLabel("Speed").selectOption("instant");
  await page.getByLabel("Show my cards automatically").check();
  await press(page, "Close");
  await inView(text(page, "It was "), page.locator(".hand"));
  assert.equal(await page.locator(".finale .card[role=img]").count(), 3);
  assert.equal(await page.locator(".controls").count(), 0);
  assert.deepEqual(await handOf(page), hand);
});

scenario(
  "a first game starts in one tap against easy rivals, and teaches itself until it is told not to",
  async (page) => {
    await page.goto(`${served.url}/#/clue`);
    await see(page, "Easy");
    assert.doesNotMatch(await page.locator("main").textContent(), /sensible|champion/);
    await button(page, "Play").dblclick({ delay: 60 });
    await button(page, "Let’s play").press("Enter");
    await inView(text(page, "so roll the dice and head for one"));
    await press(page, "Skip all tips");
    await press(page, "Roll the dice");
    await see(page, "You rolled");
    assert.equal(await page.locator(".tip").count(), 0);
    await page.locator(".target.far").first().dispatchEvent("click");
    await button(page, "Skip").press("Enter");
    await playClue(page, (title) => title === "Your turn");
    await page.goto(`${served.url}/#/clue/new`);
    await see(page, "Games in progress");
    assert.equal(await button(page, "Continue").count(), 1);
  },
);

scenario("a passage is offered by name, beside the dice, and what was missed can be read", async (page) => {
  await start(page);
  const passage = page.getByRole("button", { name: /^Passage to the / });
  const corner = page.getByRole("button", { name: /the (Lounge|Kitchen|Study|Conservatory)/ });
  await playClue(page, async (title) => {
    if (title === "Your turn") return (await passage.count()) > 0;
    if (!title.startsWith("You rolled")) return false;
    await page.getByRole("button", { name: /^(Elsewhere|Choose from a list)/ }).press("Enter");
    await page.locator("dialog").locator(corner).first().press("Enter");
    await page.locator(".prompt h2", { hasText: /^(Who did it|Your turn|Show)/ }).waitFor();
    return "again";
  });
  const room = (await passage.textContent()).replace("Passage to the ", "");
  await inView(button(page, "Roll the dice"), passage);
  await passage.click();
  await see(page, `Who did it in the ${room}?`);
  await playClue(page, async () => (await page.getByText("Since your turn").count()) > 0);
  await page.getByText("Since your turn").click();
  await page
    .locator("dialog")
    .getByText(/suggested|rolled/)
    .first()
    .waitFor();
});

scenario("a game with cards is finished by keyboard, and each question has the keyboard as it comes", async (page) => {
  await start(page, { players: 3 });
  const hasKeyboard = async () => assert.equal(await page.locator(".prompt :focus").count(), 1);
  assert.match(await playClue(page, hasKeyboard), /win/);
  await hasKeyboard();
  await inView(page.locator(".outcome"), button(page, "Play again"));
});

scenario("a double tap picks a suspect and then a weapon", async (page) => {
  await start(page, { game: "Speed Clue" });
  await playClue(page, (title) => title === "Make a suggestion");
  await page.locator(".choices .card").first().dblclick();
  await inView(page.locator(".choices").getByRole("button", { name: /^Kitchen/ }));
});

scenario("the race is finished by keyboard, with the visited rooms ticked", async (page) => {
  await start(page, { game: "The room race" });
  await playClue(page, async (title) => title === "Your turn" && (await page.locator(".ticks circle").count()) > 1);
  assert.equal(
    `${await page.locator(".ticks circle").count()}`,
    await page.locator(".strip .count").first().textContent(),
  );
  assert.match(await playClue(page), /win/);
});

scenario(
  "an answer given while the connection is down is sent when it is back",
  async (page) => {
    await start(page);
    await playClue(page, (title) => title === "Your turn");
    await cutTheLine(page);
    await press(page, "Roll the dice");
    await see(page, "We’ll keep trying");
    await page.unrouteAll();
    await see(page, "You rolled");
  },
  REFUSED,
);

scenario(
  "the notepad is one tap away and whole, and marks made by hand are kept and go onto the cards",
  async (page) => {
    await page.setViewportSize({ width: 390, height: 720 });
    await start(page, { game: "Speed Clue", players: 6 });
    await playClue(page, (title) => title === "Make a suggestion");
    const hand = await handOf(page);
    const card = ["Mr. Green", "Mrs. White", "Miss Scarlet", "Mrs. Peacock"].find((card) => !hand.includes(card));
    await press(page, "Notepad");
    await inView(page.locator(".sheet"));
    assert.doesNotMatch(await page.locator(".sheet").textContent(), /\d/);
    await page.getByLabel("How much help").selectOption("seen");
    await press(page, `${card}, Lion: not known`);
    await press(page, `${card}, Lion: no`);
    await page.reload();
    await playClue(page, (title) => title === "Make a suggestion");
    await button(page, `${card}, not in the envelope`).waitFor();
  },
);

scenario("a replay has its buttons in view, a slider, coordinates and a link to any moment", async (page) => {
  await page.goto(`${served.url}/#/watch/gone`);
  await see(page, "We can’t find that game");
  await page.getByLabel("Open a log…").setInputFiles("tests/fixtures/v1/log.jsonl");
  await inView(...["Back", "Pause", "Step", "Restart"].map((name) => button(page, name)));
  await page.getByLabel("Position in the game").press("End");
  await press(page, "Back");
  const [news, link] = [page.locator(".news"), page.getByRole("link", { name: /^Turn ([2-9]|\d\d)/ })];
  const said = await news.textContent();
  await link.click();
  await page.reload();
  await button(page, "Play").waitFor();
  assert.equal(await news.textContent(), said);
  assert.equal(await page.locator(".coordinates text").count(), 0);
  await press(page, "Menu");
  await page.getByLabel("Show coordinates").check();
  assert.ok((await page.locator(".coordinates text").count()) > 40);
  await press(page, "Close");
  await press(page, "Restart");
  await page.getByRole("link", { name: "Turn 1", exact: true }).waitFor();
});

scenario("the referee's latest game is followed, but a paused one stays", async (page, context) => {
  const referee = deduce("clue serve -p 0 -s 5 --games 4 --seed 1 --gui --no-open");
  context.after(referee.stop);
  const [tcp, gui] = [await referee.address(), await referee.address()];
  const connect = (name) =>
    context.after(deduce(`clue play ${tcp.replace(":", " ")} --bot planner --name ${name} --json`).stop);
  await page.goto(gui);
  await see(page, "Waiting for players");
  for (const name of ["first", "<b>x</b>"]) {
    connect(name);
    await see(page, name);
  }
  await press(page, "Pause");
  connect("third");
  await see(page, "Game 3");
  await page.locator("[aria-current]", { hasText: "Game 2" }).waitFor();
  await accessible(page);
  await page.goto(`${gui}/game-9`);
  await see(page, "There’s no such game");
  await page.goto(gui.replace("live", "watch"));
  await page.getByRole("link", { name: "Live games" }).waitFor();
});
