//! The few most promising guesses for a set, found without weighing most of the others.

use std::collections::BTreeMap;

use super::IMPOSSIBLE;
use super::scan::{Contender, Scan};
use crate::kernel::Test;

impl Scan<'_> {
    /// The guesses with the `width` lowest estimates, in that order. Of guesses with equal estimates, it has the lowest.
    pub(super) fn shortlist(&self, width: usize) -> Vec<Contender> {
        let (search, all, symmetry) = (self.search, self.all_guesses, self.symmetry());
        let weights = &search.estimates;
        let mut families = Vec::new();
        all.by_savings(&self.savings, 1..=self.capacity + 1, |_, _, family| {
            if symmetry.admits(family.colors) {
                let sharers = search.kernel.sharers(&self.planes, &family.probe);
                families.push((family.least_weight(&sharers, weights), family));
            }
            1
        });
        families.sort_unstable_by_key(|&(least, family)| (least, family.lowest));

        let tangents = search.kernel.tangents(weights, self.size());
        // Families and tangents count a win as a part, and estimates are rounded.
        let margin = 2 * weights[1];
        // A guess that leaves the set whole gets nowhere. Any other has a lower estimate.
        let (mut best, mut most) = (BTreeMap::new(), weights[self.size()] - 1);
        for (least, family) in families {
            if least > most + margin {
                break;
            }
            for guesses in all.members(family, &symmetry) {
                let test = tangents.as_ref().map(|tangents| Test::Weight(tangents, most + margin));
                let passed = test.and_then(|test| self.passing(family, &guesses, test));
                for index in guesses.among(passed.unwrap_or([!0; 4])) {
                    let (code, probe) = (all.codes[index], &all.probes[index]);
                    if !self.checks_reorderings_late() && !symmetry.is_lowest(code) {
                        continue;
                    }
                    let estimate = search.kernel.weigh(&self.planes, probe, weights).value;
                    if estimate <= most
                        && let floor @ ..IMPOSSIBLE = self.floor(probe)
                    {
                        let found = (self.narrowed.widen(code), floor);
                        best.entry(estimate).and_modify(|known| *known = found.min(*known)).or_insert(found);
                        if best.len() > width {
                            best.pop_last();
                        }
                        if best.len() == width {
                            most = best.last_key_value().map_or(most, |(&last, _)| last);
                        }
                    }
                }
            }
        }
        best.into_values().map(|(guess, floor)| Contender { floor, guess }).collect()
    }
}
