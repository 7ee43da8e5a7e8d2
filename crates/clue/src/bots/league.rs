//! Rivals with complete logic and different habits, against which `champion` is measured.
//!
//! A card is *open* to a player while it may be in the envelope. A category with one open card is *solved*.

#![cfg_attr(not(feature = "bench"), allow(dead_code, reason = "only `bluffer` is built in"))]

use super::baselines::{self, suggest, travel};
use super::notes::{Logic, only_solution, shown_so_far};
use crate::cards::{CARDS, Card, Theory, categories};
use crate::knowledge::{Asker, Odds, QuestionWeights, Questions, Shown};
use crate::rng::Rng;
use crate::sets::{CardSet, HolderSet};
use crate::turn::{Action, Event, Prompt};
use crate::view::View;

/// Which open card it asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Probe {
    FewestHolders,
    MostHolders,
    Likeliest,
    Any,
    /// The whole suggestion that tells most about the envelope, own cards and all.
    MostTelling,
}

/// When it names a card that it has placed, in a category that is not solved.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bluff {
    Never,
    /// One of its own, in each category with this chance.
    Own(f64),
    /// Its own, in all categories but the least solved. It starts after so many suggestions.
    Isolating {
        after: usize,
    },
    /// Its own, in one category every turn.
    OneEachTurn,
    /// Its own or one that a rival holds, in each category with this chance.
    Decoy(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ShowHabit {
    SeenAlready,
    NotSeenYet,
    Any,
}

/// A way to play.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// What the benchmark calls it.
    pub name: &'static str,
    /// Whether it was kept out of all tuning.
    pub is_kept_out: bool,
    probe: Probe,
    bluff: Bluff,
    /// In a solved category it names its own card if it can, and not the envelope's.
    hides_solved: bool,
    showing: ShowHabit,
    /// The odds at which it accuses, if it does before it is certain.
    gambles_at: Option<f64>,
}

const HONEST: Habits = Habits {
    name: "",
    is_kept_out: false,
    probe: Probe::FewestHolders,
    bluff: Bluff::Never,
    hides_solved: false,
    showing: ShowHabit::SeenAlready,
    gambles_at: None,
};
const SLY: Habits = Habits { hides_solved: true, ..HONEST };
/// Of those that name their own cards, it wins most.
pub(super) const BLUFFER: Habits = Habits { name: "bluffer", probe: Probe::MostTelling, ..HONEST };

/// The league, but for `tracker`.
pub const LEAGUE: [Habits; 9] = [
    Habits { name: "plain", probe: Probe::Any, showing: ShowHabit::Any, ..HONEST },
    Habits { name: "frequent", bluff: Bluff::Own(0.5), ..HONEST },
    Habits { name: "isolator", bluff: Bluff::Isolating { after: 0 }, ..SLY },
    Habits { name: "sly", bluff: Bluff::Own(0.25), ..SLY },
    BLUFFER,
    Habits {
        name: "gambler",
        is_kept_out: true,
        probe: Probe::Likeliest,
        showing: ShowHabit::NotSeenYet,
        gambles_at: Some(0.5),
        ..SLY
    },
    Habits { name: "decoy", is_kept_out: true, bluff: Bluff::Decoy(0.35), showing: ShowHabit::Any, ..SLY },
    Habits {
        name: "turncoat",
        is_kept_out: true,
        probe: Probe::Likeliest,
        bluff: Bluff::Isolating { after: 2 },
        gambles_at: Some(0.75),
        ..SLY
    },
    Habits {
        name: "contrary",
        is_kept_out: true,
        probe: Probe::MostHolders,
        bluff: Bluff::OneEachTurn,
        ..HONEST
    },
];

impl Habits {
    pub(super) fn act(self, view: &View<'_>, prompt: Prompt, logic: &mut Logic, rng: &mut Rng) -> Action {
        if let Prompt::Show { to, theory } = prompt {
            return self.show(view, to, theory, rng);
        }
        let Some(odds) = logic.odds(view) else { return baselines::sensible(view, prompt, rng) };
        let open = (0..CARDS).filter(|&card| odds.possible_holders(card).contains(odds.envelope())).collect();
        match prompt {
            Prompt::Suggest(room) if self.probe == Probe::MostTelling => most_telling(view, room, odds, rng),
            Prompt::Suggest(room) => {
                let fillers = self.fillers(view, room, odds, open, rng);
                suggest(
                    view,
                    room,
                    rng,
                    |card| if fillers.contains(card) { 0 } else { self.cost(odds, open, card) },
                )
            }
            Prompt::Accuse => {
                let gamble =
                    || odds.likeliest(self.gambles_at? - 1e-9).map(|likeliest| Theory::of(&likeliest.cards));
                only_solution(open).or_else(gamble).map_or(Action::Pass, Action::Accuse)
            }
            _ => travel(view, prompt, open, rng),
        }
    }

    fn show(self, view: &View<'_>, to: usize, theory: Theory, rng: &mut Rng) -> Action {
        let history = shown_so_far(view);
        let is_seen = |card: &Card| history.contains(&Shown { to, card: card.index() });
        let is_preferred = |card: &Card| {
            self.showing == ShowHabit::Any || is_seen(card) == (self.showing == ShowHabit::SeenAlready)
        };
        let preferred = rng.pick(view.matching(theory).filter(is_preferred));
        preferred.or_else(|| rng.pick(view.matching(theory))).map_or(Action::Pass, Action::Show)
    }

    fn cost(self, odds: &Odds, open: CardSet, card: usize) -> usize {
        const NOT_OPEN: usize = 10_000;
        let holders = (odds.possible_holders(card) - HolderSet::one(odds.envelope())).len();
        1 + match self.probe {
            _ if !open.contains(card) => NOT_OPEN,
            Probe::FewestHolders => holders,
            Probe::MostHolders => 6 - holders,
            Probe::Likeliest => (1000.0 * (1.0 - odds.of(odds.envelope(), card))).round() as usize,
            Probe::Any | Probe::MostTelling => 0,
        }
    }

    /// The cards that it would name this turn in place of open ones.
    fn fillers(
        self,
        view: &View<'_>,
        room: Option<Card>,
        odds: &Odds,
        open: CardSet,
        rng: &mut Rng,
    ) -> CardSet {
        let hand: CardSet = view.hand().iter().map(|card| card.index()).collect();
        let free = categories()
            .into_iter()
            .filter(|category| room.is_none_or(|room| !category.contains(room.index())));
        let (solved, mut unsolved): (Vec<_>, Vec<_>) =
            free.partition(|&category| (category & open).len() == 1);
        let asked = view
            .events()
            .filter(|event| matches!(event, Event::Suggested { by, .. } if *by == view.seat()))
            .count();
        rng.shuffle(&mut unsolved);
        let mut cards = hand;
        match self.bluff {
            Bluff::Own(chance) => unsolved.retain(|_| rng.fraction() < chance),
            Bluff::Isolating { after } if asked >= after => {
                unsolved.sort_by_key(|&category| (category & open).len());
                unsolved.pop();
            }
            Bluff::OneEachTurn => unsolved.truncate(usize::from(unsolved.len() > 1)),
            Bluff::Decoy(chance) => {
                unsolved.retain(|_| rng.fraction() < chance);
                let placed =
                    (0..CARDS).filter(|&card| odds.holder(card).is_some()).collect::<CardSet>() - open;
                cards = hand
                    | unsolved.iter().fold(CardSet::EMPTY, |decoys, &category| decoys | (category & placed));
            }
            _ => unsolved.clear(),
        }
        let hidden = solved.into_iter().filter(|_| self.hides_solved);
        unsolved
            .into_iter()
            .chain(hidden)
            .fold(CardSet::EMPTY, |fillers, category| fillers | (category & cards))
    }
}

fn most_telling(view: &View<'_>, room: Option<Card>, odds: &Odds, rng: &mut Rng) -> Action {
    let asker = Asker { seat: view.seat(), players: view.players(), all_show: false };
    let weights = QuestionWeights { any_bit: 0.2, certainty: 0.0 };
    let questions = Questions::new(odds, asker, weights, odds.draw(200, rng));
    let spent = view.spent_suggestions();
    let [_, _, rooms] = categories();
    let rooms = room.map_or(rooms, |room| CardSet::one(room.index())).iter();
    let best = rooms
        .map(|room| questions.tried_with(room, |cards| !spent.contains(&Theory::of(cards))).swap_remove(0));
    best.max_by(|a, b| a.worth.total_cmp(&b.worth))
        .map_or(Action::Pass, |best| Action::Suggest(Theory::of(&best.cards)))
}

#[cfg(feature = "bench")]
impl Habits {
    /// A fresh player for one game.
    pub fn bot(self, rng: Rng) -> Box<dyn super::Bot> {
        struct Member(Habits, Logic, Rng);
        impl super::Bot for Member {
            fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
                self.0.act(view, prompt, &mut self.1, &mut self.2)
            }
        }
        Box::new(Member(self, Logic::default(), rng))
    }
}
