//! Judges whole families of guesses by the colours that they share with each code, whatever the order of their pegs.
//!
//! As in [`super::generic`], no closure uses the lanes.

use super::counter::Counter;
use super::generic::each_reply;
use super::lanes::Lanes;
use super::{Planes, Probe, REPLIES, has_any, slot};
use crate::Code;

/// Binary digits that hold any number of replies.
const DIGITS: usize = 6;

/// The words of a block of families.
const WORDS: usize = 8;

/// One bit for each family of a block.
pub(crate) type FamilyBits = [u64; WORDS];
#[derive(Clone, Copy)]
#[repr(align(64))]
struct AlignedFamilyBits(FamilyBits);

/// What a block of families of guesses can do to the codes of a board. There is a bit for each of them.
pub(crate) struct Shares {
    /// For each family of codes, and in it for each number of colours from 0 to the pegs: those that share so many.
    sharing: Vec<AlignedFamilyBits>,
    /// At `slot(shared, k)`: those that can get more than `k` different replies with so many shared colours.
    pub(crate) replies: [FamilyBits; REPLIES],
    /// How many words have a family.
    words: usize,
}

impl Shares {
    /// The families in a block.
    pub(crate) const FAMILIES: usize = 64 * WORDS;

    /// From one of the `guesses` of each family of the block, and one of the `codes` of every family. It has no replies yet.
    pub(crate) fn new(guesses: &[Code], codes: &[Code]) -> Self {
        let (planes, pegs, words) = (Planes::new(guesses), codes[0].pegs(), guesses.len().div_ceil(64));
        let mut sharing = vec![AlignedFamilyBits([0; WORDS]); codes.len() * (pegs + 1)];
        for (sharing, &code) in sharing.chunks_exact_mut(pegs + 1).zip(codes) {
            let colors = Probe::new(code).counts;
            for word in 0..words {
                // All start at none, and each colour of the code moves those that have it up by one.
                sharing[0].0[word] = planes.filled(word / 4)[word % 4];
                for (taken, &color) in colors[..pegs].iter().enumerate() {
                    let having = planes.blocks[word / 4].0[usize::from(color)][word % 4];
                    for shared in (0..=taken).rev() {
                        let moving = sharing[shared].0[word] & having;
                        sharing[shared].0[word] ^= moving;
                        sharing[shared + 1].0[word] |= moving;
                    }
                }
            }
        }
        Self { sharing, replies: [[0; WORDS]; REPLIES], words }
    }
}

/// For each family of a block, the most guesses that one of its own can save: one for each part, and two for a win.
#[derive(Clone, Copy)]
pub(crate) struct Savings<const W: usize = WORDS>([[u64; W]; DIGITS]);

impl<const W: usize> Default for Savings<W> {
    fn default() -> Self {
        Self([[0; W]; DIGITS])
    }
}

impl<const W: usize> Savings<W> {
    /// Fills in one piece from a register for each saving. Their number is a multiple of four.
    #[inline(always)]
    pub(super) fn count<L: Lanes>(&mut self, savings: &[L], piece: usize) {
        let mut counter = Counter::<L, DIGITS>::until(1 << DIGITS);
        for four in savings.chunks_exact(4) {
            counter.add([four[0], four[1], four[2], four[3]]);
        }
        for (digit, bits) in counter.digits.into_iter().zip(&mut self.0) {
            digit.store(bits, piece);
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(crate) fn most(&self) -> usize {
        let (mut most, mut leading) = (0, [!0; W]);
        for digit in self.0.iter().rev() {
            let ahead: [u64; W] = std::array::from_fn(|word| leading[word] & digit[word]);
            let is_set = has_any(&ahead);
            most = 2 * most + usize::from(is_set);
            // Without a branch, which could not be predicted.
            let spared = u64::from(is_set).wrapping_sub(1);
            leading = std::array::from_fn(|word| leading[word] & (digit[word] | spared));
        }
        most
    }

    /// From now on, these families save nothing.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    pub(crate) fn clear(&mut self, families: [u64; W]) {
        self.0 = self.0.map(|digit| std::array::from_fn(|word| digit[word] & !families[word]));
    }

    /// How many families save at least so many.
    pub(crate) fn reaching(&self, saved: usize) -> usize {
        let mut reaching = [!0; W];
        for (place, digit) in self.0.iter().enumerate() {
            // From the lowest digit up, each that differs overrules those below.
            let is_set = saved >> place & 1 == 1;
            let with_digit = |word: usize| {
                if is_set { reaching[word] & digit[word] } else { reaching[word] | digit[word] }
            };
            reaching = std::array::from_fn(with_digit);
        }
        reaching.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The families that save just so many.
    pub(crate) fn equal_to(&self, saved: usize) -> [u64; W] {
        let mut equal = [!0; W];
        for (place, digit) in self.0.iter().enumerate() {
            let flip = (saved as u64 >> place & 1).wrapping_sub(1);
            equal = std::array::from_fn(|word| equal[word] & (digit[word] ^ flip));
        }
        equal
    }
}

/// Numbers the replies that have equally many shared colours, from 0. Before the win is one that cannot be given.
#[inline(always)]
const fn rank<const P: usize>(correct: usize) -> usize {
    if correct == P { P - 1 } else { correct }
}

/// `codes` are given by their families. Those that share so many colours with a guess fall into no more parts than
/// there are of them, nor than there are replies for them.
#[inline(always)]
pub(super) fn savings<L: Lanes, const P: usize>(guesses: &Shares, codes: &[u16]) -> Savings {
    let mut savings = Savings::default();
    for piece in 0..guesses.words.div_ceil(L::WORDS) {
        // At `slot(shared, k)`: the families that share so many colours with more than `k` codes.
        let mut more_than = [L::zero(); (REPLIES + 1).next_multiple_of(4)];
        for &code in codes {
            let sharing = &guesses.sharing[usize::from(code) * (P + 1)..][..=P];
            each_reply!(shared, correct, {
                // From the highest `k` down, so that each builds on the count before this code.
                let k = rank::<P>(shared) - rank::<P>(correct);
                let sharing = L::load(&sharing[shared].0, piece);
                let reaching = if k == 0 { sharing } else { sharing.and(more_than[slot(shared, k - 1)]) };
                more_than[slot(shared, k)] = more_than[slot(shared, k)].or(reaching);
            });
        }
        let can_win = more_than[slot(P, 0)];
        each_reply!(shared, correct, {
            let index = slot(shared, rank::<P>(correct));
            more_than[index] = more_than[index].and(L::load(&guesses.replies[index], piece));
        });
        more_than[slot(P, P)] = can_win;
        savings.count(&more_than[..(slot(P, P) + 1).next_multiple_of(4)], piece);
    }
    savings
}
