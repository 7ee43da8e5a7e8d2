// The form for one entry, new or being changed.

import { button, card, chips, field, fill, form, h, line, select, values } from "../dom.js";

/** @import { Entry, Notepad } from "../service.js" */
/** Whichever keys an entry has.
 * @typedef {Partial<Omit<Extract<Entry, {type: "suggestion"}> , "type">> & {type: Entry["type"], player?: string, card?: string}} Fields */

/** @type {Record<string, Entry["type"]>} */
const TYPES = {
  "A suggestion": "suggestion",
  "A wrong accusation": "wrong_accusation",
  "Holds a card": "has",
  "Does not hold a card": "lacks",
  "Holds one of": "has_one_of",
};
// The brackets keep these apart from any likely name of a player or a card.
const [NOBODY, UNSEEN] = ["(nobody)", "(not seen)"];

/** @param {{notepad: Notepad, holders: string[], nextAsker: string | null, allShow: boolean, editing: number | null, done: (entry: Entry | null) => unknown}} options */
export function recorder({ notepad, holders, nextAsker, allShow, editing, done }) {
  const players = notepad.players.map((player) => player.name);
  /** @type {Fields} */
  const old = editing === null ? { type: "suggestion", by: nextAsker ?? undefined } : notepad.events[editing];
  const everyone = editing === null ? allShow : Boolean(old.shown_by);
  const kind = select(Object.keys(TYPES), Object.keys(TYPES).find((label) => TYPES[label] === old.type) ?? "", {
    onchange: draw,
    "data-key": "kind",
  });
  const [fields, shown, problem] = [h("div"), h("div"), h("p", { class: "bad", role: "alert" })];
  const chosen = (/** @type {string} */ name) => values(element, name);
  const showers = () => chosen("showed").filter((name) => name !== NOBODY);

  function draw() {
    const type = TYPES[kind.value];
    const cards = [...(old.cards ?? []), old.card];
    const categories = Object.entries(notepad.categories);
    const theory = categories.map(([name, options], index) => chips(name, "radio", `category${index}`, options, cards));
    const showed = old.shown_by ? Object.keys(old.shown_by) : [old.refuted_by === null ? NOBODY : old.refuted_by];
    if (type === "suggestion") {
      fill(
        fields,
        chips("Who asked", "radio", "by", players, [old.by]),
        theory,
        chips(
          "Who showed a card",
          everyone ? "checkbox" : "radio",
          "showed",
          everyone ? players : [...players, NOBODY],
          showed,
        ),
        shown,
        h(
          "details",
          { open: Boolean(old.skipped?.length) },
          h("summary", { class: "soft" }, "Somebody was not asked"),
          chips("Not asked", "checkbox", "skipped", players, old.skipped ?? []),
        ),
      );
      drawShown();
    } else if (type === "wrong_accusation")
      fill(fields, chips("Who accused", "radio", "by", players, [old.by]), theory);
    else
      fill(
        fields,
        chips("Who", "radio", "by", holders, [old.player]),
        categories.map(([name, options]) =>
          chips(name, type === "has_one_of" ? "checkbox" : "radio", "card", options, cards),
        ),
      );
  }

  const asked = () => Object.keys(notepad.categories).flatMap((_, index) => chosen(`category${index}`));

  /** Asks which card it was, where the owner could have seen it. */
  function drawShown() {
    const before = (/** @type {string} */ name) =>
      chosen(`shown ${name}`)[0] ?? old.shown_by?.[name] ?? (name === old.refuted_by ? old.shown : null);
    const seen = showers().filter((name) => chosen("by")[0] === notepad.me || name === notepad.me || before(name));
    fill(
      shown,
      seen.map((name) =>
        chips(`${name} showed`, "radio", `shown ${name}`, [...asked(), UNSEEN], [before(name) ?? UNSEEN]),
      ),
    );
  }

  /** @returns {Entry | string} the entry, or what it still lacks */
  function read() {
    const [type, [by], cards] = [TYPES[kind.value], chosen("by"), asked()];
    if (!by) return "Choose who.";
    if (type === "has_one_of") return { type, player: by, cards: chosen("card") };
    if (type === "has" || type === "lacks")
      return chosen("card")[0] ? { type, player: by, card: chosen("card")[0] } : "Choose a card.";
    if (cards.length < (old.cards?.length ?? Math.min(3, Object.keys(notepad.categories).length)))
      return "Choose a card of each kind.";
    if (type === "wrong_accusation") return { type, by, cards };
    if (!everyone && chosen("showed").length === 0) return "Choose who showed a card, or nobody.";
    const seen = (/** @type {string} */ name) => chosen(`shown ${name}`).find((value) => value !== UNSEEN);
    const base = { type, by, cards, skipped: chosen("skipped").length > 0 ? chosen("skipped") : undefined };
    if (everyone) return { ...base, shown_by: Object.fromEntries(showers().map((name) => [name, seen(name) ?? null])) };
    return { ...base, refuted_by: showers()[0] ?? null, shown: seen(showers()[0]) };
  }

  async function submit() {
    const entry = read();
    fill(problem, typeof entry === "string" ? entry : /** @type {string | undefined} */ (await done(entry)));
  }

  const element = form(
    submit,
    field("What happened", kind),
    fields,
    problem,
    line(
      h("button", { class: "primary", "data-key": "record" }, editing === null ? "Record" : "Save the change"),
      editing !== null && button("Cancel", () => done(null)),
    ),
  );
  fields.addEventListener("change", (event) => !shown.contains(/** @type {Node} */ (event.target)) && drawShown());
  draw();
  return card(editing === null ? `Entry ${notepad.events.length + 1}` : `Change entry ${editing + 1}`, element);
}
