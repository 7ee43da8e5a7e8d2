//! Claims, and the test of one: every guess has to reach its bound.

use std::collections::HashMap;
use std::mem::{replace, take};
use std::sync::Arc;

use crate::board::{Board, Code, Relabelling, part};
use crate::floors::{Floors, Left, widened};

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
    /// What it leaves, but for parts of one or two.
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
    pub fn gaps(&self, claim: &Claim) -> Vec<Gap> {
        let (board, mut gaps) = (&self.board, Vec::new());
        // A guess that is not allowed needs no look.
        let mut is_done = vec![board.rules.hard || claim.only_guess.is_some(); board.family_of.len()];
        let allowed = claim.only_guess.as_ref().map_or(&claim.secrets[..], std::slice::from_ref);
        allowed.iter().for_each(|&guess| is_done[usize::from(guess)] = false);
        let (mut replies, mut sizes) = (Vec::new(), vec![0; board.replies.len()]);
        let (mut score, mut images) = (board.scorer(&claim.secrets), Vec::new());
        let floors = self.floors.of_families(board, &claim.secrets, claim.left);
        let too_low = board.families.iter().zip(floors).filter(|&(_, floor)| widened(floor) < claim.bound);
        // With no guess left, no set can be finished, so any bound holds.
        for &guess in too_low.flat_map(|(members, _)| members).filter(|_| claim.left != Left(0)) {
            if !is_done[usize::from(guess)] {
                score(guess, &mut replies);
                gaps.extend(self.gap(claim, guess, &replies, &mut sizes));
                // Lemma 1: the images of a guess cost what it does, so they need no look.
                images.push(guess);
                while let Some(image) = images.pop() {
                    if !replace(&mut is_done[usize::from(image)], true) {
                        images.extend(claim.symmetries.iter().map(|symmetry| board.relabel(image, symmetry)));
                    }
                }
            }
        }
        gaps
    }

    /// It is given each secret's reply, and space for a count of each reply. The cheapest bounds are tried first.
    #[inline(never)] // Its loops are then kept in registers.
    fn gap(&self, claim: &Claim, guess: Code, replies: &[u16], sizes: &mut [usize]) -> Option<Gap> {
        let (board, left, win) = (&self.board, claim.left.after(), sizes.len() - 1);
        let by_size = &self.floors.by_size[left.0][..];
        sizes.fill(0);
        replies.iter().for_each(|&reply| sizes[usize::from(reply)] += 1);
        sizes[win] = 0;
        let mut shown = claim.secrets.len() as u64 + sizes.iter().map(|&size| by_size[size]).sum::<u64>();
        // Lemma 4, which needs a free choice of guess. It also keeps a claim from resting on itself. The claim with
        // `only_guess` is the first, on which none rests.
        let is_useless = sizes[usize::from(replies[0])] == claim.secrets.len() && claim.only_guess.is_none();
        if shown >= claim.bound || is_useless {
            return None;
        }

        // The floor by size of one or two secrets is their cost.
        let mut parts = Vec::new();
        let rank = |size: usize| if size > 2 { size.abs_diff(MOST_PROMISING_SIZE) } else { usize::MAX };
        while let Some(reply) = (0..win).min_by_key(|&reply| rank(sizes[reply])).filter(|&at| sizes[at] > 2) {
            let (secrets, by_size) = (part(&claim.secrets, replies, reply), by_size[take(&mut sizes[reply])]);
            let mut bound = by_size.max(self.bounds[left.0].get(&secrets[..]).copied().unwrap_or(0));
            if shown + bound - by_size < claim.bound {
                let floors = self.floors.of_families(board, &secrets, left);
                bound = bound.max(widened(floors.into_iter().min().unwrap_or(0)));
            }
            shown = Some(shown + bound - by_size).filter(|&shown| shown < claim.bound)?;
            parts.push(Part { reply, secrets, bound });
        }
        Some(Gap { guess, shown, parts })
    }
}
