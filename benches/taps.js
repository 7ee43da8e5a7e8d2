// How soon the static app draws a tap, and whether its animations keep up. docs/benchmarks.md has the command.

import { staticHost } from "../tests/browser/hosts.js";
import { button, choose, launch, PHONE, press } from "../tests/browser/support.js";

const [browser, host] = await Promise.all([launch(), staticHost()]);
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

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
for (let taps = 0; taps < 14; taps++) {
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
await Promise.all([browser.close(), host.stop()]);
