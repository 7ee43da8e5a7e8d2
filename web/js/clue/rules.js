// How to play: all of it on request, and in a first game a sentence at a time.

import { iconButton } from "../art.js";
import { dialog } from "../dialogs.js";
import { button, h, line, PRIMARY } from "../dom.js";
import { t } from "../words.js";
import { cardBack } from "./cards.js";
import { changeSettings, settings } from "./settings.js";

/** @import { Question } from "../service.js" */

/** @param {string} game */
export function howToPlay(game) {
  const withCards = [
    t("how.goal"),
    game === "speed" ? t("how.speed") : t("how.move"),
    t("how.suggest"),
    t("how.accuse"),
  ];
  return dialog(t("how_to_play"), (close) => [
    game !== "race" && h("div", { class: "fan" }, cardBack(), cardBack(), cardBack()),
    (game === "race" ? [t("how.race"), t("how.move")] : withCards).map((rule) => h("p", {}, rule)),
    line(button(t("rules.got_it"), close, PRIMARY)),
  ]);
}

/** @param {string} game @param {Question} question */
const topicOf = (game, { kind }) =>
  game === "race" && kind === "declare" ? "race" : game === "speed" && kind === "suggest" ? "speed" : kind;

/** Nothing once such a question has been answered, or tips are turned off. @param {string} game @param {Question} question */
export function tip(game, question) {
  const { taught } = settings();
  const topic = topicOf(game, question);
  if (taught.includes("all") || taught.includes(topic)) return null;
  const skipAll = () => {
    changeSettings({ taught: ["all"] });
    element.remove();
  };
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "tip" },
    h("p", {}, t(`tip.${topic}`)),
    iconButton("close", t("tip.skip"), skipAll),
  );
  return element;
}

/** @param {string} game @param {Question} question that has been answered */
export function noteTaught(game, question) {
  const { taught } = settings();
  if (!taught.includes(topicOf(game, question))) changeSettings({ taught: [...taught, topicOf(game, question)] });
}
