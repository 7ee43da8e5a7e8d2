// The main flows in all three engines, served and static.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { line, SITE, staticHost } from "./hosts.js";
import { deduce } from "./program.js";
import { until } from "./support.js";
import { BACKSPACE, ENGINES, ENTER, openBrowser } from "./webdriver.js";

const fixture = (name) => readFileSync(`tests/fixtures/v1/${name}`, "utf8");

async function rollInClue(browser, url) {
  await browser.go(`${url}#/clue`);
  await browser.press("Play");
  await browser.see("These are your cards");
  await browser.type(ENTER);
  await browser.press("Roll the dice");
  await browser.see("You rolled");
  return (await browser.text()).match(/You rolled \d+/)[0];
}

async function useEveryPage(browser, url) {
  await browser.go(`${url}#/mastermind/4x6-7`);
  await browser.see("10 guesses left");
  await browser.type(`rroo${ENTER}??`);
  await browser.see("256 codes are still possible");
  await browser.type(`${BACKSPACE.repeat(4)}rybg${ENTER}`);
  await browser.see("You cracked it in 2 guesses!");
  await browser.press("Review");
  await browser.see("Cracked it!");

  await browser.go(`${url}#/solver`);
  await browser.see("1,296 codes");
  await browser.type(`30${ENTER}`);
  await browser.see("20 codes");

  const rolled = await rollInClue(browser, url);
  await browser.reload();
  await browser.see(rolled);
  await until("the move", async () => {
    await browser.run(() => document.querySelector(".target.square")?.dispatchEvent(new MouseEvent("click")));
    return !(await browser.text()).includes(rolled);
  });

  await browser.go(`${url}#/watch`);
  await browser.press("Start");
  await browser.choose("instant");
  await browser.see(" wins");
  await browser.go(`${url}#/watch`);
  await browser.see("A logged game");
  await browser.upload(fixture("log.jsonl"));
  await browser.choose("instant");
  await browser.see(" wins");

  await browser.go(`${url}#/notepad`);
  await browser.see("New game");
  await browser.upload(fixture("notepad.json"));
  await browser.see("Tap any square to see why");
  const colors = () => [getComputedStyle(document.body).backgroundColor, getComputedStyle(document.body).color];
  assert.deepEqual(await browser.run(colors), ["rgb(246, 240, 227)", "rgb(43, 34, 51)"]);
  await browser.go(`${url}#/`);
  await browser.press("Switch between light and dark");
  assert.deepEqual(await browser.run(colors), ["rgb(23, 22, 29)", "rgb(238, 232, 220)"]);
}

async function install(browser, url) {
  await browser.go(`${url}#/data`);
  await browser.see("ready to work without a connection");
  await until("the service worker", () => browser.run(() => navigator.serviceWorker.controller?.state === "activated"));
}

for (const [name, engine] of Object.entries(ENGINES))
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await openBrowser(engine);
    });
    after(() => browser.close());

    // Each line and host has its own port, and so its own storage.
    async function served(context) {
      const server = deduce("web --port 0 --no-open --seed 1");
      context.after(server.stop);
      const connection = await line(Number(new URL(await server.address()).port));
      context.after(connection.stop);
      return connection;
    }
    async function hosted(context) {
      const host = await staticHost();
      const connection = await line(host.port, host.path);
      context.after(() => [host.stop(), connection.stop()]);
      return [host, connection];
    }

    test("served: every page works", async (context) => useEveryPage(browser, (await served(context)).url));

    test("served: no key is lost while the line hangs, and a drop is told until it is over", async (context) => {
      const connection = await served(context);
      await browser.go(`${connection.url}#/mastermind/4x6-7`);
      await browser.see("10 guesses left");
      connection.set("hang");
      await browser.type(`rroo${ENTER}ggbb${ENTER}ry`);
      await until("progress", () =>
        browser.run(() => getComputedStyle(document.querySelector("#progress")).visibility === "visible"),
      );
      connection.set("up");
      await browser.see("8 guesses left");
      connection.set("drop");
      await browser.type(`bg${ENTER}`);
      await browser.see("isn’t answering");
      connection.set("up");
      await until("the notice to go", async () => !(await browser.text()).includes("isn’t answering"));
      await browser.see("You cracked it in 3 guesses!");
    });

    test("static: after one visit every page works offline, and the app opens on a line that hangs", async (context) => {
      const [, connection] = await hosted(context);
      await install(browser, connection.url);
      await browser.go("about:blank");
      connection.set("drop");
      await useEveryPage(browser, connection.url);
      await browser.go("about:blank");
      connection.set("hang");
      await browser.go(`${connection.url}index.html#/clue`);
      await browser.see("Conservatory");
    });

    test("static: an update comes whole, waits for the page to close, and keeps the game", async (context) => {
      const [host, { url }] = await hosted(context);
      const old = readdirSync(SITE).find((entry) => entry.startsWith("app-"));
      const versions = () =>
        browser.run(() => [document.querySelector("script").src.match(/app-[\d-]+/)[0], globalThis.mark ?? null]);
      const update = () => browser.run(async () => (await navigator.serviceWorker.ready).update().then(() => true));
      const publish = (missing) => {
        host.locate = (path) => (path.includes(old) ? "none" : path.replace("app-2-2", old));
        host.edit = (path, bytes) => {
          if (path.endsWith(missing)) return null;
          if (path.endsWith("/pages.js")) return `${bytes}globalThis.mark = "new";`;
          return ["index.html", "sw.js", "manifest.json"].includes(path)
            ? String(bytes).replaceAll(old, "app-2-2")
            : bytes;
        };
      };
      await install(browser, url);
      const rolled = await rollInClue(browser, url);

      publish(".wasm");
      await update();
      const isSettled = async () => (await navigator.serviceWorker.ready).installing === null;
      await until("the broken update to fail", () => browser.run(isSettled));
      assert.equal(await browser.run(async () => (await navigator.serviceWorker.ready).waiting), null);

      publish("nothing");
      await update();
      await until("the notice", () => browser.run(() => document.querySelector("#update").textContent !== ""));
      await browser.see(rolled);
      assert.deepEqual(await versions(), [old, null]);

      const opened = [];
      await until("the new version", async () => {
        await browser.go("about:blank");
        await new Promise((resolve) => setTimeout(resolve, 1000));
        await browser.go(`${url}#/clue`);
        // WebKit's driver may return before the scripts have run.
        await browser.see(rolled);
        opened.push(await versions());
        return opened.at(-1)[0] !== old;
      });
      for (const [folder, mark] of opened) assert.equal(mark, folder === old ? null : "new");
      assert.equal((await browser.run(() => caches.keys())).length, 1);
    });
  });
