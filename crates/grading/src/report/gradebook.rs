//! Marks as the gradebooks import them. They are whole numbers, as countries differ on the decimal sign.

use anyhow::Result;
use serde_json::{Value, json};

use super::book::Book;
use crate::class::{Platform, Student};
use crate::sheet;

pub const FILES: [&str; 3] = ["marks.csv", "moodle.csv", "canvas.csv"];

fn canvas_row(student: &str, id: &str, mark: u8) -> Value {
    json!({"Student": student, "ID": id, "SIS User ID": "", "SIS Login ID": "", "Section": "", "Deduce": mark})
}

/// Each that has a row, by the name of its file. A run that was stopped has none.
pub fn sheets(book: &Book) -> Result<Vec<(String, String)>> {
    let [mut all, mut moodle, mut canvas] = [const { Vec::new() }; 3];
    for entry in book.entries.iter().filter(|_| book.is_whole) {
        let Some((submission, mark)) = entry.submission.as_ref().zip(entry.placing.mark) else { continue };
        let (Student { name, id, .. }, value) = (&submission.student, mark.value.round() as u8);
        all.push(json!({"name": name, "id": id.as_ref().map(|(_, id)| id), "mark": value, "margin": mark.margin.round() as u64}));
        match id {
            Some((Platform::Moodle, id)) => {
                moodle.push(json!({"Identifier": format!("Participant {id}"), "Full name": name, "Grade": value, "Last modified (grade)": ""}));
            }
            Some((Platform::Canvas, id)) => {
                canvas.extend(canvas.is_empty().then(|| canvas_row("Points Possible", "", 100)));
                canvas.push(canvas_row(name, id, value));
            }
            _ => {}
        }
    }
    let filled = FILES.into_iter().zip([all, moodle, canvas]).filter(|(_, rows)| !rows.is_empty());
    // Without the byte order mark, Excel garbles accents.
    filled.map(|(file, rows)| Ok((file.into(), format!("\u{feff}{}", sheet::csv(&rows)?)))).collect()
}
