//! What the racers work out about a map: once, when first needed, for all games on it.

use std::sync::OnceLock;

use super::chances::Chances;
use super::plan::Plan;
use crate::map::Board;

#[derive(Default)]
struct Solved {
    plan: OnceLock<Plan>,
    chances: OnceLock<Chances>,
}

pub(super) struct RaceCharts<'a> {
    board: &'a Board,
    solved: &'a Solved,
}

impl<'a> RaceCharts<'a> {
    pub(super) fn of(board: &'a Board) -> Self {
        Self { board, solved: board.attachment() }
    }

    pub(super) fn plan(&self) -> &'a Plan {
        self.solved.plan.get_or_init(|| Plan::solve(self.board))
    }

    pub(super) fn chances(&self) -> &'a Chances {
        self.solved.chances.get_or_init(|| Chances::solve(self.board))
    }
}
