//! A tournament under way: it plays its matches in order, or takes them from a log, and keeps the standings.

use std::io;
use std::ops::Range;
use std::time::Duration;

use deduce_clue::{BotKind, Variant};

use super::entrant::Player;
use super::schedule::Schedule;
use super::{Arena, Entrant, Standing};
use crate::drill::{Drill, Drilled};
use crate::evidence::{self, STALLS_BEFORE_RETIRING};
use crate::program::{ProgramSeat, Runner, Transcript};
use crate::ranks::HeadToHead;
use crate::stdio::{ClueGame, ClueResult};
use crate::workers::Workers;
use crate::{Cause, Match, Seat};

const MOST_SEATS: usize = 6;

fn refuse<T>(why: impl Into<String>) -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, why.into()))
}

/// What is known of a program's seat beside the match itself.
type Observed = Option<(Option<Duration>, Transcript)>;

struct Played {
    table: Match,
    /// By seat.
    entrants: Vec<usize>,
    observed: Vec<Observed>,
}

/// All that stays the same while matches are played.
struct Field<'a> {
    arena: &'a Arena,
    entrants: Vec<Entrant>,
    /// By entrant, for the programs.
    runners: Vec<Option<Runner>>,
    schedule: Schedule,
}

struct Tally {
    standings: Vec<Standing>,
    matches: u64,
    /// In a gauntlet: which of the tested have won the current game, and how they compare over the whole ones.
    won: Vec<bool>,
    paired: HeadToHead,
}

/// A round robin or a gauntlet.
pub struct Tournament<'a> {
    field: Field<'a>,
    tally: Tally,
    /// Whether a program that stalls in each of its first games forfeits the others without being waited for.
    pub retires_stallers: bool,
}

/// The standings so far.
pub struct Results {
    /// The games that everybody has played who was to.
    pub games: u64,
    /// Those who are ranked, in the order given.
    pub standings: Vec<Standing>,
    /// The rivals of a gauntlet.
    pub rivals: Vec<Standing>,
    /// The smallest gap in win rate that so many games are likely to show.
    pub visible_gap: Option<f64>,
}

impl Results {
    /// Fails if none of the first `named` entrants could be started, as the results then say nothing.
    pub fn check_started(&self, named: usize) -> io::Result<()> {
        let mut checks = self.standings.iter().take(named).map(Standing::check_started);
        if checks.clone().any(|check| check.is_ok()) { Ok(()) } else { checks.next().unwrap_or(Ok(())) }
    }
}

impl<'a> Tournament<'a> {
    /// Everybody meets everybody. In a race, `sensible` fills the table.
    pub fn open(arena: &'a Arena, entrants: &[Entrant]) -> io::Result<Self> {
        Self::new(arena, entrants.to_vec(), None)
    }

    /// Each of `tested` plays the same games against `rivals`.
    pub fn gauntlet(arena: &'a Arena, tested: &[Entrant], rivals: &[Entrant]) -> io::Result<Self> {
        if tested.is_empty() {
            return refuse("there is nobody to test");
        } else if arena.variant != Variant::Race && rivals.len() < 2 {
            return refuse("name at least two rivals, as only one of those who are compared plays at a time");
        } else if rivals.len() >= MOST_SEATS {
            return refuse("a comparison has at most five rivals");
        }
        Self::new(arena, [tested, rivals].concat(), Some(tested.len()))
    }

    fn new(arena: &'a Arena, mut entrants: Vec<Entrant>, tested: Option<usize>) -> io::Result<Self> {
        entrants.iter().try_for_each(|entrant| check_plays(entrant, arena.variant))?;
        let waiting = tested.map_or(0, |tested| tested - 1);
        if arena.variant == Variant::Race {
            entrants.resize(entrants.len().max(waiting + MOST_SEATS), Entrant::built_in(BotKind::Sensible));
        } else if entrants.len() - waiting < 3 {
            return refuse(format!(
                "the {} game needs at least three players at a table",
                arena.variant.name()
            ));
        }
        let seats = MOST_SEATS.min(entrants.len() - waiting);
        let schedule = Schedule { seed: arena.seed, entrants: entrants.len(), seats, tested };
        let runner = |entrant: &Entrant| match &entrant.player {
            Player::Program(program) => Some(Runner::new(program, arena.timeout, &arena.stop)),
            _ => None,
        };
        let standing = |entrant: &Entrant| Standing { name: entrant.name.clone(), ..Standing::default() };
        let tally = Tally {
            standings: entrants.iter().map(standing).collect(),
            matches: 0,
            won: Vec::new(),
            paired: HeadToHead::new(tested.unwrap_or(0), |_, _| 0),
        };
        let runners = entrants.iter().map(runner).collect();
        Ok(Self { field: Field { arena, entrants, runners, schedule }, tally, retires_stallers: false })
    }

    /// How many matches there are in all.
    pub fn matches(&self) -> u64 {
        self.field.arena.games.saturating_mul(self.field.schedule.matches_per_game())
    }

    /// Counts a logged match as played, if it is the one that is due next. Says whether it was.
    pub fn restore(&mut self, logged: &Match) -> bool {
        let (number, entrants) = self.field.schedule.get(self.tally.matches);
        let is_due = self.tally.matches < self.matches()
            && self.field.deal(number, &entrants).is_ok_and(|due| due.has_setup_of(logged));
        if is_due {
            self.tally.count(
                Played { table: logged.clone(), observed: vec![None; entrants.len()], entrants },
                self.field.schedule,
            );
            self.retire_stallers();
        }
        is_due
    }

    /// Plays the matches that are left, and passes each in order to `finished`.
    pub fn play(&mut self, finished: &mut dyn FnMut(&Match) -> io::Result<()>) -> io::Result<()> {
        // Stallers are judged at one fixed point, so that the results do not depend on the threads.
        if self.retires_stallers {
            self.play_range(self.tally.matches..self.trial_matches().min(self.matches()), finished)?;
            self.retire_stallers();
        }
        self.play_range(self.tally.matches..self.matches(), finished)
    }

    /// Plays one game of the run and no other.
    pub fn play_only(
        &mut self,
        number: u64,
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<()> {
        let matches = self.field.schedule.matches_per_game();
        self.play_range(number * matches..(number + 1) * matches, finished)
    }

    fn trial_matches(&self) -> u64 {
        self.field.schedule.games_for(STALLS_BEFORE_RETIRING) * self.field.schedule.matches_per_game()
    }

    fn retire_stallers(&mut self) {
        if self.retires_stallers && self.tally.matches == self.trial_matches() {
            for standing in &mut self.tally.standings {
                standing.evidence.is_retired =
                    standing.forfeits.get(&Cause::Timeout) == Some(&standing.games);
            }
        }
    }

    fn play_range(
        &mut self,
        matches: Range<u64>,
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<()> {
        let Self { field, tally, .. } = self;
        let retired: Vec<bool> =
            tally.standings.iter().map(|standing| standing.evidence.is_retired).collect();
        let is_quick = field.arena.variant == Variant::Race && field.runners.iter().all(Option::is_none);
        // A stop never parts the two matches of a comparison.
        let batch = if is_quick {
            128
        } else if field.schedule.tested == Some(2) {
            2
        } else {
            1
        };
        field.workers(batch).run(
            matches,
            |position| field.play(position, &retired),
            |played| {
                finished(&played.table)?;
                tally.count(played, field.schedule);
                Ok(())
            },
        )
    }

    /// By entrant, how the programs do in the drills. One that stalls in a drill is spared the later ones.
    pub fn drill(&self) -> io::Result<Vec<Vec<Drilled>>> {
        let Field { arena, runners, .. } = &self.field;
        let drills = Drill::for_game(arena.variant, &arena.board);
        let drill = |entrant: u64| {
            let runner = runners[entrant as usize].as_ref();
            Ok(runner.map_or(Vec::new(), |runner| Drill::run_until_stalled(&drills, runner)))
        };
        let mut drilled = Vec::new();
        self.field.workers(1).run(0..runners.len() as u64, drill, |results| {
            drilled.push(results);
            Ok(())
        })?;
        Ok(drilled)
    }

    /// The games that `first` won and `second` did not.
    pub(super) fn won_alone(&self, first: usize, second: usize) -> u64 {
        match self.field.schedule.tested {
            Some(_) => self.tally.paired.ahead[first][second],
            // A game has one winner.
            None if first != second => self.tally.standings[first].wins,
            None => 0,
        }
    }

    /// The standings, with their ranks.
    pub fn results(&self) -> Results {
        let schedule = self.field.schedule;
        let mut standings = self.tally.standings.clone();
        let rivals = standings.split_off(schedule.tested.unwrap_or(schedule.entrants));
        let head_to_head = HeadToHead::new(standings.len(), |first, second| self.won_alone(first, second));
        let ranks =
            head_to_head.ranks(|better, worse| standings[better].win_rate() > standings[worse].win_rate());
        standings.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
        let games_each =
            standings.iter().map(|standing| standing.games as f64).sum::<f64>() / standings.len() as f64;
        Results {
            games: self.tally.matches / schedule.matches_per_game(),
            standings,
            rivals,
            visible_gap: head_to_head.visible_gap(games_each),
        }
    }
}

fn check_plays(Entrant { name, player }: &Entrant, variant: Variant) -> io::Result<()> {
    match player {
        Player::BuiltIn(kind) if !kind.plays(variant) => {
            let others = Variant::ALL.iter().filter(|&&other| kind.plays(other));
            let others: Vec<_> = others.map(|other| other.name()).collect();
            refuse(format!("{name} does not play the {} game, only {}", variant.name(), others.join(" and ")))
        }
        Player::Program(program) => crate::drill::check_protocol(program, variant),
        _ => Ok(()),
    }
}

impl Field<'_> {
    fn workers(&self, batch: u64) -> Workers<'_> {
        Workers { threads: self.arena.threads.max(1), batch, stop: &self.arena.stop }
    }

    fn deal(&self, number: u64, entrants: &[usize]) -> io::Result<Match> {
        let names = entrants.iter().map(|&entrant| self.entrants[entrant].name.clone()).collect();
        Match::new(self.arena.variant, &self.arena.board, names, self.arena.seed, number)
            .map_err(io::Error::other)
    }

    fn play(&self, position: u64, retired: &[bool]) -> io::Result<Played> {
        let (number, entrants) = self.schedule.get(position);
        let mut table = self.deal(number, &entrants)?;
        let start = |(seat, &entrant): (usize, &usize)| {
            let runner = self.runners[entrant].as_ref()?;
            let game = ClueGame::new(self.arena.variant, self.arena.seed, number, seat);
            if retired[entrant] {
                return Some((runner, ProgramSeat::absent(evidence::retired())));
            }
            Some((runner, runner.sit(game, &format!("player{seat}"), false)))
        };
        let programs: Vec<_> = entrants.iter().enumerate().map(start).collect();
        let sit = |(seat, &entrant): (usize, &usize)| match (&self.entrants[entrant].player, &programs[seat])
        {
            (Player::BuiltIn(kind), _) => Some(table.built_in(*kind, seat)),
            (Player::Own(maker), _) => Some(table.seat_bot(seat, maker.0.as_ref())),
            (_, program) => program.as_ref().map(|(_, seat)| Box::new(seat.clone()) as Box<dyn Seat>),
        };
        let mut seats: Vec<_> = entrants.iter().enumerate().filter_map(sit).collect();
        table.play(&mut seats, &mut |_| {});
        let result = ClueResult::of(table.game());
        let rise =
            |(runner, seat): (&Runner, ProgramSeat)| (seat.slowest_reply(), runner.rise(&seat, &result));
        let observed = programs.into_iter().map(|program| program.map(rise)).collect();
        Ok(Played { table, entrants, observed })
    }
}

impl Tally {
    fn count(&mut self, Played { table, entrants, observed }: Played, schedule: Schedule) {
        self.matches += 1;
        for (seat, (&entrant, observed)) in entrants.iter().zip(observed).enumerate() {
            let (slowest, transcript) = observed.unzip();
            self.standings[entrant].count(&table, seat, slowest.flatten(), transcript);
        }
        let Some(tested) = schedule.tested else { return };
        self.won.push(table.game().winner().is_some_and(|seat| entrants[seat] < tested));
        if self.won.len() == tested {
            let won = std::mem::take(&mut self.won);
            for (ahead, _) in self.paired.ahead.iter_mut().zip(&won).filter(|(_, has_won)| **has_won) {
                ahead.iter_mut().zip(&won).for_each(|(games, &also_won)| *games += u64::from(!also_won));
            }
        }
    }
}
