//! The rivals that people meet in the games with cards, and the casual player that they are measured against.
//!
//! All of them head for open rooms, and accuse only when they are certain. Easy crosses off what it is shown, medium also notes
//! who could not answer, and the other two have complete logic.

use super::baselines::{self, suggest};
use super::notes::Logic;
use crate::sets::CardSet;
use crate::{Action, Event, Prompt, Rng, Variant, View};

/// How strong a rival is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Strength {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Strength {
    /// The share of its questions that it asks without a look at its notes. `docs/benchmarks.md` has what they are tuned to.
    fn carelessness(self, variant: Variant) -> f64 {
        let (on_a_board, without) = match self {
            Self::Easy => (0.3, 0.0),
            Self::Medium => (0.72, 0.64),
            Self::Hard => (0.84, 0.81),
            Self::Expert => (0.0, 0.43),
        };
        if variant == Variant::Speed { without } else { on_a_board }
    }

    pub(super) fn act(self, view: &View<'_>, prompt: Prompt, logic: &mut Logic, rng: &mut Rng) -> Action {
        match (self, prompt) {
            (_, Prompt::Suggest(room)) if rng.fraction() < self.carelessness(view.variant()) => {
                suggest(view, room, rng, |_| 0)
            }
            (Self::Easy, _) => baselines::sensible(view, prompt, rng),
            (Self::Medium, _) => by_marks(view, prompt, rng),
            _ => baselines::tracker(view, prompt, logic, rng),
        }
    }
}

/// A model of a person who uses only the marks that a notepad starts with: the cards that they have seen, and who could not
/// answer. A card that is crossed off for every player is in the envelope.
pub struct Casual(pub Rng);

impl super::Bot for Casual {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Action {
        by_marks(view, prompt, &mut self.0)
    }
}

fn by_marks(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    let mut lacks = vec![CardSet::EMPTY; view.players()];
    for event in view.events() {
        if let Event::Suggested { theory, .. } = event {
            event
                .passed(view.players())
                .into_iter()
                .for_each(|seat| lacks[seat] = lacks[seat] | theory.set());
        }
    }
    let unseen = baselines::not_crossed_off(view);
    let rivals = (0..view.players()).filter(|&seat| seat != view.seat());
    let in_envelope = rivals.fold(unseen, |cards, seat| cards & lacks[seat]);
    baselines::pursue(view, prompt, baselines::knowing(unseen, in_envelope), rng)
}
