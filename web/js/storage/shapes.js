// The shape of everything that is stored, so that damage is found before a page trips over it.
// What the values mean is the service's to check.

/** @typedef {(value: unknown) => boolean} Shape */

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {Shape} */
const text = (value) => typeof value === "string";
/** @type {Shape} */
const count = (value) => Number.isInteger(value) && Number(value) >= 0;
/** @type {Shape} */
const flag = (value) => typeof value === "boolean";
/** @type {(shape: Shape) => Shape} */
const maybe = (shape) => (value) => value === undefined || value === null || shape(value);
/** @type {(shape: Shape) => Shape} */
const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** @type {(shape: Shape) => Shape} */
const mapOf = (shape) => (value) => isObject(value) && Object.values(value).every(shape);
/** @type {(isKey: RegExp, shape: Shape) => Shape} */
const mapBy = (isKey, shape) => (value) =>
  mapOf(shape)(value) && Object.keys(Object(value)).every((key) => isKey.test(key));

/** Whether one letter is changed, added or missing. @param {string} one @param {string} other */
function isMisspelling(one, other) {
  const at = [...one].findIndex((letter, index) => letter !== other[index]);
  const [rest, otherRest] = [one, other].map((word) => word.slice(at < 0 ? one.length : at));
  return [otherRest, otherRest.slice(1)].includes(rest.slice(1)) || rest === otherRest.slice(1);
}

/** Earlier releases left other keys too. One that is nearly a known key is damage, as its value would be passed over.
 * @type {(fields: Record<string, Shape>) => Shape} */
const having = (fields) => (value) =>
  isObject(value) &&
  Object.entries(fields).every(([key, fits]) => fits(value[key])) &&
  Object.keys(value).every(
    (key) => Object.hasOwn(fields, key) || !Object.keys(fields).some((known) => isMisspelling(key, known)),
  );

const texts = listOf(text);
const GAME_CODE = /^\d+x\d+[a-z]*(-[\da-z]+)+$/i;
const PUZZLE_NAME = /^(mastermind|clue)-[1-5]-\d+$/;
const size = {
  pegs: count,
  colors: count,
  repeats: flag,
  replies: maybe(text),
  hard: maybe(flag),
  free_guesses: maybe(flag),
};
const guessed = { guesses: texts, gave_up: flag };
const played = having({ code: text, ...guessed });
const pegDraft = having({ pegs: texts, held: listOf(flag) });
const rows = listOf(having({ guess: text, correct: count, misplaced: maybe(count), marks: maybe(text) }));
const position = { ...size, rows, turns: maybe(count), palette: maybe(texts) };

const deck = mapOf(texts);
/** @type {Record<string, Shape>} */
const ENTRIES = {
  suggestion: having({
    by: text,
    cards: texts,
    refuted_by: maybe(text),
    shown: maybe(text),
    shown_by: maybe(mapOf(maybe(text))),
    skipped: maybe(texts),
  }),
  wrong_accusation: having({ by: text, cards: texts }),
  has: having({ player: text, card: text }),
  lacks: having({ player: text, card: text }),
  has_one_of: having({ player: text, cards: texts }),
};
const notepad = having({
  version: count,
  categories: deck,
  players: listOf(having({ name: text, cards: maybe(count) })),
  leftovers: maybe(having({ face_up: maybe(texts), face_down: maybe(count) })),
  place: maybe(text),
  all_show: maybe(flag),
  me: maybe(text),
  hand: maybe(texts),
  events: listOf(
    (entry) => isObject(entry) && Object.hasOwn(ENTRIES, `${entry.type}`) && ENTRIES[`${entry.type}`](entry),
  ),
  uncounted: maybe(listOf(count)),
});
const book = {
  notepad: maybe(notepad),
  game: maybe(text),
  ids: maybe(texts),
  seats: maybe(texts),
  isHandCounted: maybe(flag),
  past: maybe(listOf(having({ notepad, closed: text }))),
  decks: maybe(listOf(deck)),
  places: maybe(mapOf(text)),
};
const changes = maybe(listOf(having({ before: having(book) })));

const slot = having({ id: text, items: isObject });

/** What belongs to one tab. @type {Record<string, Shape>} */
const OWN_SHAPES = {
  game: having({ code: text, draft: pegDraft }),
  duel: having({
    names: texts,
    rounds: listOf(played),
    size: having(size),
    draft: pegDraft,
    length: maybe(count),
    isSeen: maybe(flag),
    own: maybe(count),
  }),
  solver: having({
    ...position,
    own: maybe(texts),
    reply: maybe(having({ correct: maybe(count), misplaced: maybe(count), marks: maybe(text) })),
    before: maybe(listOf(having(position))),
  }),
  clue: text,
  drafts: mapOf(maybe(mapOf(maybe(texts)))),
};

export const OWN_NAMES = Object.keys(OWN_SHAPES);

/** @type {Record<string, Shape>} */
export const SHAPES = {
  ...OWN_SHAPES,
  tab: slot,
  tabs: listOf(slot),
  mastermind: having({
    results: mapBy(GAME_CODE, count),
    games: maybe(mapOf(having(guessed))),
    played: maybe(played),
    draft: maybe(pegDraft),
    unfinished: maybe(mapOf(texts)),
    hinted: maybe(texts),
  }),
  notepad: having({ ...book, changes, undone: changes, allShow: maybe(flag) }),
  seats: listOf(
    having({
      table: text,
      keys: texts,
      opened: count,
      players: maybe(
        listOf(having({ suspect: (place) => [0, 1, 2, 3, 4, 5].includes(Number(place)), name: text, isBot: flag })),
      ),
      names: maybe(texts),
      isHost: flag,
      isOver: flag,
      game: maybe(text),
      title: maybe(text),
      playing: maybe(count),
    }),
  ),
  games: listOf(having({ id: text, text })),
  marks: listOf(having({ owner: text, marks: mapOf((mark) => [0, 1, 2, 3].includes(Number(mark))) })),
  lobby: mapOf(
    having({
      game: text,
      size: count,
      bots: listOf(maybe(text)),
      names: maybe(listOf(maybe(text))),
      you: maybe(text),
      asksToShow: maybe(flag),
    }),
  ),
  table: having({
    speed: maybe(text),
    watchingSpeed: maybe(text),
    notepadOfSeat: maybe(mapOf(flag)),
    taught: maybe(texts),
    coordinates: maybe(flag),
    percentages: maybe(flag),
    notepad: maybe(flag),
    calls: maybe(flag),
    isAuthor: maybe(flag),
    help: maybe(mapOf(text)),
  }),
  cases: listOf(having({ game: text, level: text, isWon: flag })),
  sounds: flag,
  puzzles: having({
    solved: mapBy(PUZZLE_NAME, flag),
    begun: mapBy(PUZZLE_NAME, having({ marks: mapBy(/^\d+ \d+$/, flag), told: count })),
  }),
  percentages: flag,
  name: text,
  theme: text,
  language: text,
};
