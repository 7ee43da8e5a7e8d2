//! The search against one with no pruning at all.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::*;
use crate::sets::split::Pattern;
use crate::{Board, Reply};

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
            .for_each(|&code| parts.entry(Reply::counted(code, guess)).or_default().push(code));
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

/// The tuned ones, the same in a small board's proportions, and each alone at either extreme.
fn thresholds_to_test() -> Vec<Thresholds> {
    let small = Thresholds {
        candidates_first: 4,
        reordered: 5,
        crept_up_on: 7,
        reorderings_checked_early: 9,
        unlisted: 12,
        shared: 16,
        crowding: 1,
        sifted: 10,
        close: 4,
        stepped: 6,
    };
    let extremes = [0, 1000].into_iter().flat_map(|size| {
        [
            Thresholds { candidates_first: size, ..small },
            Thresholds { reordered: size, ..small },
            Thresholds { crept_up_on: size, ..small },
            Thresholds { reorderings_checked_early: size, ..small },
            Thresholds { unlisted: size, ..small },
            Thresholds { shared: size, unlisted: 0, ..small },
            Thresholds { crowding: size, ..small },
            Thresholds { sifted: size, ..small },
            Thresholds { close: size, ..small },
            Thresholds { stepped: size, ..small },
        ]
    });
    [Thresholds::TUNED, small].into_iter().chain(extremes).collect()
}

#[test]
fn whole_boards_agree_with_an_unpruned_search_on_both_sides_of_every_threshold() {
    for (pegs, colors, repeats) in
        [(1, 6, true), (2, 6, true), (3, 4, true), (4, 3, true), (5, 2, true), (3, 5, false), (4, 4, false)]
    {
        let board = Board::new(pegs, colors, repeats).unwrap();
        let all = board.codes().collect::<Vec<_>>();
        let mut known = HashMap::new();
        for left in [2, 3, 4, 5, UNLIMITED] {
            let expected = unpruned(&all, &all, left, &mut known);
            for thresholds in thresholds_to_test() {
                let search =
                    Search { thresholds, ..Search::new(Rules::classic(board), all.len(), None, 1 << 12) };
                let total = search.solve(Position::new(&all, &[], left), IMPOSSIBLE).total;
                assert_eq!(
                    (total, search.contradiction()),
                    (expected, None),
                    "{board} within {left}, {thresholds:?}"
                );
            }
        }
    }
}

/// So parts weigh less than their set, which is how a scan knows a guess that splits nothing.
#[test]
fn the_estimated_mean_rises_with_every_further_code() {
    for pegs in 1..=crate::MAX_PEGS {
        let weights = estimate::weights(
            Rules::classic(Board::new(pegs, 10, true).unwrap()),
            MOST_PROVEN_CODES as usize,
        );
        let rises = |size: usize| weights[size + 1] * size as u64 > weights[size] * (size as u64 + 1);
        assert_eq!((1..MOST_PROVEN_CODES as usize).find(|&size| !rises(size)), None, "{pegs} pegs");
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
        let codes: Vec<Code> = (0..3 + seed / 3).map(draw).collect::<BTreeSet<_>>().into_iter().collect();
        let left = [3, UNLIMITED][seed as usize % 2];
        let total = unpruned(&all, &codes, left, &mut HashMap::new());
        // With every code among the earlier guesses, no symmetry is assumed.
        let search = Search::new(Rules::classic(board), codes.len(), None, 1 << 16);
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
    let search = Search::new(Rules::classic(board), 12, None, 1 << 20);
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
            let fresh = Search::new(Rules::classic(board), 12, None, 1 << 12);
            assert_eq!((total, fresh.total_after(position, guess, IMPOSSIBLE)), (expected, Some(expected)));
        }
    }
    assert!(shared >= 16, "{shared} of 20");
}

/// Sets as a game leaves them, small and large, each with the guesses that led to it.
fn played_sets() -> impl Iterator<Item = (Board, Vec<Code>, Vec<Code>)> {
    let boards = [
        (2, 9, true),
        (3, 10, true),
        (4, 7, true),
        (4, 9, true),
        (5, 4, true),
        (7, 3, true),
        (8, 2, true),
        (4, 8, false),
    ];
    boards.into_iter().flat_map(|(pegs, colors, repeats)| {
        let board = Board::new(pegs, colors, repeats).unwrap();
        (0..8).filter_map(move |seed| {
            let secret = board.secret(seed, 0);
            let earlier: Vec<Code> = (1..=1 + seed % 2).map(|turn| board.secret(seed, turn)).collect();
            let fits = |&code: &Code| {
                earlier.iter().all(|&guess| Reply::counted(code, guess) == Reply::counted(secret, guess))
            };
            let codes: Vec<Code> = board.codes().filter(fits).collect();
            (3..400).contains(&codes.len()).then_some((board, earlier, codes))
        })
    })
}

/// The total after `guess` if each part met its one of `floors`, by the plain scorer.
fn plain_floor(codes: &[Code], guess: Code, floors: &[u64]) -> u32 {
    let mut sizes = [0; crate::rules::reply::REPLIES];
    codes
        .iter()
        .filter(|&&code| code != guess)
        .for_each(|&code| sizes[Reply::counted(code, guess).index()] += 1);
    codes.len() as u32 + sizes.iter().map(|&size| floors[size] as u32).sum::<u32>()
}

#[test]
fn no_family_or_symmetry_hides_a_floor_that_trying_every_guess_finds() {
    let mut crowded_sets = 0;
    for (board, earlier, codes) in played_sets() {
        let search = Search::new(Rules::classic(board), codes.len(), None, 1 << 12);
        let scan = search.prepared(Position::new(&codes, &earlier, UNLIMITED)).unwrap();
        let all: BTreeSet<u32> = board.codes().map(|guess| plain_floor(&codes, guess, scan.floors)).collect();
        let lowest = *all.first().unwrap();
        let saved =
            |guess| split(search.rules, &codes, guess).len() + 2 * usize::from(codes.contains(&guess));
        let by_savings = (3 * codes.len() - board.codes().map(saved).max().unwrap()) as u32;
        let expected = if codes.len() <= search.thresholds.sifted { by_savings } else { lowest };
        assert_eq!(scan.lowest_floor(scan.best_candidate().floor), expected, "{board} after {earlier:?}");
        for limit in [lowest, lowest + 1, lowest + 3] {
            let splits = |floor: &&u32| **floor < (codes.len() as u64 + scan.floors[codes.len()]) as u32;
            let found: BTreeSet<u32> = scan.contenders(limit, None).iter().map(|found| found.floor).collect();
            assert!(
                found.iter().filter(splits).eq(all.range(..limit).filter(splits)),
                "{board} after {earlier:?}"
            );
        }
        crowded_sets += usize::from(lowest as usize > 3 * codes.len());
    }
    assert!(crowded_sets >= 5, "{crowded_sets}");
}

#[test]
fn the_floors_of_a_guess_s_parts_rise_but_never_past_those_of_trying_every_guess() {
    let mut risen = 0;
    for (board, earlier, codes) in played_sets().filter(|(board, ..)| board.secrets() < 3000) {
        let search = Search::new(Rules::classic(board), codes.len(), None, 1 << 12);
        let scan = search.prepared(Position::new(&codes, &earlier, UNLIMITED)).unwrap();
        let by_size = search.floors.within(search.floors.most_capacity(), UNLIMITED);
        for guess in (0..3).map(|game| board.secret(99, game)) {
            let floors = scan.part_floors(guess, IMPOSSIBLE).unwrap();
            for (reply, part) in split(Rules::classic(board), &codes, guess) {
                let lowest = board.codes().map(|next| plain_floor(&part, next, by_size)).min().unwrap();
                let floor = floors[reply.index()];
                assert!(floor <= lowest, "{board}: {reply:?} to {guess} after {earlier:?}");
                risen += usize::from(u64::from(floor) > by_size[part.len()]);
            }
        }
    }
    assert!(risen >= 20, "{risen}");
}

#[test]
fn guesses_have_one_pattern_just_if_they_leave_the_same_parts() {
    for (board, _, codes) in played_sets().filter(|(.., codes)| codes.len() <= 25) {
        let parts = |guess| {
            split(Rules::classic(board), &codes, guess)
                .into_iter()
                .map(|(_, part)| part)
                .collect::<BTreeSet<_>>()
        };
        let mut by_pattern = HashMap::new();
        for guess in board.codes() {
            let pattern = Pattern::of(Rules::classic(board), &codes, guess).unwrap();
            assert_eq!(*by_pattern.entry(pattern).or_insert_with(|| parts(guess)), parts(guess));
        }
        assert_eq!(by_pattern.len(), by_pattern.values().collect::<BTreeSet<_>>().len());
    }
}

#[test]
fn from_any_limit_the_search_finds_the_best_of_every_guess_on_the_board() {
    let mut checked = 0;
    for (board, earlier, codes) in played_sets().filter(|(board, ..)| board.secrets() < 3000) {
        let search = Search::new(Rules::classic(board), codes.len(), None, 1 << 20);
        // One more guess leaves many small sets, where a candidate is often best by just one.
        let last = board.secret(98, 0);
        let earlier = [&earlier[..], &[last]].concat();
        for (_, part) in split(Rules::classic(board), &codes, last)
            .into_iter()
            .filter(|(_, part)| (3..90).contains(&part.len()))
        {
            let position = Position::new(&part, &earlier, [UNLIMITED, 3, 4][checked % 3]);
            let lower = |best, guess| search.total_after(position, guess, best).unwrap_or(best);
            let best = board.codes().fold(IMPOSSIBLE, lower);
            for limit in [best, best + 1, best + 2, IMPOSSIBLE].map(|limit| limit.min(IMPOSSIBLE)) {
                let found = search.best_of_all(position, 0, limit).unwrap();
                assert_eq!(
                    (found.total, found.is_exact()),
                    (best, best < limit),
                    "{board} after {earlier:?}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked >= 100, "{checked}");
}
