//! The search against one with no pruning at all.

use std::collections::{BTreeMap, HashMap};

use super::*;

/// Tries every guess on every set, with the plain scorer.
fn unpruned(all: &[Code], codes: &[Code], left: u8, known: &mut HashMap<(Vec<Code>, u8), u32>) -> u32 {
    if left == 0 {
        return IMPOSSIBLE;
    } else if let Some(&total) = known.get(&(codes.to_vec(), left)) {
        return total;
    }
    let mut best = IMPOSSIBLE;
    for &guess in all {
        let mut parts = BTreeMap::<Reply, Vec<Code>>::new();
        codes
            .iter()
            .filter(|&&code| code != guess)
            .for_each(|&code| parts.entry(code.score(guess)).or_default().push(code));
        if parts.values().all(|part| part.len() < codes.len()) {
            let after = if left == UNLIMITED { left } else { left - 1 };
            best = best.min(parts.values().fold(codes.len() as u32, |total, part| {
                total.saturating_add(unpruned(all, part, after, known))
            }));
        }
    }
    known.insert((codes.to_vec(), left), best);
    best
}

#[test]
fn whole_boards_agree_with_an_unpruned_search() {
    for (pegs, colors, repeats) in
        [(1, 6, true), (2, 6, true), (3, 4, true), (4, 3, true), (5, 2, true), (3, 5, false), (4, 4, false)]
    {
        let board = Board::new(pegs, colors, repeats).unwrap();
        let all = board.codes().collect::<Vec<_>>();
        let mut known = HashMap::new();
        for left in [2, 3, 4, 5, UNLIMITED] {
            let total = Search::new(board, all.len(), None, 1 << 12)
                .solve(Position::new(&all, &[], left), IMPOSSIBLE)
                .total;
            assert_eq!(total, unpruned(&all, &all, left, &mut known), "{board} within {left}");
        }
    }
}

#[test]
fn random_sets_agree_with_an_unpruned_search() {
    for seed in 0..54 {
        let (pegs, colors, repeats) = [(3, 6, true), (4, 4, true), (4, 6, false)][seed as usize % 3];
        let board = Board::new(pegs, colors, repeats).unwrap();
        let all: Vec<Code> = board.codes().collect();
        // Drawing from the low codes alone makes some sets hard to split.
        let draw =
            |game| all[all.binary_search(&board.secret(seed, game)).unwrap() / (1 + seed as usize % 4)];
        let codes: Vec<Code> =
            (0..3 + seed / 3).map(draw).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
        let left = [3, UNLIMITED][seed as usize % 2];
        let total = unpruned(&all, &codes, left, &mut HashMap::new());
        // With every code among the earlier guesses, no symmetry is assumed.
        let search = Search::new(board, codes.len(), None, 1 << 16);
        let position = Position::new(&codes, &all, left);
        assert_eq!(search.solve(position, total).total, total, "seed {seed}");
        assert_eq!(search.solve(position, IMPOSSIBLE).total, total, "seed {seed}");
    }
}

#[test]
fn a_weaker_bound_is_not_charged_to_a_guess_twice() {
    let codes = [Board::new(4, 6, true).unwrap().secret(0, 0)];
    let mut part = OpenPart { position: Position::new(&codes, &[], UNLIMITED), bound: Bound::at_least(10) };
    let mut slack = Slack(3);
    for total in [8, 12] {
        slack.raise(&mut part, Bound::at_least(total)).unwrap();
    }
    assert_eq!((slack.0, part.bound.total), (1, 12));
}
