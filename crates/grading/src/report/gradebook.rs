//! The teacher's own download of a gradebook, with the marks filled in.
//!
//! Moodle's headings are in the site's language, so its columns are told by what they hold. Canvas's are always English.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use deduce_answers::english::join;
use deduce_words::printable;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::class::{Platform, Student};
use crate::sheet::Sheet;

const LARGEST_KIB: u64 = 16 << 10;

/// A grading worksheet of Moodle, or an export of Canvas. A report keeps it, so that a regrade can fill it in again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Gradebook {
    text: String,
    column: Option<String>,
}

/// A gradebook, read.
pub(super) struct Roll {
    sheet: Sheet,
    pub(super) platform: Platform,
    /// The column for the marks.
    column: usize,
    /// The most that it takes, as it is written there.
    maximum: String,
    pub(super) people: Vec<Person>,
}

pub(super) struct Person {
    row: usize,
    pub(super) id: String,
    pub(super) name: String,
}

fn number(cell: &str) -> Option<f64> {
    let is_plain = cell.trim().chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    cell.trim().replace(',', ".").parse().ok().filter(|_| is_plain)
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

/// Those of a name, without case, accents, or the signs that a file's name loses.
fn words(name: &str) -> Vec<String> {
    let plain = |word: &str| {
        word.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    let name = name.split('@').next().unwrap_or_default();
    name.split(|c: char| c.is_whitespace() || "-_,.".contains(c))
        .map(plain)
        .filter(|word| !word.is_empty())
        .collect()
}

impl Gradebook {
    /// `column` is the heading of the column for the marks, where the file leaves that open.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Self> {
        let gradebook =
            Self { text: deduce_files::read_text(path, LARGEST_KIB)?, column: column.map(Into::into) };
        gradebook.roll().with_context(|| format!("cannot fill in {}", deduce_files::name(path)))?;
        Ok(gradebook)
    }

    pub(super) fn roll(&self) -> Result<Roll> {
        let sheet = Sheet::read(&self.text)?;
        let headings = sheet.rows.first().map_or(&[][..], Vec::as_slice);
        let chosen = self.column.as_deref().map(|wanted| column_named(headings, wanted)).transpose()?;
        let ids = headings.iter().take(3).position(|heading| heading.trim() == "ID");
        match ids.filter(|_| ["Student", "LastName"].contains(&cell(headings, 0))) {
            Some(ids) => Roll::of_canvas(sheet, ids, chosen),
            None => Roll::of_moodle(sheet, chosen),
        }
    }

    /// Sentences that name everybody who is in only one of the two lists. Fails if nobody is in both.
    pub fn mismatches(&self, students: &[&Student]) -> Result<Vec<String>> {
        let roll = self.roll()?;
        let owners = roll.owners(students);
        ensure!(
            owners.iter().any(Option::is_some),
            "none of the students is in the gradebook, by id or by name. Is it the right gradebook for this assignment?"
        );
        let absent = roll
            .people
            .iter()
            .zip(&owners)
            .filter(|(_, owner)| owner.is_none())
            .map(|(person, _)| &person.name);
        let unknown = (0..students.len())
            .filter(|&place| !owners.contains(&Some(place)))
            .map(|place| &students[place].name);
        let lists = [
            ("In the gradebook, with no submission", join(absent, "; ")),
            ("Not in the gradebook, so their marks are not in it", join(unknown, "; ")),
        ];
        Ok(lists
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what}: {names}."))
            .collect())
    }
}

/// The name of an assignment of Canvas, whose heading ends in its id.
fn assignment(heading: &str) -> Option<&str> {
    let (name, id) = heading.trim().strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().ok().map(|_| name)
}

fn column_named(headings: &[String], wanted: &str) -> Result<usize> {
    let is = |name: &str| name.trim().to_lowercase() == wanted.trim().to_lowercase();
    let fits = |&column: &usize| is(&headings[column]) || assignment(&headings[column]).is_some_and(is);
    match (0..headings.len()).filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => bail!("--column must name just one of its columns: {}", printable(&headings.join("; "), 2000)),
    }
}

impl Roll {
    fn of_canvas(sheet: Sheet, ids: usize, chosen: Option<usize>) -> Result<Self> {
        let headings = &sheet.rows[0];
        let assignments: Vec<usize> =
            (0..headings.len()).filter(|&column| assignment(&headings[column]).is_some()).collect();
        let column = match (chosen, &assignments[..]) {
            (Some(column), _) | (None, &[column]) => column,
            (None, []) => {
                bail!("it has no column of an assignment; publish the assignment, and export again")
            }
            (None, _) => {
                let names = join(assignments.iter().map(|&column| &headings[column]), "; ");
                bail!("it has several assignments, so name one with --column: {}", printable(&names, 2000))
            }
        };
        let points = sheet.rows.iter().find(|row| cell(row, 0) == "Points Possible");
        let maximum = points.map(|row| cell(row, column)).filter(|points| number(points) > Some(0.0));
        let maximum = maximum
            .with_context(|| {
                format!("its row \"Points Possible\" has no points for {}", printable(&headings[column], 200))
            })?
            .into();
        let person = |(row, cells): (usize, &Vec<String>)| {
            let name = printable(&cells.get(..ids)?.join(", "), 200);
            cell(cells, ids).parse::<u64>().ok().map(|id| Person { row, id: id.to_string(), name })
        };
        let people = sheet.rows.iter().enumerate().filter_map(person).collect();
        Ok(Self { sheet, platform: Platform::Canvas, column, maximum, people })
    }

    /// A row begins with "Participant" and an id. The grade stands before the maximum, which is the same for all.
    fn of_moodle(mut sheet: Sheet, chosen: Option<usize>) -> Result<Self> {
        let person = |(row, cells): (usize, &Vec<String>)| {
            let word = cell(cells, 0).trim_end_matches(|c: char| c.is_ascii_digit());
            let id = &cell(cells, 0)[word.len()..];
            let name = printable(&format!("{} ({})", cell(cells, 1), cell(cells, 0)), 200);
            (!word.is_empty() && !id.is_empty()).then(|| Person { row, id: id.into(), name })
        };
        let people: Vec<Person> = sheet.rows.iter().enumerate().skip(1).filter_map(person).collect();
        let first = people
            .first()
            .context("it is neither a grading worksheet of Moodle nor a gradebook export of Canvas")?;
        let maximum = |column: usize| cell(&sheet.rows[first.row], column + 1);
        let is_grade = |&column: &usize| {
            let fits = |row: &[String]| {
                cell(row, column + 1) == maximum(column)
                    && (cell(row, column).is_empty() || number(cell(row, column)).is_some())
            };
            number(maximum(column)) > Some(0.0) && people.iter().all(|person| fits(&sheet.rows[person.row]))
        };
        let column = chosen.map_or(1..sheet.rows[0].len(), |column| column..column + 1).rfind(is_grade).context(
            "it needs a column of numbers or blanks, and after it the same maximum in each row. Give the worksheet as Moodle \
             made it. In the assignment's settings, the grade's type must be points",
        )?;
        let maximum = maximum(column).into();
        // Whatever a spreadsheet has saved, Moodle reads commas.
        sheet.delimiter = b',';
        Ok(Self { sheet, platform: Platform::Moodle, column, maximum, people })
    }

    /// By person, the place of their submission among `students`.
    pub(super) fn owners(&self, students: &[&Student]) -> Vec<Option<usize>> {
        let cells: Vec<Vec<_>> = self
            .people
            .iter()
            .map(|person| self.sheet.rows[person.row].iter().map(|cell| words(cell)).collect())
            .collect();
        let mut claims = vec![Vec::new(); self.people.len()];
        for (place, student) in students.iter().enumerate() {
            for person in student.people().iter().flat_map(|student| self.people_of(student, &cells)) {
                claims[person].push(place);
            }
        }
        claims.into_iter().map(|claims| (claims.len() == 1).then(|| claims[0])).collect()
    }

    /// The people that one name of a download stands for. `cells` are the words of each person's.
    fn people_of(&self, student: &Student, cells: &[Vec<Vec<String>>]) -> Vec<usize> {
        let name = words(&student.name);
        let sorted = |words: &[String]| words.iter().cloned().collect::<BTreeSet<_>>();
        // A person's names may come in either order. "Lab 1 Team 2" is not "Lab 2 Team 1".
        let is_name = |cell: &Vec<String>| {
            *cell == name || sorted(cell) == sorted(&name) && !name.concat().contains(char::is_numeric)
        };
        let with_name_in = |columns: std::ops::Range<usize>| -> Vec<usize> {
            let having = |fits: &dyn Fn(&Vec<String>) -> bool| -> Vec<usize> {
                let has = |&person: &usize| {
                    columns.clone().any(|column| cells[person].get(column).is_some_and(fits))
                };
                (0..cells.len()).filter(|_| !name.is_empty()).filter(has).collect()
            };
            Some(having(&|cell| *cell == name))
                .filter(|people| !people.is_empty() || columns.start > 0)
                .unwrap_or_else(|| having(&is_name))
        };
        let by_id = |id: &str| self.people.iter().position(|person| person.id == id);
        match (&student.id, self.platform) {
            (Some((Platform::Canvas, id)), Platform::Canvas) => by_id(id).into_iter().collect(),
            (Some((Platform::Moodle, id)), Platform::Moodle) => {
                // A group's id may be any student's too, so the name has to agree. Under blind marking it is "Participant".
                let letters = |words: &[String]| -> BTreeSet<String> {
                    words
                        .iter()
                        .cloned()
                        .chain([words.concat()])
                        .map(|word| word.replace(char::is_numeric, ""))
                        .filter(|word| !word.is_empty())
                        .collect()
                };
                let agrees = |&person: &usize| {
                    cells[person].iter().take(2).any(|cell| !letters(cell).is_disjoint(&letters(&name)))
                };
                let (alone, group) = (by_id(id).filter(agrees), with_name_in(2..self.column));
                let has_own_name = alone.is_some_and(|person| cells[person].get(1) == Some(&name));
                if has_own_name || group.is_empty() { alone.into_iter().collect() } else { group }
            }
            (Some((Platform::Moodle | Platform::Canvas, _)), _) => Vec::new(),
            _ => match with_name_in(0..self.column) {
                // Namesakes cannot be told apart, but the members of a group share its name.
                people
                    if people.len() > 1
                        && (self.platform == Platform::Canvas || !with_name_in(0..2).is_empty()) =>
                {
                    Vec::new()
                }
                people => people,
            },
        }
    }

    /// The file, with each person's mark of 100 on its own scale. A cell stays as it is for those with none.
    pub(super) fn filled(mut self, marks: impl Iterator<Item = Option<f64>>) -> Result<String> {
        let has_comma = self.maximum.contains(',');
        for (person, mark) in self.people.iter().zip(marks) {
            let (row, maximum) = (&mut self.sheet.rows[person.row], number(&self.maximum).unwrap_or(0.0));
            // Canvas has that for a student who is excused.
            if let Some(mark) = mark.filter(|_| !cell(row, self.column).eq_ignore_ascii_case("EX")) {
                let points = format!("{:.2}", mark * maximum / 100.0);
                row.resize(row.len().max(self.column + 1), String::new());
                row[self.column] = if has_comma { points.replace('.', ",") } else { points };
            }
        }
        self.sheet.text()
    }
}
