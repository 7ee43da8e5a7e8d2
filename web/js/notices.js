// Messages that stand over every page.

import { fill } from "./dom.js";

/** With no content, it is taken away. @param {"trouble" | "away" | "update"} place @param {import("./dom.js").Children} content */
export const notify = (place, ...content) => fill(/** @type {Element} */ (document.getElementById(place)), content);
