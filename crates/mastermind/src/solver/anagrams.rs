//! Candidates with the very same colours. Only correct pegs tell them apart, so a guess splits them about
//! three ways, not ten, and they are what makes a game outlast its guesses.

use crate::Code;
use crate::rules::colors::by_colors;

/// By guesses left, from four: a group of over so many puts a game in danger.
const DANGEROUS: [usize; 4] = [60, 200, 600, 1700];

/// By guesses left, from six: the largest group that a guess should leave.
const SAFE: [usize; 2] = [420, 1350];

pub(super) fn largest_group(codes: &[Code]) -> usize {
    by_colors(codes).chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0)
}

/// The largest group that the next guess should leave, while it is too early to play the game out.
pub(super) fn safe_group(left: usize) -> Option<usize> {
    SAFE.get(left.checked_sub(6)?).copied()
}

/// The members of the largest groups in a sample of `count` candidates, if those put the game in danger.
pub(super) fn dangerous(sample: &[Code], count: usize, left: usize) -> Vec<Code> {
    let most = left.checked_sub(4).and_then(|index| DANGEROUS.get(index));
    let Some(most) = most.filter(|&&most| count > most).map(|most| most * sample.len() / count) else {
        return Vec::new();
    };
    let sorted = by_colors(sample);
    let groups = sorted.chunk_by(|a, b| a.0 == b.0);
    let largest = groups.clone().map(<[_]>::len).max().unwrap_or(0);
    groups
        .filter(|group| largest > most && 4 * group.len() > 3 * largest)
        .flatten()
        .map(|&(_, code)| code)
        .collect()
}
