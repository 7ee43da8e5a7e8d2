//! Grades each guess of a game, with skill told apart from luck.

use crate::sets::candidates::Candidates;
use crate::sets::estimate;
use crate::sets::split::split;
use crate::{Code, MOST_PROVEN_CODES, Row, Rules, SolveError, Solver, Strategy};

/// Losses below this are within the error of the estimate.
const NOTICEABLE: f64 = 0.02;

/// One guess of a reviewed game. Skill and luck are measured in guesses.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// The guess and its reply.
    pub row: Row,
    /// The codes that could be the secret before it.
    pub before: usize,
    /// Those left after its reply.
    pub after: usize,
    /// The first earlier row that had already ruled this guess out.
    pub contradicts: Option<usize>,
    /// A guess that was better, whatever the secret turned out to be.
    pub better: Option<Code>,
    /// Skill: how many more guesses the game was expected to take than with the better guess.
    pub cost: f64,
    /// Luck: how many guesses this reply saved against the average reply to the same guess.
    pub luck: f64,
    /// Whether `cost` and `luck` come from perfect play. If not, they are estimates.
    pub exact: bool,
}

/// The mean guesses still needed after `guess`: for each reply, and over all replies.
struct Outlook {
    needed: Vec<f64>,
    mean: f64,
}

fn estimated(left: &Candidates, guess: Code) -> Outlook {
    let sizes = left.histogram(guess);
    let mut needed: Vec<f64> =
        sizes.iter().map(|&size| estimate::guesses(left.rules, size as usize)).collect();
    needed[left.rules.win()] = 0.0;
    let total: f64 = sizes.iter().zip(&needed).map(|(&size, needed)| f64::from(size) * needed).sum();
    Outlook { needed, mean: total / left.len() as f64 }
}

/// Under perfect play: the outlook of `guess`, the best guess, and what `guess` costs against that.
fn perfect(solver: &Solver, left: &Candidates, rows: &[Row], guess: Code) -> Option<(Outlook, Code, f64)> {
    let codes = (left.len() <= MOST_PROVEN_CODES as usize).then(|| left.list())?;
    let mut earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
    let (least, best) = solver.perfect(&codes, &earlier)?;
    earlier.push(guess);
    let mut needed = vec![0.0; left.rules.win() + 1];
    let mut total = 0;
    for (reply, part) in split(left.rules, &codes, guess) {
        let guesses = solver.perfect(&part, &earlier)?.0;
        needed[reply.index()] = f64::from(guesses) / part.len() as f64;
        total += guesses;
    }
    let size = codes.len() as f64;
    Some((
        Outlook { needed, mean: f64::from(total) / size },
        best,
        // A guess that a hard game forbids may beat all that it allows.
        (f64::from(total) + size - f64::from(least)).max(0.0) / size,
    ))
}

/// A good score: an estimate of the mean guesses of the best play, rounded up.
///
/// ```
/// use deduce_mastermind::{Board, Rules, par};
///
/// // The least means are 4.34 and 5.21.
/// assert_eq!(par(Rules::classic(Board::new(4, 6, true)?)), 5);
/// assert_eq!(par(Rules::classic(Board::new(4, 10, false)?)), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn par(rules: Rules) -> usize {
    estimate::guesses(rules, rules.secrets.secrets() as usize).ceil() as usize
}

/// Grades a game by its replies alone, up to any that wins. The secret need not be known.
///
/// ```
/// use deduce_mastermind::{Board, Reply, Row, Rules, review};
///
/// let game = [Row { guess: "1111".parse()?, reply: Reply::new(0, 0) }];
/// let grades = review(Rules::classic(Board::new(4, 6, true)?), &game)?;
/// assert_eq!((grades[0].before, grades[0].after), (1296, 625));
/// assert!(grades[0].better.is_some() && grades[0].cost > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(rules: Rules, game: &[Row]) -> Result<Vec<Grade>, SolveError> {
    rules.remaining(game)?;
    let solver = Solver::new(rules, Strategy::Auto)?;
    let mut left = Candidates::all(rules);
    let mut rows = Vec::<Row>::new();
    let mut grades = Vec::new();
    for &row in game {
        let guess = row.guess;
        let perfect = perfect(&solver, &left, &rows, guess);
        let exact = perfect.is_some();
        let (outlook, best, cost) = perfect.unwrap_or_else(|| {
            let outlook = estimated(&left, guess);
            let best = solver.guess_among(&left, &rows);
            let cost = outlook.mean - estimated(&left, best).mean;
            (outlook, best, if cost < NOTICEABLE { 0.0 } else { cost })
        });
        let before = left.len();
        left = left.narrow(row);
        grades.push(Grade {
            row,
            before,
            after: left.len(),
            contradicts: rows.iter().position(|earlier| !earlier.allows(guess)),
            better: (cost > 0.0).then_some(best),
            cost,
            luck: outlook.mean - outlook.needed[row.reply.index()],
            exact,
        });
        rows.push(row);
        if row.is_win() {
            break;
        }
    }
    Ok(grades)
}
