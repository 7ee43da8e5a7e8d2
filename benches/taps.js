// How soon the static app draws a tap, and whether its animations keep up. docs/benchmarks.md has the command.

import { staticHost } from "../tests/browser/hosts.js";
import { button, choose, launch, PHONE, press } from "../tests/browser/support.js";

const [browser, host] = await Promise.all([launch(), staticHost()]);
/** Milliseconds. The browser reports no quicker tap. */
const QUICKEST_REPORTED = 16;
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** A touch screen with its thread slowed fourfold, which notes how long each tap took to show, and the time between frames. */
async function slowPhone(address) {
  const page = await browser.newPage({ viewport: PHONE, hasTouch: true });
  await page.goto(host.url + address);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate((quickest) => {
    Object.assign(window, { taps: [], gaps: [] });
    addEventListener("pointerdown", ({ timeStamp }) => window.taps.push({ start: timeStamp, took: quickest }), true);
    // The browser's own measure, from a finger's event to the screen that answers it. A tap is as slow as its slowest event.
    new PerformanceObserver((events) => {
      for (const { interactionId, startTime, duration } of events.getEntries()) {
        const tap = interactionId && window.taps.findLast(({ start }) => start <= startTime + 1);
        if (tap) tap.took = Math.max(tap.took, duration);
      }
    }).observe({ type: "event", durationThreshold: quickest });
    // Looking for animations takes time itself, so frames are watched only from the start of one.
    let isWatching = false;
    const frame = (before) => (now) => {
      isWatching = document.getAnimations().length > 0;
      if (before && isWatching) window.gaps.push(now - before);
      if (isWatching) requestAnimationFrame(frame(now));
    };
    const watch = () => {
      if (!isWatching) requestAnimationFrame(frame(0));
      isWatching = true;
    };
    addEventListener("animationstart", watch);
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...how) {
      watch();
      return animate.apply(this, how);
    };
  }, QUICKEST_REPORTED);
  return page;
}

async function report(title, page) {
  const { taps, gaps } = await page.evaluate(() => ({ taps: window.taps.map(({ took }) => took), gaps: window.gaps }));
  const late = gaps.filter((gap) => gap > 25).length;
  console.log(
    `${title}: ${taps.length} taps, drawn after ${median(taps).toFixed(0)} ms, at most ${Math.max(...taps).toFixed(0)};`,
    `${late} of ${gaps.length} animated frames were late`,
  );
  await page.close();
}

/** With a pause, as a person would make it. Looking for the control runs on the slowed thread too, so it ends beforehand. */
async function tap(locator) {
  const page = locator.page();
  await locator.first().evaluate((control) => control.scrollIntoView({ block: "nearest" }));
  const { x, y, width, height } = await locator.first().boundingBox();
  await page.waitForTimeout(150);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.waitForTimeout(450);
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
await choose(page, "Which one is you?", "Nobody, I’m just watching");
await press(page, "Start the notepad");
await page.evaluate(() => window.taps.splice(0));
for (const cards of ["Mr. Green,Knife,Study", "Mrs. White,Rope,Hall", "Miss Scarlet,Wrench,Lounge"]) {
  for (const card of cards.split(",")) await tap(button(page, card));
  await tap(page.locator(".showers input"));
  await tap(page.getByRole("button", { name: /^Record/ }));
}
await report("notepad for six", page);
await Promise.all([browser.close(), host.stop()]);
