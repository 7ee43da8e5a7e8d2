//! The secrets that fit the replies so far, counted and sampled without listing them all.

mod halves;

use self::halves::Halves;
use crate::Code;
use crate::feedback::{REPLIES, Turn};
use crate::kernel::Histogram;
use crate::rules::Rules;

/// Up to this many, a plain list is quicker than bit sets.
const LISTED: usize = 50_000;

/// The codes that can still be the secret, lowest first.
#[derive(Clone)]
pub(crate) struct Candidates {
    pub(crate) rules: Rules,
    form: Form,
}

#[derive(Clone)]
enum Form {
    List(Vec<Code>),
    Halves(Halves),
}

impl Candidates {
    pub(crate) fn all(rules: Rules) -> Self {
        let halves = (rules.secrets.secrets() > LISTED as u64).then(|| Halves::all(rules)).flatten();
        Self { rules, form: halves.map_or_else(|| Form::List(rules.secrets.codes().collect()), Form::Halves) }
    }

    pub(crate) fn after(&self, turns: impl IntoIterator<Item = Turn>) -> Self {
        turns.into_iter().fold(self.clone(), |left, turn| left.narrow(turn))
    }

    pub(crate) fn len(&self) -> usize {
        match &self.form {
            Form::List(codes) => codes.len(),
            Form::Halves(halves) => halves.len(),
        }
    }

    pub(crate) fn narrow(&self, turn: Turn) -> Self {
        let form = match &self.form {
            Form::List(codes) => {
                let (scorer, wanted) = (self.rules.scorer(turn.guess), turn.feedback.index());
                Form::List(codes.iter().copied().filter(|&code| scorer.reply_index(code) == wanted).collect())
            }
            Form::Halves(halves) => {
                let left = halves.narrow(turn);
                if left.len() > LISTED { Form::Halves(left) } else { Form::List(left.pick(0..left.len())) }
            }
        };
        Self { rules: self.rules, form }
    }

    /// The exact size of each part that `guess` leaves.
    pub(crate) fn histogram(&self, guess: Code) -> Histogram {
        match &self.form {
            Form::List(codes) => {
                let (scorer, mut histogram) = (self.rules.scorer(guess), [0; REPLIES]);
                codes.iter().for_each(|&code| histogram[scorer.reply_index(code)] += 1);
                histogram
            }
            Form::Halves(halves) => halves.histogram(guess),
        }
    }

    pub(crate) fn list(&self) -> Vec<Code> {
        self.pick(0..self.len())
    }

    /// The codes at these rising positions.
    pub(crate) fn pick(&self, positions: impl Iterator<Item = usize>) -> Vec<Code> {
        match &self.form {
            Form::List(codes) => positions.map(|position| codes[position]).collect(),
            Form::Halves(halves) => halves.pick(positions),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::feedback::Feedback;
    use crate::{Board, Row};

    #[test]
    fn halves_agree_with_a_plain_scan() {
        for (pegs, colors, repeats) in [(6, 9, true), (7, 6, true), (8, 5, true), (7, 10, false)] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            let mut candidates = Candidates::all(Rules::classic(board));
            let mut codes = board.codes().collect::<Vec<_>>();
            for turn in 0..4 {
                let guess = if turn == 0 { board.code(0) } else { board.secret(1, turn) };
                let mut histogram = [0; REPLIES];
                codes.iter().for_each(|code| histogram[Feedback::of(code.score(guess)).index()] += 1);
                assert_eq!(candidates.histogram(guess), histogram);
                assert!(candidates.list() == codes);
                assert!(candidates.pick((0..codes.len()).step_by(7)).iter().eq(codes.iter().step_by(7)));
                let row = Row { guess, reply: board.secret(2, 0).score(guess) };
                candidates = candidates.narrow(row.into());
                codes.retain(|&code| row.allows(code));
            }
        }
    }
}
