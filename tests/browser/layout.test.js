// Every screen at every size: what matters is in view, and axe-core finds nothing.

import { accessible, inView, PHONE, pages, SMALL_PHONE } from "./support.js";
import { TOURS } from "./tours.js";

const { scenario, served } = pages();
const { mastermind, solver, clue, notepad } = TOURS;

for (const [size, tours, schemes] of [
  [PHONE, TOURS, ["light"]],
  [SMALL_PHONE, TOURS, ["dark"]],
  [{ width: 375, height: 553 }, { mastermind, solver }, []],
  [{ width: 667, height: 375 }, { mastermind, solver, clue }, []],
  [{ width: 1280, height: 720 }, { clue, notepad }, []],
])
  for (const [name, tour] of Object.entries(tours))
    scenario(`${name} at ${size.width}x${size.height}`, async (page) => {
      await page.setViewportSize(size);
      await tour(page, served.url, async (_, ...locators) => {
        await inView(...locators);
        await accessible(page, schemes);
      });
    });
