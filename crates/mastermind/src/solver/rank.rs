//! Perfect play from the middle of a game. Only the codes that fit its rows are searched.

use crate::exact::{IMPOSSIBLE, Position, Search, UNLIMITED};
use crate::sets::catalog::Catalog;
use crate::sets::split::split;
use crate::sets::symmetry::Symmetry;
use crate::{Code, Contradiction, MOST_PROVEN_CODES, Row, Rules, SolveError};

const MOST_MEMO_BYTES: usize = 512 << 20;

/// A guess, and what it leads to under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    /// The lowest of the guesses that are symmetric to it.
    pub guess: Code,
    /// The guesses from here on, this one included, summed over the codes that remain.
    pub total: u64,
    /// Whether it is one of those codes.
    pub can_win: bool,
}

/// Does `work` on the position after `rows`. A contradiction in the search fails it.
fn searched<T>(
    rules: Rules,
    rows: &[Row],
    work: impl FnOnce(&Search, Position<'_>) -> T,
) -> Result<T, SolveError> {
    if rules.guesses.secrets() > MOST_PROVEN_CODES {
        return Err(SolveError::TooLarge { codes: rules.guesses.secrets(), limit: MOST_PROVEN_CODES });
    }
    let (codes, earlier) = (rules.fitting(rows)?, rows.iter().map(|row| row.guess).collect::<Vec<_>>());
    let memo_bytes = codes.len().saturating_pow(2).saturating_mul(64).clamp(1 << 20, MOST_MEMO_BYTES);
    let search = Search::new(rules, codes.len(), None, memo_bytes);
    let result = work(&search, Position::new(&codes, &earlier, UNLIMITED));
    search.contradiction().map_or(Ok(result), |contradiction| Err(SolveError::Contradiction(contradiction)))
}

/// The guess after `rows` with the least total.
pub(super) fn best_guess(rules: Rules, rows: &[Row]) -> Result<Code, SolveError> {
    let best = searched(rules, rows, |search, position| search.best_guess(position))?;
    best.map(|(_, guess)| guess).ok_or(SolveError::Contradiction(Contradiction::NoTree { total: 0 }))
}

/// One of each kind of guess that tells anything, with those first that leave the smallest parts.
fn different_guesses(rules: Rules, Position { codes, earlier, .. }: Position<'_>) -> Vec<Code> {
    let catalog = Catalog::new(rules);
    let symmetry = Symmetry::of_colors(rules, earlier, codes).with_pegs_up_to(usize::MAX, earlier, codes);
    let kept = catalog.lowest_under(&symmetry, codes).into_iter();
    let squares = |guess| split(rules, codes, guess).iter().map(|(_, part)| part.len().pow(2)).sum::<usize>();
    let mut guesses: Vec<(usize, Code)> = kept.map(|guess| (squares(guess), guess)).collect();
    guesses.sort_unstable();
    guesses.into_iter().filter(|&(squares, _)| squares < codes.len().pow(2)).map(|(_, guess)| guess).collect()
}

/// The exact total of each different guess after `rows`, best first, or of the `top` ones alone, which is far quicker.
///
/// Of equal totals, a guess that can win comes first, and then the lowest. Guesses that tell nothing are left out.
///
/// ```
/// use deduce_mastermind::{Board, Rules, rank};
///
/// let ranking = rank(Rules::classic(Board::new(4, 4, true)?), &[], Some(2))?;
/// assert_eq!((ranking[0].guess.to_string().as_str(), ranking[0].total, ranking.len()), ("1123", 905, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rank(rules: Rules, rows: &[Row], top: Option<usize>) -> Result<Vec<Ranked>, SolveError> {
    rank_with_progress(rules, rows, top, &|_, _| {})
}

/// As [`rank`]. `progress` is told how many guesses are done, and of how many.
pub fn rank_with_progress(
    rules: Rules,
    rows: &[Row],
    top: Option<usize>,
    progress: &dyn Fn(usize, usize),
) -> Result<Vec<Ranked>, SolveError> {
    let top = top.unwrap_or(usize::MAX);
    let order = |ranked: &Ranked| (ranked.total, !ranked.can_win, ranked.guess);
    searched(rules, rows, |search, position| {
        let mut ranking: Vec<Ranked> = Vec::new();
        let guesses = different_guesses(search.rules, position);
        for (done, &guess) in guesses.iter().enumerate() {
            progress(done, guesses.len());
            let last = ranking.last().filter(|_| ranking.len() == top);
            let limit = last.map_or(IMPOSSIBLE, |last| last.total as u32 + 1);
            if let Some(total) = search.total_after(position, guess, limit) {
                let ranked = Ranked { guess, total: total.into(), can_win: position.codes.contains(&guess) };
                ranking.insert(ranking.partition_point(|other| order(other) < order(&ranked)), ranked);
                ranking.truncate(top);
            }
        }
        ranking
    })
}
