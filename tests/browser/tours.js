// Walks through every screen, for the layout tests and for the pictures.
//
// At each, a tour calls `stop` with the screen's name and whatever has to be in view there.

import { accuseWrongly, button, choose, fromMenu, guess, playClue, preset, press, see, text } from "./support.js";

export const TOURS = {
  async home(page, url, stop) {
    await page.goto(url);
    await stop("home", page.locator(".clue-lid"), page.locator(".mastermind-lid .button"));
    await page.goto(`${url}/#/data`);
    await stop("data", button(page, "Save a backup"));
  },

  async mastermind(page, url, stop) {
    const [newest, current] = [page.locator(".row.played").last(), page.locator(".row.current")];
    await page.goto(`${url}/#/mastermind/4x6-7`);
    await stop("mastermind-start", page.locator(".cover"), current, button(page, "Guess"));
    await press(page, "How to play");
    await stop("mastermind-rules", page.locator(".example"));
    await press(page, "Got it");
    for (const [index, letters] of ["rroo", "ygbp", "rbyg", "oopp", "ppgg", "bbbb", "yyyy"].entries()) {
      await guess(page, letters, index + 1);
      await see(page, `${9 - index} guesses left`);
      if (index === 2) await page.keyboard.type("ry").then(() => stop("mastermind", newest, current));
      if (index === 2) for (const _ of "ry") await page.keyboard.press("Backspace");
    }
    await stop("mastermind-late", newest, current, button(page, "Guess"));
    await guess(page, "rybg", 8);
    await stop("mastermind-won", text(page, "You cracked it in 8"), page.locator(".row.secret"), newest);
    await press(page, "Review");
    await stop("mastermind-review", page.locator(".verdict").first());
    await page.goto(`${url}/#/mastermind/8x10-7`);
    await guess(page, "roygbpwc", 1);
    await see(page, "9 guesses left");
    await stop("mastermind-large", newest, current, page.locator(".colors"), button(page, "Guess"));
  },

  async ways(page, url, stop) {
    const [newest, current] = [page.locator(".row.played").last(), page.locator(".row.current")];
    await page.goto(`${url}/#/mastermind/3x6p-7`);
    await guess(page, "roy", 1);
    await guess(page, "gbr", 2);
    await see(page, "8 guesses left");
    await stop("junior", newest, current, button(page, "Guess"));
    await press(page, "How to play");
    await stop("junior-rules", page.locator(".example"));
    await press(page, "Got it");
    await page.locator(".bar .title").click();
    await stop("ways", page.locator(".way").first(), page.locator(".way").last());
    await page.getByRole("button", { name: /^Bulls and Cows/ }).click();
    await see(page, "Tap digits");
    await guess(page, "1234", 1);
    await see(page, "9 guesses left");
    await stop("bulls", newest, current, page.locator(".colors"));
    await page.goto(`${url}/#/mastermind/4x6h-7`);
    await see(page, "Every guess must fit");
    await guess(page, "rroo", 1);
    await guess(page, "yygg", 2);
    await stop("hard", text(page, "That can’t be the code, because of row 1."), page.locator(".row.wrong"));
    await page.goto(`${url}/#/mastermind/4x6d-7`);
    await see(page, "The code changes");
    await guess(page, "rroo", 1);
    await see(page, "9 guesses left");
    await fromMenu(page, "Give up");
    await press(page, "Give up");
    await stop("dodging", text(page, "Perfect play wins in 5 guesses"), page.locator(".row.secret"));
    await page.goto(`${url}/#/solver`);
    await fromMenu(page, "Rules and colours");
    await page.getByLabel("Way to play").selectOption("Junior");
    await stop("solver-rules", button(page, "Use these rules"));
    await press(page, "Use these rules");
    await press(page, "Peg 1 is wrong.");
    await press(page, "Next guess");
    await see(page, "16 codes left");
    await stop("solver-marks", newest, current, button(page, "Peg 3 is wrong."));
  },

  async puzzles(page, url, stop) {
    await page.goto(`${url}/#/puzzles`);
    await stop("puzzles", page.locator(".level").first(), page.locator(".daily").last());
    await page.goto(`${url}/#/puzzles/mastermind-3-1`);
    await press(page, "Hint");
    await stop(
      "puzzle-pointed",
      page.locator(".pointed").first(),
      page.locator(".words"),
      page.locator(".choices-row").last(),
    );
    for (const _ of [1, 2, 3]) await press(page, "Hint");
    await stop("puzzle-step", page.locator(".words"));
    await page.goto(`${url}/#/puzzles/clue-2-1`);
    await see(page, "Which three cards are in the envelope");
    for (const _ of [1, 2, 3, 4]) await press(page, "Hint");
    await stop("puzzle-clue", page.locator(".words"), button(page, "Check"));
    await page.goto(`${url}/#/puzzles/clue-5-1`);
    await see(page, "Level 5");
    await stop("puzzle-hardest", page.locator(".story"), page.locator(".sheet"));
  },

  async solver(page, url, stop) {
    await page.goto(`${url}/#/solver`);
    await stop("solver", page.locator(".row.current"), button(page, "None are right"));
    await guess(page, "30", 1);
    await page.locator(".row.current .number").getByText("2").waitFor();
    await press(page, "Why?");
    await stop("solver-why", page.locator(".steps li").first());
    await press(page, "Close");
    await page.locator(".row.current .peg").first().click();
    await page.keyboard.type("rrrr");
    await press(page, "Done");
    for (const name of ["None are right", "Next guess"]) await press(page, name);
    await stop("solver-conflict", text(page, "No code could give"), page.locator(".row.wrong").last());
  },

  async duel(page, url, stop) {
    await page.goto(`${url}/#/duel`);
    await page.getByLabel("Codemaker").fill("Ann");
    await page.getByLabel("Codebreaker").fill("Bo");
    await stop("duel-new", text(page, "New match"));
    await press(page, "Start");
    await stop("duel-hide", page.locator(".row.current"), button(page, "Hide the code"));
    await guess(page, "royg", 1);
    await see(page, "Bo: 10 guesses left");
    await guess(page, "rroo", 1);
    await guess(page, "royg", 2);
    await press(page, "Now Bo hides a code");
    await guess(page, "bbpp", 1);
    await see(page, "Ann: 10 guesses left");
    await guess(page, "bbpp", 1);
    await press(page, "See who won");
    await stop("duel-result", text(page, "Ann wins!"), page.locator(".score"));
  },

  async clue(page, url, stop) {
    await preset(page, { table: { speed: "instant" } });
    await page.goto(`${url}/#/clue`);
    await stop("clue-lobby", button(page, "Play"));
    await press(page, "Play");
    const always = [".felt", ".hand", ".prompt", ".strip"].map((part) => page.locator(part));
    const unseen = new Map([
      ["These are", "deal"],
      ["Your turn", "turn"],
      ["You rolled", "move"],
      ["Who did it", "suggest"],
      ["End your turn", "answer"],
    ]);
    let turns = 0;
    await playClue(page, async (title) => {
      const start = [...unseen.keys()].find((start) => title.startsWith(start));
      if (start) await stop(`clue-${unseen.get(start)}`, ...always);
      unseen.delete(start);
      if (title.startsWith("You rolled") && ++turns === 3) await stop("clue", ...always);
      return unseen.size === 0 && turns >= 3 && title.startsWith("End your turn");
    });
    if (await button(page, "Notepad").isVisible()) await press(page, "Notepad");
    await stop("clue-notepad", page.locator(".sheet tbody").first());
    await press(page, "Hint");
    await stop("clue-hint", button(page, "Close"));
    await press(page, "Close");
    await page.keyboard.press("Escape");
    await press(page, "Accuse…");
    await page.locator(".slot").last().click();
    await stop("clue-accuse", ...always);
    await press(page, "Cancel");
    await press(page, "Menu");
    await page.getByLabel("Show my cards automatically").check();
    await stop("clue-menu", button(page, "Close"));
    await press(page, "Close");
    await accuseWrongly(page);
    await stop("clue-ending", ...always, button(page, "Play again"));
    await press(page, "Review");
    await stop("clue-review", text(page, "seen enough to know that your accusation was wrong"));
    await button(page, "Go back to that turn").last().click();
    await stop("clue-retry", button(page, "Show the answer"));
  },

  async variants(page, url, stop) {
    await preset(page, { table: { speed: "instant" } });
    await page.goto(`${url}/#/clue/new`);
    await page.getByText("Change").click();
    await choose(page, "Game", "The room race");
    await stop("clue-change");
    await press(page, "Play");
    let turns = 0;
    await playClue(page, (title) => title.startsWith("You rolled") && ++turns === 5);
    await stop("race", page.locator(".felt"), page.locator(".prompt"), page.locator(".strip"));
    await page.goto(`${url}/#/clue/new`);
    await page.getByText("Change").click();
    await choose(page, "Game", "Speed Clue");
    await page.getByLabel("Players").selectOption("3");
    await press(page, "Play");
    await playClue(page, (title) => title.startsWith("Make a suggestion"));
    await stop("speed", page.locator(".prompt"), page.locator(".hand"));
    await playClue(page, (title) => title.startsWith("Show "));
    await stop("speed-show", page.locator(".choices.showing"), page.locator(".hand"));
    await page.goto(`${url}/#/watch`);
    await stop("watch-new", button(page, "Start"));
    await press(page, "Start");
    await stop("watch", page.locator(".felt"), page.locator(".controls"));
  },

  async notepad(page, url, stop) {
    await page.goto(`${url}/#/notepad`);
    await page.getByLabel("Players in turn order").fill("Ann, Bob, Cy, Grand-mère Éléonore, Grand-mère Joséphine, Flo");
    await choose(page, "Which one is you?", "Ann");
    for (const card of ["Miss Scarlet", "Rope", "Hall"]) await choose(page, "Your hand", card);
    await stop("notepad-new");
    await press(page, "Start the notepad");
    await page.locator(".sheet .yes").first().waitFor();
    await stop("notepad-start", page.locator(".sheet thead"), button(page, "Hide"));
    await press(page, "Ann didn’t suggest");
    for (const card of ["Mr. Green", "Knife", "Kitchen"]) await press(page, card);
    await choose(page, "Who showed a card?", "Flo");
    await see(page, "Flo showed a card");
    await stop("notepad", page.locator(".words"), button(page, "Record Bob’s suggestion"), button(page, "Hide"));
    await press(page, "Record Bob’s suggestion");
    await press(page, "Advice");
    await page.locator(".advice").first().waitFor();
    await stop("notepad-advice", text(page, "Most likely"));
    await press(page, "Advice");
    for (const card of ["Miss Scarlet", "Rope", "Hall"]) await press(page, card);
    await choose(page, "Who showed a card?", "Flo");
    await press(page, "Record Cy’s suggestion");
    await stop(
      "notepad-fixes",
      text(page, "Is one of these what really happened?"),
      page.locator("dialog .menu button").first(),
    );
    await press(page, "Close");
    await stop("notepad-clash", text(page, "can’t be right"), button(page, "Fix"));
    await fromMenu(page, "Look back");
    await press(page, "Previous entry");
    await stop("notepad-back", page.locator(".words", { hasText: "No. 1: Bob suggested" }));
  },
};
