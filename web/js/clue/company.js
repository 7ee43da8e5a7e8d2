// What a table with people adds to a game: who is waited for, the cover of a shared device, bots that stand
// in, and what can be done when the game is over.

import { ask } from "../ask.js";
import { button, card, downloadText, fill, h, line, range } from "../dom.js";
import { share } from "../share.js";
import { IS_STATIC } from "../transport.js";
import { t } from "../words.js";
import { arrange } from "./gathering.js";

/** @import { News, Party, Sitter } from "../service.js" */
/** @import { Viewpoint } from "./playback.js" */

const PRIMARY = { class: "primary" };

/** @param {Viewpoint} viewpoint @param {(seat: number) => void} lookAs shows that seat's cards on a shared device
 * @param {AbortSignal} left */
export function company({ table, keys }, lookAs, left) {
  /** @param {Party} party @param {number} seat */
  function lendButton({ is_host, sitters }, seat) {
    const { name, is_person, is_lent } = sitters[seat];
    const hasCompany = sitters.some((other, at) => at !== seat && other.is_person && !other.is_lent);
    const mayLend = is_host && is_person && !is_lent && hasCompany;
    return mayLend && button(`Let a bot play for ${name}`, () => arrange(table, { kind: "lend", seat }));
  }

  /** @param {Sitter} sitter @param {number} seat */
  const takeBackOffer = ({ name, is_yours, is_lent }, seat) =>
    is_yours &&
    is_lent &&
    h(
      "p",
      { class: "warning" },
      `A bot is playing for ${name}. `,
      button("Take the chair back", () => arrange(table, { kind: "take_back", seat }), PRIMARY),
    );

  /** @param {Party} party @param {number} seat @param {News["suggestion"]} suggestion */
  function waitingFor(party, seat, suggestion) {
    const { name, token, is_yours, is_away } = party.sitters[seat];
    const reason =
      suggestion &&
      h(
        "p",
        {},
        t("event.suggested", { ...suggestion, name: party.sitters[suggestion.seat].name }),
        ` ${name} is to show a card.`,
      );
    if (is_yours) {
      const privacy = h("p", { class: "soft" }, "Everybody else looks away now.");
      return card(
        `Pass the device to ${name}`,
        reason,
        privacy,
        line(button(`I am ${name}`, () => lookAs(seat), PRIMARY)),
      );
    }
    const absence = is_away && [h("p", { class: "warning" }, `${name} is away.`), line(lendButton(party, seat))];
    return card(`Waiting for ${name} (${token})`, reason, absence);
  }

  /** @param {Party} party */
  function afterGame({ is_host, finished }) {
    const games = () => ask("clue_log", { table, keys });
    const replay = (/** @type {number} */ game) => async () =>
      location.assign(`#/watch/${await ask("clue_replay", (await games())[game])}`);
    const saveLog = async () => downloadText("clue.jsonl", `${(await games()).join("\n")}\n`, "application/jsonl");
    const earlier = range(1, finished - 1).map((ago) =>
      button(ago === 1 ? "The game before" : `${ago} games before`, replay(finished - 1 - ago)),
    );
    return [
      line(
        is_host && button("Play again", () => arrange(table, { kind: "deal" }), PRIMARY),
        button("Replay", replay(finished - 1)),
        button("Save as a log", saveLog),
      ),
      !is_host && h("p", { class: "soft" }, "If the host deals again, the next game begins here."),
      earlier.length > 0 && h("details", {}, h("summary", {}, "Replay an earlier game"), line(earlier)),
    ];
  }

  const lendButtons = line();
  const link = !IS_STATIC && share("Anybody with this link can watch, and sees no cards", `#/clue/${table}`, left);
  const more = h("details", {}, h("summary", {}, "Chairs and onlookers"), lendButtons, link);

  return {
    /** What stands above a person's own question. @param {News} news @param {boolean} isPresent */
    banner({ party, awaited, asked, suggestion, ending }, isPresent) {
      if (!party) return null;
      const own = party.sitters.filter(({ is_yours }) => is_yours);
      const isUnderWay = isPresent && awaited !== null;
      return [
        own.length === 0 &&
          !ending &&
          h("p", { class: "soft" }, "You are watching. Nobody can join once the game has begun."),
        party.sitters.map(takeBackOffer),
        isUnderWay && !asked && waitingFor(party, awaited, suggestion),
        isUnderWay &&
          asked &&
          own.length > 1 &&
          h("p", { class: "warning" }, `Over to you, ${party.sitters[awaited].name}.`),
      ];
    },
    afterGame,
    /** What stands under the list of players. @param {Party} party */
    options(party) {
      const buttons = party.sitters.map((_, seat) => lendButton(party, seat));
      const isLastPerson = party.is_host && party.sitters.some(({ is_lent }) => is_lent) && !buttons.some(Boolean);
      fill(lendButtons, buttons, isLastPerson && "One person has to stay, or the bots would finish the game at once.");
      more.hidden = !link && !buttons.some(Boolean);
      return more;
    },
  };
}

/** @typedef {ReturnType<typeof company>} Company */
