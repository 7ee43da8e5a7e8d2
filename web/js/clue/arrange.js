// Changing who plays at a table.

import { ask } from "../ask.js";
import { keysFor } from "./seats.js";

/** @param {string} table @param {import("../service.js").Arrangement} change */
export const arrange = (table, change) => ask("clue_arrange", { table, keys: keysFor(table), change });
