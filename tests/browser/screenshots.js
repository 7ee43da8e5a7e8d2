// Draws the README's pictures, and from them the preview for shared links. With a folder and a size such as 390x720, draws every screen there.

import { readFileSync } from "node:fs";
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
if (!folder) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 630 } });
  const phone = (name) =>
    `<img src="data:image/png;base64,${readFileSync(`docs/images/${name}.png`, "base64")}" style="height: 560px; border-radius: 18px">`;
  await page.setContent(`<body style="margin: 0; height: 630px; display: flex; gap: 28px; align-items: center; justify-content: center; background: #1d5a4c; color: #f6f0e3; font: 32px/1.3 serif">
    <div style="width: 440px"><h1 style="margin: 0; font-size: 92px">Deduce</h1><p>Clue and Mastermind, on your own or with friends.</p><p>Free. No account.</p></div>
    ${["clue", "mastermind"].map(phone).join("")}</body>`);
  await page.screenshot({ path: "web/preview.png" });
}
await Promise.all([browser.close(), server.stop()]);
