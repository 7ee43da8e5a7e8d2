//! The player's end of Speed Clue.

use deduce_clue::{Event, Follower, Prompt, View};
use deduce_play::Stream;

use super::{read_cards, read_theory, receive, write_action};
use crate::client::{broken, connect};
use crate::{Client, ClientError};

/// How a run of Speed Clue went for the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeedRecord {
    /// The games that it sat in.
    pub games: u64,
    /// The games that it won.
    pub wins: u64,
}

enum ServerLine {
    Reset(Box<Follower>),
    Ask(Prompt),
    Tell(Event),
    Done,
}

fn read_message(words: &[&str], seat: Option<usize>) -> Option<ServerLine> {
    Some(match *words {
        ["reset", players, seat, ref hand @ ..] => ServerLine::Reset(Box::new(
            Follower::speed(players.parse().ok()?, seat.parse().ok()?, read_cards(hand)?).ok()?,
        )),
        ["suggest"] => ServerLine::Ask(Prompt::Suggest(None)),
        ["accuse"] => ServerLine::Ask(Prompt::Accuse),
        ["disprove", to, ref cards @ ..] => {
            ServerLine::Ask(Prompt::Show { to: to.parse().ok()?, theory: read_theory(cards)? })
        }
        ["suggestion", by, suspect, weapon, room, refuter, ref shown @ ..] => {
            let (by, shown) = (by.parse().ok()?, read_cards(shown)?);
            let refuted_by = if refuter == "-" { None } else { Some(refuter.parse().ok()?) };
            let may_see = refuted_by.is_some() && (seat == Some(by) || seat == refuted_by);
            let event = Event::Suggested {
                by,
                theory: read_theory(&[suspect, weapon, room])?,
                refuted_by,
                shown: shown.first().copied(),
            };
            (shown.len() == usize::from(may_see)).then_some(ServerLine::Tell(event))?
        }
        ["accusation", by, ref cards @ .., verdict @ ("+" | "-")] => ServerLine::Tell(Event::Accused {
            by: by.parse().ok()?,
            theory: read_theory(cards)?,
            correct: verdict == "+",
        }),
        ["done"] => ServerLine::Done,
        _ => return None,
    })
}

impl Client {
    /// Plays Speed Clue until the server says that it is done.
    pub fn speed(&self, (host, port): (&str, u16)) -> Result<SpeedRecord, ClientError> {
        let mut wire = connect(host, port)?;
        wire.send(&format!("{} alive", self.name)).map_err(broken)?;
        let mut playing = None::<(Box<Follower>, _)>;
        let mut games = 0;
        let mut wins = 0;
        loop {
            let seat = playing.as_ref().map(|(follower, _)| follower.view().seat());
            let message =
                receive(&mut wire, "a message of the Speed Clue protocol", |words| read_message(words, seat))
                    .map_err(broken)?;
            let reply = match (message, &mut playing) {
                (ServerLine::Done, _) => {
                    wire.close("dead");
                    return Ok(SpeedRecord { games, wins });
                }
                (ServerLine::Reset(follower), _) => {
                    playing = Some((follower, self.kind.bot(Stream::Bot(0).of(self.seed, games))));
                    games += 1;
                    "ok".into()
                }
                (ServerLine::Ask(prompt), Some((follower, bot))) => {
                    write_action(bot.act(&follower.view(), prompt))
                }
                (ServerLine::Tell(event), Some((follower, _))) => {
                    follower.see(event).map_err(|_| {
                        ClientError::Unreadable("named a seat that the game does not have".into())
                    })?;
                    wins += u64::from(matches!(event, Event::Accused { .. }) && has_won(&follower.view()));
                    "ok".into()
                }
                (_, None) => return Err(ClientError::Unreadable("began a game without `reset`".into())),
            };
            wire.send(&reply).map_err(broken)?;
        }
    }
}

/// The protocol has no word for winning as the last player left.
fn has_won(view: &View<'_>) -> bool {
    let accusations = view.events().filter_map(|event| match event {
        Event::Accused { by, correct, .. } => Some((by == view.seat(), correct)),
        _ => None,
    });
    let accusations: Vec<_> = accusations.collect();
    accusations.contains(&(true, true)) || accusations == vec![(false, false); view.players() - 1]
}

#[cfg(fuzzing)]
pub(crate) fn fuzz(text: &str) {
    let mut playing = None;
    for line in text.lines().take(24) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let Some(action) = super::read_action(&words) {
            assert_eq!(
                super::read_action(&write_action(action).split(' ').collect::<Vec<_>>()),
                Some(action)
            );
        }
        match (read_message(&words, Some(0)), &mut playing) {
            (Some(ServerLine::Reset(follower)), _) => playing = Some(follower),
            (Some(ServerLine::Tell(event)), Some(follower)) => drop(follower.see(event)),
            (Some(ServerLine::Ask(prompt)), Some(follower)) => drop(
                deduce_clue::BotKind::Champion.bot(Stream::Bot(0).of(0, 0)).act(&follower.view(), prompt),
            ),
            _ => {}
        }
    }
}
