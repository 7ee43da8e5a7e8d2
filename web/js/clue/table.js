// The screen of one game of Clue, which may be live, logged or a person's own.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { icon, iconButton } from "../ui/art.js";
import { button, checkbox, line, QUIET } from "../ui/controls.js";
import { menuItem, menuLink, toShow } from "../ui/dialogs.js";
import { soundSwitch } from "../ui/sounds.js";
import { bar } from "../ui/stage.js";
import { t } from "../words.js";
import { isOpen } from "./answering.js";
import { cardBack, cardFace } from "./cards.js";
import { afterGame, companyMenu, notices, offerToLend, uncoverButton, waiting } from "./company.js";
import { controls } from "./controls.js";
import { endingInWords, reviewButton } from "./ending.js";
import { answerInWords, happeningInWords, historyList, isBy, missedBy } from "./events.js";
import { floor } from "./floor.js";
import { alter, cover, ownSeats, showNotes } from "./following.js";
import { notes } from "./notes.js";
import { frameOf, isDealing, moveTo, past, present, speedControl } from "./playback.js";
import { playerList, playerStrip } from "./players.js";
import { howToPlay, tip } from "./rules.js";
import { changeSettings, settings } from "./settings.js";
import { spotlight } from "./spotlight.js";
import { FIRST, goTo, headline, turn } from "./turn.js";

/** @import { Child } from "../core/nodes.js" */
/** @import { Setup } from "../service.js" */
/** @import { AtTable, Table } from "./following.js" */

/** @param {Table} table */
const sceneOf = ({ cast, setup }) => ({ cast, rooms: setup?.floor.rooms ?? [] });

/** @param {AtTable} state */
const skip = (state) => (present(state.table) || isDealing(state.table) ? state : moveTo(state, Infinity));

/** @param {AtTable} state @param {number} seat */
const takeUpCards = (state, seat) => alter(state, { dealsSeen: [...state.table.dealsSeen, seat] });

/** A person with cards is spared the walks, which would bury the suggestions. @param {Table} table */
const history = (table) =>
  historyList(
    sceneOf(table),
    table.frames,
    past(table).filter(({ happening }) => happening.kind !== "walk" || !table.setup?.notepad),
  );

/** @param {AtTable} state */
const wholeHistory = ({ table }) => ({ title: t("clue.history"), body: () => history(table) });

/** @param {AtTable} state @param {{seat: number | null}} data */
const sinceLastTurn = ({ table }, { seat }) => ({
  title: t("clue.since_title"),
  body: () => historyList(sceneOf(table), table.frames, missedBy(past(table), seat)),
});

/** @param {AtTable} state */
function players({ table }) {
  const offer = (/** @type {number} */ seat) => table.page === "clue" && offerToLend(table, seat);
  const [party, isRace] = [table.news?.party ?? null, table.setup?.game === "race"];
  return { title: t("clue.players"), body: () => playerList(sceneOf(table), frameOf(table), party, isRace, offer) };
}

/** A replay's id is its table's, a dot and the game's number. @param {Table} table */
export const backToTable = ({ id }) => id.includes(".") && menuLink(t("company.back"), `#/clue/${id.split(".")[0]}`);

/** @param {AtTable} state */
function menu(state) {
  const [{ page, setup }, { isAuthor, coordinates }] = [state.table, settings(state)];
  const ways = {
    clue: () => companyMenu(state),
    replay: () => backToTable(state.table) || menuLink(t("new_game"), "#/clue/new"),
    watch: () => menuLink(t("watch.another"), "#/watch"),
    live: () => menuLink(t("page.watch"), "#/watch"),
  };
  const showCoordinates = (/** @type {boolean} */ coordinates) => to(changeSettings, { coordinates });
  return [
    menuItem(t("clue.history"), toShow(wholeHistory)),
    menuItem(t("clue.players"), toShow(players)),
    menuItem(t("how_to_play"), toShow(howToPlay)),
    ways[page](),
    line(
      page === "clue" && speedControl(state),
      setup?.game !== "speed" &&
        (page !== "clue" || isAuthor || coordinates) &&
        checkbox(t("clue.coordinates"), coordinates, showCoordinates),
    ),
    page === "clue" && soundSwitch(state),
  ];
}

/** @param {AtTable} state @param {Setup} setup */
function prompt(state, { you }) {
  const { table } = state;
  const [news, isPlayed] = [present(table), table.page === "clue"];
  /** Each has elements of its own, so that it is given the keyboard. @param {string | number} key @param {Child} content */
  const named = (key, content, isSent = false) => h("div", { key, class: isSent ? "prompt sent" : "prompt" }, content);
  if (isDealing(table) && you !== null) {
    const begin = button(t("clue.begin"), to(takeUpCards, you), FIRST);
    return named("deal", [headline(t("clue.your_cards")), h("p", {}, t("clue.dealt")), line(begin)]);
  }
  if (news?.ending)
    return named("end", [
      endingInWords(table, news.ending),
      isPlayed ? afterGame(table, news) : line(reviewButton(table)),
    ]);
  if (!news?.asked) return named("wait", news && isPlayed && waiting(table, news));
  const { asked, awaited: seat } = news;
  const count = missedBy(past(table), seat).length;
  const aside = count > 0 && button(t("clue.since", { count }), toShow(sinceLastTurn, { seat }), QUIET);
  return named(asked.prompt, [tip(state, asked.question), turn(state, asked, aside)], !isOpen(table, asked.prompt));
}

/** The line under the board. While a person is asked, it has only what the question does not say.
 * @param {AtTable} state @param {Setup} setup */
function newsLine(state, { you }) {
  const { table } = state;
  const [frame, news, scene] = [frameOf(table), present(table), sceneOf(table)];
  const [{ happening }, kind] = [frame, news?.asked?.question.kind];
  if (isDealing(table)) return h("b", {}, t("clue.crime"));
  if (news?.ending) return null;
  // Whether it is right, the envelope will tell.
  if (happening.kind === "accusation" && happening.correct && table.page === "clue") return t("event.opening");
  if (you !== null && frame.out[you] && isBy(frame, you)) return h("span", { class: "bad" }, t("clue.you_are_out"));
  if (kind === "accuse" && happening.kind === "suggestion" && isBy(frame, you))
    return answerInWords(table.cast, happening);
  const missed = kind === "declare" && missedBy(past(table), you).at(-1);
  if (kind) return missed && happeningInWords(scene, missed.happening);
  const end = happening.kind === "walk" && settings(state).coordinates && happening.path.at(-1);
  return [happeningInWords(scene, happening), end && end.kind === "corridor" && ` (${t("turn.square", end)})`];
}

/** The hand, and the button that opens the notepad over the board. @param {Table} table */
function handRow({ setup, showsNotes }) {
  const hand = setup?.notepad?.hand;
  if (!hand) return h("div", { class: "hand", "aria-hidden": "true" }, cardBack(), cardBack(), cardBack());
  const label = [icon(showsNotes ? "close" : "pad"), h("span", {}, t("nav.notepad"))];
  return h(
    "div",
    { class: "hand", role: "group", "aria-label": t("clue.hand") },
    hand.map((card) => cardFace(card)),
    button(label, to(showNotes, !showsNotes), { class: "opener", "aria-expanded": `${showsNotes}` }),
  );
}

/** "Skip" lies in a corner where nothing else ever does, as it goes without warning.
 * @param {AtTable} state @param {Setup} setup @param {number | null} active */
function felt(state, { game, you, floor: plan }, active) {
  const { table } = state;
  const [news, isPlayed] = [present(table), table.page === "clue"];
  const { prompt = 0, question } = news?.asked ?? {};
  const ticked = you ?? active ?? news?.ending?.winner ?? null;
  const isOut = you !== null && frameOf(table).out[you];
  const skipping = isOut && table.news?.ending ? t("clue.skip_to_end") : t("clue.skip");
  const board =
    game !== "speed" &&
    floor(plan, table, {
      hasCoordinates: settings(state).coordinates,
      visited: game === "race" && ticked !== null ? frameOf(table).visited[ticked] : [],
      move: question?.kind === "move" ? question : null,
      goTo: (spot) => goTo(prompt, spot),
    });
  return h(
    "div",
    {
      class: board ? "felt" : "felt bare",
      onclick: isPlayed && table.news?.party && ownSeats(table).length < 2 ? to(skip) : undefined,
    },
    board,
    spotlight(table),
    isPlayed && uncoverButton(table),
    isPlayed && !news && !isDealing(table) && button(skipping, to(skip), { class: "skip", autofocus: true }),
  );
}

/** @param {AtTable} state @param {Setup} setup @param {Child} footer */
export function gameScreen(state, setup, footer = null) {
  const [{ table }, { game, notepad }] = [state, setup];
  const [frame, news, isPlayed] = [frameOf(table), present(table), table.page === "clue"];
  const active = news ? news.awaited : "seat" in frame.happening ? frame.happening.seat : null;
  const strip = h("ol", { class: "strip" }, playerStrip(sceneOf(table), frame, active, game === "race"));
  return h(
    "div",
    {
      key: `${table.id} ${table.number}`,
      class: table.showsNotes ? "stage mansion with-notes" : "stage mansion",
      onkeydown: (/** @type {string} */ key) => key === "Escape" && to(showNotes, false),
    },
    bar(t("page.clue"), strip, menu, table.seat !== null && iconButton("hide", t("company.cover"), to(cover))),
    felt(state, setup, active),
    h(
      "div",
      { class: "desk" },
      isPlayed && notices(table),
      h("p", { class: "news", role: "status" }, newsLine(state, setup)),
      prompt(state, setup),
      !isPlayed && controls(state),
      footer,
    ),
    isPlayed && game !== "race" && handRow(table),
    notepad
      ? notes(state, notepad)
      : h(
          "div",
          { key: "log", class: "log", tabindex: 0, role: "group", "aria-label": t("clue.history") },
          history(table),
        ),
  );
}
