//! One entrant's evidence in words, for the terminal and for its file.

use deduce_answers::english::{count, join};
use deduce_play::Foul;
use deduce_words::printable;

use crate::evidence::{Drilled, Failure};
use crate::record::Record;

const STDERR_LINES_IN_A_NOTE: usize = 12;

/// All that is known of one entrant.
pub struct Dossier<'a> {
    /// Its games.
    pub record: &'a Record,
    /// Empty unless it was drilled.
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
        let Failure { number, foul: Foul { explanation, fault, .. }, .. } =
            self.record.evidence.failures.first()?;
        let name = &self.record.name;
        let retired = if self.record.evidence.is_retired {
            " It stalled in each of its first games, and was not started again."
        } else {
            ""
        };
        Some(if self.record.evidence.has_moved {
            format!("{name} first forfeited in game number {number}: {explanation}.{retired}")
        } else {
            format!(
                "{name} never made a move: it failed before its first move in every game. The cause: {fault}.{retired}"
            )
        })
    }

    /// Whether there is a forfeit or any stderr.
    pub fn has_news(&self) -> bool {
        !self.record.forfeits.is_empty() || !self.record.evidence.stderr.is_empty()
    }

    /// The verdict, with the end of stderr in that game, and how to look closer.
    pub fn note(&self) -> Option<String> {
        let (verdict, first) = (self.verdict()?, self.record.evidence.failures.first()?);
        let stderr = first.transcript.as_ref().map(|transcript| transcript.stderr()).unwrap_or_default();
        // A single line is in the verdict already, or is chatter.
        let shown = if stderr.len() > 1 { stderr.len().min(STDERR_LINES_IN_A_NOTE) } else { 0 };
        let last_lines =
            stderr[stderr.len() - shown..].iter().map(|line| format!("| {}", printable(line, 200)));
        Some(format!("{verdict}\n{}{}", indented(last_lines), indented(&self.commands[0])).trim_end().into())
    }

    /// Everything, as in the entrant's file. `provenance` says what was graded.
    pub fn text(&self, provenance: &[String]) -> String {
        let forfeits: u64 = self.record.forfeits.values().sum();
        let mut sections = vec![format!(
            "{}\n{}, {}\n",
            self.record.name,
            count(self.record.games, "game"),
            count(forfeits, "forfeit")
        )];
        sections.extend((!provenance.is_empty()).then(|| provenance.join("\n") + "\n"));
        sections.extend(self.verdict().map(|verdict| verdict + "\n"));
        // The games of a program that never moved are all alike.
        let listed = if self.record.evidence.has_moved { usize::MAX } else { 1 };
        if !self.drills.is_empty() && self.record.evidence.has_moved {
            sections.push(format!("Drills\n{}\n", join(&self.drills, "\n")));
        }
        if !self.record.evidence.stderr.is_empty() {
            sections.push(format!(
                "The start of its stderr in games without a foul\n{}",
                indented(&self.record.evidence.stderr)
            ));
        }
        sections.extend(
            self.record
                .evidence
                .failures
                .iter()
                .zip(&self.commands)
                .take(listed)
                .map(|(failure, commands)| describe(failure, commands)),
        );
        let unlisted = forfeits - self.record.evidence.failures.len().min(listed) as u64;
        if unlisted > 0 {
            sections.push(format!("And {} more.\n", count(unlisted, "forfeit")));
        }
        sections.join("\n")
    }
}

fn describe(Failure { number, foul, transcript, .. }: &Failure, commands: &[String]) -> String {
    let mut text =
        format!("Forfeit in game number {number}\n{}{}", indented([&foul.explanation]), indented(commands));
    let records = transcript
        .iter()
        .flat_map(|kept| [("Stderr", kept.stderr()), ("Sent to it (>), and received (<)", kept.traffic())]);
    for (title, lines) in records.filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("  {title}\n{}", indented(lines));
    }
    text
}
