//! A foul as logs and saved matches hold it.

use deduce_clue::Illegal;
use deduce_words::printable;
use serde::{Deserialize, Serialize};

use crate::foul::{Cause, Fault, Foul};

const LONGEST_EXPLANATION: usize = 8192;

/// The keys of a `forfeit`.
#[derive(Serialize, Deserialize)]
pub struct Forfeit {
    seat: usize,
    cause: Cause,
    explanation: String,
    /// Where it is absent, the explanation stands for it.
    fault: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unstarted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Illegal>,
}

impl From<&Foul> for Forfeit {
    fn from(Foul { seat, cause, explanation, fault }: &Foul) -> Self {
        let (explanation, unstarted, rule) = (explanation.clone(), fault.is_unstarted(), fault.broken_rule);
        Self { seat: *seat, cause: *cause, explanation, fault: Some(fault.to_string()), unstarted, rule }
    }
}

impl From<Forfeit> for Foul {
    fn from(Forfeit { seat, cause, explanation, fault, unstarted, rule }: Forfeit) -> Self {
        let detail = printable(fault.as_ref().unwrap_or(&explanation), LONGEST_EXPLANATION);
        let is_unstarted = unstarted && cause == Cause::Disconnected;
        let mut fault = if is_unstarted { Fault::unstarted(detail) } else { Fault::new(cause, detail) };
        fault.broken_rule = rule;
        Self::new(seat, printable(&explanation, LONGEST_EXPLANATION), fault)
    }
}
