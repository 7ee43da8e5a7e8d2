//! Sets of cards and of holders, each in one word.

use std::ops::{BitAnd, BitAndAssign, BitOr, Sub, SubAssign};

/// A set of numbers below 64, with a bit for each.
macro_rules! small_set {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// A subset never sorts after a set that holds it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u64);

        impl $name {
            pub(crate) fn one(member: usize) -> Self {
                Self(1 << member)
            }

            pub(crate) fn contains(self, member: usize) -> bool {
                self.0 >> member & 1 == 1
            }

            pub(crate) fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            pub(crate) fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The member of a set of exactly one.
            pub(crate) fn only(self) -> Option<usize> {
                self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
            }
        }

        impl FromIterator<usize> for $name {
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
                Self(members.into_iter().fold(0, |bits, member| bits | 1 << member))
            }
        }

        /// The members of the first that are not in the second.
        impl Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

small_set! {
    /// Cards, by their positions in a deck.
    CardSet
}

small_set! {
    /// Holders of cards, by number: the players, any leftovers, and last the envelope.
    HolderSet
}

impl CardSet {
    pub(crate) const EMPTY: Self = Self(0);

    /// The cards from 0 up to `count`, which is under 64.
    pub(crate) const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_subset_of(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Lowest first.
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAndAssign for CardSet {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl SubAssign for CardSet {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
