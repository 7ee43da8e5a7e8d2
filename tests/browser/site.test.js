// What only the static app has to get right.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, staticHost } from "./hosts.js";
import { askInPage, hintRequests, notepadRequests } from "./requests.js";
import {
  accessible,
  button,
  openTable,
  otherTab,
  pages,
  playClue,
  preset,
  press,
  QUICK_CLUE,
  see,
  storeFixture,
} from "./support.js";

const { scenario, served } = pages();
let host;
before(async () => {
  host = await staticHost();
});
after(() => host.stop());

test("the site is at most 1.4 MB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.name !== "preview.png",
  );
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  assert.ok(size > 100_000 && size <= 1_400_000, `${size} bytes`);
});

/** Runs `steps` while the host serves `edit(path, bytes)` in place of each file. */
async function whileServing(edit, steps) {
  const usual = host.edit;
  host.edit = edit;
  await steps().finally(() => Object.assign(host, { edit: usual }));
}
const NOT_FOUND = "Failed to load resource: the server responded with a status of 404 (Not Found)";

scenario(
  "the first screen needs under 150 KB gzipped, and no engine",
  async (page) => {
    await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
    let size = 0;
    const withoutEngine = (path, bytes) => {
      size += path.endsWith(".wasm") ? 0 : gzipSync(bytes).length;
      return path.endsWith(".wasm") ? null : bytes;
    };
    await whileServing(withoutEngine, async () => {
      await page.goto(host.url, { waitUntil: "networkidle" });
      await see(page, "Crack the code");
    });
    assert.ok(size > 20_000 && size < 150_000, `${size} bytes`);
  },
  NOT_FOUND,
);

scenario(
  "a failed install says so, and an emptied cache is filled again",
  async (page) => {
    await whileServing(
      (path, bytes) => (path.endsWith("licences.txt") ? null : bytes),
      async () => {
        await page.goto(`${host.url}#/data`);
        await see(page, "couldn’t save Deduce for offline use");
      },
    );
    await press(page, "Try again");
    await see(page, "ready to work without a connection");
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await page.reload();
    await see(page, "ready to work without a connection");
    await whileServing(
      () => null,
      async () => {
        await page.goto("about:blank");
        await page.goto(`${host.url}#/solver`);
        await see(page, "1,296 codes");
      },
    );
  },
  NOT_FOUND,
);

scenario("a browser without WebAssembly is told just that", async (page) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(`${host.url}#/solver`);
  await see(page, "It needs WebAssembly");
  assert.equal(await page.locator("#away").textContent(), "");
});

scenario("its answers equal the native ones", async (page) => {
  const requests = [...(await hintRequests(served.url, 2)), ...(await notepadRequests(served.url))];
  requests.push({ call: "mastermind_review", body: { code: "5x8-A", guesses: ["11223", "45678"], gave_up: true } });
  requests.push({ call: "mastermind_game", body: { code: "8x10-3W5E11264SGSF", guesses: [], gave_up: true } });
  const answers = [];
  for (const url of [served.url, host.url]) {
    await page.goto(url);
    answers.push((await askInPage(page, requests)).map(({ response }) => response));
  }
  assert.ok(answers[0].every(({ call }) => call !== "refused"));
  assert.deepEqual(answers[1], answers[0]);
});

scenario("Chromium finds it fit to install", async (page) => {
  await page.goto(host.url);
  await page.getByRole("link", { name: "Install Deduce" }).click();
  await see(page, "ready to work without a connection");
  await accessible(page);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  const { url, errors } = await session.send("Page.getAppManifest");
  assert.deepEqual([url, errors], [`${host.url}manifest.json`, []]);
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

scenario("a game of Clue is one game in two tabs, and outlasts many watched ones", async (page) => {
  await preset(page, QUICK_CLUE);
  await openTable(page, host.url);
  await playClue(page, (title) => title === "Your turn");
  const other = await otherTab(page, page.url());
  const rolled = await playClue(other, (title) => title.startsWith("You rolled"));
  const watch = { call: "clue_new", body: { game: "race", chairs: Array(6).fill({ kind: "bot", name: "sensible" }) } };
  await askInPage(other, Array(9).fill(watch));
  await other.close();
  await see(page, rolled);
  await page.reload();
  await see(page, rolled);
});

scenario("a backup carries everything from deduce web to the app, and can be undone", async (page) => {
  const file = (content) => ({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(content) });
  const restore = (content) => page.getByLabel("Restore a backup…").setInputFiles(file(content));
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  await page.goto(`${served.url}/#/data`);
  await restore(readFileSync("tests/fixtures/backup-v1.json"));
  await press(page, "Restore");
  await see(page, "Your backup has been restored");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save a backup")]);
  const saved = readFileSync(await download.path(), "utf8");

  await page.goto(`${host.url}#/solver`);
  await see(page, "1,296 codes");
  await page.goto(`${host.url}#/data`);
  const before = await stored();
  for (const [broken, cause] of [
    [saved.slice(0, 99), "can’t read that file as a backup"],
    [saved.replace('"version": 1', '"version": 3'), "newer version"],
    [readFileSync("examples/notepad.json"), "isn’t a backup"],
  ]) {
    await restore(broken);
    await see(page, cause);
  }
  await restore(saved);
  await press(page, "Restore");
  await press(page, "Undo");
  await see(page, "undone the restore");
  assert.deepEqual(await stored(), before);
  await restore(`\ufeff${saved}`);
  await press(page, "Restore");
  await see(page, "Your backup has been restored");
  for (const [name, text] of [
    ["mastermind", "9 guesses left"],
    ["solver", "20 codes"],
    ["notepad", "Ann accused"],
    ["clue", "Pass the device to"],
  ]) {
    await page.goto(`${host.url}#/${name}`);
    await see(page, text);
  }
});

const SECOND_RELEASE = "tests/fixtures/second-release";

async function seeAllOfTheSecondRelease(page) {
  for (const [name, ...texts] of [
    ["mastermind", "9 guesses left"],
    ["duel", "Zoë: 9 guesses left"],
    ["solver", "230 codes"],
    ["notepad", "Save entry 1", "Cy showed Barn", "Own deck 1: Cat, Dog", "3 entries"],
    ["clue", "You rolled 3"],
  ]) {
    await page.goto(`${host.url}#/${name}`);
    for (const text of texts) await page.getByText(text).last().waitFor();
  }
  await press(page, "Notepad");
  await button(page, "Rope, Lion: no").waitFor();
  await page.goto(`${host.url}#/notepad`);
  assert.equal(await button(page, "Cat").getAttribute("aria-pressed"), "true");
  await press(page, "Cancel");
  assert.equal(await button(page, "Owl").getAttribute("aria-pressed"), "true");
}

scenario("what the second release's app stored opens whole", async (page) => {
  await storeFixture(page, host.url, JSON.parse(readFileSync(`${SECOND_RELEASE}/app-storage.json`)));
  await page.reload();
  await seeAllOfTheSecondRelease(page);
});

scenario("the second release's backup is restored whole", async (page) => {
  await page.goto(`${host.url}#/data`);
  await page.getByLabel("Restore a backup…").setInputFiles(`${SECOND_RELEASE}/backup.json`);
  await press(page, "Restore");
  await see(page, "Your backup has been restored");
  await seeAllOfTheSecondRelease(page);
});

scenario(
  "the language can be switched without a connection",
  async (page) => {
    await page.goto(`${host.url}#/data`);
    await see(page, "ready to work without a connection");
    await page.context().setOffline(true);
    await whileServing(
      () => null,
      async () => {
        await page.getByLabel("Language").selectOption("Español");
        await see(page, "Guardar una copia");
      },
    );
  },
  NOT_FOUND,
);
