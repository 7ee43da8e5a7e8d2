// Generated from crates/play/src/service. Do not edit: run `npm run types`.

export type Accusation = { cards: Array<string>, odds: number, };

export type Advice = { accusation: Accusation, suggestions: Array<Suggestion>,
/**
 * By rival, the owner's cards in the order in which to show them.
 */
show: { [key in string]: Array<string> }, };

export type Analysis = {
/**
 * The players, then any leftovers, then the envelope.
 */
holders: Array<string>, findings: Findings, };

export type Asked = { prompt: number, question: Question, };

export type CellQuestion = { notepad: Notepad, holder: string, card: string, };

export type CellReport = { odds: number, holds: boolean | null, reason: Reason | null, };

export type Choice = { "kind": "roll" } | { "kind": "no_roll" } | { "kind": "move", to: Spot, } | { "kind": "suggest", cards: Array<string>, } | { "kind": "show", card: string, } | { "kind": "accuse", cards: Array<string>, } | { "kind": "pass" };

export type Color = {
/**
 * What stands for it in a code.
 */
digit: string, name: string,
/**
 * What its peg shows, and the key that plays it.
 */
symbol: string, };

/**
 * Another reply for a row, from 0.
 */
export type Correction = { row: number, correct: number, misplaced: number, };

export type Decision = { table: string, prompt: number, choice: Choice, };

export type Ending = { winner: number | null, solution: string | null, };

export type Entry = { "type": "suggestion", by: string, cards: Array<string>, refuted_by?: string | null, shown?: string,
/**
 * In place of the two above, where every holder shows.
 */
shown_by?: { [key in string]: string | null }, skipped?: Array<string>, } | { "type": "wrong_accusation", by: string, cards: Array<string>, } | { "type": "has", player: string, card: string, } | { "type": "lacks", player: string, card: string, } | { "type": "has_one_of", player: string, cards: Array<string>, };

/**
 * An entry in words, or else why it is not counted.
 */
export type EntryOutline = { text: string | null, fault: string | null, };

export type Evidence = {
/**
 * From 1. The hand and the face-up cards have no number.
 */
entry: number | null, text: string, };

export type Findings = { "kind": "odds" } & Report | { "kind": "contradiction" } & Reason | { "kind": "unknown", why: string, };

export type Floor = { rooms: Array<Room>,
/**
 * Every square outside the rooms that a token can stand on.
 */
corridors: Array<Square>, };

/**
 * An event, and how things stood after it.
 */
export type Frame = { text: string,
/**
 * The most turns that any seat has had.
 */
turn: number,
/**
 * By token.
 */
places: [Spot, Spot, Spot, Spot, Spot, Spot],
/**
 * By seat, the rooms that it has been in.
 */
visited: Array<Array<number>>,
/**
 * By seat.
 */
out: Array<boolean>, walk: Walk | null,
/**
 * Why a seat forfeited.
 */
foul: string | null,
/**
 * The line that a person would write in a notepad.
 */
entry: Entry | null, };

export type Grade = { before: number, after: number,
/**
 * A row, from 1.
 */
contradicts: number | null, better: string | null, cost: number, luck: number, exact: boolean, guess: string, correct: number, misplaced: number, };

export type HandSize = { fewest: number, most: number, };

export type Hidden = { secret: string, pegs: number, colors: number, repeats: boolean, };

export type Hint = { guess: string, remaining: number, can_win: boolean,
/**
 * Listed only when they are few.
 */
candidates: Array<string> | null, };

export type Leftovers = { face_up?: Array<string>, face_down?: number, };

export type Listing = { id: string,
/**
 * From 1.
 */
number: number, players: Array<string>, is_over: boolean, };

export type Lobby = {
/**
 * By game, the bots that play it, weakest first.
 */
bots: { [key in string]: Array<string> }, tokens: [string, string, string, string, string, string],
/**
 * The games that are refereed elsewhere.
 */
games: Array<Listing>, };

export type Look = { table: string,
/**
 * How many frames the page has already.
 */
from: number, };

export type NewGame = { game: string,
/**
 * In seat order: the names of bots, and at most one "you".
 */
players: Array<string>, };

/**
 * All that a page needs to catch up with a table.
 */
export type News = {
/**
 * Sent with the first frame.
 */
setup: Setup | null, frames: Array<Frame>, awaited: number | null, asked: Asked | null, ending: Ending | null, };

export type Notepad = { version: number, categories: { [key in string]: Array<string> }, place?: string, all_show?: boolean, players: Array<Player>, leftovers?: Leftovers, me?: string, hand?: Array<string>, events: Array<Entry>, };

/**
 * What can be said of a notepad at once, without counting deals.
 */
export type Outline = {
/**
 * By seat.
 */
sizes: Array<HandSize>, own_hand: OwnHand | null,
/**
 * The category that is the place.
 */
place: string, all_show: boolean, entries: Array<EntryOutline>,
/**
 * Whose turn it most likely is.
 */
next_asker: string | null, };

export type OwnHand = { marked: number, size: HandSize, };

export type Played = {
/**
 * A game code in any spelling, or a link to one.
 */
code: string, guesses: Array<string>, gave_up: boolean, };

export type Player = { name: string, cards?: number, };

export type Position = { rows: Array<Row>,
/**
 * The guesses that the game allows in all, if not the usual ten.
 */
turns?: number,
/**
 * The colours of the person's own set.
 */
palette?: Array<string>, pegs: number, colors: number, repeats: boolean, };

export type Question = { "kind": "declare", may_roll: boolean, may_go_without_roll: boolean, } | { "kind": "move", roll: number, destinations: Array<Spot>, } | { "kind": "suggest", room: string | null, } | { "kind": "show", to: number, suggestion: Array<string>, held: Array<string>, } | { "kind": "accuse" };

export type Reason = { entries: Array<Evidence>, minimal: boolean, };

export type Report = { exact: boolean,
/**
 * In decimal, as it can outgrow a number.
 */
deals: string | null, margin: number | null, odds: { [key in string]: { [key in string]: number } },
/**
 * Only the cells that are proven.
 */
holds: { [key in string]: { [key in string]: boolean } },
/**
 * By category.
 */
solution: { [key in string]: string | null }, advice: Advice, };

export type Request = { "call": "palette", "body": Array<string> | null } | { "call": "set_colors", "body": null } | { "call": "mastermind_game", "body": Played } | { "call": "mastermind_hide", "body": Hidden } | { "call": "mastermind_check", "body": Position } | { "call": "mastermind_wrong_replies", "body": Revealed } | { "call": "mastermind_hint", "body": Position } | { "call": "mastermind_review", "body": Played } | { "call": "notepad_editions", "body": null } | { "call": "notepad_deck", "body": string } | { "call": "notepad_import", "body": Array<number> } | { "call": "notepad_outline", "body": Notepad } | { "call": "notepad_first_certain", "body": Notepad } | { "call": "notepad_analyse", "body": Notepad } | { "call": "notepad_why", "body": CellQuestion } | { "call": "clue_lobby", "body": null } | { "call": "clue_new", "body": NewGame } | { "call": "clue_replay", "body": string } | { "call": "clue_table", "body": Look } | { "call": "clue_act", "body": Decision };

/**
 * The answer under the name of its request, or the reason for a refusal.
 */
export type Response = { "call": "palette", "body": Array<Color> } | { "call": "set_colors", "body": Array<string> } | { "call": "mastermind_game", "body": Standing } | { "call": "mastermind_hide", "body": string } | { "call": "mastermind_check", "body": null } | { "call": "mastermind_wrong_replies", "body": Array<Correction> } | { "call": "mastermind_hint", "body": Verdict } | { "call": "mastermind_review", "body": Review } | { "call": "notepad_editions", "body": { [key in string]: { [key in string]: Array<string> } } } | { "call": "notepad_deck", "body": { [key in string]: Array<string> } } | { "call": "notepad_import", "body": Notepad } | { "call": "notepad_outline", "body": Outline } | { "call": "notepad_first_certain", "body": number | null } | { "call": "notepad_analyse", "body": Analysis } | { "call": "notepad_why", "body": CellReport } | { "call": "clue_lobby", "body": Lobby } | { "call": "clue_new", "body": string } | { "call": "clue_replay", "body": string } | { "call": "clue_table", "body": News | null } | { "call": "clue_act", "body": null } | { "call": "refused", "body": string };

export type Revealed = { position: Position,
/**
 * As it was typed: names, initials or digits.
 */
secret: string, };

export type Review = { guesses: Array<Grade>, };

export type Room = { name: string, squares: Array<Square>,
/**
 * The corridor squares in front of it.
 */
doors: Array<Square>,
/**
 * The rooms that its secret passages lead to.
 */
passages: Array<number>, };

export type Row = { guess: string, correct: number, misplaced: number, };

export type Setup = { game: string, floor: Floor, tokens: [string, string, string, string, string, string], players: Array<string>,
/**
 * The viewer's seat.
 */
you: number | null,
/**
 * The viewer's notepad before the first turn.
 */
notepad: Notepad | null, };

/**
 * Where a token can stand.
 */
export type Spot = { "kind": "corridor" } & Square | { "kind": "room", room: number, };

export type Square = { row: number, column: number, };

export type Standing = {
/**
 * The game code, in its one true spelling.
 */
code: string, turns: number, rows: Array<Row>, remaining: number, status: Status,
/**
 * Told once the game is over.
 */
secret: string | null, pegs: number, colors: number, repeats: boolean, };

export type Status = "playing" | "won" | "lost";

export type Suggestion = { room: string, cards: Array<string>, bits: number, };

export type Verdict = { "kind": "hint" } & Hint | { "kind": "conflict", rows: Array<number>, corrections: Array<Correction>, };

export type Walk = { seat: number, roll: number, path: Array<Spot>, };
