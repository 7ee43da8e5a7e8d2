// The page about what is kept on this device: installing, the backup file, and restoring one.

import { changeSettings, settings } from "./clue/settings.js";
import { h } from "./core/nodes.js";
import { onDevice, to, withEffect } from "./core/state.js";
import { backup, readBackup } from "./storage/backup.js";
import { restore, undoRestore } from "./storage/restore.js";
import { IS_STATIC } from "./transport.js";
import { button, checkbox, line, PRIMARY, panel, soft } from "./ui/controls.js";
import { openDialog, question } from "./ui/dialogs.js";
import { filePicker } from "./ui/files.js";
import { t } from "./words.js";

/** @import { Page, State } from "./core/state.js" */
/** @import { Items } from "./storage/backup.js" */
/** @import { Receipt } from "./storage/restore.js" */
/** @typedef {State & {offline: "checking" | "ready" | "failed" | "insecure", isSafe: boolean, outcome: Receipt | "undone" | null}} Keeping */

const BACKUP_MEGABYTES = 20;

/** @param {Keeping} state @param {unknown} value @param {keyof Keeping} part */
const note = (state, value, part) => ({ ...state, [part]: value });

/** @param {Keeping} state @returns {Keeping} */
function checkDevice(state) {
  const asked = withEffect(state, { work: "isStorageSafe", args: [], done: note, about: "isSafe" });
  return withEffect(
    { ...asked, offline: "checking" },
    { work: "offlineState", args: [], done: note, about: "offline" },
  );
}

/** @param {Keeping} state */
const installPanel = ({ device: { isInstalled }, offline, isSafe }) =>
  panel(
    isInstalled ? t("install.done") : t("install.title"),
    h(
      "div",
      { role: "status" },
      h("p", {}, t(`offline.${offline}`)),
      offline === "failed" && button(t("try_again"), to(checkDevice)),
    ),
    !isInstalled && [
      h("p", {}, t("install.why")),
      h("ul", {}, h("li", {}, t("install.apple")), h("li", {}, t("install.others"))),
    ],
    soft(isSafe ? t("install.persistent") : t("install.not_persistent")),
  );

/** All that restoring would change. @param {Items} items */
function consequences({ mastermind, duel, solver, notepad, puzzles, games = [], seats = [] }) {
  const count = new Set([...games.map(({ id }) => id), ...seats.map(({ table }) => table)]).size;
  const changes = [
    mastermind && t("backup.has_mastermind"),
    duel && t("backup.has_duel"),
    solver && t("backup.has_solver"),
    notepad && t("backup.has_notepad"),
    puzzles && t("backup.has_puzzles"),
    count > 0 && t("backup.has_clue", { count }),
    t("backup.has_settings"),
    t("backup.keeps_later"),
  ];
  return h(
    "ul",
    {},
    changes.map((change) => change && h("li", {}, change)),
  );
}

/** @param {Keeping} state @param {Items} items */
function offerToRestore(state, items) {
  const message = to(withEffect, { work: restore, args: [items], done: note, about: "outcome" });
  const doubt = { title: t("backup.restore_title"), text: consequences(items), yes: t("backup.restore"), message };
  return openDialog({ ...state, outcome: null }, question, doubt);
}

/** @param {Keeping} state */
const noteUndone = (state) => note(state, "undone", "outcome");

/** @param {Keeping} state @param {Receipt} receipt */
const undo = (state, receipt) =>
  withEffect({ ...state, outcome: null }, { work: undoRestore, args: [receipt], done: noteUndone });

/** @param {Keeping} state @param {object} file */
function download(state, file) {
  const name = `deduce-backup-${new Date(state.now).toLocaleDateString("sv")}.json`;
  return onDevice(state, "download", name, JSON.stringify(file, null, 2), "application/json");
}

/** @param {Keeping} state */
function view(state) {
  const [{ outcome }, reach] = [state, state.device.server?.reach];
  const save = button(t("backup.save"), to(withEffect, { work: backup, args: [], done: download }), PRIMARY);
  return [
    h("h1", {}, t("page.data")),
    h(
      "p",
      {},
      reach?.kind === "anywhere"
        ? t(IS_STATIC ? "data.public_app" : "data.public")
        : t(IS_STATIC ? "data.in_app" : "data.with_server"),
    ),
    reach?.kind === "anywhere" && h("p", {}, t("data.stored", { count: reach.days_kept })),
    IS_STATIC && installPanel(state),
    panel(
      t("backup.title"),
      h("p", {}, t("backup.about")),
      line(save, filePicker(t("backup.open"), readBackup, BACKUP_MEGABYTES, offerToRestore)),
      h(
        "div",
        { role: "status" },
        outcome === "undone"
          ? h("p", {}, t("backup.undone"))
          : outcome && [h("p", {}, t("backup.restored")), button(t("undo"), to(undo, outcome))],
      ),
    ),
    panel(
      t("data.authors"),
      checkbox(t("data.author_tools"), settings(state).isAuthor, (isAuthor) => to(changeSettings, { isAuthor })),
      line(h("a", { href: "#/watch" }, t("home.watch"))),
    ),
    IS_STATIC && h("p", {}, h("a", { href: new URL("../licences.txt", import.meta.url).href }, t("data.licences"))),
  ];
}

/** @type {Page<Keeping>} */
export const data = {
  stores: ["table"],
  initial: { offline: "checking", isSafe: false, outcome: null },
  open: (state) => (IS_STATIC ? checkDevice(state) : state),
  view,
};
