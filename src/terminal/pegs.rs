//! Mastermind's pegs and board. A peg always carries its letter, so colour is never needed.

use anstyle::{Ansi256Color, Style};
use deduce_answers::english::{count, join};
use deduce_mastermind::{Board, Code, Game, Mark, Palette, ReplyKind, Row};

use crate::output::{DIM, paint};

/// Background and text, from the 256 colours that terminals share.
fn style(name: &str) -> Style {
    let (back, front) = match name {
        "red" => (160, 231),
        "orange" => (208, 16),
        "yellow" => (226, 16),
        "green" => (28, 231),
        "blue" => (26, 231),
        "purple" | "violet" => (91, 231),
        "white" => (231, 16),
        "cyan" | "turquoise" => (51, 16),
        "magenta" | "pink" => (213, 16),
        "tan" => (180, 16),
        "brown" => (94, 231),
        "black" => (16, 231),
        "grey" | "gray" | "silver" => (248, 16),
        _ => return Style::new().invert(),
    };
    Ansi256Color(front).on(Ansi256Color(back)).bold()
}

fn peg(palette: &Palette, color: u8) -> String {
    paint(style(&palette.names()[usize::from(color)]), format_args!(" {} ", palette.symbol(color)))
}

/// Pegs on a screen, and names in plain lines.
pub fn code(palette: &Palette, code: Code) -> String {
    let name = |color| palette.names()[usize::from(color)].clone();
    join(
        code.colors().map(|color| if crate::output::is_screen() { peg(palette, color) } else { name(color) }),
        " ",
    )
}

/// The code as it can be typed.
pub fn symbols(palette: &Palette, code: Code) -> String {
    code.colors().map(|color| palette.symbol(color)).collect()
}

pub fn legend(palette: &Palette, board: Board) -> String {
    let entries =
        (0..).zip(&palette.names()[..board.colors()]).map(|(color, name)| match crate::output::is_screen() {
            true => format!("{} {name}", peg(palette, color)),
            false => format!("{name} ({})", palette.symbol(color)),
        });
    let lines: Vec<String> = entries
        .collect::<Vec<_>>()
        .chunks(if board.colors() > 6 { 5 } else { 6 })
        .map(|line| line.join("  "))
        .collect();
    format!("Colours: {}", lines.join("\n         "))
}

pub fn row(palette: &Palette, number: usize, Row { guess, reply }: Row) -> String {
    if !crate::output::is_screen() {
        return format!("{number}. {}: {reply}", code(palette, guess));
    }
    let (correct, misplaced) = (usize::from(reply.correct()), usize::from(reply.misplaced()));
    let sign = |mark| match mark {
        Mark::Correct => "●".into(),
        Mark::Misplaced => "○".into(),
        Mark::Absent => paint(DIM, "·"),
    };
    let keys = match reply.kind() {
        ReplyKind::Positions => join(reply.marks().map(sign), ""),
        _ => {
            "●".repeat(correct)
                + &"○".repeat(misplaced)
                + &paint(DIM, "·".repeat(guess.pegs().saturating_sub(correct + misplaced)))
        }
    };
    format!("{number:>3}  {}  {keys}  {reply}", code(palette, guess))
}

pub fn rows(palette: &Palette, rows: &[Row]) -> String {
    join((1..).zip(rows).map(|(number, &played)| row(palette, number, played)), "\n")
}

pub fn board(palette: &Palette, game: &Game) -> String {
    let left =
        game.turns_left().map_or_else(|| "unlimited guesses".into(), |left| count(left, "guess") + " left");
    format!("\n{}\n     {}", rows(palette, game.rows()), paint(DIM, left))
}
