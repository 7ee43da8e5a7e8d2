//! Lower bounds that need no claim: lemmas 2 and 3.

use crate::board::{Board, Code, Replies};

/// Stands for the cost of a set that cannot be finished with the guesses left. No real total comes near it.
pub const NEVER: u64 = 1_000_000_000;

/// How many guesses are left, the next one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Left(pub(crate) usize);

impl Left {
    /// The highest limit that a proof can have.
    pub const MOST: usize = 30;
    pub(crate) const UNLIMITED: Self = Self(Self::MOST + 1);

    /// At the start of a game, if the limit is not too high.
    pub fn at_start(limit: Option<usize>) -> Option<Self> {
        limit.map_or(Some(Self::UNLIMITED), |limit| (limit <= Self::MOST).then_some(Self(limit)))
    }

    /// After one more guess.
    #[must_use]
    pub fn after(self) -> Self {
        if self == Self::UNLIMITED { self } else { Self(self.0.saturating_sub(1)) }
    }
}

pub(crate) struct Floors {
    /// By the guesses left, the number of sets, and the secrets in all of them: the least that those sets cost.
    by_size: Vec<Vec<Vec<u32>>>,
    /// By a number of shared colours, and by family: the replies other than the win that its guesses can get with so many.
    replies: Vec<Vec<usize>>,
}

/// Lemma 2: the next guesses find at most one secret in each of the `sets`, and each guess opens at most `branches` more.
fn floor_by_size(mut secrets: u64, mut sets: u64, branches: u64, mut left: Left) -> u64 {
    let mut total = 0;
    while secrets > 0 {
        if left == Left(0) || sets == 0 {
            return NEVER;
        }
        total += secrets;
        (secrets, sets, left) = (secrets.saturating_sub(sets), sets.saturating_mul(branches), left.after());
    }
    total
}

impl Floors {
    pub(crate) fn new(board: &Board) -> Self {
        let codes = board.codes();
        let mut replies = vec![vec![0; board.families.len()]; board.rules.pegs + 1];
        let mut branches = 0;
        for (family, members) in board.families.iter().enumerate() {
            // By lemma 1, the other members can get just the same replies.
            let parts = board.split(&codes, members[0]);
            if board.rules.replies == Replies::Counts {
                parts.iter().for_each(|(reply, _)| replies[reply / 9 + reply % 9][family] += 1);
            }
            branches = branches.max(parts.len() as u64);
        }
        let by_secrets = |left, sets| {
            (0..=codes.len() as u64)
                .map(|secrets| floor_by_size(secrets, sets, branches, left) as u32)
                .collect()
        };
        let by_sets =
            |left| (0..=board.rules.pegs as u64 + 1).map(|sets| by_secrets(Left(left), sets)).collect();
        Self { by_size: (0..=Left::UNLIMITED.0).map(by_sets).collect(), replies }
    }

    /// The least that a set of so many `secrets` costs.
    pub(crate) fn of_size(&self, secrets: usize, left: Left) -> u64 {
        self.by_size[left.0][1][secrets].into()
    }

    /// The cost of `secrets` after `guess`, if each part met its floor by size. `sizes` is space for a count of each reply.
    pub(crate) fn of_guess(
        &self,
        board: &Board,
        secrets: &[Code],
        guess: Code,
        left: Left,
        sizes: &mut [u16],
    ) -> u64 {
        let floors = &self.by_size[left.after().0][1];
        let mut total = secrets.len() as u64;
        sizes.fill(0);
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            let size = &mut sizes[board.reply(secret, guess)];
            total += u64::from(floors[usize::from(*size) + 1] - floors[usize::from(*size)]);
            *size += 1;
        }
        total
    }

    /// Lemma 3: for each family, the least that `secrets` cost after any of its guesses. It holds only for counts.
    pub(crate) fn of_families(&self, board: &Board, secrets: &[Code], left: Left) -> Vec<u64> {
        if board.rules.replies != Replies::Counts {
            return vec![0; board.families.len()];
        }
        let floors = &self.by_size[left.after().0];
        let mut totals = vec![secrets.len() as u64; board.families.len()];
        let mut counts = vec![0u16; board.families.len()];
        for (shared, replies) in self.replies.iter().enumerate() {
            counts.fill(0);
            for &secret in secrets {
                let row = &board.shared[board.family_of[usize::from(secret)]];
                counts
                    .iter_mut()
                    .zip(row)
                    .for_each(|(count, &colors)| *count += u16::from(colors == shared as u8));
            }
            let may_win = u16::from(shared == board.rules.pegs);
            for ((total, count), &sets) in totals.iter_mut().zip(&counts).zip(replies) {
                *total += u64::from(floors[sets][usize::from(count.saturating_sub(may_win))]);
            }
        }
        totals
    }
}
