// People in a hurry on a bad connection: seeded random taps in several tabs, with reloads, and with requests and answers
// that come late, out of order or never.

import assert from "node:assert/strict";

/** Controls that leave the page, or need a browser. */
const ELSEWHERE = /^(Language|Home|Copy|Print|Import|Export|Save as a log|Replay$|Open a log)/;
const FAULT_IN_THE_CODE = /undefined|\bnull\b|NaN|is not (a function|iterable|defined)|needs a value|\[object|couldn’t open this page|put it aside/;

/** `avoid` matches controls to leave alone, and `prefer` those that get a game on. `check` runs after every event, with
 * the `tab` and the `control` if it was a tap. `gist(tab)` is what a reload must not change, once all is at rest. */
export async function hurry(world, below, { steps, avoid, prefer, check, gist, texts = ["Al", "Bea"] }) {
  const any = (list) => list[below(list.length)];
  const log = [];
  const usable = (tab) => tab.controls.filter(({ name, address }) => !address && !ELSEWHERE.test(name) && !avoid?.test(name));
  const [lastTaps, lastScreens] = [new Map(), new Map()];

  async function tap(tab) {
    const [all, last] = [usable(tab), lastTaps.get(tab)];
    const preferred = all.filter(({ name, group }) => prefer.test(name) || prefer.test(group));
    const isDouble = last && below(6) === 0 && all.some(({ name }) => name === last.name);
    const control = isDouble ? all.find(({ name }) => name === last.name) : any(preferred.length > 0 && below(4) > 0 ? preferred : all);
    if (!control) return {};
    lastTaps.set(tab, control);
    log.push(`tab ${world.tabs.indexOf(tab)}: ${control.name}`);
    const seen = tab.screen;
    await tab.use(control, any(control.options || (control.node.attributes.type === "number" ? ["3", "4"] : texts)));
    return { tab, control, seen };
  }

  async function step() {
    const [luck, tab] = [below(100), any(world.tabs)];
    if (luck < 1) {
      log.push(`tab ${world.tabs.indexOf(tab)} reloads`);
      await tab.reload();
      return { tab, isReload: true };
    }
    if (luck < 30 || world.pending.length === 0) return tap(tab);
    const [event, isLost] = [any(world.pending), luck < 33];
    log.push(`tab ${world.tabs.indexOf(event.tab)}: ${event.kind} ${event.request?.call ?? ""} ${isLost ? "lost" : ""}`);
    await world.run(event, isLost);
    return {};
  }

  try {
    for (let count = 0; count < steps; count++) {
      check(await step());
      for (const tab of world.tabs) if (tab.screen !== lastScreens.get(tab)) assert.doesNotMatch(tab.words, FAULT_IN_THE_CODE);
      for (const tab of world.tabs) lastScreens.set(tab, tab.screen);
    }
    await world.settle();
    check({});
    for (const tab of world.tabs) {
      const shown = gist(tab);
      await tab.reload();
      await world.settle();
      assert.deepEqual(shown, gist(tab));
    }
  } catch (error) {
    error.message += `\nafter:\n${log.slice(-25).join("\n")}`;
    throw error;
  }
}

export const startsWith = (list, start) => JSON.stringify(list.slice(0, start.length)) === JSON.stringify(start);
