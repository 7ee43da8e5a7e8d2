//! Weighs the parts that one guess after another makes of a set, under any rules.
//!
//! Counted pegs go to the kernel. Marks are a sum over the guess's colours, as the marks of one colour depend only on
//! the pegs at which the guess and the secret have it. So each colour of a guess takes one look into a table.

use std::sync::LazyLock;

use crate::kernel::{Kernel, Planes, Probe, Weight};
use crate::{Code, MAX_COLORS, MAX_PEGS, Mark, ReplyKind, Rules};

/// A bit for each peg, with the first one highest.
type Pegs = u8;

fn pegs_by_color(code: Code) -> [Pegs; MAX_COLORS] {
    let mut pegs = [0; MAX_COLORS];
    (0..code.pegs()).rev().zip(code.colors()).for_each(|(bit, color)| pegs[usize::from(color)] |= 1 << bit);
    pegs
}

/// By the pegs at which the guess has a colour, and those at which the secret does: what it adds to the reply's number.
static MARKS_OF_A_COLOR: LazyLock<Vec<[u16; 256]>> = LazyLock::new(|| {
    let number = |guessed: Pegs, held: Pegs| {
        let mut spare = (held & !guessed).count_ones();
        (0..MAX_PEGS).rev().fold(0, |number, bit| {
            let mark = match (guessed >> bit & 1, held >> bit & 1) {
                (1, 1) => Mark::Correct,
                (1, 0) if spare > 0 => Mark::Misplaced,
                _ => Mark::Absent,
            };
            spare -= u32::from(mark == Mark::Misplaced);
            3 * number + mark as u16
        })
    };
    (0..=255).map(|guessed| std::array::from_fn(|held| number(guessed, held as Pegs))).collect()
});

pub(crate) enum Scale {
    Counted { kernel: Kernel, planes: Planes, is_black: bool },
    Marked(Box<Marked>),
}

pub(crate) struct Marked {
    codes: Vec<[Pegs; MAX_COLORS]>,
    /// By colour and then by its pegs in a guess: what it adds to each code's reply. Each is filled when it is first needed.
    columns: Vec<Vec<u16>>,
    pegs: usize,
    /// Space for each code's reply, and for the size of each reply's part, which is 0 between guesses.
    replies: Vec<u16>,
    sizes: Vec<u32>,
    /// The place of a code that was in the largest part, when all were last counted.
    crowded: usize,
}

impl Marked {
    /// Fills in each code's reply to `guess`.
    fn mark(&mut self, guess: Code) {
        self.replies.fill(0);
        for (color, guessed) in pegs_by_color(guess).map(usize::from).into_iter().enumerate() {
            if guessed > 0 {
                let column = &mut self.columns[color << self.pegs | guessed];
                if column.is_empty() {
                    let marks = &MARKS_OF_A_COLOR[guessed];
                    column.extend(self.codes.iter().map(|code| marks[usize::from(code[color])]));
                }
                self.replies.iter_mut().zip(column).for_each(|(reply, marks)| *reply += *marks);
            }
        }
    }

    fn largest(&mut self, guess: Code, most: u64) -> Weight {
        self.mark(guess);
        // One part is far quicker to count than all, and similar guesses leave the same code in too large a part.
        let reply = self.replies[self.crowded];
        let count = |replies: &[u16]| replies.iter().map(|&other| u16::from(other == reply)).sum::<u16>();
        let size = self.replies.chunks(u16::MAX.into()).map(|replies| u64::from(count(replies))).sum();
        if size > most.max(1) {
            return Weight { value: size, wins: false };
        }
        let wins = self.count();
        let size_at = |&place: &usize| self.sizes[usize::from(self.replies[place])];
        self.crowded = (0..self.replies.len()).max_by_key(size_at).unwrap_or(0);
        Weight { value: self.fold(|largest, size| largest.max(size as u64)), wins }
    }

    /// Fills in the sizes of the parts, and gives whether the guess wins.
    fn count(&mut self) -> bool {
        self.replies.iter().for_each(|&reply| self.sizes[usize::from(reply)] += 1);
        self.sizes.last_mut().map(std::mem::take) > Some(0)
    }

    /// Folds the sizes of the parts, among many that are 0, and clears them.
    fn fold(&mut self, add: impl Fn(u64, usize) -> u64) -> u64 {
        if self.sizes.len() < self.replies.len() {
            self.sizes.iter_mut().fold(0, |value, size| add(value, std::mem::take(size) as usize))
        } else {
            let sizes = self.replies.iter().map(|&reply| std::mem::take(&mut self.sizes[usize::from(reply)]));
            sizes.fold(0, |value, size| add(value, size as usize))
        }
    }
}

impl Scale {
    pub(crate) fn new(rules: Rules, codes: &[Code]) -> Self {
        match rules.replies {
            ReplyKind::Positions => Self::Marked(Box::new(Marked {
                codes: codes.iter().copied().map(pegs_by_color).collect(),
                columns: vec![Vec::new(); rules.guesses.colors() << rules.pegs()],
                pegs: rules.pegs(),
                replies: vec![0; codes.len()],
                sizes: vec![0; rules.win() + 1],
                crowded: 0,
            })),
            kind => Self::Counted {
                kernel: rules.kernel(),
                planes: Planes::new(codes),
                is_black: kind == ReplyKind::Black,
            },
        }
    }

    fn probe(guess: Code, is_black: bool) -> Probe {
        if is_black { Probe::black(guess) } else { Probe::new(guess) }
    }

    /// The sum of `weights[size]` over the parts. The first weight is 0.
    pub(crate) fn weigh(&mut self, guess: Code, weights: &[u64]) -> Weight {
        match self {
            Self::Counted { kernel, planes, is_black } => {
                kernel.weigh(planes, &Self::probe(guess, *is_black), weights)
            }
            Self::Marked(marked) => {
                marked.mark(guess);
                let wins = marked.count();
                Weight { value: marked.fold(|sum, size| sum + weights[size]), wins }
            }
        }
    }

    /// The size of the largest part, or of any that has over `most` codes.
    pub(crate) fn largest(&mut self, guess: Code, most: u64) -> Weight {
        match self {
            Self::Counted { kernel, planes, is_black } => {
                kernel.largest(planes, &Self::probe(guess, *is_black))
            }
            Self::Marked(marked) => marked.largest(guess, most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sets::split::split;
    use crate::{Board, Variant};

    #[test]
    fn it_weighs_the_parts_that_the_plain_scorer_makes() {
        let squares: Vec<u64> = (0..=400).map(|size| size * size).collect();
        for replies in [ReplyKind::Counts, ReplyKind::Black, ReplyKind::Positions] {
            for (pegs, colors, size) in [(1, 10, 5), (4, 3, 400), (5, 6, 40), (8, 2, 300), (8, 10, 70)] {
                let board = Board::new(pegs, colors, true).unwrap();
                let rules = Rules::new(board, Variant { replies, ..Variant::default() }).unwrap();
                let codes: Vec<Code> = (0..size).map(|game| board.secret(0, game)).collect();
                let mut scale = Scale::new(rules, &codes);
                for guess in (0..40).map(|game| board.secret(game % 2, game)) {
                    let parts = split(rules, &codes, guess);
                    assert!(parts.iter().all(|(reply, part)| rules.reply(part[0], guess) == *reply));
                    let (sizes, wins) =
                        (parts.iter().map(|(_, part)| part.len() as u64), codes.contains(&guess));
                    let value = sizes.clone().map(|size| size * size).sum();
                    assert_eq!(scale.weigh(guess, &squares), Weight { value, wins }, "{rules}");
                    let largest = sizes.max().unwrap_or(0);
                    assert_eq!(scale.largest(guess, u64::MAX).value, largest, "{rules}");
                    assert!(scale.largest(guess, largest / 2).value > largest / 2, "{rules}");
                }
            }
        }
    }
}
