// The form for the table: the cards, the players and one's own hand.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import {
  button,
  checkbox,
  chips,
  details,
  field,
  form,
  line,
  list,
  PRIMARY,
  QUIET,
  select,
  soft,
  textBox,
  whenAnswered,
} from "../ui/controls.js";
import { sentences, t } from "../words.js";
import { draftIn, withDraft } from "./book.js";
import { cardName, sizeInWords } from "./grid.js";
import {
  addPlayer,
  categoryInWords,
  chooseDeck,
  fillIn,
  formIn,
  movePlayer,
  saveTable,
  verdictOnForm,
} from "./setting-up.js";
import { described, playersIn, renamings, SPECTATOR, TYPED } from "./table.js";

/** @import { Notepad, Outline } from "../service.js" */
/** @import { Option } from "../ui/controls.js" */
/** @import { Draft } from "./book.js" */
/** @import { Noting } from "./page.js" */

/** @param {string} key */
const setting = (key) => (/** @type {string | string[]} */ value) => to(fillIn, { [key]: [value].flat() });

/** @param {string} label @param {string} value @param {(text: string) => import("../core/state.js").Message} typed @param {string} [placeholder] */
const countField = (label, value, typed, placeholder) =>
  field(label, textBox(value, typed, { type: "number", min: 0, max: 64, placeholder }));

/** @param {Draft} draft */
function playerFields(draft) {
  /** @param {string} id @param {number} seat */
  function row(id, seat) {
    const [name, number] = [draft[`name ${id}`]?.[0] ?? "", seat + 1];
    return h(
      "li",
      { key: id, class: "player-row" },
      textBox(name, setting(`name ${id}`), { required: true, "aria-label": t("within.player", { number }) }),
      iconButton("up", t("setup.move_up", { name }), to(movePlayer, id, -1), { disabled: seat === 0 }),
      iconButton("close", t("setup.remove_player", { name }), to(movePlayer, id, 0)),
    );
  }
  if (draft.players)
    return [list(draft.players.map(row), "ol"), line(button(t("setup.add_player"), to(addPlayer), QUIET))];
  const attributes = { required: true, size: 40, placeholder: t("setup.names_example") };
  return line(field(t("setup.names"), textBox(draft.names?.[0] ?? "", setting("names"), attributes)));
}

/** The controls that depend on the cards and the players.
 * @param {Noting} state @param {Notepad} notepad @param {Draft} draft @param {Outline | undefined} outline */
function dependentFields(state, { categories, players, me, hand = [], leftovers }, draft, outline) {
  const cards = Object.values(categories)
    .flat()
    .map((card) => /** @type {Option} */ ([card, cardName(card)]));
  const rows = playersIn(draft);
  /** @param {(typeof rows)[0]} player @param {number} seat */
  function size({ id, name }, seat) {
    const [isMe, usual] = [name === me, outline?.sizes[seat]];
    const typed = (/** @type {string} */ text) =>
      to(fillIn, { [`size ${id}`]: [text], ...(isMe && { mine: undefined }) });
    const value = draft[`size ${id}`]?.[0] || (isMe && draft.mine?.[0]) || "";
    return countField(
      isMe ? t("setup.your_size") : t("setup.size_of", { name }),
      value,
      typed,
      usual && sizeInWords(usual),
    );
  }
  /** @type {Option[]} */
  const people = [
    ...rows.filter(({ name }) => name).map(({ id, name }) => /** @type {Option} */ ([id, name])),
    [SPECTATOR, t("setup.spectator")],
  ];
  const undealt = [
    line(countField(t("setup.face_down"), draft.down?.[0] ?? "0", setting("down"))),
    soft(t("setup.two_players")),
    chips(t("setup.face_up"), "checkbox", cards, leftovers?.face_up ?? [], setting("up")),
  ];
  const hasSizes = players.some(({ cards }) => cards !== undefined);
  return [
    chips(t("setup.which_is_you"), "radio", people, draft.me ?? [], setting("me")),
    me !== undefined && chips(t("clue.hand"), "checkbox", cards, hand, setting("hand")),
    details(state, t("setup.sizes"), [line(rows.map(size)), soft(t("setup.sizes_about"))], hasSizes),
    details(state, t("setup.leftovers"), undealt, Boolean(leftovers) || Number(draft["up before"]?.[0]) > 0),
  ];
}

/** @param {Notepad} notepad @param {Outline} outline */
function ruleFields({ categories, place, all_show }, outline) {
  const places = Object.keys(categories).map((name) => /** @type {Option} */ ([name, categoryInWords(name)]));
  return line(
    field(t("setup.place"), select(places, place ?? outline.place, setting("place"))),
    checkbox(t("setup.all_show"), all_show ?? outline.all_show, (isOn) => to(fillIn, { all: isOn ? ["on"] : [] })),
  );
}

/** All that the form takes for granted, or is still unsure of. @param {Noting} state @param {Draft} draft */
function remarks(state, draft) {
  const { table, outline, fault, lacksFaceUp } = verdictOnForm(state);
  if (!table || !outline)
    return [
      h("p", { class: "warning" }, fault || null),
      lacksFaceUp && button(t("setup.fewer_face_up"), to(fillIn, { "up before": ["0"] })),
    ];
  const [renamed, own] = [renamings(state.stored.notepad, table.categories, draft), outline.own_hand];
  const cards = Object.values(table.categories).flat();
  const dropped = [...(draft.hand ?? []), ...(draft.up ?? [])].filter(
    (card) => !cards.includes(card) && !renamed.cards.has(card),
  );
  const text = sentences(
    own && t("setup.marked", { marked: own.marked, size: sizeInWords(own.size) }),
    dropped.length > 0 && t("setup.dropped", { cards: dropped }),
    ...[...renamed.players, ...renamed.cards].map(([old, next]) => t("setup.renamed", { old, next })),
  );
  return h("p", {}, text || null);
}

/** The fields follow the last deck and outline that the service has given, so that they stay while it is asked again.
 * @param {Noting} state */
export function tableForm(state) {
  const [{ name, draft, decks, edition, typed }, book] = [formIn(state), state.stored.notepad];
  const [deck, outline] = [edition?.deck ?? state.typedDeck, state.tableOutline];
  const table = deck && described(draft, deck, book);
  const options = [...decks, { value: TYPED, label: t("setup.typed") }].map(
    ({ value, label }) => /** @type {Option} */ ([value, label]),
  );
  const showFault = (/** @type {HTMLElement} */ remark) =>
    state.refusedSaves > 0 && remark.scrollIntoView({ block: "center" });
  return form(
    to(saveTable, book.game, draftIn(state, name)),
    line(
      field(
        t("setup.edition"),
        select(options, edition?.value ?? TYPED, (value) => to(chooseDeck, value)),
      ),
      edition && button(t("setup.edit_cards"), to(chooseDeck, TYPED), QUIET),
    ),
    !edition &&
      field(t("setup.one_per_line"), h("textarea", { rows: 7, cols: 70, value: typed, oninput: setting("typed") })),
    playerFields(draft),
    table &&
      table.players.length > 1 && [
        dependentFields(state, table, draft, outline),
        outline && ruleFields(table, outline),
      ],
    h(
      "div",
      { role: "status", class: "remarks", whenDrawn: { key: state.refusedSaves, run: showFault } },
      whenAnswered(() => remarks(state, draft)),
    ),
    line(
      h("button", PRIMARY, name === "new" ? t("setup.start") : t("setup.save")),
      name === "table" && button(t("cancel"), to(withDraft, "table")),
    ),
  );
}
