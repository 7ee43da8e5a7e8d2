// A real browser and the real binary.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const BINARY = process.env.DEDUCE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "deduce");

export const CHROMIUM =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

/** The data folder of every `deduce` that these tests start. */
export const DATA = mkdtempSync(join(tmpdir(), "deduce-"));
process.on("exit", () => rmSync(DATA, { recursive: true }));

export const launch = () => chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/** Starts `deduce`. `address()` gives what ends each next line of its stderr. */
export function deduce(command) {
  const child = spawn(BINARY, command.split(" "), {
    stdio: ["ignore", "ignore", "pipe"],
    env: { ...process.env, XDG_DATA_HOME: DATA },
  });
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const ended = new Promise((resolve) => child.on("exit", resolve));
  return {
    address: async () => (await lines.next()).value.split(" ").at(-1),
    stop: () => (child.kill() ? ended : null),
    kill: () => (child.kill("SIGKILL") ? ended : null),
  };
}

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
      const profile = await browser.newContext({ viewport: { width: 360, height: 740 }, reducedMotion: "reduce" });
      context.after(() => profile.close());
      const page = await profile.newPage();
      page.setDefaultTimeout(8_000);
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

export async function accessible(page) {
  assert.equal(await page.locator("#trouble").textContent(), "");
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the page is wider than the screen",
  );
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    const faults = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      faults.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }
}

/** It is on the screen, and nothing lies over it. */
export async function inView(locator) {
  await locator.waitFor();
  const isOnTop = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  assert.ok(await locator.evaluate(isOnTop), `${locator} is out of view`);
}

export const see = (page, text) => page.getByText(text).first().waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, group, name) =>
  page.getByRole("group", { name: group, exact: true }).getByLabel(name, { exact: true }).check();

export async function guess(page, letters, number) {
  await page.locator(".row.current .number").getByText(String(number)).waitFor();
  await page.keyboard.type(letters);
  await page.keyboard.press("Enter");
}

/** Answers whatever the game of Clue asks, by keyboard, until `stop` says so or it is over. */
export async function playClue(page, stop) {
  const heading = page.locator(".prompt h2");
  for (;;) {
    const title = await heading.textContent();
    if (/ wins?!?$/.test(title) || (await stop(title))) return title;
    const asked = await heading.elementHandle();
    if (title.startsWith("Suggest")) {
      for (const group of ["suspect", "weapon"])
        await page.getByRole("group", { name: group }).getByRole("radio").first().press("Space");
    }
    await heading.locator("..").getByRole("button").first().press("Enter");
    await asked.waitForElementState("hidden");
  }
}
