//! One code, in the form that the kernel scores against many.

use crate::rules::colors::{ColorCounts, by_colors};
use crate::{Code, MAX_COLORS, MAX_PEGS};

pub(super) const PLANES: usize = 2 * MAX_PEGS * MAX_COLORS;

pub(crate) fn peg_plane(peg: usize, color: usize) -> usize {
    peg * MAX_COLORS + color
}

pub(crate) fn count_plane(more_than: usize, color: usize) -> usize {
    (MAX_PEGS + more_than) * MAX_COLORS + color
}

/// The planes in which a code has its bit. Every entry is below `PLANES`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    pub(super) pegs: [u8; MAX_PEGS],
    /// In any order.
    pub(super) counts: [u8; MAX_PEGS],
}

impl Probe {
    #[inline]
    pub(crate) fn new(code: Code) -> Self {
        let mut probe = Self { pegs: [0; MAX_PEGS], counts: [0; MAX_PEGS] };
        let mut seen = 0u64;
        for peg in 0..code.pegs() {
            let color = usize::from(code.color(peg)).min(MAX_COLORS - 1);
            probe.pegs[peg] = peg_plane(peg, color) as u8;
            probe.counts[peg] = count_plane((seen >> (4 * color) & 7) as usize, color) as u8;
            seen += 1 << (4 * color);
        }
        probe
    }

    /// The same as [`Self::new`] gives for `code`, an anagram of this one, but quicker.
    #[inline]
    pub(crate) fn for_anagram(&self, code: Code) -> Self {
        const FIRST_PLANES: u64 = u64::from_be_bytes([0, 10, 20, 30, 40, 50, 60, 70]);
        const { assert!(MAX_COLORS == 10) };
        // Each nibble moves to a byte of its own. A missing peg is given the first colour.
        let mut bytes = u64::from(code.0 | 0x1111_1111u32.unbounded_shr(4 * code.pegs() as u32));
        bytes = (bytes | bytes << 16) & 0x0000_ffff_0000_ffff;
        bytes = (bytes | bytes << 8) & 0x00ff_00ff_00ff_00ff;
        bytes = (bytes | bytes << 4) & 0x0f0f_0f0f_0f0f_0f0f;
        Self { pegs: (bytes - 0x0101_0101_0101_0101 + FIRST_PLANES).to_be_bytes(), counts: self.counts }
    }

    /// A guess that shares a colour only where it is correct, and so gets black pegs alone.
    #[inline]
    pub(crate) fn black(guess: Code) -> Self {
        let mut pegs = [0; MAX_PEGS];
        for (peg, plane) in pegs[..guess.pegs()].iter_mut().enumerate() {
            *plane = peg_plane(peg, usize::from(guess.color(peg)).min(MAX_COLORS - 1)) as u8;
        }
        Self { pegs, counts: pegs }
    }

    /// For the sifts, which count shared colours once for each *run*: anagrams side by side, with equal `counts`.
    pub(super) fn in_runs(codes: &[Code]) -> Vec<Self> {
        const FEWEST_WORTH_SORTING: usize = 8;
        if codes.len() < FEWEST_WORTH_SORTING {
            return codes.iter().copied().map(Self::new).collect();
        }
        Self::of_sorted(&by_colors(codes))
    }

    /// For codes as [`by_colors`] gives them.
    pub(crate) fn of_sorted(codes: &[(ColorCounts, Code)]) -> Vec<Self> {
        let mut probes = Vec::with_capacity(codes.len());
        for run in codes.chunk_by(|one, other| one.0 == other.0) {
            let first = Self::new(run[0].1);
            probes.extend(run.iter().map(|&(_, code)| first.for_anagram(code)));
        }
        probes
    }

    #[inline(always)]
    pub(super) fn is_in_run_with(&self, other: &Self) -> bool {
        self.counts == other.counts
    }
}
