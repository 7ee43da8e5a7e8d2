//! The commands that a teacher has chosen for single students.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use deduce_answers::english::join;
use deduce_referee::Program;
use deduce_words::printable;

use super::download::{Found, Student};
use super::{LONGEST_NAME, program};
use crate::sheet::Sheet;

const LARGEST_KIB: u64 = 1024;

/// How to run one student's submission.
pub struct Choice {
    whose: Whose,
    /// As it was written.
    pub(super) player: String,
    /// `None` stands for `detect`.
    pub(super) command: Option<Program>,
}

enum Whose {
    /// A name or an id, and where it was written.
    Named {
        name: String,
        place: String,
    },
    Known(Student),
}

fn command(player: &str) -> Result<Option<Program>> {
    let command = program(player).transpose()?;
    ensure!(
        command.is_some() || player == "detect",
        "a command is \"stdio:COMMAND\", \"exec:COMMAND {{host}} {{port}}\" or detect, not {:?}",
        printable(player, LONGEST_NAME)
    );
    Ok(command)
}

impl Choice {
    /// For the student of that name or id, who must be in the class. `place` is where that was written.
    pub fn named(name: &str, player: &str, place: String) -> Result<Self> {
        let command = command(player).context(place.clone())?;
        Ok(Self { whose: Whose::Named { name: name.into(), place }, player: player.into(), command })
    }

    /// One from an earlier run. The student may have left since.
    pub(crate) fn earlier(student: &Student, player: &str) -> Result<Self> {
        Ok(Self { whose: Whose::Known(student.clone()), player: player.into(), command: command(player)? })
    }

    /// Reads a CSV file of `student,command`, with or without that heading.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let sheet = Sheet::read(&deduce_files::read_text(path, LARGEST_KIB)?)?;
        let (mut choices, mut names) = (Vec::new(), Vec::new());
        let column =
            |row: &[String], heading| row.iter().position(|cell| cell.trim().eq_ignore_ascii_case(heading));
        let heading = (1..).zip(&sheet.rows).find_map(|(rows, row)| {
            Some((rows, column(row, "student")?, column(row, "command")?, row.len()))
        });
        let (skipped, students, commands, width) = heading.unwrap_or((0, 0, 1, 2));
        for (row, line) in sheet.rows.iter().zip(&sheet.lines).skip(skipped) {
            let place = format!("{}, line {line}", deduce_files::name(path));
            // In the last column, a command may have a comma of its own.
            let parts = row.iter().skip(commands).take(if commands + 1 == width { usize::MAX } else { 1 });
            let player = join(parts.filter(|part| !part.is_empty()), &sheet.separator());
            let name = row.get(students).map_or("", |name| name.trim());
            match (name, player.trim()) {
                ("", "") => continue,
                ("", _) | (_, "") => bail!("{place}: a row has a student, a comma and a command"),
                _ => {}
            }
            ensure!(!names.contains(&name), "{place}: that student has a command already");
            names.push(name);
            choices.push(Self::named(name, player.trim(), place)?);
        }
        Ok(choices)
    }

    pub(super) fn is_for(&self, found: &Found) -> bool {
        match &self.whose {
            Whose::Named { name, .. } => found.is_called(name),
            Whose::Known(student) => student.is_same(&found.student),
        }
    }

    /// Fails for a name that is nobody's.
    pub(super) fn check(&self, class: &[Found]) -> Result<()> {
        match &self.whose {
            Whose::Named { name, place } if !class.iter().any(|found| self.is_for(found)) => Err(anyhow!(
                "{place}: nobody in the class has the name or id {}",
                printable(name, LONGEST_NAME)
            )),
            _ => Ok(()),
        }
    }
}
