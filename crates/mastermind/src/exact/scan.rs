//! Which guesses are worth trying on a set, and how low each could bring its total.

use std::sync::OnceLock;

use super::{IMPOSSIBLE, Position, Search, effort};
use crate::Code;
use crate::kernel::{Bits, Columns, Planes, Probe, Savings, Sieve, Test};
use crate::sets::catalog::{Catalog, Narrowed};
use crate::sets::families::{Families, Family, Survey};
use crate::sets::guesses::Guesses;
use crate::sets::symmetry::Symmetry;

/// A guess, and the total that it would have if every part met its floor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Contender {
    pub(crate) floor: u32,
    pub(crate) guess: Code,
}

/// Whether the codes of the set have been tried as guesses already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OwnCodes {
    Judged,
    Unjudged,
}

/// A set, prepared for the kernel on the smallest board that holds it. Guesses come and go as codes of the whole board.
pub(super) struct Scan<'a> {
    pub(super) search: &'a Search,
    pub(super) position: Position<'a>,
    pub(super) narrowed: Narrowed<'a>,
    /// Those of the smaller board.
    pub(super) all_guesses: &'a Families,
    pub(super) probes: Vec<Probe>,
    pub(super) planes: Planes,
    sieve: OnceLock<Sieve>,
    columns: OnceLock<Option<Columns>>,
    /// The family of each code.
    pub(super) families: Vec<u16>,
    pub(super) savings: Vec<Savings>,
    /// See [`super::floors`].
    pub(super) capacity: usize,
    /// For a part of each size.
    pub(super) floors: &'a [u64],
}

impl<'a> Scan<'a> {
    pub(super) fn new(search: &'a Search, catalog: &'a Catalog, position: Position<'a>) -> Self {
        let narrowed = catalog.narrowed(position.codes, position.earlier);
        let all_guesses = narrowed.catalog.families();
        let survey = Survey::new(all_guesses, &narrowed.codes);
        let probes = survey.probes(all_guesses, &narrowed.codes);
        let Survey { families, savings, most_saved } = survey;
        // No guess saves more on a subset than on the set.
        let capacity = most_saved - 1;
        Self {
            planes: Planes::of_probes(probes.iter().copied(), search.rules.pegs()),
            floors: search.floors.within(capacity, position.left_after()),
            sieve: OnceLock::new(),
            columns: OnceLock::new(),
            search,
            position,
            narrowed,
            all_guesses,
            probes,
            families,
            savings,
            capacity,
        }
    }

    pub(super) fn size(&self) -> usize {
        self.probes.len()
    }

    /// The total after `guess` if every part met its floor.
    pub(super) fn floor(&self, guess: &Probe) -> u32 {
        effort::spend(1);
        let weight = self.search.kernel.weigh(&self.planes, guess, self.floors);
        (weight.value + self.size() as u64).min(IMPOSSIBLE.into()) as u32
    }

    /// The first candidate with the lowest floor.
    pub(super) fn best_candidate(&self) -> Contender {
        let tells_all_apart = 2 * self.size() as u32 - 1;
        let mut best = Contender { floor: IMPOSSIBLE, guess: self.position.codes[0] };
        for (probe, &guess) in self.probes.iter().zip(self.position.codes) {
            best = best.min(Contender { floor: self.floor(probe), guess });
            if best.floor <= tells_all_apart {
                break;
            }
        }
        best
    }

    /// Whether a guess meets the reorderings only once its floor has been found low enough.
    pub(super) fn checks_reorderings_late(&self) -> bool {
        self.size() <= self.search.thresholds.reorderings_checked_early
    }

    pub(super) fn symmetry(&self) -> Symmetry {
        let Narrowed { catalog, codes, earlier, .. } = &self.narrowed;
        let symmetry = Symmetry::of_colors(catalog.rules, earlier, codes);
        if self.size() > self.search.thresholds.reordered {
            symmetry.with_pegs(earlier, codes)
        } else {
            symmetry
        }
    }

    /// What a guess must save, in the sense of [`crate::families`], to total under `limit`.
    fn to_save(&self, limit: u32) -> usize {
        (3 * self.size() + 1).saturating_sub(limit as usize)
    }

    /// Calls `visit` with the limit and every guess whose floor may be under it, but for most that a lower guess is
    /// equivalent to, and perhaps for `candidates` that are judged already. The guess is for the smaller board.
    /// `visit` returns the limit from then on, or 0 to hear no more.
    pub(super) fn each_under(
        &self,
        symmetry: &Symmetry,
        candidates: OwnCodes,
        mut limit: u32,
        mut visit: impl FnMut(u32, Code, &Probe) -> u32,
    ) {
        if self.search.rules.hard {
            let unjudged = Guesses::all(&self.planes, symmetry).filter(|_| candidates == OwnCodes::Unjudged);
            for index in unjudged.flat_map(|guesses| guesses.among([!0; 4])) {
                let code = self.narrowed.codes[index];
                if limit > 0 && (self.checks_reorderings_late() || symmetry.is_lowest(code)) {
                    limit = visit(limit, code, &self.probes[index]);
                }
            }
            return;
        }
        self.all_guesses.by_savings(
            &self.savings,
            self.to_save(limit)..=self.capacity + 1,
            |saved, number, family| {
                let least = (3 * self.size() - saved) as u32;
                // Of the family's guesses, only a candidate saves the guess that a win does.
                let needs_a_win = || least + 1 == limit && self.families.contains(&number);
                if symmetry.admits(family.colors) && !(candidates == OwnCodes::Judged && needs_a_win()) {
                    limit = self.each_of_family(family, least, symmetry, limit, &mut visit);
                }
                self.to_save(limit)
            },
        );
    }

    /// As [`Self::each_under`], for one family, whose guesses total at `least` so much. Gives the limit from then on.
    fn each_of_family(
        &self,
        family: &Family,
        mut least: u32,
        symmetry: &Symmetry,
        mut limit: u32,
        visit: &mut impl FnMut(u32, Code, &Probe) -> u32,
    ) -> u32 {
        let all = self.all_guesses;
        if self.size() > self.search.thresholds.crowding * self.capacity && limit < IMPOSSIBLE {
            // A code beyond the capacity of its part takes a guess more than the family's floor allows.
            least += family
                .crowded(&self.search.kernel.sharers(&self.planes, &family.probe), self.capacity as u32);
        }
        if least >= limit {
            return limit;
        }
        for guesses in all.members(family, symmetry) {
            for index in guesses.among(self.sift(family, &guesses, limit)) {
                let code = all.codes[index];
                if self.checks_reorderings_late() || symmetry.is_lowest(code) {
                    limit = visit(limit, code, &all.probes[index]);
                    if least >= limit {
                        return limit;
                    }
                }
            }
        }
        limit
    }

    /// The guesses of `family` that pass a `test`, if the processor can try many at once on a set of this size.
    #[inline]
    pub(super) fn passing(&self, family: &Family, guesses: &Guesses<'_>, test: Test<'_>) -> Option<Bits> {
        let kernel = self.search.kernel.for_anagrams.as_ref()?;
        let columns = self.columns.get_or_init(|| kernel.columns(&self.planes, test)).as_ref()?;
        Some(kernel.sift(&self.all_guesses.anagrams(family, guesses), &self.planes, columns, test))
    }

    /// Drops guesses of `family` that cannot stay under `limit`, as far as that is quicker than weighing each.
    fn sift(&self, family: &Family, guesses: &Guesses<'_>, limit: u32) -> Bits {
        let count = guesses.len();
        if limit as usize > 4 * self.size() || count < 3 {
            return [!0; 4];
        }
        effort::spend(1 + count as u64 / 8);
        if let Some(passed) =
            self.passing(family, guesses, Test::Floor { capacity: self.capacity as u32, limit })
        {
            return passed;
        }
        let to_save = self.to_save(limit);
        if to_save <= 3 || self.size() >= count {
            return [!0; 4];
        }
        let sieve = self.sieve.get_or_init(|| Sieve::new(&self.narrowed.codes));
        self.search.kernel.sift_parts(guesses.block, sieve, to_save)
    }

    /// The lowest floor of any guess, given that of the candidates. On a small set it counts the parts alone.
    pub(super) fn lowest_floor(&self, lowest: u32) -> u32 {
        if self.search.rules.hard {
            lowest
        } else if self.size() <= self.search.thresholds.sifted {
            self.all_guesses.floor_by_guesses(&self.families, &self.probes, lowest)
        } else {
            self.lowest_floor_under(lowest, OwnCodes::Judged)
        }
    }

    /// The lowest floor of any guess, on a set where no candidate needs to be found. A few give a first limit.
    pub(super) fn lowest_floor_of_many(&self) -> u32 {
        let few = self.probes.iter().step_by(self.size().div_ceil(8));
        self.lowest_floor_under(
            few.map(|probe| self.floor(probe)).fold(IMPOSSIBLE, u32::min),
            OwnCodes::Unjudged,
        )
    }

    fn lowest_floor_under(&self, mut lowest: u32, candidates: OwnCodes) -> u32 {
        self.each_under(&self.symmetry(), candidates, lowest, |_, _, probe| {
            lowest = lowest.min(self.floor(probe));
            lowest
        });
        lowest
    }

    /// The guesses with a floor under `limit`, the most promising first; with a `width`, just those among the first so many.
    /// The order depends on the set alone, which is what makes the chosen guess the same in every run.
    pub(super) fn contenders(&self, limit: u32, width: Option<usize>) -> Vec<Contender> {
        if let Some(width) = width.filter(|_| !self.search.rules.hard) {
            return self.shortlist(width).into_iter().filter(|contender| contender.floor < limit).collect();
        }
        let (symmetry, weights) = (self.symmetry(), &self.search.estimates);
        let mut found = Vec::new();
        // A shortlist must not depend on `limit`.
        let reach = if width.is_some() { IMPOSSIBLE } else { limit };
        self.each_under(&symmetry, OwnCodes::Unjudged, reach, |reach, code, probe| {
            let floor = self.floor(probe);
            if floor < reach {
                let estimate = self.search.kernel.weigh(&self.planes, probe, weights).value;
                // A guess that leaves the set whole gets nowhere. Any other has a lower estimate, as the mean grows with the size.
                let splits = estimate != weights[self.size()];
                if splits && (!self.checks_reorderings_late() || symmetry.is_lowest(code)) {
                    found.push((estimate, self.narrowed.widen(code), floor));
                }
            }
            reach
        });
        in_order(found, limit, width)
    }
}

/// Sorts guesses by their estimates, which come before them, and keeps those whose floors are under `limit`.
pub(super) fn in_order(mut found: Vec<(u64, Code, u32)>, limit: u32, width: Option<usize>) -> Vec<Contender> {
    found.sort_unstable();
    if let Some(width) = width {
        found.dedup_by_key(|(estimate, ..)| *estimate);
        found.truncate(width);
    }
    let under_limit = found.into_iter().filter(|&(.., floor)| floor < limit);
    under_limit.map(|(_, guess, floor)| Contender { floor, guess }).collect()
}
