// The static app beside the native service, in one run. docs/benchmarks.md has the command.

import assert from "node:assert/strict";
import { staticHost } from "../tests/browser/hosts.js";
import { askInPage, hintRequests, notepadRequests } from "../tests/browser/requests.js";
import { button, choose, deduce, launch, PHONE, press } from "../tests/browser/support.js";

const ROUNDS = 5;
const server = deduce("web --port 0 --no-open");
const [browser, native, host] = await Promise.all([launch(), server.address(), staticHost()]);
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

async function timed(page, requests) {
  const answers = await askInPage(page, requests);
  return { answers, mean: answers.reduce((sum, { time }) => sum + time, 0) / answers.length };
}

/** The median over rounds, taken in turn, of the mean time of a request. What an empty request takes is
 * deducted, as HTTP would otherwise count against the native side. */
async function compare(title, requests) {
  const pages = [await browser.newPage(), await browser.newPage()];
  await Promise.all([pages[0].goto(native), pages[1].goto(host.url)]);
  const means = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const responses = [];
    for (const [side, page] of pages.entries()) {
      const { answers, mean } = await timed(page, requests);
      means[side].push(mean - (await timed(page, Array(30).fill({ call: "palette", body: null }))).mean);
      responses.push(answers.map(({ response }) => response));
    }
    assert.deepEqual(responses[1], responses[0]);
  }
  const [ours, app] = means.map(median);
  console.log(
    `${title}, ${requests.length} cases: native ${ours.toFixed(1)} ms, app ${app.toFixed(1)} ms, ${(app / ours).toFixed(2)}x`,
  );
  await Promise.all(pages.map((page) => page.close()));
}

await compare("hints at 4x6", await hintRequests(native, 3, ["4x6"]));
await compare("hints at 8x10", await hintRequests(native, 8, ["8x10"]));
await compare("notepad odds and advice", await notepadRequests(native));

const starts = { "first visit": [], "later visit": [] };
for (let round = 0; round < ROUNDS; round++) {
  const profile = await browser.newContext();
  for (const times of Object.values(starts)) {
    const page = await profile.newPage();
    await (await profile.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.goto(`${host.url}#/mastermind`, { waitUntil: "commit" });
    times.push(
      await (await page.waitForFunction(() => document.querySelector(".tray") && performance.now())).jsonValue(),
    );
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.close();
  }
  await profile.close();
}
for (const [title, times] of Object.entries(starts))
  console.log(`${title}, page's thread slowed fourfold: playable after ${median(times).toFixed(0)} ms`);

/** A page with its thread slowed fourfold, which notes how long each tap took to be drawn, and the time between frames. */
async function slowPhone(address) {
  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(host.url + address);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate(() => {
    Object.assign(window, { taps: [], gaps: [] });
    const afterPaint = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => window.taps.push(performance.now() - timeStamp)));
    addEventListener("click", afterPaint, { capture: true });
    const frame = (before) => (now) => {
      if (before && document.getAnimations().length > 0) window.gaps.push(now - before);
      requestAnimationFrame(frame(now));
    };
    requestAnimationFrame(frame(0));
  });
  return page;
}

async function report(title, page) {
  const { taps, gaps } = await page.evaluate(() => ({ taps: window.taps, gaps: window.gaps }));
  const late = gaps.filter((gap) => gap > 25).length;
  console.log(
    `${title}: ${taps.length} taps, drawn after ${median(taps).toFixed(0)} ms, at most ${Math.max(...taps).toFixed(0)};`,
    `${late} of ${gaps.length} animated frames were late`,
  );
  await page.close();
}

/** With a pause, as a person would make it. */
async function tap(locator) {
  await locator.first().click();
  await locator.page().waitForTimeout(450);
}

let page = await slowPhone("#/mastermind/4x6-7");
for (const row of ["red red orange orange", "yellow green blue purple", "red yellow blue green"])
  for (const name of [...row.split(" "), "Guess"]) await tap(button(page, name));
await page.waitForTimeout(3000);
await report("Mastermind", page);

page = await slowPhone("#/clue");
for (let taps = 0; taps < 30; taps++) {
  const next = page.locator(":is(.prompt, form) .primary:enabled, .choices .card, .target.far");
  await next.first().waitFor({ timeout: 60_000 });
  const ready = page.locator(":is(.prompt, form) .primary:enabled");
  await tap((await ready.count()) > 0 ? ready : next);
}
await report("Clue", page);

page = await slowPhone("#/notepad");
await page.getByLabel("Players in turn order").fill("Ann, Bo, Cy, Di, Ed, Flo");
await choose(page, "Which is you?", "Nobody: I am watching");
await press(page, "Start the notepad");
await page.evaluate(() => window.taps.splice(0));
for (const cards of ["Mr. Green,Knife,Study", "Mrs. White,Rope,Hall", "Miss Scarlet,Wrench,Lounge"]) {
  for (const card of cards.split(",")) await tap(button(page, card));
  await tap(page.locator(".showers input"));
  await tap(page.getByRole("button", { name: /^Record/ }));
}
await report("notepad for six", page);
await Promise.all([browser.close(), server.stop(), host.stop()]);
