//! Claims, and the test of one: every guess has to reach its bound.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::board::{Board, Code, Relabelling};
use crate::floors::{Floors, Left};

/// The floor by families rises most on parts of about this size, so those are looked at first. Any order is sound.
const MOST_PROMISING_SIZE: usize = 22;

/// "This set of secrets costs at least `bound`."
#[derive(Clone)]
pub struct Claim {
    /// In rising order.
    pub secrets: Arc<[Code]>,
    /// The guesses within which they have to be found.
    pub left: Left,
    /// The least total.
    pub bound: u64,
    /// Each has passed [`Board::is_symmetry`] for `secrets`.
    pub symmetries: Vec<Relabelling>,
    /// The one guess that is allowed, in the first claim of a proof with a fixed first guess.
    pub only_guess: Option<Code>,
}

/// The secrets that give one reply to a guess.
pub struct Part {
    /// By its number.
    pub reply: usize,
    /// In rising order.
    pub secrets: Vec<Code>,
    /// The best bound that is known of them.
    pub bound: u64,
}

/// A guess that is not shown to reach a claim's bound.
pub struct Gap {
    /// The guess.
    pub guess: Code,
    /// The total that it is shown to reach.
    pub shown: u64,
    /// What it leaves.
    pub parts: Vec<Part>,
}

/// The bounds that a proof claims.
pub struct Claims {
    /// What they are about.
    pub board: Board,
    floors: Floors,
    /// By the guesses left. The keys are whole sets.
    bounds: Vec<HashMap<Arc<[Code]>, u64>>,
}

impl Claims {
    /// With no claim yet.
    pub fn new(board: Board) -> Self {
        Self { floors: Floors::new(&board), board, bounds: vec![HashMap::new(); Left::UNLIMITED.0 + 1] }
    }

    /// From now on, larger sets may rest on `claim`.
    pub fn add(&mut self, claim: &Claim) {
        let bound = self.bounds[claim.left.0].entry(claim.secrets.clone()).or_default();
        *bound = claim.bound.max(*bound);
    }

    /// The claim holds if this is empty, and all claims on smaller sets hold.
    pub fn gaps<'a>(&'a self, claim: &'a Claim) -> impl Iterator<Item = Gap> + 'a {
        let Claim { secrets, left, bound, only_guess, .. } = claim;
        let families = self.board.families.iter().zip(self.floors.of_families(&self.board, secrets, *left));
        let (mut mirrored, mut sizes) = (HashSet::new(), vec![0; self.board.replies.len()]);
        families
            .filter(move |(_, floor)| floor < bound)
            .flat_map(|(members, _)| members.iter().copied())
            .filter(move |&guess| only_guess.is_none_or(|only| guess == only))
            .filter(move |guess| !self.board.rules.hard || secrets.binary_search(guess).is_ok())
            .filter(move |&guess| {
                self.floors.of_guess(&self.board, secrets, guess, *left, &mut sizes) < *bound
            })
            .filter(move |&guess| self.is_first_of_its_kind(guess, &claim.symmetries, &mut mirrored))
            .filter_map(move |guess| self.gap(claim, guess))
    }

    /// Lemma 1: the images of a guess cost what it does, so they need no look. They are kept in `mirrored`.
    fn is_first_of_its_kind(
        &self,
        guess: Code,
        symmetries: &[Relabelling],
        mirrored: &mut HashSet<Code>,
    ) -> bool {
        let is_first = !mirrored.contains(&guess);
        let mut found = vec![guess];
        while let Some(code) = found.pop() {
            if mirrored.insert(code) {
                found.extend(symmetries.iter().map(|symmetry| self.board.relabel(code, symmetry)));
            }
        }
        is_first
    }

    fn gap(&self, claim: &Claim, guess: Code) -> Option<Gap> {
        let left = claim.left.after();
        let mut parts = Vec::new();
        for (reply, secrets) in self.board.split(&claim.secrets, guess) {
            // Lemma 4, which needs a free choice of guess. It also keeps a claim from resting on itself. The claim
            // with `only_guess` is the first, on which none rests.
            if secrets.len() == claim.secrets.len() && claim.only_guess.is_none() {
                return None;
            }
            let claimed = self.bounds[left.0].get(&secrets[..]).copied().unwrap_or(0);
            parts.push(Part { reply, bound: self.floors.of_size(secrets.len(), left).max(claimed), secrets });
        }
        let mut shown = claim.secrets.len() as u64 + parts.iter().map(|part| part.bound).sum::<u64>();
        parts.sort_by_key(|part| part.secrets.len().abs_diff(MOST_PROMISING_SIZE));
        for part in parts.iter_mut().filter(|part| part.secrets.len() > 2) {
            if shown >= claim.bound {
                break;
            }
            let floor =
                self.floors.of_families(&self.board, &part.secrets, left).into_iter().min().unwrap_or(0);
            shown += floor.saturating_sub(part.bound);
            part.bound = part.bound.max(floor);
        }
        (shown < claim.bound).then_some(Gap { guess, shown, parts })
    }
}
