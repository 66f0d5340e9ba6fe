//! What can be reached at all, whatever it costs: a flood fill that takes 64 cells at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::links::LinkCursor;
use crate::geometry::Axis;
use crate::grid::{DiagonalMode, Flow, Spot, run_upward};
use crate::search::Meter;
use crate::view::View;

/// Cells in one word of a row.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub y: i32,
    pub word: i32,
    pub bits: u64,
}

impl Cells {
    pub fn only(spot: Spot) -> Self {
        Self { y: spot.y(), word: spot.x() >> 6, bits: 1 << (spot.x() & 63) }
    }

    fn key(self) -> Spot {
        Spot::new(self.word, self.y)
    }
}

#[derive(Clone, Copy, Default)]
struct Word {
    reached: u64,
    /// Those of the reached cells whose neighbours have not been looked at.
    waiting: u64,
}

pub(crate) struct Flood {
    flow: Flow,
    /// The words nearest to this go first.
    toward: Spot,
    words: FxHashMap<Spot, Word>,
    queue: BinaryHeap<Reverse<(i32, Spot)>>,
    links: Option<(Spot, LinkCursor)>,
}

impl Flood {
    pub fn new(flow: Flow, toward: Spot) -> Self {
        Self { flow, toward, words: FxHashMap::default(), queue: BinaryHeap::new(), links: None }
    }

    /// A flood from each of the open `spots`.
    pub fn from_all(spots: impl IntoIterator<Item = Spot>, flow: Flow, toward: Spot) -> Self {
        let mut flood = Self::new(flow, toward);
        spots.into_iter().for_each(|spot| flood.add(spot));
        flood
    }

    /// Floods from the open `spot` too.
    pub fn add(&mut self, spot: Spot) {
        self.reach(Cells::only(spot));
    }

    pub fn has_reached(&self, spot: Spot) -> bool {
        let cell = Cells::only(spot);
        self.reached_in(cell.y, cell.word) & cell.bits != 0
    }

    pub fn reached_in(&self, y: i32, word: i32) -> u64 {
        self.words.get(&Spot::new(word, y)).map_or(0, |word| word.reached)
    }

    pub fn is_exhausted(&self) -> bool {
        self.queue.is_empty() && self.links.is_none()
    }

    pub fn items(&self) -> u64 {
        (self.words.len() + self.queue.len()) as u64
    }

    /// Spreads a little, and returns the cells that it spread from. Each reached cell is returned once.
    pub fn spread(&mut self, view: View, meter: &mut Meter) -> Option<Cells> {
        meter.spend(4);
        if let Some((spot, mut links)) = self.links.take() {
            if let Some(link) = links.next(view, spot, self.flow) {
                if view.is_open(link.0) {
                    self.add(link.0);
                }
                self.links = Some((spot, links));
            }
            return None;
        }
        let Reverse((_, key)) = *self.queue.peek()?;
        let (y, word) = (key.y(), key.x());
        let entry = self.words.get_mut(&key)?;
        let clear = view.clear_word(Axis::X, y, word);
        let regular = clear & !view.irregular_word(y, word);
        let seeds = entry.waiting & regular;
        let bits = if seeds == 0 {
            entry.waiting & entry.waiting.wrapping_neg()
        } else {
            runs_through(seeds, regular)
        };
        entry.reached |= bits;
        entry.waiting &= !bits;
        if entry.waiting == 0 {
            self.queue.pop();
        }
        let cells = Cells { y, word, bits };
        if seeds == 0 {
            self.spread_from_spot(view, Spot::new(word * 64 + bits.trailing_zeros() as i32, y));
        } else {
            self.spread_from_runs(view, cells);
        }
        Some(cells)
    }

    fn spread_from_spot(&mut self, view: View, spot: Spot) {
        for direction in view.moves(spot, self.flow).iter() {
            self.add(spot.step(direction));
        }
        if view.next_link(spot, self.flow, Spot::default()).is_some() {
            self.links = Some((spot, LinkCursor::default()));
        }
    }

    fn spread_from_runs(&mut self, view: View, Cells { y, word, bits }: Cells) {
        // A diagonal leads nowhere that two orthogonal steps do not, unless it may squeeze between walls.
        let squeezes = view.grid.diagonal_mode() == DiagonalMode::Always;
        let mut reach = |y, word, bits: u64| {
            if bits != 0 {
                self.reach(Cells { y, word, bits: bits & view.clear_word(Axis::X, y, word) });
            }
        };
        for row in y - 1..=y + 1 {
            if row == y || squeezes {
                reach(row, word - 1, bits << 63);
                reach(
                    row,
                    word,
                    (bits << 1 | bits | bits >> 1) & if row == y { !bits } else { !0 },
                );
                reach(row, word + 1, bits >> 63);
            } else {
                reach(row, word, bits);
            }
        }
    }

    fn reach(&mut self, cells: Cells) {
        if cells.bits == 0 {
            return;
        }
        let entry = self.words.entry(cells.key()).or_default();
        let fresh = cells.bits & !entry.reached;
        if fresh != 0 && entry.waiting == 0 {
            let distance = (cells.y - self.toward.y()).abs()
                + 64 * (cells.word - (self.toward.x() >> 6)).abs();
            self.queue.push(Reverse((distance, cells.key())));
        }
        entry.reached |= fresh;
        entry.waiting |= fresh;
    }
}

/// The unbroken runs of `cells` that hold one of `seeds`.
fn runs_through(seeds: u64, cells: u64) -> u64 {
    run_upward(seeds, cells) | run_upward(seeds.reverse_bits(), cells.reverse_bits()).reverse_bits()
}
