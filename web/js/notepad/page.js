// The notepad for a real table. It lives in the browser; the server only works out what follows.

import { button, card, confirmed, dialog, filePicker, fill, h, line } from "../dom.js";
import { ask, load, save } from "../io.js";
import { adviceDialog } from "./advice.js";
import { grid, reasonList } from "./grid.js";
import { optionsCard } from "./options.js";
import { recorder } from "./recorder.js";
import { setupForm } from "./setup.js";

/** @typedef {import("./grid.js").Notepad} Notepad */

/** @param {HTMLElement} root */
export async function notepad(root) {
  /** @type {{notepad: Notepad | null, allShow: boolean}} */
  const stored = load("notepad", { notepad: null, allShow: false });
  /** @type {number | null} */
  let editing = null;

  /** @param {Notepad | null} next */
  async function keep(next) {
    [stored.notepad, editing] = [next, null];
    save("notepad", stored);
    await draw();
  }

  const mayReplace = async () =>
    !stored.notepad || confirmed("Replace this notepad?", "Export it first if you want to keep it.", "Replace it");

  /** @param {string} text */
  async function open(text, allShow = false) {
    /** @type {{notepad: Notepad, refused?: string}} */
    const answer = await ask("notepad/import", text);
    if (answer.refused) throw new Error(`That is not a sound notepad: ${answer.refused}.`);
    if (!(await mayReplace())) return;
    stored.allShow = allShow || answer.notepad.events.some((entry) => entry.shown_by);
    await keep(answer.notepad);
  }

  /** Gives the reason if the change is refused. It is saved first, so that a silent server loses nothing.
   * @param {Notepad} before @param {Notepad} next */
  async function amend(before, next) {
    // A second tap on a form that is out of date would undo the first.
    if (stored.notepad !== before) return;
    stored.notepad = next;
    save("notepad", stored);
    const { refused } = await ask("notepad/import", JSON.stringify(next)).catch(() => ({}));
    if (!refused) return keep(next);
    stored.notepad = before;
    save("notepad", stored);
    return refused;
  }

  /** @param {Notepad} notepad @param {import("./grid.js").Analysis} analysis */
  function entries(notepad, analysis) {
    const atFault = analysis.contradiction?.entries.map(({ entry }) => entry) ?? [];
    const item = (/** @type {string} */ text, /** @type {number} */ index) => {
      const edit = async () => {
        editing = index;
        await draw();
        root.querySelector("select")?.focus();
      };
      const remove = async () =>
        (await confirmed(`Delete entry ${index + 1}?`, text, "Delete it")) &&
        amend(notepad, { ...notepad, events: notepad.events.toSpliced(index, 1) });
      return h(
        "li",
        { class: `entry ${atFault.includes(index + 1) ? "bad" : ""}` },
        h("span", {}, `${index + 1}. ${text}`),
        button("Change", edit, { "aria-label": `Change entry ${index + 1}` }),
        button("✕", remove, { "aria-label": `Delete entry ${index + 1}` }),
      );
    };
    return (
      notepad.events.length > 0 && card("Entries", h("ol", { class: "history" }, analysis.entries.map(item).reverse()))
    );
  }

  /** @param {Notepad} notepad */
  const options = (notepad) =>
    optionsCard({
      notepad,
      allShow: stored.allShow,
      setAllShow(allShow) {
        stored.allShow = allShow;
        return keep(stored.notepad);
      },
      amend: (next) => amend(notepad, next),
      open,
      discard: async () => (await mayReplace()) && keep(null),
    });

  async function draw() {
    const { notepad, allShow } = stored;
    if (!notepad)
      return fill(
        root,
        h(
          "div",
          { class: "narrow" },
          h("div", { class: "line spread" }, h("h1", {}, "Clue notepad"), filePicker("Import…", open, 1)),
          await setupForm(open),
        ),
      );
    /** @type {import("./grid.js").Analysis} */
    const analysis = await ask("notepad/analyse", notepad).catch((error) => ({
      refused: error.message,
      holders: notepad.players.map((player) => player.name),
      entries: notepad.events.map((entry) => `${entry.by ?? entry.player}: ${entry.cards?.join(", ") ?? entry.card}`),
    }));
    if (stored.notepad !== notepad) return;
    const { report, contradiction, refused, holders } = analysis;
    const done = (/** @type {import("./grid.js").Entry | null} */ entry) =>
      entry
        ? amend(notepad, {
            ...notepad,
            events: editing === null ? [...notepad.events, entry] : notepad.events.with(editing, entry),
          })
        : keep(stored.notepad);
    fill(
      root,
      h(
        "div",
        { class: "line spread" },
        h("h1", {}, "Clue notepad"),
        line(
          button("Advice", () => report && adviceDialog(report.advice), { disabled: !report }),
          button("Hide", () => dialog("Nothing to see here", null, ["Show my notepad"], "cover")),
        ),
      ),
      refused && h("p", { class: "bad" }, refused),
      contradiction &&
        h(
          "div",
          { class: "bad card", role: "alert" },
          h("h2", {}, "These cannot all be right"),
          reasonList(contradiction),
          "Change or delete the one that is wrong.",
        ),
      h(
        "div",
        { class: "columns" },
        h("div", {}, recorder({ notepad, holders, allShow, editing, done })),
        h(
          "div",
          {},
          report && card("Who has what", grid(notepad, analysis)),
          entries(notepad, analysis),
          options(notepad),
        ),
      ),
    );
  }

  await draw();
}
