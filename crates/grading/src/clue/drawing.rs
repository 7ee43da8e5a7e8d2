//! The position in which a seat fouled, for a student's page.

use deduce_clue::{Board, Event, Place, Room, State, Tile, Variant};
use deduce_play::Match;

/// By seat.
const COLORS: [&str; 6] = ["#c62828", "#f7d83a", "#fff", "#237d35", "#1d5fd0", "#7d3bbd"];

/// Each with its column and its row.
fn tiles(board: &Board) -> impl Iterator<Item = (usize, usize, Tile)> + '_ {
    board
        .tiles()
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &tile)| (x, y, tile)))
}

/// The room's tile that is so many along from its middle one.
fn inside(board: &Board, room: Room, along: usize) -> (usize, usize) {
    let own: Vec<_> =
        tiles(board).filter(|&(.., tile)| tile == Tile::Room(room)).map(|(x, y, _)| (x, y)).collect();
    own.get((own.len() / 2 + along) % own.len().max(1)).copied().unwrap_or_default()
}

fn floor(board: &Board, State(places): State, fouler: usize) -> String {
    let square = |(x, y, tile)| {
        let (class, letter) = match tile {
            Tile::Wall => return None,
            Tile::Room(room) => ("room", (inside(board, room, 0) == (x, y)).then(|| room.letter())),
            Tile::Door(_) => ("door", None),
            _ => ("corridor", None),
        };
        let label =
            letter.map_or(String::new(), |letter| format!(r#"<text x="{x}.5" y="{y}.8">{letter}</text>"#));
        Some(format!(r#"<rect class="{class}" x="{x}" y="{y}" width="1" height="1"/>{label}"#))
    };
    let token = |(seat, place): (usize, Place)| {
        let (x, y) = match place {
            Place::Cell(cell) => (cell.column.into(), cell.row.into()),
            Place::Room(room) | Place::Summoned(room) => inside(board, room, seat + 1),
        };
        let ring = if seat == fouler {
            format!(r#"<circle class="own" cx="{x}.5" cy="{y}.5" r="0.9"/>"#)
        } else {
            String::new()
        };
        format!(r#"<circle cx="{x}.5" cy="{y}.5" r="0.42" fill="{}"/>{ring}"#, COLORS[seat])
    };
    let ruler = (0..25)
        .step_by(5)
        .map(|at| format!(r#"<text x="{at}.5" y="-0.3">{at}</text><text x="-0.8" y="{at}.8">{at}</text>"#));
    let parts: String = tiles(board)
        .filter_map(square)
        .chain(ruler)
        .chain(places.into_iter().enumerate().map(token))
        .collect();
    format!(
        r#"<svg class="floor" viewBox="-1.6 -1.4 27 27" role="img" aria-label="The board">{parts}</svg><p>Your token has the ring. A place is (row column).</p>"#
    )
}

/// Only a race has nothing hidden.
pub(super) fn foul(played: &Match, seat: usize) -> String {
    if played.game().variant() != Variant::Race {
        return String::new();
    }
    let mut replay = played.rewound();
    while !replay.game().events().contains(&Event::Forfeited { seat }) && replay.step_toward(played) {}
    let broken = played.fouls().iter().find(|foul| foul.seat == seat && foul.fault.broken_rule().is_some());
    let rule =
        broken.map_or(String::new(), |foul| format!(": it {}", html_escape::encode_text(&foul.explanation)));
    format!(
        "<p>The first was in this position{rule}.</p>{}",
        floor(replay.game().board(), replay.game().state(), seat)
    )
}
