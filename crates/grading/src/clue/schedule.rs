//! Who plays which match of a tournament.

use deduce_play::Stream;

/// Matches are counted from 0 in the order of play. Entrants are positions in the tournament's list.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) seed: u64,
    pub(super) entrants: usize,
    pub(super) seats: usize,
    /// In a gauntlet, how many are tested. They come first in the list, and their rivals follow.
    pub(super) tested: Option<usize>,
}

impl Schedule {
    /// How many matches share the number of one game.
    pub(super) fn matches_per_game(self) -> u64 {
        self.tested.unwrap_or(1) as u64
    }

    /// The game's number, and who sits in each seat.
    pub(super) fn get(self, position: u64) -> (u64, Vec<usize>) {
        let Some(tested) = self.tested else {
            return (position, seating(self.seed, position, self.entrants, self.seats));
        };
        let number = position / tested as u64;
        let entrant = |place| if place == 0 { position as usize % tested } else { tested + place - 1 };
        (number, seating(self.seed, number, self.seats, self.seats).into_iter().map(entrant).collect())
    }

    /// The number of games after which every entrant has played `each` or more.
    pub(super) fn games_for(self, each: u64) -> u64 {
        if self.tested.is_some() { each } else { (each * self.entrants as u64).div_ceil(self.seats as u64) }
    }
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
