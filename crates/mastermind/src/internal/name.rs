//! The strategies by name, and the settings that each takes.

use std::fmt;
use std::str::FromStr;

use crate::rules::Rules;
use crate::{Code, Lengths, Optimizer, Plan, SavedStrategy, SolveError, Solver, Step, Strategy};

const USUAL_EFFORT: usize = 3;

/// A strategy as people name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// One that works out each guess when it is asked.
    Solver(Strategy),
    /// An [`Optimizer`] with an effort.
    Search,
    /// An [`Optimizer`] that proves its strategy.
    Optimal,
}

/// A name that no strategy has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a strategy is one of {}", Name::listed())]
pub struct UnknownStrategy;

/// A setting that a strategy cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum PlanError {
    #[error("effort is only for the strategy `search`")]
    EffortWithoutSearch,
    #[error("effort is at least 1")]
    NoEffort,
    #[error("max_guesses is from 1 to 255")]
    MaxGuesses,
}

/// The result of playing every secret.
pub struct WholeStrategy {
    /// `None` if none was found within the plan's guesses, or before it was stopped.
    pub tree: Option<SavedStrategy>,
    /// As in [`crate::Outcome`].
    pub proven: bool,
}

impl Name {
    /// What plays when nothing is named.
    pub const AUTO: Self = Self::Solver(Strategy::Auto);

    /// In the order in which they are listed.
    pub const ALL: [Self; 8] = [
        Self::AUTO,
        Self::Solver(Strategy::Knuth),
        Self::Solver(Strategy::MostParts),
        Self::Solver(Strategy::ExpectedSize),
        Self::Solver(Strategy::Entropy),
        Self::Solver(Strategy::FirstConsistent),
        Self::Search,
        Self::Optimal,
    ];

    /// As it is typed.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Solver(Strategy::Auto) => "auto",
            Self::Solver(Strategy::Knuth) => "knuth",
            Self::Solver(Strategy::MostParts) => "most-parts",
            Self::Solver(Strategy::ExpectedSize) => "expected-size",
            Self::Solver(Strategy::Entropy) => "entropy",
            Self::Solver(Strategy::FirstConsistent) => "first-consistent",
            Self::Search => "search",
            Self::Optimal => "optimal",
        }
    }

    /// `auto, knuth, …`
    pub fn listed() -> String {
        Self::ALL.map(Self::as_str).join(", ")
    }

    /// Whether it works out a whole tree before it can play.
    pub fn plans_ahead(self) -> bool {
        !matches!(self, Self::Solver(_))
    }

    /// Its solver, which for one that plans ahead is `auto`.
    pub fn solver(self, rules: Rules, first: Option<Code>) -> Result<Solver, SolveError> {
        let strategy = if let Self::Solver(strategy) = self { strategy } else { Strategy::Auto };
        first.into_iter().try_fold(Solver::under(rules, strategy)?, Solver::starting_with)
    }

    /// The plan for these settings, each of which may be left out.
    pub fn plan(self, effort: Option<usize>, max_guesses: Option<usize>) -> Result<Plan, PlanError> {
        let effort = match (self, effort) {
            (Self::Search, Some(0)) => return Err(PlanError::NoEffort),
            (Self::Search, effort) => Some(effort.unwrap_or(USUAL_EFFORT)),
            (_, Some(_)) => return Err(PlanError::EffortWithoutSearch),
            (_, None) => None,
        };
        let in_range = |most| u8::try_from(most).ok().filter(|&most| most > 0).ok_or(PlanError::MaxGuesses);
        Ok(Plan { effort, max_guesses: max_guesses.map(in_range).transpose()?, ..Plan::default() })
    }

    /// Plays every secret, and keeps the tree in memory.
    pub fn whole_strategy(self, rules: Rules, plan: Plan) -> Result<WholeStrategy, SolveError> {
        let most_guesses = plan.max_guesses.map_or(usize::MAX, usize::from);
        let (steps, proven) = if self.plans_ahead() {
            let optimizer = Optimizer::under(rules, plan)?;
            let outcome = optimizer.run();
            optimizer.contradiction().map_or(Ok(()), |found| Err(SolveError::Contradiction(found)))?;
            (outcome.steps.unwrap_or_default(), outcome.proven)
        } else {
            let mut steps: Vec<Step> = Vec::new();
            self.solver(rules, plan.first)?.walk_until(&[], &plan.stop, &mut |batch| {
                steps.extend(batch);
                true
            })?;
            (steps, false)
        };
        let mut lengths = Lengths::default();
        lengths.add(&steps);
        let fits = lengths.secrets() == rules.secrets.secrets() && lengths.max() <= most_guesses;
        Ok(WholeStrategy { tree: fits.then(|| SavedStrategy::of_steps(rules, &steps)), proven })
    }
}

/// In any letter case.
impl FromStr for Name {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, UnknownStrategy> {
        Self::ALL.into_iter().find(|name| name.as_str().eq_ignore_ascii_case(text)).ok_or(UnknownStrategy)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
