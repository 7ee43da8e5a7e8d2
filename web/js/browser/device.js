// What a page can know of the device, and can have it do.

import { SERVER } from "../server.js";
import { offlineState } from "../transport.js";
import { chooseLanguage } from "./language.js";
import { playNotes } from "./sound.js";

const facts = {
  /** The page's address, up to its `#`. */
  address: location.origin + location.pathname,
  isLocal: ["localhost", "127.0.0.1"].includes(location.hostname),
  isInstalled: matchMedia("(display-mode: standalone)").matches,
  server: SERVER,
  canShare: "share" in navigator,
};

const can = {
  go: (/** @type {string} */ address) => location.assign(address),
  /** Changes the address, and stays on the page. */
  rename: (/** @type {string} */ address) => history.replaceState(null, "", address),
  reload: () => location.reload(),
  chooseLanguage,
  play: playNotes,
  offlineState,
  isStorageSafe: async () => Boolean(await navigator.storage?.persisted?.()),

  /** Gives the text if it is copied. A page that is served over a home network has no clipboard object.
   * @param {string} text that a field on the page holds */
  async copy(text) {
    [...document.querySelectorAll("input")].find(({ value }) => value === text)?.select();
    return (await (navigator.clipboard?.writeText(text).then(() => true) ?? document.execCommand("copy"))) ? text : "";
  },

  /** It also rejects when the person closes the system's dialog. */
  share: (/** @type {string} */ text) =>
    navigator.share(text.startsWith("http") ? { url: text } : { text }).catch(() => {}),

  /** @param {string} name @param {string} text @param {string} type */
  download(name, text, type) {
    const href = URL.createObjectURL(new Blob([text], { type }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },

  /** The sheet stays until the page is left, as a phone prints after this has returned. @param {string} html */
  print(html) {
    const sheet = document.querySelector(".worksheet") ?? document.body.appendChild(document.createElement("div"));
    sheet.className = "worksheet";
    sheet.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
    addEventListener("hashchange", () => sheet.remove(), { once: true });
    print();
  },
};

export const device = { facts, can };
/** @typedef {typeof device} Device */
