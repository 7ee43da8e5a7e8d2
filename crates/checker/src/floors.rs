//! Lower bounds that need no claim: lemmas 2 and 3.

use std::array::from_fn;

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

/// So many cells are counted side by side.
const BLOCK: usize = 128;

pub(crate) struct Floors {
    /// By the guesses left, and by the size of a set: the least that it costs.
    pub(crate) by_size: Vec<Vec<u64>>,
    /// Lemma 3 has a *cell* for each number of shared colours `k` and each family, in that order. Here, for each
    /// further guess, are the most sets that a cell can have: `R(k)`, `R(k) × B`, and so on.
    sets: Vec<Vec<u16>>,
    /// For each block of cells, by the family of a secret: 1 in the cells that count that secret.
    cells: Vec<Vec<[u8; BLOCK]>>,
}

impl Floors {
    pub(crate) fn new(board: &Board) -> Self {
        let (codes, families) = (board.families.concat(), board.families.len());
        let (mut replies, mut branches) = (vec![0; (board.rules.pegs + 1) * families], 0);
        for (family, members) in board.families.iter().enumerate() {
            // By lemma 1, the other members can get just the same replies.
            let parts = board.split(&codes, members[0]);
            if board.rules.replies == Replies::Counts {
                parts.iter().for_each(|(reply, _)| replies[(reply / 9 + reply % 9) * families + family] += 1);
            }
            branches = branches.max(parts.len() as u16);
        }
        // Lemma 2: the next guesses find at most one secret in each set, and each opens at most `branches` more.
        let floor = |mut size: u64, mut left: Left| {
            let (mut total, mut sets) = (0, 1u64);
            while size > 0 && left != Left(0) && sets > 0 {
                total += size;
                (size, sets, left) = (size.saturating_sub(sets), sets * u64::from(branches), left.after());
            }
            if size > 0 { NEVER } else { total }
        };
        let by_size = |left| (0..=codes.len() as u64).map(|size| floor(size, Left(left))).collect();
        let by_size = (0..=Left::UNLIMITED.0).map(by_size).collect();
        let counts = |row: &[u8], cell: usize| u8::from(usize::from(row[cell % families]) == cell / families);
        let block = |first| board.shared.iter().map(|row| from_fn(|at| counts(row, first + at))).collect();
        let cells = (0..replies.len()).step_by(BLOCK).map(block).collect();
        let opened = |sets: &Vec<u16>| Some(sets.iter().map(|sets| sets.saturating_mul(branches)).collect());
        let sets = std::iter::successors(Some(replies), opened).take(Left::MOST).collect();
        Self { by_size, sets, cells }
    }

    /// Lemma 3: for each family, the least that `secrets` cost after any of its guesses. It holds only for counts.
    pub(crate) fn of_families(&self, board: &Board, secrets: &[Code], left: Left) -> Vec<u32> {
        let families = board.families.len();
        if board.rules.replies != Replies::Counts {
            return vec![0; families];
        }
        // The `n(k)` of every cell. Bytes are quicker to add, and 255 secrets fit in one.
        let mut unfound = vec![0u16; self.cells.len() * BLOCK];
        for (all, block) in unfound.chunks_exact_mut(BLOCK).zip(&self.cells) {
            for some in secrets.chunks(255) {
                let mut counts = [0u8; BLOCK];
                for &secret in some {
                    let cells = &block[board.family_of[usize::from(secret)]];
                    counts.iter_mut().zip(cells).for_each(|(count, cell)| *count += cell);
                }
                all.iter_mut().zip(counts).for_each(|(all, count)| *all += u16::from(count));
            }
        }
        unfound[board.rules.pegs * families..].iter_mut().for_each(|count| *count = count.saturating_sub(1));

        // Lemma 2 in all cells at once, a guess at a time. A total that is cut down to 16 bits is still a floor.
        let mut totals = vec![secrets.len() as u16; families];
        for sets in self.sets.iter().take(left.after().0) {
            let mut any_unfound = 0;
            for (unfound, sets) in unfound.chunks_mut(families).zip(sets.chunks(families)) {
                for ((total, unfound), sets) in totals.iter_mut().zip(unfound).zip(sets) {
                    (*total, *unfound) = (total.saturating_add(*unfound), unfound.saturating_sub(*sets));
                    any_unfound |= *unfound;
                }
            }
            if any_unfound == 0 {
                return totals.into_iter().map(u32::from).collect();
            }
        }
        let is_late = |at: usize| unfound[at..].iter().step_by(families).any(|&count| count > 0);
        let late = if left == Left::UNLIMITED { 0 } else { NEVER as u32 };
        (0..families).map(|at| u32::from(totals[at]).max(if is_late(at) { late } else { 0 })).collect()
    }
}
