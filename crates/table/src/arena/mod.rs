//! Tournaments between built-in bots and other programs.

mod seat;
mod standings;
mod workers;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_clue::{Board, BotKind, Variant};

use self::seat::ProgramSeat;
pub use self::standings::{Comparison, Standing};
use self::workers::Workers;
use crate::{Match, Program, Seat, printable};
use deduce_play::Stream;

/// A player in a tournament.
#[derive(Clone, Debug)]
pub struct Entrant {
    name: String,
    player: Player,
}

#[derive(Clone, Debug)]
enum Player {
    BuiltIn(BotKind),
    Program(Program),
}

impl Entrant {
    /// A bot that plays inside this process.
    pub fn built_in(kind: BotKind) -> Self {
        Self { name: kind.to_string(), player: Player::BuiltIn(kind) }
    }

    /// A program that is started for each game, and plays over the real protocol.
    pub fn program(name: &str, program: Program) -> Self {
        Self { name: printable(name, 200), player: Player::Program(program) }
    }

    fn standing(&self) -> Standing {
        Standing { name: self.name.clone(), ..Standing::default() }
    }
}

/// The conditions of a tournament. Its results depend on the seed, and not on the threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arena {
    /// Which game is played.
    pub variant: Variant,
    /// The map.
    pub board: Board,
    /// Settles seats, dice and deals.
    pub seed: u64,
    /// How many games to play.
    pub games: u64,
    /// How many are played at once.
    pub threads: usize,
    /// A program's time for each reply.
    pub timeout: Duration,
    /// Setting this ends the tournament early, with the results so far.
    pub stop: Arc<AtomicBool>,
}

struct Played {
    table: Match,
    slowest: Vec<Option<Duration>>,
}

/// Who sits in each seat of game `number`.
///
/// Each run of `entrants` games has its own drawn order, from which tables are dealt one after another.
/// In a whole run, everybody has every seat once; at any time, their numbers of games differ by at most one.
fn seating(seed: u64, number: u64, entrants: usize, seats: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..entrants).collect();
    Stream::Seating.of(seed, number / entrants as u64).shuffle(&mut order);
    let game = (number % entrants as u64) as usize;
    let period = (1..=entrants).find(|games| (games * seats).is_multiple_of(entrants)).unwrap_or(entrants);
    (0..seats).map(|seat| order[(game * seats + (seat + game / period) % seats) % entrants]).collect()
}

fn refuse<T>(why: String) -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, why))
}

impl Arena {
    /// The room race on one thread, with ten seconds for a reply.
    pub fn new(board: Board, seed: u64, games: u64) -> Self {
        Self {
            variant: Variant::Race,
            board,
            seed,
            games,
            threads: 1,
            timeout: Duration::from_secs(10),
            stop: Arc::default(),
        }
    }

    /// Plays the tournament, passing each game in order to `finished`. The standings are in the order
    /// of `entrants`, followed by the `sensible` players that filled the table.
    pub fn run(
        &self,
        entrants: &[Entrant],
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<Vec<Standing>> {
        let (entrants, seats) = self.fill(entrants.to_vec())?;
        let mut standings: Vec<Standing> = entrants.iter().map(Entrant::standing).collect();
        let play = |number| {
            let seating = seating(self.seed, number, entrants.len(), seats);
            Ok((self.play(number, seating.iter().map(|&entrant| &entrants[entrant]))?, seating))
        };
        self.workers(&entrants).run(self.games, play, |(played, seating)| {
            seating
                .into_iter()
                .enumerate()
                .for_each(|(seat, entrant)| standings[entrant].count(&played, seat));
            finished(&played.table)
        })?;
        Ok(standings)
    }

    /// Plays each game twice against `rivals`, once with each of `pair` in the same seat.
    pub fn compare(
        &self,
        pair: &[Entrant; 2],
        rivals: &[Entrant],
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<Comparison> {
        if self.variant != Variant::Race && rivals.len() < 2 {
            return refuse(
                "name at least two rivals after the pair, as only one of the pair plays at a time".into(),
            );
        }
        let (entrants, seats) = self.fill([&pair[..1], rivals].concat())?;
        self.fill([&pair[1..], rivals].concat())?;
        if entrants.len() > seats {
            return refuse("a comparison has at most five rivals".into());
        }
        let mut comparison =
            Comparison { standings: pair.each_ref().map(Entrant::standing), won_alone: [0; 2] };
        let play = |number| {
            let seating = seating(self.seed, number, seats, seats);
            let with = |tested| {
                self.play(
                    number,
                    seating.iter().map(|&entrant| if entrant == 0 { tested } else { &entrants[entrant] }),
                )
            };
            Ok((
                [with(&pair[0])?, with(&pair[1])?],
                seating.iter().take_while(|&&entrant| entrant != 0).count(),
            ))
        };
        self.workers(&[pair, rivals].concat()).run(self.games, play, |(both, seat)| {
            let won = both.each_ref().map(|played| played.table.game().winner() == Some(seat));
            for (side, played) in both.iter().enumerate() {
                comparison.standings[side].count(played, seat);
                comparison.won_alone[side] += u64::from(won[side] && !won[1 - side]);
                finished(&played.table)?;
            }
            Ok(())
        })?;
        Ok(comparison)
    }

    /// Everybody who plays, and the seats at a table.
    fn fill(&self, mut entrants: Vec<Entrant>) -> io::Result<(Vec<Entrant>, usize)> {
        let game = self.variant.name();
        for Entrant { name, player } in &entrants {
            match player {
                Player::BuiltIn(kind) if !kind.plays(self.variant) => {
                    let others = Variant::ALL.iter().filter(|&&other| kind.plays(other));
                    let others: Vec<_> = others.map(|other| other.name()).collect();
                    return refuse(format!(
                        "{name} does not play the {game} game, only {}",
                        others.join(" and ")
                    ));
                }
                Player::Program(_) if self.variant == Variant::Full => {
                    return refuse("programs can play the race and speed games only".into());
                }
                _ => {}
            }
        }
        if self.variant == Variant::Race {
            entrants.resize(entrants.len().max(6), Entrant::built_in(BotKind::Sensible));
        } else if entrants.len() < 3 {
            return refuse(format!("the {game} game needs at least three players at a table"));
        }
        let seats = entrants.len().min(6);
        Ok((entrants, seats))
    }

    fn workers(&self, entrants: &[Entrant]) -> Workers<'_> {
        let quick = self.variant == Variant::Race
            && entrants.iter().all(|entrant| matches!(entrant.player, Player::BuiltIn(_)));
        Workers { threads: self.threads.max(1), batch: if quick { 128 } else { 1 }, stop: &self.stop }
    }

    fn play<'a>(&self, number: u64, seated: impl Iterator<Item = &'a Entrant> + Clone) -> io::Result<Played> {
        let names = seated.clone().map(|entrant| entrant.name.clone()).collect();
        let mut table =
            Match::new(self.variant, &self.board, names, self.seed, number).map_err(io::Error::other)?;
        let sit = |(seat, entrant): (usize, &Entrant)| match &entrant.player {
            Player::BuiltIn(kind) => Ok(table.built_in(*kind, seat)),
            Player::Program(program) => {
                Ok(Box::new(ProgramSeat::start(program, &format!("player{seat}"), self)?) as Box<dyn Seat>)
            }
        };
        let mut seats = seated.enumerate().map(sit).collect::<io::Result<Vec<_>>>()?;
        table.play(&mut seats, &mut |_| {});
        Ok(Played { table, slowest: seats.iter().map(|seat| seat.slowest_reply()).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::seating;

    #[test]
    fn everybody_has_every_seat_equally_often() {
        for (entrants, seats) in (6..=25).map(|entrants| (entrants, 6)).chain([(3, 3), (5, 5)]) {
            let mut sat = vec![vec![0; seats]; entrants];
            for number in 0..2 * entrants as u64 {
                let table = seating(1, number, entrants, seats);
                assert_eq!(table.iter().collect::<std::collections::HashSet<_>>().len(), seats);
                table.into_iter().enumerate().for_each(|(seat, entrant)| sat[entrant][seat] += 1);
                let games = sat.iter().map(|seats| seats.iter().sum::<u32>());
                assert!(games.clone().max().unwrap() - games.min().unwrap() <= 1);
            }
            assert!(sat.iter().flatten().all(|&times| times == 2));
        }
    }
}
