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
fn relabelled_sets_share_an_entry_and_each_gets_a_guess_of_its_own() {
    let board = Board::new(4, 5, true).unwrap();
    let all: Vec<Code> = board.codes().collect();
    let relabel = |code: &Code| Code::new(&[3, 0, 2, 1].map(|peg| (code.color(peg) + 2) % 5)).unwrap();
    let search = Search::new(board, 12, None, 1 << 20);
    let mut shared = 0;
    for seed in 0..20 {
        // Few colours, so that the guesses are narrowed too.
        let few_colors = Board::new(4, 3, true).unwrap();
        let mut codes: Vec<Code> = (0..7).map(|game| few_colors.secret(seed, game)).collect();
        codes.sort();
        codes.dedup();
        let mut other: Vec<Code> = codes.iter().map(relabel).collect();
        other.sort();
        shared += usize::from(Key::relabelled(&codes, UNLIMITED) == Key::relabelled(&other, UNLIMITED));
        let expected = unpruned(&all, &codes, UNLIMITED, &mut HashMap::new());
        for form in [&codes, &other] {
            let position = Position::new(form, &all, UNLIMITED);
            let (total, guess) = search.best_guess(position).unwrap();
            let fresh = Search::new(board, 12, None, 1 << 12);
            assert_eq!((total, fresh.total_after(position, guess, IMPOSSIBLE)), (expected, Some(expected)));
        }
    }
    assert!(shared >= 16, "{shared} of 20");
}
