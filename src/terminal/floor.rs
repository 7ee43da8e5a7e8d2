//! The Clue board in the terminal: two characters for each cell, and the players beside it.

use anstyle::{Ansi256Color, Style};
use deduce_answers::english::join;
use deduce_answers::game::{describe, room_name};
use deduce_clue::{Board, Cell, Event, Game, Place, Room, Tile, Variant};
use deduce_play::Match;

use crate::output::{BOLD, DIM, paint};

const INITIALS: [&str; 6] = ["Sc", "Mu", "Wh", "Gr", "Pe", "Pl"];
const TOKEN_COLORS: [(u8, u8); 6] = [(160, 231), (220, 16), (231, 16), (28, 231), (26, 231), (91, 231)];
const ROOM: Style = Ansi256Color(230).on_default().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(238))));

/// Its initials, and their colours.
fn token(game: &Game, seat: usize) -> (&'static str, Style) {
    let suspect = game.board().suspects()[seat];
    let (back, front) = TOKEN_COLORS[suspect];
    (INITIALS[suspect], Ansi256Color(front).on(Ansi256Color(back)).bold())
}

struct Canvas(Vec<Vec<(char, Style)>>);

impl Canvas {
    fn put(&mut self, row: usize, left: usize, text: &str, style: Style) {
        self.0[row].iter_mut().skip(left).zip(text.chars()).for_each(|(slot, c)| *slot = (c, style));
    }

    fn line(&self, row: usize) -> String {
        let runs = self.0[row].chunk_by(|a, b| a.1 == b.1);
        runs.map(|run| paint(run[0].1, run.iter().map(|&(c, _)| c).collect::<String>())).collect()
    }

    /// Outlines rooms, so that they can be told from walls without colour.
    fn floor(board: &Board) -> Self {
        let tiles = board.tiles();
        let mut canvas = Self(vec![vec![(' ', Style::new()); 50]; 25]);
        for (row, column) in (0..25usize).flat_map(|row| (0..25usize).map(move |column| (row, column))) {
            let tile = tiles[row][column];
            let differs =
                |row: usize, column: usize| tiles.get(row).and_then(|line| line.get(column)) != Some(&tile);
            let (text, style) = match tile {
                Tile::Corridor | Tile::Start(_) => ("· ".into(), DIM),
                Tile::Door(room) => (format!("{} ", room.letter().to_ascii_lowercase()), BOLD),
                Tile::Room(_) => {
                    let fill = match (differs(row.wrapping_sub(1), column), differs(row + 1, column)) {
                        (true, _) => '▔',
                        (_, true) => '▁',
                        _ => ' ',
                    };
                    let left = if differs(row, column.wrapping_sub(1)) { '▏' } else { fill };
                    (format!("{left}{}", if differs(row, column + 1) { '▕' } else { fill }), ROOM)
                }
                _ => continue,
            };
            canvas.put(row, 2 * column, &text, style);
        }
        canvas
    }

    fn furnish(&mut self, game: &Game, room: Room) {
        let board = game.board();
        let spans: Vec<(usize, Vec<usize>)> = (board.tiles().iter().enumerate())
            .map(|(row, line)| {
                (row, (0..25).filter(|&column| line[column] == Tile::Room(room)).collect::<Vec<_>>())
            })
            .filter(|(_, columns)| !columns.is_empty())
            .collect();
        let name = room_name(game.variant(), board, room).replace("Conservatory", "Conser- vatory");
        let lines = name
            .split(' ')
            .map(str::to_owned)
            .chain(board.passages(room).map(|to| format!("to {}", to.letter())));
        for (text, (row, columns)) in lines.zip(&spans[usize::from(spans.len() > 3)..]) {
            let text: String = text.chars().take(2 * columns.len()).collect();
            self.put(*row, 2 * columns[0] + columns.len() - text.len().div_ceil(2), &text, ROOM.bold());
        }
        let inner = spans.iter().rev().skip(usize::from(spans.len() > 2));
        let slots = inner.flat_map(|(row, columns)| {
            columns[usize::from(columns.len() > 3)..].iter().map(move |column| (*row, 2 * column))
        });
        for (seat, (row, left)) in (0..6).filter(|&seat| game.state()[seat].room() == Some(room)).zip(slots) {
            let (initials, style) = token(game, seat);
            self.put(row, left, initials, style);
        }
    }
}

fn sidebar(table: &Match) -> Vec<String> {
    let game = table.game();
    let mut lines =
        vec![paint(BOLD, format_args!("Game {}, round {}", table.number() + 1, game.round())), String::new()];
    for (seat, name) in table.names().iter().enumerate() {
        let rooms: Vec<Room> = game.rooms_visited(seat).collect();
        let letters: String = game
            .board()
            .rooms()
            .map(|room| if rooms.contains(&room) { room.letter() } else { '·' })
            .collect();
        let out = if game.is_out(seat) { "  out" } else { "" };
        lines.push(format!(
            "{} {}",
            paint(token(game, seat).1, token(game, seat).0),
            deduce_words::printable(name, 22)
        ));
        lines.push(if game.variant() == Variant::Race {
            format!("   {letters} {}/9{out}", rooms.len())
        } else {
            format!(" {out}")
        });
    }
    lines.push(String::new());
    lines.extend(game.board().rooms().map(|room| {
        paint(DIM, format_args!("{} {}", room.letter(), room_name(game.variant(), game.board(), room)))
    }));
    lines.push(paint(DIM, "small letters are doors"));
    lines
}

fn draw(table: &Match, first_row: usize) -> Vec<String> {
    let game = table.game();
    let mut canvas = Canvas::floor(game.board());
    game.board().rooms().for_each(|room| canvas.furnish(game, room));
    for (seat, place) in game.state().0.into_iter().enumerate() {
        if let Place::Cell(Cell { row, column }) = place {
            let (initials, style) = token(game, seat);
            canvas.put(row.into(), 2 * usize::from(column), initials, style);
        }
    }
    let mut sidebar = sidebar(table).into_iter();
    (first_row..25)
        .map(|row| format!("{}  {}", canvas.line(row), sidebar.next().unwrap_or_default()).trim_end().into())
        .collect()
}

/// In a window too small for it, the board is cut to the rows around the latest move.
fn redraw(table: &Match, latest: &str) {
    let screen = console::Term::stdout();
    let (height, width) = screen.size();
    let rows = usize::from(height).saturating_sub(3).clamp(1, 25);
    let is_low = |place| match place {
        Place::Cell(cell) => cell.row > 12,
        _ => table.game().board().tiles()[17..]
            .iter()
            .flatten()
            .any(|&tile| Some(tile) == place.room().map(Tile::Room)),
    };
    let low = matches!(table.game().events().last(), Some(&Event::Moved { to, .. }) if is_low(to));
    let lines = draw(table, if low { 25 - rows } else { 0 }).into_iter().take(rows);
    let _ = screen.clear_screen();
    say!(
        "{}\n{latest}",
        join(lines.map(|line| console::truncate_str(&line, width.into(), "").into_owned()), "\n")
    );
}

/// Shows the latest event: on a screen by redrawing the board, elsewhere as a line.
pub fn show(table: &Match) {
    let latest = table.game().events().last().map(|&event| describe(table, event));
    let has_board = table.game().variant() != Variant::Speed;
    if crate::output::is_screen() && has_board {
        redraw(table, &latest.unwrap_or_default());
        return;
    }
    if let Some(latest) = latest {
        say!("{latest}");
    }
    if has_board && table.game().awaited().is_none() {
        say!("{}", draw(table, 0).join("\n"));
    }
}
