//! A match with its people and bots. Bots answer at once, so a table only ever waits for a person.

use deduce_clue::BotKind;
use serde::Serialize;
use ts_rs::TS;

use super::frames::{Frame, Setup, frames};
use super::question::{Choice, Question};
use crate::seat::Seat;
use crate::service::Answer;
use crate::stepped::{Match, PromptId};

pub(super) struct Table {
    game: Match,
    /// By seat. Empty at a table that only shows a game played elsewhere.
    chairs: Vec<Chair>,
}

enum Chair {
    Person,
    Bot(Box<dyn Seat>),
}

/// All that a page needs to catch up with a table.
#[derive(Debug, Serialize, TS)]
pub struct News {
    /// Sent with the first frame.
    pub setup: Option<Setup>,
    pub frames: Vec<Frame>,
    pub awaited: Option<usize>,
    pub asked: Option<Asked>,
    pub ending: Option<Ending>,
}

#[derive(Debug, Serialize, TS)]
pub struct Asked {
    #[ts(type = "number")]
    pub prompt: PromptId,
    pub question: Question,
}

#[derive(Debug, Serialize, TS)]
pub struct Ending {
    pub winner: Option<usize>,
    pub solution: Option<String>,
}

impl Table {
    /// `bots` has each seat's bot, or `None` for a person.
    pub(super) fn seated(game: Match, bots: &[Option<BotKind>]) -> Self {
        let chair = |(seat, bot): (usize, &Option<BotKind>)| {
            bot.map_or(Chair::Person, |kind| Chair::Bot(game.built_in(kind, seat)))
        };
        let chairs = bots.iter().enumerate().map(chair).collect();
        let mut table = Self { game, chairs };
        table.let_bots_play();
        table
    }

    pub(super) fn watched(game: Match) -> Self {
        Self { game, chairs: Vec::new() }
    }

    pub(super) fn game(&self) -> &Match {
        &self.game
    }

    pub(super) fn person(&self) -> Option<usize> {
        self.chairs.iter().position(|chair| matches!(chair, Chair::Person))
    }

    /// Brings a watched table up to where its referee is.
    pub(super) fn catch_up(&mut self, refereed: &Match) {
        while self.game.step_toward(refereed) {}
    }

    fn let_bots_play(&mut self) {
        while let Some(awaited) = self.game.awaited()
            && let Chair::Bot(bot) = &mut self.chairs[awaited.seat]
        {
            self.game.call(bot.as_mut(), awaited.seat, awaited.prompt);
        }
    }

    /// Plays the person's answer, and then the bots' turns.
    pub(super) fn decide(&mut self, prompt: PromptId, choice: &Choice) -> Answer<()> {
        self.person().ok_or("nobody plays at that table")?;
        self.game.submit(prompt, choice.action(self.game.game().board())?)?;
        self.let_bots_play();
        Ok(())
    }

    /// From frame number `from` on. Where a person sits, it has only what that seat may see.
    pub(super) fn news(&self, from: usize) -> News {
        let game = self.game.game();
        let viewer = self.person();
        let awaited = self.game.awaited();
        let asked = awaited.filter(|awaited| Some(awaited.seat) == viewer).map(|awaited| Asked {
            prompt: awaited.id,
            question: Question::of(&game.view(awaited.seat), awaited.prompt),
        });
        let ending = awaited.is_none().then(|| Ending {
            winner: game.winner(),
            solution: game.deal().map(|deal| deal.solution().to_string()),
        });
        News {
            setup: (from == 0).then(|| Setup::of(&self.game, viewer)),
            frames: frames(&self.game, viewer, from),
            awaited: awaited.map(|awaited| awaited.seat),
            asked,
            ending,
        }
    }
}
