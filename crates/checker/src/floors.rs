//! Lower bounds that need no claim: lemmas 2 and 3.

use std::array::from_fn;
use std::iter::zip;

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

/// A floor by family has 16 bits, and its highest value stands for [`NEVER`].
pub(crate) fn widened(floor: u16) -> u64 {
    if floor == u16::MAX { NEVER } else { floor.into() }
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
        let base = board.rules.pegs + 1;
        let (mut replies, mut branches) = (vec![0; base * families], 0);
        for (family, members) in board.families.iter().enumerate() {
            // By lemma 1, the other members can get just the same replies.
            let parts = board.split(&codes, members[0]);
            if board.rules.replies == Replies::Counts {
                parts.iter().for_each(|(at, _)| replies[(at / base + at % base) * families + family] += 1);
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
    pub(crate) fn of_families(&self, board: &Board, secrets: &[Code], left: Left) -> Vec<u16> {
        let families = board.families.len();
        if board.rules.replies != Replies::Counts {
            return vec![0; families];
        }
        // The `n(k)` of every cell. Bytes are quicker to add, and 255 secrets fit in one.
        let mut unfound = vec![0u16; self.cells.len() * BLOCK];
        let own: Vec<usize> = secrets.iter().map(|&secret| board.family_of[usize::from(secret)]).collect();
        for (all, block) in unfound.chunks_exact_mut(BLOCK).zip(&self.cells) {
            for some in own.chunks(255) {
                let mut counts = [0u8; BLOCK];
                some.iter().for_each(|&own| zip(&mut counts, &block[own]).for_each(|(sum, one)| *sum += one));
                all.iter_mut().zip(counts).for_each(|(all, count)| *all += u16::from(count));
            }
        }
        unfound[board.rules.pegs * families..].iter_mut().for_each(|count| *count = count.saturating_sub(1));

        // Lemma 2 in all cells at once, a guess at a time. A total that is cut down to 16 bits is still a floor.
        let (mut totals, mut any_unfound) = (vec![secrets.len() as u16; families], 1);
        for sets in self.sets.iter().take(left.after().0) {
            if std::mem::take(&mut any_unfound) == 0 {
                break;
            }
            for (unfound, sets) in unfound.chunks_mut(families).zip(sets.chunks(families)) {
                for ((total, unfound), sets) in totals.iter_mut().zip(unfound).zip(sets) {
                    (*total, *unfound) = (total.saturating_add(*unfound), unfound.saturating_sub(*sets));
                    any_unfound |= *unfound;
                }
            }
        }
        totals.iter_mut().for_each(|total| *total = (u16::MAX - 1).min(*total));
        let late = (0..unfound.len()).take_while(|_| any_unfound > 0 && left != Left::UNLIMITED);
        late.filter(|&cell| unfound[cell] > 0).for_each(|cell| totals[cell % families] = u16::MAX);
        totals
    }
}
