// What several tests do on their way.

import { t } from "../../web/js/words.js";
import { nodesIn } from "./screen.js";
import { browser } from "./world.js";

/** The first of `players` is you, if there is a `hand`. `deck` is an edition, or typed cards. */
export async function fillInTable(tab, players, hand = [], deck = null) {
  if (deck) await tab.set("Edition", deck.includes(":") ? "My own cards" : deck);
  if (deck?.includes(":")) await tab.set("One category on each line", deck);
  await tab.set(/^Players in turn order/, players);
  await tab.choose("Which one is you?", hand.length > 0 ? players.split(",")[0] : "Nobody, I’m just watching");
  for (const card of hand) await tab.choose("Your hand", card);
}

export async function startNotepad(tab, ...table) {
  await fillInTable(tab, ...table);
  await tab.tap("Start the notepad");
}

export const PEOPLE = { bots: [null, "a person here"], names: ["Ann", "Bo"] };

/** Opens a table of Clue for three, in a new tab. */
export async function openTable(world, storage, choices = {}) {
  const play = { game: "full", size: 3, you: "Scarlet", bots: [], ...choices };
  storage.setItem("deduce.lobby", JSON.stringify({ version: 1, data: { play } }));
  const tab = await world.open("#/clue/new", storage);
  await tab.tap(t("play"));
  return tab;
}

export const cardsIn = (tab, classes) =>
  nodesIn(tab.all(classes)).flatMap(({ attributes }) => (/^card /.test(attributes.class) && attributes["aria-label"]) || []);

export const handOf = (tab) => cardsIn(tab, "hand");

/** Ann opens a table for friends, and each of `guests` joins it. Gives all their tabs. */
export async function meet(world, guests, game = "Clue") {
  const phone = (address) => world.open(address, browser({ table: { taught: ["all"] } }));
  const host = await phone("#/clue/friends");
  await host.set("Your name", "Ann");
  await host.choose("Game", game);
  await host.tap("Get a link");
  const tabs = [host];
  for (const name of guests) {
    tabs.push(await phone(host.address));
    await tabs.at(-1).set("Your name", name);
    await tabs.at(-1).tap("Join");
  }
  return tabs;
}
