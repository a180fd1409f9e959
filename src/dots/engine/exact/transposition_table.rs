//! The transposition table, which stores proved bounds by key and is shared between threads without
//! locks.
//!
//! An entry is one atomic word, so it is never seen half written. Two threads may overwrite each
//! other's entries, which only loses knowledge.
//!
//! ```text
//! bits 22 to 63   the low 42 bits of the key, to check that the entry is the right one
//! bits 16 to 21   the work: the logarithm to base 2 of the nodes that the result took
//! bits  0 to 15   the result: packed bounds, or what Nimstring knows of a nimber
//! ```

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::MmapMut;
use prefetch_index::prefetch_index;
use zerocopy::FromBytes;

use super::hashing::Key;
use crate::dots::engine::graph::offer::Bounds;

/// The number of entries in a bucket. A key may be stored in any entry of its bucket.
const BUCKET_SIZE: usize = 4;
const WORK_SHIFT: u32 = 16;
const WORK_MASK: u64 = 0b11_1111;
const CHECK_SHIFT: u32 = 22;

type Bucket = [AtomicU64; BUCKET_SIZE];

/// A graph's key, with the number of boxes that its bounds are packed against.
#[derive(Clone, Copy)]
pub struct TableKey {
    pub key: Key,
    pub boxes: i32,
}

/// The memory that holds a table from one search to the next. A page takes up real memory only once
/// it is touched.
pub struct TableMemory(MmapMut);

/// A view of the table, which each thread can copy.
#[derive(Clone, Copy)]
pub struct TranspositionTable<'a>(&'a [Bucket]);

impl TableMemory {
    /// Allocates this many bytes, or fewer if the system refuses: a smaller table costs time, but
    /// never changes the answer. Returns `None` if no size is granted.
    pub fn up_to(bytes: usize) -> Option<Self> {
        if let Ok(memory) = Self::new(bytes) {
            return Some(memory);
        }
        let mut smaller_sizes = (1..usize::BITS).map(|halvings| bytes >> halvings);
        let granted = smaller_sizes.find(|&bytes| Self::new(bytes).is_ok())?;
        // The rest of the program needs room too.
        Self::new(granted / 2).ok()
    }

    fn new(bytes: usize) -> io::Result<Self> {
        let pages = MmapMut::map_anon((bytes / size_of::<Bucket>()).max(1) * size_of::<Bucket>())?;
        // Almost every look-up lands on a different page, so huge pages save time. The table still
        // works if they are refused.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages))
    }

    /// Empties the table, which writes to every page.
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn table(&mut self) -> TranspositionTable<'_> {
        TranspositionTable(
            <[Bucket]>::mut_from_bytes(&mut self.0).expect("whole buckets, from a page's start"),
        )
    }
}

impl TranspositionTable<'_> {
    /// Returns the proved bounds, which are the widest possible if the graph has no entry.
    #[inline]
    pub fn get(&self, TableKey { key, boxes }: TableKey) -> Bounds {
        Bounds::unpacked(self.get_word(key), boxes)
    }

    /// Stores bounds that took `nodes` to prove.
    #[inline]
    pub fn put(&self, TableKey { key, boxes }: TableKey, bounds: Bounds, nodes: u64) {
        self.put_word(key, bounds.packed(boxes), nodes);
    }

    /// Returns the result stored for a key, or 0 if there is none.
    #[inline]
    pub fn get_word(&self, key: Key) -> u16 {
        let mut found = 0;
        for slot in &self.0[self.bucket_index(key)] {
            let entry = slot.load(Relaxed);
            found = if belongs_to(entry, key) { entry } else { found };
        }
        found as u16
    }

    /// Stores a result. It replaces the entry with the same key or, if there is none, the entry in
    /// the bucket that took the least work.
    #[inline]
    pub fn put_word(&self, key: Key, word: u16, nodes: u64) {
        let bucket = &self.0[self.bucket_index(key)];
        let mut victim = u64::MAX;
        let mut work = u64::from((nodes + 2).ilog2());
        for (slot, index) in bucket.iter().zip(0..) {
            let entry = slot.load(Relaxed);
            let is_same = belongs_to(entry, key);
            let entry_work = (entry >> WORK_SHIFT) & WORK_MASK;
            work = work.max(select_unpredictable(is_same, entry_work, 0));
            // The index goes in the low bits, so that one minimum finds both the entry of least
            // worth and where it is.
            let worth = select_unpredictable(is_same, 0, entry_work + 1);
            victim = victim.min(worth * BUCKET_SIZE as u64 + index);
        }
        let entry = (key << CHECK_SHIFT) | (work << WORK_SHIFT) | u64::from(word);
        bucket[victim as usize % BUCKET_SIZE].store(entry, Relaxed);
    }

    /// Starts to load a key's bucket into the processor's cache.
    pub fn prefetch(&self, key: Key) {
        prefetch_index(self.0, self.bucket_index(key));
    }

    /// Returns the index of a key's bucket. It depends on the key's high bits, whereas an entry
    /// checks the low ones.
    fn bucket_index(&self, key: Key) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}

fn belongs_to(entry: u64, key: Key) -> bool {
    (entry ^ (key << CHECK_SHIFT)) >> CHECK_SHIFT == 0
}
