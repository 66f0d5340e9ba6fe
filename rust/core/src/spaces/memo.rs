//! Remembers where the moves out of each node led, for later searches on the same map.
//!
//! A replay offers the same edges in the same order as a scan, and is charged the same, so only the
//! time differs. An entry is passed over if an edit since, or one of the query's patches, touches
//! what its scan read.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use super::Via;
use super::pool::{Lent, Pool, Returnable};
use super::scan::{Leap, MAX_LEAPS, Survey};
use crate::geometry::Direction;
use crate::grid::{Spot, Stamp};
use crate::view::{Unit, View};

/// The most that an arena takes, which only maps full of corners need, and the part that `prepare` fills.
const BYTES_PER_CELL: u64 = 32;
const LEARNED_BYTES_PER_CELL: u64 = 6;
/// The limits of either, in words.
const ROOM: (u64, u64) = (1 << 14, 1 << 21);
const HEADER_WORDS: usize = size_of::<Header>() / 8;
const LEAP_WORDS: usize = size_of::<Leap>() / 8;
const ENTRY_WORDS: usize = HEADER_WORDS + MAX_LEAPS * LEAP_WORDS;

static POOL: Pool<Memo> = Pool::new();

/// What comes before an entry's leaps.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    survey: Survey,
    /// The journal's count when the entry was last known to be true.
    checked: u32,
}

/// Where an entry begins in the arena. None that is kept begins at 0.
#[derive(Clone, Copy)]
pub(super) struct Entry(usize);

/// A kept leap's hint is the entry that it leads to, or until that is known the leap's own place.
/// Following it spares the search its one read that no cache has seen coming.
#[derive(Clone, Copy)]
enum Hint {
    Entry(Entry),
    Leap(usize),
}

impl Hint {
    #[inline]
    fn of(via: Via) -> Self {
        let place = (via.hint() >> 1) as usize;
        if via.hint() & 1 == 1 { Self::Entry(Entry(place)) } else { Self::Leap(place) }
    }

    #[inline]
    fn attach(self, via: &mut Via) {
        *via = via.with_hint(match self {
            Self::Entry(Entry(place)) => place << 1 | 1,
            Self::Leap(place) => place << 1,
        } as u32);
    }
}

pub(crate) struct Memo {
    unit: Unit,
    /// The last state of the grid that it was used on, and the first.
    stamp: Stamp,
    first_stamp: Stamp,
    entries: FxHashMap<u32, u32>,
    /// The entries up to `end`, and then space for a draft.
    arena: Vec<u64>,
    end: usize,
    room: usize,
}

impl Memo {
    /// The pool's memo for `view`, or a new one. That keeps nothing yet: a map that is
    /// redrawn before each query would only pay for it.
    pub fn take(view: View) -> Lent<Self> {
        let (journal, unit) = (&view.grid.journal, &view.rules.unit);
        let pooled = POOL.take(|memo| journal.recalls(memo.stamp) && memo.unit == *unit);
        let Some(mut memo) = pooled else { return Lent::new(Self::new(view)) };
        memo.stamp = journal.stamp();
        memo.room = room(view, BYTES_PER_CELL);
        // Outdated entries are never taken out one by one.
        if !memo.has_room() && memo.stamp != memo.first_stamp {
            memo.entries.clear();
            (memo.end, memo.first_stamp) = (1, memo.stamp);
        }
        Lent::new(memo)
    }

    fn new(view: View) -> Self {
        let (unit, stamp) = (view.rules.unit.clone(), view.grid.journal.stamp());
        let (entries, arena) = (FxHashMap::default(), vec![0; 1 + ENTRY_WORDS]);
        Self { unit, stamp, first_stamp: stamp, entries, arena, end: 1, room: 0 }
    }

    /// A memo that is to be filled ahead of any search, in the room that is set aside for that.
    pub(super) fn for_learning(view: View) -> Self {
        let mut memo = Self { room: room(view, LEARNED_BYTES_PER_CELL), ..Self::new(view) };
        // Growing would leave copies behind.
        memo.arena.reserve_exact(memo.room + 3 * ENTRY_WORDS);
        memo
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.end < self.room
    }

    /// What [`Self::recall`] and [`Self::read`] would give, if the hint leads straight there.
    #[inline(always)]
    pub(super) fn follow(&self, view: View, via: Via) -> Option<(&Survey, &[Leap])> {
        let Hint::Entry(entry) = Hint::of(via) else { return None };
        let (header, leaps) = self.parts(entry)?;
        (header.checked == self.stamp.count && is_unpatched(view, header))
            .then_some((&header.survey, leaps))
    }

    /// The entry for the node at `spot`, if there is one and it is true for `view`.
    #[inline]
    pub(super) fn recall(&mut self, view: View, spot: Spot, via: Via) -> Option<Entry> {
        self.look_up(view, spot, via)
            .filter(|&entry| self.parts(entry).is_some_and(|parts| is_unpatched(view, parts.0)))
    }

    #[inline]
    fn look_up(&mut self, view: View, spot: Spot, via: Via) -> Option<Entry> {
        if let Hint::Entry(entry) = Hint::of(via)
            && self.check(view, entry)
        {
            return Some(entry);
        }
        let entry = Entry(*self.entries.get(&key(view, spot, via.step()?))? as usize);
        self.check(view, entry).then(|| self.link(via, entry))
    }

    /// Whether no edit has touched what `entry` read.
    #[inline]
    fn check(&mut self, view: View, entry: Entry) -> bool {
        let count = self.stamp.count;
        let Header { survey, checked } = self.header_mut(entry);
        let edits = view.grid.journal.since(*checked);
        let is_true = edits.is_some_and(|mut edits| !edits.any(|area| area.overlaps(survey.read)));
        if is_true {
            *checked = count;
        }
        is_true
    }

    /// Makes the leap that `via` came from lead straight to `entry`.
    fn link(&mut self, via: Via, entry: Entry) -> Entry {
        if let Hint::Leap(place @ 1..) = Hint::of(via) {
            Hint::Entry(entry).attach(&mut self.leaps_mut(place, 1)[0].via);
        }
        entry
    }

    /// An entry that lasts until the next draft, unless it is kept.
    #[inline]
    pub(super) fn draft(&mut self, scan: impl FnOnce(&mut [Leap; MAX_LEAPS]) -> Survey) -> Entry {
        let (entry, checked) = (Entry(self.end), self.stamp.count);
        let leaps = self.leaps_mut(entry.0 + HEADER_WORDS, MAX_LEAPS);
        let survey = scan(leaps.try_into().expect("as many as were asked for"));
        *self.header_mut(entry) = Header { survey, checked };
        entry
    }

    /// Keeps the draft as the entry for the node at `spot`, if a step led there and it would be true
    /// for other queries.
    #[inline]
    pub(super) fn keep(&mut self, view: View, spot: Spot, via: Via) {
        let Some(step) = via.step() else { return };
        let (entry, overhang) = (Entry(self.end), self.unit.size - 1);
        let Survey { read, leaps, .. } = &mut self.header_mut(entry).survey;
        // From positions to the cells under their footprints.
        read.last = read.last.shifted(overhang, overhang);
        let count = usize::from(*leaps);
        if view.rules.may_be_patched(*read) {
            return;
        }
        let first = entry.0 + HEADER_WORDS;
        for (index, leap) in self.leaps_mut(first, count).iter_mut().enumerate() {
            Hint::Leap(first + index * LEAP_WORDS).attach(&mut leap.via);
        }
        self.end = first + count * LEAP_WORDS;
        if self.arena.len() < self.end + ENTRY_WORDS {
            self.arena.resize(self.end + 2 * ENTRY_WORDS, 0);
        }
        self.entries.insert(key(view, spot, step), entry.0 as u32);
        self.link(via, entry);
    }

    #[inline(always)]
    pub(super) fn read(&self, entry: Entry) -> (&Survey, &[Leap]) {
        let (header, leaps) = self.parts(entry).expect("an entry lies in the arena");
        (&header.survey, leaps)
    }

    /// Fetches the entry that `via` leads to, ahead of its use.
    #[inline(always)]
    pub(super) fn prefetch(&self, via: Via) {
        prefetch_index::prefetch_index(&self.arena, (via.hint() >> 1) as usize);
    }

    #[inline(always)]
    fn parts(&self, entry: Entry) -> Option<(&Header, &[Leap])> {
        let (header, rest) = self.arena.get(entry.0..)?.split_first_chunk::<HEADER_WORDS>()?;
        let header: &Header = bytemuck::must_cast_ref(header);
        let leaps = rest.as_chunks::<LEAP_WORDS>().0.get(..usize::from(header.survey.leaps))?;
        Some((header, bytemuck::must_cast_slice(leaps)))
    }

    #[inline]
    fn header_mut(&mut self, entry: Entry) -> &mut Header {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(
            &mut self.arena[entry.0..][..HEADER_WORDS],
        ))
    }

    #[inline]
    fn leaps_mut(&mut self, place: usize, count: usize) -> &mut [Leap] {
        bytemuck::cast_slice_mut(&mut self.arena[place..][..count * LEAP_WORDS])
    }
}

/// In words.
fn room(view: View, bytes_per_cell: u64) -> usize {
    (view.grid.region().area() * bytes_per_cell / 8).clamp(ROOM.0, ROOM.1) as usize
}

#[inline]
fn key(view: View, spot: Spot, arrival: Direction) -> u32 {
    (spot.index_in(view.grid.interior()) * 8 + arrival as usize) as u32
}

#[inline(always)]
fn is_unpatched(view: View, header: &Header) -> bool {
    view.is_plain || !view.rules.may_be_patched(header.survey.read)
}

impl Returnable for Memo {
    fn give_back(self) {
        POOL.put(self);
    }
}
