// Starts the pages in a browser: chooses one from the address, and draws the frame around it.

import { keepScreenOn } from "./browser/awake.js";
import { callPlayer } from "./browser/calling.js";
import { device } from "./browser/device.js";
import { speakReadersLanguage } from "./browser/language.js";
import { patcher } from "./browser/patch.js";
import { rollCall } from "./browser/tabs.js";
import { afterTapIsShown, ignoreDoubleClicks, listenToKeys } from "./browser/taps.js";
import { failure } from "./core/failure.js";
import { Loop } from "./core/loop.js";
import { h } from "./core/nodes.js";
import { to, withEffect } from "./core/state.js";
import { pageAt } from "./pages.js";
import { SERVER } from "./server.js";
import { randomId } from "./storage/items.js";
import { Store } from "./storage/store.js";
import { send, warmUp } from "./transport.js";
import { iconButton } from "./ui/art.js";
import { languageSwitch } from "./ui/stage.js";
import { sentences, t } from "./words.js";

/** @import { Screen } from "./core/loop.js" */
/** @import { Page, State, Tools } from "./core/state.js" */

/** Enough for a table, its host and its six players. */
const IDS_PER_MESSAGE = 8;

/** @param {import("./core/nodes.js").Child} content @returns {Page<State>} */
const showing = (content) => ({ stores: [], initial: {}, view: () => content });

const currentPage = () => pageAt(location.hash, SERVER?.isGuest);

let visits = 0;
let hasUpdate = false;
const store = new Store(() => ({ shared: localStorage, session: sessionStorage }), randomId());
const callTheRoll = rollCall(store);
const loop = new Loop({
  store,
  device,
  send: (request, unwanted) => send(request, unwanted).finally(afterTapIsShown),
  draw,
  pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  moment: () => ({ now: Date.now(), random: Array.from({ length: IDS_PER_MESSAGE }, randomId) }),
});
const patch = patcher(/** @type {Element} */ (document.getElementById("app")), (message, event) =>
  event?.type === "toggle" ? loop.send(message) : loop.tap(message),
);

/** @param {Tools} tools */
function switchTheme({ store }) {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  store.write("theme", dataset.theme);
}

function header() {
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url).href, alt: "", width: 28, height: 28 });
  const links = /** @type {const} */ (["clue", "mastermind", "notepad"]).map((page) =>
    h("a", { href: `#/${page}`, "aria-current": page === currentPage().name && "page" }, t(`nav.${page}`)),
  );
  const theme = iconButton("theme", t("nav.theme"), to(withEffect, { work: switchTheme, args: [] }));
  return h(
    "header",
    {},
    h("a", { class: "brand", href: "#/" }, logo, "Deduce"),
    h("nav", {}, !SERVER?.isGuest && links),
    theme,
  );
}

/** @param {Screen} screen */
function draw({ page, dialogs, trouble, isAway, isBusy, keepsScreenOn, call }) {
  const isOwnServer = SERVER?.reach.kind !== "anywhere" && device.facts.isLocal;
  const cause = !SERVER ? t("away.app") : isOwnServer ? t("away.server") : t("away.connection");
  const [away, { name }] = [isAway && sentences(cause, t("away.keeps_trying")), currentPage()];
  const notices = [
    h("div", { id: "update", role: "status" }, hasUpdate && t("update")),
    h("div", { id: "away", role: "alert" }, away),
    h("div", { id: "trouble", role: "alert" }, trouble || null),
  ];
  patch(
    header(),
    h("main", { tabindex: -1 }, h("div", { key: visits, class: `page ${name}-page` }, page)),
    h("footer", {}, !SERVER?.isGuest && h("a", { href: "#/data" }, t("nav.data")), languageSwitch()),
    h("div", { id: "progress", class: isBusy && "busy" }),
    h("div", { id: "notices" }, notices),
    dialogs,
  );
  keepScreenOn(keepsScreenOn);
  callPlayer(call, name === "home" ? "Deduce" : `${t(`page.${name}`)} · Deduce`);
}

async function route() {
  const [{ argument, detail, load }, visit] = [currentPage(), ++visits];
  loop.open(showing(null));
  scrollTo(0, 0);
  const code = load().catch(() => Promise.reject(new Error(t("failure.not_loaded"))));
  const [page] = await Promise.all([code, callTheRoll()]).catch((error) => [showing(failure(error, []))]);
  if (visit === visits) loop.open(page, argument, detail);
}

/** Puts the drawings in the page. Pointing into their file would cost a request for each use, which slows every tap. */
async function loadArt() {
  const text = await (await fetch(new URL("../art.svg", import.meta.url))).text();
  document.getElementById("art")?.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

function announceUpdate() {
  hasUpdate = true;
  loop.refresh();
}

await Promise.all([speakReadersLanguage(), loadArt()]);
ignoreDoubleClicks();
listenToKeys((key) => loop.press(key));
addEventListener("hashchange", route);
for (const type of ["storage", "pageshow"]) addEventListener(type, () => loop.refresh());
route();
document.documentElement.dataset.theme = store.read("theme");
requestAnimationFrame(() => setTimeout(warmUp, 0, announceUpdate));
