//! Puzzles: rows that exactly one code fits, with none to spare.
//!
//! Rows are drawn until one code is left, and those that are not needed are dropped. The level is then that of the
//! argument which finds the code, and a puzzle of another level is thrown away. A seed gives the same puzzle in every release.

use std::ops::RangeInclusive;

use deduce_steps::Argument;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use crate::coach::reason::{MOST_STEPS, Marks, Techniques, inferences};
use crate::rules::board::random_stream;
use crate::sets::candidates::Candidates;
use crate::{Board, Code, Inference, Row, Rules};

/// By level, the pegs and the colours.
const SIZES: [(usize, usize); 5] = [(3, 4), (3, 5), (4, 6), (4, 6), (5, 7)];
/// By level, the most steps. More make a puzzle one level harder.
const LONGEST: [usize; 5] = [6, 10, 18, 32, MOST_STEPS];
const FEWEST_ROWS: usize = 2;
const MOST_DRAWS: usize = 200;
/// Attempts times the codes of the board, which bounds the time on a board that has no puzzle of a level.
const WORK: u64 = 20_000_000;
const ATTEMPTS: RangeInclusive<u64> = 40..=4000;

/// Rows with their replies, and the one code that fits them.
///
/// ```
/// use deduce_mastermind::{Board, Puzzle, Rules};
///
/// let rules = Rules::classic(Board::new(4, 6, true)?);
/// let puzzle = Puzzle::new(rules, 3, 7, 0).expect("this board has puzzles of every level");
/// assert_eq!(rules.fitting(&puzzle.rows)?, [puzzle.secret]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// What its replies mean.
    pub rules: Rules,
    /// One of [`Self::LEVELS`].
    pub level: u8,
    /// None can be left out.
    pub rows: Vec<Row>,
    /// The answer.
    pub secret: Code,
    /// How to find it.
    pub steps: Vec<Inference>,
}

/// The hardest technique sets the lowest level, and length raises it.
fn level_of(steps: &[Inference]) -> Option<u8> {
    let rung = steps.iter().map(|step| step.because.rung()).max()?;
    let by_length = LONGEST.iter().position(|&longest| steps.len() <= longest)? + 1;
    Some(rung.max(by_length.min(rung + 1)) as u8)
}

fn drawn(board: Board, rng: &mut ChaCha8Rng) -> Code {
    board.code(rng.next_u64() % board.secrets())
}

/// Rows that leave `secret` alone. Under level 3, a row is kept only if reasoning without cases gains by it.
fn enough_rows(all: &Candidates, secret: Code, level: u8, rng: &mut ChaCha8Rng) -> Option<Vec<Row>> {
    let rules = all.rules;
    let (mut rows, mut left, mut known) = (Vec::new(), all.clone(), Marks::blank(rules.secrets));
    for guess in
        std::iter::repeat_with(|| drawn(rules.guesses, rng)).take(MOST_DRAWS).filter(|&guess| guess != secret)
    {
        rows.push(Row { guess, reply: rules.reply(secret, guess) });
        if level < 3 {
            let after = Argument::toward(&Techniques::new(rules, &rows), known, &Marks::is_solved, false).end;
            if std::mem::replace(&mut known, after) == after {
                rows.pop();
                continue;
            }
        }
        let next = left.narrow(rows[rows.len() - 1]);
        if next.len() == left.len() {
            rows.pop();
        }
        left = next;
        if left.len() == 1 {
            return Some(rows);
        }
    }
    None
}

fn attempt(all: &Candidates, level: u8, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    let rules = all.rules;
    let secret = drawn(rules.secrets, rng);
    let mut rows = enough_rows(all, secret, level, rng)?;
    for index in (0..rows.len()).rev() {
        let row = rows.remove(index);
        if all.after(rows.iter().copied()).len() > 1 {
            rows.insert(index, row);
        }
    }
    let techniques = Techniques::new(rules, &rows);
    let argument = Argument::toward(&techniques, Marks::blank(rules.secrets), &Marks::is_solved, level >= 4);
    let steps = argument.end.is_solved().then(|| inferences(&rows, &argument.trimmed(&Marks::is_solved)))?;
    (level_of(&steps) == Some(level) && rows.len() >= FEWEST_ROWS).then_some(Puzzle {
        rules,
        level,
        rows,
        secret,
        steps,
    })
}

impl Puzzle {
    /// From one for a child to one that holds an adult.
    pub const LEVELS: RangeInclusive<u8> = 1..=5;

    /// The size that suits a level.
    pub fn board_for(level: u8) -> Option<Board> {
        let (pegs, colors) = *SIZES.get(usize::from(level).checked_sub(1)?)?;
        Board::new(pegs, colors, true).ok()
    }

    /// Puzzle `number` of those that `seed` gives. Some boards have none of some levels.
    pub fn new(rules: Rules, level: u8, seed: u64, number: u64) -> Option<Self> {
        // The games of a seed have the low streams.
        let mut rng = random_stream(seed, u64::from(level) << 56 | number);
        let all = Candidates::all(rules);
        let attempts = (WORK / rules.secrets.secrets()).clamp(*ATTEMPTS.start(), *ATTEMPTS.end());
        (0..attempts).find_map(|_| attempt(&all, level, &mut rng))
    }
}
