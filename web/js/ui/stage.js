// A game's screen. It fills the window, and the site's header gives way to a slim bar of its own.

import { h } from "../core/nodes.js";
import { onDevice, to } from "../core/state.js";
import { language, languagesByName, t } from "../words.js";
import { iconButton, iconLink } from "./art.js";
import { select } from "./controls.js";
import { toShow } from "./dialogs.js";

/** @import { Child, Children } from "../core/nodes.js" */
/** @import { State } from "../core/state.js" */

/** @param {State} state @param {string} chosen */
const switchLanguage = (state, chosen) => onDevice(state, "chooseLanguage", chosen);

export const languageSwitch = () =>
  select(languagesByName(), language(), (chosen) => to(switchLanguage, chosen), {
    class: "language",
    "aria-label": t("language"),
  });

/** @param {State} state @param {{title: string, items: (state: never) => Child}} data */
const menu = (state, { title, items }) => ({
  title,
  body: () => h("div", { class: "menu" }, items(/** @type {never} */ (state)), languageSwitch()),
});

/** @param {string} title for screen readers @param {Child} middle @param {(state: never) => Child} items of the menu
 * @param {Child} more beside the menu */
export const bar = (title, middle, items, more = null) =>
  h(
    "div",
    { class: "bar" },
    iconLink("home", t("nav.home"), "#/"),
    h("h1", { class: "unseen" }, title),
    h("div", { class: "middle" }, middle),
    more,
    iconButton("menu", t("menu"), toShow(menu, { title, items })),
  );

/** @param {string} className @param {Children} children */
export const stage = (className, ...children) => h("div", { class: `stage ${className}` }, children);
