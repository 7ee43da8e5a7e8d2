// The page about what is kept on this device: installing, the backup file, and restoring one.

import { seats } from "./clue/seats.js";
import { button, card, confirmed, download, filePicker, fill, h, line } from "./dom.js";
import { backup, readBackup, replaceAll } from "./storage.js";
import { IS_STATIC } from "./transport.js";

/** @type {Record<string, string>} */
const CONTENTS = {
  mastermind: "your Mastermind games and record",
  solver: "the solver’s rows",
  notepad: "the notepad",
  games: "your games of Clue",
};

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

async function installCard() {
  const isPersistent = await navigator.storage?.persisted?.();
  const offline = h(
    "p",
    {},
    isSecureContext ? "Getting ready for use offline…" : "Offline use needs an https address.",
  );
  navigator.serviceWorker?.ready.then(() => fill(offline, "Deduce is ready to work without a connection."));
  return card(
    isInstalled() ? "Deduce is installed" : "Install Deduce",
    offline,
    !isInstalled() && [
      h("p", {}, "Safari deletes a site’s data after seven days without a visit, unless the site is installed."),
      h(
        "ul",
        {},
        h(
          "li",
          {},
          "iPhone and iPad: Share, then Add to Home Screen. The installed app starts empty there, so save a backup here first, and restore it in the app.",
        ),
        h("li", {}, "Android and computers: Install, or Add to Home screen, in the browser’s menu."),
      ),
    ],
    h(
      "p",
      { class: "soft" },
      isPersistent ? "This browser has agreed to keep your data." : "This browser has not promised to keep your data.",
    ),
  );
}

/** @param {HTMLElement} root */
export async function data(root) {
  const outcome = h("div", { role: "status" });

  /** @param {string} text */
  async function restore(text) {
    const { items } = readBackup(text);
    // Under `deduce web` a game of Clue is with the server, and the backup has only its id and keys.
    if (!items.games) delete items.clue;
    if (Array.isArray(items.seats?.data)) {
      const restored = items.seats.data;
      restored.unshift(...seats().filter(({ table }) => !restored.some((seat) => seat.table === table)));
    }
    const replaced = Object.keys(CONTENTS).filter((name) => name in items);
    const what = replaced.map((name) => CONTENTS[name]).join("; ") || "only settings";
    if (!(await confirmed("Restore this backup?", `It replaces: ${what}.`, "Restore"))) return;
    const before = backup().items;
    replaceAll({ ...before, ...items });
    const undo = () => {
      replaceAll(before);
      fill(outcome, h("p", {}, "All is as it was before."));
    };
    fill(outcome, h("p", {}, "The backup is restored."), button("Undo", undo));
  }

  const saveBackup = () => download(`deduce-backup-${new Date().toLocaleDateString("sv")}.json`, backup());
  fill(
    root,
    h(
      "div",
      { class: "narrow" },
      h("h1", {}, "Your data"),
      h("p", {}, "Your games and your notepad are kept in this browser", IS_STATIC ? ", and nowhere else." : "."),
      IS_STATIC && (await installCard()),
      card(
        "Backup",
        h("p", {}, "One file holds them all. It also carries them to another device, or from “deduce web” to the app."),
        !IS_STATIC &&
          h("p", { class: "soft" }, "Games of Clue stay with the server. The file has the keys to your chairs."),
        line(button("Save a backup", saveBackup, { class: "primary" }), filePicker("Restore a backup…", restore, 20)),
        outcome,
      ),
    ),
  );
}
