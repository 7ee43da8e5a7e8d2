// The form for one entry, new or being changed. It works from a draft, which outlasts a reload.

import { button, card, chips, confirmed, field, fill, form, h, line, select } from "../dom.js";
import { keepDraft, loadDraft } from "./book.js";

/** @import { Entry, Notepad } from "../service.js" */
/** @import { Draft } from "./book.js" */

/** @type {Record<string, Entry["type"]>} */
const TYPES = {
  "A suggestion": "suggestion",
  "A wrong accusation": "wrong_accusation",
  "Holds a card": "has",
  "Does not hold a card": "lacks",
  "Holds one of": "has_one_of",
};
// The brackets keep these apart from any likely name of a player or a card.
const NOBODY = "(nobody)";
const UNSEEN = "(not seen)";

/** The draft that changes entry number `index`. @param {Notepad} notepad @param {number} index @returns {Draft} */
export function draftOf({ events, categories }, index) {
  const entry = events[index];
  const cards = "cards" in entry ? entry.cards : [entry.card];
  /** @type {Draft} */
  const draft = {
    editing: [String(index)],
    kind: Object.keys(TYPES).filter((label) => TYPES[label] === entry.type),
    by: ["by" in entry ? entry.by : entry.player],
    card: cards,
  };
  for (const [name, options] of Object.entries(categories))
    draft[`of ${name}`] = cards.filter((card) => options.includes(card));
  if (entry.type !== "suggestion") return draft;
  const showings = Object.entries(entry.shown_by ?? (entry.refuted_by ? { [entry.refuted_by]: entry.shown } : {}));
  for (const [name, card] of showings) if (card) draft[`shown ${name}`] = [card];
  const showed = showings.length > 0 ? showings.map(([name]) => name) : [NOBODY];
  return { ...draft, showed, skipped: entry.skipped ?? [], everyone: entry.shown_by ? ["yes"] : [] };
}

/** @typedef {object} Options
 * @property {Notepad} notepad
 * @property {HTMLElement} feedback stands under the button
 * @property {(entry: Entry, editing: number | null) => unknown} done
 * @property {() => unknown} cancel
 */

/** @param {Options} options */
export function recorder({ notepad, feedback, done, cancel }) {
  const draft = loadDraft("entry") ?? {};
  const editing = draft.editing && notepad.events[Number(draft.editing[0])] ? Number(draft.editing[0]) : null;
  const everyone = draft.everyone ? draft.everyone.length > 0 : notepad.all_show === true;
  const categories = Object.entries(notepad.categories);
  const players = notepad.players.map((player) => player.name);
  const holders = [...players, ...(notepad.leftovers ? ["leftovers"] : []), "envelope"];
  const kind = select(Object.keys(TYPES), draft.kind?.[0] ?? "", { name: "kind", "data-key": "kind" });
  const fields = h("div");
  const shown = h("div");
  const problem = h("p", { class: "bad", role: "alert" });
  /** Whose turn the service takes it for. @type {string[]} */
  let likelyAsker = [];

  /** What the draft holds of `options`. The table may have changed since. @param {string} name @param {string[]} options */
  const chosen = (name, options) => options.filter((option) => draft[name]?.includes(option));
  const who = (/** @type {string[]} */ options) => (draft.by ? chosen("by", options) : likelyAsker);
  const asked = () => categories.flatMap(([name, options]) => chosen(`of ${name}`, options));
  const showers = () => chosen("showed", players).slice(0, everyone ? undefined : 1);

  function draw() {
    const type = TYPES[kind.value];
    const theory = categories.map(([name, options]) =>
      chips(name, "radio", `of ${name}`, options, draft[`of ${name}`] ?? []),
    );
    if (type === "wrong_accusation")
      return fill(fields, chips("Who accused", "radio", "by", players, who(players)), theory);
    if (type !== "suggestion") {
      const control = type === "has_one_of" ? "checkbox" : "radio";
      const cards = categories.map(([name, options]) => chips(name, control, "card", options, draft.card ?? []));
      return fill(fields, chips("Who", "radio", "by", holders, chosen("by", holders)), cards);
    }
    fill(
      fields,
      chips("Who asked", "radio", "by", players, who(players)),
      theory,
      chips("Who showed a card", everyone ? "checkbox" : "radio", "showed", [...players, NOBODY], draft.showed ?? []),
      shown,
      h(
        "details",
        { open: Boolean(draft.skipped?.length) },
        h("summary", { class: "soft" }, "Somebody was not asked"),
        chips("Not asked", "checkbox", "skipped", players, draft.skipped ?? []),
      ),
    );
    drawShown();
  }

  /** Asks which card it was, where the owner could have seen it. */
  function drawShown() {
    const isOurTurn = who(players)[0] === notepad.me;
    const seen = showers().filter((name) => isOurTurn || name === notepad.me || draft[`shown ${name}`]);
    const whichCard = (/** @type {string} */ name) =>
      chips(
        `${name} showed`,
        "radio",
        `shown ${name}`,
        [...asked(), UNSEEN],
        [chosen(`shown ${name}`, asked())[0] ?? UNSEEN],
      );
    fill(shown, seen.map(whichCard));
  }

  /** @param {"has" | "lacks" | "has_one_of"} type @returns {Entry | string} */
  function readFact(type) {
    const [player] = chosen("by", holders);
    const cards = new FormData(element).getAll("card").map(String);
    if (!player) return "Choose who.";
    if (cards.length === 0) return "Choose a card.";
    return type === "has_one_of" ? { type, player, cards } : { type, player, card: cards[0] };
  }

  /** @returns {Entry | string} the entry, or what it still lacks */
  function read() {
    const type = TYPES[kind.value];
    if (type !== "suggestion" && type !== "wrong_accusation") return readFact(type);
    const [by] = who(players);
    const cards = asked();
    if (!by) return "Choose whose turn it was.";
    // Some games with many categories ask for only some of them at a time.
    const mayLeaveOut = type === "suggestion" && cards.length > 0 && (categories.length > 3 || editing !== null);
    if (missing() && !mayLeaveOut) return `Choose a card of each kind. Missing: ${missing()}.`;
    if (type === "wrong_accusation") return { type, by, cards };
    const nobodyShowed = draft.showed?.includes(NOBODY) ?? false;
    if (nobodyShowed === showers().length > 0) return `Choose either who showed a card, or ${NOBODY}.`;
    const seen = (/** @type {string} */ name) => chosen(`shown ${name}`, cards)[0];
    const skipped = chosen("skipped", players);
    const base = { type, by, cards, skipped: skipped.length > 0 ? skipped : undefined };
    if (everyone) return { ...base, shown_by: Object.fromEntries(showers().map((name) => [name, seen(name) ?? null])) };
    return { ...base, refuted_by: showers()[0] ?? null, shown: seen(showers()[0]) };
  }

  const missing = () =>
    categories
      .filter(([name, options]) => chosen(`of ${name}`, options).length === 0)
      .map(([name]) => name)
      .join(", ");

  async function submit() {
    const entry = read();
    fill(problem, typeof entry === "string" && entry);
    if (typeof entry === "string") return problem.scrollIntoView({ block: "nearest" });
    const isPartial = entry.type === "suggestion" && missing();
    if (isPartial && !(await confirmed("A card is missing", `None is chosen for: ${missing()}.`, "Record it so")))
      return;
    done(entry, editing);
  }

  const element = form(
    submit,
    field("What happened", kind),
    fields,
    problem,
    line(
      h("button", { class: "primary", "data-key": "record" }, editing === null ? "Record" : "Save the change"),
      editing !== null && button("Cancel", cancel),
    ),
  );
  keepDraft(element, "entry", draft, (name) => {
    fill(problem);
    if (name === "kind") draw();
    else if (!name.startsWith("shown ")) drawShown();
  });
  draw();
  return {
    element: card(
      editing === null ? `Entry ${notepad.events.length + 1}` : `Change entry ${editing + 1}`,
      element,
      feedback,
    ),
    /** Chooses who is next, unless the person has chosen already. @param {string | null} name */
    suggestAsker(name) {
      likelyAsker = name ? [name] : [];
      if (draft.by || !["suggestion", "wrong_accusation"].includes(TYPES[kind.value])) return;
      for (const input of fields.querySelectorAll("input"))
        if (input.name === "by") input.checked = input.value === name;
      drawShown();
    },
  };
}
