//! The nodes of the graph that tokens move on.

pub(crate) const ROOMS: usize = 9;

/// A node of the graph: the nine rooms in order of their letters, then the cells row by row.
pub(crate) type Spot = usize;

/// A set of rooms, one bit for each room's spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RoomSet(pub(crate) u16);

impl RoomSet {
    pub(crate) const ALL: Self = Self((1 << ROOMS) - 1);

    /// The set after a move to `spot`, which may be a cell.
    pub(crate) fn with(self, spot: Spot) -> Self {
        if spot < ROOMS { Self(self.0 | 1 << spot) } else { self }
    }

    pub(crate) fn contains(self, spot: Spot) -> bool {
        spot < ROOMS && self.0 >> spot & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Spot> + Clone {
        (0..ROOMS).filter(move |&room| self.contains(room))
    }
}
