// The notepad page's own model, driven through seeded games whose table is set up wrongly and then fixed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chosenIn, entryOf, NOBODY, withCard } from "../../web/js/notepad/entry.js";
import { described, tableDraft } from "../../web/js/notepad/table.js";
import { askService, seeded } from "./world.js";

const GAMES = 60;
const DECK = {
  who: ["Cat", "Dog", "Owl", "Elk"],
  what: ["Pie", "Bun", "Jam", "Tea"],
  room: ["Den", "Hut", "Loft", "Yard", "Barn"],
};

function randomGame(below) {
  const names = ["Ann", "Bo", "Cy", "Di"].slice(0, 3 + below(2));
  const take = (cards) => cards.splice(below(cards.length), 1)[0];
  const rest = Object.values(DECK).flatMap((cards) => cards.toSpliced(below(cards.length), 1));
  const hands = Object.fromEntries(names.map((name) => [name, []]));
  for (let seat = below(4); rest.length > 0; seat++) hands[names[seat % names.length]].push(take(rest));
  const turns = Array.from({ length: 4 + below(6) }, () => {
    const seat = below(names.length);
    const cards = Object.values(DECK).map((cards) => cards[below(cards.length)]);
    const asked = [...names.slice(seat + 1), ...names.slice(0, seat)];
    return { by: names[seat], cards, shower: asked.find((name) => cards.some((card) => hands[name].includes(card))) };
  });
  const me = names[below(names.length)];
  return { names, me, hand: hands[me], turns };
}

const form = ({ names, me, hand }) => ({
  names: [names.join(", ")],
  me: [me],
  hand,
  mine: [`${hand.length}`],
  all: [],
});

/** Taps each turn in, under the names that the table has. */
function entered(notepad, turns, spelt = (name) => name) {
  const events = turns.map(({ by, cards, shower }) => {
    const draft = cards.reduce((draft, card) => withCard(notepad, draft, spelt(card)), { by: [spelt(by)] });
    const answer = { showed: [shower ? spelt(shower) : NOBODY], [`shown ${spelt(shower)}`]: [""] };
    return entryOf(notepad, chosenIn(notepad, { ...draft, ...answer }, null));
  });
  return JSON.parse(JSON.stringify({ ...notepad, events }));
}

/** Each gives the form and the deck with a slip, how names are spelt there, and what the person then changes. */
const SLIPS = {
  "another player as oneself": (game) => ({
    wrong: { me: [game.names.find((name) => name !== game.me)] },
    fix: { me: [game.me] },
  }),
  "two seats swapped": ({ names }) => ({
    wrong: { names: [[names[1], names[0], ...names.slice(2)].join(", ")] },
    fix: { players: names },
  }),
  "a player misspelt": ({ names, me }) => ({
    spelt: (name) => (name === me ? "Typo" : name),
    wrong: { names: [names.join(", ").replace(me, "Typo")], me: ["Typo"] },
    fix: { "name Typo": [me] },
  }),
  "a card of one's own misspelt": ({ hand }) => ({
    spelt: (name) => (name === hand[0] ? "Typo" : name),
    wrong: { hand: ["Typo", ...hand.slice(1)] },
    fix: {},
  }),
  "a card left out of the hand": ({ hand }) => ({ wrong: { hand: hand.slice(1) }, fix: { hand } }),
  "every holder shows": () => ({ wrong: { all: ["on"] }, fix: { all: [] } }),
};

test("once its table is fixed, a game has the marks of a clean entry", async () => {
  async function marks(notepad) {
    const { clash, report } = (await askService({ call: "notepad_analyse", body: notepad })).body;
    const { holds, deals, odds } = (!clash && report) || {};
    return { holds, deals, odds };
  }
  const mattered = new Set();
  for (let seed = 1; seed <= GAMES; seed++) {
    const game = randomGame(seeded(seed));
    const clean = await marks(entered(described(form(game), DECK), game.turns));
    assert.ok(clean.deals > 0);
    for (const [name, slip] of Object.entries(SLIPS)) {
      const { wrong, fix, spelt = (name) => name } = slip(game);
      const deck = Object.fromEntries(Object.entries(DECK).map(([category, cards]) => [category, cards.map(spelt)]));
      const before = entered(described({ ...form(game), ...wrong }, deck), game.turns, spelt);
      const seats = before.players.map(({ name }) => name);
      const after = described({ ...tableDraft(before, seats, [], true), ...fix }, DECK, { notepad: before, seats });
      assert.deepEqual(await marks(after), clean, `game ${seed}, with ${name}`);
      if (!mattered.has(name) && JSON.stringify(await marks(before)) !== JSON.stringify(clean)) mattered.add(name);
    }
  }
  assert.deepEqual([...mattered].sort(), Object.keys(SLIPS).sort());
});
