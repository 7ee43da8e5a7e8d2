//! Replies that contradict each other, and how to fix them.

use crate::sets::candidates::Candidates;
use crate::{Reply, Row};

/// Rows that no secret fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Positions of rows that cannot all be right, none of which can be left out.
    pub rows: Vec<usize>,
    /// Every change of one reply after which a secret fits all rows, the smallest changes first.
    pub corrections: Vec<Correction>,
}

/// A change of one reply that fixes a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Correction {
    /// The position of the row.
    pub row: usize,
    /// What its reply would be.
    pub reply: Reply,
    /// How many secrets would then fit.
    pub remaining: usize,
}

impl Conflict {
    /// `rows` must leave none of `all`.
    pub(crate) fn find(all: &Candidates, rows: &[Row]) -> Self {
        // The row that empties the set is needed. Keep it, and look again among those before it.
        let mut needed = Vec::new();
        let mut base = all.clone();
        let mut end = rows.len();
        while base.len() > 0 {
            let mut left: Option<Candidates> = None;
            let empties = |&row: &Row| {
                let next = left.as_ref().unwrap_or(&base).narrow(row);
                left.insert(next).len() == 0
            };
            end = rows[..end].iter().position(empties).expect("these rows leave no secret");
            base = base.narrow(rows[end]);
            needed.insert(0, end);
        }
        // Only a row that is in every conflict can fix them all.
        let mut corrections = Vec::new();
        let innocent = all.after((0..rows.len()).filter(|row| !needed.contains(row)).map(|row| rows[row]));
        for &row in &needed {
            let others =
                innocent.after(needed.iter().filter(|&&other| other != row).map(|&other| rows[other]));
            let sizes = others.histogram(rows[row].guess);
            let possible = (0..=all.rules.win()).filter(|&index| sizes[index] > 0);
            corrections.extend(possible.map(|index| Correction {
                row,
                reply: all.rules.numbered(index),
                remaining: sizes[index] as usize,
            }));
        }
        corrections.sort_by_key(|fix| {
            let typed = rows[fix.row].reply;
            let other_marks =
                typed.marks().zip(fix.reply.marks()).filter(|(one, other)| one != other).count() as u8;
            let ((correct, misplaced), fixed) = (typed.counts(), fix.reply.counts());
            // Two marks that changed places are one slip.
            let other_marks = other_marks - u8::from(other_marks == 2 && (correct, misplaced) == fixed);
            let swapped = (misplaced, correct) == fixed;
            let distance = correct.abs_diff(fixed.0) + misplaced.abs_diff(fixed.1);
            (other_marks, if swapped { 1 } else { distance }, std::cmp::Reverse(fix.remaining))
        });
        Self { rows: needed, corrections }
    }
}
