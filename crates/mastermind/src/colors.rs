//! The colours of a code without their order, side by side in one word: a *nibble* of four bits for each.

use crate::Code;

/// The lowest bit of every nibble. Multiplying by it sums all nibbles into the top one, if the sum fits.
pub(crate) const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// How often a code has each of the ten colours, in a nibble for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ColorCounts(u64);

impl ColorCounts {
    /// The highest bit of each colour's nibble, which is set only by a count of 8.
    const EIGHTS: u64 = 0x88_8888_8888;

    pub(crate) fn of(code: Code) -> Self {
        // A peg's nibble holds its colour plus one. So missing pegs are counted lowest, and shifted out.
        static OF_TWO_PEGS: [u64; 256] = {
            let (mut counts, mut byte) = ([0; 256], 0);
            while byte < 256 {
                counts[byte] = ((1 << (4 * (byte % 16))) + (1 << (4 * (byte / 16)))) >> 4;
                byte += 1;
            }
            counts
        };
        Self(code.0.to_le_bytes().map(|byte| OF_TWO_PEGS[usize::from(byte)]).iter().sum())
    }

    pub(crate) fn count(self, color: usize) -> usize {
        (self.0 >> (4 * color) & 15) as usize
    }

    pub(crate) fn has_eight_alike(self) -> bool {
        self.0 & Self::EIGHTS != 0
    }

    /// The sum over colours of how many more this has than `other`. It must not have eight alike.
    pub(crate) fn surplus_over(self, other: Self) -> usize {
        // With 8 added to each count, no nibble borrows from the next.
        let differences = (self.0 | Self::EIGHTS) - other.0;
        // A nibble keeps that 8 just if its difference is not negative. Then 8 - 1 masks the difference.
        let not_negative = differences & Self::EIGHTS;
        let surpluses = differences & (not_negative - (not_negative >> 3));
        (surpluses.wrapping_mul(LOW_BITS) >> 60) as usize
    }
}

/// Sorted so that anagrams are together.
pub(crate) fn by_colors(codes: &[Code]) -> Vec<(ColorCounts, Code)> {
    let mut sorted: Vec<(ColorCounts, Code)> =
        codes.iter().map(|&code| (ColorCounts::of(code), code)).collect();
    // One number compares without a branch.
    sorted.sort_unstable_by_key(|&(counts, code)| u128::from(counts.0) << 32 | u128::from(code.0));
    sorted
}
