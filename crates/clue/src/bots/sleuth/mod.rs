//! `champion` in the full game and in Speed Clue. Its constants are tuned on paired games of the league.
//!
//! It keeps a [`belief`] over deals: the exact count, weighed by its rivals' [`habits`]. In each likely deal it
//! knows what every rival would know ([`mind`]), and can play on a little ([`world`]). That tells it what a question
//! or a shown card would give away, and how likely a rival is to win before its own next turn.
//!
//! All of its work is counted in deals, and none is timed.

mod belief;
mod habits;
mod mind;
mod travel;
mod world;

use self::belief::{Belief, Tilt};
use self::mind::Exchange;
use self::world::World;
use super::notes::{facts, shown_so_far};
use super::{baselines, race};
use crate::cards::{CARDS, Card, ROOM_CARDS, Theory, categories};
use crate::knowledge::{Asker, Holders, Odds, QuestionWeights, Questions, show_order};
use crate::rng::Rng;
use crate::sets::CardSet;
use crate::turn::{Action, Prompt};
use crate::view::View;

/// The deals on which suggestions are judged.
const DEALS_TO_JUDGE: usize = 400;
/// The deals on which it is judged what a suggestion or a shown card gives away.
const DEALS_TO_GIVE_AWAY: usize = 40;
/// The deals that are played on for a round.
const DEALS_TO_PLAY: usize = 100;
/// For each room, so many of the most telling suggestions are judged for what they give away.
const SHORTLIST: usize = 2;
/// What it costs that the average rival gains a bit, where a bit of our own is worth 1.
const COST_OF_A_RIVALS_BIT: f64 = 0.5;

pub(super) struct Sleuth {
    tilt: Tilt,
    /// For the turn being played, in the order of the rooms' cards. Empty between turns.
    plans: Vec<RoomPlan>,
}

/// The best suggestion for one room.
struct RoomPlan {
    theory: Theory,
    worth: f64,
}

fn worlds(view: &View<'_>, deals: &[Holders], rng: &mut Rng) -> Vec<World> {
    let history = world::history(view);
    deals.iter().map(|deal| World::new(deal, view.players(), view.seat(), &history, rng).0).collect()
}

/// The chance that no rival wins before our next turn.
fn safety(view: &View<'_>, worlds: &[World], rng: &mut Rng) -> f64 {
    let safe = worlds.iter().filter(|&world| !world.clone().is_lost_within_a_round(view, rng));
    safe.count() as f64 / worlds.len() as f64
}

impl Sleuth {
    pub(super) fn new() -> Self {
        Self { tilt: [[1.0; 7]; CARDS], plans: Vec::new() }
    }

    pub(super) fn act(&mut self, view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
        // What the referee said may fit no deal.
        self.choose(view, prompt, rng).unwrap_or_else(|| baselines::sensible(view, prompt, rng))
    }

    fn choose(&mut self, view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Option<Action> {
        match prompt {
            Prompt::Show { to, theory } => return show(view, to, theory, rng),
            // That is the last prompt of a turn.
            Prompt::Accuse => self.plans.clear(),
            _ if self.plans.is_empty() => self.plans = self.plan_each_room(view, rng)?,
            _ => {}
        }
        match prompt {
            Prompt::Accuse => self.accuse_or_pass(view, rng),
            Prompt::Declare | Prompt::Move(_) => {
                let worth_of_room = |room: usize| self.plans[ROOM_CARDS[room].position_among_rooms()].worth;
                Some(race::least_cost(view, prompt, |spot| {
                    -travel::worth_of_spot(view, worth_of_room, spot) as f32
                }))
            }
            _ => {
                let legal =
                    self.plans.iter().filter(|plan| view.check(prompt, Action::Suggest(plan.theory)).is_ok());
                legal.max_by(|a, b| a.worth.total_cmp(&b.worth)).map(|best| Action::Suggest(best.theory))
            }
        }
    }

    fn believe(&mut self, view: &View<'_>, rng: &mut Rng) -> Option<(Belief, Odds)> {
        let mut odds = Odds::new(facts(view)).ok()?;
        Some((Belief::new(&mut odds, view.seat(), &world::history(view), &mut self.tilt, rng), odds))
    }

    fn plan_each_room(&mut self, view: &View<'_>, rng: &mut Rng) -> Option<Vec<RoomPlan>> {
        let (belief, odds) = self.believe(view, rng)?;
        let mut worlds = worlds(view, &belief.sample(DEALS_TO_GIVE_AWAY, rng), rng);
        let asker = Asker { seat: view.seat(), players: view.players(), all_show: false };
        let questions =
            Questions::new(&odds, asker, QuestionWeights::TUNED, belief.sample(DEALS_TO_JUDGE, rng));
        let spent = view.spent_suggestions();
        let doubt_now = rivals_doubt(view, &mut worlds);
        let mut plan = |room| {
            let mut tried = questions.tried_with(room, |cards| !spent.contains(&Theory::of(cards)));
            tried.truncate(SHORTLIST);
            let plans = tried.iter().map(|question| {
                let theory = Theory::of(&question.cards);
                let mut after = worlds.clone();
                after.iter_mut().for_each(|world| world.suggest(view.seat(), theory.set(), rng));
                RoomPlan {
                    theory,
                    worth: question.worth
                        - COST_OF_A_RIVALS_BIT * (doubt_now - rivals_doubt(view, &mut after)),
                }
            });
            plans.max_by(|a, b| a.worth.total_cmp(&b.worth))
        };
        let [_, _, rooms] = categories();
        rooms.iter().map(&mut plan).collect()
    }

    fn accuse_or_pass(&mut self, view: &View<'_>, rng: &mut Rng) -> Option<Action> {
        let (belief, odds) = self.believe(view, rng)?;
        let (solution, chance) = belief.likeliest(odds.envelope())?;
        if odds.solution().iter().all(Option::is_some) {
            return Some(Action::Accuse(solution));
        }
        let safety = safety(view, &worlds(view, &belief.sample(DEALS_TO_PLAY, rng), rng), rng);
        Some(if chance > chance_by_waiting(chance, safety) { Action::Accuse(solution) } else { Action::Pass })
    }
}

/// The chance of winning if we pass, where an accusation now has `chance`.
fn chance_by_waiting(chance: f64, safety: f64) -> f64 {
    /// Real rivals are a little slower than those that we play on.
    const FEAR: f64 = 0.8;
    /// If we get another turn, the share of today's doubt that is gone by then.
    const DOUBT_RESOLVED: f64 = 0.7;
    libm::pow(safety, FEAR) * (chance + DOUBT_RESOLVED * (1.0 - chance))
}

/// The bits that a rival still lacks, on average.
fn rivals_doubt(view: &View<'_>, worlds: &mut [World]) -> f64 {
    let rivals: Vec<usize> = view.rivals().filter(|&rival| !view.is_out(rival)).collect();
    let doubt =
        |world: &mut World| libm::log2(rivals.iter().map(|&rival| world.solutions(rival) as f64).product());
    worlds.iter_mut().map(doubt).sum::<f64>() / (worlds.len() * rivals.len().max(1)) as f64
}

/// The card that leaves the asker most in doubt. The usual order settles ties.
fn show(view: &View<'_>, asker: usize, theory: Theory, rng: &mut Rng) -> Option<Action> {
    let held = view.matching(theory).map(Card::index).collect();
    let order = show_order(held, &categories(), asker, &shown_so_far(view));
    let worlds = worlds(view, &Odds::new(facts(view)).ok()?.draw(DEALS_TO_GIVE_AWAY, rng), rng);
    let exchange = Exchange { asker, cards: theory.set(), refuter: Some(view.seat()) };
    let doubt_left = |&card: &usize| {
        let left = worlds
            .iter()
            .map(|world| world.solutions_after_seeing(exchange, view.seat(), CardSet::one(card)));
        left.map(|solutions| libm::log2(solutions as f64)).sum::<f64>()
    };
    let best = order.into_iter().rev().max_by(|a, b| doubt_left(a).total_cmp(&doubt_left(b)))?;
    Some(Action::Show(Card::at(best)))
}
