//! Matches of Clue, and what a seat sees of one. A choice is a string, as for a `stdio:` program.

use deduce_answers::game as words;
use deduce_clue::{Action, Board, BotKind, Card, Deals, Follower, Prompt, Rng, Variant};
use deduce_referee::{Seen, read_action};
use pyo3::prelude::*;

use crate::{encoding, refusal, to_json};

const MOST_DRAWN: usize = 100_000;

pub fn variant(game: &str) -> PyResult<Variant> {
    Variant::named(game).ok_or_else(|| refusal("a game is one of race, full, speed"))
}

pub fn bot_kind(name: &str, variant: Variant) -> PyResult<BotKind> {
    let plays = || BotKind::ALL.iter().filter(|kind| kind.plays(variant));
    BotKind::named(name).filter(|kind| kind.plays(variant)).ok_or_else(|| {
        let names: Vec<_> = plays().map(|kind| kind.name()).collect();
        refusal(format!(
            "there is no {name:?}: a bot of the {} game is one of {}",
            variant.name(),
            names.join(", ")
        ))
    })
}

pub fn action(choice: &str) -> PyResult<Action> {
    read_action(choice).ok_or_else(|| refusal(format!("{choice:?} is not one of the choices")))
}

#[pyclass(module = "deduce_games._native")]
pub struct Match(deduce_play::Match);

impl Match {
    fn checked(&self, seat: usize) -> PyResult<usize> {
        if seat < self.0.game().players() {
            Ok(seat)
        } else {
            Err(refusal(format!("there is no seat {seat}")))
        }
    }

    fn awaited(&self) -> PyResult<deduce_play::Awaited> {
        self.0.awaited().ok_or_else(|| refusal("the game is over"))
    }

    fn submit(&mut self, action: Action) -> PyResult<()> {
        self.0.submit(self.awaited()?.id, action).map_err(|rule| refusal(format!("`{action}`: {rule}")))
    }
}

#[pymethods]
impl Match {
    #[new]
    fn new(game: &str, names: Vec<String>, seed: u64) -> PyResult<Self> {
        deduce_play::Match::new(variant(game)?, &Board::classic(), names, seed, 0).map(Self).map_err(refusal)
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        deduce_play::Match::from_json(text).map(Self).map_err(refusal)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    #[getter]
    fn seat(&self) -> Option<usize> {
        self.0.awaited().map(|awaited| awaited.seat)
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.game().players()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.game().winner()
    }

    #[getter]
    fn solution(&self) -> Option<Vec<&'static str>> {
        self.0.game().deal().map(|deal| deal.solution().cards().map(Card::name).into())
    }

    fn view(&self, seat: usize) -> PyResult<View> {
        Ok(View::of(&self.0.game().view(self.checked(seat)?), self.0.game().awaited()))
    }

    fn play(&mut self, choice: &str) -> PyResult<()> {
        self.submit(action(choice)?)
    }

    fn play_number(&mut self, number: usize) -> PyResult<()> {
        self.submit(
            *encoding::ACTIONS.get(number).ok_or_else(|| refusal(format!("there is no action {number}")))?,
        )
    }

    /// Plays until the game is over, or a seat without a bot is awaited.
    fn play_bots(&mut self, py: Python<'_>, names: Vec<Option<String>>, seed: u64) -> PyResult<()> {
        let variant = self.0.game().variant();
        let bot = |(seat, name): (u64, Option<String>)| {
            name.map(|name| Ok(bot_kind(&name, variant)?.bot(Rng::new(seed, seat)))).transpose()
        };
        let mut bots = (0..).zip(names).map(bot).collect::<PyResult<Vec<_>>>()?;
        while let Some(awaited) = self.0.awaited()
            && let Some(Some(bot)) = bots.get_mut(awaited.seat)
        {
            let view = self.0.game().view(awaited.seat);
            let action = py.detach(|| bot.act(&view, awaited.prompt));
            self.submit(action)?;
            py.check_signals()?;
        }
        Ok(())
    }

    fn observe(&self, seat: usize) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let view = self.0.game().view(self.checked(seat)?);
        let prompt = own_prompt(seat, self.0.game().awaited());
        Ok((encoding::observation(&view, prompt), encoding::mask(&view, prompt)))
    }

    fn review(&self, py: Python<'_>, seat: usize) -> PyResult<String> {
        let view = self.0.game().view(self.checked(seat)?);
        let (review, _) =
            py.detach(|| deduce_answers::review::ClueReview::of_seat(&view)).map_err(refusal)?;
        Ok(review.in_words(deduce_words::english()).to_string())
    }

    /// Whether it ended at the limit of rounds, with players still in it.
    #[getter]
    fn is_cut_off(&self) -> bool {
        let game = self.0.game();
        game.awaited().is_none()
            && game.winner().is_none()
            && (0..game.players()).any(|seat| !game.is_out(seat))
    }

    /// With a seat, only what that seat has seen.
    fn story(&self, seat: Option<usize>) -> PyResult<Vec<String>> {
        let events = match seat {
            Some(seat) => self.0.game().view(self.checked(seat)?).events().collect(),
            None => self.0.game().events().to_vec(),
        };
        Ok(events.into_iter().map(|event| words::describe(&self.0, event)).collect())
    }
}

fn own_prompt(own: usize, awaited: Option<(usize, Prompt)>) -> Option<Prompt> {
    awaited.filter(|&(seat, _)| seat == own).map(|(_, prompt)| prompt)
}

#[pyclass(frozen, module = "deduce_games._native")]
pub struct View {
    follower: Follower,
    awaited: Option<(usize, Prompt)>,
}

impl View {
    pub fn of(view: &deduce_clue::View<'_>, awaited: Option<(usize, Prompt)>) -> Self {
        Self { follower: view.to_follower(), awaited }
    }

    fn deals(&self) -> PyResult<Deals> {
        Deals::fitting(&self.follower.view(), self.awaited).ok_or_else(|| refusal("a race has no cards"))
    }
}

#[pymethods]
impl View {
    fn to_json(&self) -> String {
        let view = self.follower.view();
        to_json(&Seen::of(&view, own_prompt(view.seat(), self.awaited)))
    }

    /// By seat and last for the envelope, then by card.
    fn odds(&self, py: Python<'_>) -> PyResult<Vec<Vec<f64>>> {
        let deals = py.detach(|| self.deals())?;
        let holders = (0..self.follower.view().players()).map(Some).chain([None]);
        Ok(holders.map(|holder| Card::all().map(|card| deals.odds(holder, card)).collect()).collect())
    }

    /// A match of which this is a view, made from the view alone. A race or a finished game has none.
    fn stand_in(&self, py: Python<'_>) -> PyResult<Option<Match>> {
        if self.awaited.is_none() || self.follower.view().variant() == Variant::Race {
            return Ok(None);
        }
        // A drawn deal may leave the awaited seat no choice of card. The true one does not.
        let seen = |view: deduce_clue::View<'_>| view.events().count();
        for seed in 0.. {
            let drawn = self.sample(py, 1, seed)?.pop();
            let seat = self.follower.view().seat();
            if drawn
                .as_ref()
                .is_none_or(|Match(drawn)| seen(drawn.game().view(seat)) == seen(self.follower.view()))
            {
                return Ok(drawn);
            }
        }
        Ok(None)
    }

    fn sample(&self, py: Python<'_>, count: usize, seed: u64) -> PyResult<Vec<Match>> {
        let awaited = self.awaited.ok_or_else(|| refusal("the game is over"))?;
        if count > MOST_DRAWN {
            return Err(refusal(format!("at most {MOST_DRAWN} deals are drawn at once")));
        }
        let mut rng = Rng::new(seed, 0);
        let deals = py.detach(|| self.deals().map(|deals| deals.draw(count, &mut rng)))?;
        let imagine = |deal| {
            py.check_signals()?;
            let seed = rng.seed_for_program().into();
            deduce_play::Match::imagined(&self.follower.view(), awaited, deal, seed)
                .map(Match)
                .map_err(refusal)
        };
        deals.into_iter().map(imagine).collect()
    }
}
