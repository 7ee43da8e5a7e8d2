// Today's games on the home page, and the records that bring a person back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dayOf } from "../../web/js/words.js";
import { nodesIn } from "./screen.js";
import { askService, browser, browserFrom, World } from "./world.js";

const daysAgo = (days) => dayOf(Date.UTC(2030, 0, 1 - days));

test("the streak counts days with an unaided win or a puzzle, and puzzles come at one's level", async () => {
  const [today, hinted] = [0, 3].map((days) => `4x6-D${daysAgo(days)}`);
  const daily = { pegs: 4, colors: 6, repeats: true, date: Number(daysAgo(0)) };
  assert.equal((await askService({ call: "mastermind_daily", body: daily })).body, today);
  const mastermind = { results: { [hinted]: 5, [`4x6-D${daysAgo(2)}`]: 6, [today]: 4 }, games: {}, hinted: [hinted] };
  const puzzles = { solved: { [`clue-1-${daysAgo(1)}`]: true, "clue-2-1": true }, begun: {} };
  const tab = await new World().open("#/", browser({ mastermind, puzzles }));
  tab.sees("3 days in a row");
  assert.deepEqual(
    [/^Mastermind puzzle/, /^Clue puzzle/].map((name) => tab.find(name).address),
    [`#/puzzles/mastermind-1-${daysAgo(0)}`, `#/puzzles/clue-2-${daysAgo(0)}`],
  );
  await tab.tap("Share");
  const { value } = nodesIn(tab.screen.dialogs).find(({ attributes }) => attributes.readonly).attributes;
  assert.match(value, /^Deduce, [\w, ]+ · Crack the code: 4 guesses · 3 days in a row · http:\/\/deduce.test\/$/);
});

test("a stored record suggests the next level, and travels in a backup with the settings", async () => {
  const from = await new World().open("#/data", browserFrom("browser-records-v1.json"));
  await from.tap("Save a backup");
  const tab = await new World().open("#/data", browser({ cases: [{ game: "here/0", level: "hard", isWon: false }] }));
  await tab.set("Restore a backup…", new Blob(from.downloads));
  await tab.tap("Restore");
  assert.deepEqual(
    [tab.stored("cases").length, tab.stored("sounds"), tab.stored("mastermind").hinted, tab.stored("table").help],
    [4, false, ["4x6-7"], { own: "all" }],
  );
  await tab.visit("#/clue/new");
  tab.sees("won 2 of 3 games");
  await tab.tap("Try the next level: Medium");
  tab.sees(/(Medium.*){3}/);
  assert.doesNotMatch(tab.words, /won 2 of 3/);
});
