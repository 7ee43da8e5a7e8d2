//! Perfect play from the middle of a game.

use crate::exact::{Contradiction, MOST_CODES, Position, Search, UNLIMITED};
use crate::rules::Rules;
use crate::{Board, Code, Row, SolveError};

const MOST_MEMO_BYTES: usize = 512 << 20;

/// The guess after `rows` with the least total. Only the codes that fit them are searched.
pub(crate) fn best_guess(board: Board, rows: &[Row]) -> Result<Code, SolveError> {
    if board.secrets() > MOST_CODES {
        return Err(SolveError::TooLarge { codes: board.secrets(), limit: MOST_CODES });
    }
    let (codes, earlier) = (board.fitting(rows)?, rows.iter().map(|row| row.guess).collect::<Vec<_>>());
    let memo_bytes = codes.len().saturating_pow(2).saturating_mul(64).clamp(1 << 20, MOST_MEMO_BYTES);
    let search = Search::new(Rules::classic(board), codes.len(), None, memo_bytes);
    match (search.best_guess(Position::new(&codes, &earlier, UNLIMITED)), search.contradiction()) {
        (Some((_, guess)), None) => Ok(guess),
        (_, contradiction) => {
            Err(SolveError::Contradiction(contradiction.unwrap_or(Contradiction::NoTree { total: 0 })))
        }
    }
}
