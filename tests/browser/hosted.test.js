// A public server with the app, behind a real Caddy with TLS, set up as `docs/hosting.md` says.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { SITE } from "./hosts.js";
import { DATA, deduce } from "./program.js";
import {
  button,
  CHROMIUM,
  choose,
  fromMenu,
  guess,
  handOf,
  playClue,
  preset,
  press,
  QUICK_CLUE,
  SMALL_PHONE,
  see,
  until,
} from "./support.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `recipe` is the number of one of the manual's Caddyfiles, and `servers` the flags of those that it forwards to. */
async function host(context, recipe, servers) {
  const [folder, port] = [mkdtempSync(join(DATA, "hosted")), await freePort()];
  const url = `https://localhost:${port}`;
  const start = (own, place) =>
    deduce(`web --public ${url} --app ${SITE} --seed 1 --port ${own} --data ${folder}/${place}`);
  const running = servers.map((_, place) => start(0, place));
  const addresses = await Promise.all(running.map((server) => server.address()));
  const [, written] = [...readFileSync("docs/hosting.md", "utf8").matchAll(/```caddyfile\n([^`]*)```/g)][recipe];
  const site = servers.reduce((text, address, place) => text.replace(address, addresses[place]), written);
  // Its certificate comes from an authority of its own, which nothing is made to trust.
  const settings = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n}\n";
  writeFileSync(`${folder}/Caddyfile`, settings + site.replace("games.example.org {", `${url} {\nbind 127.0.0.1\nlog`));
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = spawn("caddy", ["run", "--config", `${folder}/Caddyfile`], {
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  caddy.stderr.on("data", (text) => (log += text));
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--ignore-certificate-errors"],
  });
  context.after(() => Promise.all([browser.close(), caddy.kill(), ...running.map((server) => server.stop())]));
  await until("a certificate", () => log.includes("certificate obtained successfully"));
  const [calls, faults] = [new Set(), []];
  async function phone(address) {
    const page = await (await browser.newContext({ viewport: SMALL_PHONE, reducedMotion: "reduce" })).newPage();
    page.setDefaultTimeout(60_000);
    page.on("request", (request) => request.url().endsWith("/ask") && calls.add(request.postDataJSON().call));
    page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    await preset(page, QUICK_CLUE);
    await page.goto(address);
    return page;
  }
  async function restart() {
    assert.equal(await running[0].stop(), 0);
    running[0] = start(addresses[0].split(":")[1], 0);
    await running[0].address();
  }
  return { url, phone, restart, calls, faults, folder, log: () => log };
}

async function invite(ann) {
  await ann.getByRole("link", { name: "Play with friends" }).click();
  await ann.getByLabel("Your name").fill("Ann");
  await choose(ann, "Game", "Speed Clue");
  await press(ann, "Get a link");
  return ann.getByLabel("open this link").inputValue();
}

test("friends finish a game through a restart and a change of browser, and only their table uses the server", async (context) => {
  const { url, phone, restart, calls, faults, log } = await host(context, 0, ["127.0.0.1:7450"]);
  const ann = await phone(url);
  const link = await invite(ann);
  const inMessenger = await phone(link);
  await inMessenger.getByLabel("Your name").fill("Bo");
  await press(inMessenger, "Join");
  await see(ann, "Bo");
  await press(ann, "Deal");
  await button(inMessenger, "Let’s play").waitFor();
  await fromMenu(inMessenger, "Move to another browser");
  const ownLink = await inMessenger.getByLabel("The link to your seat").inputValue();
  const bo = await phone(ownLink);
  await button(bo, "Let’s play").waitFor();
  assert.deepEqual([await handOf(bo), bo.url()], [await handOf(inMessenger), link]);
  await inMessenger.close();

  let questions = 0;
  const wait = (title) => /^Waiting for | is away$/.test(title) && setTimeout(50, "again");
  const restartOnce = async (title) => wait(title) || void (++questions === 5 && (await restart()));
  await Promise.all([playClue(ann, restartOnce), playClue(bo, wait)]);
  for (const page of [ann, bo]) await see(page, "It was ");
  assert.ok(questions > 5);

  await ann.goto(`${url}/#/data`);
  await see(ann, "It deletes them 30 days after the last move");
  await until("the offline copy", () => ann.evaluate(() => navigator.serviceWorker.controller !== null));
  await ann.context().setOffline(true);
  await ann.goto(`${url}/#/mastermind/4x6-7`);
  await ann.reload();
  await guess(ann, "1122", 1);
  await see(ann, "9 guesses left");
  await ann.goto(`${url}/#/clue/new`);
  await press(ann, "Play");
  await see(ann, "These are your cards");
  assert.equal(await ann.locator("#away").textContent(), "");

  calls.delete("ping");
  assert.deepEqual([[...calls].sort(), faults], [["clue_act", "clue_arrange", "clue_new", "clue_table", "invite"], []]);
  assert.ok(log().includes("/api/ask") && ownLink.match(/[0-9a-f]{32}/g).every((secret) => !log().includes(secret)));
});

test("a proxy spreads tables over two servers", async (context) => {
  const { url, phone, folder } = await host(context, 1, ["10.0.0.2:7450", "10.0.0.3:7450"]);
  const ann = await phone(url);
  for (const [server, first] of ["0", "f"].entries()) {
    await ann.goto(url);
    await ann.evaluate((first) => {
      const random = Crypto.prototype.getRandomValues.bind(crypto);
      crypto.getRandomValues = (bytes) => random(bytes).fill(Number.parseInt(first + first, 16), 0, 1);
    }, first);
    const link = await invite(ann);
    await see(await phone(link), "Join this table");
    assert.ok(readFileSync(`${folder}/${server}/${link.split("/").at(-1)}.jsonl`).includes("Ann"));
  }
});
