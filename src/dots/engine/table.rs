//! What the search has proved, shared between threads without locks.
//!
//! An entry is one atomic word, so it is never seen half written. Two threads may overwrite each
//! other's entries, which only loses knowledge.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::offer::Bounds;
use super::shape::Key;

const BUCKET: usize = 4;
/// Above the bounds, of a byte each, and six bits for the work that they took.
const CHECK_SHIFT: u32 = 22;
const CLAIMS: usize = 1 << 12;

pub struct Table {
    entries: Vec<AtomicU64>,
    /// Graphs that some thread is searching now.
    claims: Vec<AtomicU64>,
}

impl Table {
    /// `None` if the system has not that much memory to give. Pages are only used once written.
    pub fn new(bytes: usize) -> Option<Self> {
        let buckets = (bytes / size_of::<[u64; BUCKET]>()).max(1);
        let entries = bytemuck::try_zeroed_vec(buckets * BUCKET).ok()?;
        Some(Self { entries, claims: bytemuck::zeroed_vec(CLAIMS) })
    }

    /// What is known of the graph with this key and this many boxes.
    pub fn get(&self, key: Key, boxes: i32) -> Bounds {
        let mut found = 0;
        for slot in self.bucket(key) {
            let entry = slot.load(Relaxed);
            found = if belongs_to(entry, key) { entry } else { found };
        }
        // The bytes are the boxes that each player is sure of, so that zero means nothing known.
        let [mover, other, ..] = found.to_le_bytes().map(i32::from);
        Bounds { low: 2 * mover - boxes, high: boxes - 2 * other }
    }

    /// Takes the place of the same graph, or else of the entry that was cheapest to prove.
    pub fn put(&self, key: Key, boxes: i32, bounds: Bounds, nodes: u64) {
        let work = |entry: u64| entry >> 16 & 63;
        let slots = self.bucket(key).iter().map(|slot| (slot, slot.load(Relaxed)));
        let Some((slot, old)) =
            slots.min_by_key(|&(_, entry)| (!belongs_to(entry, key), work(entry)))
        else {
            return;
        };
        let work =
            u64::from((nodes + 2).ilog2()).max(if belongs_to(old, key) { work(old) } else { 0 });
        let (mover, other) = ((boxes + bounds.low) as u64 / 2, (boxes - bounds.high) as u64 / 2);
        slot.store(key << CHECK_SHIFT | work << 16 | other << 8 | mover, Relaxed);
    }

    pub fn is_claimed(&self, key: Key) -> bool {
        self.claims[key as usize % CLAIMS].load(Relaxed) == key
    }

    pub fn set_claimed(&self, key: Key, claimed: bool) {
        self.claims[key as usize % CLAIMS].store(if claimed { key } else { 0 }, Relaxed);
    }

    /// The high bits of a key choose its bucket, and the low bits are checked.
    fn bucket(&self, key: Key) -> &[AtomicU64; BUCKET] {
        let (buckets, _) = self.entries.as_chunks();
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }
}

fn belongs_to(entry: u64, key: Key) -> bool {
    (entry ^ key << CHECK_SHIFT) >> CHECK_SHIFT == 0
}
