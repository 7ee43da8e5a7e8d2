//! Which guesses are worth trying on a set, and how low each could bring its total.

use std::cell::OnceCell;
use std::sync::OnceLock;

use super::{IMPOSSIBLE, Position, Search};
use crate::Code;
use crate::catalog::Catalog;
use crate::climb::{Climb, sample};
use crate::kernel::{Planes, Probe, REPLIES, Sieve, slot};
use crate::symmetry::Symmetry;

/// With more guesses left than this, the limit is too far off to raise a floor.
const NEAR_LIMIT: usize = 5;
/// Looking for reorderings of the pegs pays only on sets larger than this.
const REORDERED: usize = 40;
/// Checking a guess against those reorderings pays only on sets larger than this.
const REORDERINGS_CHECKED_EARLY: usize = 64;

/// A guess, and the total that it would have if every part met its floor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Contender {
    pub(crate) floor: u32,
    pub(crate) guess: Code,
}

/// The least total of any set of each size, by the branching and the guesses left.
pub(super) struct Floors {
    largest: usize,
    tables: Vec<[OnceLock<Vec<u64>>; NEAR_LIMIT + 2]>,
}

impl Floors {
    pub(super) fn new(largest: usize) -> Self {
        Self { largest, tables: (0..REPLIES).map(|_| Default::default()).collect() }
    }

    /// The floors by size. One secret is found by the first guess, and each guess opens at most `branches` more.
    pub(super) fn within(&self, branches: usize, left: u8) -> &[u64] {
        let branches = branches.clamp(1, REPLIES - 1);
        self.tables[branches][usize::from(left).min(NEAR_LIMIT + 1)].get_or_init(|| {
            let deepest = if usize::from(left) > NEAR_LIMIT { u32::MAX } else { left.into() };
            let depths = (1..=deepest)
                .flat_map(|depth| std::iter::repeat_n(u64::from(depth), branches.saturating_pow(depth - 1)));
            let mut floors = vec![0];
            let mut total = 0;
            for depth in depths.take(self.largest) {
                total = (total + depth).min(IMPOSSIBLE.into());
                floors.push(total);
            }
            floors.resize(self.largest + 1, IMPOSSIBLE.into());
            floors
        })
    }

    pub(super) fn of(&self, size: usize, branches: usize, left: u8) -> u32 {
        // Sets beyond the table occur only in a search without proof.
        self.within(branches, left).get(size).map_or(2 * size as u32 - 1, |&floor| floor as u32)
    }
}

/// A set, prepared for the kernel.
pub(super) struct Scan<'a> {
    search: &'a Search,
    codes: &'a [Code],
    earlier: &'a [Code],
    branches: usize,
    probes: Vec<Probe>,
    sieve: OnceCell<Sieve>,
    planes: Planes,
    floors: &'a [u64],
}

impl<'a> Scan<'a> {
    pub(super) fn new(search: &'a Search, position: Position<'a>) -> Self {
        let Position { codes, earlier, branches, .. } = position;
        let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
        let planes = Planes::of_probes(probes.iter().copied(), search.board.pegs());
        let floors = search.floors.within(branches, position.left_after());
        Self { search, codes, earlier, branches, probes, sieve: OnceCell::new(), planes, floors }
    }

    fn sieve(&self) -> &Sieve {
        self.sieve.get_or_init(|| Sieve::new(self.codes))
    }

    /// The total after `guess` if every part met its floor.
    fn floor(&self, guess: &Probe) -> u32 {
        let weight = self.search.kernel.weigh(&self.planes, guess, self.floors);
        (weight.value + self.probes.len() as u64).min(IMPOSSIBLE.into()) as u32
    }

    /// The first candidate with the lowest floor.
    pub(super) fn best_candidate(&self) -> Contender {
        let tells_all_apart = 2 * self.probes.len() as u32 - 1;
        let mut best = Contender { floor: IMPOSSIBLE, guess: self.codes[0] };
        for (probe, &guess) in self.probes.iter().zip(self.codes) {
            best = best.min(Contender { floor: self.floor(probe), guess });
            if best.floor <= tells_all_apart {
                break;
            }
        }
        best
    }

    /// Calls `visit` with every guess whose floor is under `limit`, but for those that a lower guess
    /// is equivalent to. `visit` returns the limit from then on, or 0 to hear no more.
    fn each_under(
        &self,
        catalog: &Catalog,
        symmetry: &Symmetry,
        mut limit: u32,
        mut visit: impl FnMut(u32, usize) -> u32,
    ) {
        let size = self.probes.len();
        for guesses in catalog.blocks(symmetry) {
            // A part of `s` takes at least `2s - 1`, so a guess with `p` parts totals at least `3n - p`,
            // or one less if it can win. Candidates are left to the caller.
            let parts = (3 * size + 1).saturating_sub(limit as usize);
            if parts > size {
                return;
            }
            let worth_sifting = parts > 3 && size < 4 * guesses.len();
            let passed = if worth_sifting {
                catalog.kernel.sift_parts(guesses.block, self.sieve(), parts)
            } else {
                [!0; 4]
            };
            for index in guesses.among(passed) {
                if size <= REORDERINGS_CHECKED_EARLY || symmetry.is_lowest(catalog.codes[index]) {
                    let floor = self.floor(&catalog.probes[index]);
                    if floor < limit {
                        limit = visit(floor, index);
                        if limit == 0 {
                            return;
                        }
                    }
                }
            }
        }
    }

    fn symmetry(&self, catalog: &Catalog) -> Symmetry {
        let Self { codes, earlier, .. } = *self;
        let symmetry = Symmetry::of_colors(catalog.board, earlier, codes);
        if codes.len() > REORDERED { symmetry.with_pegs(earlier) } else { symmetry }
    }

    /// The most parts that any guess leaves. No subset can be split into more.
    pub(super) fn branches(&self, catalog: &Catalog) -> usize {
        let symmetry = self.symmetry(catalog);
        let win = slot(catalog.board.pegs(), catalog.board.pegs());
        let mut most = 0;
        for guesses in catalog.blocks(&symmetry) {
            // The sift counts a winning part too, so a guess that passes may leave one part fewer.
            let sifted =
                |most| guesses.among(catalog.kernel.sift_parts(guesses.block, self.sieve(), most + 1));
            let parts = |index: usize| {
                let sizes = catalog.kernel.histogram(&self.planes, &catalog.probes[index]);
                sizes[..win].iter().filter(|&&size| size > 0).count()
            };
            while let Some(more) = sifted(most).map(parts).find(|&parts| parts > most) {
                most = more;
                if most >= self.branches {
                    return most;
                }
            }
        }
        most
    }

    /// The lowest floor of any guess, given that of the candidates.
    pub(super) fn lowest_floor(&self, catalog: &Catalog, mut lowest: u32) -> u32 {
        self.each_under(catalog, &self.symmetry(catalog), lowest, |floor, _| {
            lowest = floor;
            floor
        });
        lowest
    }

    /// Calls `visit` with each guess whose floor is under `limit`, as it is found. `visit` is as for [`Self::each_under`].
    pub(super) fn each_contender(
        &self,
        catalog: &Catalog,
        mut limit: u32,
        mut visit: impl FnMut(Code) -> u32,
    ) {
        for (probe, &code) in self.probes.iter().zip(self.codes) {
            if limit > 0 && self.floor(probe) < limit {
                limit = visit(code);
            }
        }
        self.each_under(catalog, &self.symmetry(catalog), limit, |_, index| visit(catalog.codes[index]));
    }

    /// The guesses with a floor under `limit`, the most promising first.
    /// The order depends on the set alone, which is what makes the chosen guess the same in every run.
    pub(super) fn contenders(&self, catalog: &Catalog, limit: u32, width: Option<usize>) -> Vec<Contender> {
        let symmetry = self.symmetry(catalog);
        let weights = &self.search.estimates;
        let mut found = Vec::new();
        let mut keep = |floor: u32, probe: &Probe, code: Code| {
            let estimate = catalog.kernel.weigh(&self.planes, probe, weights).value;
            // A guess that leaves the set whole gets nowhere.
            if estimate != weights[self.probes.len()] && symmetry.is_lowest(code) {
                found.push((estimate, code, floor));
            }
        };
        // A shortlist must not depend on `limit`.
        let reach = if width.is_some() { IMPOSSIBLE } else { limit };
        self.each_under(catalog, &symmetry, reach, |floor, index| {
            keep(floor, &catalog.probes[index], catalog.codes[index]);
            reach
        });
        // With a limit this low, the sifting above may have passed over candidates.
        if reach <= 3 * self.probes.len() as u32 {
            for (probe, &code) in self.probes.iter().zip(self.codes) {
                let floor = self.floor(probe);
                if floor < reach {
                    keep(floor, probe, code);
                }
            }
        }
        found.sort_unstable();
        match width {
            None => found.dedup(),
            Some(width) => {
                found.dedup_by_key(|(estimate, ..)| *estimate);
                found.truncate(width);
            }
        }
        let contenders = found.into_iter().map(|(_, guess, floor)| Contender { floor, guess });
        contenders.filter(|contender| contender.floor < limit).collect()
    }
}

/// A shortlist by local search, where the board has too many codes to try them all.
pub(super) fn climbed(search: &Search, codes: &[Code], width: usize) -> Vec<Contender> {
    let sample: Vec<Code> = sample(codes.len()).map(|at| codes[at]).collect();
    let mut found = Vec::new();
    for _ in 0..width {
        let climb = Climb::new(search.board, &search.kernel, &sample, &search.estimates);
        found.push(Climb { barred: &found, ..climb }.run(&mut 0));
    }
    found.into_iter().map(|guess| Contender { floor: 0, guess }).collect()
}
