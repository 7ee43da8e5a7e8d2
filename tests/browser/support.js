// A real browser and the real binary.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { deduce } from "./program.js";

/** Milliseconds after which a test gives up. */
const PATIENCE = 20_000;

export const CHROMIUM =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

export const launch = () => chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

export const PHONE = { width: 390, height: 720 };
export const SMALL_PHONE = { width: 360, height: 640 };

/** Starts Chromium and `deduce web` for the tests of one file. */
export function pages() {
  const served = { url: "" };
  let browser, server;
  before(async () => {
    server = deduce("web --port 0 --no-open --seed 1");
    [browser, served.url] = await Promise.all([launch(), server.address()]);
  });
  after(() => Promise.all([browser.close(), server.stop()]));

  /** Runs `steps` on a fresh phone-sized page, which must log no error but the `expected` one. */
  const scenario = (title, steps, expected = null) =>
    test(title, async (context) => {
      const profile = await browser.newContext({ viewport: SMALL_PHONE, reducedMotion: "reduce" });
      context.after(() => profile.close());
      const page = await profile.newPage();
      page.setDefaultTimeout(PATIENCE);
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      await steps(page, context);
      assert.deepEqual(
        errors.filter((error) => error !== expected),
        [],
      );
    });

  return { scenario, served };
}

/** axe-core finds nothing, by day or by night. */
export async function accessible(page, schemes = ["dark", "light"]) {
  assert.equal(await page.locator("#trouble").textContent(), "");
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the page is wider than the screen",
  );
  for (const colorScheme of schemes) {
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
    );
  }
}

/** Once the page has its answers, each is on the screen whole, and nothing lies over its middle, its top or its foot. */
export async function inView(...locators) {
  const isInView = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const shows = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return left >= 0 && right <= innerWidth + 1 && [top + 3, (top + bottom) / 2, bottom - 3].every(shows);
  };
  for (const locator of locators) {
    await locator.waitFor();
    await locator.page().locator("#progress.busy").waitFor({ state: "detached" });
    await until(`${locator} to be in view`, () => locator.evaluate(isInView));
  }
}

/** Tries `check` until it gives something. */
export async function until(what, check, patience = PATIENCE) {
  let failure = "";
  for (const started = Date.now(); Date.now() - started < patience; await sleep(20)) {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      failure = error.message;
    }
  }
  throw new Error(`Waited in vain for ${what}. ${failure}`);
}

/** Words may be part of a longer text, but a number must be whole: "16 codes" is not found in "216 codes". */
export function text(page, words) {
  const numbers = (typeof words === "string" && words.match(/\d+/g)) || [];
  const withNumber = (found, number) => found.filter({ hasText: new RegExp(`(?<!\\d)${number}(?!\\d)`) });
  return numbers.reduce(withNumber, page.getByText(words)).filter({ visible: true }).first();
}
export const see = (page, words) => text(page, words).waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const choose = (page, group, name) =>
  page
    .getByRole("group", { name: group, exact: true })
    .locator("label")
    .filter({ has: page.getByText(name, { exact: true }) })
    .locator("input")
    .check();

export async function fromMenu(page, name) {
  await press(page, "Menu");
  await press(page, name);
}

/** What the page would read as this item of the browser's storage. */
export const stored = (page, name) => page.evaluate((key) => JSON.parse(localStorage[key]).data, `deduce.${name}`);

/** Stores items before a page has been opened, each only if it is not there. */
export const preset = (page, items) =>
  page.addInitScript((items) => {
    for (const [name, data] of Object.entries(items))
      localStorage[`deduce.${name}`] ??= JSON.stringify({ version: 1, data });
  }, items);

export async function guess(page, letters, number) {
  await page.locator(".row.current .number").getByText(String(number), { exact: true }).waitFor();
  await page.keyboard.type(letters);
  await page.keyboard.press("Enter");
}

export const QUICK_CLUE = { table: { speed: "instant", taught: ["all"], help: { own: "all" } } };

/** Answers whatever the game of Clue asks, until `stop` says so or it is over.
 * `stop` gives "again" when it has answered by itself. */
export async function playClue(page, stop = () => false) {
  const [heading, prompt] = [page.locator(".prompt:not(.sent) h2"), page.locator(".prompt")];
  const enter = (locator) => locator.first().press("Enter");
  for (;;) {
    await heading.waitFor();
    await page.locator(".notes.stale").waitFor({ state: "detached" });
    const title = (await heading.textContent()).replaceAll("\u200b", "").replace(/\s+/g, " ").trim();
    if (/ wins?!?$/.test(title)) return title;
    const wish = await stop(title);
    if (wish === "again") continue;
    if (wish) return title;
    if (/^(Who did it|Make a suggestion)/.test(title)) {
      // A card that is not ruled out, if there is one. A suggestion that would be a repeat gets the next card.
      const send = button(page, "Suggest");
      for (let tries = 0; await send.isDisabled(); tries++) {
        const open = prompt.locator(".choices .card:not(.marked-out, .marked-own)");
        if (tries < 3 && (await open.count()) > 0) await enter(open);
        else await enter(prompt.locator(".choices .card").nth(tries % 6));
      }
      await enter(send);
    } else if (title.startsWith("Your notepad has")) {
      for (const name of ["Accuse…", "Accuse", "Yes, accuse"]) await enter(button(page, name));
    } else if ((await button(page, "Choose from a list").count()) > 0) {
      await enter(button(page, "Choose from a list"));
      await enter(page.locator("dialog .contents button"));
    } else await enter(prompt.locator(".primary, .choices button"));
  }
}

export const REFUSED = "Failed to load resource: net::ERR_CONNECTION_REFUSED";
export const cutTheLine = (page) => page.route("**/api/**", (route) => route.abort("connectionrefused"));

/** Opens `address` in another tab of the same browser. */
export async function otherTab(page, address) {
  const other = await page.context().newPage();
  other.setDefaultTimeout(PATIENCE);
  await other.goto(address);
  return other;
}

/** Fills the storage from a fixture, as the release that made it would have left it. */
export async function storeFixture(page, url, items) {
  await page.goto(url);
  await page.evaluate((items) => {
    for (const [key, value] of Object.entries(items)) localStorage[key] = JSON.stringify(value);
  }, items);
}

/** Opens a table of Clue. `chairs` has, by a pawn's colour, what is chosen for it, and `names` those who sit here. */
export async function openTable(page, url, { game, players, chairs = {}, names = {} } = {}) {
  await page.goto(`${url}#/clue/new`);
  await page.getByText("Change", { exact: true }).click();
  if (game) await choose(page, "Game", game);
  if (players) await page.getByLabel("Players").selectOption(`${players}`);
  for (const [color, who] of Object.entries(chairs)) await page.getByLabel(`Who plays the ${color}`).selectOption(who);
  for (const [label, name] of Object.entries(names)) await page.getByLabel(label).fill(name);
  await press(page, "Play");
}

export const handOf = (page) => page.locator(".hand .card").evaluateAll((cards) => cards.map((card) => card.ariaLabel));

/** At the end of a turn, accuses with a card of one's own. */
export async function accuseWrongly(page) {
  await button(page, "Accuse…").press("Enter");
  for (const category of [0, 1, 2]) {
    await page.locator(".slot").nth(category).press("Enter");
    const [cards, own] = [page.locator(".choices .card"), page.locator(".choices .marked-own")];
    await ((await own.count()) > 0 ? own : cards).first().press("Enter");
  }
  await button(page, "Accuse").press("Enter");
  await button(page, "Yes, accuse").press("Enter");
}
