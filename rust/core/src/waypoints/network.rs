//! What a search reads. A search waits mostly for memory, so that is packed tight.

use std::ops::Range;
use std::sync::Arc;

use prefetch_index::prefetch_index;

use crate::graph::Position;

pub(super) const PAGE: usize = 64;
/// In `Page::given_costs`, for an edge that costs its length.
const MEASURED: f64 = -1.0;

/// Points and their edges, by slot. A clone is a cheap snapshot: a later edit copies one page.
#[derive(Clone, Default)]
pub struct Network {
    pages: Vec<Arc<Page>>,
    pub(super) revision: u64,
    /// No way costs less than its length times this.
    pub(super) lowest_rate: f64,
}

#[derive(Clone)]
#[repr(C)]
struct Page {
    disabled: u64,
    /// The edges of each point in turn.
    targets: Vec<u32>,
    /// Beside `targets`, or empty while no edge has been given a cost.
    given_costs: Vec<f64>,
    points: [Point; PAGE],
    ids: [i64; PAGE],
}

#[derive(Clone, Copy, Default)]
struct Point {
    position: Position,
    first_edge: u32,
}

/// Where an edge leads, and its cost unless that is its length.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub to: u32,
    pub cost: Option<f64>,
}

/// The edges that leave one point.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges<'a> {
    pub targets: &'a [u32],
    given_costs: &'a [f64],
}

impl Edges<'_> {
    #[inline]
    pub fn get(self, index: usize) -> Edge {
        let cost = self.given_costs.get(index).copied().filter(|&cost| cost != MEASURED);
        Edge { to: self.targets[index], cost }
    }

    pub fn iter(self) -> impl Iterator<Item = Edge> {
        (0..self.targets.len()).map(move |index| self.get(index))
    }
}

impl Page {
    #[inline]
    fn edges(&self, place: usize) -> Range<usize> {
        let end =
            self.points.get(place + 1).map_or(self.targets.len(), |next| next.first_edge as usize);
        self.points[place].first_edge as usize..end
    }
}

impl Network {
    /// A number above every slot.
    pub(super) fn capacity(&self) -> usize {
        self.pages.len() * PAGE
    }

    #[inline]
    fn page(&self, slot: u32) -> (&Page, usize) {
        (&self.pages[slot as usize / PAGE], slot as usize % PAGE)
    }

    pub(super) fn id(&self, slot: u32) -> i64 {
        let (page, place) = self.page(slot);
        page.ids[place]
    }

    #[inline]
    pub(super) fn position(&self, slot: u32) -> Position {
        let (page, place) = self.page(slot);
        page.points[place].position
    }

    /// The position in the precision of distances.
    #[inline]
    pub(super) fn wide_position(&self, slot: u32) -> [f64; 3] {
        self.position(slot).map(f64::from)
    }

    #[inline]
    pub(super) fn is_disabled(&self, slot: u32) -> bool {
        let (page, place) = self.page(slot);
        page.disabled >> place & 1 != 0
    }

    #[inline]
    pub(super) fn edges(&self, slot: u32) -> Edges<'_> {
        let (page, place) = self.page(slot);
        let range = page.edges(place);
        Edges {
            given_costs: page.given_costs.get(range.clone()).unwrap_or_default(),
            targets: &page.targets[range],
        }
    }

    #[inline]
    pub(super) fn distance(&self, from: u32, to: u32) -> f64 {
        distance(self.wide_position(from), self.wide_position(to))
    }

    #[inline]
    pub(super) fn prefetch_edges(&self, slot: u32) {
        let (page, place) = self.page(slot);
        let first = page.points[place].first_edge as usize;
        prefetch_index(&page.targets, first);
        if !page.given_costs.is_empty() {
            prefetch_index(&page.given_costs, first);
        }
    }

    /// Every change comes through here.
    fn page_mut(&mut self, slot: u32) -> (&mut Page, usize) {
        self.revision += 1;
        (Arc::make_mut(&mut self.pages[slot as usize / PAGE]), slot as usize % PAGE)
    }

    pub(super) fn add_page(&mut self) {
        self.pages.push(Arc::new(Page {
            points: [Point::default(); PAGE],
            disabled: 0,
            targets: Vec::new(),
            given_costs: Vec::new(),
            ids: [0; PAGE],
        }));
    }

    pub(super) fn set_point(&mut self, slot: u32, id: i64, position: Position, disabled: bool) {
        let (page, place) = self.page_mut(slot);
        (page.ids[place], page.points[place].position) = (id, position);
        page.disabled = page.disabled & !(1 << place) | u64::from(disabled) << place;
    }

    /// Puts `new`, if any, in the place of the edges `old` of `slot`.
    pub(super) fn splice_edges(&mut self, slot: u32, old: Range<usize>, new: Option<Edge>) {
        let (page, place) = self.page_mut(slot);
        let first = page.points[place].first_edge as usize;
        let range = first + old.start..first + old.end;
        if !page.given_costs.is_empty() || new.is_some_and(|edge| edge.cost.is_some()) {
            page.given_costs.resize(page.targets.len(), MEASURED);
            page.given_costs.splice(range.clone(), new.map(|edge| edge.cost.unwrap_or(MEASURED)));
        }
        page.targets.splice(range, new.map(|edge| edge.to));
        let growth = u32::from(new.is_some()).wrapping_sub(old.len() as u32);
        for later in &mut page.points[place + 1..] {
            later.first_edge = later.first_edge.wrapping_add(growth);
        }
    }
}

#[inline]
pub(super) fn distance(from: [f64; 3], to: [f64; 3]) -> f64 {
    let square = |axis: usize| {
        let span = from[axis] - to[axis];
        span * span
    };
    (square(0) + square(1) + square(2)).sqrt()
}
