//! A map's areas, within which every cell reaches every other, and the one-way moves between them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::Axis;
use crate::grid::{DiagonalMode, Spot, bit_positions};
use crate::view::View;

/// The most areas to remember as lying beyond others, since that can grow with the square of their number.
const MAX_REMEMBERED: usize = 1 << 20;

/// For a view without options.
pub(super) struct Areas {
    runs: Runs,
    /// The area of each run, which is named after its first run.
    labels: Vec<u32>,
    /// Where ledges and links lead from each area.
    exits: FxHashMap<u32, FxHashSet<u32>>,
    /// All that can be reached from the areas asked about so far.
    beyond: FxHashMap<u32, FxHashSet<u32>>,
    remembered: usize,
}

/// Numbers the unbroken runs of open cells in each word. A cell near an edge is a run of its own.
struct Runs {
    words_per_row: i32,
    /// The first cell of each run, and the number of runs before the word.
    words: Vec<(u64, u32)>,
    count: u32,
}

impl Runs {
    fn new(view: View) -> Self {
        let region = view.grid.region();
        let mut runs = Self { words_per_row: region.width / 64 + 1, words: Vec::new(), count: 0 };
        for y in 0..=region.height {
            for word in 0..runs.words_per_row {
                let regular = regular(view, y, word);
                let firsts = view.clear_word(Axis::X, y, word) & !(regular & regular << 1);
                runs.words.push((firsts, runs.count));
                runs.count += firsts.count_ones();
            }
        }
        runs
    }

    /// The run that holds the open `spot`.
    #[inline]
    fn at(&self, spot: Spot) -> u32 {
        let (firsts, before) = self.words[(spot.y() * self.words_per_row + spot.x() / 64) as usize];
        before + (firsts << (63 - spot.x() % 64)).count_ones() - 1
    }
}

impl Areas {
    pub fn new(view: View) -> Self {
        let runs = Runs::new(view);
        let mut parents: Vec<u32> = (0..runs.count).collect();
        let mut one_way = Vec::new();
        for y in view.grid.interior().rows() {
            for word in 0..runs.words_per_row {
                let mut join = |a, b| unite(&mut parents, runs.at(a), runs.at(b));
                join_regular(view, y, word, &mut join);
                let irregular = view.clear_word(Axis::X, y, word) & !regular(view, y, word);
                for from in bit_positions(word, irregular).map(|x| Spot::new(x, y)) {
                    let cells = view.neighbours(from.cell(view.grid.region()));
                    for to in cells.filter_map(|cell| view.grid.spot_of(cell)) {
                        match view.hop(to, from) {
                            Some(_) => join(from, to),
                            None => one_way.push([from, to]),
                        }
                    }
                }
            }
        }
        // A parent always comes before its child.
        for run in 0..parents.len() {
            parents[run] = parents[parents[run] as usize];
        }
        let mut exits = FxHashMap::<u32, FxHashSet<u32>>::default();
        for [from, to] in one_way.iter().map(|ends| ends.map(|end| parents[runs.at(end) as usize]))
        {
            exits.entry(from).or_default().insert(to);
        }
        Self { runs, labels: parents, exits, beyond: FxHashMap::default(), remembered: 0 }
    }

    /// Whether a way leads from one open spot to the other.
    pub fn leads(&mut self, from: Spot, to: Spot) -> bool {
        let [from, to] = [from, to].map(|spot| self.labels[self.runs.at(spot) as usize]);
        from == to || self.exits.contains_key(&from) && self.beyond(from).contains(&to)
    }

    fn beyond(&mut self, area: u32) -> &FxHashSet<u32> {
        if self.remembered > MAX_REMEMBERED {
            (self.beyond, self.remembered) = (FxHashMap::default(), 0);
        }
        self.beyond.entry(area).or_insert_with(|| {
            let (mut reached, mut waiting) = (FxHashSet::default(), vec![area]);
            while let Some(area) = waiting.pop() {
                let exits = self.exits.get(&area).into_iter().flatten();
                waiting.extend(exits.filter(|&&next| reached.insert(next)));
            }
            self.remembered += reached.len();
            reached
        })
    }
}

/// The open cells whose steps depend on walls alone, and so lead both ways.
fn regular(view: View, y: i32, word: i32) -> u64 {
    view.clear_word(Axis::X, y, word) & !view.irregular_word(y, word)
}

/// Joins the regular runs of a word to those that touch them in the word before and in the row above.
fn join_regular(view: View, y: i32, word: i32, mut join: impl FnMut(Spot, Spot)) {
    let here = regular(view, y, word);
    let mut join_shifted = |there: u64, dx, dy| {
        let touching = here & there;
        for x in bit_positions(word, touching & !(touching << 1)) {
            join(Spot::new(x, y), Spot::new(x + dx, y + dy));
        }
    };
    let above = regular(view, y - 1, word);
    join_shifted(regular(view, y, word - 1) >> 63, -1, 0);
    join_shifted(above, 0, -1);
    // Any other diagonal leads nowhere that two orthogonal steps do not.
    if view.grid.diagonal_mode() == DiagonalMode::Always {
        join_shifted(above << 1, -1, -1);
        join_shifted(above >> 1, 1, -1);
        join_shifted(regular(view, y - 1, word - 1) >> 63, -1, -1);
        join_shifted(regular(view, y - 1, word + 1) << 63, 1, -1);
    }
}

/// Union-find with path halving. The lower root wins.
fn unite(parents: &mut [u32], a: u32, b: u32) {
    let [a, b] = [a, b].map(|mut run| {
        while parents[run as usize] != run {
            parents[run as usize] = parents[parents[run as usize] as usize];
            run = parents[run as usize];
        }
        run
    });
    parents[a.max(b) as usize] = a.min(b);
}
