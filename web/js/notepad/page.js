// The notepad for a real table. It lives in the browser; the server only works out what follows.

import { ask, attempt, Refusal, reachable, Unreachable } from "../ask.js";
import { button, card, confirmed, dialog, filePicker, fill, h, line } from "../dom.js";
import { load, save } from "../storage.js";
import { adviceDialog } from "./advice.js";
import { grid, reasonList } from "./grid.js";
import { optionsCard } from "./options.js";
import { recorder } from "./recorder.js";
import { setupForm } from "./setup.js";

/** @import { Analysis, Entry, Notepad } from "../service.js" */

/** Enough to list and to mend the entries while there is no analysis.
 * @param {Notepad} notepad @param {Error} error @returns {Analysis} */
const unanalysed = (notepad, error) => ({
  holders: notepad.players.map((player) => player.name),
  entries: notepad.events.map(
    (entry) => `${"by" in entry ? entry.by : entry.player}: ${"cards" in entry ? entry.cards.join(", ") : entry.card}`,
  ),
  next_asker: null,
  findings: { kind: "unknown", why: error instanceof Unreachable ? "" : error.message },
});

/** @param {HTMLElement} root @param {string} _ @param {AbortSignal} left */
export async function notepad(root, _, left) {
  /** @type {{notepad: Notepad | null, allShow: boolean}} */
  const stored = load("notepad", { notepad: null, allShow: false });
  /** @type {number | null} */
  let editing = null;
  let isTouched = false;
  root.addEventListener("change", () => {
    isTouched = true;
  });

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
    const opened = await attempt("notepad_import", text);
    if (opened instanceof Refusal) throw new Error(`That is not a sound notepad: ${opened.message}.`);
    if (!(await mayReplace())) return;
    stored.allShow = allShow || opened.events.some((entry) => "shown_by" in entry);
    await keep(opened);
  }

  /** Gives the reason if the change is refused. It is saved first, so that a silent server loses nothing.
   * @param {Notepad} before @param {Notepad} next */
  async function amend(before, next) {
    // A second tap on a form that is out of date would undo the first.
    if (stored.notepad !== before) return;
    stored.notepad = next;
    save("notepad", stored);
    const checked = await attempt("notepad_import", JSON.stringify(next)).catch(() => null);
    if (!(checked instanceof Refusal)) return keep(next);
    stored.notepad = before;
    save("notepad", stored);
    return checked.message;
  }

  /** @param {Notepad} notepad @param {Analysis} analysis */
  function entries(notepad, analysis) {
    const atFault =
      analysis.findings.kind === "contradiction" ? analysis.findings.entries.map(({ entry }) => entry) : [];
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
    const analysis = await ask("notepad_analyse", notepad).catch((error) => {
      // The grid comes back by itself, unless that would wipe an entry that is being made.
      if (error instanceof Unreachable) reachable().then(() => (left.aborted || isTouched ? undefined : draw()));
      return unanalysed(notepad, error);
    });
    isTouched = false;
    if (stored.notepad !== notepad) return;
    const { findings, holders } = analysis;
    const report = findings.kind === "odds" && findings;
    const done = (/** @type {Entry | null} */ entry) =>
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
      findings.kind === "unknown" && h("p", { class: "bad" }, findings.why),
      findings.kind === "contradiction" &&
        h(
          "div",
          { class: "bad card", role: "alert" },
          h("h2", {}, "These cannot all be right"),
          reasonList(findings),
          "Change or delete the one that is wrong.",
        ),
      h(
        "div",
        { class: "columns" },
        h("div", {}, recorder({ notepad, holders, nextAsker: analysis.next_asker, allShow, editing, done })),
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
