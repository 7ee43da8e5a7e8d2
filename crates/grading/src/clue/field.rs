//! The entrants of a tournament of Clue, and how each of its matches is played.

use std::io;
use std::ops::Range;
use std::sync::Mutex;

use deduce_clue::{BotKind, Event, Variant};
use deduce_play::{Match, Seat};
use deduce_referee::{ClueGame, ClueResult, ProgramSeat, Runner};

use super::advice::Chances;
use super::arena::Arena;
use super::drill::{self, Drill};
use super::entrant::{Entrant, Mover};
use super::schedule::Schedule;
use crate::contest::{Contest, Played};
use crate::evidence::{self, Drilled, STALLS_BEFORE_RETIRING};
use crate::ranks::HeadToHead;
use crate::record::{Outing, Record};
use crate::workers::{Stint, Workers};

const MOST_SEATS: usize = 6;
/// Races among built-in bots take microseconds, so that handing each over alone would slow them.
const QUICK_BATCH: usize = 128;

/// Advice rests on the first so many games, each of which is played through again for it.
const GAMES_FOR_ADVICE: u64 = 100;

fn refuse<T>(why: impl Into<String>) -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, why.into()))
}

/// A round robin or a gauntlet.
pub struct Field<'a> {
    pub(super) arena: &'a Arena,
    pub(super) schedule: Schedule,
    entrants: Vec<Entrant>,
    /// By entrant, for the programs.
    runners: Vec<Option<Runner>>,
    /// By entrant.
    retired: Vec<bool>,
    /// By entrant, held while it plays.
    busy: Vec<Mutex<()>>,
    /// The first so many entrants are a class. Each plays one game at a time, as its processes share its files. One that
    /// stalls in each of its first games, or uses up its time, forfeits the others without being waited for.
    pub class_size: usize,
    /// The number of the one game to play, in place of all.
    pub only: Option<u64>,
}

/// Who has won what.
pub struct Tally {
    /// By entrant.
    pub(super) wins: Vec<Wins>,
    /// By entrant, counted for programs in a race.
    pub(super) chances: Vec<Chances>,
    /// In a gauntlet: which of the tested have won the current game, and how they compare over the whole ones.
    won: Vec<bool>,
    /// By each of the tested, and by whole game: 0 for a win, and otherwise 1.
    pub(super) losses: Vec<Vec<u8>>,
    pub(super) paired: HeadToHead,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Wins {
    pub(super) games: u64,
    pub(super) turns: u64,
}

impl<'a> Field<'a> {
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
            Mover::Program(program) => Some(Runner::new(program, arena.timeout, &arena.stop)),
            _ => None,
        };
        let (runners, retired) = (entrants.iter().map(runner).collect(), vec![false; entrants.len()]);
        let busy = entrants.iter().map(|_| Mutex::default()).collect();
        Ok(Self { arena, schedule, entrants, runners, retired, busy, class_size: 0, only: None })
    }

    fn set_up(&self, number: u64, entrants: &[usize]) -> io::Result<Match> {
        let names = entrants.iter().map(|&entrant| self.entrants[entrant].name.clone()).collect();
        Match::new(self.arena.variant, &self.arena.board, names, self.arena.seed, number)
            .map_err(io::Error::other)
    }

    /// What the match itself says of each seat. `entrants` are by seat.
    fn played(&self, game: Match, entrants: &[usize]) -> Played<Match> {
        let outing = |(seat, &entrant): (usize, &usize)| {
            let is_own_move = |event: &Event| matches!(*event, Event::Moved { seat: by, .. } | Event::Suggested { by, .. } if by == seat);
            Outing {
                entrant,
                foul: game.fouls().iter().find(|foul| foul.seat == seat).cloned().map(Box::new),
                has_moved: game.game().events().iter().any(is_own_move),
                is_retired: self.retired[entrant],
                ..Outing::default()
            }
        };
        Played { outings: entrants.iter().enumerate().map(outing).collect(), number: game.number(), game }
    }
}

fn check_plays(Entrant { name, player }: &Entrant, variant: Variant) -> io::Result<()> {
    match player {
        Mover::BuiltIn(kind) if !kind.plays(variant) => {
            let others = Variant::ALL.iter().filter(|&&other| kind.plays(other));
            let others: Vec<_> = others.map(|other| other.name()).collect();
            refuse(format!("{name} does not play the {} game, only {}", variant.name(), others.join(" and ")))
        }
        Mover::Program(program) => drill::check_protocol(program, variant),
        _ => Ok(()),
    }
}

impl Contest for Field<'_> {
    type Game = Match;
    type Tally = Tally;

    fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name.clone()).collect()
    }

    fn empty_tally(&self) -> Tally {
        let paired = HeadToHead::new(self.schedule.tested.unwrap_or(0), |_, _| 0);
        Tally {
            wins: vec![Wins::default(); self.entrants.len()],
            chances: vec![Chances::default(); self.entrants.len()],
            won: Vec::new(),
            losses: vec![Vec::new(); self.schedule.tested.unwrap_or(0)],
            paired,
        }
    }

    fn positions(&self) -> Range<u64> {
        let games = self.only.map_or(0..self.arena.games, |number| number..number + 1);
        let matches = self.schedule.matches_per_game();
        games.start.saturating_mul(matches)..games.end.saturating_mul(matches)
    }

    fn workers(&self) -> Workers<'_> {
        Workers { threads: self.arena.threads, stop: &self.arena.stop }
    }

    fn stint(&self, _position: u64) -> Stint {
        let is_quick = self.arena.variant == Variant::Race && self.runners.iter().all(Option::is_none);
        Stint::one_batch(match self.schedule.tested {
            _ if is_quick => QUICK_BATCH,
            // A stop never separates the two matches of a comparison.
            Some(2) => 2,
            _ => 1,
        })
    }

    fn play(&self, position: u64) -> io::Result<Played<Match>> {
        let (number, entrants) = self.schedule.get(position);
        let mut game = self.set_up(number, &entrants)?;
        // In order, so that no two tables wait for each other.
        let _turns: Vec<_> = (0..self.class_size)
            .filter(|student| entrants.contains(student))
            .map(|student| self.busy[student].lock())
            .collect();
        let start = |(seat, &entrant): (usize, &usize)| {
            let runner = self.runners[entrant].as_ref()?;
            if self.retired[entrant] {
                return Some((runner, ProgramSeat::absent(evidence::retired())));
            } else if entrant < self.class_size
                && let Err(fault) =
                    evidence::check_time(runner.time_spent(), self.arena.games, self.arena.timeout)
            {
                return Some((runner, ProgramSeat::absent(fault)));
            }
            let told = ClueGame::new(self.arena.variant, number, seat);
            Some((runner, runner.sit(told, &format!("player{seat}"), false)))
        };
        let programs: Vec<_> = entrants.iter().enumerate().map(start).collect();
        let sit = |(seat, &entrant): (usize, &usize)| match (&self.entrants[entrant].player, &programs[seat])
        {
            (Mover::BuiltIn(kind), _) => Some(game.built_in(*kind, seat)),
            (Mover::Own(maker), _) => Some(game.seat_bot(seat, maker.0.as_ref())),
            (_, program) => program.as_ref().map(|(_, seat)| Box::new(seat.clone()) as Box<dyn Seat>),
        };
        let mut seats: Vec<_> = entrants.iter().enumerate().filter_map(sit).collect();
        game.play(&mut seats, &mut |_| {});
        let result = ClueResult::of(game.game());
        let mut played = self.played(game, &entrants);
        for (outing, program) in played.outings.iter_mut().zip(programs) {
            if let Some((runner, seat)) = program {
                outing.slowest_reply = seat.slowest_reply();
                outing.transcript = Some(Box::new(runner.rise(&seat, &result)));
            }
        }
        Ok(played)
    }

    fn position_of(&self, logged: &Match, from: u64) -> Option<u64> {
        let first = logged.number().checked_mul(self.schedule.matches_per_game())?;
        (first.max(from)..first.checked_add(self.schedule.matches_per_game())?).find(|&position| {
            let (number, entrants) = self.schedule.get(position);
            let has_names = entrants.iter().map(|&entrant| &self.entrants[entrant].name).eq(logged.names());
            has_names && self.set_up(number, &entrants).is_ok_and(|due| due.has_setup_of(logged))
        })
    }

    fn entrants_at(&self, position: u64) -> Vec<usize> {
        self.schedule.get(position).1
    }

    fn draw(&self, game: &Match, seat: usize) -> String {
        super::drawing::foul(game, seat)
    }

    fn restore(&self, position: u64, logged: Match) -> Option<Played<Match>> {
        Some(self.played(logged, &self.schedule.get(position).1))
    }

    fn count(&self, tally: &mut Tally, Played { game, outings, .. }: &Played<Match>) {
        for (seat, Outing { entrant, .. }) in outings.iter().enumerate() {
            if self.arena.variant == Variant::Race
                && game.number() < GAMES_FOR_ADVICE
                && self.runners[*entrant].is_some()
            {
                tally.chances[*entrant].add(game, seat);
            }
        }
        let winner = game.game().winner().map(|seat| (outings[seat].entrant, game.game().turns(seat)));
        if let Some((entrant, turns)) = winner {
            tally.wins[entrant].games += 1;
            tally.wins[entrant].turns += u64::from(turns);
        }
        let Some(tested) = self.schedule.tested else { return };
        tally.won.push(winner.is_some_and(|(entrant, _)| entrant < tested));
        if tally.won.len() == tested {
            let won = std::mem::take(&mut tally.won);
            tally.losses.iter_mut().zip(&won).for_each(|(losses, &has_won)| losses.push(u8::from(!has_won)));
            for (ahead, _) in tally.paired.ahead.iter_mut().zip(&won).filter(|(_, has_won)| **has_won) {
                ahead.iter_mut().zip(&won).for_each(|(games, &also_won)| *games += u64::from(!also_won));
            }
        }
    }

    fn drill(&self, entrant: usize) -> io::Result<Vec<Drilled>> {
        let Some(runner) = &self.runners[entrant] else { return Ok(Vec::new()) };
        Drill::run_all(&Drill::for_game(self.arena.variant, &self.arena.board), runner)
    }

    fn end_of_trial(&self) -> Option<u64> {
        let matches = self.schedule.games_for(STALLS_BEFORE_RETIRING) * self.schedule.matches_per_game();
        (self.class_size > 0 && self.only.is_none()).then_some(matches)
    }

    fn end_trial(&mut self, records: &[Record]) {
        self.retired = records.iter().map(Record::has_always_stalled).collect();
    }
}
