// The form for the table: the cards, the players and one's own hand. It starts a notepad, or changes one.

import { attempt, insist, Refusal } from "../ask.js";
import {
  button,
  checkbox,
  chips,
  details,
  field,
  fill,
  form,
  h,
  line,
  PRIMARY,
  QUIET,
  select,
  soft,
  textBox,
  whenChanged,
} from "../dom.js";
import { sentences, t } from "../words.js";
import { book, loadDraft, saveDraft } from "./book.js";
import { cardName, sizeInWords } from "./grid.js";
import { deckAsText, described, ONLOOKER, renamings, TYPED } from "./table.js";

/** @import { Option } from "../dom.js" */
/** @import { Notepad, Outline } from "../service.js" */
/** @import { Deck, Draft } from "./book.js" */

/** Each with what earlier releases stored for it. */
const EDITIONS = /** @type {const} */ ([
  ["classic-us", "Classic"],
  ["classic-uk", "Classic, UK names"],
  ["orchid", "With Dr. Orchid"],
  ["2023", "2023, with Chef White"],
  ["master-detective", "Master Detective"],
  ["modern-house", "modern-house"],
  ["classic-de", "classic-de"],
  ["classic-es", "classic-es"],
  ["classic-fr", "classic-fr"],
  ["classic-it", "classic-it"],
  ["classic-nl", "classic-nl"],
]);
const CATEGORIES = /** @type {const} */ (["suspect", "weapon", "room"]);

/** The reader's own comes first. */
const offered = () =>
  EDITIONS.toSorted(([one], [other]) => Number(other === t("own_edition")) - Number(one === t("own_edition")));

/** @param {string} name */
function categoryInWords(name) {
  const known = CATEGORIES.find((category) => category === name);
  return known ? t(`category.${known}`) : name;
}

/** @param {Deck} deck @param {number} index */
export const deckLabel = (deck, index) =>
  t("setup.own_deck", { number: index + 1, cards: Object.values(deck)[0]?.slice(0, 2).join(", ") ?? "" });

/** By the value that a draft has for it, each deck on offer. @param {Record<string, Deck>} editions @param {Deck[]} own */
export const deckChoices = (editions, own) =>
  Object.fromEntries([
    ...offered().map(([name, stored]) => [stored, editions[name]]),
    ...own.map((deck, index) => [`Own deck ${index + 1}`, deck]),
  ]);

/** @param {Record<string, Deck>} decks @returns {Option[]} */
const deckOptions = (decks) => [
  ...Object.entries(decks).map(
    ([value, deck], index) =>
      /** @type {Option} */ ([
        value,
        index < EDITIONS.length ? t(`edition.${offered()[index][0]}`) : deckLabel(deck, index - EDITIONS.length),
      ]),
  ),
  [TYPED, t("setup.typed")],
];

/** @typedef {(changes: Draft) => unknown} SetDraft */

/** @param {string} label @param {number | undefined} value @param {(text: string) => unknown} typed */
const countField = (label, value, typed, attributes = {}) =>
  field(label, textBox(`${value ?? ""}`, typed, { type: "number", min: 0, max: 64, "data-key": label, ...attributes }));

/** The controls that depend on the cards and the players. @param {Notepad} notepad @param {Draft} draft @param {SetDraft} set */
function dependentFields({ categories, players, me, hand = [], leftovers }, draft, set) {
  const cards = () =>
    Object.values(categories)
      .flat()
      .map((card) => /** @type {Option} */ ([card, cardName(card)]));
  const size = (/** @type {Notepad["players"][0]} */ { name, cards }, /** @type {number} */ seat) =>
    countField(
      name === me ? t("setup.your_size") : t("setup.size_of", { name }),
      cards,
      (text) => set(name === me ? { mine: [text], [`size ${name}`]: [""] } : { [`size ${name}`]: [text] }),
      { "data-seat": seat },
    );
  const hasLeftovers = Boolean(leftovers) || Number(draft["up before"]?.[0]) > 0;
  return [
    chips(
      t("setup.which_is_you"),
      "radio",
      [...players.map(({ name }) => name), [ONLOOKER, t("setup.onlooker")]],
      [me ?? draft.me?.[0]],
      (chosen) => set({ me: chosen }),
    ),
    me && chips(t("clue.hand"), "checkbox", cards(), hand, (chosen) => set({ hand: chosen })),
    details(
      t("setup.sizes"),
      [line(players.map(size)), soft(t("setup.sizes_about"))],
      players.some(({ cards }) => cards !== undefined),
    ),
    details(
      t("setup.leftovers"),
      [
        line(countField(t("setup.face_down"), leftovers?.face_down ?? 0, (text) => set({ down: [text] }))),
        soft(t("setup.two_players")),
        chips(t("setup.face_up"), "checkbox", cards(), leftovers?.face_up ?? [], (chosen) => set({ up: chosen })),
      ],
      hasLeftovers,
    ),
  ];
}

/** @param {Notepad} notepad @param {Outline} outline @param {SetDraft} set */
const ruleFields = ({ categories }, { place, all_show }, set) =>
  line(
    field(
      t("setup.place"),
      select(
        Object.keys(categories).map((name) => [name, categoryInWords(name)]),
        place,
        (chosen) => set({ place: [chosen] }),
        { "data-key": "place" },
      ),
    ),
    checkbox(t("setup.all_show"), all_show, (isOn) => set({ all: isOn ? ["on"] : [] })),
  );

/** All that the form takes for granted, or is still unsure of.
 * @param {Notepad} table @param {Outline} outline @param {Draft} draft @param {Notepad | null} before */
function remarksOn(table, { own_hand: own }, draft, before) {
  const renamed = renamings(
    before,
    table.categories,
    table.players.map(({ name }) => name),
  );
  const cards = Object.values(table.categories).flat();
  const dropped = [...(draft.hand ?? []), ...(draft.up ?? [])].filter(
    (card) => !cards.includes(card) && !renamed.cards.has(card),
  );
  return sentences(
    own && t("setup.marked", { marked: own.marked, size: sizeInWords(own.size) }),
    dropped.length > 0 && t("setup.dropped", { cards: dropped }),
    ...[...renamed.players, ...renamed.cards].map(([old, next]) => t("setup.renamed", { old, next })),
  );
}

/** @typedef {object} Options
 * @property {"new" | "table"} key under which the draft is stored
 * @property {Record<string, Deck>} decks
 * @property {(draft: Draft, deck: Deck) => unknown} done
 * @property {() => unknown} [cancel]
 * @property {AbortSignal} left
 */

/** @param {Options} options */
export function tableForm({ key, decks, done, cancel, left }) {
  const draft = loadDraft(key) ?? {};
  const before = () => (key === "table" ? book().notepad : null);
  // An earlier release followed the number of one's own deck with its first cards.
  const edition = () =>
    [...Object.keys(decks), TYPED].find((value) => value === draft.edition?.[0].replace(/: .*…$/, "")) ??
    offered()[0][1];
  const [deckPart, dependent, rules] = [h("div"), h("div"), h("div")];
  const remark = h("div", { role: "status" });
  const [onShape, onRules] = [whenChanged(), whenChanged()];

  /** @type {SetDraft} */
  function set(changes) {
    saveDraft(key, Object.assign(draft, changes));
    return reviewAgain();
  }

  /** @param {string} chosen */
  function chooseDeck(chosen) {
    // A deck of one's own starts from the one that was chosen last. Any other brings its own rules.
    const named = Object.entries(decks[edition()] ?? {}).map(([name, cards]) => [categoryInWords(name), cards]);
    const typed = named.length > 0 ? [deckAsText(Object.fromEntries(named))] : draft.typed;
    if (chosen !== TYPED) delete draft.all;
    set({
      edition: [chosen],
      typed,
      ...(chosen !== TYPED && { place: [book().places[JSON.stringify(decks[chosen])] ?? ""] }),
    });
    drawDeck();
  }

  function drawDeck() {
    const text = h("textarea", { rows: 7, cols: 70 }, draft.typed?.[0] ?? deckAsText(Object.values(decks)[0]));
    text.addEventListener("input", () => set({ typed: [text.value] }));
    const edit = edition() !== TYPED && button(t("setup.edit_cards"), () => chooseDeck(TYPED), QUIET);
    fill(
      deckPart,
      line(
        field(t("setup.edition"), select(deckOptions(decks), edition(), chooseDeck, { "data-key": "edition" })),
        edit,
      ),
      !edit && field(t("setup.one_per_line"), text),
    );
  }

  /** @param {string} cause @param {import("../dom.js").Child} way out */
  function refuse(cause, way = null) {
    fill(remark, h("p", { class: "warning" }, cause), way);
    return null;
  }

  /** Shows what follows from the form. Gives the deck, or nothing if the table is not sound. */
  async function review() {
    const deck =
      decks[edition()] ?? (await attempt("notepad_deck", draft.typed?.[0] ?? deckAsText(Object.values(decks)[0])));
    if (deck instanceof Refusal) return refuse(deck.message);
    const table = described(draft, deck, before());
    const names = table.players.map(({ name }) => name);
    onShape([deck, names, table.me], () => fill(dependent, names.length > 1 && dependentFields(table, draft, set)));
    if (names.length === 0) return fill(remark) ?? null;
    const outline = await attempt("notepad_outline", { ...table, events: [] });
    if (outline instanceof Refusal) return refuse(outline.message);
    for (const input of dependent.querySelectorAll("[data-seat]"))
      input.setAttribute("placeholder", sizeInWords(outline.sizes[Number(input.getAttribute("data-seat"))]));
    onRules([deck, outline.place, outline.all_show], () => fill(rules, ruleFields(table, outline, set)));
    if (!table.me && draft.me?.[0] !== ONLOOKER) return refuse(t("setup.choose_yourself"));
    const count = Number(draft["up before"]?.[0]);
    if (count > (table.leftovers?.face_up?.length ?? 0))
      return refuse(
        t("setup.face_up_again", { count }),
        button(t("setup.fewer_face_up"), () => set({ "up before": ["0"] })),
      );
    fill(remark, h("p", {}, remarksOn(table, outline, draft, before())));
    // What the form shows is what holds from now on.
    return { deck, rules: { all: outline.all_show ? ["on"] : [], place: [outline.place] } };
  }

  /** Each review waits for the one before it, so that the last one shows what was typed last.
   * @type {ReturnType<typeof review>} */
  let reviewed = Promise.resolve(null);
  function reviewAgain() {
    reviewed = reviewed.catch(() => null).then(() => insist(review, left));
    return reviewed;
  }

  async function submit() {
    const sound = await reviewAgain();
    // On a failing connection the review comes late, and the form may have been cancelled.
    if (!element.isConnected) return;
    if (sound) await done({ ...draft, ...sound.rules }, sound.deck);
    else remark.scrollIntoView({ block: "center" });
  }

  const names = textBox(draft.names?.[0] ?? "", (text) => set({ names: [text] }), {
    required: true,
    size: 40,
    placeholder: t("setup.names_example"),
  });
  const verb = key === "new" ? t("setup.start") : t("setup.save");
  const element = form(
    submit,
    deckPart,
    line(field(t("setup.names"), names)),
    dependent,
    rules,
    remark,
    line(h("button", PRIMARY, verb), cancel && button(t("cancel"), cancel)),
  );
  drawDeck();
  reviewAgain();
  return element;
}
