//! What follows from what has been seen: exact counting of deals, for any deck of up to 64 cards.
//!
//! Each holder's facts become a small automaton that reads the cards in order and takes or skips
//! each. A deal is a run of all automata in which exactly one takes each card. Runs that reach the
//! same states are merged, which gives a layered graph whose paths are the deals.

mod automaton;
mod facts;
mod graph;
mod odds;
mod questions;

pub(crate) use facts::{Fact, Facts, suggestion_facts};
pub(crate) use odds::{Odds, Unsolved};
pub(crate) use questions::{Questions, Taste, show_order};

/// A set of cards is one word.
pub(crate) const MOST_CARDS: usize = 64;
/// Room for ten players, the leftovers and the envelope, in four bits.
const MOST_HOLDERS: usize = 16;

/// The holder of each card.
type Holders = [u8; MOST_CARDS];
