//! What is known about sets of candidates, shared between threads without locks.
//!
//! A key picks a bucket of a few slots. A new entry takes its own key's slot, or else that of the smallest
//! set. An entry may so be lost at any time, which costs only the work of finding it again.
//!
//! The memo starts small and doubles as it fills, since touching fresh memory would take a sixth of a proof's time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use super::bound::{Bound, Contradiction};
use super::relabel::{Relabelling, relabelled_by_peg};
use crate::Code;

/// The slots in a bucket.
const WAYS: usize = 4;
/// The memo doubles once it has taken so many entries for each bucket.
const FULL: usize = 2;
/// Buckets are allocated so many at a time.
const PAGE: usize = 1024;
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

    fn mark(self) -> u32 {
        1 << (self.0[1] % 32)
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

    fn write(&self, Key([a, b]): Key, data: u64) {
        self.0.iter().zip([a ^ data, b ^ data, data]).for_each(|(word, value)| word.store(value, Relaxed));
    }

    fn take(&self) -> (Key, u64) {
        let entry = self.read();
        self.write(Key([0; 2]), 0);
        entry
    }
}

struct Page {
    buckets: Box<[[Slot; WAYS]]>,
    /// For each bucket, a bit that each key put there has set. Most keys are absent, and this is far more often in the cache.
    marks: Box<[AtomicU32]>,
}

pub(crate) struct Memo {
    pages: Vec<OnceLock<Page>>,
    most_buckets: usize,
    buckets_in_use: AtomicUsize,
    /// How many entries have been taken in.
    taken: AtomicUsize,
    growing: Mutex<()>,
}

impl Memo {
    /// It never grows beyond `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / (size_of::<[Slot; WAYS]>() + size_of::<AtomicU32>())).max(1);
        Self {
            pages: (0..most_buckets.div_ceil(PAGE)).map(|_| OnceLock::new()).collect(),
            most_buckets,
            buckets_in_use: most_buckets.min(PAGE).into(),
            taken: 0.into(),
            growing: Mutex::new(()),
        }
    }

    /// The bucket with this number, and its marks.
    fn bucket(&self, number: usize) -> (&[Slot; WAYS], &AtomicU32) {
        let page = self.pages[number / PAGE].get_or_init(|| {
            let buckets = 0..self.most_buckets.min(PAGE);
            Page {
                buckets: buckets.clone().map(|_| Default::default()).collect(),
                marks: buckets.map(|_| AtomicU32::new(0)).collect(),
            }
        });
        (&page.buckets[number % PAGE], &page.marks[number % PAGE])
    }

    fn bucket_of(&self, key: Key) -> (&[Slot; WAYS], &AtomicU32) {
        let buckets = self.buckets_in_use.load(Relaxed) as u128;
        self.bucket(((u128::from(key.0[1]) * buckets) >> 64) as usize)
    }

    pub(super) fn get(&self, key: Key) -> Option<Bound> {
        let (bucket, marks) = self.bucket_of(key);
        if marks.load(Relaxed) & key.mark() == 0 {
            return None;
        }
        let mut entries = bucket.iter().map(Slot::read);
        entries.find(|&(found, _)| found == key).map(|(_, data)| Bound::unpack(data))
    }

    /// Spreads the entries over so many `buckets`. Meanwhile, other threads miss those that have yet to move.
    fn grow_to(&self, buckets: usize) -> Result<(), Contradiction> {
        let Ok(_alone) = self.growing.try_lock() else { return Ok(()) };
        let before = self.buckets_in_use.fetch_max(buckets.min(self.most_buckets), Relaxed);
        if before == self.buckets_in_use.load(Relaxed) {
            return Ok(());
        }
        // No entry moves to a lower bucket, so from the top down none meets one that has yet to move.
        for (bucket, marks) in (0..before).rev().map(|number| self.bucket(number)) {
            marks.store(0, Relaxed);
            for (key, data) in bucket.each_ref().map(Slot::take) {
                if data != 0 {
                    self.place(key, Bound::unpack(data))?;
                }
            }
        }
        Ok(())
    }

    /// Up to `most` entries for the largest sets.
    pub(crate) fn largest(&self, most: usize) -> Vec<[u64; 3]> {
        let _not_growing = self.growing.lock();
        let entries = || {
            self.pages
                .iter()
                .filter_map(OnceLock::get)
                .flat_map(|page| page.buckets.iter().flatten())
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

    /// Takes in the entries of a checkpoint, with room to spare, as none of them is cheap to lose.
    pub(crate) fn restore(&self, entries: &[[u64; 3]]) -> Result<(), Contradiction> {
        self.grow_to(self.taken.load(Relaxed) + FULL * entries.len())?;
        entries.iter().try_for_each(|&[a, b, data]| self.put(Key([a, b]), Bound::unpack(data)))
    }

    /// Keeps the better of `bound` and what is known already.
    pub(super) fn put(&self, key: Key, bound: Bound) -> Result<(), Contradiction> {
        let is_new = self.place(key, bound)?;
        let buckets = self.buckets_in_use.load(Relaxed);
        if is_new && buckets < self.most_buckets && self.taken.fetch_add(1, Relaxed) >= FULL * buckets {
            self.grow_to(2 * buckets)?;
        }
        Ok(())
    }

    /// As [`Self::put`], without growing. Gives whether the key is new.
    fn place(&self, key: Key, bound: Bound) -> Result<bool, Contradiction> {
        let (bucket, marks) = self.bucket_of(key);
        marks.fetch_or(key.mark(), Relaxed);
        let data = bound.pack();
        // `None`, for the slot that has this key already, sorts first.
        let worth =
            |slot: &&Slot| Some(slot.read().0).filter(|&found| found != key).map(|found| found.0[0] & RANK);
        let slot = bucket.iter().min_by_key(worth).unwrap_or(&bucket[0]);
        let known = Some(slot.read()).filter(|&(found, _)| found == key).map(|(_, known)| known);
        // A higher total packs higher, and so does an exact one at the same total.
        if known < Some(data) {
            slot.write(key, data);
        }
        known.map_or(Ok(()), |known| Contradiction::between(Bound::unpack(known), bound))?;
        Ok(known.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn a_growing_memo_keeps_its_large_sets_and_stays_within_its_memory() {
        let codes: Vec<Code> = Board::new(5, 8, true).unwrap().codes().collect();
        let large =
            |number: usize| (Key::new(&codes[number..number + 64], 9), Bound::at_least(number as u32 + 1));
        for (bytes, pages) in [(1 << 30, 16), (500_000, 5)] {
            let memo = Memo::new(bytes);
            (0..100).map(large).for_each(|(key, bound)| memo.put(key, bound).unwrap());
            codes[..30_000]
                .windows(5)
                .for_each(|set| memo.put(Key::new(set, 9), Bound::at_least(9)).unwrap());
            assert!((0..100).map(large).all(|(key, bound)| memo.get(key) == Some(bound)));
            assert_eq!(memo.pages.iter().filter_map(OnceLock::get).count(), pages);
        }
    }
}
