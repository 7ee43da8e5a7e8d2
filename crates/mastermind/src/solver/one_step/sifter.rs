//! Drops, from a block of guesses, most of those that cost too much. Which way is quickest depends on the measure, the
//! size of the set and the processor.

use std::cell::OnceCell;

use super::{Measure, OneStep};
use crate::Code;
use crate::kernel::{Bits, Columns, Crowd, Planes, Probe, SIFT_DEPTH, Sharers, Sieve, Tangents, Test, work};
use crate::sets::catalog::Catalog;
use crate::sets::families::Family;
use crate::sets::guesses::Guesses;

pub(super) const ALL_PASS: Bits = [!0; 4];

pub(super) struct Sifter<'a> {
    method: &'a OneStep,
    catalog: &'a Catalog,
    /// The candidates, and the forms of them that the sifts take.
    codes: &'a [Code],
    planes: &'a Planes,
    crowd: Crowd<'a>,
    sieve: Option<Sieve>,
    columns: OnceCell<Option<Columns>>,
    tangents: OnceCell<Option<Tangents>>,
}

impl<'a> Sifter<'a> {
    /// `probes` and `planes` are those of `codes`.
    pub(super) fn new(
        method: &'a OneStep,
        catalog: &'a Catalog,
        codes: &'a [Code],
        probes: &'a [Probe],
        planes: &'a Planes,
    ) -> Self {
        let (crowd, columns, tangents) = (Crowd::new(planes, probes), OnceCell::new(), OnceCell::new());
        Self { method, catalog, codes, planes, crowd, sieve: None, columns, tangents }
    }

    /// A guess of at most this `cost` makes at least so many parts.
    pub(super) fn fewest_parts(&self, cost: u64) -> usize {
        match self.method.measure {
            Measure::LargestPart => self.codes.len().div_ceil(cost as usize + 1),
            // Each code that shares a part adds at least the weight of a pair.
            _ => self.codes.len().saturating_sub((cost / self.method.weights[2]) as usize),
        }
    }

    /// Whether so many `parts` are at least the fewest for this `cost`. It needs no division.
    pub(super) fn may_cost(&self, parts: usize, cost: u64) -> bool {
        match self.method.measure {
            Measure::LargestPart => parts as u64 * (cost + 1) >= self.codes.len() as u64,
            _ => self.codes.len().saturating_sub(parts) as u64 * self.method.weights[2] <= cost,
        }
    }

    /// For guesses of any families, which may cost at `most` so much.
    pub(super) fn any(&mut self, guesses: &Guesses<'_>, most: u64) -> Bits {
        let (kernel, size, parts) = (&self.catalog.kernel, self.codes.len(), self.fewest_parts(most));
        // With no part over one code, counting parts is the quicker sift for the largest too.
        let counts_parts = self.method.measure != Measure::LargestPart || most == 0;
        let can_tell = if counts_parts { parts > 2 } else { most < SIFT_DEPTH as u64 };
        // A sift takes a step for each candidate, however few guesses of the block are left.
        if !can_tell || size >= guesses.len() * work(size) {
            return ALL_PASS;
        }
        let sieve = self.sieve.get_or_insert_with(|| Sieve::new(self.codes));
        if counts_parts {
            // The kernel takes a win for two parts. That only lets a few more candidates pass.
            kernel.sift_parts(guesses.block, sieve, parts)
        } else {
            kernel.sift_largest(guesses.block, sieve, most as usize + 1, guesses.kept)
        }
    }

    /// For guesses of one `family`, whose parts may weigh at `most` so much.
    pub(super) fn by_weight(&mut self, family: &Family, guesses: &Guesses<'_>, most: u64) -> Bits {
        let tangents = self
            .tangents
            .get_or_init(|| self.catalog.kernel.tangents(&self.method.weights, self.codes.len()));
        let passed = tangents
            .as_ref()
            .and_then(|tangents| self.side_by_side(family, guesses, Test::Weight(tangents, most)));
        passed.unwrap_or_else(|| self.any(guesses, most))
    }

    /// For guesses of one `family` with these `sharers`, which may leave no part over `size`.
    pub(super) fn by_largest(
        &mut self,
        family: &Family,
        sharers: &Sharers,
        guesses: &Guesses<'_>,
        size: u32,
    ) -> Bits {
        let kernel = &self.catalog.kernel;
        let is_quickest = kernel.for_anagrams.is_some_and(|kernel| kernel.is_wide());
        match is_quickest.then(|| self.side_by_side(family, guesses, Test::Largest(sharers, size))).flatten()
        {
            Some(passed) => passed,
            None if size as usize > SIFT_DEPTH => ALL_PASS,
            None => kernel.sift_anagrams(
                guesses.block,
                &family.probe,
                &mut self.crowd,
                sharers,
                size as usize,
                guesses.kept,
            ),
        }
    }

    /// There is no answer unless the processor can try many anagrams at once on a set of this size.
    fn side_by_side(&self, family: &Family, guesses: &Guesses<'_>, test: Test<'_>) -> Option<Bits> {
        let kernel = self.catalog.kernel.for_anagrams.as_ref()?;
        let columns = self.columns.get_or_init(|| kernel.columns(self.planes, test)).as_ref()?;
        Some(kernel.sift(&self.catalog.families().anagrams(family, guesses), self.planes, columns, test))
    }
}
