// Today's code and puzzles on the home page. What was done on which day follows from the stored results.

import { h } from "./core/nodes.js";
import { addressOf, dailyPuzzle, nameOf } from "./puzzles/progress.js";
import { icon } from "./ui/art.js";
import { button, line, QUIET, soft } from "./ui/controls.js";
import { toShow } from "./ui/dialogs.js";
import { copyable } from "./ui/share.js";
import { dayInWords, dayOf, t } from "./words.js";

/** @import { State } from "./core/state.js" */

/** `docs/storage.md` fixes this form, so the home page need not wait for the engine. @param {string} day */
const codeOf = (day) => `4x6-D${day}`;

/** @param {State} state @param {string} day */
function challenges({ stored: { mastermind, puzzles } }, day) {
  const [guesses, isHinted] = [mastermind.results[codeOf(day)], mastermind.hinted?.includes(codeOf(day))];
  const code = {
    title: t("today.code"),
    href: `#/mastermind/${codeOf(day)}`,
    counts: guesses > 0 && !isHinted,
    result:
      guesses === undefined
        ? ""
        : guesses === 0
          ? "✗"
          : t(isHinted ? "today.hinted" : "today.guesses", { count: guesses }),
  };
  const puzzle = (/** @type {"mastermind" | "clue"} */ game) => {
    const seed = dailyPuzzle(puzzles, game, day);
    const counts = Boolean(puzzles.solved[nameOf(seed)]);
    return { title: t(`today.${game}`), href: addressOf(seed), counts, result: counts ? t("puzzles.level", seed) : "" };
  };
  return [code, puzzle("mastermind"), puzzle("clue")];
}

/** Days in a row on which any of them was solved. Today does not end it, as there is still time. @param {State} state */
function streak(state) {
  const date = new Date(state.now);
  const isDone = () => challenges(state, dayOf(date.getTime())).some(({ counts }) => counts);
  let days = Number(isDone());
  for (date.setDate(date.getDate() - 1); isDone(); date.setDate(date.getDate() - 1)) days++;
  return days;
}

/** It has no guess and no card. @param {State} state */
function sharing(state) {
  const [done, count] = [challenges(state, dayOf(state.now)).filter(({ result }) => result), streak(state)];
  const parts = [
    `Deduce, ${dayInWords(state.now)}`,
    ...done.map(({ title, result }) => `${title}: ${result}`),
    count > 1 && t("today.streak", { count }),
    !state.device.isLocal && state.device.address,
  ];
  return { title: t("today.share"), body: () => copyable(state, t("today.result"), parts.filter(Boolean).join(" · ")) };
}

/** @param {State} state */
export function today(state) {
  const [all, count] = [challenges(state, dayOf(state.now)), streak(state)];
  const tile = (/** @type {(typeof all)[0]} */ { title, href, counts, result }) =>
    h(
      "a",
      { class: result ? "button" : "button daily", href },
      title,
      result && h("small", {}, counts && icon("tick"), result),
    );
  return h(
    "section",
    { class: "box today" },
    h("div", { class: "line spread" }, h("h2", {}, t("today.title")), soft(dayInWords(state.now))),
    h("div", { class: "tiles" }, all.map(tile)),
    line(
      count > 0 && h("b", {}, t("today.streak", { count })),
      all.some(({ result }) => result) && button(t("today.share"), toShow(sharing), QUIET),
      h("a", { href: "#/puzzles" }, t("puzzles.all")),
    ),
  );
}
