// The steps of a game under way: making an entry, changing one, and Undo. It draws nothing.

import { keep } from "../core/state.js";
import { change, draftIn, isSame, putEntry, travelled, withDraft } from "./book.js";
import { decksOnOffer } from "./decks.js";
import { chosenIn, draftOf, entryOf, nextAsker, withCard } from "./entry.js";
import { tableDraft } from "./table.js";

/** @import { Entry, Notepad } from "../service.js" */
/** @import { Draft } from "./book.js" */
/** @import { Noting } from "./page.js" */

/** The table alone, whose outline lasts for the whole game. @param {Notepad} notepad @returns {Notepad} */
export const withoutEntries = (notepad) => ({ ...notepad, events: [], uncounted: undefined });

/** The entry as far as it is made. @param {Noting} state @param {Notepad} open */
export function entering(state, open) {
  const draft = draftIn(state, "entry") ?? {};
  const all_show = open.all_show ?? state.answers.peek("notepad_outline", withoutEntries(open))?.all_show;
  const notepad = { ...open, all_show };
  const chosen = chosenIn(notepad, draft, nextAsker(notepad));
  /** The number of the entry that is being changed. */
  const editing = state.stored.notepad.ids.indexOf(draft.editing?.[0] ?? "") + 1 || null;
  return { notepad, draft, chosen, editing, entry: entryOf(notepad, chosen) };
}
/** @typedef {ReturnType<typeof entering>} Entering */

/** Ends a draft, and brings back the turn that was half entered before it. @param {Noting} state @param {Draft} [next] @returns {Noting} */
export function restart(state, next) {
  const drafted = withDraft(
    { ...state, isJustRecorded: false, afterDeletion: null },
    "entry",
    next ?? draftIn(state, "set aside"),
  );
  return next ? drafted : withDraft(drafted, "set aside");
}

/** From now on the asker is the one on show, whatever another tab records.
 * @param {Noting} state @param {string | undefined} by @param {Draft} changes */
export const choose = (state, by, changes) =>
  restart(state, { ...(by && { by: [by] }), ...draftIn(state, "entry"), ...changes });

/** @param {Noting} state @param {string | undefined} by @param {string} card */
export function chooseCard(state, by, card) {
  const { notepad } = state.stored.notepad;
  return notepad ? choose(state, by, withCard(notepad, draftIn(state, "entry") ?? {}, card)) : state;
}

/** @param {Noting} state @param {string[]} cards */
export function useAdvice(state, cards) {
  const { notepad } = state.stored.notepad;
  if (!notepad?.me) return state;
  const draft = cards.reduce(
    (draft, card) => withCard(notepad, draft, card),
    /** @type {Draft} */ ({ by: [notepad.me] }),
  );
  return restart({ ...state, showsAdvice: false }, draft);
}

/** A contradiction that one's own change brings is raised at once. @param {Noting} state @returns {Noting} */
const watchingForClash = (state) => ({ ...state, raisesClash: state.raisesClash || !state.found?.clash });

/** @param {Noting} state @param {Entry} shown which must still be what is entered @returns {Noting} */
export function record(state, shown) {
  const { notepad } = state.stored.notepad;
  const now = notepad && entering(state, notepad);
  if (!now || !isSame(now.entry, shown)) return state;
  return { ...restart(putEntry(watchingForClash(state), now.draft.editing?.[0], shown)), isJustRecorded: !now.editing };
}

/** @param {Noting} state @param {string} game @param {Entry} fact */
export const noteFact = (state, game, fact) =>
  state.stored.notepad.game === game ? putEntry(watchingForClash(state), undefined, fact) : state;

/** @param {Noting} state @param {string} id @returns {Noting} */
export function deleteEntry(state, id) {
  const next = putEntry(state, id);
  return next === state ? state : { ...next, afterDeletion: next.stored.notepad.notepad };
}

/** @param {Noting} state @param {string} id @returns {Noting} */
export function edit(state, id) {
  const [{ notepad, ids }, draft] = [state.stored.notepad, draftIn(state, "entry")];
  if (!notepad || !ids.includes(id)) return state;
  const next = draft?.editing ? state : withDraft(state, "set aside", draft);
  return restart({ ...next, moment: null }, { ...draftOf(notepad, notepad.events[ids.indexOf(id)]), editing: [id] });
}

/** @param {Noting} state @param {Notepad} shown which must still be the notepad @param {Notepad} fixed */
export function takeFix(state, shown, fixed) {
  const { notepad, seats } = state.stored.notepad;
  if (!isSame(notepad, shown)) return state;
  const idOf = (/** @type {{name: string}} */ player) =>
    seats[shown.players.findIndex(({ name }) => name === player.name)];
  return change(state, { notepad: fixed, seats: fixed.players.map(idOf) });
}

/** @param {Noting} state @param {number} cards all that the owner has marked */
export function countHand(state, cards) {
  const { notepad } = state.stored.notepad;
  if (notepad?.hand?.length !== cards) return state;
  const players = notepad.players.map((player) => (player.name === notepad.me ? { ...player, cards } : player));
  return change(watchingForClash(state), { notepad: { ...notepad, players }, isHandCounted: true });
}

/** Nothing differs yet from the table as it is. @param {Noting} state */
export const changeTable = (state) =>
  withDraft(state, "table", { players: [], base: [JSON.stringify({ players: [] })] });

/** What Undo takes back returns to its form, an entry or a whole table. An entry leaves the form again with Redo.
 * @param {Noting} state @param {"changes" | "undone"} from @param {Notepad | null} shown which must still be the notepad */
export function travel(state, from, shown) {
  const before = state.stored.notepad;
  if (!isSame(before.notepad, shown)) return state;
  const after = travelled(before, from);
  const [next, draft] = [keep({ ...state, isJustRecorded: false }, { notepad: after }), draftIn(state, "entry")];
  if (shown && !after.notepad && from === "changes") {
    const decks = state.answers.look("notepad_editions", null) ? decksOnOffer(next) : [];
    return withDraft(next, "new", tableDraft(shown, null, decks));
  }
  if (!shown || after.game !== before.game) return next;
  const lost = before.ids.filter((id) => !after.ids.includes(id));
  if (from === "changes" && lost.length === 1) {
    const aside = draft && !draft.returned ? withDraft(next, "set aside", draft) : next;
    return restart(aside, { ...draftOf(shown, shown.events[before.ids.indexOf(lost[0])]), returned: lost });
  }
  const returned = draft?.returned?.[0] ?? "";
  return after.ids.includes(returned) && !before.ids.includes(returned) ? restart(next) : next;
}
