// A game's screen. It fills the window, and the site's header gives way to a slim bar of its own.

import { iconButton, iconLink } from "./art.js";
import { dialog } from "./dialogs.js";
import { h } from "./dom.js";
import { languageSwitch } from "./language.js";
import { t } from "./words.js";

/** @import { Child, Children } from "./dom.js" */

/** @param {string} title for screen readers @param {Child} middle @param {() => Child} menu @param {Child} more beside the menu */
export const bar = (title, middle, menu, more = null) =>
  h(
    "div",
    { class: "bar" },
    iconLink("home", t("nav.home"), "#/"),
    h("h1", { class: "unseen" }, title),
    h("div", { class: "middle" }, middle),
    more,
    iconButton("menu", t("menu"), () => dialog(title, () => h("div", { class: "menu" }, menu(), languageSwitch()))),
  );

/** @param {string} className @param {Children} children */
export const stage = (className, ...children) => h("div", { class: `stage ${className}` }, children);
