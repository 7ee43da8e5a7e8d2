// Generated from crates/service. Do not edit: run `npm run types`.

export type Accusation = { cards: Array<string>, odds: number, };

export type Advice = { accusation: Accusation, suggestions: Array<Suggestion>,
/**
 * By rival, the owner's cards in the order in which to show them.
 */
show: { [key in string]: Array<string> }, };

export type AnyPuzzle = { "game": "mastermind" } & MastermindPuzzle | { "game": "clue" } & CluePuzzle;

/**
 * While guests gather, a `seat` is a suspect's number.
 */
export type Arrangement = { "kind": "join", seat: number | null, name: string, key: Key, } | { "kind": "free", seat: number, } | { "kind": "bot", seat: number, name: string, } | { "kind": "deal", number: number, } | { "kind": "gather", number: number, } | { "kind": "lend", seat: number, } | { "kind": "take_back", seat: number, } | { "kind": "claim", seat: number, key: Key, } | { "kind": "settle", code: number, agrees: boolean, } | { "kind": "show_by_itself", seat: number, is_on: boolean, };

export type Arranging = { change: Arrangement, table: string, keys: Array<Key>, };

export type Asked = { prompt: number, question: Question, };

/**
 * The messages of one language.
 */
export type Catalogue = { language: string, messages: Record<string, string>, };

export type CellAnswer = { odds: number, holds: boolean | null, reason: Grounds | null,
/**
 * None for a cell in doubt, or if they are too many to read.
 */
steps: Array<Step> | null, };

export type CellQuestion = { notepad: Notepad, holder: string, card: string, };

export type Chair = { "kind": "open" } | { "kind": "bot", name: string, } | { "kind": "person", name: string, key: Key,
/**
 * Whether a bot plays in the person's place.
 */
is_lent: boolean,
/**
 * Whether the table shows this person's cards without asking.
 */
shows_by_itself?: boolean, };

/**
 * What a fix puts right. Entries count from 1.
 */
export type Change = { "kind": "asker", entry: number, name: string, } | { "kind": "shower", entry: number, name: string, } | { "kind": "did_not_show", entry: number, name: string, } | { "kind": "other_shower", entry: number, old: string, new: string, } | { "kind": "nobody_showed", entry: number, } | { "kind": "shown", entry: number, card: string, } | { "kind": "holder", entry: number, name: string, } | { "kind": "card", entry: number, old: string, new: string, } | { "kind": "hand", old: string, new: string, } | { "kind": "seats", first: string, second: string, };

export type Choice = { "kind": "roll" } | { "kind": "go_without_roll", to: Spot, } | { "kind": "move", to: Spot, } | { "kind": "suggest", cards: Array<string>, } | { "kind": "show", card: string, } | { "kind": "accuse", cards: Array<string>, } | { "kind": "pass" };

export type CluePuzzle = { level: number, notepad: Notepad, solution: Array<string>, steps: Array<Step>, };

export type ClueReview = {
/**
 * Everybody's suggestions until the solution could be proved.
 */
provable_after: number | null, accused_after: number | null, was_a_guess: boolean | null, suggestions: Array<GradedSuggestion>,
/**
 * The weightiest first.
 */
moments: Array<Moment>,
/**
 * How the solution could be proved, unless that takes too many steps to read.
 */
steps: Array<Step> | null, };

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
export type Correction = { row: number, correct: number,
/**
 * Not told with black pegs only.
 */
misplaced: number | null,
/**
 * Such as `BW--`, where each peg is marked.
 */
marks?: string, };

export type Day = { dodges?: boolean,
/**
 * Such as 20261231.
 */
date: number, pegs: number, colors: number, repeats: boolean, replies?: "black" | "positions", hard?: boolean, free_guesses?: boolean, };

export type Decision = {
/**
 * Which of the table's games it is for.
 */
number: number, prompt: number, choice: Choice, table: string, keys: Array<Key>, };

export type Ending = { winner: number | null,
/**
 * Nothing unless the winner named the solution.
 */
knew_by: Evidence | null, solution: Array<string> | null,
/**
 * By seat.
 */
hands: Array<Array<string>>,
/**
 * What the viewer's review is to be of.
 */
to_review: Reviewed | null, };

export type Entry = { "type": "suggestion" } & Suggested | { "type": "wrong_accusation", by: string, cards: Array<string>, } | { "type": "has", player: string, card: string, } | { "type": "lacks", player: string, card: string, } | { "type": "has_one_of", player: string, cards: Array<string>, };

/**
 * What an entry says, or else why it is not counted.
 */
export type EntryOutline = { statement: Wording | null, fault: Phrase | null,
/**
 * Every holder shows, and it was made when only the first did.
 */
tells_only_the_first: boolean, };

/**
 * The plainest thing that told the winner the solution.
 */
export type Evidence = "unanswered" | "seen_all" | "reasoning" | "guess";

export type Explanation = { remaining: number, steps: Array<Step>,
/**
 * Whether the rows force more than the steps show, which would take too many more to read.
 */
cut_short: boolean, };

/**
 * What follows from a notepad. A contradiction does not end that: the entries in doubt are left out.
 */
export type Findings = {
/**
 * The first entries that cannot all be right.
 */
clash: Grounds | null,
/**
 * The numbers of all entries that are left out.
 */
doubted: Array<number>,
/**
 * The notepad that the odds are of.
 */
counted: Notepad,
/**
 * There are none if they are too hard to work out.
 */
report: Odds | null, };

/**
 * One change that ends a contradiction.
 */
export type Fix = {
/**
 * What was wrong.
 */
change: Change,
/**
 * With the change made.
 */
notepad: Notepad, };

export type Floor = { rooms: Array<Room>,
/**
 * Every square outside the rooms that a token can stand on.
 */
corridors: Array<Square>, };

/**
 * An event, and how things stood after it.
 */
export type Frame = { happening: Happening,
/**
 * The round of the event, from 1.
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
out: Array<boolean>,
/**
 * The line that a person would write in a notepad.
 */
entry: Entry | null, };

export type GameSoFar = {
/**
 * A game code in any spelling, or a link to one.
 */
code: string, guesses: Array<string>, gave_up: boolean, };

export type GameState = {
/**
 * The game code, in its one true spelling.
 */
code: string,
/**
 * The same with its check letters, to pass on.
 */
shared_code: string, dodges: boolean, turns: number, rows: Array<Row>, remaining: number, status: "playing" | "won" | "lost",
/**
 * Told once the game is over.
 */
secret: string | null,
/**
 * What it gives the hider in a match for two.
 */
points: number, pegs: number, colors: number, repeats: boolean, replies?: "black" | "positions", hard?: boolean, free_guesses?: boolean, };

export type Grade = { before: number, after: number,
/**
 * A row, from 1.
 */
contradicts: number | null, better: string | null, cost: number, luck: number, exact: boolean, guess: string, correct: number,
/**
 * Not told with black pegs only.
 */
misplaced: number | null,
/**
 * Such as `BW--`, where each peg is marked.
 */
marks?: string, };

export type GradedSuggestion = {
/**
 * From 1.
 */
entry: number, cards: Array<string>, bits: number, better: Array<string>, better_bits: number,
/**
 * The bits that its answer did tell.
 */
told: number, };

export type Ground = {
/**
 * From 1. The hand and the face-up cards have no number.
 */
entry: number | null, statement: Wording, };

/**
 * The entries that together force something.
 */
export type Grounds = { entries: Array<Ground>,
/**
 * By holder.
 */
sizes: Array<HandSize>, minimal: boolean, };

export type HandSize = { fewest: number, most: number, };

export type Happening = { "kind": "start" } | { "kind": "walk" } & Walk | { "kind": "suggestion", seat: number, cards: Array<string>, passed: Array<number>, refuted_by: number | null, shown: string | null, } | { "kind": "accusation", seat: number, cards: Array<string>, correct: boolean, } | { "kind": "forfeit", seat: number, detail: string | null, };

/**
 * The move that ends nearest to a room.
 */
export type Heading = { room: number, to: Spot, steps_left: number, };

export type Hidden = { secret: string,
/**
 * Any number, chosen at random, so that one secret has many codes.
 */
salt: number, pegs: number, colors: number, repeats: boolean, replies?: "black" | "positions", hard?: boolean, free_guesses?: boolean, };

export type Hint = { guess: string, remaining: number, can_win: boolean,
/**
 * Listed only when they are few.
 */
candidates: Array<string> | null, };

export type Invitation = {
/**
 * One for each of the machine's addresses, the likeliest first.
 */
links: Array<string>,
/**
 * The first link as a QR code: rows of squares, where true is dark. Empty if it is too long for one.
 */
code: Array<Array<boolean>>, };

export type Key = string;

export type Leftovers = { face_up?: Array<string>, face_down?: number, };

export type Level = "easy" | "medium" | "hard" | "expert";

export type Listing = { id: string,
/**
 * From 1.
 */
number: number, players: Array<string>, is_over: boolean, };

export type Lobby = {
/**
 * By game, the bots that play it, weakest first.
 */
bots: { [key in string]: Array<Opponent> }, tokens: [string, string, string, string, string, string],
/**
 * The games that are refereed elsewhere.
 */
games: Array<Listing>, };

export type Look = {
/**
 * Whose cards to show, on a device that several people share.
 */
seat: number | null,
/**
 * Which of the table's games the page is at, if it has seen one.
 */
number?: number | null,
/**
 * How many frames the page has already.
 */
from: number,
/**
 * That of the page's latest news, if it wants to wait for more.
 */
revision: number | null, table: string, keys: Array<Key>, };

export type Marked = { notepad: Notepad, marks: Array<PencilMark>, };

export type MastermindPuzzle = { pegs: number, colors: number, repeats: boolean, level: number, rows: Array<Row>, secret: string, steps: Array<Step>, };

export type Moment = { sentences: Array<Phrase>, retry: Retry | null, };

export type NewGame = {
/**
 * Its id, which the page makes up as it does a key.
 */
table: string, game: string,
/**
 * The host's key. Bots that are only watched need none.
 */
host: Key | null,
/**
 * By suspect.
 */
chairs: Array<Chair>,
/**
 * Whether guests gather first. Otherwise the game begins at once.
 */
waits: boolean, };

/**
 * All that a page needs to catch up with a table.
 */
export type News = { revision: number,
/**
 * Which of the table's games this is, from 0. Nothing while guests gather.
 */
number: number | null,
/**
 * Nothing at a table that is only watched.
 */
party: Party | null,
/**
 * Sent with the first frame.
 */
setup: Setup | null, frames: Array<Frame>, awaited: number | null,
/**
 * The suggestion for which the awaited seat is to show a card.
 */
suggestion: OpenSuggestion | null, asked: Asked | null, ending: Ending | null,
/**
 * Whether the table has gone on to a later game than this.
 */
has_next_game: boolean, };

export type Notepad = { version: number, categories: { [key in string]: Array<string> }, place?: string, all_show?: boolean, players: Array<Player>, leftovers?: Leftovers, me?: string, hand?: Array<string>, events: Array<Entry>,
/**
 * The numbers, from 1, of entries that are kept but do not count.
 */
uncounted?: Array<number>, };

export type NotepadHint = { "kind": "mistake", mark: PencilMark, } | { "kind": "steps", steps: Array<Step>, };

export type Odds = { exact: boolean,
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

export type OpenClaim = { seat: number, code: number, is_yours: boolean, };

export type OpenSuggestion = { seat: number, cards: Array<string>, };

export type Opponent = { name: string, level: Level,
/**
 * Whether it is the one that plays when its level is chosen.
 */
stands_for_level: boolean, };

/**
 * What can be said of a notepad at once, without counting deals.
 */
export type Outline = {
/**
 * By holder.
 */
sizes: Array<HandSize>, own_hand: OwnHand | null,
/**
 * The category that is the place.
 */
place: string, all_show: boolean, entries: Array<EntryOutline>,
/**
 * For each card of a classic edition, its name in games, which gives it a picture.
 */
classic_cards: { [key in string]: string }, };

export type OwnHand = { marked: number, size: HandSize, };

export type Party = { game: string,
/**
 * Whether the page that asks is the host's.
 */
is_host: boolean, may_deal: boolean, reach: Reach,
/**
 * The number of the game that a deal would start.
 */
next_game: number,
/**
 * Bots fill the table up to so many.
 */
fewest_players: number,
/**
 * By seat, or by suspect while guests gather.
 */
sitters: Array<Sitter>,
/**
 * Those that can be seated, while guests gather.
 */
bots: Array<Opponent>,
/**
 * Those that the page has made, or may answer.
 */
claims: Array<OpenClaim>,
/**
 * The numbers of the finished games that it keeps, the latest first.
 */
finished: Array<number>, };

/**
 * A tick or a cross.
 */
export type PencilMark = {
/**
 * A peg, or a holder.
 */
place: number,
/**
 * A colour, or a card.
 */
thing: number,
/**
 * Whether the thing is in that place.
 */
is_there: boolean, };

/**
 * A message of the catalogue, with its values.
 */
export type Phrase = { key: string, values: { [key in string]: Value }, };

export type Player = { name: string, cards?: number, };

export type Position = { rows: Array<Row>,
/**
 * The guesses that the game allows in all, if not the usual number.
 */
turns?: number,
/**
 * The colours of the person's own set.
 */
palette?: Array<string>, pegs: number, colors: number, repeats: boolean, replies?: "black" | "positions", hard?: boolean, free_guesses?: boolean, };

export type Printing = { count: number,
/**
 * Those of the page's language.
 */
words: Catalogue, game: PuzzleGame, level: number, seed: number, };

export type PuzzleGame = "mastermind" | "clue";

/**
 * The puzzles that the command gives for this level and seed.
 */
export type PuzzleSeed = { game: PuzzleGame, level: number, seed: number, };

export type Question = { "kind": "declare", may_roll: boolean,
/**
 * By a passage, or by staying.
 */
without_roll: Array<Spot>, } | { "kind": "move", roll: number, destinations: Array<Spot>,
/**
 * For the rooms that are out of reach, the nearest first.
 */
headings: Array<Heading>, } | { "kind": "suggest", room: string | null,
/**
 * Those that the rules do not allow again.
 */
barred: Array<Array<string>>, } | { "kind": "show", to: number, suggestion: Array<string>, held: Array<string>, } | { "kind": "accuse" };

export type Ranked = { guess: string, total: number, can_win: boolean, };

export type Ranking = { remaining: number, guesses: Array<Ranked>, };

export type Reach = { "kind": "this_device" } | { "kind": "network" } | { "kind": "anywhere", days_kept: number, };

/**
 * Lines count from 1. A `detail` is another program's own text, such as the system's.
 */
export type Refusal = { "kind": "rule", phrase: Phrase, row: number | null, } | { "kind": "game_not_over" } | { "kind": "too_many_rows", most: number, } | { "kind": "log_as_notepad" } | { "kind": "backup_as_notepad" } | { "kind": "not_a_notepad" } | { "kind": "two_colons", line: number, } | { "kind": "no_category_name", line: number, } | { "kind": "empty_category", category: string, } | { "kind": "no_such_game" } | { "kind": "no_such_bot" } | { "kind": "no_such_chair" } | { "kind": "bad_key" } | { "kind": "bad_name", most: number, } | { "kind": "name_taken", name: string, } | { "kind": "name_is_you" } | { "kind": "no_host" } | { "kind": "not_host" } | { "kind": "not_your_chair" } | { "kind": "not_a_person" } | { "kind": "token_taken" } | { "kind": "table_full" } | { "kind": "last_person" } | { "kind": "game_begun" } | { "kind": "game_under_way" } | { "kind": "table_closed" } | { "kind": "damaged_table" } | { "kind": "not_invited" } | { "kind": "too_many_tables", most: number, } | { "kind": "no_such_claim" } | { "kind": "not_on_this_server" } | { "kind": "server_full" } | { "kind": "opened_too_many" } | { "kind": "not_stored", detail: string, } | { "kind": "too_much_work" } | { "kind": "other_build" } | { "kind": "no_web_assembly" } | { "kind": "unforeseen", detail: string, };

export type Request = { "call": "ping", "body": null } | { "call": "palette", "body": Array<string> | null } | { "call": "mastermind_game", "body": GameSoFar } | { "call": "mastermind_daily", "body": Day } | { "call": "mastermind_hide", "body": Hidden } | { "call": "mastermind_check", "body": Position } | { "call": "mastermind_wrong_replies", "body": Revealed } | { "call": "mastermind_hint", "body": Position } | { "call": "mastermind_best_guesses", "body": Position } | { "call": "mastermind_fewest_to_catch", "body": Size } | { "call": "mastermind_par", "body": Size } | { "call": "mastermind_review", "body": GameSoFar } | { "call": "mastermind_explain", "body": Position } | { "call": "puzzle", "body": PuzzleSeed } | { "call": "puzzles_on_paper", "body": Printing } | { "call": "notepad_editions", "body": null } | { "call": "notepad_deck", "body": string } | { "call": "notepad_import", "body": string } | { "call": "notepad_export", "body": Notepad } | { "call": "notepad_outline", "body": Notepad } | { "call": "notepad_first_certain", "body": Notepad } | { "call": "notepad_analyse", "body": Notepad } | { "call": "notepad_seen", "body": Notepad } | { "call": "notepad_hint", "body": Marked } | { "call": "notepad_why", "body": CellQuestion } | { "call": "notepad_fixes", "body": Notepad } | { "call": "notepad_review", "body": Reviewed } | { "call": "notepad_try", "body": Tried } | { "call": "invite", "body": string } | { "call": "clue_lobby", "body": null } | { "call": "clue_new", "body": NewGame } | { "call": "clue_replay", "body": string } | { "call": "clue_table", "body": Look } | { "call": "clue_act", "body": Decision } | { "call": "clue_arrange", "body": Arranging } | { "call": "clue_close", "body": Visitor } | { "call": "clue_log", "body": Visitor } | { "call": "clue_export", "body": Visitor } | { "call": "clue_check", "body": TableCopy } | { "call": "clue_import", "body": TableCopy };

/**
 * The answer under the name of its request, or the reason for a refusal.
 */
export type Response = { "call": "ping", "body": null } | { "call": "palette", "body": Array<Color> } | { "call": "mastermind_game", "body": GameState } | { "call": "mastermind_daily", "body": string } | { "call": "mastermind_hide", "body": string } | { "call": "mastermind_check", "body": number } | { "call": "mastermind_wrong_replies", "body": Array<Correction> } | { "call": "mastermind_hint", "body": Verdict } | { "call": "mastermind_best_guesses", "body": Ranking | null } | { "call": "mastermind_fewest_to_catch", "body": number | null } | { "call": "mastermind_par", "body": number } | { "call": "mastermind_review", "body": Review } | { "call": "mastermind_explain", "body": Explanation } | { "call": "puzzle", "body": AnyPuzzle } | { "call": "puzzles_on_paper", "body": string } | { "call": "notepad_editions", "body": { [key in string]: { [key in string]: Array<string> } } } | { "call": "notepad_deck", "body": { [key in string]: Array<string> } } | { "call": "notepad_import", "body": Notepad } | { "call": "notepad_export", "body": string } | { "call": "notepad_outline", "body": Outline } | { "call": "notepad_first_certain", "body": number | null } | { "call": "notepad_analyse", "body": Findings } | { "call": "notepad_seen", "body": Array<PencilMark> } | { "call": "notepad_hint", "body": NotepadHint } | { "call": "notepad_why", "body": CellAnswer } | { "call": "notepad_fixes", "body": Array<Fix> } | { "call": "notepad_review", "body": ClueReview | null } | { "call": "notepad_try", "body": number } | { "call": "invite", "body": Invitation | null } | { "call": "clue_lobby", "body": Lobby } | { "call": "clue_new", "body": null } | { "call": "clue_replay", "body": string } | { "call": "clue_table", "body": News | null } | { "call": "clue_act", "body": null } | { "call": "clue_arrange", "body": null } | { "call": "clue_close", "body": null } | { "call": "clue_log", "body": Array<string> } | { "call": "clue_export", "body": string | null } | { "call": "clue_check", "body": Key | null } | { "call": "clue_import", "body": null } | { "call": "refused", "body": Refusal };

/**
 * A choice that can be made again, with only so many `entries` known.
 */
export type Retry = { "kind": "solution", entries: number, solution: Array<string>, } | { "kind": "suggestion", entries: number, };

export type Revealed = { position: Position,
/**
 * As it was typed: names, initials or digits.
 */
secret: string, };

export type Review = { guesses: Array<Grade>, };

/**
 * A game as one player knows it.
 */
export type Reviewed = { notepad: Notepad,
/**
 * As in Speed Clue.
 */
has_no_board: boolean,
/**
 * The accusation with which its owner won.
 */
won_with: Array<string> | null,
/**
 * For each turn that its owner ended without accusing, the number of entries until then, if that is known.
 */
turns_ended?: Array<number> | null, };

export type Room = {
/**
 * A race on a custom map has none, and goes by the letter.
 */
card: string | null, letter: string, squares: Array<Square>,
/**
 * The corridor squares in front of it.
 */
doors: Array<Square>,
/**
 * The rooms that its secret passages lead to.
 */
passages: Array<number>, };

export type Row = { guess: string, correct: number,
/**
 * Not told with black pegs only.
 */
misplaced: number | null,
/**
 * Such as `BW--`, where each peg is marked.
 */
marks?: string, };

export type Setup = { game: string, floor: Floor,
/**
 * By token, the suspect that it stands for. Each seat has the token of its own number.
 */
suspects: [number, number, number, number, number, number], players: Array<string>,
/**
 * By seat, for a player with the name of a bot.
 */
levels: Array<Level | null>,
/**
 * The viewer's seat.
 */
you: number | null,
/**
 * The viewer's notepad before the first turn.
 */
notepad: Notepad | null, };

export type Sitter = { suspect: number,
/**
 * Empty for a suspect that nobody plays.
 */
name: string, is_person: boolean,
/**
 * Whether the page that asks has this chair's key.
 */
is_yours: boolean, is_away: boolean,
/**
 * Whether the table has waited long for this person's answer.
 */
is_slow: boolean, is_lent: boolean,
/**
 * Whether the page that asks may hand this chair to a bot.
 */
may_be_lent: boolean, shows_by_itself: boolean,
/**
 * That of a bot.
 */
level: Level | null, };

/**
 * A board, and the rules that are not the classic ones.
 */
export type Size = { pegs: number, colors: number, repeats: boolean, replies?: "black" | "positions", hard?: boolean, free_guesses?: boolean, };

/**
 * Where a token can stand.
 */
export type Spot = { "kind": "corridor" } & Square | { "kind": "room", room: number, };

export type Square = { row: number, column: number, };

/**
 * One sentence of an argument.
 */
export type Step = {
/**
 * What it says.
 */
phrase: Phrase,
/**
 * Where to look, for somebody who wants to find it unaided.
 */
nudge: Phrase,
/**
 * The rows or entries that it uses, from 0.
 */
uses: Array<number>,
/**
 * Whether it holds only under the last supposition.
 */
is_in_case: boolean,
/**
 * What it adds to the pencil marks for good.
 */
marks: Array<PencilMark>,
/**
 * What it adds to a sheet of Clue for as long as the supposition lasts.
 */
supposed: Array<PencilMark>, };

export type Suggested = { by: string, cards: Array<string>,
/**
 * Nothing if nobody showed a card.
 */
refuted_by?: string | null, shown?: string,
/**
 * In place of the two above, where every holder shows.
 */
shown_by?: { [key in string]: string | null }, skipped?: Array<string>, };

export type Suggestion = { room: string, cards: Array<string>, bits: number, };

export type TableCopy = { table: string, text: string,
/**
 * Whether it is to replace a table that has been played further, as when a restore is undone.
 */
may_go_back?: boolean, };

export type Tried = { notepad: Notepad, cards: Array<string>, };

/**
 * What a message can hold.
 */
export type Value = { "kind": "number", "value": number } | { "kind": "numbers", "value": Array<number> } | { "kind": "colors", "value": Array<number> } | { "kind": "cards", "value": Array<string> } | { "kind": "holders", "value": Array<string> } | { "kind": "text", "value": string } | { "kind": "texts", "value": Array<string> } | { "kind": "clauses", "value": Array<Phrase> };

export type Verdict = { "kind": "hint" } & Hint | { "kind": "conflict", rows: Array<number>, corrections: Array<Correction>, };

/**
 * Who asks, and at which table. Without keys, it is a spectator.
 */
export type Visitor = { table: string, keys: Array<Key>, };

export type Walk = { seat: number, roll: number, path: Array<Spot>, };

/**
 * What an entry says, in the two ways that the pages tell it.
 */
export type Wording = { by_name: Array<Phrase>, to_owner: Array<Phrase>, };
