//! Finds relabellings that map a set onto itself. One that is missed only makes the proof longer.

use deduce_checker::{Board, Code, Relabelling};
use rustc_hash::FxHashSet;

/// Enough of them to generate nearly all.
pub(super) fn of(board: &Board, secrets: &[Code]) -> Vec<Relabelling> {
    // A symmetry keeps how often each colour is at each peg.
    let mut counts = vec![vec![0; board.rules.colors]; board.rules.pegs];
    for &secret in secrets {
        (0..board.rules.pegs).for_each(|peg| counts[peg][board.color(secret, peg)] += 1);
    }
    let unmoved: Vec<usize> = (0..board.rules.pegs).collect();
    let may_become = |color: usize, other: usize, pegs: &[usize]| {
        (0..board.rules.pegs).all(|peg| counts[pegs[peg]][color] == counts[peg][other])
    };

    let swap_with_a_later_color = |color: usize| {
        let swaps = (color + 1..board.rules.colors).filter(|&other| may_become(color, other, &unmoved)).map(
            |other| {
                let mut colors: Vec<usize> = (0..board.rules.colors).collect();
                colors.swap(color, other);
                Relabelling { pegs: unmoved.clone(), colors }
            },
        );
        swaps.into_iter().find(|swap| board.is_symmetry(swap, secrets))
    };
    let mut found: Vec<Relabelling> = (0..board.rules.colors).filter_map(swap_with_a_later_color).collect();

    let mut generated = FxHashSet::from_iter([unmoved.clone()]);
    for pegs in reorderings(&counts) {
        if generated.contains(&pegs) {
            continue;
        }
        let mut colors = Vec::new();
        for color in 0..board.rules.colors {
            colors.extend(
                (0..board.rules.colors)
                    .find(|other| !colors.contains(other) && may_become(color, *other, &pegs)),
            );
        }
        let relabelling = Relabelling { pegs, colors };
        if board.is_symmetry(&relabelling, secrets) {
            found.push(relabelling);
            close(&mut generated, &found);
        }
    }
    found
}

/// Those that take each peg from one whose colours are as often there, in some order. There are none if no peg can move.
fn reorderings(counts: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut profiles = counts.to_vec();
    profiles.iter_mut().for_each(|profile| profile.sort_unstable());
    if (0..profiles.len()).all(|peg| !profiles[..peg].contains(&profiles[peg])) {
        return Vec::new();
    }
    profiles.iter().fold(vec![Vec::new()], |starts, profile| {
        let longer = |start: &Vec<usize>| {
            let sources =
                (0..profiles.len()).filter(|source| profiles[*source] == *profile && !start.contains(source));
            sources.map(|source| [&start[..], &[source]].concat()).collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}

/// Adds every reordering that `generators` make of those in `group`.
fn close(group: &mut FxHashSet<Vec<usize>>, generators: &[Relabelling]) {
    let mut fresh: Vec<Vec<usize>> = group.iter().cloned().collect();
    while let Some(pegs) = fresh.pop() {
        let products = generators
            .iter()
            .map(|generator| generator.pegs.iter().map(|&peg| pegs[peg]).collect::<Vec<_>>());
        fresh.extend(products.filter(|product| group.insert(product.clone())));
    }
}
