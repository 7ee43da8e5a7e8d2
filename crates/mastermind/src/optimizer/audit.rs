//! Checks the memo's bounds against real strategies. No bound may be above the total of one.
//!
//! This cannot show that a bound is true. It catches those that are plainly false, before they rule out an opening.

use super::{ENDGAME, Optimizer};
use crate::exact::{Position, Shortlist};
use crate::sets::split::split;
use crate::tree::branches;
use crate::{Node, Reply};

const QUICK_LOOK: Shortlist = Shortlist { width: 1, endgame: ENDGAME };

impl Optimizer {
    /// Checks every set of `tree`, which is a whole strategy for `position`, and gives its total.
    pub(super) fn audit(&self, position: Position<'_>, tree: &[Node]) -> u32 {
        let guess = tree[0].guess();
        let earlier = [position.earlier, &[guess]].concat();
        let parts = split(self.search.rules, position.codes, guess);
        let below = branches(tree).filter_map(|branch| {
            let (_, codes) = parts.iter().find(|(reply, _)| *reply == branch[0].reply)?;
            Some(self.audit(Position::new(codes, &earlier, position.left_after()), branch))
        });
        let total = position.codes.len() as u32 + below.sum::<u32>();
        self.search.check_against(position, total);
        total
    }

    /// Checks a quickly found strategy for each set that an opening leaves.
    pub(super) fn audit_openings(&self) {
        let (start, finder) = (self.start(), self.short_search(QUICK_LOOK));
        for &opening in self.openings() {
            for (_, codes) in split(self.search.rules, start.codes, opening) {
                let earlier = [opening];
                let (position, mut tree) = (Position::new(&codes, &earlier, start.left_after()), Vec::new());
                if finder.tree(position, Reply::NONE, &mut tree) {
                    self.audit(position, &tree);
                }
            }
        }
    }
}
