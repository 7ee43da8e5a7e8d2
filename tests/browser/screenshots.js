// Draws the README's pictures. With a folder and a size such as 390x720, draws every screen there.

import { deduce } from "./program.js";
import { launch, PHONE } from "./support.js";
import { TOURS } from "./tours.js";

const [folder, size, colorScheme = "light"] = process.argv.slice(2);
const [width, height] = size?.split("x").map(Number) ?? [PHONE.width, PHONE.height];
const IN_README = ["home", "clue", "mastermind", "notepad"];

const server = deduce("web --port 0 --no-open --seed 1");
const [browser, url] = await Promise.all([launch(), server.address()]);
for (const tour of folder ? Object.values(TOURS) : IN_README.map((name) => TOURS[name])) {
  const page = await browser.newPage({ viewport: { width, height }, colorScheme, reducedMotion: "reduce" });
  await tour(page, url, async (name, ...locators) => {
    for (const locator of locators) await locator.waitFor();
    if (folder || IN_README.includes(name)) await page.screenshot({ path: `${folder ?? "docs/images"}/${name}.png` });
  });
}
await Promise.all([browser.close(), server.stop()]);
