//! Every code of a board, ready to be tried as a guess.

use crate::kernel::{BLOCK, Bits, Block, Kernel, Planes, Probe, ones};
use crate::symmetry::Symmetry;
use crate::{Board, Code};

pub(crate) struct Catalog {
    pub(crate) board: Board,
    pub(crate) kernel: Kernel,
    pub(crate) codes: Vec<Code>,
    pub(crate) probes: Vec<Probe>,
    planes: Planes,
}

impl Catalog {
    pub(crate) fn new(board: Board) -> Self {
        let codes: Vec<Code> = board.codes().collect();
        let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
        let planes = Planes::of_probes(probes.iter().copied(), board.pegs());
        Self { board, kernel: Kernel::new(board.pegs()), codes, probes, planes }
    }

    /// The blocks of guesses, lowest first, each with the bits that the colours' symmetry leaves.
    pub(crate) fn blocks<'a>(&'a self, symmetry: &'a Symmetry) -> impl Iterator<Item = Guesses<'a>> {
        let blocks = self.planes.blocks.iter().enumerate();
        blocks
            .map(|(index, block)| Guesses {
                block,
                first: index * BLOCK,
                kept: symmetry.sift(block, self.planes.filled(index)),
            })
            .filter(|guesses| guesses.kept != [0; 4])
    }
}

/// Some of the guesses in one block.
pub(crate) struct Guesses<'a> {
    pub(crate) block: &'a Block,
    first: usize,
    pub(crate) kept: Bits,
}

impl Guesses<'_> {
    pub(crate) fn len(&self) -> usize {
        self.kept.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The positions in the catalog of those that are also in `passed`.
    pub(crate) fn among(&self, passed: Bits) -> impl Iterator<Item = usize> + use<> {
        let first = self.first;
        ones(std::array::from_fn::<_, 4, _>(|word| self.kept[word] & passed[word]))
            .map(move |bit| first + bit)
    }
}
