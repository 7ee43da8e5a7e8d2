// How to play: all of it on request, and in a first game a sentence at a time.

import { h } from "../core/nodes.js";
import { to } from "../core/state.js";
import { iconButton } from "../ui/art.js";
import { button, line, PRIMARY, QUIET } from "../ui/controls.js";
import { closeTop } from "../ui/dialogs.js";
import { t } from "../words.js";
import { cardBack } from "./cards.js";
import { showNotes } from "./following.js";
import { changeSettings, settings } from "./settings.js";

/** @import { Question } from "../service.js" */
/** @import { AtTable } from "./following.js" */

/** @param {AtTable} state */
export function howToPlay({ table }) {
  const game = table.setup?.game;
  const withCards = [
    t("how.goal"),
    game === "speed" ? t("how.speed") : t("how.move"),
    t("how.suggest"),
    t("how.accuse"),
  ];
  const body = () => [
    game !== "race" && h("div", { class: "fan" }, cardBack(), cardBack(), cardBack()),
    (game === "race" ? [t("how.race"), t("how.move")] : withCards).map((rule) => h("p", {}, rule)),
    line(button(t("rules.got_it"), to(closeTop), PRIMARY)),
  ];
  return { title: t("how_to_play"), body };
}

/** Nothing once such a question has been answered, or tips are turned off. @param {AtTable} state @param {Question} question */
function topicOf(state, question) {
  const [{ kind }, game, { taught }] = [question, state.table.setup?.game, settings(state)];
  if (question.kind === "move" && question.destinations.every((spot) => spot.kind !== "room")) return null;
  const topic =
    game === "race" && kind === "declare" ? "race" : game === "speed" && kind === "suggest" ? "speed" : kind;
  return taught.includes("all") || taught.includes(topic) ? null : topic;
}

/** @param {AtTable} state @param {Question} question */
export function tip(state, question) {
  const topic = topicOf(state, question);
  const skipAll = iconButton("close", t("tip.skip"), to(changeSettings, { taught: ["all"] }));
  const opener = topic === "accuse" && button(t("tip.see_notepad"), to(showNotes, true), QUIET);
  return topic && h("div", { class: "tip" }, h("p", {}, t(`tip.${topic}`)), opener, skipAll);
}

/** @param {AtTable} state @param {Question} question that has been answered */
export function noteTaught(state, question) {
  const topic = topicOf(state, question);
  return topic ? changeSettings(state, { taught: [...settings(state).taught, topic] }) : state;
}
