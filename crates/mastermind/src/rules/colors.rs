//! The colours of a code without their order, side by side in one word: a *nibble* of four bits for each.

use crate::{Code, MAX_COLORS};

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

    /// The counts, whichever colours have them.
    pub(crate) fn shape(self) -> [usize; MAX_COLORS] {
        let mut counts = std::array::from_fn(|color| self.count(color));
        counts.sort_unstable();
        counts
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

/// Sorted so that anagrams are together, in the order that they had.
pub(crate) fn by_colors(codes: &[Code]) -> Vec<(ColorCounts, Code)> {
    // Single words sort quickest, so each has a code's place below its counts.
    const PLACE_BITS: usize = 64 - 4 * MAX_COLORS;
    assert!(codes.len() <= 1 << PLACE_BITS);
    let mut keys: Vec<u64> =
        codes.iter().zip(0..).map(|(&code, place)| ColorCounts::of(code).0 << PLACE_BITS | place).collect();
    keys.sort_unstable();
    keys.iter()
        .map(|key| (ColorCounts(key >> PLACE_BITS), codes[(key % (1 << PLACE_BITS)) as usize]))
        .collect()
}

/// A bit for each colour that any of `codes` has.
pub(crate) fn colors_in(codes: &[Code]) -> u16 {
    // A nibble holds its colour plus one, so a missing peg is shifted out.
    static OF_TWO_PEGS: [u16; 256] = {
        let (mut colors, mut byte) = ([0; 256], 0);
        while byte < 256 {
            colors[byte] = (1 << (byte % 16) | 1 << (byte / 16)) >> 1;
            byte += 1;
        }
        colors
    };
    let of_code =
        |code: &Code| code.0.to_le_bytes().iter().fold(0, |set, &byte| set | OF_TWO_PEGS[usize::from(byte)]);
    codes.iter().fold(0, |set, code| set | of_code(code))
}
