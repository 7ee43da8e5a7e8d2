//! One entrant's evidence in words, for the terminal and for its file.

use deduce_table::grading::{Drilled, Evidence, Failure};

use crate::output::{count, join};

const STDERR_LINES_IN_A_NOTE: usize = 12;

pub struct Dossier<'a> {
    pub name: &'a str,
    pub games: u64,
    pub forfeits: u64,
    pub evidence: &'a Evidence,
    pub drills: Vec<Drilled>,
    /// By failure, the commands that play it again or show it.
    pub commands: Vec<Vec<String>>,
}

fn indented(lines: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    lines.into_iter().map(|line| format!("    {line}\n")).collect()
}

impl Dossier<'_> {
    /// What went wrong, in a sentence or two, if anything did.
    pub fn verdict(&self) -> Option<String> {
        let Failure { number, explanation, .. } = self.evidence.failures.first()?;
        let name = self.name;
        let retired = if self.evidence.is_retired {
            " It stalled in each of its first games, and was not started again."
        } else {
            ""
        };
        Some(if self.evidence.has_moved {
            format!("{name} first forfeited in game number {number}: {explanation}.{retired}")
        } else {
            let cause = deduce_table::grading::cause_alone(explanation);
            format!(
                "{name} never made a move: it failed before its first move in every game. The cause: {cause}.{retired}"
            )
        })
    }

    /// Tells all that there is to tell of a single game, and otherwise gives a note.
    pub fn tell(&self, is_single_game: bool) {
        if is_single_game && (self.forfeits > 0 || !self.evidence.stderr.is_empty()) {
            note!("{}", self.text());
        } else {
            self.note();
        }
    }

    /// The verdict, with the end of stderr in that game, and how to look closer.
    pub fn note(&self) {
        let (Some(verdict), Some(first)) = (self.verdict(), self.evidence.failures.first()) else { return };
        let stderr = first.transcript.as_ref().map(|transcript| transcript.stderr()).unwrap_or_default();
        // A single line is in the verdict already, or is chatter.
        let shown = if stderr.len() > 1 { stderr.len().min(STDERR_LINES_IN_A_NOTE) } else { 0 };
        let last_lines = stderr[stderr.len() - shown..]
            .iter()
            .map(|line| format!("| {}", deduce_table::printable(line, 200)));
        note!("{}", format!("{verdict}\n{}{}", indented(last_lines), indented(&self.commands[0])).trim_end());
    }

    pub fn text(&self) -> String {
        let mut parts = vec![format!(
            "{}\n{}, {}\n",
            self.name,
            count(self.games, "game"),
            count(self.forfeits, "forfeit")
        )];
        parts.extend(self.verdict().map(|verdict| verdict + "\n"));
        if !self.drills.is_empty() {
            parts.push(format!("Drills\n{}\n", join(self.drills.iter().map(super::drills::describe), "\n")));
        }
        if !self.evidence.stderr.is_empty() {
            parts.push(format!(
                "The start of its stderr in games without a foul\n{}",
                indented(&self.evidence.stderr)
            ));
        }
        parts.extend(
            self.evidence
                .failures
                .iter()
                .zip(&self.commands)
                .map(|(failure, commands)| describe(failure, commands)),
        );
        let unlisted = self.forfeits - self.evidence.failures.len() as u64;
        if unlisted > 0 {
            parts.push(format!("And {} more.\n", count(unlisted, "forfeit")));
        }
        parts.join("\n")
    }
}

fn describe(Failure { number, explanation, transcript }: &Failure, commands: &[String]) -> String {
    let mut text =
        format!("Forfeit in game number {number}\n{}{}", indented([explanation]), indented(commands));
    let records = transcript
        .iter()
        .flat_map(|kept| [("Stderr", kept.stderr()), ("Sent to it (>), and received (<)", kept.traffic())]);
    for (title, lines) in records.filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("  {title}\n{}", indented(lines));
    }
    text
}
