//! Puzzles: a hand and some turns that exactly one envelope fits, with no turn to spare.
//!
//! Turns are played until the envelope is certain, and those that are not needed are dropped. The level is then that of the
//! argument which finds it, and a puzzle of another level is thrown away. A seed gives the same puzzle in every release.

use std::ops::RangeInclusive;

use super::line::{Asking, Line};
use super::reason::{Finding, Inference, MOST_STEPS};
use super::sheet::{Player, Sheet};
use super::{Notepad, Source};
use crate::knowledge::{Fact, Showing, Unsolved};
use crate::sets::CardSet;
use crate::turn::asked_in_turn;
use crate::{Card, Rng};

const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];
const MOST_TURNS: usize = 120;

struct Level {
    /// How many cards of each category of the classic deck are in play.
    deck: [usize; 3],
    players: usize,
    /// One turn in so many is the solver's own, in which a card is seen.
    own_turns: usize,
    steps: RangeInclusive<usize>,
}

const LEVELS: [Level; 5] = [
    Level { deck: [3, 3, 3], players: 3, own_turns: 1, steps: 1..=8 },
    Level { deck: [4, 4, 4], players: 3, own_turns: 3, steps: 9..=14 },
    Level { deck: [4, 4, 4], players: 3, own_turns: 8, steps: 13..=22 },
    Level { deck: [4, 4, 4], players: 3, own_turns: 100, steps: 20..=34 },
    Level { deck: [5, 5, 5], players: 4, own_turns: 100, steps: 35..=MOST_STEPS },
];

/// A notepad that proves its solution, and would not without any one of its entries.
///
/// ```
/// let puzzle = deduce_clue::notepad::Puzzle::new(2, 7, 0).expect("there are five levels");
/// let solution: Vec<usize> = puzzle.notepad.analyse()?.solution().into_iter().flatten().collect();
/// assert_eq!(solution, puzzle.solution);
/// # Ok::<(), deduce_clue::notepad::NotepadError>(())
/// ```
pub struct Puzzle {
    /// One of [`Self::LEVELS`].
    pub level: u8,
    /// It belongs to its first player.
    pub notepad: Notepad,
    /// A card of each category.
    pub solution: Vec<usize>,
    /// How to find it.
    pub steps: Vec<Inference>,
}

/// A table with no entries, each player's hand, and the solution.
fn deal(table: &Level, rng: &mut Rng) -> (Notepad, Vec<CardSet>, CardSet) {
    let some = |(mut cards, count): (Vec<Card>, usize)| {
        rng.shuffle(&mut cards);
        cards.truncate(count);
        cards.sort();
        cards.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let cards: Vec<Vec<String>> = Card::by_category().into_iter().zip(table.deck).map(some).collect();
    let names = cards.concat();
    let firsts = [0, table.deck[0], table.deck[0] + table.deck[1]];
    let solution: CardSet =
        firsts.into_iter().zip(table.deck).map(|(first, count)| first + rng.below(count)).collect();
    let mut pile: Vec<usize> = (CardSet::first(names.len()) - solution).iter().collect();
    rng.shuffle(&mut pile);
    let hands: Vec<CardSet> =
        pile.chunks(pile.len() / table.players).map(|hand| hand.iter().copied().collect()).collect();
    let players =
        NAMES.iter().zip(&hands).map(|(name, hand)| Player { name: (*name).into(), cards: Some(hand.len()) });
    let sheet = Sheet {
        me: Some(NAMES[0].into()),
        hand: Some(hands[0].iter().map(|card| names[card].clone()).collect()),
        ..Sheet::new(
            ["suspect", "weapon", "room"].map(String::from).into_iter().zip(cards).collect(),
            players.collect(),
        )
    };
    (sheet.notepad().expect("the table is sound"), hands, solution)
}

fn turn(table: &Level, notepad: &Notepad, hands: &[CardSet], rng: &mut Rng) -> Asking {
    let by = if rng.below(table.own_turns) == 0 { 0 } else { 1 + rng.below(hands.len() - 1) };
    let cards: CardSet =
        notepad.categories.iter().map(|(_, cards)| cards.start + rng.below(cards.len())).collect();
    let passed: Vec<usize> =
        asked_in_turn(by, hands.len()).take_while(|&seat| !hands[seat].overlaps(cards)).collect();
    let showing = |player: usize| Showing {
        player,
        card: rng.pick((hands[player] & cards).iter()).filter(|_| by == 0 || player == 0),
    };
    let showings = asked_in_turn(by, hands.len()).nth(passed.len()).map(showing).into_iter().collect();
    Asking { by, cards, passed, skipped: Vec::new(), showings, all_show: false }
}

impl Notepad {
    fn proves(&self, solution: CardSet) -> bool {
        let mut facts = self.facts(self.entries.iter());
        facts.add(Fact::LacksOneOf { holder: facts.envelope(), cards: solution });
        let mut work = facts.budget(&self.limits);
        facts.check(&mut work) == Err(Unsolved::Contradiction)
    }

    /// Drops the events that `solution` does not need, the earliest first, and numbers the rest anew.
    fn keep_only_what_proves(&mut self, solution: CardSet) {
        let mut index = 1;
        while index < self.entries.len() {
            let entry = self.entries.remove(index);
            if !self.proves(solution) {
                self.entries.insert(index, entry);
                index += 1;
            }
        }
        self.entries[1..]
            .iter_mut()
            .enumerate()
            .for_each(|(index, (source, _))| *source = Source::Event(index));
    }
}

fn attempt(level: u8, table: &Level, rng: &mut Rng) -> Option<Puzzle> {
    let (mut notepad, hands, solution) = deal(table, rng);
    for _ in 0..MOST_TURNS {
        let asking = turn(table, &notepad, &hands, rng);
        // A turn that nobody answers gives too much away for the higher levels.
        if level >= 3 && asking.showings.is_empty() {
            continue;
        }
        notepad.entries.push((Source::Event(0), Line::Suggestion(asking)));
        if notepad.entries.len() % 4 == 0 && notepad.proves(solution) {
            notepad.keep_only_what_proves(solution);
            let goal = Finding { holder: hands.len(), has: true, cards: solution.iter().collect() };
            let steps = notepad.steps_to(&goal, |_| true, level >= 4)?;
            let rung = steps.iter().map(|step| step.because.rung()).max();
            let fits = rung == Some(usize::from(level).min(4))
                && table.steps.contains(&steps.len())
                && notepad.entries.len() > 2;
            return fits.then_some(Puzzle { level, notepad, solution: goal.cards, steps });
        }
    }
    None
}

impl Puzzle {
    /// From one for a child to one that holds an adult.
    pub const LEVELS: RangeInclusive<u8> = 1..=5;

    /// Puzzle `number` of those that `seed` gives. There is none of a level that is not among the [`Self::LEVELS`].
    pub fn new(level: u8, seed: u64, number: u64) -> Option<Self> {
        let table = LEVELS.get(usize::from(level).checked_sub(1)?)?;
        // The games of a seed have the low streams.
        let mut rng = Rng::new(seed, u64::from(level) << 56 | number);
        std::iter::repeat_with(|| attempt(level, table, &mut rng)).flatten().next()
    }
}
