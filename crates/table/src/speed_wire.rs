//! The protocol of the Speed Clue contest, from both ends.

use std::time::Duration;

use deduce_clue::{Action, Card, Event, Follower, Prompt, Theory, View};

use crate::client::connect;
use crate::referee::Stream;
use crate::text::quoted;
use crate::wire::Wire;
use crate::{Cause, Client, ClientError, Fault, Seat};

/// In the order of [`Card::all`].
const CODES: [&str; 21] = [
    "Sc", "Mu", "Wh", "Gr", "Pe", "Pl", "Ca", "Kn", "Pi", "Re", "Ro", "Wr", "Ki", "Ba", "Co", "Di", "Bi",
    "Li", "Lo", "Ha", "St",
];

fn write_cards(cards: &[Card]) -> String {
    cards.iter().map(|card| CODES[card.index()]).collect::<Vec<_>>().join(" ")
}

fn read_cards(words: &[&str]) -> Option<Vec<Card>> {
    words.iter().map(|word| Card::all().find(|card| CODES[card.index()].eq_ignore_ascii_case(word))).collect()
}

fn read_theory(words: &[&str]) -> Option<Theory> {
    Theory::new(&read_cards(words)?).ok()
}

fn write_action(action: Action) -> String {
    match action {
        Action::Suggest(theory) => format!("suggest {}", write_cards(&theory.cards())),
        Action::Show(card) => format!("show {}", write_cards(&[card])),
        Action::Accuse(theory) => format!("accuse {}", write_cards(&theory.cards())),
        _ => "-".into(),
    }
}

fn read_action(words: &[&str]) -> Option<Action> {
    match words {
        ["suggest", cards @ ..] => read_theory(cards).map(Action::Suggest),
        ["accuse", cards @ ..] => read_theory(cards).map(Action::Accuse),
        ["show", card] => Some(Action::Show(read_cards(&[card])?[0])),
        ["-"] => Some(Action::Pass),
        _ => None,
    }
}

/// Messages have no terminator, so one is whole when `read` makes sense of it.
fn receive<T>(wire: &mut Wire, expected: &str, read: impl Fn(&[&str]) -> Option<T>) -> Result<T, Fault> {
    let parse =
        |text: &str| read(&text.to_lowercase().replace('\0', " ").split_whitespace().collect::<Vec<_>>());
    let text = wire.burst(|text| parse(text).is_some())?;
    parse(&text).ok_or_else(|| {
        Fault::new(Cause::Nonsense, format!("sent {}: expected {expected}", quoted(&text.replace('\0', ""))))
    })
}

pub(crate) struct SpeedSeat {
    wire: Wire,
    /// How many events it has been told, once it has its hand.
    told: Option<usize>,
}

impl SpeedSeat {
    pub(crate) fn greet(mut wire: Wire) -> Result<Self, Fault> {
        receive(&mut wire, "`NAME alive`", |words| matches!(words, [_, .., "alive"]).then_some(()))?;
        wire.slowest = Duration::ZERO;
        Ok(Self { wire, told: None })
    }

    fn tell(&mut self, message: &str) -> Result<(), Fault> {
        self.wire.send(message)?;
        receive(&mut self.wire, "`ok`", |words| (words == ["ok"]).then_some(()))
    }
}

impl Seat for SpeedSeat {
    fn act(&mut self, _: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        let (question, expected) = match prompt {
            Prompt::Suggest(_) => ("suggest".into(), "one like `suggest Pl Kn Li`"),
            Prompt::Show { to, theory } => {
                (format!("disprove {to} {}", write_cards(&theory.cards())), "one like `show Re`")
            }
            _ => ("accuse".into(), "`-`, or one like `accuse Mu Ro St`"),
        };
        self.wire.send(&question)?;
        receive(&mut self.wire, expected, read_action)
    }

    fn observe(&mut self, view: &View<'_>) -> Result<(), Fault> {
        if self.told.is_none() {
            self.tell(&format!("reset {} {} {}", view.players(), view.seat(), write_cards(view.hand())))?;
        }
        for event in view.events().skip(self.told.replace(view.events().count()).unwrap_or(0)) {
            match event {
                Event::Suggested { by, theory, refuted_by, shown } => {
                    let refuter = refuted_by.map_or("-".into(), |seat| seat.to_string());
                    self.tell(
                        format!(
                            "suggestion {by} {} {refuter} {}",
                            write_cards(&theory.cards()),
                            write_cards(shown.as_slice())
                        )
                        .trim_end(),
                    )?;
                }
                Event::Accused { by, theory, correct } => {
                    self.tell(&format!(
                        "accusation {by} {} {}",
                        write_cards(&theory.cards()),
                        if correct { '+' } else { '-' }
                    ))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn slowest_reply(&self) -> Option<Duration> {
        Some(self.wire.slowest)
    }
}

impl Drop for SpeedSeat {
    fn drop(&mut self) {
        self.wire.close("done");
    }
}

enum Message {
    Reset(Box<Follower>),
    Ask(Prompt),
    Tell(Event),
    Done,
}

fn read_message(words: &[&str], seat: Option<usize>) -> Option<Message> {
    Some(match *words {
        ["reset", players, seat, ref hand @ ..] => Message::Reset(Box::new(
            Follower::speed(players.parse().ok()?, seat.parse().ok()?, read_cards(hand)?).ok()?,
        )),
        ["suggest"] => Message::Ask(Prompt::Suggest(None)),
        ["accuse"] => Message::Ask(Prompt::Accuse),
        ["disprove", to, ref cards @ ..] => {
            Message::Ask(Prompt::Show { to: to.parse().ok()?, theory: read_theory(cards)? })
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
            (shown.len() == usize::from(may_see)).then_some(Message::Tell(event))?
        }
        ["accusation", by, ref cards @ .., verdict @ ("+" | "-")] => Message::Tell(Event::Accused {
            by: by.parse().ok()?,
            theory: read_theory(cards)?,
            correct: verdict == "+",
        }),
        ["done"] => Message::Done,
        _ => return None,
    })
}

impl Client {
    /// Plays Speed Clue until the server says that it is done. Returns the games played and those won.
    pub fn speed(&self, (host, port): (&str, u16)) -> Result<(u64, u64), ClientError> {
        let mut wire = connect(host, port)?;
        wire.send(&format!("{} alive", self.name))?;
        let (mut playing, mut games, mut wins) = (None::<(Box<Follower>, _)>, 0, 0);
        loop {
            let seat = playing.as_ref().map(|(follower, _)| follower.view().seat());
            let message = receive(&mut wire, "a message of the Speed Clue protocol", |words| {
                read_message(words, seat)
            })?;
            let reply = match (message, &mut playing) {
                (Message::Done, _) => {
                    wire.close("dead");
                    return Ok((games, wins));
                }
                (Message::Reset(follower), _) => {
                    playing = Some((follower, self.kind.bot(Stream::Bot(0).of(self.seed, games))));
                    games += 1;
                    "ok".into()
                }
                (Message::Ask(prompt), Some((follower, bot))) => {
                    write_action(bot.act(&follower.view(), prompt))
                }
                (Message::Tell(event), Some((follower, _))) => {
                    follower.see(event).map_err(|_| {
                        ClientError::Unreadable("named a seat that the game does not have".into())
                    })?;
                    wins += u64::from(matches!(event, Event::Accused { .. }) && has_won(&follower.view()));
                    "ok".into()
                }
                (_, None) => return Err(ClientError::Unreadable("began a game without `reset`".into())),
            };
            wire.send(&reply)?;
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
        read_action(&words).into_iter().for_each(|action| {
            assert_eq!(read_action(&write_action(action).split(' ').collect::<Vec<_>>()), Some(action))
        });
        match (read_message(&words, Some(0)), &mut playing) {
            (Some(Message::Reset(follower)), _) => playing = Some(follower),
            (Some(Message::Tell(event)), Some(follower)) => drop(follower.see(event)),
            (Some(Message::Ask(prompt)), Some(follower)) => drop(
                deduce_clue::BotKind::Champion.bot(Stream::Bot(0).of(0, 0)).act(&follower.view(), prompt),
            ),
            _ => {}
        }
    }
}
