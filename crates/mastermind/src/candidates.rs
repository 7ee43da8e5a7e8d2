//! The secrets that fit the replies so far, counted and sampled without listing them all.

use std::collections::HashMap;
use std::rc::Rc;

use crate::kernel::{Histogram, Planes, REPLIES, count_plane, ones, peg_plane, reply_index, slot};
use crate::split::Scorer;
use crate::{Board, Code, MAX_COLORS, Row};

/// Up to this many, a plain list is quicker than bit sets.
const LISTED: usize = 50_000;

type BitSet = Vec<u64>;

/// The codes that can still be the secret, lowest first.
#[derive(Clone)]
pub(crate) struct Candidates {
    len: usize,
    store: Store,
}

#[derive(Clone)]
enum Store {
    List(Vec<Code>),
    /// For each first half of a code, the set of second halves that complete it.
    Halves(Rc<Tails>, Vec<(Code, BitSet)>),
}

/// Every second half.
struct Tails {
    codes: Vec<Code>,
    planes: Planes,
}

impl Tails {
    fn plane(&self, plane: usize) -> impl Iterator<Item = u64> + '_ {
        self.planes.blocks.iter().flat_map(move |block| block.0[plane])
    }

    fn all(&self) -> BitSet {
        (0..self.planes.blocks.len()).flat_map(|block| self.planes.filled(block)).collect()
    }

    /// For each `k`, the halves that are in exactly `k` of the planes.
    fn exactly(&self, planes: impl Iterator<Item = usize>) -> Vec<BitSet> {
        let mut sets = vec![vec![0; 4 * self.planes.blocks.len()]; self.codes[0].pegs() + 1];
        sets[0].fill(!0);
        for plane in planes {
            let mut carry = vec![0; sets[0].len()];
            let plane: BitSet = self.plane(plane).collect();
            for set in &mut sets {
                for ((word, carry), plane) in set.iter_mut().zip(&mut carry).zip(&plane) {
                    (*word, *carry) = (*word & !plane | *carry, *word & plane);
                }
            }
        }
        sets
    }

    /// Calls `visit` for each first half with the correct pegs and shared colours that it gives `guess`,
    /// each beside the second halves by how many they add.
    fn score(
        &self,
        heads: &[(Code, BitSet)],
        guess: Code,
        mut visit: impl FnMut(usize, [(usize, &[BitSet]); 2]),
    ) {
        let cut = guess.pegs() - self.codes[0].pegs();
        let tail_pegs = guess.colors().skip(cut).enumerate();
        let matches = self.exactly(tail_pegs.map(|(peg, color)| peg_plane(peg, color.into())));
        let mut by_unmatched: HashMap<[u8; MAX_COLORS], Vec<BitSet>> = HashMap::new();
        for (index, (head, _)) in heads.iter().enumerate() {
            let mut unmatched = [0u8; MAX_COLORS];
            guess.colors().for_each(|color| unmatched[usize::from(color)] += 1);
            head.colors()
                .map(usize::from)
                .for_each(|color| unmatched[color] = unmatched[color].saturating_sub(1));
            let planes = (0..MAX_COLORS)
                .flat_map(|color| (0..unmatched[color]).map(move |k| count_plane(k.into(), color)));
            let shares = by_unmatched.entry(unmatched).or_insert_with(|| self.exactly(planes));
            let correct = head.colors().zip(guess.colors()).filter(|(a, b)| a == b).count();
            visit(
                index,
                [(correct, &matches), (guess.pegs() - usize::from(unmatched.iter().sum::<u8>()), shares)],
            );
        }
    }
}

fn size(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

impl Candidates {
    pub(crate) fn all(board: Board) -> Self {
        let len = board.secrets() as usize;
        let half = |pegs| Board::new(pegs, board.colors(), board.repeats()).ok().filter(|_| len > LISTED);
        let (Some(heads), Some(tails)) = (half(board.pegs() / 2), half(board.pegs().div_ceil(2))) else {
            return Self { len, store: Store::List(board.codes().collect()) };
        };
        let codes: Vec<Code> = tails.codes().collect();
        let tails = Tails { planes: Planes::new(&codes), codes };
        let all = tails.all();
        let completions = |head: Code| {
            let mut set = all.clone();
            for color in head.colors().filter(|_| !board.repeats()) {
                set.iter_mut()
                    .zip(tails.plane(count_plane(0, color.into())))
                    .for_each(|(word, used)| *word &= !used);
            }
            (head, set)
        };
        let heads = heads.codes().map(completions).collect();
        Self { len, store: Store::Halves(Rc::new(tails), heads) }
    }

    pub(crate) fn after(&self, rows: impl IntoIterator<Item = Row>) -> Self {
        rows.into_iter()
            .fold(None, |left: Option<Self>, row| Some(left.as_ref().unwrap_or(self).narrow(row)))
            .unwrap_or_else(|| self.clone())
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn narrow(&self, Row { guess, reply }: Row) -> Self {
        let (tails, heads) = match &self.store {
            Store::Halves(tails, heads) => (tails, heads),
            Store::List(codes) => {
                let (scorer, wanted) = (Scorer::new(guess), reply_index(reply));
                let codes: Vec<Code> =
                    codes.iter().copied().filter(|&code| scorer.reply_index(code) == wanted).collect();
                return Self { len: codes.len(), store: Store::List(codes) };
            }
        };
        let (mut kept, mut len) = (Vec::new(), 0);
        let correct = usize::from(reply.correct);
        tails.score(heads, guess, |index, [matches, shares]| {
            let matches = correct.checked_sub(matches.0).and_then(|needed| matches.1.get(needed));
            let shares = (correct + usize::from(reply.misplaced))
                .checked_sub(shares.0)
                .and_then(|needed| shares.1.get(needed));
            if let (Some(matches), Some(shares)) = (matches, shares) {
                let set: BitSet =
                    heads[index].1.iter().zip(matches).zip(shares).map(|((a, b), c)| a & b & c).collect();
                let found = size(&set);
                len += found;
                kept.extend((found > 0).then_some((heads[index].0, set)));
            }
        });
        let left = Self { len, store: Store::Halves(tails.clone(), kept) };
        if len > LISTED { left } else { Self { len, store: Store::List(left.list()) } }
    }

    /// The exact size of each part that `guess` leaves.
    pub(crate) fn histogram(&self, guess: Code) -> Histogram {
        let mut histogram = [0; REPLIES];
        match &self.store {
            Store::List(codes) => {
                let scorer = Scorer::new(guess);
                codes.iter().for_each(|&code| histogram[scorer.reply_index(code)] += 1);
            }
            Store::Halves(tails, heads) => tails.score(heads, guess, |index, [matches, shares]| {
                for (shared, shares) in (shares.0..=guess.pegs()).zip(shares.1) {
                    for (correct, matches) in (matches.0..=shared).zip(matches.1) {
                        let words = heads[index].1.iter().zip(matches).zip(shares);
                        histogram[slot(shared, correct)] +=
                            words.map(|((a, b), c)| (a & b & c).count_ones()).sum::<u32>();
                    }
                }
            }),
        }
        histogram
    }

    pub(crate) fn list(&self) -> Vec<Code> {
        self.pick(0..self.len)
    }

    /// The codes at these rising positions.
    pub(crate) fn pick(&self, positions: impl Iterator<Item = usize>) -> Vec<Code> {
        let (tails, heads) = match &self.store {
            Store::List(codes) => return positions.map(|position| codes[position]).collect(),
            Store::Halves(tails, heads) => (tails, heads),
        };
        let mut codes = Vec::with_capacity(positions.size_hint().0);
        let (mut positions, mut passed) = (positions.peekable(), 0);
        for (head, set) in heads {
            for (index, &word) in set.iter().enumerate() {
                let (mut bits, mut next) = (ones([word]), passed);
                passed += word.count_ones() as usize;
                while let Some(position) = positions.next_if(|&position| position < passed) {
                    let tail = bits.nth(position - next).map(|bit| tails.codes[index * 64 + bit]);
                    codes.extend(tail.map(|tail| Code(head.0 | tail.0 >> (4 * head.pegs()))));
                    next = position + 1;
                }
            }
        }
        codes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_agree_with_a_plain_scan() {
        for (pegs, colors, repeats) in [(6, 9, true), (7, 6, true), (8, 5, true), (7, 10, false)] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            let (mut candidates, mut codes) = (Candidates::all(board), board.codes().collect::<Vec<_>>());
            for turn in 0..4 {
                let guess = if turn == 0 { board.code(0) } else { board.secret(1, turn) };
                let mut histogram = [0; REPLIES];
                codes.iter().for_each(|code| histogram[reply_index(code.score(guess))] += 1);
                assert_eq!(candidates.histogram(guess), histogram);
                assert!(candidates.list() == codes);
                assert!(candidates.pick((0..codes.len()).step_by(7)).iter().eq(codes.iter().step_by(7)));
                let row = Row { guess, reply: board.secret(2, 0).score(guess) };
                candidates = candidates.narrow(row);
                codes.retain(|&code| row.allows(code));
            }
        }
    }
}
