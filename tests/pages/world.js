// Tabs that run the pages against the real service, in a world where nothing happens until a test says so. Each request,
// answer, timer and notice of another tab's change waits its turn, so a test chooses the order, and what is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { setImmediate as promisesSettled } from "node:timers/promises";
import { Loop } from "../../web/js/core/loop.js";
import { pageAt } from "../../web/js/pages.js";
import { Store } from "../../web/js/storage/store.js";
import { speak } from "../../web/js/words.js";
import { deduce } from "../browser/program.js";
import { controlsIn, withClass, wordsOf } from "./screen.js";

speak(JSON.parse(readFileSync("crates/words/locales/en.json")), "en-GB", ["en"]);

export const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}`));

/** Gives whole numbers below its argument. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * count);
  };
}

let server, served;
before(async () => {
  server = deduce("web --port 0 --no-open --seed 1");
  served = await server.address();
});
after(() => server.stop());

/** Only the answers about tables ever change. */
const answers = new Map();

export async function askService(request, url = served) {
  const body = JSON.stringify(request);
  const post = { method: "POST", headers: { "content-type": "application/json" }, body };
  const text = answers.get(body) ?? (await (await fetch(new URL("/api/ask", url), post)).text());
  if (!request.call.startsWith("clue_")) answers.set(body, text);
  return JSON.parse(text);
}

class Area extends Map {
  getItem = (key) => this.get(key) ?? null;
  setItem = (key, text) => this.set(key, text);
  removeItem = (key) => this.delete(key);
  key = (index) => [...this.keys()][index];
  get length() {
    return this.size;
  }
}

/** A browser's storage, with these items by their names. */
export const browser = (items = {}) =>
  new Area(Object.entries(items).map(([name, data]) => [`deduce.${name}`, JSON.stringify({ version: 1, data })]));

export const browserFrom = (file) => new Area(Object.entries(fixture(file)).map(([key, item]) => [key, JSON.stringify(item)]));

let idsGiven = 0;
const newId = () => (++idsGiven).toString(16).padStart(8, "0").repeat(4);

class Tab {
  session = new Area();
  downloads = [];
  sounds = [];
  server = { reach: { kind: "network" }, isGuest: false };

  constructor(world, storage, address) {
    Object.assign(this, { world, storage, address });
  }

  /** Whatever was on its way to the page is lost. */
  async reload() {
    const { world, storage: shared, session } = this;
    world.pending = world.pending.filter(({ tab, kind }) => tab !== this || kind === "request");
    const store = new Store(() => ({ shared, session }), newId());
    const can = {
      go: (address) => world.later(this, { kind: "address", happen: () => this.go(address) }),
      rename: (address) => Object.assign(this, { address }),
      play: (notes) => this.sounds.push(notes),
      download: (_, text) => this.downloads.push(text),
    };
    const loop = new Loop({
      store,
      device: { facts: { address: "http://deduce.test/", server: this.server }, can },
      send: (request, unwanted) => world.send(this, request, () => this.loop === loop && !unwanted.aborted),
      pause: () => new Promise((happen) => this.loop === loop && world.later(this, { kind: "timer", happen })),
      moment: () => ({ now: Date.UTC(2030, 0), random: Array.from({ length: 8 }, newId) }),
      draw: (screen) => Object.assign(this, { screen }),
    });
    Object.assign(this, { store, loop });
    store.noteClosed(store.tabsInDoubt().filter((id) => !world.tabs.some((tab) => tab.store?.id === id)));
    await this.go(this.address);
  }

  async go(address) {
    const { load, argument, detail } = pageAt(address, this.server?.isGuest);
    this.address = address;
    this.loop.open(await load(), argument, detail);
    await this.world.catchUp();
  }

  /** Opens a page, and waits for it. */
  async visit(address) {
    await this.go(address);
    await this.world.settle();
    return this;
  }

  close() {
    this.world.tabs = this.world.tabs.filter((tab) => tab !== this);
    this.loop = null;
  }

  get words() {
    return wordsOf([this.screen.page, this.screen.dialogs, this.screen.trouble], true).replace(/\s+/g, " ");
  }

  /** A dialog covers all that is under it. */
  get controls() {
    return controlsIn(this.screen.dialogs?.at(-1) ?? this.screen.page);
  }

  all = (classes) => withClass(this.screen.page, classes);
  read = (classes) => this.all(classes).map((node) => wordsOf(node, true).replace(/\s+/g, " ").trim());
  stored = (name) => this.store.read(name);

  offers = (name, group) =>
    this.controls.find((control) => (name.test?.(control.name) ?? control.name === name) && (!group || control.group === group));

  find = (name, group) => this.offers(name, group) ?? assert.fail(`There is no ${name} in: ${this.words}`);

  sees(words) {
    assert.ok(words.test?.(this.words) ?? this.words.includes(words), `${words} is not in: ${this.words}`);
  }

  /** It may be a control of an earlier screen. Nothing is answered yet. */
  async use(control, value) {
    if (control.address) return this.go(control.address);
    // A real file is read outside the world's order of events.
    const bytes = value instanceof Blob && (await value.arrayBuffer());
    this.loop.tap(control.use(bytes ? { size: value.size, arrayBuffer: async () => bytes } : value));
    await this.world.catchUp();
  }

  /** Each in turn, waiting for what follows. */
  async tap(...names) {
    for (const name of names) await this.set(name);
  }

  async set(name, value, group) {
    await this.use(this.find(name, group), value);
    await this.world.settle();
  }

  choose = (group, name) => this.set(name, undefined, group);

  /** At once, without waiting. A line break is Enter, and "<" is Backspace. */
  async type(keys) {
    for (const key of keys) this.loop.press({ "\n": "enter", "<": "backspace" }[key] ?? key);
    await this.world.catchUp();
  }

  async enter(keys) {
    await this.type(keys);
    await this.world.settle();
  }
}

export class World {
  tabs = [];
  /** What can happen next. */
  pending = [];
  /** Requests for a table's news, which wait until there is some. */
  #watching = [];
  isOffline = false;
  isTimeStopped = false;

  constructor(url) {
    this.url = url;
  }

  async open(address, storage = browser()) {
    const tab = new Tab(this, storage, address);
    this.tabs.push(tab);
    await tab.reload();
    await this.settle();
    return tab;
  }

  later(tab, event) {
    this.pending.push({ tab, ...event });
  }

  send(tab, request, isHeard) {
    return new Promise((resolve, reject) => {
      const lose = () => isHeard() && reject(new Error("The connection failed."));
      const happen = async () => {
        const isLook = request.call === "clue_table";
        if (isLook && !isHeard()) return;
        const response = await askService(isLook ? { ...request, body: { ...request.body, revision: null } } : request, this.url);
        if (isLook && response.body?.revision === request.body.revision) return this.#watching.push(event);
        if (/^clue_(act|arrange|close|import)/.test(request.call)) this.announce();
        this.later(tab, { kind: "answer", request, happen: () => isHeard() && resolve(response), lose });
      };
      const event = { tab, kind: "request", request, happen, lose };
      this.pending.push(event);
    });
  }

  /** A table may have changed. */
  announce() {
    this.pending.push(...this.#watching.splice(0));
  }

  /** Lets promises run, and notes which tabs have yet to hear that their storage has changed. */
  async catchUp() {
    await promisesSettled();
    for (const tab of this.tabs) {
      const contents = [...tab.storage.values()].join();
      if (contents !== tab.contents) this.later(tab, { kind: "storage", happen: () => tab.loop?.refresh() });
      tab.contents = contents;
    }
  }

  async run(event, isLost = this.isOffline) {
    this.pending.splice(this.pending.indexOf(event), 1);
    await (isLost && event.lose ? event.lose() : event.happen());
    await this.catchUp();
  }

  /** Lets all happen, in order, that `mayHappen`. While the network is down, the clock stands, or there would be no end. */
  async settle(mayHappen = () => true) {
    const isDue = (event) => (event.kind !== "timer" || !(this.isOffline || this.isTimeStopped)) && mayHappen(event);
    for (let events = 0; this.pending.some(isDue); events++) {
      assert.ok(events < 20_000, "the pages never come to rest");
      await this.run(this.pending.find(isDue));
    }
  }
}
