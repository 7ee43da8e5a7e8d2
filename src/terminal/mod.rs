//! Drawing in the terminal, and reading from it.

pub mod ending;
pub mod floor;
pub mod input;
pub mod pegs;
pub mod progress;

use console::Alignment;
use deduce_answers::english::join;

use crate::output::{BOLD, paint};

/// A table with its first column to the left and the others to the right. Cells may hold colour.
pub fn columns(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let width = console::measure_text_width;
    let rows: Vec<Vec<String>> =
        [header.iter().map(|cell| paint(BOLD, cell)).collect()].into_iter().chain(rows).collect();
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..header.len()).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            console::pad_str(cell, width, if column == 0 { Alignment::Left } else { Alignment::Right }, None)
                .into_owned()
        });
        join(cells, "  ").trim_end().to_owned()
    };
    join(rows.iter().map(line), "\n")
}
