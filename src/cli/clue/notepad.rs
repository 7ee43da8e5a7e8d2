//! `clue notepad`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_answers::notepad::{self, CellJson, OddsJson, error_in_words, reason_in_words};
use deduce_answers::steps;
use deduce_clue::Notepad;
use deduce_clue::notepad::Analysis;
use deduce_words::{english, printable};

use crate::cli::wrong_call;
use crate::output::{BOLD, DIM, paint, say_json};
use crate::terminal::columns;
use crate::terminal::progress::doing;

#[derive(Args)]
pub struct Read {
    /// A notepad as JSON; `deduce web` makes and exports them
    file: PathBuf,
    /// Explain one cell, such as --why envelope rope
    #[arg(long, num_args = 2, value_names = ["HOLDER", "CARD"])]
    why: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Read {
    pub fn run(self) -> Result<()> {
        let notepad = deduce_files::load_notepad(&self.file)?;
        let analysis = doing("Counting the deals", || notepad.analyse())
            .map_err(|error| anyhow!(error_in_words(&notepad, &error)))?;
        if let Some(me) = notepad
            .me()
            .filter(|&me| (0..notepad.cards().len()).any(|card| analysis.holds(me, card).is_none()))
        {
            note!(
                "\"hand\" does not list all of {}'s cards, so the rest are taken as unknown.",
                printable(&notepad.holders()[me], 60)
            );
        }
        if let Some(numbers) = notepad.sheet().uncounted {
            note!("The file marks these entries as not counted: {}.", join(numbers, ", "));
        }
        let page = Page { notepad: &notepad, analysis: &analysis };
        if let [holder, card] = &self.why[..] {
            let holder = notepad.holder(holder).map_err(wrong_call)?;
            let card = notepad.card(card).map_err(wrong_call)?;
            if self.json {
                say_json(&CellJson::of(&notepad, &analysis, holder, card));
            } else {
                say!("{}", page.why(holder, card));
                page.print_steps(holder, card);
            }
        } else if self.json {
            say_json(&OddsJson::of(&notepad, &analysis));
        } else {
            page.print();
        }
        Ok(())
    }
}

struct Page<'a> {
    notepad: &'a Notepad,
    analysis: &'a Analysis<'a>,
}

fn percent(odds: f64) -> String {
    notepad::percent(odds) + "%"
}

impl Page<'_> {
    fn cards(&self, cards: &[usize]) -> String {
        join(cards.iter().map(|&card| printable(&self.notepad.cards()[card], 60)), ", ")
    }

    fn holder(&self, holder: usize) -> String {
        printable(&self.notepad.holders()[holder], 60)
    }

    fn why(&self, holder: usize, card: usize) -> String {
        let place = if holder + 1 == self.notepad.holders().len() {
            "in the envelope".into()
        } else {
            format!("with {}", self.holder(holder))
        };
        let cards = self.cards(&[card]);
        match self.analysis.holds(holder, card).zip(self.analysis.reason(holder, card)) {
            Some((has, reason)) => {
                format!(
                    "{cards} is {}{place}, because:\n{}",
                    if has { "" } else { "not " },
                    reason_in_words(self.notepad, &reason)
                )
            }
            None => format!(
                "We can't be sure whether {cards} is {place}. It's {} likely.",
                percent(self.analysis.odds(holder, card))
            ),
        }
    }

    fn print_steps(&self, holder: usize, card: usize) {
        match steps::to_cell(self.notepad, self.analysis, holder, card) {
            (_, Some(found)) => {
                say!("Step by step:\n{}", steps::numbered(&found, english(), &Default::default()))
            }
            (Some(_), None) => say!("It would take too many steps to explain."),
            (None, None) => {}
        }
    }

    fn grid(&self) -> String {
        let holders = 0..self.notepad.holders().len();
        let cell = |holder, card| match self.analysis.holds(holder, card) {
            Some(true) => paint(BOLD, "✓"),
            Some(false) => paint(DIM, "✗"),
            None => percent(self.analysis.odds(holder, card)),
        };
        let row = |card| {
            [format!("  {}", self.cards(&[card]))]
                .into_iter()
                .chain(holders.clone().map(|holder| cell(holder, card)))
                .collect()
        };
        let rows = self.notepad.categories().iter().flat_map(|(name, cards)| {
            [vec![paint(BOLD, printable(name, 60))]].into_iter().chain(cards.clone().map(row))
        });
        columns(
            [String::new()]
                .into_iter()
                .chain(holders.clone().map(|holder| format!("{:>4}", self.holder(holder))))
                .collect(),
            rows,
        )
    }

    fn print(&self) {
        say!("{}\n", self.grid());
        match (self.analysis.deals(), self.analysis.margin()) {
            (Some(deals), _) => say!(
                "Exact, over {}.",
                deals.parse::<u128>().map_or(format!("{deals} deals"), |deals| count(deals, "deal"))
            ),
            (_, margin) => say!(
                "These percentages are estimates. Each is within {:.1} points, with 95% confidence.\n\
                 Ticks and crosses are proven.",
                100.0 * margin.unwrap_or(1.0)
            ),
        }
        let solution = self.analysis.solution();
        solution
            .iter()
            .flatten()
            .for_each(|&card| say!("{}", self.why(self.notepad.holders().len() - 1, card)));
        say!("{}", paint(DIM, "--why HOLDER CARD explains any tick or cross."));
        let advice = self.analysis.advice();
        let solved = solution.iter().all(Option::is_some);
        let accusation = self.cards(&advice.accusation);
        if solved {
            say!("\n{} {accusation} (certain)", paint(BOLD, "Time to accuse:"));
        } else {
            say!(
                "\n{} {accusation} ({})",
                paint(BOLD, "Likeliest accusation:"),
                percent(advice.accusation_odds)
            );
        }
        if !solved && !advice.suggestions.is_empty() {
            let rows = advice.suggestions.iter().map(|suggestion| {
                vec![format!("  {}", self.cards(&suggestion.cards)), format!("{:.2}", suggestion.bits)]
            });
            say!(
                "\n{}",
                columns(
                    vec!["Best suggestion for each room".into(), "bits of information (estimate)".into()],
                    rows
                )
            );
        }
        if !advice.show.is_empty() {
            say!(
                "\n{}",
                paint(
                    BOLD,
                    "When you have to show a card, show the first one on the list that was suggested"
                )
            );
            advice
                .show
                .iter()
                .for_each(|(rival, cards)| say!("  to {}: {}", self.holder(*rival), self.cards(cards)));
        }
    }
}
