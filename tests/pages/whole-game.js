// Plays a game of Clue to its end in whatever language is spoken, and opens everything that has sentences on the way.

import { t } from "../../web/js/words.js";
import { controlsIn } from "./screen.js";
import { openTable } from "./steps.js";
import { browser, World } from "./world.js";

const named = (tab, classes) => controlsIn(tab.all(classes));

/** `look` is called at each screen. With less `help` than "all" the player takes hints, and in the end accuses blindly. */
export async function playWholeGame(choices, help, look) {
  const storage = browser({ table: { help: { own: help }, isAuthor: true } });
  const tab = await openTable(new World(), storage, choices);
  async function use(control) {
    await tab.use(control);
    await tab.world.settle();
    look(tab);
  }
  async function open(control, ...inner) {
    await use(control);
    for (const name of [...inner, t("close")]) if (tab.screen.dialogs.length > 0 && tab.offers(name)) await use(tab.offers(name));
  }

  let turns = 0;
  for (let taps = 0; tab.all("outcome").length === 0; taps++) {
    if (taps > 1000) throw new Error(`The game does not end: ${tab.words}`);
    const [first] = named(tab, "prompt").filter(({ node }) => node.attributes.autofocus);
    const cards = named(tab, "choices").filter(({ node }) => !/marked-(out|own)/.test(node.attributes.class));
    const send = [t("turn.accuse_yes"), t("turn.accuse"), t("turn.suggest")].map((name) => tab.offers(name)).find(Boolean);
    const places = tab.controls.filter(({ name }) => name === "a place on the board");
    if (tab.offers(t("turn.end")) && ++turns % 2 === 0) {
      const cells = named(tab, "sheet").filter(({ node }) => /^(yes|no)$/.test(node.attributes.class));
      if (help === "all") await open(cells[(turns * 17) % cells.length]);
      else await open(tab.find(t("board.hint")), t("notes.explain"), t("notes.mark_it"));
    }
    if (send) await use(send);
    else if (tab.all("picker").length > 0) await use(cards[taps % cards.length] ?? named(tab, "choices")[taps % 6]);
    else if (help !== "all" && turns > 8 && tab.offers(t("turn.accuse_open"))) await use(tab.offers(t("turn.accuse_open")));
    else await use(first.name === t("turn.choose_room") ? places[taps % places.length] : first);
  }
  await open(tab.find(t("review.title")));
  await open(tab.find(t("menu")), t("clue.history"));
  return tab;
}
