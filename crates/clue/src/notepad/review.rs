//! A game, judged from its notepad's owner's seat alone.

use std::ops::Range;

use super::analysis::drawn_questions;
use super::line::{Asking, Line};
use super::reason::{Finding, Inference};
use super::{Notepad, NotepadError, Source};
use crate::knowledge::{Fact, Odds, Questions, Unsolved};
use crate::sets::CardSet;
use crate::turn::asked_in_turn;

/// With more suggestions open than this, only those near the likeliest cards are tried.
const MOST_TRIED: usize = 1300;
/// A smaller loss, in bits, is within the error of the estimate, or is nothing that a person could have seen.
const WORTH_A_WORD: f64 = 0.25;
const MOST_MOMENTS: usize = 3;

/// What a notepad does not tell of its game.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// As in Speed Clue: a suggestion may name any room, and none may be made twice.
    pub has_no_board: bool,
    /// The cards with which the owner accused, and won, after the last entry.
    pub winning_accusation: Option<Vec<usize>>,
    /// For each turn that the owner ended without accusing, the number of events until then. Without it, only the turns
    /// that the order of the entries shows are counted.
    pub turns_ended: Option<Vec<usize>>,
}

/// One of the owner's suggestions. Bits are about the envelope.
#[derive(Clone, Debug)]
pub struct Graded {
    /// Its place among the events.
    pub entry: usize,
    /// What it named.
    pub cards: Vec<usize>,
    /// An estimate of what it could be expected to tell.
    pub bits: f64,
    /// The most telling suggestion that was open, which may be the same.
    pub better: Vec<usize>,
    /// The same estimate for that.
    pub better_bits: f64,
    /// What its answer did tell.
    pub told: f64,
}

/// The owner's accusation.
#[derive(Clone, Debug)]
pub struct Accused {
    /// Everybody's suggestions before it.
    pub after: usize,
    /// What it named.
    pub cards: Vec<usize>,
    /// Whether it won.
    pub is_right: bool,
    /// The odds that it was right, by what had been seen.
    pub odds: f64,
    /// Whether it was not proven.
    pub is_guess: bool,
    /// Whether it was proven wrong.
    pub is_ruled_out: bool,
}

/// The first point at which the solution was certain.
#[derive(Clone, Debug)]
pub struct Proof {
    /// Everybody's suggestions until then.
    pub after: usize,
    /// The events until then.
    pub entries: usize,
    /// A card of each category.
    pub solution: Vec<usize>,
    /// None, if they are too many to read.
    pub steps: Option<Vec<Inference>>,
    /// The owner's turns that ended without an accusation from then on.
    pub missed_turns: usize,
}

/// Something that mattered. A suggestion is given by its place in [`Review::suggestions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Moment {
    Accusation,
    Proof,
    NoProof,
    WeakSuggestion(usize),
    TellingSuggestion(usize),
}

/// How well the owner played.
#[derive(Clone, Debug)]
pub struct Review {
    /// Unless the solution never was certain while the owner was in the game.
    pub proof: Option<Proof>,
    /// If there was one.
    pub accused: Option<Accused>,
    /// In order.
    pub suggestions: Vec<Graded>,
    /// The weightiest first.
    pub moments: Vec<Moment>,
}

/// The entropy of the envelope's card, summed over the categories.
fn doubt(odds: &Odds) -> f64 {
    let chances =
        odds.categories().iter().flat_map(|cards| cards.iter()).map(|card| odds.of(odds.envelope(), card));
    chances.filter(|&chance| chance > 0.0).map(|chance| -chance * libm::log2(chance)).sum()
}

impl Notepad {
    /// With only so many of its lines, the hand among them.
    fn odds_after(&self, lines: usize) -> Result<Odds, NotepadError> {
        Odds::within(self.facts(self.entries[..lines].iter()), &self.limits)
            .map_err(|_| NotepadError::TooHard)
    }

    fn rough_odds_after(&self, lines: usize) -> Result<Odds, NotepadError> {
        Odds::rough(self.facts(self.entries[..lines].iter()), &self.limits).map_err(|_| NotepadError::TooHard)
    }

    fn askings_in(&self, lines: usize) -> impl Iterator<Item = (usize, &Asking)> {
        self.entries[..lines].iter().enumerate().filter_map(|(line, (_, entry))| match entry {
            Line::Suggestion(asking) => Some((line, asking)),
            _ => None,
        })
    }

    /// How many events there are up to and with so many lines.
    fn events_in(&self, lines: usize) -> usize {
        if let Some((Source::Event(index), _)) = self.entries[..lines].last() { index + 1 } else { 0 }
    }

    /// The suggestions that were open in place of the one on `line`.
    fn open_to(
        &self,
        line: usize,
        asked: &Asking,
        setting: &Setting,
        questions: &Questions<'_>,
    ) -> Vec<Vec<usize>> {
        let named = |category: &Range<usize>| asked.cards.iter().find(|card| category.contains(card));
        let room = named(&self.categories[self.place()].1).filter(|_| !setting.has_no_board);
        let choices = |(_, cards): &(String, Range<usize>)| match room.filter(|room| cards.contains(room)) {
            Some(room) => room..room + 1,
            None => cards.clone(),
        };
        let choices: Vec<_> =
            self.categories.iter().filter(|(_, cards)| named(cards).is_some()).map(choices).collect();
        if choices.iter().map(ExactSizeIterator::len).product::<usize>() > MOST_TRIED {
            let room = room.unwrap_or(self.categories[self.place()].1.start);
            return questions.tried_with(room, |_| true).into_iter().map(|question| question.cards).collect();
        }
        let longer = |starts: Vec<Vec<usize>>, cards: Range<usize>| {
            starts
                .iter()
                .flat_map(|start| cards.clone().map(move |card| [&start[..], &[card]].concat()))
                .collect()
        };
        let is_spent = |cards: &Vec<usize>| {
            let cards: CardSet = cards.iter().copied().collect();
            setting.has_no_board
                && self.askings_in(line).any(|(_, earlier)| (earlier.by, earlier.cards) == (asked.by, cards))
        };
        let mut open: Vec<Vec<usize>> = choices.into_iter().fold(vec![Vec::new()], longer);
        open.retain(|cards| !is_spent(cards));
        open
    }

    /// Once the solution `is_proven`, no suggestion can tell anything.
    fn grade(
        &self,
        line: usize,
        asked: &Asking,
        setting: &Setting,
        is_proven: bool,
    ) -> Result<Graded, NotepadError> {
        let (entry, cards) = (self.events_in(line + 1) - 1, asked.cards.iter().collect::<Vec<_>>());
        let mut graded =
            Graded { entry, better: cards.clone(), cards, bits: 0.0, better_bits: 0.0, told: 0.0 };
        if !is_proven {
            let (before, after) = (self.rough_odds_after(line)?, self.rough_odds_after(line + 1)?);
            let questions = drawn_questions(self, &before, asked.by);
            graded.bits = questions.bits(&graded.cards);
            graded.better_bits = graded.bits;
            graded.told = (doubt(&before) - doubt(&after)).max(0.0);
            for cards in self.open_to(line, asked, setting, &questions) {
                let bits = questions.bits(&cards);
                if bits > graded.better_bits {
                    (graded.better, graded.better_bits) = (cards, bits);
                }
            }
        }
        Ok(graded)
    }

    fn accused(&self, lines: usize, cards: Vec<usize>, is_right: bool) -> Result<Accused, NotepadError> {
        let odds = self.odds_after(lines)?;
        let is_guess = !odds.solution().into_iter().eq(cards.iter().copied().map(Some));
        let (last, others) = cards.split_last().ok_or(NotepadError::TooHard)?;
        let chance = odds.in_envelope_with(others)[*last].min(1.0);
        // An estimate of 0 proves nothing.
        let is_ruled_out = chance == 0.0 && odds.margin().is_none()
            || cards.iter().any(|&card| !odds.possible_holders(card).contains(odds.envelope()));
        Ok(Accused {
            after: self.askings_in(lines).count(),
            cards,
            is_right,
            odds: chance,
            is_guess,
            is_ruled_out,
        })
    }

    /// As [`Setting::turns_ended`]. Between two suggestions, the turn has gone from the one player round to the other.
    fn turns_shown_by_entries(&self, me: usize, lines: usize) -> Vec<usize> {
        let askings: Vec<_> = self.askings_in(lines).collect();
        let passes_me = |pair: &&[(usize, &Asking)]| {
            let (from, to) = (pair[0].1.by, pair[1].1.by);
            from == me
                || asked_in_turn(from, self.players).take_while(|&seat| seat != to).any(|seat| seat == me)
        };
        askings.windows(2).filter(passes_me).map(|pair| self.events_in(pair[0].0 + 1)).collect()
    }

    /// The fewest of so many `lines` that prove the `solution`, which all of the notepad does.
    fn lines_to_prove(&self, solution: &[usize], lines: usize) -> Option<usize> {
        let is_open = |&lines: &usize| {
            let mut facts = self.facts(self.entries[..lines].iter());
            facts.add(Fact::LacksOneOf {
                holder: facts.envelope(),
                cards: solution.iter().copied().collect(),
            });
            let mut work = facts.budget(&self.limits);
            facts.check(&mut work) != Err(Unsolved::Contradiction)
        };
        // What is proven stays proven, so a binary search finds the line.
        let counts: Vec<usize> = (0..=lines).collect();
        counts.get(counts.partition_point(is_open)).copied()
    }

    /// The fewest events, from the first on, that prove the solution, if all of them do.
    pub fn events_to_prove(&self) -> Option<usize> {
        let solution: Vec<usize> = self.analyse().ok()?.solution().into_iter().collect::<Option<_>>()?;
        self.lines_to_prove(&solution, self.entries.len()).map(|lines| self.events_in(lines))
    }

    /// The `first` lines prove the `solution`. `lines` are those that the owner saw before accusing, or all.
    fn proof(
        &self,
        me: usize,
        (first, solution): (usize, Vec<usize>),
        lines: usize,
        setting: &Setting,
    ) -> Proof {
        let envelope = self.holders.len() - 1;
        let until_then = Self { entries: self.entries[..first].to_vec(), ..self.clone() };
        let reason = until_then
            .refute(Some(Fact::LacksOneOf { holder: envelope, cards: solution.iter().copied().collect() }));
        let goal = Finding { holder: envelope, has: true, cards: solution.clone() };
        let turns_ended =
            setting.turns_ended.clone().unwrap_or_else(|| self.turns_shown_by_entries(me, lines));
        Proof {
            after: self.askings_in(first).count(),
            entries: self.events_in(first),
            steps: self.steps_to(&goal, |source| reason.entries.contains(&source), true),
            missed_turns: turns_ended.iter().filter(|&&events| events >= self.events_in(first)).count(),
            solution,
        }
    }

    /// How well its owner played. A spectator's notepad has no review.
    pub fn review(&self, setting: &Setting) -> Result<Option<Review>, NotepadError> {
        let Some(me) = self.me else { return Ok(None) };
        let solution: Option<Vec<usize>> = self.analyse()?.solution().into_iter().collect();
        let wrong = self.entries.iter().enumerate().find_map(|(line, (_, entry))| match *entry {
            Line::WrongAccusation { by, cards } if by == me => Some((line, cards.iter().collect(), false)),
            _ => None,
        });
        let accusation =
            wrong.or(setting.winning_accusation.clone().map(|cards| (self.entries.len(), cards, true)));
        let lines = accusation.as_ref().map_or(self.entries.len(), |(lines, ..)| *lines);
        let accused =
            accusation.map(|(lines, cards, is_right)| self.accused(lines, cards, is_right)).transpose()?;
        let own = self.askings_in(lines).filter(|(_, asked)| asked.by == me);
        let proven = solution.and_then(|solution| Some((self.lines_to_prove(&solution, lines)?, solution)));
        let grade = |(line, asked)| {
            self.grade(line, asked, setting, proven.as_ref().is_some_and(|(first, _)| line >= *first))
        };
        let suggestions: Vec<Graded> = own.map(grade).collect::<Result<_, _>>()?;
        let proof = proven.map(|proven| self.proof(me, proven, lines, setting));

        let places = || 0..suggestions.len();
        let loss = |&place: &usize| suggestions[place].better_bits - suggestions[place].bits;
        let told = |&place: &usize| suggestions[place].told;
        let weak =
            places().filter(|place| loss(place) >= WORTH_A_WORD).max_by(|a, b| loss(a).total_cmp(&loss(b)));
        let sound = places().filter(|place| loss(place) < WORTH_A_WORD && told(place) >= WORTH_A_WORD);
        let moments = [
            accused.as_ref().filter(|accused| accused.is_guess).map(|_| Moment::Accusation),
            if proof.is_some() { Some(Moment::Proof) } else { accused.is_none().then_some(Moment::NoProof) },
            weak.map(Moment::WeakSuggestion),
            sound.max_by(|a, b| told(a).total_cmp(&told(b))).map(Moment::TellingSuggestion),
        ];
        Ok(Some(Review {
            moments: moments.into_iter().flatten().take(MOST_MOMENTS).collect(),
            proof,
            accused,
            suggestions,
        }))
    }

    /// The bits that the owner could expect of suggesting `cards` now, as a review estimates them.
    pub fn expected_bits(&self, cards: &[usize]) -> Result<f64, NotepadError> {
        let odds = self.rough_odds_after(self.entries.len())?;
        Ok(self.me.map_or(0.0, |me| drawn_questions(self, &odds, me).bits(cards)))
    }
}
