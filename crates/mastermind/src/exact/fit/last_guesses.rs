//! The guesses that are worth trying with two or three left, where nearly all of a search's sets are.
//!
//! With two left, every part must be a single code. With three, one guess must tell all the codes of a part apart, so no
//! part may have more codes than a guess can make parts. Most families leave a larger one, and are passed over whole.

use crate::Code;
use crate::exact::scan::Scan;
use crate::kernel::{Probe, SPARE_PLACES, Test};
use crate::rules::reply::REPLIES;
use crate::sets::families::Family;
use crate::sets::symmetry::Symmetry;

/// Some guess tells nearly any smaller part apart.
const SMALLEST_JUDGED: usize = 5;

impl Scan<'_> {
    /// The first guess, in a fixed order, whose parts may fit and that `fits` accepts.
    pub(super) fn find_last_guess(&self, mut fits: impl FnMut(Code) -> bool) -> Option<Code> {
        let symmetry = self.symmetry();
        // A guess that leaves the set whole gets nowhere.
        let most = if self.position.left < 3 { 1 } else { (self.capacity + 1).min(self.size() - 1) };
        let mut accepted = |code: Code, probe: &Probe| {
            let guess = self.narrowed.widen(code);
            (self.parts_may_fit(probe, most) && symmetry.is_lowest(code) && fits(guess)).then_some(guess)
        };
        if self.search.rules.hard {
            return self
                .narrowed
                .codes
                .iter()
                .zip(&self.probes)
                .find_map(|(&code, probe)| accepted(code, probe));
        }

        let (fewest_parts, mut found) = (self.size().div_ceil(most), None);
        self.all_guesses.by_savings(&self.savings, fewest_parts..=self.capacity + 1, |_, _, family| {
            found = self.find_in_family(family, &symmetry, most as u32, &mut accepted);
            if found.is_some() { usize::MAX } else { fewest_parts }
        });
        found
    }

    fn find_in_family(
        &self,
        family: &Family,
        symmetry: &Symmetry,
        most: u32,
        accepted: &mut impl FnMut(Code, &Probe) -> Option<Code>,
    ) -> Option<Code> {
        let sharers =
            symmetry.admits(family.colors).then(|| self.search.kernel.sharers(&self.planes, &family.probe));
        let sharers = sharers.filter(|sharers| family.crowded(sharers, most) == 0)?;
        let all = self.all_guesses;
        all.members(family, symmetry).find_map(|guesses| {
            let passed = self.passing(family, &guesses, Test::Largest(&sharers, most)).unwrap_or([!0; 4]);
            guesses.among(passed).find_map(|index| accepted(all.codes[index], &all.probes[index]))
        })
    }

    /// Whether no part has over `most` codes, and each has a family that could tell its codes apart.
    fn parts_may_fit(&self, guess: &Probe, most: usize) -> bool {
        let kernel = &self.search.kernel;
        let mut sizes = kernel.histogram(&self.planes, guess);
        let mut families = [0; REPLIES + 1 + SPARE_PLACES];
        loop {
            // The reply rides along in the low bits.
            let with_reply =
                sizes[..self.search.rules.win()].iter().zip(0..).map(|(size, reply)| size << 8 | reply);
            let largest = with_reply.max().unwrap_or(0) as usize;
            let (size, reply) = (largest >> 8, largest % 256);
            if size > most || size < SMALLEST_JUDGED {
                return size <= most;
            }
            kernel.part(&self.planes, guess, reply, &self.families, &mut families);
            // Codes that are all told apart take at most two guesses each.
            let two_each = 2 * size as u32;
            if self.all_guesses.floor(&families[..size], two_each) > two_each {
                return false;
            }
            sizes[reply] = 0;
        }
    }
}
