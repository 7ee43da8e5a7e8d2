// The page about what is kept on this device: installing, the backup file, and restoring one.

import { confirmed } from "./dialogs.js";
import { button, fill, h, line, PRIMARY, panel, soft } from "./dom.js";
import { download, filePicker } from "./files.js";
import { backup, readBackup } from "./storage/backup.js";
import { restore } from "./storage/restore.js";
import { IS_STATIC, offlineState } from "./transport.js";
import { t } from "./words.js";

const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

async function installPanel() {
  const isPersistent = await navigator.storage?.persisted?.();
  const offline = h("div", { role: "status" });
  async function check() {
    fill(offline, h("p", {}, t("offline.checking")));
    const state = await offlineState();
    fill(offline, h("p", {}, t(`offline.${state}`)), state === "failed" && button(t("try_again"), check));
  }
  check();
  return panel(
    isInstalled() ? t("install.done") : t("install.title"),
    offline,
    !isInstalled() && [
      h("p", {}, t("install.why")),
      h("ul", {}, h("li", {}, t("install.apple")), h("li", {}, t("install.others"))),
    ],
    soft(isPersistent ? t("install.persistent") : t("install.not_persistent")),
  );
}

/** All that restoring would change. @param {import("./storage/backup.js").Items} items */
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

/** @param {HTMLElement} root */
export async function data(root) {
  const outcome = h("div", { role: "status" });

  /** @param {string} text */
  async function open(text) {
    fill(outcome);
    const items = await readBackup(text);
    if (!(await confirmed(t("backup.restore_title"), consequences(items), t("backup.restore")))) return;
    const undo = await restore(items);
    const takeBack = () => undo().then(() => fill(outcome, h("p", {}, t("backup.undone"))));
    fill(outcome, h("p", {}, t("backup.restored")), button(t("undo"), takeBack));
  }

  const saveBackup = async () => download(`deduce-backup-${new Date().toLocaleDateString("sv")}.json`, await backup());
  fill(
    root,
    h("h1", {}, t("page.data")),
    h("p", {}, IS_STATIC ? t("data.in_app") : t("data.with_server")),
    IS_STATIC && (await installPanel()),
    panel(
      t("backup.title"),
      h("p", {}, t("backup.about")),
      line(button(t("backup.save"), saveBackup, PRIMARY), filePicker(t("backup.open"), open, 20)),
      outcome,
    ),
    IS_STATIC && h("p", {}, h("a", { href: new URL("../licences.txt", import.meta.url).href }, t("data.licences"))),
  );
}
