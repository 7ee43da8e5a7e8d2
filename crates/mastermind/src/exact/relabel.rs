//! Gives sets that differ only in the names of their colours and the order of their pegs one form.
//!
//! Such sets have the same total, so they can share an entry of the memo. Pegs and colours are sorted by
//! signatures that no relabelling changes. Where signatures tie, two forms of one set may remain. That costs
//! time and nothing else, as any relabelling at all keeps the total.

use crate::{Code, MAX_COLORS, MAX_PEGS};

/// By peg, and then by the nibble of a code there, which is its colour plus one.
type ByPegAndNibble = [[u32; 16]; MAX_PEGS];

fn nibble(code: Code, peg: usize) -> usize {
    (code.0 >> (28 - 4 * peg) & 15) as usize
}

fn scramble(value: u32) -> u32 {
    let value = value.wrapping_mul(0x9e37_79b9);
    value ^ value >> 15
}

/// For each peg and colour, the sum of `weight` over the codes that have that colour there.
#[inline(always)]
fn sums<const PEGS: usize>(codes: &[Code], weight: impl Fn(Code) -> u32) -> ByPegAndNibble {
    let mut sums = [[0u32; 16]; MAX_PEGS];
    for &code in codes {
        let weight = weight(code);
        for (peg, row) in sums[..PEGS].iter_mut().enumerate() {
            row[nibble(code, peg)] = row[nibble(code, peg)].wrapping_add(weight);
        }
    }
    sums
}

/// The place of each of `signatures` in falling order. Of equal ones, the earlier comes first.
#[inline(always)]
fn places<const COUNT: usize>(signatures: [u32; COUNT]) -> [u32; COUNT] {
    // With its position in the low bits, each differs from all others.
    let distinct: [u32; COUNT] =
        std::array::from_fn(|position| signatures[position] << 4 | (15 - position as u32));
    distinct.map(|own| distinct.iter().map(|&other| u32::from(other > own)).sum())
}

/// A reordering of pegs and renaming of colours.
pub(super) struct Relabelling {
    /// For each peg, the shift of its new place.
    shifts: [u32; MAX_PEGS],
    nibbles: [u32; 16],
}

impl Relabelling {
    /// Colours that no code has come last, so a board's codes stay the board's.
    #[inline(always)]
    pub(super) fn of<const PEGS: usize>(codes: &[Code]) -> Self {
        let counts = sums::<PEGS>(codes, |_| 1);
        let squares: [[u32; 16]; PEGS] =
            std::array::from_fn(|peg| counts[peg].map(|count| count.wrapping_mul(count)));
        let commonness =
            |code| (0..PEGS).map(|peg| squares[peg][nibble(code, peg)]).fold(1, u32::wrapping_add);
        let signatures = sums::<PEGS>(codes, |code| scramble(commonness(code)));

        let of_peg = |peg: usize| signatures[peg].iter().map(|&sum| scramble(sum)).fold(0, u32::wrapping_add);
        let peg_places = places::<PEGS>(std::array::from_fn(of_peg));
        let of_color = |color: usize| {
            let by_place =
                |peg: usize| scramble(signatures[peg][color + 1].wrapping_mul(2 * peg_places[peg] + 1));
            let is_used = (0..PEGS).any(|peg| counts[peg][color + 1] > 0);
            (0..PEGS).map(by_place).fold(0, u32::wrapping_add) | u32::from(is_used)
        };
        let color_places = places::<MAX_COLORS>(std::array::from_fn(of_color));

        let mut relabelling = Self { shifts: [0; MAX_PEGS], nibbles: [0; 16] };
        relabelling.shifts[..PEGS].copy_from_slice(&peg_places.map(|place| 28 - 4 * place));
        relabelling.nibbles[1..=MAX_COLORS].copy_from_slice(&color_places.map(|place| place + 1));
        relabelling
    }

    #[inline(always)]
    pub(super) fn apply(&self, code: Code, pegs: usize) -> Code {
        Code((0..pegs).map(|peg| self.nibbles[nibble(code, peg)] << self.shifts[peg]).sum())
    }
}

/// The codes under a reordering of pegs, and a renaming of each peg's colours on its own.
pub(super) fn relabelled_by_peg(codes: &[Code]) -> impl ExactSizeIterator<Item = Code> {
    const ROUNDS: usize = 3;
    let pegs = codes[0].pegs();
    let (mut signatures, mut of_pegs): (ByPegAndNibble, _) = ([[0; 16]; MAX_PEGS], [0; MAX_PEGS]);
    for _ in 0..ROUNDS {
        let mut refined: ByPegAndNibble = [[0; 16]; MAX_PEGS];
        for &code in codes {
            let own = |peg: usize| scramble(signatures[peg][nibble(code, peg)] ^ of_pegs[peg]);
            let weight = scramble((0..pegs).map(own).fold(1, u32::wrapping_add));
            for (peg, row) in refined[..pegs].iter_mut().enumerate() {
                row[nibble(code, peg)] = row[nibble(code, peg)].wrapping_add(weight);
            }
        }
        signatures = refined;
        for (of_peg, row) in of_pegs.iter_mut().zip(&signatures).take(pegs) {
            *of_peg = row.iter().map(|&sum| scramble(sum)).fold(0, u32::wrapping_add) | 1;
        }
    }
    let peg_places = places(of_pegs);
    let mut images: ByPegAndNibble = [[0; 16]; MAX_PEGS];
    for (peg, row) in images[..pegs].iter_mut().enumerate() {
        let color_places = places::<MAX_COLORS>(std::array::from_fn(|color| signatures[peg][color + 1]));
        row[1..=MAX_COLORS]
            .copy_from_slice(&color_places.map(|place| (place + 1) << (28 - 4 * peg_places[peg])));
    }
    codes.iter().map(move |&code| Code((0..pegs).map(|peg| images[peg][nibble(code, peg)]).sum()))
}
