//! The drills of the games with cards.
//!
//! A program may remember what it is told, so each drill is a game from its start. The rivals know the deal,
//! and use that to be awkward. They never win, and the game is broken off after some rounds.

use deduce_clue::{Action, Board, BotKind, Card, Deal, Game, Prompt, Rng, Theory, Variant};
use deduce_play::{Foul, Seat};
use deduce_referee::{ClueGame, ClueResult, ProgramSeat, Runner};

use super::ask;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rivals {
    Plain,
    /// They name as many of the program's cards as they can.
    Prying,
    /// They name the program's own token.
    Summoning,
    /// All but one accuse wrongly at the first chance.
    Reckless,
}

#[derive(Clone, Debug)]
pub(super) struct Scenario {
    pub(super) title: &'static str,
    start: Game,
    seat: usize,
    rivals: Rivals,
    rounds: u32,
}

impl Scenario {
    pub(super) fn all(variant: Variant, board: &Board) -> Vec<Self> {
        let mut scenarios = vec![
            ("the first seat of three", 3, 0, Rivals::Plain, 6),
            ("the last seat of six", 6, 5, Rivals::Plain, 6),
            ("hands of unequal size", 4, 2, Rivals::Plain, 6),
            ("a choice of cards to show", 3, 1, Rivals::Prying, 8),
            ("rivals that accuse wrongly", 5, 3, Rivals::Reckless, 6),
            ("a long game", 6, 2, Rivals::Plain, 40),
        ];
        if variant == Variant::Full {
            scenarios.push(("summoned to other rooms", 4, 1, Rivals::Summoning, 10));
        }
        let scenario = |(seed, (title, players, seat, rivals, rounds))| {
            let deal = Deal::shuffled(players, &mut Rng::new(seed, 0)).ok()?;
            let start =
                if variant == Variant::Full { Game::full(board.clone(), deal) } else { Game::speed(deal) };
            Some(Self { title, start, seat, rivals, rounds })
        };
        (0..).zip(scenarios).filter_map(scenario).collect()
    }

    pub(super) fn run(&self, runner: &Runner) -> Option<Foul> {
        let mut game = self.start.clone();
        let mut program = runner.sit(ClueGame::new(game.variant(), 0, self.seat), "drill", false);
        let played = self.play(&mut game, &mut program);
        runner.rise(&program, &ClueResult::of(&game));
        played.err()
    }

    fn play(&self, game: &mut Game, program: &mut ProgramSeat) -> Result<(), Foul> {
        let mut dice = Rng::new(0, 1);
        while let Some((seat, prompt)) = game.awaited().filter(|_| game.round() <= self.rounds) {
            let view = game.view(self.seat);
            program.observe(&view).map_err(|fault| fault.into_foul(&view, Prompt::Accuse))?;
            let action =
                if seat == self.seat { ask(program, &view, prompt)? } else { self.rival(game, seat, prompt) };
            game.apply(action, || dice.roll()).expect("the action was checked, or is one of the choices");
        }
        Ok(())
    }

    fn rival(&self, game: &Game, seat: usize, prompt: Prompt) -> Action {
        let view = game.view(seat);
        let named = |action: &Action| match *action {
            Action::Suggest(theory) | Action::Accuse(theory) => Some(theory),
            _ => None,
        };
        let among = |theory: Theory, cards: &[Card]| {
            theory.cards().iter().filter(|card| cards.contains(card)).count()
        };
        let best = |score: &dyn Fn(Theory) -> usize| {
            let choices = view.choices(prompt).into_iter();
            choices.max_by_key(|action| named(action).map(score)).unwrap_or(Action::Pass)
        };
        match (prompt, self.rivals) {
            (Prompt::Accuse, Rivals::Reckless) if seat > 0 => best(&|theory| among(theory, view.hand())),
            (Prompt::Accuse, _) => Action::Pass,
            (Prompt::Suggest(_), Rivals::Prying) => {
                best(&|theory| among(theory, game.view(self.seat).hand()))
            }
            (Prompt::Suggest(_), Rivals::Summoning) => {
                best(&|theory| usize::from(theory.cards()[0].index() == self.seat))
            }
            _ => BotKind::Sensible.bot(Rng::new(game.events().len() as u64, 2)).act(&view, prompt),
        }
    }
}
