//! What a teacher uploads to the learning platform: the marks, and the feedback.

use std::io::{Cursor, Write};

use anyhow::Result;
use serde_json::json;
use zip::write::SimpleFileOptions;

use super::book::{Book, BookEntry};
use crate::class::{Platform, Student};
use crate::sheet;

pub const MARKS: &str = "marks.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const FEEDBACK: &str = "feedback.zip";

/// Each by the name of its file. `pages` are the feedback, by entry. A run that was stopped has none.
pub fn all(book: &Book, pages: &[Option<String>]) -> Result<Vec<(String, Vec<u8>)>> {
    let class: Vec<(&BookEntry, &Student)> = book
        .entries
        .iter()
        .filter(|_| book.is_whole)
        .filter_map(|entry| Some((entry, entry.student()?)))
        .collect();
    let students: Vec<&Student> = class.iter().map(|&(_, student)| student).collect();
    let whole_mark = |place: usize| class[place].0.placing.mark.map(|mark| mark.value.round());
    let roll = book
        .gradebook
        .as_ref()
        .filter(|_| !class.is_empty())
        .map(|gradebook| gradebook.roll())
        .transpose()?;
    let owners = roll.as_ref().map(|roll| roll.owners(&students));

    // Moodle knows a person by the id in the worksheet, which for a group is not that of its folder.
    let in_moodle = roll.as_ref().filter(|roll| roll.platform == Platform::Moodle).zip(owners.as_ref());
    let mut feedback = Vec::new();
    for (place, &(entry, student)) in class.iter().enumerate() {
        // Pages of earlier releases have the seed.
        let Some(page) = pages[entry.number - 1].as_ref().filter(|_| entry.date.is_some()) else { continue };
        let mut names: Vec<String> = match in_moodle {
            Some((roll, owners)) => {
                let own = roll.people.iter().zip(owners).filter(|(_, owner)| **owner == Some(place));
                own.map(|(person, _)| name_for_moodle(&student.name, &person.id)).collect()
            }
            None => student.people().iter().filter_map(name_for_upload).collect(),
        };
        names.extend(names.is_empty().then(|| format!("{}.html", entry.stem())));
        feedback.extend(names.into_iter().map(|name| (name, page)));
    }

    let mut files = Vec::new();
    // Without the byte order mark, Excel garbles accents.
    let mut add_sheet =
        |name: &str, text: String| files.push((name.into(), format!("\u{feff}{text}").into_bytes()));
    if !book.conditions.marks.is_empty() && !class.is_empty() {
        let rows = class.iter().enumerate().flat_map(|(place, (entry, student))| {
            student.people().iter().map(move |Student { name, id, .. }| {
                let (id, margin) = (id.as_ref().map(|(_, id)| id), entry.placing.mark.map(|mark| mark.margin.round() as u64));
                json!({"name": name, "id": id, "mark": whole_mark(place).map(|mark| mark as u8), "margin": margin})
            })
        });
        add_sheet(MARKS, sheet::csv(&rows.collect::<Vec<_>>())?);
    }
    if let Some((roll, owners)) = roll.zip(owners) {
        add_sheet(GRADEBOOK, roll.filled(owners.into_iter().map(|owner| whole_mark(owner?)))?);
    }
    if !feedback.is_empty() {
        files.push((FEEDBACK.into(), zipped(&feedback)?));
    }
    Ok(files)
}

/// Moodle splits a name at its underscores.
fn name_for_moodle(name: &str, id: &str) -> String {
    let name: String = name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
    format!("{}_{id}_assignsubmission_file_/feedback.html", name.trim())
}

fn name_for_upload(student: &Student) -> Option<String> {
    match student.id.as_ref()? {
        (Platform::Moodle, id) => Some(name_for_moodle(&student.name, id)),
        _ => Some(format!("{}feedback.html", student.file_prefix.as_ref()?)),
    }
}

fn zipped(files: &[(String, &String)]) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
