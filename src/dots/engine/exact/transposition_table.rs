//! The transposition table: bounds that have been proved, shared between threads without locks.
//!
//! An entry is one atomic word, so it is never seen half written. Two threads may overwrite each
//! other's entries, which only loses knowledge.

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;
use prefetch_index::prefetch_index;
use zerocopy::FromBytes;

use super::hashing::Key;
use crate::dots::engine::graph::offer::Bounds;

const BUCKET: usize = 4;
/// Above a word of what is known, and six bits for the work that it took.
const CHECK_SHIFT: u32 = 22;

type Bucket = [AtomicU64; BUCKET];

/// What an entry is about.
#[derive(Clone, Copy)]
pub struct TableKey {
    pub key: Key,
    pub boxes: i32,
}

/// Where a table is kept between searches. Pages are only used once they are touched.
pub struct TableMemory(MmapMut);

#[derive(Clone, Copy)]
pub struct TranspositionTable<'a>(&'a [Bucket]);

impl TableMemory {
    /// Less if the system refuses that much: a smaller table costs time, never the answer.
    pub fn up_to(bytes: usize) -> Option<Self> {
        if let Ok(memory) = Self::new(bytes) {
            return Some(memory);
        }
        let mut halves = (1..usize::BITS).map(|halvings| bytes >> halvings);
        let granted = halves.find(|&bytes| Self::new(bytes).is_ok())?;
        // The rest of the program needs room too.
        Self::new(granted / 2).ok()
    }

    fn new(bytes: usize) -> io::Result<Self> {
        let pages = MmapMut::map_anon((bytes / size_of::<Bucket>()).max(1) * size_of::<Bucket>())?;
        // Every look-up lands on another page, so large ones save time. Small ones work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages))
    }

    pub fn table(&mut self) -> TranspositionTable<'_> {
        TranspositionTable(
            <[Bucket]>::mut_from_bytes(&mut self.0).expect("whole buckets, from a page's start"),
        )
    }
}

impl TranspositionTable<'_> {
    #[inline]
    pub fn get(&self, TableKey { key, boxes }: TableKey) -> Bounds {
        Bounds::unpacked(self.get_word(key), boxes)
    }

    #[inline]
    pub fn put(&self, TableKey { key, boxes }: TableKey, bounds: Bounds, nodes: u64) {
        self.put_word(key, bounds.packed(boxes), nodes);
    }

    /// 0 if there is no entry.
    #[inline]
    pub fn get_word(&self, key: Key) -> u16 {
        let mut found = 0;
        for slot in &self.0[self.place(key)] {
            let entry = slot.load(Relaxed);
            found = if belongs_to(entry, key) { entry } else { found };
        }
        found as u16
    }

    /// Takes the place of the same graph, or else of the entry that was cheapest to prove.
    #[inline]
    pub fn put_word(&self, key: Key, word: u16, nodes: u64) {
        let bucket = &self.0[self.place(key)];
        let (mut chosen, mut work) = (u64::MAX, u64::from((nodes + 2).ilog2()));
        for (slot, place) in bucket.iter().zip(0..) {
            let entry = slot.load(Relaxed);
            let (is_same, its_work) = (belongs_to(entry, key), entry >> 16 & 63);
            work = work.max(select_unpredictable(is_same, its_work, 0));
            // The lowest worth wins, and carries its place along.
            let worth = select_unpredictable(is_same, 0, its_work + 1);
            chosen = chosen.min(worth * BUCKET as u64 + place);
        }
        let entry = key << CHECK_SHIFT | work << 16 | u64::from(word);
        bucket[chosen as usize % BUCKET].store(entry, Relaxed);
    }

    /// Starts to bring a graph's entry from memory.
    pub fn prefetch(&self, key: Key) {
        prefetch_index(self.0, self.place(key));
    }

    /// The high bits of a key choose its bucket, and the low bits are checked.
    fn place(&self, key: Key) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}

fn belongs_to(entry: u64, key: Key) -> bool {
    (entry ^ key << CHECK_SHIFT) >> CHECK_SHIFT == 0
}
