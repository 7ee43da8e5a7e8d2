// Opening a table of Clue: in one tap as it was last time, or after changing it.

import { attempt, Refusal } from "../ask.js";
import {
  checkbox,
  chips,
  details,
  field,
  fill,
  form,
  h,
  line,
  problemLine,
  range,
  select,
  soft,
  textBox,
} from "../dom.js";
import { colorInWords } from "../mastermind/pegs.js";
import { load, randomId, save } from "../storage/items.js";
import { IS_STATIC } from "../transport.js";
import { t } from "../words.js";
import { ALONE, PAWN_COLORS, playerAt, portrait } from "./cast.js";
import { keepSeat } from "./seats.js";

/** @import { Option } from "../dom.js" */
/** @import { Chair, Lobby, Opponent } from "../service.js" */
/** `you` is a token, and each of `bots` a bot's name or one of the two kinds of people.
 * @typedef {{game: string, size: number, you: string, bots: string[], names?: string[], asksToShow?: boolean}} Choices */

/** By the service's names for them, with what earlier releases stored for each. */
const GAMES = { full: "The full game", speed: "Speed Clue", race: "The room race" };
const GAME_NAMES = /** @type {(keyof typeof GAMES)[]} */ (Object.keys(GAMES));
const LONGEST_NAME = 20;
/** As they are stored. */
const [HERE, GUEST] = ["a person here", "a guest"];

/** @param {string} game */
const knownGame = (game) => GAME_NAMES.find((name) => name === game || GAMES[name] === game) ?? "full";
/** @param {string} game */
export const gameInWords = (game) => t(`variant.${knownGame(game)}`);

/** @param {string} label @param {string} name @param {(name: string) => void} typed */
export const nameField = (label, name, typed) =>
  field(
    label,
    textBox(name, (text) => typed(text.trim()), {
      required: true,
      maxlength: LONGEST_NAME,
      size: 10,
      "data-key": label,
    }),
  );

/** @param {Lobby} lobby @param {boolean} isSeated whether a person takes part @param {(id: string) => unknown} opened */
export function newGame({ bots, tokens }, isSeated, opened) {
  const page = isSeated ? "play" : "watch";
  const lastTime = () => load("lobby", /** @type {Record<string, Choices>} */ ({}));
  const chosen = { names: [], ...(lastTime()[page] ?? { game: "full", size: 4, you: tokens[0], bots: [] }) };
  /** @type {string[]} */
  const names = chosen.names;
  const [preview, choices, problem] = [h("div", { class: "preview" }), h("div"), problemLine()];
  const game = () => knownGame(chosen.game);
  const yourSeat = () => (isSeated ? Math.max(0, tokens.indexOf(chosen.you)) : -1);
  const size = () =>
    game() === "race" ? tokens.length : Math.min(tokens.length, Math.max(chosen.size, 3, yourSeat() + 1));
  const offered = () => bots[game()].filter(({ stands_for_level }) => stands_for_level || !isSeated);
  const people = !isSeated ? [] : IS_STATIC ? [HERE] : [HERE, GUEST];

  /** A bot that this game lacks gives way to the one of its level. @param {number} seat @returns {Opponent | string} */
  function playerOf(seat) {
    const wish = chosen.bots[seat] ?? (isSeated ? null : seat === 1 ? "champion" : "sensible");
    if (seat === yourSeat() || people.includes(wish)) return seat === yourSeat() ? ALONE : wish;
    const level =
      Object.values(bots)
        .flat()
        .find(({ name }) => name === wish)?.level ?? "easy";
    return offered().find(({ name }) => name === wish) ?? offered().find((bot) => bot.level === level) ?? offered()[0];
  }
  const players = () => range(0, size() - 1).map(playerOf);
  const hasCompany = () => players().some((player) => player === HERE || player === GUEST);
  const isLocal = (/** @type {Opponent | string} */ player) => player === ALONE || player === HERE;

  /** @param {Partial<Choices>} changes */
  function remember(changes) {
    save("lobby", { ...lastTime(), [page]: Object.assign(chosen, changes) });
    drawPreview();
  }
  /** @param {Partial<Choices>} changes */
  function change(changes) {
    remember(changes);
    drawChoices();
  }

  /** @param {Opponent | string} player @param {number} seat */
  function inPerson(player, seat) {
    if (typeof player !== "string")
      return isSeated ? playerAt(seat, "", player.level) : playerAt(seat, player.name, null);
    const unnamed = player === ALONE ? ALONE : player === GUEST ? t("lobby.guest") : "?";
    return playerAt(seat, (player !== GUEST && hasCompany() && names[seat]) || unnamed, null);
  }

  function drawPreview() {
    const figure = (/** @type {ReturnType<typeof inPerson>} */ player) =>
      h(
        "li",
        {},
        portrait(player),
        h("b", {}, player.name),
        player.level && h("span", { class: "soft" }, t(`level.${player.level}`)),
      );
    fill(
      preview,
      h("h2", {}, gameInWords(game())),
      h("p", {}, t(`variant.about_${game()}`)),
      h("ul", {}, players().map(inPerson).map(figure)),
    );
    fill(problem);
  }

  /** @param {Opponent | string} player @param {number} seat */
  function chairRow(player, seat) {
    const color = colorInWords(PAWN_COLORS[seat]);
    /** @type {Option[]} */
    const options = [
      ...offered().map(({ name, level }) => /** @type {Option} */ ([name, isSeated ? t(`level.${level}`) : name])),
      ...people.map(
        (kind) => /** @type {Option} */ ([kind, kind === HERE ? t("lobby.person_here") : t("lobby.person_elsewhere")]),
      ),
    ];
    const choose = (/** @type {string} */ value) => change({ bots: Object.assign(chosen.bots, { [seat]: value }) });
    const who =
      player === ALONE
        ? h("b", {}, t("you"))
        : select(options, typeof player === "string" ? player : player.name, choose, {
            "aria-label": t("lobby.chair", { color }),
            "data-key": color,
          });
    const label = player === ALONE ? t("lobby.your_name") : t("lobby.name_of", { color });
    const name =
      hasCompany() &&
      isLocal(player) &&
      nameField(label, names[seat] ?? "", (typed) => remember({ names: Object.assign(names, { [seat]: typed }) }));
    return h("li", {}, portrait(inPerson(player, seat)), who, name);
  }

  function drawChoices() {
    const rivals = players().filter((player) => typeof player !== "string");
    const common = rivals.every(({ name }) => name === rivals[0].name) ? rivals.map(({ name }) => name) : [];
    const setAll = (/** @type {string[]} */ [name]) =>
      change({ bots: tokens.map((_, seat) => (people.includes(chosen.bots[seat]) ? chosen.bots[seat] : name)) });
    const pawns = select(
      tokens.map((token, seat) => [token, colorInWords(PAWN_COLORS[seat])]),
      tokens[yourSeat()],
      (you) => change({ you }),
      { "data-key": "pawn" },
    );
    const count = select(
      range(Math.max(3, yourSeat() + 1), tokens.length),
      size(),
      (value) => change({ size: Number(value) }),
      { disabled: game() === "race", "data-key": "size" },
    );
    fill(
      choices,
      chips(
        t("lobby.game"),
        "radio",
        GAME_NAMES.map((name) => [name, gameInWords(name)]),
        [game()],
        ([name]) => change({ game: name }),
      ),
      isSeated &&
        chips(
          t("lobby.rivals"),
          "radio",
          offered().map(({ name, level }) => [name, t(`level.${level}`)]),
          common,
          setAll,
        ),
      line(field(t("clue.players"), count), isSeated && field(t("lobby.your_pawn"), pawns)),
      h("ul", { class: "chairs" }, players().map(chairRow)),
      isSeated && !hasCompany() && soft(IS_STATIC ? t("lobby.together_here") : t("lobby.together")),
      players().includes(HERE) &&
        game() !== "race" &&
        checkbox(t("lobby.shows_by_itself"), !chosen.asksToShow, (isOn) => remember({ asksToShow: !isOn })),
    );
  }

  /** @param {Opponent | string} player @param {number} seat @returns {Chair} */
  function chair(player, seat) {
    if (typeof player !== "string") return { kind: "bot", name: player.name };
    if (player === GUEST) return { kind: "open" };
    const shows_by_itself = (players().includes(HERE) && !chosen.asksToShow) || undefined;
    return {
      kind: "person",
      name: hasCompany() ? names[seat] : ALONE,
      key: randomId(),
      is_lent: false,
      shows_by_itself,
    };
  }

  async function start() {
    const table = { game: game(), host: isSeated ? randomId() : null, chairs: players().map(chair) };
    const id = await attempt("clue_new", table);
    if (id instanceof Refusal) return fill(problem, id.message);
    const keys = table.chairs.flatMap((taken) => (taken.kind === "person" ? taken.key : []));
    if (table.host)
      keepSeat(id, {
        keys: [table.host, ...keys],
        isHost: true,
        game: game(),
        names: players()
          .map(inPerson)
          .map(({ name }) => name),
      });
    opened(id);
  }

  drawPreview();
  drawChoices();
  const changes = details(t("lobby.change"), choices, !isSeated);
  const element = form(
    start,
    preview,
    problem,
    line(h("button", { class: "primary large" }, isSeated ? t("play") : t("games.start"))),
    changes,
  );
  // A name that is missing must be in view to be asked for.
  element.addEventListener("invalid", () => changes.setAttribute("open", ""), { capture: true });
  return element;
}
