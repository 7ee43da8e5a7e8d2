// A real browser and the real binary.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const BINARY = process.env.DEDUCE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "deduce");

export function launch() {
  const onPath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts `deduce`. `address()` gives what ends each next line of its stderr. */
export function deduce(command) {
  const child = spawn(BINARY, command.split(" "), { stdio: ["ignore", "ignore", "pipe"] });
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const ended = new Promise((resolve) => child.on("exit", resolve));
  return {
    address: async () => (await lines.next()).value.split(" ").at(-1),
    stop: () => (child.kill() ? ended : null),
  };
}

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
  const heading = page.locator(".table > div:nth-child(2) > div:first-child h2");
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
