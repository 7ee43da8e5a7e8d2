//! Chooses the parts of one guess that are claimed to cost more than the checker knows, and by how much.

use deduce_checker::{self as checker, Gap, NEVER, Part};

use crate::Code;
use crate::exact::{Position, Search, Slack};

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
    all: &[Code],
    gap: Gap,
    bound: u64,
    earlier: &[Code],
    left: u8,
) -> Option<Vec<Raise>> {
    let Gap { guess, shown, mut parts } = gap;
    parts.retain(|part| part.secrets.len() > 2);
    let sets: Vec<Vec<Code>> =
        parts.iter().map(|part| part.secrets.iter().map(|&code| all[usize::from(code)]).collect()).collect();
    let position = |at: usize| Position::new(&sets[at], earlier, left);
    let searched =
        |at: usize, wanted: u64| u64::from(search.solve(position(at), wanted as u32).total).min(wanted);
    let mut by_size: Vec<usize> = (0..parts.len()).collect();
    by_size.sort_by_key(|&at| sets[at].len());

    // A bound beyond any real total says that there is no strategy, and one part that has none is enough.
    if bound > NEVER / 2 {
        let at = by_size.into_iter().find(|&at| searched(at, NEVER) == NEVER)?;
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
    // The checker lists the most promising parts first.
    round(&(0..parts.len()).collect::<Vec<_>>(), &mut |at, _, _| search.fresh_bound(position(at)).into());
    let mut codes_to_come: u64 = sets.iter().map(|set| set.len() as u64).sum();
    round(&by_size, &mut |at, known, missing| {
        searched(at, known + u64::from(Slack(missing as u32).share(sets[at].len(), &mut codes_to_come)))
    });
    round(&by_size, &mut |at, known, missing| searched(at, known + missing));

    let raised = parts.into_iter().zip(bounds).filter(|(part, bound)| *bound > part.bound);
    (missing == 0)
        .then(|| raised.map(|(part, bound)| Raise { guess, part: Part { bound, ..part }, left }).collect())
}
