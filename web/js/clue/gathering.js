// A table before its first game: the host's invitation, and guests choosing a name and a token.

import { ask, insist } from "../ask.js";
import { button, card, chips, confirmed, count, fill, form, h, line, values } from "../dom.js";
import { share } from "../share.js";
import { load, save } from "../storage.js";
import { GAMES, nameField } from "./new-game.js";
import { tokenPeg } from "./panels.js";
import { keepSeat, keysFor, newKey } from "./seats.js";

/** @import { Arrangement, Party, Sitter } from "../service.js" */

/** @param {string} table @param {Arrangement} change */
export async function arrange(table, change) {
  await ask("clue_arrange", { table, keys: keysFor(table), change });
}

/** @param {Sitter} sitter */
const isOpen = (sitter) => sitter.name === "";

/** It is drawn once, so that news of other guests never interrupts typing. @param {string} table */
function joinForm(table) {
  let name = load("name", "");
  /** @type {Sitter[]} */
  let sitters = [];
  const tokens = h("div");
  /** @param {HTMLFormElement} filled */
  async function join(filled) {
    const [key = newKey()] = keysFor(table);
    keepSeat(table, { keys: [key] });
    const seat = sitters.findIndex(({ token }) => token === values(filled, "token")[0]);
    await arrange(table, { kind: "join", seat, name, key });
    save("clue", table);
  }
  const typed = (/** @type {string} */ text) => {
    name = text;
    save("name", name);
  };
  const element = form(
    join,
    line(nameField("Your name", name, typed)),
    tokens,
    h("button", { class: "primary" }, "Take this chair"),
  );
  /** @param {Sitter[]} latest */
  function update(latest) {
    sitters = latest;
    const free = sitters.filter((sitter) => sitter.is_yours || !sitter.is_person).map(({ token }) => token);
    const wishes = [
      ...values(element, "token"),
      ...[sitters.find(({ is_yours }) => is_yours), sitters.find(isOpen)].map((sitter) => sitter?.token),
    ];
    fill(
      tokens,
      free.length > sitters.filter(isOpen).length &&
        h("p", { class: "soft" }, "If you choose a bot’s token, the bot takes another."),
      chips("Your token", "radio", "token", free, [wishes.find((wish) => wish && free.includes(wish))]),
    );
  }
  return { element, update };
}

/** @param {string} table @param {Party} party */
const chairRows = (table, { sitters, is_host }) =>
  sitters.map((sitter, seat) => {
    const { token, name, is_person, is_yours, is_away } = sitter;
    const note = is_yours ? "this device" : is_away ? "away" : !is_person && !isOpen(sitter) && "bot";
    const free = () => arrange(table, { kind: "free", seat });
    return h(
      "li",
      {},
      tokenPeg(token, seat),
      `${token}: ${name || "free"}`,
      h("span", { class: "soft" }, note),
      is_host &&
        !is_yours &&
        name &&
        button("Free", free, { "aria-label": `Free ${token}’s chair`, "data-key": token }),
    );
  });

/** @param {string} table @param {Party} party */
function startButton(table, { sitters }) {
  const open = sitters.filter(isOpen).length;
  const warning = `${count(open, "chair")} still free. Bots take what is free, and nobody can join later.`;
  const start = async () =>
    (open === 0 || (await confirmed("Deal now?", warning, "Deal now"))) && arrange(table, { kind: "deal" });
  return button("Deal", start, { class: open === 0 && "primary" });
}

/** Returns when the game has begun, or the table is closed.
 * @param {HTMLElement} root @param {string} table @param {AbortSignal} left */
export async function gathering(root, table, left) {
  const joining = joinForm(table);
  const top = h("div");
  const chairs = h("div");
  let drawn = "";
  let role = "";

  /** @param {Party} party */
  function draw(party) {
    const isSeated = party.sitters.some(({ is_yours }) => is_yours);
    const cards = {
      host: () => card("Invite your guests", share("They scan the code, or open this link", `#/clue/${table}`, left)),
      guest: () =>
        card(
          "You have a chair",
          h("p", {}, "The game begins here when the host deals."),
          h("details", {}, h("summary", {}, "Change your name or token"), joining.element),
        ),
      newcomer: () => card("Join this table", joining.element),
      onlooker: () => card("The table is full", h("p", {}, "You can watch here once the game begins.")),
    };
    const now = party.is_host ? "host" : isSeated ? "guest" : party.sitters.some(isOpen) ? "newcomer" : "onlooker";
    if (now !== role) fill(top, cards[now]());
    role = now;
    joining.update(party.sitters);
    const list = h("ul", { class: "players" }, chairRows(table, party));
    fill(chairs, card(GAMES[party.game], list, party.is_host && line(startButton(table, party))));
  }

  fill(root, h("div", { class: "columns" }, top, chairs));
  /** @type {number | null} */
  let revision = null;
  for (;;) {
    const keys = keysFor(table);
    const look = () => ask("clue_table", { table, keys, seat: null, from: 0, revision });
    /** @type {import("../service.js").News | null} */
    const news = await insist(look, left);
    if (!news?.party || news.setup) return;
    // News that was asked for before this device had its key does not know its chair.
    const isCurrent = keys.length === keysFor(table).length;
    revision = isCurrent ? news.revision : null;
    if (!isCurrent || drawn === JSON.stringify(news.party)) continue;
    drawn = JSON.stringify(news.party);
    draw(news.party);
  }
}
