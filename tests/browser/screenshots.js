// Draws the README's pictures. With a folder as its argument, draws every screen there at both widths.

import { deduce, guess, launch, playClue, press } from "./support.js";

const folder = process.argv[2];
const server = deduce("web --port 0 --no-open --seed 1");
const [browser, url] = await Promise.all([launch(), server.address()]);

for (const [width, height, colorScheme] of [
  [360, 740, "dark"],
  [1100, 760, "light"],
]) {
  const page = await browser.newPage({ viewport: { width, height }, colorScheme, reducedMotion: "reduce" });
  const shoot = async (name, text) => {
    await page.getByText(text).first().waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    if (folder) await page.screenshot({ path: `${folder}/${name}-${width}.png`, fullPage: true });
    else if (["mastermind 360", "clue 1100"].includes(`${name} ${width}`))
      await page.screenshot({ path: `docs/images/${name}.png` });
  };
  await page.goto(url);
  await shoot("home", "Two games");
  await page.goto(`${url}/#/mastermind/4x6-7`);
  await page.getByText("4x6-7").waitFor();
  for (const [index, letters] of ["rroo", "ygbp", "rbyg"].entries()) await guess(page, letters, index + 1);
  await shoot("mastermind", / \d codes? can/);
  await guess(page, "rybg", 4);
  await shoot("review", "Review");
  await page.goto(`${url}/#/solver`);
  await page.getByText("1,296 codes").waitFor();
  await page.locator("select[name=pegs]").selectOption("8");
  await page.locator("select[name=colors]").selectOption("10");
  await press(page, "Start again");
  await page.getByText("100,000,000 codes").waitFor();
  await page.getByLabel("correct in row 1").selectOption("0");
  await press(page, "Enter reply");
  await shoot("solver", "1,679,616 codes");
  await page.goto(`${url}/#/data`);
  await shoot("data", "Backup");
  await page.goto(`${url}/#/watch`);
  await shoot("watch", "A logged game");
  await page.goto(`${url}/#/clue`);
  await press(page, "Start");
  await page.getByLabel("Speed").selectOption("instant");
  let rolls = 0;
  await playClue(page, (title) => title.startsWith("You rolled") && ++rolls === 3);
  await shoot("clue", "Exact percentages");
  await page.goto(`${url}/#/notepad`);
  await page.getByLabel("Players in turn order").fill("Ann, Bo, Cy");
  await shoot("setup", "Your hand");
  await page.getByLabel("Import…").setInputFiles("examples/notepad.json");
  await shoot("notepad", "Exact percentages");
}
await Promise.all([browser.close(), server.stop()]);
