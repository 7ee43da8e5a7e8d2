//! A block of guesses, thinned by symmetry: what the kernel is given to sift.

use crate::kernel::{BLOCK, Bits, Block, Planes, has_any, ones};
use crate::sets::symmetry::Symmetry;

/// Some of the guesses in one block.
pub(crate) struct Guesses<'a> {
    pub(crate) block: &'a Block,
    /// The position in their list of the block's first code.
    pub(crate) first: usize,
    pub(crate) kept: Bits,
}

impl<'a> Guesses<'a> {
    /// Those of `bits` in block `index` that the colours' symmetry leaves, if any.
    #[inline]
    pub(crate) fn new(planes: &'a Planes, index: usize, bits: Bits, symmetry: &Symmetry) -> Option<Self> {
        let block = &planes.blocks[index];
        let kept = symmetry.sift(block, bits);
        has_any(&kept).then_some(Self { block, first: index * BLOCK, kept })
    }

    /// The same for all the codes of that block.
    #[inline]
    pub(crate) fn whole(planes: &'a Planes, index: usize, symmetry: &Symmetry) -> Option<Self> {
        Self::new(planes, index, planes.filled(index), symmetry)
    }

    /// The blocks of a list, in order, each with the bits that the colours' symmetry leaves.
    pub(crate) fn all(planes: &'a Planes, symmetry: &'a Symmetry) -> impl Iterator<Item = Self> {
        (0..planes.blocks.len()).filter_map(|index| Self::whole(planes, index, symmetry))
    }

    pub(crate) fn len(&self) -> usize {
        self.kept.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The positions in their list of those that are also in `passed`.
    pub(crate) fn among(&self, passed: Bits) -> impl Iterator<Item = usize> + use<> {
        let first = self.first;
        ones(std::array::from_fn::<_, 4, _>(|word| self.kept[word] & passed[word]))
            .map(move |bit| first + bit)
    }
}
