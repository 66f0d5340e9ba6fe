//! Where the last few edits were, so that what was worked out before them can be kept elsewhere.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Bounds;

const LENGTH: usize = 64;

/// One state of one grid. Clones have the same, until either is edited.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// How many entries had been made; it wraps.
    pub count: u32,
    identity: u64,
}

#[derive(Clone)]
pub(crate) struct Journal {
    count: u32,
    identities: [u64; LENGTH],
    areas: [Bounds; LENGTH],
}

impl Journal {
    pub fn new() -> Self {
        let mut journal =
            Self { count: 0, identities: [0; LENGTH], areas: [Bounds::default(); LENGTH] };
        journal.note(Bounds::default());
        journal
    }

    /// `area` holds both ends of every step that the edit changed, or one end of a link.
    #[inline]
    pub fn note(&mut self, area: Bounds) {
        static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(1);
        self.count = self.count.wrapping_add(1);
        let index = self.count as usize % LENGTH;
        self.identities[index] = NEXT_IDENTITY.fetch_add(1, Ordering::Relaxed);
        self.areas[index] = area;
    }

    #[inline]
    pub fn stamp(&self) -> Stamp {
        Stamp { count: self.count, identity: self.identities[self.count as usize % LENGTH] }
    }

    /// Whether `stamp` is this grid's, now or a few edits ago.
    #[inline]
    pub fn recalls(&self, stamp: Stamp) -> bool {
        self.identities[stamp.count as usize % LENGTH] == stamp.identity
    }

    /// The areas noted since there were `count` entries, unless some are forgotten.
    #[inline]
    pub fn since(&self, count: u32) -> Option<impl Iterator<Item = Bounds>> {
        let age = self.count.wrapping_sub(count) as usize;
        (age < LENGTH).then(|| (1..=age).map(move |n| self.areas[(count as usize + n) % LENGTH]))
    }
}
