//! What is known about sets of candidates, shared between threads without locks.
//!
//! A key picks a bucket of a few slots. A new entry takes its own key's slot, or else that of the smallest
//! set. An entry may so be lost at any time, which costs only the work of finding it again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::bound::{Bound, Contradiction};
use super::relabel::{Relabelling, relabelled_by_peg};
use crate::Code;

/// The slots in a bucket.
const WAYS: usize = 4;
/// The low bits of a key hold the logarithm of its set's size: larger sets are dearer to solve again.
const RANK: u64 = 31;
/// Keeps the two kinds of key apart. Under a relabelled one, the guess is for some other form of the set.
const RELABELLED: u64 = 1 << 41;

/// A 123-bit hash of a set and the guesses left. Checkpoints hold keys, so the hash is fixed for good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u64; 2]);

pub(crate) fn mix(value: u64, odd: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_mul(odd);
    let value = (value ^ value >> 29).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 32
}

impl Key {
    /// The same for most sets that are relabellings of each other.
    pub(super) fn relabelled(codes: &[Code], left: u8) -> Self {
        fn sized<const PEGS: usize>(codes: &[Code], left: u8) -> Key {
            let relabelling = Relabelling::of::<PEGS>(codes);
            Key::of(codes.iter().map(|&code| relabelling.apply(code, PEGS)), RELABELLED | u64::from(left))
        }
        let by_pegs =
            [sized::<1>, sized::<2>, sized::<3>, sized::<4>, sized::<5>, sized::<6>, sized::<7>, sized::<8>];
        by_pegs[codes[0].pegs() - 1](codes, left)
    }

    /// The same, where each peg's colours can be renamed on their own.
    pub(super) fn relabelled_by_peg(codes: &[Code], left: u8) -> Self {
        Self::of(relabelled_by_peg(codes), RELABELLED | u64::from(left))
    }

    pub(super) fn new(codes: &[Code], left: u8) -> Self {
        Self::of(codes.iter().copied(), left.into())
    }

    #[inline(always)]
    fn of(codes: impl ExactSizeIterator<Item = Code>, salt: u64) -> Self {
        let rank = codes.len().ilog2();
        let hash = |value: u64| [mix(value, 0x9e37_79b9_7f4a_7c15), mix(!value, 0xbf58_476d_1ce4_e5b9)];
        let [a, b] = codes.fold(hash(1 << 40 | salt), |sum, code| {
            let term = hash(code.0.into());
            [sum[0].wrapping_add(term[0]), sum[1].wrapping_add(term[1])]
        });
        Self([a & !RANK | u64::from(rank), b])
    }

    /// As a checkpoint holds it.
    pub(super) fn entry(self, bound: Bound) -> [u64; 3] {
        [self.0[0], self.0[1], bound.pack()]
    }
}

/// Each key word is stored xor the data, so that a slot torn by two writers matches no key.
#[derive(Default)]
struct Slot([AtomicU64; 3]);

impl Slot {
    fn read(&self) -> (Key, u64) {
        let [a, b, data] = self.0.each_ref().map(|word| word.load(Relaxed));
        (Key([a ^ data, b ^ data]), data)
    }
}

pub(crate) struct Memo {
    buckets: Vec<[Slot; WAYS]>,
    /// For each bucket, a bit that each key put there has set. Most keys are absent, and this is far more often in the cache.
    marks: Vec<AtomicU32>,
}

impl Memo {
    pub(super) fn new(bytes: usize) -> Self {
        let buckets = 0..(bytes / (size_of::<[Slot; WAYS]>() + size_of::<AtomicU32>())).max(1);
        Self {
            buckets: buckets.clone().map(|_| Default::default()).collect(),
            marks: buckets.map(|_| AtomicU32::new(0)).collect(),
        }
    }

    /// The key's bucket and mark.
    fn place(&self, key: Key) -> (usize, u32) {
        (((u128::from(key.0[1]) * self.buckets.len() as u128) >> 64) as usize, 1 << (key.0[1] % 32))
    }

    pub(super) fn get(&self, key: Key) -> Option<Bound> {
        let (bucket, mark) = self.place(key);
        if self.marks[bucket].load(Relaxed) & mark == 0 {
            return None;
        }
        let mut entries = self.buckets[bucket].iter().map(Slot::read);
        entries.find(|&(found, _)| found == key).map(|(_, data)| Bound::unpack(data))
    }

    /// Up to `most` entries for the largest sets.
    pub(crate) fn largest(&self, most: usize) -> Vec<[u64; 3]> {
        let entries = || {
            self.buckets
                .iter()
                .flatten()
                .map(Slot::read)
                .filter(|&(_, data)| data != 0)
                .map(|(Key([a, b]), data)| [a, b, data])
        };
        let mut counts = [0; RANK as usize + 1];
        entries().for_each(|entry| counts[(entry[0] & RANK) as usize] += 1);
        // All entries of this rank and above fit, and some of the rank below fill up the rest.
        let lowest_whole =
            (0..counts.len()).find(|&rank| counts[rank..].iter().sum::<usize>() <= most).unwrap_or(0);
        let places_left = most.saturating_sub(counts[lowest_whole..].iter().sum());
        let rank = |entry: &[u64; 3]| (entry[0] & RANK) as usize;
        let filling = entries().filter(|entry| rank(entry) + 1 == lowest_whole).take(places_left);
        entries().filter(|entry| rank(entry) >= lowest_whole).chain(filling).take(most).collect()
    }

    pub(crate) fn restore(&self, [a, b, data]: [u64; 3]) -> Result<(), Contradiction> {
        self.put(Key([a, b]), Bound::unpack(data))
    }

    /// Keeps the better of `bound` and what is known already.
    pub(super) fn put(&self, key: Key, bound: Bound) -> Result<(), Contradiction> {
        let (bucket, mark) = self.place(key);
        self.marks[bucket].fetch_or(mark, Relaxed);
        let bucket = &self.buckets[bucket];
        let data = bound.pack();
        // `None`, for the slot that has this key already, sorts first.
        let worth =
            |slot: &&Slot| Some(slot.read().0).filter(|&found| found != key).map(|found| found.0[0] & RANK);
        let slot = bucket.iter().min_by_key(worth).unwrap_or(&bucket[0]);
        let known = Some(slot.read()).filter(|&(found, _)| found == key).map(|(_, known)| known);
        // A higher total packs higher, and so does an exact one at the same total.
        if known < Some(data) {
            slot.0
                .iter()
                .zip([key.0[0] ^ data, key.0[1] ^ data, data])
                .for_each(|(word, value)| word.store(value, Relaxed));
        }
        known.map_or(Ok(()), |known| Contradiction::between(Bound::unpack(known), bound))
    }
}
