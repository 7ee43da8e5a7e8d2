// What concerns a notepad as a whole: its players, the owner's hand, and its file.

import { attempt, Refusal } from "../ask.js";
import { button, card, chips, download, field, filePicker, form, h, line, values } from "../dom.js";

/** @import { Entry, Notepad } from "../service.js" */

/** @param {Notepad} notepad @param {string[]} names in seat order @returns {Notepad} */
function renamed(notepad, names) {
  const seats = notepad.players.map((player) => player.name);
  const name = (/** @type {string} */ old) => names[seats.indexOf(old)] ?? old;
  /** @param {Entry} entry @returns {Entry} */
  function renameIn(entry) {
    if ("player" in entry) return { ...entry, player: name(entry.player) };
    if (entry.type === "wrong_accusation") return { ...entry, by: name(entry.by) };
    const showers = entry.shown_by && Object.entries(entry.shown_by).map(([by, card]) => [name(by), card]);
    return {
      ...entry,
      by: name(entry.by),
      refuted_by: entry.refuted_by && name(entry.refuted_by),
      skipped: entry.skipped?.map(name),
      shown_by: showers && Object.fromEntries(showers),
    };
  }
  const events = notepad.events.map(renameIn);
  const players = notepad.players.map((player) => ({ ...player, name: name(player.name) }));
  return { ...notepad, players, me: notepad.me && name(notepad.me), events };
}

/** @typedef {object} Options
 * @property {Notepad} notepad
 * @property {boolean} allShow
 * @property {(allShow: boolean) => unknown} setAllShow
 * @property {(next: Notepad) => Promise<string | void>} amend gives the reason if the change is refused
 * @property {(text: string) => unknown} open
 * @property {() => unknown} discard */

/** @param {Options} options */
export function optionsCard({ notepad, allShow, setAllShow, amend, open, discard }) {
  const everyone = h("input", { type: "checkbox", checked: allShow, "data-key": "all show" });
  everyone.addEventListener("change", () => setAllShow(everyone.checked));
  const refuseIf = (/** @type {string | void} */ refused) => {
    if (refused) throw new Error(`Not saved: ${refused}.`);
  };
  const change = async (/** @type {Notepad} */ next) => refuseIf(await amend(next));
  const hand = form(
    (filled) => change({ ...notepad, hand: values(filled, "hand") }),
    chips("Your hand", "checkbox", "hand", Object.values(notepad.categories).flat(), notepad.hand ?? []),
    h("button", {}, "Save my hand"),
  );
  const nameField = (/** @type {{name: string}} */ { name }, /** @type {number} */ seat) =>
    field(
      `Player ${seat + 1}`,
      h("input", { name: "name", value: name, size: 12, required: true, autocomplete: "off" }),
    );
  const rename = async (/** @type {HTMLFormElement} */ filled) => {
    const next = renamed(
      notepad,
      values(filled, "name").map((name) => name.trim()),
    );
    // Checked before it is saved: a clash of names would merge two holders' entries for good.
    const checked = await attempt("notepad_import", JSON.stringify(next));
    if (checked instanceof Refusal) refuseIf(checked.message);
    await change(next);
  };
  const players = form(rename, line(notepad.players.map(nameField)), h("button", {}, "Save the names"));
  return card(
    "This game",
    h("label", {}, everyone, " Every holder shows a card, not only the first"),
    notepad.me && h("details", {}, h("summary", {}, "Change my hand"), hand),
    h("details", {}, h("summary", {}, "Rename players"), players),
    line(
      button("Export", () => download("notepad.json", notepad)),
      filePicker("Import…", open, 1),
      button("New notepad", discard),
    ),
  );
}
