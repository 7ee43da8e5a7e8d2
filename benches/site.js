// The static app beside the native service, in one run. docs/benchmarks.md has the command.

import assert from "node:assert/strict";
import { staticHost } from "../tests/browser/hosts.js";
import { deduce } from "../tests/browser/program.js";
import { askInPage, hintRequests, notepadRequests } from "../tests/browser/requests.js";
import { launch } from "../tests/browser/support.js";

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
await Promise.all([browser.close(), server.stop(), host.stop()]);
