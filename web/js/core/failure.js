// What is shown in place of a page that cannot be drawn, with the ways out.

import { StorageError } from "../storage/items.js";
import { button, line, PRIMARY, panel } from "../ui/controls.js";
import { t } from "../words.js";
import { Refusal } from "./answers.js";
import { h } from "./nodes.js";
import { onDevice, to, withEffect } from "./state.js";

/** @import { Name } from "../storage/items.js" */
/** @import { State, Tools } from "./state.js" */

/** Refusals that have nothing to do with what is stored. */
const NOT_OF_DATA = ["other_build", "no_web_assembly", "not_invited", "not_on_this_server", "too_much_work"];
/** Keys to tables, settings and other tabs' work, which a new start leaves alone. */
const SPARED = ["seats", "tabs", "marks", "table", "name", "percentages"];

/** @param {Tools} tools @param {Name[]} names */
function setAside({ store }, names) {
  for (const name of names) store.setAside(name);
}

/** @param {State} state */
const reload = (state) => onDevice(state, "reload");

/** @param {State} state @param {Name[]} names */
const startAgain = (state, names) => withEffect(state, { work: setAside, args: [names], done: reload });

/** @param {Error} error @param {Name[]} stores */
export function failure(error, stores) {
  const mayBeDamage =
    error instanceof Refusal ? !NOT_OF_DATA.includes(error.reason.kind) : !(error instanceof StorageError);
  const suspects = mayBeDamage ? stores.filter((name) => !SPARED.includes(name)) : [];
  return [
    h("h1", {}, t("failure.title")),
    panel(
      error.message,
      line(
        button(t("failure.reload"), to(reload), PRIMARY),
        suspects.length > 0 && button(t("failure.start_again"), to(startAgain, suspects)),
      ),
    ),
  ];
}
