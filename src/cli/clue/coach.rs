//! `clue puzzle` and `clue review`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_answers::puzzle::CluePuzzle;
use deduce_answers::review::{ClueReview, GradedSuggestion};
use deduce_answers::statement::describe;
use deduce_answers::{steps, worksheet};
use deduce_clue::notepad::Puzzle;
use deduce_files::log::LogLines;
use deduce_play::Match;
use deduce_words::english;

use crate::cli::log::note_cut_off;
use crate::cli::puzzles::{Puzzles, Shown};
use crate::cli::wrong_call;
use crate::terminal::columns;

fn shown(puzzle: &Puzzle) -> Shown<CluePuzzle> {
    let notepad = &puzzle.notepad;
    let clues = worksheet::clues(notepad, english());
    let players = join(&notepad.holders()[..notepad.holders().len() - 1], ", ");
    let deck = notepad
        .categories()
        .iter()
        .map(|(name, cards)| format!("  {name}: {}", join(&notepad.cards()[cards.clone()], ", ")));
    let table = format!(
        "{players} have {} each, and you are the first of them. {}",
        count(*notepad.hand_size(0).end(), "card"),
        clues[0]
    );
    let turns = (1..).zip(&clues[1..]).map(|(number, turn)| format!("{number:>3}. {turn}"));
    let puzzle = CluePuzzle::of(puzzle);
    Shown {
        question: join(deck.chain([table]).chain(turns), "\n"),
        answer: puzzle.solution.join(", "),
        puzzle,
    }
}

pub fn puzzles(flags: &Puzzles) -> Result<()> {
    let seed = flags.seed.get()?;
    let made: Vec<Puzzle> =
        (0..flags.count).filter_map(|number| Puzzle::new(flags.level, seed, number.into())).collect();
    flags.write_sheet(|words| worksheet::of_clue(&made, words))?;
    let judge = |number: usize, text: &str| judge(&made[number], text);
    flags.show(&made.iter().map(shown).collect::<Vec<_>>(), seed, &Default::default(), &judge)
}

fn judge(Puzzle { notepad, solution, .. }: &Puzzle, text: &str) -> Result<(), String> {
    let names: Vec<&str> =
        if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    if names.len() != solution.len() {
        return Err("Type a suspect, a weapon and a room, with commas between them.".into());
    }
    let cards: Result<Vec<usize>, _> = names.iter().map(|name| notepad.card(name.trim())).collect();
    let cards =
        cards.map_err(|error| deduce_words::printable(&format!("I can't use that: {error}."), 1000))?;
    solution
        .iter()
        .all(|card| cards.contains(card))
        .then_some(())
        .ok_or("That isn't what's in the envelope.".into())
}

#[derive(Args)]
pub struct Review {
    /// A log of games with cards
    file: PathBuf,
    /// Which player to review, counting from 0
    #[arg(long, value_name = "N")]
    seat: usize,
    /// The first game that has this `number` [default: the first game]
    #[arg(long, value_name = "G")]
    number: Option<u64>,
    /// Also list each suggestion, with the bits of information that it gave
    #[arg(long)]
    bits: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Review {
    fn game(&self) -> Result<Match> {
        let mut lines = LogLines::<Match>::open(&self.file, note_cut_off)?;
        let is_wanted = |game: &Result<Match>| {
            game.as_ref().map_or(true, |game| self.number.is_none_or(|number| number == game.number()))
        };
        let which = self.number.map_or(String::new(), |number| format!(" with the number {number}"));
        let found = std::iter::from_fn(|| lines.next_game().transpose()).find(is_wanted);
        found.with_context(|| format!("{} has no complete game{which}", self.file.display()))?
    }

    pub fn run(self) -> Result<()> {
        let played = self.game()?;
        let game = played.game();
        if self.seat >= game.players() {
            return Err(wrong_call(format!(
                "--seat counts from 0, and that game has {}",
                count(game.players(), "seat")
            )));
        }
        let (review, notepad) = ClueReview::of_seat(&game.view(self.seat)).map_err(anyhow::Error::msg)?;
        if self.json {
            say!("{}", review.in_words(english()));
            return Ok(());
        }
        say!("You are {}.", deduce_answers::game::player(&played, self.seat));
        review.paragraphs(english()).iter().for_each(|paragraph| tell!("{paragraph}"));
        match &review.steps {
            Some(found) => {
                let mut used: Vec<usize> = found.iter().flat_map(|step| step.uses.clone()).collect();
                used.sort_unstable();
                used.dedup();
                let entry = |&entry: &usize| {
                    Some(format!(
                        "  Entry {}: {}",
                        entry + 1,
                        describe(&notepad, deduce_clue::notepad::Source::Event(entry))?
                    ))
                };
                say!("\nYou could work it out from\n{}", join(used.iter().filter_map(entry), "\n"));
                say!("Step by step:\n{}", steps::numbered(found, english(), &Default::default()));
            }
            None if review.provable_after.is_some() => say!("It would take too many steps to explain."),
            None => {}
        }
        if self.bits {
            let row = |graded: &GradedSuggestion| {
                let bits = |bits: f64| format!("{bits:.2}");
                vec![
                    graded.cards.join(", "),
                    bits(graded.bits),
                    bits(graded.told),
                    graded.better.join(", "),
                    bits(graded.better_bits),
                ]
            };
            let header =
                ["suggestion", "expected bits", "told", "the best", "expected bits"].map(String::from);
            say!("\n{}", columns(header.into(), review.suggestions.iter().map(row)));
        }
        say!("\nThe hands");
        for (seat, hand) in game.deal().iter().flat_map(|deal| deal.hands()).enumerate() {
            say!("  {}: {}", game.board().token_name(seat), join(hand, ", "));
        }
        Ok(())
    }
}
