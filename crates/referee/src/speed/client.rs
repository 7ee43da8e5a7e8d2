//! The player's end of Speed Clue.

use deduce_clue::{Bot, Event, Follower, Prompt, View};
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

/// What the client knows in a run of games.
struct Player<'a> {
    client: &'a Client,
    playing: Option<(Box<Follower>, Box<dyn Bot>)>,
    record: SpeedRecord,
}

impl<'a> Player<'a> {
    fn new(client: &'a Client) -> Self {
        Self { client, playing: None, record: SpeedRecord { games: 0, wins: 0 } }
    }

    fn read(&self, words: &[&str]) -> Option<ServerLine> {
        read_message(words, self.playing.as_ref().map(|(follower, _)| follower.view().seat()))
    }

    fn reply(&mut self, message: ServerLine) -> Result<String, ClientError> {
        let no_such_seat = |message| {
            ClientError::Unreadable(format!("named a seat in `{message}` that the game does not have"))
        };
        match (message, &mut self.playing) {
            (ServerLine::Done, _) => Ok("dead".into()),
            (ServerLine::Reset(follower), _) => {
                let rng = Stream::Bot(0).of(self.client.seed, self.record.games);
                self.playing = Some((follower, self.client.kind.bot(rng)));
                self.record.games += 1;
                Ok("ok".into())
            }
            (ServerLine::Ask(prompt), Some((follower, bot))) => {
                let view = follower.view();
                if matches!(prompt, Prompt::Show { to, .. } if to >= view.players()) {
                    return Err(no_such_seat("disprove"));
                }
                Ok(write_action(bot.act(&view, prompt)))
            }
            (ServerLine::Tell(event), Some((follower, _))) => {
                let is_accusation = matches!(event, Event::Accused { .. });
                let message = if is_accusation { "accusation" } else { "suggestion" };
                follower.see(event).map_err(|_| no_such_seat(message))?;
                self.record.wins += u64::from(is_accusation && has_won(&follower.view()));
                Ok("ok".into())
            }
            (_, None) => Err(ClientError::Unreadable("began a game without `reset`".into())),
        }
    }
}

impl Client {
    /// Plays Speed Clue until the server says that it is done.
    pub fn speed(&self, (host, port): (&str, u16)) -> Result<SpeedRecord, ClientError> {
        let mut wire = connect(host, port)?;
        wire.send(&format!("{} alive", self.name)).map_err(broken)?;
        let mut player = Player::new(self);
        loop {
            let message =
                receive(&mut wire, "a message of the Speed Clue protocol", |words| player.read(words))
                    .map_err(broken)?;
            let is_last = matches!(message, ServerLine::Done);
            let reply = player.reply(message)?;
            if is_last {
                wire.close(&reply);
                return Ok(player.record);
            }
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
    let client = Client::new("fuzzed", deduce_clue::BotKind::Champion, 0);
    let mut player = Player::new(&client);
    for line in text.lines().take(24) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let Some(action) = super::read_action(&words) {
            assert_eq!(
                super::read_action(&write_action(action).split(' ').collect::<Vec<_>>()),
                Some(action)
            );
        }
        drop(player.read(&words).map(|message| player.reply(message)));
    }
}

#[cfg(test)]
mod tests {
    use deduce_clue::{BotKind, Card, Deal, Game, Rng};

    use super::super::{CODES, write_cards};
    use super::*;

    fn reply(player: &mut Player<'_>, line: &str) -> Result<String, String> {
        let message = player.read(&line.split_whitespace().collect::<Vec<_>>()).expect(line);
        player.reply(message).map_err(|error| error.to_string())
    }

    fn any<T>(items: impl IntoIterator<Item = T>, rng: &mut Rng) -> T {
        let mut items: Vec<T> = items.into_iter().collect();
        rng.shuffle(&mut items);
        items.swap_remove(0)
    }

    #[test]
    fn a_seat_that_is_not_in_the_game_is_refused_in_every_message() {
        let client = Client::new("us", BotKind::Champion, 0);
        for line in [
            "disprove 3 Gr Ca Li",
            "disprove 7 Gr Ca Li",
            "suggestion 3 Pl Kn Li -",
            "suggestion 1 Pl Kn Li 3",
            "accusation 3 Pl Kn Li -",
        ] {
            let mut player = Player::new(&client);
            reply(&mut player, "reset 3 0 Gr Ca Ba Mu Ro St").unwrap();
            let message = line.split(' ').next().unwrap();
            let refusal = format!("the server named a seat in `{message}` that the game does not have");
            assert_eq!(reply(&mut player, line), Err(refusal));
        }
    }

    /// The messages are well formed, but they come in any order and may fit no deal.
    #[test]
    fn every_bot_answers_a_server_that_contradicts_itself() {
        for kind in BotKind::ALL.iter().copied().chain(BotKind::RIVALS) {
            for seed in 0..40 {
                let rng = &mut Rng::new(seed, 0);
                let players = any(3..=6, rng);
                let seat = any(0..players, rng);
                let game = Game::speed(Deal::shuffled(players, rng).unwrap());
                let hand = write_cards(game.view(seat).hand());
                let client = Client::new("us", kind, seed);
                let mut player = Player::new(&client);
                reply(&mut player, &format!("reset {players} {seat} {hand}")).unwrap();
                for _ in 0..16 {
                    let (by, refuter) = (any(0..players, rng), any(0..players, rng));
                    let cards = [0..6, 6..12, 12..21].map(|category| CODES[any(category, rng)]).join(" ");
                    let shown = [any(Card::all(), rng)];
                    let shown = write_cards(if [by, refuter].contains(&seat) { &shown } else { &[] });
                    let (line, answers) = any(
                        [
                            ("suggest".into(), &["suggest"][..]),
                            ("accuse".into(), &["accuse", "-"]),
                            (format!("disprove {by} {cards}"), &["show", "-"]),
                            (format!("suggestion {by} {cards} -"), &["ok"]),
                            (format!("suggestion {by} {cards} {refuter} {shown}"), &["ok"]),
                            (format!("accusation {by} {cards} {}", any(["+", "-"], rng)), &["ok"]),
                        ],
                        rng,
                    );
                    let answer = reply(&mut player, &line).unwrap();
                    let verb = answer.split(' ').next().unwrap();
                    assert!(answers.contains(&verb), "{kind}, seed {seed}: `{line}` got `{answer}`");
                }
            }
        }
    }
}
