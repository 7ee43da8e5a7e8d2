//! What follows from what has been seen: exact counting of deals, for any deck of up to 64 cards.
//!
//! A *holder* is whoever can have a card: the players in seat order, any leftovers, and last the envelope.
//! A *deal* gives each card to one holder. Cards and holders are known by number here.
//!
//! 1. [`facts`] gathers what is known of each holder, and draws the conclusions that need no search.
//! 2. [`automaton`] turns each holder's facts into a machine that reads the cards in order, and takes or
//!    skips each. A deal is a run of all machines in which exactly one takes each card.
//! 3. [`graph`] merges runs that reach the same states, which gives a layered graph whose paths are the deals.
//! 4. [`odds`] weighs those paths, and [`questions`] judges suggestions on deals drawn from them.
//!
//! Where the graph would be too large, a [`sample`] from some random [`walk`]s stands in for it. Whether any
//! deal fits at all is a simpler question, which a [`search`] answers.

mod automaton;
mod facts;
mod graph;
mod likeliest;
mod limits;
mod odds;
mod questions;
mod sample;
mod search;
mod walk;

pub(crate) use facts::{Fact, Facts, Showing, suggestion_facts};
pub use limits::Limits;
pub(crate) use odds::Odds;
pub(crate) use questions::{Asker, QuestionWeights, Questions, Shown, show_order};

/// A set of cards is one word.
pub(crate) const MOST_CARDS: usize = 64;
/// Room for ten players, the leftovers and the envelope, in four bits.
const MOST_HOLDERS: usize = 16;

/// One deal: the holder of each card.
pub(crate) type Holders = [u8; MOST_CARDS];

/// Why there are no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    Contradiction,
    TooHard,
}
