//! Lists of codes as bit planes, and sets of their places as bits.

use super::{PLANES, Probe};
use crate::Code;

/// Codes in a block.
pub(crate) const BLOCK: usize = 256;

/// One bit for each code of a block.
pub(crate) type Bits = [u64; 4];
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct AlignedBits(pub(super) Bits);

/// The positions of the set bits.
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| index * 64 + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            bit
        })
    })
}

/// Comparing whole arrays would stall on words that were just written one by one.
#[inline(always)]
pub(crate) fn has_any(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

/// The bits of a block from `start` up to `end`, which may be past its own.
pub(crate) fn bits_between(start: usize, end: usize) -> Bits {
    let below = |bit: usize, word: usize| ((1u128 << bit.saturating_sub(64 * word).min(64)) - 1) as u64;
    std::array::from_fn(|word| below(end, word) & !below(start, word))
}

#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Block(pub(crate) [Bits; PLANES]);

/// A list of codes as bit planes.
#[derive(Clone, Default)]
pub(crate) struct Planes {
    pub(crate) blocks: Vec<Block>,
    pub(super) len: usize,
}

impl Planes {
    pub(crate) fn new(codes: &[Code]) -> Self {
        let pegs = codes.first().map_or(0, |code| code.pegs());
        Self::of_probes(codes.iter().map(|&code| Probe::new(code)), pegs)
    }

    pub(crate) fn of_probes(probes: impl ExactSizeIterator<Item = Probe>, pegs: usize) -> Self {
        let len = probes.len();
        let mut blocks = Vec::new();
        blocks.resize_with(len.div_ceil(BLOCK), || Block([[0; 4]; PLANES]));
        for (index, probe) in probes.enumerate() {
            let (block, word, bit) = (&mut blocks[index / BLOCK], index / 64 % 4, 1 << (index % 64));
            for peg in 0..pegs {
                block.0[usize::from(probe.pegs[peg])][word] |= bit;
                block.0[usize::from(probe.counts[peg])][word] |= bit;
            }
        }
        Self { blocks, len }
    }

    /// The bits of block `index` that hold a code.
    pub(crate) fn filled(&self, index: usize) -> Bits {
        let left = self.len - index * BLOCK;
        if left < BLOCK { bits_between(0, left) } else { [!0; 4] }
    }
}
