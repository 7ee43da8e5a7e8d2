//! The total after one guess: the bounds of its parts rise in rounds, until the guess fails or all are exact.

use std::cmp::Reverse;

use super::bound::Slack;
use super::part_floors::PartFloors;
use super::{Bound, Contradiction, Position, Scan, Search, effort};
use crate::Code;
use crate::rules::reply::REPLIES;
use crate::sets::split::Parts;

/// A part whose total is not known yet.
pub(super) struct OpenPart<'a> {
    pub(super) position: Position<'a>,
    pub(super) bound: Bound,
}

impl OpenPart<'_> {
    pub(super) fn size(&self) -> usize {
        self.position.codes.len()
    }
}

impl Slack {
    /// Takes in another bound for `part`, or gives `None` if that uses up the slack. A lower one, which may
    /// come from weaker floors, is passed over: its gap would be charged a second time.
    pub(super) fn raise(&mut self, search: &Search, part: &mut OpenPart<'_>, other: Bound) -> Option<()> {
        search.uphold(Contradiction::between(part.bound, other));
        if let Some(rise) = other.total.checked_sub(part.bound.total) {
            *self = self.less(rise)?;
            part.bound = other;
        }
        Some(())
    }
}

impl Search {
    /// The exact total when starting with `guess`, if that is under `limit`.
    ///
    /// Most guesses fail. So the parts' bounds rise in four rounds, the cheapest first, and the guess is
    /// dropped as soon as their sum reaches the limit.
    pub(crate) fn total_after(&self, position: Position<'_>, guess: Code, limit: u32) -> Option<u32> {
        self.total_from(position, guess, None, limit)
    }

    /// The same, after a first test of the guess if the set has a `scan`.
    pub(super) fn screened_total(
        &self,
        scan: Option<&Scan<'_>>,
        position: Position<'_>,
        guess: Code,
        limit: u32,
    ) -> Option<u32> {
        let Some(scan) = scan else { return self.total_after(position, guess, limit) };
        self.total_from(position, guess, Some(&scan.part_floors(guess, limit)?), limit)
    }

    /// The same, where the parts may have the `floors` of a first test.
    pub(super) fn total_from(
        &self,
        position: Position<'_>,
        guess: Code,
        floors: Option<&PartFloors>,
        limit: u32,
    ) -> Option<u32> {
        effort::spend(position.codes.len() as u64);
        let parts = Parts::new(self.rules, &self.kernel, position.codes, guess);
        let earlier = [position.earlier, &[guess]].concat();
        let left = position.left_after();

        // Every code pays for this guess. The winning part pays no more, and is not among the parts.
        // 1. Floors, which are exact for parts of one or two.
        let mut sum = position.codes.len() as u64;
        let mut open = Vec::with_capacity(REPLIES);
        for (reply, codes) in parts.iter() {
            let floor = self.floors.of(codes.len(), left).max(floors.map_or(0, |floors| floors[reply]));
            sum += u64::from(floor);
            if codes.len() > 2 {
                let position = Position::new(codes, &earlier, left);
                open.push(OpenPart { position, bound: Bound::at_least(floor) });
            }
        }
        let mut slack = Slack::between(sum, limit)?;
        let leaves_the_set_whole = open.iter().any(|part| part.size() == position.codes.len());
        // Such a guess is never best, but a plan may fix it as the opening.
        if leaves_the_set_whole && !position.earlier.is_empty() {
            return None;
        }

        // 2. Quick bounds. The parts that rise most for their cost go first.
        open.sort_unstable_by_key(|part| Reverse(self.promise.of(part.size())));
        for part in &mut open {
            let is_scanned = floors.is_some() && self.is_judged_by_guesses(part.size());
            let bound =
                if is_scanned { self.recalled(part.position) } else { Some(self.quick_bound(part.position)) };
            slack.raise(self, part, bound.unwrap_or(part.bound))?;
        }
        open.retain(|part| !part.bound.is_exact());
        open.sort_unstable_by_key(OpenPart::size);

        // 3. From the smallest part up, each is searched for just its share of the slack. Showing that each
        // costs a little more is far cheaper than solving any one of them.
        let mut codes_to_come: u64 = open.iter().map(|part| part.size() as u64).sum();
        // With half a guess to spare for each code, the guess will not fail, and steps would only repeat work.
        let may_fail = u64::from(slack.0) < codes_to_come / 2;
        let has_dear_parts = open.last().is_some_and(|largest| largest.size() > self.thresholds.stepped);
        if may_fail && has_dear_parts && !position.earlier.is_empty() && self.shortlist.is_none() {
            self.raise_in_steps(&mut open, &mut slack)?;
        }
        for part in &mut open {
            let share = slack.share(part.size(), &mut codes_to_come);
            // After an opening the largest parts are by far the dearest, so the others take more than their share.
            let share = if position.earlier.is_empty() { (share + share / 3).min(slack.0) } else { share };
            slack.raise(self, part, self.improve(part.position, part.bound, part.bound.total + share))?;
        }

        // 4. Each is searched for all of the slack, so it either becomes exact or fails the guess.
        for part in &mut open {
            slack.raise(self, part, self.improve(part.position, part.bound, part.bound.total + slack.0))?;
        }
        (!self.is_stopped()).then_some(limit - slack.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::UNLIMITED;
    use crate::{Board, Rules};

    #[test]
    fn a_weaker_bound_is_not_charged_to_a_guess_twice() {
        let board = Board::new(4, 6, true).unwrap();
        let (codes, search) = ([board.secret(0, 0)], Search::new(Rules::classic(board), 1, None, 0));
        let mut part =
            OpenPart { position: Position::new(&codes, &[], UNLIMITED), bound: Bound::at_least(10) };
        let mut slack = Slack(3);
        for total in [8, 12] {
            slack.raise(&search, &mut part, Bound::at_least(total)).unwrap();
        }
        assert_eq!((slack.0, part.bound.total, search.contradiction()), (1, 12, None));
        slack.raise(&search, &mut part, Bound::exact(11, codes[0]));
        assert_eq!(search.contradiction(), Some(Contradiction::BoundAboveTotal { bound: 12, total: 11 }));
    }
}
