//! Every guess against every secret, a byte for each count, in loops that the compiler turns into vector code.

use crate::{Code, MAX_COLORS};

/// Fills a row of `correct` and of `misplaced` for each guess, with a column for each secret.
/// All codes must be equally long.
///
/// ```
/// let (mut correct, mut misplaced) = ([0], [0]);
/// deduce_mastermind::score_matrix(&["1325".parse()?], &["1234".parse()?], &mut correct, &mut misplaced);
/// assert_eq!((correct, misplaced), ([1], [2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn score_matrix(guesses: &[Code], secrets: &[Code], correct: &mut [u8], misplaced: &mut [u8]) {
    let Some(pegs) = secrets.first().map(|secret| secret.pegs()) else { return };
    let count =
        |code: Code, color: usize| code.colors().filter(|&held| usize::from(held) == color).count() as u8;
    let column = |of: &dyn Fn(Code) -> u8| secrets.iter().copied().map(of).collect::<Vec<u8>>();
    let colors: Vec<_> = (0..pegs).map(|peg| column(&|secret| secret.color(peg))).collect();
    let counts: Vec<_> = (0..MAX_COLORS).map(|color| column(&|secret| count(secret, color))).collect();
    let rows = correct.chunks_exact_mut(secrets.len()).zip(misplaced.chunks_exact_mut(secrets.len()));
    for (&guess, (correct, misplaced)) in guesses.iter().zip(rows) {
        correct.fill(0);
        for (colors, guessed) in colors.iter().zip(guess.colors()) {
            correct.iter_mut().zip(colors).for_each(|(sum, &color)| *sum += u8::from(color == guessed));
        }
        // The shared colours are added to this.
        misplaced.iter_mut().zip(correct).for_each(|(sum, correct)| *sum = correct.wrapping_neg());
        for (color, counts) in counts.iter().enumerate() {
            if let guessed @ 1.. = count(guess, color) {
                misplaced
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, &held)| *sum = sum.wrapping_add(held.min(guessed)));
            }
        }
    }
}
