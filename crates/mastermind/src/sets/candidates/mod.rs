//! The secrets that fit the replies so far, counted and sampled without listing them all.

mod halves;

use self::halves::Halves;
use crate::{Code, Row, Rules};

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
        Self { rules, form: halves.map_or_else(|| Form::List(rules.secrets.list()), Form::Halves) }
    }

    pub(crate) fn after(&self, rows: impl IntoIterator<Item = Row>) -> Self {
        let mut rows = rows.into_iter();
        let first = rows.next().map_or_else(|| self.clone(), |row| self.narrow(row));
        rows.fold(first, |left, row| left.narrow(row))
    }

    pub(crate) fn len(&self) -> usize {
        match &self.form {
            Form::List(codes) => codes.len(),
            Form::Halves(halves) => halves.len(),
        }
    }

    pub(crate) fn narrow(&self, row: Row) -> Self {
        let form = match &self.form {
            Form::List(codes) => {
                let (scorer, wanted) = (self.rules.scorer(row.guess), row.reply.index());
                Form::List(codes.iter().copied().filter(|&code| scorer.reply_index(code) == wanted).collect())
            }
            Form::Halves(halves) => {
                let left = halves.narrow(row);
                if left.len() > LISTED { Form::Halves(left) } else { Form::List(left.pick(0..left.len())) }
            }
        };
        Self { rules: self.rules, form }
    }

    /// The exact size of each part that `guess` leaves, by the number of its reply.
    pub(crate) fn histogram(&self, guess: Code) -> Vec<u32> {
        match &self.form {
            Form::List(codes) => {
                let (scorer, mut histogram) = (self.rules.scorer(guess), vec![0; self.rules.win() + 1]);
                codes.iter().for_each(|&code| histogram[scorer.reply_index(code)] += 1);
                histogram
            }
            Form::Halves(halves) => halves.histogram(self.rules, guess),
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
    use crate::{Board, ReplyKind, Variant};

    #[test]
    fn halves_agree_with_a_plain_scan() {
        for (replies, pegs, colors, repeats) in [
            (ReplyKind::Counts, 6, 9, true),
            (ReplyKind::Counts, 7, 6, true),
            (ReplyKind::Counts, 8, 5, true),
            (ReplyKind::Counts, 7, 10, false),
            (ReplyKind::Black, 7, 6, true),
            (ReplyKind::Black, 7, 9, false),
            (ReplyKind::Positions, 6, 9, true),
            (ReplyKind::Positions, 8, 5, true),
            (ReplyKind::Positions, 7, 9, false),
        ] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            let rules = Rules::new(board, Variant { replies, ..Variant::default() }).unwrap();
            let (mut candidates, mut codes) = (Candidates::all(rules), board.codes().collect::<Vec<_>>());
            for row in 0..4 {
                let guess = if row == 0 { board.code(0) } else { board.secret(1, row) };
                let mut histogram = vec![0; rules.win() + 1];
                codes.iter().for_each(|&code| histogram[rules.reply(code, guess).index()] += 1);
                assert!(candidates.histogram(guess) == histogram && candidates.list() == codes, "{rules}");
                assert!(candidates.pick((0..codes.len()).step_by(7)).iter().eq(codes.iter().step_by(7)));
                for (index, &size) in histogram
                    .iter()
                    .enumerate()
                    .step_by(rules.win() / 12)
                    .filter(|&(_, &size)| row == 1 && (size > 0 || replies != ReplyKind::Black))
                {
                    assert_eq!(
                        candidates.narrow(Row { guess, reply: rules.numbered(index) }).len(),
                        size as usize
                    );
                }
                let row = Row { guess, reply: rules.reply(board.secret(2, 0), guess) };
                candidates = candidates.narrow(row);
                codes.retain(|&code| row.allows(code));
            }
        }
    }
}
