//! Answers `seq_find` in constant time, for both interpreters.

use hashbrown::HashTable;

/// A list of at most this many entries is scanned.
pub const LONGEST_SCAN: usize = 8;

/// The positions at which a key with each hash may stand in a list of entries.
///
/// It must be told of each key that is put in a place, but never of one that leaves. Each hit is checked
/// against the list itself, and forgotten if it is out of date.
#[derive(Default)]
pub struct KeyIndex {
    table: HashTable<Slot>,
}

#[derive(Clone, Copy, PartialEq)]
struct Slot {
    hash: u32,
    position: u32,
}

/// The table reads the top bits and the bottom ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Takes one more word of a key into its hash.
pub fn mix(hash: u32, word: u64) -> u32 {
    let mixed = (word ^ u64::from(hash).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

impl KeyIndex {
    /// The index of a list whose keys have these hashes.
    pub fn new(hashes: impl Iterator<Item = u32>) -> KeyIndex {
        let mut index = KeyIndex::default();
        for (position, hash) in hashes.enumerate() {
            index.add(hash, position);
        }
        index
    }

    pub fn add(&mut self, hash: u32, position: usize) {
        let position = position as u32;
        let slot = Slot { hash, position };
        self.table
            .entry(
                spread(hash),
                |other| *other == slot,
                |other| spread(other.hash),
            )
            .or_insert(slot);
    }

    /// The first position that holds the key. `hash_at` gives that of the key at a position, if there is one.
    pub fn find(
        &mut self,
        hash: u32,
        holds_key: impl Fn(usize) -> bool,
        hash_at: impl Fn(usize) -> Option<u32>,
    ) -> Option<usize> {
        let (mut first, mut outdated) = (None, None);
        for slot in self.table.iter_hash(spread(hash)) {
            let position = slot.position as usize;
            if slot.hash != hash {
                continue;
            }
            if holds_key(position) {
                first = Some(position.min(first.unwrap_or(position)));
            } else if hash_at(position) != Some(hash) {
                outdated = Some(*slot);
            }
        }
        // A key is looked for before it is put anywhere, so one at a time keeps up.
        if let Some(slot) = outdated
            && let Ok(entry) = self.table.find_entry(spread(hash), |other| *other == slot)
        {
            entry.remove();
        }
        first
    }

    /// Whether so much of it is out of date that a new index for a list of this length would pay.
    pub fn is_stale(&self, length: usize) -> bool {
        self.table.len() > 4 * length + 64
    }
}
