//! The guesses for a set under replies that have no families: each different one is weighed.

use rustc_hash::FxHashSet;

use super::scan::{Contender, in_order};
use super::{IMPOSSIBLE, Position, Search, effort};
use crate::Code;
use crate::sets::catalog::Catalog;
use crate::sets::scale::Scale;
use crate::sets::split::Pattern;

impl Search {
    /// The total after `guess` if every part met its floor by size.
    fn floor_on(&self, scale: &mut Scale, position: Position<'_>, guess: Code) -> u32 {
        effort::spend(1);
        let floors = self.floors.within(self.floors.most_capacity(), position.left_after());
        (position.codes.len() as u64 + scale.weigh(guess, floors).value).min(IMPOSSIBLE.into()) as u32
    }

    /// The first of `guesses` with the lowest floor, where none is under `least`.
    pub(super) fn lowest_of(&self, position: Position<'_>, guesses: &[Code], least: u32) -> Contender {
        let mut scale = Scale::new(self.rules, position.codes);
        let mut best = Contender { floor: IMPOSSIBLE, guess: position.codes[0] };
        for &guess in guesses {
            best = best.min(Contender { floor: self.floor_on(&mut scale, position, guess), guess });
            if best.floor <= least {
                break;
            }
        }
        best
    }

    /// As [`super::scan::Scan::contenders`].
    pub(super) fn plain_contenders(
        &self,
        catalog: &Catalog,
        position: Position<'_>,
        limit: u32,
        width: Option<usize>,
    ) -> Vec<Contender> {
        let Position { codes, earlier, .. } = position;
        let (mut scale, mut patterns) = (Scale::new(self.rules, codes), FxHashSet::default());
        let reach = if width.is_some() { IMPOSSIBLE } else { limit };
        let weighed = |guess: Code| {
            let floor = Some(self.floor_on(&mut scale, position, guess)).filter(|&floor| floor < reach)?;
            let estimate = scale.weigh(guess, &self.estimates).value;
            let splits = estimate != self.estimates[codes.len()];
            let is_new = Pattern::of(self.rules, codes, guess).is_none_or(|pattern| patterns.insert(pattern));
            (splits && is_new).then_some((estimate, guess, floor))
        };
        in_order(
            catalog.different_guesses(codes, earlier).into_iter().filter_map(weighed).collect(),
            limit,
            width,
        )
    }
}
