//! The sizes of sets at which the search changes its methods. They change its speed, and never its totals.

/// Tests lower them, so that boards small enough for an unpruned search reach every method.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thresholds {
    /// On sets up to this size a candidate is so often best that they are tried ahead of their turn.
    pub(super) candidates_first: usize,
    /// Looking for reorderings of the pegs pays only on sets larger than this.
    pub(super) reordered: usize,
    /// Sets up to this size are first searched under limits just above their bounds.
    pub(super) crept_up_on: usize,
    /// Checking a guess against reorderings before its floor pays only on sets larger than this.
    pub(super) reorderings_checked_early: usize,
    /// On sets up to this size, putting the guesses in order costs more than it gains.
    pub(super) unlisted: usize,
    /// Smaller sets are not worth sharing among threads.
    pub(super) shared: usize,
    /// Looking for crowded parts pays only on sets of more than so many times their capacity.
    pub(super) crowding: usize,
    /// Sets up to this size have few crowded parts, so what the best guess saves is nearly all of their quick bound.
    pub(super) sifted: usize,
    /// A limit is close to a set's bound if they differ by at most one for so many codes.
    pub(super) close: usize,
    /// A guess with a part larger than this has the bounds of its parts raised in [steps](super::steps).
    pub(super) stepped: usize,
}

impl Thresholds {
    pub(super) const TUNED: Self = Self {
        candidates_first: 20,
        reordered: 40,
        crept_up_on: 50,
        reorderings_checked_early: 64,
        unlisted: 100,
        shared: 200,
        crowding: 3,
        sifted: 40,
        close: 8,
        stepped: 600,
    };
}
