//! What a person has worked out of the secret so far.

use crate::kernel::ones;
use crate::{Board, Code, MAX_COLORS, MAX_PEGS};

/// For each colour, a number of pegs.
pub(super) type Counts = [u8; MAX_COLORS];

pub(super) fn counts(guess: Code) -> Counts {
    let mut counts = [0; MAX_COLORS];
    guess.colors().for_each(|color| counts[usize::from(color)] += 1);
    counts
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Marks {
    pub(super) pegs: usize,
    /// For each peg, a bit for each colour that it may have.
    pub(super) open: [u16; MAX_PEGS],
    /// A peg with one open colour counts as found only once a step has said so.
    pub(super) found: [Option<u8>; MAX_PEGS],
    /// How often the secret has each colour.
    pub(super) least: Counts,
    pub(super) most: Counts,
}

impl Marks {
    pub(crate) fn blank(board: Board) -> Self {
        let most = if board.repeats() { board.pegs() as u8 } else { 1 };
        Self {
            pegs: board.pegs(),
            open: std::array::from_fn(|peg| if peg < board.pegs() { (1 << board.colors()) - 1 } else { 0 }),
            found: [None; MAX_PEGS],
            least: [0; MAX_COLORS],
            most: std::array::from_fn(|color| if color < board.colors() { most } else { 0 }),
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.found[..self.pegs].contains(&None)
    }

    pub(super) fn may_be(&self, peg: usize, color: u8) -> bool {
        self.open[peg] >> color & 1 == 1
    }

    pub(super) fn colors_at(&self, peg: usize) -> impl Iterator<Item = u8> + use<> {
        ones([self.open[peg].into()]).map(|color| color as u8)
    }

    /// The pegs that may have `color`.
    pub(super) fn places(&self, color: u8) -> u8 {
        self.open.iter().map(|open| (open >> color & 1) as u8).sum()
    }

    /// The pegs that are found to have it.
    pub(super) fn placed(&self, color: u8) -> u8 {
        self.found.iter().map(|&found| u8::from(found == Some(color))).sum()
    }

    pub(super) fn put(&mut self, peg: usize, color: u8) {
        self.open[peg] &= 1 << color;
        self.found[peg] = Some(color);
    }

    pub(super) fn cross_off(&mut self, peg: usize, color: u8) {
        self.open[peg] &= !(1 << color);
    }

    /// Draws what goes without saying: a colour is there as often as it is found, and no more often than it has places.
    pub(super) fn tidy(&mut self) {
        let absent: u16 = (0..MAX_COLORS).map(|color| u16::from(self.most[color] == 0) << color).sum();
        self.open = self.open.map(|open| open & !absent);
        for color in 0..MAX_COLORS {
            self.least[color] = self.least[color].max(self.placed(color as u8));
            self.most[color] = self.most[color].min(self.places(color as u8));
        }
    }
}
