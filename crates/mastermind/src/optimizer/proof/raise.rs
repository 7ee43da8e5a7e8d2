//! Chooses the parts of one guess that are claimed to cost more than the checker knows, and by how much.

use std::cmp::Reverse;

use deduce_checker::{self as checker, Gap, NEVER, Part};

use crate::Code;
use crate::exact::{Fit, Position, Search, Slack};

/// The quick bound of a larger part takes long, so it is worked out only if the smaller ones are not enough.
const LARGEST_RANKED: usize = 40;

/// A claim that is needed, on a `part` of `guess`.
pub(super) struct Raise {
    pub(super) guess: checker::Code,
    pub(super) part: Part,
    pub(super) left: u8,
}

/// Brings the parts of `gap` up to `bound`, if the search can show that they reach it. `earlier` ends with its guess.
///
/// As in the search itself, many small rises are far cheaper to back than one large one.
pub(super) fn to_close(
    search: &Search,
    fit: &Fit<'_>,
    all: &[Code],
    gap: Gap,
    bound: u64,
    earlier: &[Code],
    left: u8,
) -> Option<Vec<Raise>> {
    let Gap { guess, shown, mut parts } = gap;
    let sets: Vec<Vec<Code>> =
        parts.iter().map(|part| part.secrets.iter().map(|&code| all[usize::from(code)]).collect()).collect();
    let position = |at: usize| Position::new(&sets[at], earlier, left);
    let searched =
        |at: usize, wanted: u64| u64::from(search.solve(position(at), wanted as u32).total).min(wanted);
    let mut by_size: Vec<usize> = (0..parts.len()).collect();
    by_size.sort_by_key(|&at| sets[at].len());

    // A bound beyond any real total says that there is no strategy, and one part that has none is enough.
    if bound > NEVER / 2 {
        let at = by_size.into_iter().rfind(|&at| !fit.fits(position(at)))?;
        return Some(vec![Raise { guess, part: Part { bound: NEVER, ..parts.swap_remove(at) }, left }]);
    }

    let mut bounds: Vec<u64> = parts.iter().map(|part| part.bound).collect();
    let mut missing = bound - shown;
    // `reach` is given a part, its bound and what is missing, and gives a bound for it.
    let mut round = |order: &[usize], reach: &mut dyn FnMut(usize, u64, u64) -> u64| {
        for &at in order {
            if missing > 0 {
                let rise = reach(at, bounds[at], missing).saturating_sub(bounds[at]).min(missing);
                (bounds[at], missing) = (bounds[at] + rise, missing - rise);
            }
        }
    };
    // A claim takes longer to check the more secrets it has, so those go first that rise most for their size.
    let quick = |at: usize| u64::from(search.fresh_bound(position(at)));
    let ranked: Vec<_> =
        (0..parts.len()).map(|at| (sets[at].len() <= LARGEST_RANKED).then(|| quick(at))).collect();
    let rise = |at: usize| ranked[at].unwrap_or(0).saturating_sub(parts[at].bound).min(bound - shown);
    let mut by_gain: Vec<usize> = (0..parts.len()).collect();
    by_gain.sort_by_key(|&at| Reverse((rise(at) << 16) / sets[at].len() as u64));
    round(&by_gain, &mut |at, _, _| ranked[at].unwrap_or_else(|| quick(at)));
    let mut codes_to_come: u64 = sets.iter().map(|set| set.len() as u64).sum();
    round(&by_size, &mut |at, known, missing| {
        searched(at, known + u64::from(Slack(missing as u32).share(sets[at].len(), &mut codes_to_come)))
    });
    round(&by_size, &mut |at, known, missing| searched(at, known + missing));

    let raised = parts.into_iter().zip(bounds).filter(|(part, bound)| *bound > part.bound);
    (missing == 0)
        .then(|| raised.map(|(part, bound)| Raise { guess, part: Part { bound, ..part }, left }).collect())
}
