//! How one seed is shared out among games, seats and purposes.

use deduce_clue::Rng;

/// What a seed's random streams are used for. The numbers are fixed for good, as seeded games depend on them.
#[derive(Clone, Copy)]
pub enum Stream {
    /// Each seat has its own dice, so its rolls do not depend on what the others do.
    Dice(usize),
    /// The choices of the bot in a seat.
    Bot(usize),
    /// Who sits where.
    Seating,
    /// The envelope and the hands.
    Deal,
}

const PURPOSE_BITS: u32 = 5;

impl Stream {
    /// This stream of game number `game`.
    pub fn of(self, seed: u64, game: u64) -> Rng {
        let purpose = match self {
            Self::Dice(seat) => seat,
            Self::Bot(seat) => 8 + seat,
            Self::Seating => 16,
            Self::Deal => 17,
        };
        Rng::new(seed, game << PURPOSE_BITS | purpose as u64)
    }
}
